/** @file
 * The runtime, which runs a game's hooks on a context.
 *
 * The platform thread is the thread that calls ce_runtime_run() or ce_runtime_begin(). In
 * sequential mode, that thread also acts as the simulation thread. In concurrent mode, the
 * simulation thread is a separate thread. */
#ifndef CE_RUNTIME_H
#define CE_RUNTIME_H

#include <ce/failure.h>
#include <ce/frame.h>
#include <ce/input.h>
#include <ce/profile.h>
#include <ce/timing.h>

CE_EXTERN_C_BEGIN

/** The time and the input for one update. It is valid only during the hook. */
typedef struct ce_tick {
    /** The time to simulate, according to the game clock. It is above zero unless the game has
     * stopped that clock. */
    float delta_seconds;
    int64_t delta_ns; /**< The same time, exactly. */
    uint64_t index;   /**< The number of updates before this one. */
    int64_t time_ns;  /**< The total simulated time at the end of this update. */
    /** How far the clock has advanced since the last batch of updates. Only the first update of a
     * batch receives it. */
    int64_t wall_ns;
    /** Time that will never be simulated, because of a stall. Only the last update of a batch
     * receives it. */
    int64_t dropped_ns;
    const ce_input *input;
    ce_view view;
    ce_context *context;
    /** The `real_` members are `delta_seconds`, `delta_ns` and `time_ns` without the game clock's
     * pause and scale. Use them for menus, for example. */
    float real_delta_seconds;
    int64_t real_delta_ns, real_time_ns;
} ce_tick;

/** A game's hooks, in the order in which they run. Each is optional, and the first failure ends the
 * run. A cleanup hook runs if its init hook was reached, even if that hook failed part of the way
 * through. */
typedef struct ce_game_vtable {
    /** Creates actions and the first resources. Runs on the platform thread. */
    ce_result (*init_platform)(void *self, ce_context *context);
    /** Sets up the game's state. Runs on the simulation thread. */
    ce_result (*init_simulation)(void *self, ce_context *context);
    /** Advances the game. Runs on the simulation thread. */
    ce_result (*update)(void *self, ce_tick *tick);
    /** Describes what to draw. It may be skipped, so keep game logic out of it. Runs on the
     * simulation thread. */
    ce_result (*prepare_render_frame)(void *self, ce_frame_writer *frame);
    /** Saves the game and undoes init_simulation. Runs on the simulation thread. */
    ce_result (*deinit_simulation)(void *self, ce_context *context);
    /** Stops the game's own threads and callbacks. Its init hook is init_platform. Runs on the
     * platform thread. */
    ce_result (*quiesce)(void *self, ce_context *context);
    /** Undoes init_platform, while the adapters still exist. Runs on the platform thread. */
    ce_result (*deinit_platform)(void *self, ce_context *context);
} ce_game_vtable;

typedef enum ce_run_mode {
    CE_RUN_SEQUENTIAL, /**< One thread updates, then draws. */
    /** A second thread updates while the platform thread draws, if threads are available. */
    CE_RUN_CONCURRENT
} ce_run_mode;

typedef struct ce_runtime_desc {
    ce_run_mode mode;
    ce_timing_desc timing;
    /** Stops the run after this many updates, and draws the last state. Zero means no limit. */
    uint64_t tick_limit;
    /** Saves a picture of the final state, without interpolation, as a PNG file. Nothing is saved
     * if the run has failed. */
    const char *screenshot_path;
    /** Saves the ce_stats and the ce_profile as a JSON object when the run ends. */
    const char *stats_path;
    /** Saves a trace of the run's last 500,000 spans when the run ends, as JSON that Perfetto can
     * open. */
    const char *trace_path;
    bool overlay; /**< Starts with the profile's graph shown. See ce_runtime_set_overlay(). */
    /** Makes SIGINT, SIGTERM and SIGHUP stop the run cleanly. Another signal, at least two seconds
     * after the first, ends the process. */
    bool stop_on_signal;
} ce_runtime_desc;

typedef enum ce_stage {
    CE_STAGE_CREATED,
    CE_STAGE_STARTING,
    CE_STAGE_RUNNING,   /**< The listeners for CE_MILESTONE_READY have returned. */
    CE_STAGE_STOPPING,  /**< Shutdown has started. */
    CE_STAGE_QUIESCING, /**< The simulation has ended. */
    CE_STAGE_STOPPED    /**< The runtime may be destroyed. */
} ce_stage;

