/** @file
 * What went wrong in a run, and where. */
#ifndef CE_FAILURE_H
#define CE_FAILURE_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** The phase of a run in which a failure happened. */
typedef enum ce_phase {
    CE_PHASE_RENDERER_START,
    CE_PHASE_INPUT_START,
    CE_PHASE_INIT_PLATFORM,
    CE_PHASE_WORKER_START,
    CE_PHASE_INIT_SIMULATION,
    CE_PHASE_MILESTONE,
    CE_PHASE_POLL,
    CE_PHASE_WINDOW,
    CE_PHASE_TASK, /**< Dispatched work or a job that was submitted without a ce_task. */
    CE_PHASE_MAINTENANCE,
    CE_PHASE_VIEW_WATCHER,
    CE_PHASE_CLOSE_HANDLER,
    CE_PHASE_STEP_SERVICE,
    CE_PHASE_UPDATE,
    CE_PHASE_PREPARE,
    CE_PHASE_RESOURCES,
    CE_PHASE_DRAW,
    CE_PHASE_DRAW_OVER,
    CE_PHASE_PRESENT,
    CE_PHASE_SCREENSHOT,
    CE_PHASE_DEINIT_SIMULATION,
    CE_PHASE_QUIESCE,
    CE_PHASE_DEINIT_PLATFORM,
    CE_PHASE_RENDERER_STOP,
    CE_PHASE_STATS,
    CE_PHASE_TRACE,
    CE_PHASE_RECORDING,
    CE_PHASE_REPLAY,
    CE_PHASE_STRICT /**< A problem in a strict context that no call returned as its result. */
} ce_phase;

typedef struct ce_failure {
    ce_result result;
    ce_phase phase;
    char message[CE_MESSAGE_SIZE];
} ce_failure;

typedef struct ce_failure_report {
    /** The failure that ended the run, followed by any later failures in order. */
    ce_failure failures[8];
    size_t count;
    size_t omitted; /**< The number of later failures that did not fit in the array. */
} ce_failure_report;

/** Copies the failures that have happened so far. Neither recording failures nor copying them
 * allocates memory. Callable from any thread. */
ce_result ce_runtime_get_failures(ce_runtime *runtime, ce_failure_report *report);

/** Returns a description of a phase, such as "update" or "starting the renderer". Callable from any
 * thread. */
const char *ce_phase_name(ce_phase phase);

CE_EXTERN_C_END

#endif
