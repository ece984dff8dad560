/* Events on their way to an update. */
#include "input/player.h"
#include "support/journal.h"

static ce_action jump;

static ce_result note_update(void *self, ce_tick *tick) {
    (void)self;
    journal_add("[%s", action_text(tick->input, jump));
    journal_add("%g|%s]", ce_wheel_delta(tick->input).y, events_text(tick->input, GAME));
    return CE_OK;
}

static void type(uint32_t character) {
    send_event((ce_event){CE_EVENT_TEXT, .character = character});
}

static void batches_of_0_1_and_5_updates_deliver_everything_once(void **state) {
    journal_clear();
    player_begin(test_mode(state), note_update, NULL);
    jump = make_action((ce_action_desc){"jump", {CE_KEY_W}});
    updates_a_step = 0;
    press(CE_KEY_W);
    type('w');
    rig_step(1);
    send_event((ce_event){CE_EVENT_WHEEL, .value.y = 1});
    rig_step(1);
    assert_string_equal(journal_text(), "");
    updates_a_step = 5;
    rig_step(1);
    assert_string_equal(journal_text(), "[PH 1|+W 'w wheel] [H 0|] [H 0|] [H 0|] [H 0|]");

    journal_clear();
    updates_a_step = 1;
    let_go(CE_KEY_W);
    type(0x1F600);
    send_event((ce_event){CE_EVENT_WHEEL, .value.y = -2});
    rig_step(2);
    assert_string_equal(journal_text(), "[R -2|-W '1F600 wheel] [ 0|]");
    rig_end();
}

static void a_tap_between_updates_gives_both_edges(void **state) {
    player_begin(test_mode(state), NULL, NULL);
    tap(CE_KEY_UP);
    tap(CE_BUTTON_RIGHT);
    rig_step(1);
    assert_true(ce_key_pressed(seen, CE_KEY_UP) && ce_key_released(seen, CE_KEY_UP));
    assert_true(ce_button_pressed(seen, CE_BUTTON_RIGHT) &&
                ce_button_released(seen, CE_BUTTON_RIGHT));
    assert_false(ce_key_held(seen, CE_KEY_UP) || ce_key_cancelled(seen, CE_KEY_UP));
    assert_int_equal(ce_input_last_device(seen), CE_DEVICE_MOUSE);
    assert_false(ce_key_held(seen, 9999) || ce_key_held(seen, CE_KEY_COUNT));
    rig_step(1);
    assert_false(ce_key_pressed(seen, CE_KEY_UP) || ce_key_released(seen, CE_KEY_UP));
    rig_end();
}

static void auto_repeat_is_marked_and_is_no_press(void **state) {
    player_begin(test_mode(state), NULL, NULL);
    jump = make_action((ce_action_desc){"jump", {CE_KEY_A}});
    press(CE_KEY_A);
    rig_step(1);
    send_event((ce_event){CE_EVENT_KEY, CE_KEY_A, .down = true, .repeat = true});
    type('a');
    press(CE_KEY_A);
    type('\n');
    send_event((ce_event){CE_EVENT_KEY, CE_KEY_B, .down = true, .repeat = true});
    let_go(CE_KEY_C);
    type(0xD800);
    rig_step(1);
    assert_events(GAME, "*A 'a *A 'FFFD");
    assert_action(jump, "H");
    assert_false(ce_key_pressed(seen, CE_KEY_A) || ce_key_held(seen, CE_KEY_B));
    rig_end();
}

static void set_layout(ce_key key, uint32_t character) {
    send_event((ce_event){CE_EVENT_LAYOUT, key, .character = character});
}

static bool is_shortcut(ce_key key, unsigned modifiers, uint32_t letter) {
    rig_step(1);
    send_event((ce_event){CE_EVENT_KEY, key, .down = true, .modifiers = modifiers});
    let_go(key);
    rig_step(1);
    size_t count = 0;
    const ce_event *events = ce_input_events(seen, &count);
    return ce_event_is_shortcut(&events[0], letter) && !ce_event_is_shortcut(&events[1], letter);
}

static void shortcuts_and_labels_follow_the_layout(void **state) {
    player_begin(test_mode(state), NULL, NULL);
    assert_string_equal(ce_control_label(rig.context, CE_KEY_W).text, "W");
    assert_string_equal(ce_control_label(rig.context, CE_KEY_SLASH).text, "/");
    assert_string_equal(ce_control_label(rig.context, 0).text, "");
    set_layout(CE_KEY_W, 'z');
    set_layout(CE_KEY_Z, 'w');
    set_layout(CE_KEY_M, ',');
    set_layout(CE_KEY_SEMICOLON, 'm');
    set_layout(CE_KEY_2, 0xE9);
    set_layout(CE_KEY_C, 0x441);
    assert_true(is_shortcut(CE_KEY_W, CE_MODIFIER_CONTROL, 'z'));
    assert_true(is_shortcut(CE_KEY_W, CE_MODIFIER_CONTROL | CE_MODIFIER_SHIFT, 'z'));
    assert_false(is_shortcut(CE_KEY_Z, CE_MODIFIER_CONTROL, 'z'));
    assert_false(is_shortcut(CE_KEY_M, CE_MODIFIER_CONTROL, 'm'));
    assert_true(is_shortcut(CE_KEY_C, CE_MODIFIER_CONTROL, 'c'));
    assert_false(is_shortcut(CE_KEY_C, CE_MODIFIER_CONTROL | CE_MODIFIER_ALT, 'c'));
    assert_false(is_shortcut(CE_KEY_C, 0, 'c'));
    press(CE_KEY_RIGHT_CONTROL);
    assert_true(is_shortcut(CE_KEY_C, 0, 'c'));

    const ce_binding undo = {CE_KEY_W, .with = {CE_EITHER_CONTROL}};
    assert_string_equal(ce_binding_label(rig.context, &undo).text, "Ctrl+Z");
    assert_string_equal(ce_control_label(rig.context, CE_KEY_C).text, "\u0421");
    assert_string_equal(ce_control_label(rig.context, CE_KEY_2).text, "2");
    rig_end();
}

