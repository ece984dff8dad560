/** @file
 * How elapsed time is divided into updates, and the game clock that pauses and scales that time. */
#ifndef CE_TIMING_H
#define CE_TIMING_H

#include <ce/snapshot.h>

CE_EXTERN_C_BEGIN

typedef enum ce_timing_mode {
    CE_TIMING_VARIABLE, /**< Each update receives the time that has passed. */
    /** Each update receives a fixed step, and drawing interpolates between steps. */
    CE_TIMING_FIXED
} ce_timing_mode;

/** When updates run under variable timing. */
typedef enum ce_pacing {
    /** Once for each frame that is shown, or at the refresh rate while no frames are shown. */
    CE_PACING_DISPLAY,
    CE_PACING_INTERVAL, /**< Once every `step_ns`. */
    CE_PACING_NONE      /**< Continuously, without waiting. */
} ce_pacing;

/** What fixed timing does when more than `max_steps` steps are due at once. */
typedef enum ce_recovery {
    /** Runs `max_steps` steps, drops the other whole steps and keeps the remaining fraction of a
     * step. */
    CE_RECOVERY_DROP,
    /** Runs `catch_up_steps` steps, then one update of up to `max_delta_ns`, and drops the
     * remaining time. */
    CE_RECOVERY_CATCH_UP
} ce_recovery;

typedef struct ce_timing_desc {
    ce_timing_mode mode;
    int64_t step_ns; /**< From 1 microsecond to 1 hour. The default is 1/60 s. */
    /** The longest delta of a variable update. The default is 100 ms, or two steps if that is
     * longer. */
    int64_t max_delta_ns;
    ce_pacing pacing;
    ce_recovery recovery;
    int max_steps;      /**< The maximum number of fixed steps in one batch. The default is 5. */
    int catch_up_steps; /**< At most `max_steps`. */
} ce_timing_desc;

/* The game clock. It pauses, single-steps and scales time for the whole game. A tick's
 * `delta_seconds`, scenes, physics and animated tiles all follow it. Input and menus use real time,
 * and so does sound unless its bus is set to follow the game clock. Updates keep running at the
 * same rate, so slow motion is as smooth as full speed.
 *
 * Call these on the simulation thread. A change takes effect from the next update. The calls are
 * not recorded, because the game makes them again in a replay. */

#define CE_GAME_CLOCK_SCALE_LIMIT 100

/** Pauses or resumes the game clock. While it is paused, updates continue with a delta of zero.
 * Their frames are not interpolated, so you can leave previous poses as they are. */
ce_result ce_game_clock_set_paused(ce_context *context, bool paused);

/** Advances the game by a single step: the clock runs for the next update, and is paused after
 * that. */
ce_result ce_game_clock_step(ce_context *context);

/** Sets the speed of the game clock, from 0 to CE_GAME_CLOCK_SCALE_LIMIT. It starts at 1, and 0.25
 * gives slow motion. A value outside the range changes nothing, and is reported as by
 * ce_report_problem(). */
ce_result ce_game_clock_set_scale(ce_context *context, double scale);

/** These return the pause state and the scale that were set last. */
bool ce_game_clock_is_paused(const ce_context *context);
double ce_game_clock_get_scale(const ce_context *context);

/** Returns a snapshot part for the game clock's time, so that a restore also sets the `time_ns` of
 * later ticks back. It does not cover the pause state or the scale. */
ce_snapshot_part ce_snapshot_of_game_clock(ce_context *context);

CE_EXTERN_C_END

#endif
