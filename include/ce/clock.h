/** @file
 * Time, in whole nanoseconds. */
#ifndef CE_CLOCK_H
#define CE_CLOCK_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

#define CE_MILLISECOND INT64_C(1000000)
#define CE_SECOND INT64_C(1000000000)

/** The clock that drives a run. All zero selects the default. With a window, the default is
 * ce_time_now(). Without a window, it is a manual clock that advances by one step in each frame. */
typedef struct ce_clock {
    /** Returns the time, which must never go backwards. Both the platform thread and the simulation
     * thread call it. */
    int64_t (*now)(void *self);
    /** Set this to make the clock manual. The platform thread then never sleeps. It calls this
     * function with the run's step as a hint, waits for the resulting batch of updates and its
     * frame, and draws that frame. */
    void (*advance)(void *self, int64_t step_ns);
    void *self;
} ce_clock;

/** Returns the system's monotonic time. Callable from any thread. */
int64_t ce_time_now(void);

/** Returns the nanoseconds since the start of 1970 in UTC, for use in dates. This time jumps when
 * the user sets the clock, and recordings do not store it. Callable from any thread. */
int64_t ce_time_utc(void);

/** Blocks the calling thread for at least `duration_ns`. */
void ce_time_sleep(int64_t duration_ns);

CE_EXTERN_C_END

#endif
