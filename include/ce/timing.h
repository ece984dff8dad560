/** @file
 * How the clock becomes updates, and the game clock that pauses and scales them. */
#ifndef CE_TIMING_H
#define CE_TIMING_H

#include <ce/result.h>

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

/* The game clock: one pause, single step and scale for the whole game.
 *
 * A tick's `delta_seconds`, scenes, physics and animated tiles follow it. Input and menus go by
 * real time, and so does sound unless its bus is told to follow. Updates keep their rate, so slow
 * motion is as smooth as full speed.
 *
 * Call these on the simulation thread. A change counts from the next update on. The game makes the
 * same calls again in a replay, so they need no recording. */

#define CE_GAME_CLOCK_SCALE_LIMIT 100

/** Updates go on while it is paused, with a delta of zero. Their frames are not interpolated, so
 * previous poses may be left as they are. */
ce_result ce_game_clock_set_paused(ce_context *context, bool paused);

/** Pauses the clock, but lets it run for the next update. */
ce_result ce_game_clock_step(ce_context *context);

/** How fast it runs: 1 at first, 0.25 for slow motion, and from 0 to the limit. Any other value is
 * a problem, as in ce_report_problem(), and changes nothing. */
ce_result ce_game_clock_set_scale(ce_context *context, double scale);

/** What was last set. */
bool ce_game_clock_is_paused(const ce_context *context);
double ce_game_clock_get_scale(const ce_context *context);

CE_EXTERN_C_END

#endif