/** The status of a run at one moment. */
typedef struct ce_status {
    ce_stage stage;
    bool stop_requested;
    bool close_pending; /**< A request to close has not been answered yet, or was deferred. */
    ce_result result;   /**< The first failure so far, or CE_OK. */
    ce_phase phase;     /**< The phase in which that failure happened. */
    uint64_t updates;
    ce_view view;
} ce_status;

/** Creates a runtime. It checks the options, but starts nothing. The runtime borrows `context` and
 * `game`, and copies `desc` and `hooks`. `desc` may be NULL. A context can be used for only one
 * run. */
ce_result ce_runtime_create(ce_context *context, const ce_runtime_desc *desc,
                            const ce_game_vtable *hooks, void *game, ce_runtime **runtime);

/** Runs the game until it ends. A runtime can run only once. Returns the first failure, whose
 * message starts with the phase in which it happened. Later failures are logged.
 *
 * In a browser, this function does not return once the game has started. The page drives the loop.
 * At the end, it destroys the runtime and the context and shows any failure. The caller's variables
 * stay valid. Save and clean up in the hooks, because code after this call never runs. */
ce_result ce_runtime_run(ce_runtime *runtime);

/** Begins a run, for a host program that has its own main loop. Use this sequence instead of
 * ce_runtime_run():
 *
 *     ce_runtime_begin(runtime);
 *     while (ce_runtime_is_running(runtime)) ce_runtime_step(runtime);
 *     result = ce_runtime_end(runtime);
 *
 * Call begin, step and end on the same thread, and never from inside a hook. Each returns the run's
 * first failure so far. Always end a run that you have begun, even if beginning it failed. */
ce_result ce_runtime_begin(ce_runtime *runtime);

/** Returns true if the run has begun and nothing has asked it to stop. Callable from any thread. */
bool ce_runtime_is_running(ce_runtime *runtime);

/** Runs one iteration of the main loop. It polls, runs the work that is queued for the platform
 * thread, and runs any updates that are due unless another thread does those. It then draws and
 * presents, unless the window is minimised or the run is stopping. It never sleeps, so the host
 * sets the pace. */
ce_result ce_runtime_step(ce_runtime *runtime);

/** The longest that ce_runtime_step_resized() waits, in nanoseconds. */
#define CE_RESIZE_WAIT_LIMIT_NS 1000000000

/** Use this in place of ce_runtime_step() when the display's size or scale has changed. Before it
 * draws, it waits until the game has been updated and has prepared a frame for the new size. If
 * that takes longer than `timeout_ns` or CE_RESIZE_WAIT_LIMIT_NS, it draws the frame that it has.
 *
 * It does not wait while the window is minimised, once the run is stopping, in a replay or in a
 * browser. `fits`, which may be NULL, says whether it drew a frame that was made for this size. */
ce_result ce_runtime_step_resized(ce_runtime *runtime, int64_t timeout_ns, bool *fits);

/** Stops the run if it is still going, and cleans up. */
ce_result ce_runtime_end(ce_runtime *runtime);

/** Asks the run to end after the current hook has returned. Callable from any thread until the
 * runtime is destroyed, but not from a signal handler. */
void ce_runtime_stop(ce_runtime *runtime);

/** Makes this update the last one. */
void ce_tick_stop(ce_tick *tick);

/** Asks to close the game, as the window's close button does. Unlike with a stop, the game may veto
 * or defer the request. In a replay, a request from the platform thread simply stops the run.
 * Callable from any thread. */
void ce_runtime_request_close(ce_runtime *runtime);

/** Answers a deferred request to close. The run stops if `accept` is true, and otherwise carries
 * on. Fails if no request is deferred. Callable from any thread. */
ce_result ce_runtime_resolve_close(ce_runtime *runtime, bool accept);

/** These return the run's current status and its statistics. Callable from any thread, before,
 * during or after the run. */
ce_status ce_runtime_get_status(ce_runtime *runtime);
ce_stats ce_runtime_get_stats(ce_runtime *runtime);

/** Returns true if the context has a run whose simulation has not ended yet. Once it has, step
 * services are never called again and need no detaching, and any thread may destroy what the
 * simulation thread owned. Callable from any thread. */
bool ce_context_has_simulation(ce_context *context);

/** Destroys a runtime. Fails while the runtime is running. Does nothing for NULL. Callable from any
 * thread. */
ce_result ce_runtime_destroy(ce_runtime *runtime);

CE_EXTERN_C_END

#endif
