/** @file
 * How the clock becomes updates. */
#ifndef CE_TIMING_H
#define CE_TIMING_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

typedef enum ce_timing_mode {
    CE_TIMING_VARIABLE, /**< An update gets the time that has passed. */
    CE_TIMING_FIXED     /**< Updates get whole steps, and playback interpolates between them. */
} ce_timing_mode;

/** When variable updates run. */
typedef enum ce_pacing {
    CE_PACING_DISPLAY,  /**< Once for each frame shown, or at the refresh rate while none is. */
    CE_PACING_INTERVAL, /**< Once every `step_ns`. */
    CE_PACING_NONE      /**< One after another, without rest. */
} ce_pacing;

/** What fixed timing does when more than `max_steps` are due at once. */
typedef enum ce_recovery {
    /** Runs `max_steps`, drops the other whole steps and keeps the fraction. */
    CE_RECOVERY_DROP,
    /** Runs `catch_up_steps`, then one update of up to `max_delta_ns`, and drops the rest. */
    CE_RECOVERY_CATCH_UP
} ce_recovery;

typedef struct ce_timing_desc {
    ce_timing_mode mode;
    int64_t step_ns; /**< From 1 microsecond to 1 hour. The default is 1/60 s. */
    /** The longest variable update. The default is 100 ms, or two steps if that is longer. */
    int64_t max_delta_ns;
    ce_pacing pacing;
    ce_recovery recovery;
    int max_steps;      /**< The most fixed steps in one batch. The default is 5. */
    int catch_up_steps; /**< At most `max_steps`. */
} ce_timing_desc;

CE_EXTERN_C_END

#endif
