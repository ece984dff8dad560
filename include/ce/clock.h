/** @file
 * Time, in whole nanoseconds. */
#ifndef CE_CLOCK_H
#define CE_CLOCK_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

#define CE_MILLISECOND INT64_C(1000000)
#define CE_SECOND INT64_C(1000000000)

/** The clock that a run follows. All zero means the default: ce_time_now() with a window, and
 * without one a manual clock that moves one step a frame. */
typedef struct ce_clock {
    /** The time. It never goes back. Called by both owners. */
    int64_t (*now)(void *self);
    /** Makes the clock manual if set. Platform then never sleeps: it calls this, with the run's
     * step as a hint, waits for that batch of updates and its frame, and draws. */
    void (*advance)(void *self, int64_t step_ns);
    void *self;
} ce_clock;

/** The system's monotonic time. Any thread. */
int64_t ce_time_now(void);

/** Nanoseconds since the start of 1970 in UTC, for dates. It jumps when the user sets the clock,
 * and is not part of a recording. Any thread. */
int64_t ce_time_utc(void);

/** Blocks the calling thread for at least `duration_ns`. */
void ce_time_sleep(int64_t duration_ns);

CE_EXTERN_C_END

#endif
