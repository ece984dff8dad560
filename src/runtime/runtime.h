/* The state of a run, and what its parts ask of one another:
 *
 *   runtime.c       the object: creation, stop, closing, status
 *   failures.c      keeping and reporting them
 *   lifecycle.c     the order of starting and stopping
 *   services.c      the callbacks beside the hooks
 *   platform.c      platform's loop: when to poll, update, draw and sleep
 *   display.c       polling, the view and the window's settings
 *   renderer.c      starting and stopping the renderer
 *   playback.c      taking, drawing and recycling frames
 *   simulation.c    updates and preparation, on whichever thread owns them
 *   input.c         the input that an update sees
 *   replay_ticks.c  recording updates, and replaying them
 *   worker.c        the simulation owner's loop in concurrent mode
 *   measure.c       times, for the profiler and the trace
 *   outputs.c       the screenshot and the statistics file
 *
 * The hub calls the runtime with its own mutex held, so the runtime's is never held across a call
 * to the hub.
 */
#ifndef CEI_RUNTIME_RUNTIME_H
#define CEI_RUNTIME_RUNTIME_H

#include <ce/service.h>

#include "input/state.h"
#include "render/frame.h"
#include "runtime/context.h"
#include "runtime/overlay.h"
#include "runtime/pacer.h"
#include "runtime/scheduler.h"
#include "runtime/slots.h"

/* How far the worker has come. It moves on by itself, but from a stage marked with a wait only
 * when platform sets the next. */
typedef enum cei_worker_stage {
    CEI_WORKER_INITIALIZING,
    CEI_WORKER_AT_GATE, /* Waits. */
    CEI_WORKER_UPDATING,
    CEI_WORKER_HALTED, /* Waits, with the final picture published if one is wanted. */
    CEI_WORKER_CLEANING_UP,
    CEI_WORKER_DONE
} cei_worker_stage;

/* A slot's content, which belongs to whoever has the slot. */
typedef struct cei_prepared {
    cei_frame frame;
    int64_t state_ns; /* When its step ended. */
    int64_t published_ns;
    ce_frame_times times;
} cei_prepared;

typedef enum cei_service_kind {
    CEI_SERVICE_STEP,
    CEI_SERVICE_VIEW,
    CEI_SERVICE_CLOSE,
    CEI_SERVICE_MAINTENANCE,
    CEI_SERVICE_MILESTONE,
    CEI_SERVICE_DRAW_OVER
} cei_service_kind;

typedef struct cei_service {
    cei_service_kind kind;
    uint64_t number; /* Counts the run's attachments from 1. */
    ce_service_desc desc;
    char name[64];
} cei_service;

/* The simulation owner's. */
typedef struct cei_simulation {
    cei_scheduler scheduler;
    ce_input input;
    ce_view view;
    uint64_t updates;
    int64_t time_ns; /* Without the game clock's pause and scale. */
    uint64_t serial;
    ce_frame_times times; /* Of the last batch. */
    cei_overlay overlay;
    bool attempted, initialized;
    bool unprepared; /* The state is newer than the last frame. */
} cei_simulation;

/* The platform owner's. */
typedef struct cei_platform {
    cei_pacer pacer;
    cei_prepared *shown; /* The slot being rendered, or NULL. */
    uint64_t taken_serial, drawn_serial;
    ce_gpu_progress progress;
    int64_t gpu_traced_ns;
    bool outdated; /* Drawing again would give another picture. */
    bool surface_attempted, renderer_attempted, renderer_started, input_attempted, game_attempted;
    bool polling_failed; /* The display is then left alone. */
    bool worker_started;
    bool may_refresh; /* It is in the poll of a turn that sets its own pace. */
    float display_scale, content_scale;
    ce_view followed_view; /* The recorded one that a replay's window was last asked to have. */
    ce_thread worker;
} cei_platform;

