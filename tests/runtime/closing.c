#include "support/rig.h"

static ce_result give(void *self, ce_close_answer *answer) {
    *answer = *(const ce_close_answer *)self;
    return CE_OK;
}

static ce_result count_presses(void *self, ce_tick *tick) {
    if (self) *(int *)self += ce_key_pressed(tick->input, CE_KEY_S);
    return CE_OK;
}

static void begin(ce_run_mode mode, ce_close_answer *answers, size_t count, int *presses) {
    assert_ok(rig_create(
        &(rig_desc){.runtime.mode = mode, .hooks.update = count_presses, .game = presses}));
    for (size_t i = 0; i < count; i++)
        assert_ok(ce_service_attach(
            rig.context, &(ce_service_desc){.self = &answers[i], .answer_close = give}, NULL));
    assert_ok(ce_runtime_begin(rig.runtime));
}

static void click_close(void) {
    rig.display.close_requested = true;
    rig_step(3);
}

static void with_no_handler_closing_stops_the_run(void **state) {
    begin(test_mode(state), NULL, 0, NULL);
    click_close();
    assert_false(ce_runtime_is_running(rig.runtime));
    rig_end();
}

static void a_vetoed_close_can_be_asked_again_and_accepted(void **state) {
    ce_close_answer answers[] = {CE_CLOSE_VETO, CE_CLOSE_ACCEPT};
    int presses = 0;
    begin(test_mode(state), answers, 2, &presses);
    click_close();
    assert_true(ce_runtime_is_running(rig.runtime));
    assert_false(ce_runtime_get_status(rig.runtime).close_pending);
    assert_fails(ce_runtime_resolve_close(rig.runtime, true), CE_ERROR_STATE, "no request");

    answers[0] = CE_CLOSE_ACCEPT;
    rig_key(CE_KEY_S, true);
    ce_runtime_request_close(rig.runtime);
    rig_step(3);
    assert_false(ce_runtime_is_running(rig.runtime));
    rig_end();
    assert_int_equal(presses, 1);
}

static void a_deferred_close_waits_for_the_game(void **state) {
    ce_close_answer answer = CE_CLOSE_DEFER;
    begin(test_mode(state), &answer, 1, NULL);
    for (int accept = 0; accept < 2; accept++) {
        click_close();
        assert_true(ce_runtime_is_running(rig.runtime));
        assert_true(ce_runtime_get_status(rig.runtime).close_pending);
        assert_ok(ce_runtime_resolve_close(rig.runtime, accept));
        assert_false(ce_runtime_get_status(rig.runtime).close_pending);
        assert_int_equal(ce_runtime_is_running(rig.runtime), !accept);
    }
    assert_int_equal(ce_runtime_get_stats(rig.runtime).updates, 6);
    rig_end();
}

static ce_result fail_now(void *data, ce_context *context) {
    (void)data, (void)context;
    return ce_fail(CE_ERROR_FAILED, "broken");
}

static void a_stop_or_a_failure_overrides_the_game(void **state) {
    ce_close_answer answer = CE_CLOSE_DEFER;
    begin(test_mode(state), &answer, 1, NULL);
    click_close();
    ce_runtime_stop(rig.runtime);
    assert_ok(ce_runtime_resolve_close(rig.runtime, false));
    assert_false(ce_runtime_is_running(rig.runtime));
    rig_end();

    begin(test_mode(state), &answer, 1, NULL);
    click_close();
    assert_ok(ce_dispatch(rig.context, CE_OWNER_PLATFORM, &(ce_work){fail_now}, NULL));
    assert_fails(ce_runtime_step(rig.runtime), CE_ERROR_FAILED, "a task: broken");
    assert_false(ce_runtime_is_running(rig.runtime));
    assert_fails(ce_runtime_end(rig.runtime), CE_ERROR_FAILED, "a task: broken");
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(with_no_handler_closing_stops_the_run),
        in_both_modes(a_vetoed_close_can_be_asked_again_and_accepted),
        in_both_modes(a_deferred_close_waits_for_the_game),
        in_both_modes(a_stop_or_a_failure_overrides_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
