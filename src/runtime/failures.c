/* The report has a fixed size, so that running out of memory can be reported too. */
#include "runtime/runtime.h"

#include "base/check.h"

#include <string.h>

bool cei_runtime_check(ce_runtime *runtime, ce_phase phase, ce_result result) {
    if (result == CE_OK) return true;
    cei_error error;
    cei_error_capture(&error, result);
    cei_error_clear();

    ce_mutex_lock(&runtime->mutex);
    ce_failure_report *report = &runtime->shared.failures;
    if (report->count < CE_COUNT_OF(report->failures)) {
        ce_failure *failure = &report->failures[report->count++];
        failure->result = result;
        failure->phase = phase;
        memcpy(failure->message, error.message, strlen(error.message) + 1);
    } else {
        report->omitted++;
    }
    ce_mutex_unlock(&runtime->mutex);
    ce_runtime_stop(runtime);
    return false;
}

bool cei_runtime_call(ce_runtime *runtime, ce_phase phase,
                      ce_result (*hook)(void *, ce_context *)) {
    cei_error_clear();
    if (!hook) return true;
    const ce_zone zone = ce_zone_begin(runtime->context, ce_phase_name(phase));
    const bool succeeded = cei_runtime_check(runtime, phase, hook(runtime->game, runtime->context));
    ce_zone_end(&zone);
    return succeeded;
}

bool cei_runtime_has_failed(ce_runtime *runtime) {
    ce_mutex_lock(&runtime->mutex);
    const bool failed = runtime->shared.failures.count > 0;
    ce_mutex_unlock(&runtime->mutex);
    return failed;
}

void cei_runtime_check_problems(ce_runtime *runtime) {
    cei_problems *problems = &runtime->context->problems;
    if (problems->has_first && !cei_runtime_has_failed(runtime))
        cei_runtime_check(runtime, CE_PHASE_STRICT, cei_problems_raise(problems));
}

ce_result ce_runtime_get_failures(ce_runtime *runtime, ce_failure_report *report) {
    CEI_REQUIRE(runtime);
    CEI_REQUIRE(report);
    ce_mutex_lock(&runtime->mutex);
    *report = runtime->shared.failures;
    ce_mutex_unlock(&runtime->mutex);
    return CE_OK;
}

ce_result cei_runtime_raise(ce_runtime *runtime) {
    if (!cei_runtime_has_failed(runtime)) return CE_OK;
    /* A failure never changes once it is counted. */
    const ce_failure *first = &runtime->shared.failures.failures[0];
    return ce_fail(first->result, "%s: %s", ce_phase_name(first->phase), first->message);
}

void cei_runtime_log_secondary_failures(ce_runtime *runtime) {
    ce_failure_report report = {0};
    ce_runtime_get_failures(runtime, &report);
    for (size_t i = 1; i < report.count; i++) {
        ce_log(&runtime->context->desc.logger, CE_LOG_ERROR, "after the first failure, %s: %s",
               ce_phase_name(report.failures[i].phase), report.failures[i].message);
    }
}

const char *ce_phase_name(ce_phase phase) {
    static const char *const names[] = {
        [CE_PHASE_RENDERER_START] = "starting the renderer",
        [CE_PHASE_INPUT_START] = "starting input",
        [CE_PHASE_INIT_PLATFORM] = "init_platform",
        [CE_PHASE_WORKER_START] = "starting the simulation",
        [CE_PHASE_INIT_SIMULATION] = "init_simulation",
        [CE_PHASE_MILESTONE] = "a milestone listener",
        [CE_PHASE_POLL] = "polling",
        [CE_PHASE_WINDOW] = "changing the window",
        [CE_PHASE_TASK] = "a task",
        [CE_PHASE_MAINTENANCE] = "a maintenance service",
        [CE_PHASE_VIEW_WATCHER] = "a view watcher",
        [CE_PHASE_CLOSE_HANDLER] = "a close handler",
        [CE_PHASE_STEP_SERVICE] = "a step service",
        [CE_PHASE_UPDATE] = "update",
        [CE_PHASE_PREPARE] = "prepare_render_frame",
        [CE_PHASE_RESOURCES] = "maintaining resources",
        [CE_PHASE_DRAW] = "drawing",
        [CE_PHASE_DRAW_OVER] = "a drawing service",
        [CE_PHASE_PRESENT] = "presenting",
        [CE_PHASE_SCREENSHOT] = "saving the screenshot",
        [CE_PHASE_DEINIT_SIMULATION] = "deinit_simulation",
        [CE_PHASE_QUIESCE] = "quiesce",
        [CE_PHASE_DEINIT_PLATFORM] = "deinit_platform",
        [CE_PHASE_RENDERER_STOP] = "stopping the renderer",
        [CE_PHASE_STATS] = "saving the statistics",
        [CE_PHASE_TRACE] = "saving the trace",
        [CE_PHASE_RECORDING] = "recording",
        [CE_PHASE_REPLAY] = "replaying",
        [CE_PHASE_STRICT] = "strict mode",
    };
    return (unsigned)phase < CE_COUNT_OF(names) ? names[phase] : "an unknown phase";
}