/* Guarded by the mutex. */
typedef struct cei_shared {
    ce_stage stage;
    uintptr_t platform_thread;
    bool in_call; /* Platform is within begin, step, end or run. */
    cei_worker_stage worker_stage;
    bool close_asked, close_deferred;
    CE_ARRAY(cei_service) services; /* By order, then by number. */
    uint64_t attachments;
    cei_slots slots;
    ce_view view; /* Only platform writes these two, so it reads them freely. */
    int64_t period_ns;
    ce_view replayed_view; /* What the game is told in a replay, whatever the window is like. */
    bool platform_woken;
    bool frame_wanted;  /* Platform took a frame since the last batch. */
    bool batch_pending; /* On the manual clock: platform waits for the batch at `batch_ns`. */
    int64_t batch_ns;
    ce_stats stats;
    ce_failure_report failures;
} cei_shared;

struct ce_runtime {
    ce_context *context;
    ce_game_vtable hooks;
    void *game;
    ce_runtime_desc desc; /* Its paths point below. */
    ce_path screenshot_path, stats_path, trace_path;
    bool concurrent, manual;

    atomic_bool stopping, overlay_shown;
    _Atomic int64_t polled_ns; /* When the last poll that has ended began, by the system's clock. */
    cei_profiler profiler;
    ce_mutex mutex;
    ce_condition platform_wakes, worker_wakes;
    cei_shared shared;
    cei_simulation simulation;
    cei_platform platform;
    cei_prepared prepared[CEI_SLOT_COUNT];
};

static inline int64_t cei_runtime_now(const ce_runtime *runtime) {
    const ce_clock *clock = &runtime->context->desc.clock;
    return clock->now(clock->self);
}

static inline bool cei_runtime_follows_display(const ce_runtime *runtime) {
    const ce_timing_desc *timing = &runtime->desc.timing;
    return timing->mode == CE_TIMING_VARIABLE && timing->pacing == CE_PACING_DISPLAY;
}

/* The view that the game is told. The mutex is held. */
static inline const ce_view *cei_runtime_told_view(const ce_runtime *runtime) {
    return runtime->context->replay.plays ? &runtime->shared.replayed_view : &runtime->shared.view;
}

/* runtime.c. Any thread. */

/* Ends platform's current or next sleep. The mutex is held. */
void cei_runtime_wake_platform(ce_runtime *runtime);

/* failures.c. Any thread. */

/* If `result` is a failure, keeps it with the thread's message and stops the run. Returns whether
 * it was CE_OK. The mutex is not held. */
bool cei_runtime_check(ce_runtime *runtime, ce_phase phase, ce_result result);

/* Calls one of the five hooks that take the context, if the game has it, and checks the result. */
bool cei_runtime_call(ce_runtime *runtime, ce_phase phase, ce_result (*hook)(void *, ce_context *));

bool cei_runtime_has_failed(ce_runtime *runtime);

/* Fails a strict run that has had a problem, unless it has failed already. */
void cei_runtime_check_problems(ce_runtime *runtime);

/* The first failure so far, which becomes the calling thread's. */
ce_result cei_runtime_raise(ce_runtime *runtime);

void cei_runtime_log_secondary_failures(ce_runtime *runtime);

/* services.c. The owner of each kind. Those that return bool say whether all succeeded. */

bool cei_services_step(ce_runtime *runtime, ce_tick *tick, bool after_update);
bool cei_services_tell_view(ce_runtime *runtime);
bool cei_services_answer_close(ce_runtime *runtime, ce_close_answer *answer);
void cei_services_maintain(ce_runtime *runtime);
void cei_services_reach(ce_runtime *runtime, ce_milestone milestone);
bool cei_services_draw_over(ce_runtime *runtime, const ce_frame_view *frame);

/* The mutex is held. Any thread. */
bool cei_services_any(const ce_runtime *runtime, cei_service_kind kind);

/* simulation.c. The simulation owner. */

void cei_simulation_init(ce_runtime *runtime);
void cei_simulation_deinit(ce_runtime *runtime);

/* Runs the updates that are due at `now`. Returns whether there were any. */
bool cei_simulation_advance(ce_runtime *runtime, int64_t now);

