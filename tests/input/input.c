#include "support/journal.h"
#include "support/rig.h"

static ce_action jump;
static int64_t now;
static int steps_a_batch;

static int64_t read_clock(void *user) {
    (void)user;
    return now;
}

static void advance(void *user, int64_t step_ns) {
    (void)user;
    now += steps_a_batch * step_ns;
}

/* One word an update: P pressed, H held, R released. */
static ce_result note_jump(void *self, ce_tick *tick) {
    (void)self;
    journal_add("[%s%s%s]", ce_action_pressed(tick->input, jump) ? "P" : "",
                ce_action_held(tick->input, jump) ? "H" : "",
                ce_action_released(tick->input, jump) ? "R" : "");
    return CE_OK;
}

static void begin(ce_run_mode mode, ce_result (*update)(void *, ce_tick *), void *game) {
    journal_clear();
    steps_a_batch = 1;
    rig_begin(&(rig_desc){.context.clock = {read_clock, advance},
                          .runtime = {mode, {CE_TIMING_FIXED}},
                          .hooks.update = update,
                          .game = game});
    assert_ok(ce_action_create(
        rig.context, &(ce_action_desc){"jump", {CE_KEY_W, CE_KEY_UP}, {CE_BUTTON_LEFT}}, &jump));
}

static void push(ce_event event) {
    rig.sink.push(rig.sink.self, &event);
}

static void an_edge_reaches_one_update_in_batches_of_any_size(void **state) {
    begin(test_mode(state), note_jump, NULL);
    rig_key(CE_KEY_W, true);
    steps_a_batch = 0;
    rig_step(2);
    steps_a_batch = 3;
    rig_step(1);
    rig_key(CE_KEY_W, false);
    rig_step(1);
    assert_string_equal(journal_text(), "[PH] [H] [H] [R] [] []");
    rig_end();
}

static void a_tap_between_updates_gives_both_edges(void **state) {
    begin(test_mode(state), note_jump, NULL);
    rig_key(CE_KEY_UP, true);
    rig_key(CE_KEY_UP, false);
    rig_step(2);
    assert_string_equal(journal_text(), "[PR] []");
    rig_end();
}

static void an_action_is_held_while_any_binding_is(void **state) {
    begin(test_mode(state), note_jump, NULL);
    rig_key(CE_KEY_W, true);
    rig_step(1);
    push((ce_event){CE_EVENT_BUTTON, .button = CE_BUTTON_LEFT, .down = true});
    rig_key(CE_KEY_W, false);
    rig_step(1);
    push((ce_event){CE_EVENT_BUTTON, .button = CE_BUTTON_LEFT});
    rig_step(1);
    assert_ok(ce_action_release(rig.context, jump));
    rig_key(CE_KEY_W, true);
    rig_step(1);
    assert_string_equal(journal_text(), "[PH] [H] [R] []");
    assert_fails(ce_action_release(rig.context, jump), CE_ERROR_STALE_HANDLE, "released");
    rig_end();
}

static ce_result note_mouse(void *self, ce_tick *tick) {
    (void)self;
    size_t count = 0;
    ce_input_events(tick->input, &count);
    journal_add("x=%g,wheel=%g,events=%zu", ce_pointer_position(tick->input).x,
                ce_wheel_delta(tick->input).y, count);
    return CE_OK;
}

static void moves_coalesce_and_wheel_steps_add_up(void **state) {
    begin(test_mode(state), note_mouse, NULL);
    for (int i = 1; i <= 9000; i++) push((ce_event){CE_EVENT_POINTER, .value.x = (float)i});
    for (int i = 0; i < 2; i++) push((ce_event){CE_EVENT_WHEEL, .value.y = 1.5f});
    rig_step(2);
    assert_string_equal(journal_text(), "x=9000,wheel=3,events=3 x=9000,wheel=0,events=0");
    rig_end();
}

static ce_result count_events(void *total, ce_tick *tick) {
    size_t count = 0;
    ce_input_events(tick->input, &count);
    *(size_t *)total += count;
    return CE_OK;
}

static void a_full_backlog_pauses_polling_and_loses_nothing(void **state) {
    size_t total = 0;
    begin(test_mode(state), count_events, &total);
    for (int i = 0; i < 10000; i++) rig_key(CE_KEY_A, i % 2 == 0);
    rig.display.pixel_width = 99;
    rig_step(1);
    assert_int_equal(total, 10000);
    assert_int_equal(ce_runtime_get_status(rig.runtime).view.pixel_width, 64);
    rig_step(1);
    assert_int_equal(ce_runtime_get_status(rig.runtime).view.pixel_width, 99);
    rig_end();
}

static void bad_actions_and_events_are_errors(void **state) {
    begin(test_mode(state), NULL, NULL);
    ce_action other;
    assert_ok(ce_action_find(rig.context, "jump", &other));
    assert_int_equal(other.id, jump.id);
    assert_fails(ce_action_find(rig.context, "duck", &other), CE_ERROR_NOT_FOUND, "duck");
    assert_int_not_equal(ce_action_create(rig.context, &(ce_action_desc){"jump"}, &other), CE_OK);
    assert_contains(ce_error_message(), "jump");
    rig_key(CE_KEY_COUNT, true);
    assert_fails(ce_runtime_step(rig.runtime), CE_ERROR_ARGUMENT, "the input source sent");
    assert_int_equal(ce_runtime_end(rig.runtime), CE_ERROR_ARGUMENT);
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(an_edge_reaches_one_update_in_batches_of_any_size),
        in_both_modes(a_tap_between_updates_gives_both_edges),
        in_both_modes(an_action_is_held_while_any_binding_is),
        in_both_modes(moves_coalesce_and_wheel_steps_add_up),
        in_both_modes(a_full_backlog_pauses_polling_and_loses_nothing),
        in_both_modes(bad_actions_and_events_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
