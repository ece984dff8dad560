#include "runtime/run.h"

#include "os/thread_id.h"

#include <string.h>

void cei_run_init(cei_run *run) {
    ce_context *context = run->context;
    run->concurrent = run->desc.mode == CE_RUN_CONCURRENT;
    run->manual = context->desc.clock.advance != NULL;
    cei_profiler_init(&run->profiler, &context->tracer, &context->problems, run->concurrent);
    ce_mutex_init(&run->mutex);
    ce_condition_init(&run->platform.wakes);
    ce_condition_init(&run->simulation.wakes);
}

void cei_run_deinit(cei_run *run) {
    ce_condition_deinit(&run->simulation.wakes);
    ce_condition_deinit(&run->platform.wakes);
    ce_mutex_deinit(&run->mutex);
    cei_profiler_deinit(&run->profiler);
}

static struct cei_sleeper *sleeper_of(cei_run *run, ce_owner owner) {
    return owner == CE_OWNER_PLATFORM ? &run->platform : &run->simulation;
}

static void wake(struct cei_sleeper *sleeper) {
    sleeper->woken = true;
    ce_condition_broadcast(&sleeper->wakes);
}

void cei_run_sleep(cei_run *run, ce_owner owner, int64_t timeout_ns) {
    struct cei_sleeper *sleeper = sleeper_of(run, owner);
    ce_mutex_lock(&run->mutex);
    if (!sleeper->woken) ce_condition_wait(&sleeper->wakes, &run->mutex, timeout_ns);
    sleeper->woken = false;
    ce_mutex_unlock(&run->mutex);
}

void cei_run_wake(cei_run *run, ce_owner owner) {
    ce_mutex_lock(&run->mutex);
    wake(sleeper_of(run, owner));
    ce_mutex_unlock(&run->mutex);
}

/* All of it is under the mutex, or the run could end and be destroyed beneath the caller. */
void cei_run_stop(cei_run *run) {
    ce_mutex_lock(&run->mutex);
    if (run->stage != CE_STAGE_CREATED) run->context->replay.stopping = true;
    run->stopping = true;
    wake(&run->platform);
    wake(&run->simulation);
    ce_mutex_unlock(&run->mutex);
}

static ce_result check_call(const cei_run *run, bool begins, const char *call) {
    if (begins && run->stage == CE_STAGE_CREATED) return CE_OK;
    if (begins) return ce_fail(CE_ERROR_STATE, "%s: a runtime runs only once", call);
    if (run->stage == CE_STAGE_CREATED || run->stage == CE_STAGE_STOPPED)
        return ce_fail(CE_ERROR_STATE, "%s: the run has %s", call,
                       run->stage == CE_STAGE_CREATED ? "not begun" : "ended");
    if (run->platform_thread != cei_thread_id())
        return ce_fail(CE_ERROR_THREAD, "%s: only the thread that began the run may drive it",
                       call);
    if (run->in_call)
        return ce_fail(CE_ERROR_STATE, "%s: a run cannot be driven from within itself", call);
    return CE_OK;
}

ce_result cei_run_enter(cei_run *run, bool begins, const char *call) {
    ce_mutex_lock(&run->mutex);
    const ce_result result = check_call(run, begins, call);
    if (result == CE_OK) {
        run->in_call = true;
        run->platform_thread = cei_thread_id();
        if (begins) run->stage = CE_STAGE_STARTING;
    }
    ce_mutex_unlock(&run->mutex);
    return result;
}

void cei_run_leave(cei_run *run) {
    ce_mutex_lock(&run->mutex);
    run->in_call = false;
    ce_mutex_unlock(&run->mutex);
}

void cei_run_set_stage(cei_run *run, ce_stage stage) {
    ce_mutex_lock(&run->mutex);
    run->stage = stage;
    ce_mutex_unlock(&run->mutex);
}

ce_status cei_run_get_status(cei_run *run) {
    ce_mutex_lock(&run->mutex);
    const ce_status status = {.stage = run->stage,
                              .stop_requested = run->stopping,
                              .result = run->failures.failures[0].result,
                              .phase = run->failures.failures[0].phase};
    ce_mutex_unlock(&run->mutex);
    return status;
}

static bool met_another_copy(cei_run *run) {
    return run->context->resources.table.origin.crossed && !cei_run_has_failed(run);
}

/* The report has a fixed size, so that running out of memory can be reported too. */
bool cei_run_check(cei_run *run, ce_phase phase, ce_result result) {
    if (result == CE_OK) return true;
    if (met_another_copy(run)) result = cei_fail_two_copies();
    cei_error error;
    cei_error_capture(&error, result);
    cei_error_clear();

    ce_mutex_lock(&run->mutex);
    ce_failure_report *report = &run->failures;
    if (report->count < CE_COUNT_OF(report->failures)) {
        ce_failure *failure = &report->failures[report->count++];
        failure->result = result;
        failure->phase = phase;
        memcpy(failure->message, error.message, strlen(error.message) + 1);
    } else {
        report->omitted++;
    }
    ce_mutex_unlock(&run->mutex);
    cei_run_stop(run);
    return false;
}

bool cei_run_call(cei_run *run, ce_phase phase, ce_result (*hook)(void *, ce_context *)) {
    cei_error_clear();
    if (!hook) return true;
    const ce_zone zone = ce_zone_begin(run->context, ce_phase_name(phase));
    const bool succeeded = cei_run_check(run, phase, hook(run->game, run->context));
    ce_zone_end(&zone);
    return succeeded;
}

bool cei_run_has_failed(cei_run *run) {
    ce_mutex_lock(&run->mutex);
    const bool failed = run->failures.count > 0;
    ce_mutex_unlock(&run->mutex);
    return failed;
}

void cei_run_check_problems(cei_run *run) {
    cei_problems *problems = &run->context->problems;
    if (met_another_copy(run)) cei_run_check(run, CE_PHASE_UPDATE, cei_fail_two_copies());
    if (problems->has_first && !cei_run_has_failed(run))
        cei_run_check(run, CE_PHASE_STRICT, cei_problems_raise(problems));
}

void cei_run_get_failures(cei_run *run, ce_failure_report *report) {
    ce_mutex_lock(&run->mutex);
    *report = run->failures;
    ce_mutex_unlock(&run->mutex);
}

ce_result cei_run_raise(cei_run *run) {
    if (!cei_run_has_failed(run)) return CE_OK;
    /* A failure never changes once it is counted. */
    const ce_failure *first = &run->failures.failures[0];
    return ce_fail(first->result, "%s: %s", ce_phase_name(first->phase), first->message);
}

void cei_run_log_secondary_failures(cei_run *run) {
    ce_failure_report report = {0};
    cei_run_get_failures(run, &report);
    for (size_t i = 1; i < report.count; i++) {
        ce_log(&run->context->desc.logger, CE_LOG_ERROR, "after the first failure, %s: %s",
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