/* One update, with the events that the backlog has `taken`. */
void cei_simulation_update(ce_runtime *runtime, cei_moment moment);

/* Prepares and publishes the current state. Returns false, at once, if no slot is free. */
bool cei_simulation_prepare(ce_runtime *runtime);

/* Whether the last state must be drawn now that updates have ended. Platform may also ask, while
 * the worker is halted. */
bool cei_simulation_owes_final_picture(ce_runtime *runtime);

/* input.c. The simulation owner. */

/* Plays the events that were taken into `simulation.input`. Returns whether that succeeded. */
bool cei_simulation_play_input(ce_runtime *runtime);

/* replay_ticks.c. Each does nothing unless the run is of the kind that needs it. */

/* The platform owner, in this order, while simulation is not at work. */
void cei_replay_configure(ce_runtime *runtime);
void cei_replay_take_first_view(ce_runtime *runtime);
void cei_replay_start(ce_runtime *runtime);
void cei_replay_start_clock(ce_runtime *runtime);
void cei_replay_stop(ce_runtime *runtime);

/* The simulation owner, in the order of an update. */
void cei_replay_note_view(ce_runtime *runtime);
void cei_replay_note_tick(ce_runtime *runtime, const cei_moment *moment);
void cei_replay_commit(ce_runtime *runtime);
void cei_replay_end_tick(ce_runtime *runtime);

/* Runs the work dispatched to simulation, in any run but a replay. */
void cei_replay_serve_live(ce_runtime *runtime);

/* A replay's work and updates that are due at `now`. Returns whether there were updates. */
bool cei_replay_advance(ce_runtime *runtime, int64_t now);

/* worker.c */

void cei_worker_main(void *self);

/* platform.c. The platform owner. */

/* One turn of the loop, and the sleep after it. */
void cei_platform_turn(ce_runtime *runtime);

/* One turn of a host's loop. */
void cei_platform_turn_for_host(ce_runtime *runtime);

/* Runs the updates and the draw that are due, without polling or sleeping. */
void cei_platform_keep_up(ce_runtime *runtime);

/* Both keep the window, the resources and the dispatcher served meanwhile. */
void cei_platform_await_worker(ce_runtime *runtime, cei_worker_stage stage);
void cei_platform_await_jobs(ce_runtime *runtime);

/* display.c. The platform owner. */

/* Applies the window's settings, handles the window system's events and takes the view. */
void cei_display_poll(ce_runtime *runtime);

void cei_display_notice_signals(ce_runtime *runtime);

/* renderer.c. The platform owner, in this order. The last three bear a start that failed. */

ce_result cei_renderer_start(ce_runtime *runtime);
void cei_renderer_recycle_frames(ce_runtime *runtime);
void cei_renderer_stop_resources(ce_runtime *runtime);
void cei_renderer_stop(ce_runtime *runtime);

/* playback.c. The platform owner. */

/* Recycles frames, uploads and deletes resources. Returns whether the renderer still works. */
bool cei_playback_maintain(ce_runtime *runtime);

/* Whether the next draw would show a later state than the last. */
bool cei_playback_has_news(ce_runtime *runtime);

/* `now` is from the start of the turn, which follows the display's refresh. A later reading would
 * make the picture jitter with the time that the updates took. */
void cei_playback_draw(ce_runtime *runtime, int64_t now);

/* Makes every upload and finishes every readback now. */
void cei_playback_flush(ce_runtime *runtime);

/* Draws the last state, uninterpolated, and saves the screenshot, if either was asked for. */
void cei_playback_draw_final_picture(ce_runtime *runtime);

/* measure.c */

/* The span from `start_ns`, by the system's clock, until now. It goes in the trace too. Any thread.
 */
ce_span cei_measure_end(ce_runtime *runtime, const char *name, int64_t start_ns);

/* The platform owner. */
void cei_measure_take_gpu_times(ce_runtime *runtime);

/* outputs.c. The platform owner. */

ce_result cei_save_screenshot(ce_runtime *runtime, const ce_frame_view *frame);
ce_result cei_save_stats(ce_runtime *runtime);

#endif
