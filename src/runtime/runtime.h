/* The state of a run, and what its parts ask of one another:
 *
 *   runtime.c     the object: creation, stop, failures, statistics
 *   lifecycle.c   the order of starting and stopping
 *   platform.c    platform's loop: poll, draw, recycle, sleep
 *   simulation.c  updates and preparation, on whichever thread owns them
 *   worker.c      the simulation owner's loop in concurrent mode
 *   outputs.c     the screenshot and the statistics file
 */
#ifndef CEI_RUNTIME_RUNTIME_H
#define CEI_RUNTIME_RUNTIME_H

#include <ce/runtime.h>

#include "input/state.h"
#include "render/frame.h"
#include "runtime/context.h"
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
} cei_prepared;

/* The simulation owner's. */
typedef struct cei_simulation {
    cei_scheduler scheduler;
    ce_input input;
    ce_view view;
    uint64_t updates;
    int64_t time_ns;
    uint64_t serial;
    bool attempted, initialized;
    bool unprepared; /* The state is newer than the last frame. */
} cei_simulation;

/* The platform owner's. */
typedef struct cei_platform {
    cei_pacer pacer;
    cei_prepared *shown; /* The slot being rendered, or NULL. */
    uint64_t drawn_serial;
    bool outdated; /* Drawing again would give another picture. */
    bool surface_attempted, renderer_attempted, renderer_started, input_attempted, game_attempted;
    bool polling_failed, renderer_failed; /* They are then left alone. */
    bool worker_started;
    ce_thread worker;
} cei_platform;

/* Guarded by the mutex. */
typedef struct cei_shared {
    enum {
        CEI_CREATED,
        CEI_RUNNING,
        CEI_ENDED
    } state;
    cei_worker_stage stage;
    cei_slots slots;
    ce_view view; /* Only platform writes these two, so it reads them freely. */
    int64_t period_ns;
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
    ce_path screenshot_path, stats_path;
    bool concurrent, manual;

    atomic_bool stopping;
    ce_mutex mutex;
    ce_condition platform_wakes, worker_wakes;
    cei_shared shared;
    cei_simulation simulation;
    cei_platform platform;
    cei_prepared prepared[CEI_SLOT_COUNT];
};

static inline int64_t cei_runtime_now(const ce_runtime *runtime) {
    const ce_clock *clock = &runtime->context->desc.clock;
    return clock->now(clock->user);
}

static inline bool cei_runtime_follows_display(const ce_runtime *runtime) {
    const ce_timing_desc *timing = &runtime->desc.timing;
    return timing->mode == CE_TIMING_VARIABLE && timing->pacing == CE_PACING_DISPLAY;
}

/* runtime.c. Any thread. */

/* If `result` is a failure, keeps it with the thread's message and stops the run. Returns whether
 * it was CE_OK. The mutex is not held. */
bool cei_runtime_check(ce_runtime *runtime, ce_phase phase, ce_result result);

/* Calls one of the five hooks that take the context, if the game has it, and checks the result. */
bool cei_runtime_call(ce_runtime *runtime, ce_phase phase, ce_result (*hook)(void *, ce_context *));

bool cei_runtime_has_failed(ce_runtime *runtime);

/* Ends platform's current or next sleep. The mutex is held. */
void cei_runtime_wake_platform(ce_runtime *runtime);

/* simulation.c. The simulation owner. */

void cei_simulation_init(ce_runtime *runtime);
void cei_simulation_deinit(ce_runtime *runtime);

/* Runs the updates that are due at `now`. Returns whether there were any. */
bool cei_simulation_advance(ce_runtime *runtime, int64_t now);

/* Prepares and publishes the current state. Returns false, at once, if no slot is free. */
bool cei_simulation_prepare(ce_runtime *runtime);

/* Whether the last state must be drawn now that updates have ended. Platform may also ask, while
 * the worker is halted. */
bool cei_simulation_owes_final_picture(ce_runtime *runtime);

/* worker.c */

void cei_worker_main(void *user);

/* platform.c. The platform owner. */

/* Handles the window system's events and takes the view. */
void cei_platform_poll(ce_runtime *runtime);

/* One turn of the loop, and the sleep after it. */
void cei_platform_step(ce_runtime *runtime);

/* Keeps the window and the resources served until the worker has reached `stage`. */
void cei_platform_await_worker(ce_runtime *runtime, cei_worker_stage stage);

/* Draws the last state, uninterpolated, and saves the screenshot. */
void cei_platform_draw_final_picture(ce_runtime *runtime);

/* outputs.c. The platform owner. */

ce_result cei_save_screenshot(ce_runtime *runtime, const ce_frame_view *frame);
ce_result cei_save_stats(ce_runtime *runtime);

#endif