static void moves_coalesce_and_a_jump_is_no_motion(void **state) {
    player_begin(test_mode(state), NULL, NULL);
    for (int i = 1; i <= 9000; i++) send_event((ce_event){CE_EVENT_POINTER, .value.x = (float)i});
    rig_step(1);
    assert_events(GAME, "pointer");
    assert_near(ce_pointer_position(seen).x, 9000, 0);
    assert_near(ce_pointer_delta(seen).x, 0, 0);

    send_event((ce_event){CE_EVENT_POINTER, .value.x = 9005});
    send_event((ce_event){CE_EVENT_POINTER, .value.x = 10, .jumped = true});
    send_event((ce_event){CE_EVENT_POINTER, .value.x = 12});
    rig_step(1);
    assert_near(ce_pointer_delta(seen).x, 7, 0);
    assert_ok(ce_window_set_content_scale(rig.context, 2));
    rig_step(1);
    assert_near(ce_pointer_position(seen).x, 6, 0);
    assert_near(ce_pointer_delta(seen).x, 0, 0);
    rig_end();
}

static void a_full_backlog_pauses_polling_and_loses_nothing(void **state) {
    player_begin(test_mode(state), NULL, NULL);
    jump = make_action((ce_action_desc){"jump", {CE_KEY_A}});
    for (int i = 0; i < 5000; i++) tap(CE_KEY_A);
    rig.display.pixel_width = 99;
    rig_step(1);
    size_t count = 0;
    ce_input_events(seen, &count);
    assert_int_equal(count, 10000);
    assert_int_equal(ce_action_get_state(seen, jump).presses, 5000);
    assert_int_equal(ce_runtime_get_status(rig.runtime).view.pixel_width, 64);
    rig_step(1);
    assert_int_equal(ce_runtime_get_status(rig.runtime).view.pixel_width, 99);
    rig_end();
}

static void steady_play_allocates_nothing(void **state) {
    player_begin(test_mode(state), NULL, NULL);
    jump = make_action((ce_action_desc){"jump", {CE_KEY_A}, .pad = {CE_PAD_LEFT_STICK_UP}});
    plug(0, 1, true);
    long long requests = 0;
    for (int i = 0; i < 40; i++) {
        if (i == 8) requests = rig.heap.requests;
        ce_focus menu = {0};
        if (i % 2) assert_ok(ce_focus_push(rig.context, NULL, &menu));
        assert_ok(ce_action_rebind(rig.context, jump, 0, &(ce_binding){CE_KEY_A + i % 2}));
        tap(CE_KEY_A);
        type('a');
        move_axis(0, CE_AXIS_LEFT_STICK, 0, i % 3 ? -1 : 0);
        rig_step(1);
        assert_ok(ce_focus_pop(rig.context, menu));
    }
    assert_int_equal(rig.heap.requests, requests);
    rig_end();
}

static void a_bad_event_fails_the_run(void **state) {
    const ce_event bad[] = {
        {CE_EVENT_KEY, CE_KEY_COUNT},
        {CE_EVENT_BUTTON, .button = 1},
        {CE_EVENT_WHEEL, .value.y = __builtin_inff()},
        {CE_EVENT_PAD, .pad = CE_PAD_LEFT_TRIGGER},
        {CE_EVENT_PAD_AXIS, .axis = CE_AXIS_COUNT},
        {CE_EVENT_LAYOUT},
        {CE_EVENT_TOUCH, .value.x = __builtin_inff()},
        {CE_EVENT_COMPOSITION + 1},
    };
    for (size_t i = 0; i < CE_COUNT_OF(bad); i++) {
        player_begin(test_mode(state), NULL, NULL);
        send_event(bad[i]);
        assert_fails(ce_runtime_step(rig.runtime), CE_ERROR_ARGUMENT, "an input event of type");
        assert_int_equal(ce_runtime_end(rig.runtime), CE_ERROR_ARGUMENT);
        rig_destroy();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(batches_of_0_1_and_5_updates_deliver_everything_once),
        in_both_modes(a_tap_between_updates_gives_both_edges),
        in_both_modes(auto_repeat_is_marked_and_is_no_press),
        in_both_modes(shortcuts_and_labels_follow_the_layout),
        in_both_modes(moves_coalesce_and_a_jump_is_no_motion),
        in_both_modes(a_full_backlog_pauses_polling_and_loses_nothing),
        in_both_modes(steady_play_allocates_nothing),
        in_both_modes(a_bad_event_fails_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
