/* A test's run: beginning, stepping, failing and ending. */
#include "testing/test.h"

#include "app/flags.h"
#include "base/check.h"
#include "runtime/runtime.h"

#include <inttypes.h>

ce_result cei_test_report(ce_test *test, ce_result result) {
    if (result == CE_OK) return CE_OK;
    cei_error error;
    cei_error_capture(&error, result);
    test->failures++;
    const ce_logger *logger = ce_context_get_logger(test->context);
    const uint64_t updates = ce_runtime_get_stats(ce_context_get_runtime(test->context)).updates;
    if (updates > 0) {
        ce_log(logger, CE_LOG_ERROR, "after update %" PRIu64 ": %s", updates, error.message);
    } else {
        ce_log(logger, CE_LOG_ERROR, "%s", error.message);
    }
    return cei_error_raise(&error);
}

/* For a failure that the game cannot go on from. */
static ce_result give_up(ce_test *test, ce_result result) {
    test->result = result;
    return result == CE_HELP_SHOWN ? result : cei_test_report(test, result);
}

ce_result cei_test_enter(ce_test *test, const char *call) {
    if (!test) return ce_fail(CE_ERROR_ARGUMENT, "%s: test is NULL", call);
    if (test->result != CE_OK) return test->result;
    if (ce_context_get_runtime(test->context)) return CE_OK;
    return give_up(test, ce_fail(CE_ERROR_STATE, "%s: the test has not begun, or has ended", call));
}

/* A step that stops the run may return while the simulation thread is still in its update. */
static ce_result come_to_rest(ce_runtime *runtime) {
    if (runtime->run.stopping && runtime->worker.simulation)
        cei_platform_await_worker(runtime, CEI_WORKER_HALTED);
    cei_run_check_problems(&runtime->run);
    return cei_run_raise(&runtime->run);
}

static ce_result begin(ce_test *test, int argc, char **argv, ce_app_desc app,
                       const ce_game_vtable *hooks, void *game) {
    app.context.clock = (ce_clock){0};
    app.context.record_path = NULL; /* A game that always records has a player's last run there. */
    app.context.strict |= !test->allow_problems;
    CE_TRY(cei_app_parse_for_test(argc, argv, &app, &test->accept));
    CE_TRY(ce_context_create(&app.context, &test->context));
    ce_runtime *runtime = NULL;
    CE_TRY(ce_runtime_create(test->context, &app.runtime, hooks, game, &runtime));
    ce_runtime_begin(runtime);
    return come_to_rest(runtime);
}

ce_result ce_test_begin(ce_test *test, int argc, char **argv, const ce_app_desc *app,
                        const ce_game_vtable *hooks, void *game) {
    CEI_REQUIRE(test);
    if (test->context)
        return give_up(test, ce_fail(CE_ERROR_STATE, "%s: the test has begun already", __func__));
    /* Failures carry over, so that a test of several runs needs only the last exit code. */
    *test = (ce_test){test->allow_problems, test->accept, test->pad, .failures = test->failures};
    return give_up(test, begin(test, argc, argv, app ? *app : (ce_app_desc){0}, hooks, game));
}

int ce_test_end(ce_test *test) {
    if (!test) return 1;
    ce_runtime *runtime = ce_context_get_runtime(test->context);
    if (test->result == CE_OK) cei_test_enter(test, __func__);
    const ce_result ended = runtime ? ce_runtime_end(runtime) : CE_OK;
    /* Otherwise it has been logged. */
    if (ended != test->result) cei_test_report(test, ended);
    if (ce_runtime_destroy(runtime) == CE_OK && ce_context_destroy(test->context) == CE_OK)
        test->context = NULL;
    return test->result == CE_ERROR_USAGE ? 2 : test->failures > 0;
}

static ce_result step(ce_runtime *runtime, int updates) {
    if (updates < 0)
        return ce_fail(CE_ERROR_ARGUMENT, "ce_test_step: %d updates are fewer than none", updates);
    if (!runtime->run.manual)
        return ce_fail(CE_ERROR_STATE, "ce_test_step: the run is not on a manual clock");
    const uint64_t first = ce_runtime_get_stats(runtime).updates;
    /* A replay may spend a step on waiting for a job. */
    for (uint64_t done = 0; done < (uint64_t)updates;
         done = ce_runtime_get_stats(runtime).updates - first) {
        if (runtime->run.stopping)
            return ce_fail(CE_ERROR_STATE, "the game quit after %" PRIu64 " of %d updates", done,
                           updates);
        const ce_result stepped = ce_runtime_step(runtime);
        if (stepped != CE_OK && !runtime->run.stopping) return stepped; /* It was refused. */
        CE_TRY(come_to_rest(runtime));
    }
    return CE_OK;
}

ce_result ce_test_step(ce_test *test, int updates) {
    CE_TRY(cei_test_enter(test, __func__));
    return give_up(test, step(test->context->runtime, updates));
}

ce_result ce_test_check(ce_test *test, bool passed, const char *format, ...) {
    CEI_REQUIRE(test);
    if (passed || test->result != CE_OK) return test->result;
    char message[CE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    cei_format_line(message, format ? format : "a check failed", arguments);
    va_end(arguments);
    return cei_test_report(test, ce_fail(CE_ERROR_FAILED, "%s", message));
}
