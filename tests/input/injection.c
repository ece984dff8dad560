/* An injected event takes effect, or the call says why it would not. */
#include "input/player.h"

#include <math.h>

#define inject(...) ce_input_inject(rig.context, &(ce_event){__VA_ARGS__})

static void a_pad_is_plugged_in_when_it_is_first_used(void **state) {
    assert_fails(inject(CE_EVENT_PAD_AXIS, .value = {NAN, 0}, .device = 3), CE_ERROR_ARGUMENT,
                 "not finite");
    assert_ok(inject(CE_EVENT_PAD, .pad = CE_PAD_SOUTH, .down = true, .device = 7));
    assert_ok(inject(CE_EVENT_PAD_AXIS, .value = {1, 0}, .device = 8));
    assert_ok(inject(CE_EVENT_PAD_INFO, .text = "Third", .device = 9));
    assert_ok(inject(CE_EVENT_PAD, .pad = CE_PAD_EAST, .down = true, .device = 7));
    rig_step(1);
    assert_true(ce_pad_held(seen, 1, CE_PAD_SOUTH) && ce_pad_held(seen, 1, CE_PAD_EAST));
    assert_near(ce_pad_position(seen, 2, CE_AXIS_LEFT_STICK).x, 1, 0);
    assert_string_equal(ce_pad_get_info(seen, 3).name, "Third");
    assert_false(ce_pad_connected(seen, 4));

    plug(7, 0, false);
    assert_ok(inject(CE_EVENT_PAD, .pad = CE_PAD_WEST, .down = true, .device = 7));
    rig_step(1);
    assert_true(ce_pad_pressed(seen, 1, CE_PAD_WEST));
}

static void a_pad_event_that_would_be_lost_is_refused(void **state) {
    assert_fails(inject(CE_EVENT_PAD, .pad = CE_PAD_SOUTH, .down = true, .player = 2),
                 CE_ERROR_ARGUMENT, "ce_input_inject: the event names player 2");
    assert_fails(inject(CE_EVENT_PAD, .pad = CE_PAD_LEFT_TRIGGER, .down = true), CE_ERROR_ARGUMENT,
                 "CE_EVENT_PAD_AXIS");
    assert_fails(inject(CE_EVENT_PAD_PLUG, .device = 5), CE_ERROR_STATE, "5 is not plugged in");

    press(CE_PAD_SOUTH);
    focus_window(false);
    assert_fails(inject(CE_EVENT_PAD, .pad = CE_PAD_EAST, .down = true), CE_ERROR_STATE, "focus");
    assert_fails(inject(CE_EVENT_PAD_AXIS, .value = {1, 0}), CE_ERROR_STATE, "focus");
    let_go(CE_PAD_SOUTH);
    focus_window(true);
    rig_step(1);
    press(CE_PAD_SOUTH);
    rig_step(1);
    assert_true(ce_pad_pressed(seen, 1, CE_PAD_SOUTH));
}

static void a_pad_is_refused_when_no_player_slot_is_free(void **state) {
    assert_ok(ce_keyboard_set_player(rig.context, 1));
    for (uint32_t device = 1; device < CE_PLAYER_LIMIT; device++) plug(device, 1, true);
    assert_fails(inject(CE_EVENT_PAD_PLUG, .down = true), CE_ERROR_LIMIT, "slots are taken");
    assert_ok(ce_keyboard_set_player(rig.context, CE_PLAYER_ANY));
    press(CE_PAD_NORTH);
    assert_fails(inject(CE_EVENT_PAD, .pad = CE_PAD_NORTH, .down = true, .device = 99),
                 CE_ERROR_LIMIT, "the pad 99 gets none");
    rig_step(1);
    assert_true(ce_pad_pressed(seen, CE_PLAYER_LIMIT, CE_PAD_NORTH));
}

static void a_finger_must_be_down_to_move_or_lift_and_there_is_a_limit(void **state) {
    assert_fails(inject(CE_EVENT_TOUCH_MOVE, .finger = 4), CE_ERROR_STATE, "finger 4 is not down");
    for (uint32_t finger = 0; finger < CE_FINGER_LIMIT; finger++) finger_down(finger, 1, 1);
    assert_fails(inject(CE_EVENT_TOUCH, .down = true, .finger = 50), CE_ERROR_LIMIT, "16 fingers");
    assert_ok(inject(CE_EVENT_TOUCH, .finger = 4));
    assert_fails(inject(CE_EVENT_TOUCH, .finger = 4), CE_ERROR_STATE, "finger 4 is not down");
    assert_ok(inject(CE_EVENT_TOUCH_MOVE, .finger = CE_FINGER_LIMIT - 1));
    assert_ok(inject(CE_EVENT_TOUCH, .down = true, .finger = 50));
    focus_window(false);
    assert_fails(inject(CE_EVENT_TOUCH_MOVE, .finger = 50), CE_ERROR_STATE, "is not down");
}

static void text_arrives_while_the_key_that_opened_the_field_is_held(void **state) {
    press(CE_KEY_T);
    rig_step(1);
    ce_focus field;
    assert_ok(ce_focus_push(rig.context, NULL, &field));
    rig_step(1);
    send_event((ce_event){CE_EVENT_TEXT, .character = 't', .jumped = true});
    assert_ok(inject(CE_EVENT_TEXT, .character = 'h'));
    assert_fails(inject(CE_EVENT_TEXT, .character = '\n'), CE_ERROR_ARGUMENT,
                 "U+000A is a control");
    assert_fails(inject(CE_EVENT_TEXT, .character = 0xD800), CE_ERROR_ARGUMENT, "not a character");
    rig_step(1);
    assert_events(field, "'h");
}

static void nothing_is_taken_after_the_run(void **state) {
    rig_begin(&(rig_desc){0});
    assert_ok(ce_runtime_end(rig.runtime));
    assert_fails(inject(CE_EVENT_KEY, CE_KEY_A, .down = true), CE_ERROR_STATE, "the run has ended");
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        with_player(a_pad_is_plugged_in_when_it_is_first_used),
        with_player(a_pad_event_that_would_be_lost_is_refused),
        with_player(a_pad_is_refused_when_no_player_slot_is_free),
        with_player(a_finger_must_be_down_to_move_or_lift_and_there_is_a_limit),
        with_player(text_arrives_while_the_key_that_opened_the_field_is_held),
        cmocka_unit_test(nothing_is_taken_after_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
