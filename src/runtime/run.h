/* What every part of a run relies on: its options, its stage, its failures, its stop, and the
 * waking of its two threads. Any thread may call all of it.
 *
 * The hub calls it with its own mutex held, so this one is never held across a call. */
#ifndef CEI_RUNTIME_RUN_H
#define CEI_RUNTIME_RUN_H

#include "context/context.h"
#include "profile/profiler.h"

typedef struct cei_run {
    /* These never change. */
    ce_context *context;
    ce_game_vtable hooks;
    void *game;
    ce_runtime_desc desc;
    bool concurrent, manual;

    atomic_bool stopping;
    cei_profiler profiler;

    ce_mutex mutex; /* Guards the rest. */
    struct cei_sleeper {
        ce_condition wakes;
        bool woken;
    } platform, simulation;
    ce_stage stage;
    uintptr_t platform_thread;
    bool in_call; /* Platform is within begin, step, end or run. */
    ce_failure_report failures;
} cei_run;

/* `run` is zeroed but for its context, its game and its options. */
void cei_run_init(cei_run *run);
void cei_run_deinit(cei_run *run);

static inline int64_t cei_run_now(const cei_run *run) {
    const ce_clock *clock = &run->context->desc.clock;
    return clock->now(clock->self);
}

static inline bool cei_run_follows_display(const cei_run *run) {
    const ce_timing_desc *timing = &run->desc.timing;
    return timing->mode == CE_TIMING_VARIABLE && timing->pacing == CE_PACING_DISPLAY;
}

/* A wake ends the owner's current or next sleep, so change what it waits for first. */
void cei_run_sleep(cei_run *run, ce_owner owner, int64_t timeout_ns);
void cei_run_wake(cei_run *run, ce_owner owner);

/* Wakes both. */
void cei_run_stop(cei_run *run);

/* Admits `call`, which drives the run, and takes the calling thread for platform. */
ce_result cei_run_enter(cei_run *run, bool begins, const char *call);
void cei_run_leave(cei_run *run);

void cei_run_set_stage(cei_run *run, ce_stage stage);

/* With only the stage, the stop and the failure filled in. */
ce_status cei_run_get_status(cei_run *run);

/* If `result` is a failure, keeps it with the thread's message and stops the run. Returns whether
 * it was CE_OK. */
bool cei_run_check(cei_run *run, ce_phase phase, ce_result result);

/* Calls one of the five hooks that take the context, if the game has it, and checks the result. */
bool cei_run_call(cei_run *run, ce_phase phase, ce_result (*hook)(void *, ce_context *));

bool cei_run_has_failed(cei_run *run);
void cei_run_get_failures(cei_run *run, ce_failure_report *report);

/* Fails a strict run that has had a problem, and any that another copy of the library has called
 * into, unless it has failed already. */
void cei_run_check_problems(cei_run *run);

/* The first failure so far, which becomes the calling thread's. */
ce_result cei_run_raise(cei_run *run);

void cei_run_log_secondary_failures(cei_run *run);

#endif
