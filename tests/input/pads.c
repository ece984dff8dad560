#include "input/player.h"
#include "support/scratch.h"

static void south(uint32_t device, bool down) {
    send_event((ce_event){CE_EVENT_PAD, .pad = CE_PAD_SOUTH, .down = down, .device = device});
}

static void slots_survive_replugging(void **state) {
    plug(0, 100, true);
    plug(1, 200, true);
    plug(2, 200, true);
    for (uint32_t device = 0; device < 3; device++) plug(device, 0, false);
    rig_step(1);
    assert_events(GAME, "+player1 +player2 +player3 -player1 -player2 -player3");
    assert_false(ce_pad_connected(seen, CE_PLAYER_ANY));

    plug(0, 300, true);
    plug(2, 200, true);
    plug(7, 200, true);
    plug(1, 100, true);
    rig_step(1);
    assert_events(GAME, "+player4 +player3 +player2 +player1");
    assert_true(ce_pad_connected(seen, 4) && !ce_pad_connected(seen, 5));
}

static void a_pad_too_many_is_passed_over(void **state) {
    for (uint32_t device = 0; device <= CE_PLAYER_LIMIT; device++) plug(device, device, true);
    rig_step(1);
    south(CE_PLAYER_LIMIT, true);
    plug(4, 0, false);
    plug(99, 99, true);
    rig_step(1);
    assert_events(GAME, "-player5 +player5");
}

static void each_player_has_their_own_actions(void **state) {
    const ce_action first = make_action((ce_action_desc){"p1", .pad = {CE_PAD_SOUTH}, .player = 1});
    const ce_action second =
        make_action((ce_action_desc){"p2", .pad = {CE_PAD_SOUTH}, .player = 2});
    const ce_action any = make_action((ce_action_desc){"any", .pad = {CE_PAD_SOUTH}});
    plug(5, 1, true);
    plug(6, 1, true);
    south(6, true);
    rig_step(1);
    assert_action(first, "");
    assert_action(second, "PH");
    assert_true(ce_pad_pressed(seen, 2, CE_PAD_SOUTH) && !ce_pad_held(seen, 1, CE_PAD_SOUTH));

    south(5, true);
    move_axis(6, CE_AXIS_RIGHT_STICK, 1, 0);
    plug(6, 1, false);
    rig_step(1);
    assert_action(second, "C");
    assert_action(any, "H");
    assert_true(ce_pad_cancelled(seen, 2, CE_PAD_SOUTH) && !ce_pad_released(seen, 2, CE_PAD_SOUTH));

    plug(6, 1, true);
    assert_ok(ce_pad_swap_players(rig.context, 1, 2));
    rig_step(1);
    assert_action(first, "C");
    assert_action(second, "");
    assert_near(ce_pad_position(seen, CE_PLAYER_ANY, CE_AXIS_RIGHT_STICK).x, 0, 0);
    south(6, true);
    rig_step(1);
    assert_action(first, "PH");
    assert_fails(ce_pad_swap_players(rig.context, 0, 1), CE_ERROR_ARGUMENT, "from 1 to 16");
}

static void one_call_gives_a_player_the_keyboard_and_the_other_the_pad(void **state) {
    ce_action jump[2];
    for (int i = 0; i < 2; i++)
        jump[i] = make_action((ce_action_desc){
            i ? "p2" : "p1", {CE_KEY_SPACE}, .pad = {CE_PAD_SOUTH}, .player = i + 1});
    plug(0, 1, true);
    rig_step(1);
    for (int i = 0; i < 2; i++) assert_ok(ce_keyboard_set_player(rig.context, 1));
    tap(CE_KEY_SPACE);
    plug(1, 2, true);
    rig_step(1);
    assert_events(GAME, "+Space -Space +player3");
    assert_action(jump[0], "PR");
    assert_action(jump[1], "");
    tap(CE_PAD_SOUTH);
    rig_step(1);
    assert_action(jump[0], "");
    assert_action(jump[1], "PR");
    assert_int_equal(ce_player_last_device(seen, 1), CE_DEVICE_KEYBOARD);
    assert_int_equal(ce_player_last_device(seen, 2), CE_DEVICE_PAD);

    assert_ok(ce_keyboard_set_player(rig.context, CE_PLAYER_ANY));
    tap(CE_PAD_SOUTH);
    rig_step(1);
    assert_action(jump[0], "PR");
    assert_true(ce_pad_connected(seen, 2) && !ce_pad_connected(seen, 3));
}

static void players_join_in_the_order_of_their_presses(void **state) {
    for (uint32_t device = 0; device < 3; device++) plug(device, device, true);
    tap(CE_KEY_ESCAPE);
    move_axis(0, CE_AXIS_LEFT_STICK, 1, 0);
    south(2, true);
    tap(CE_KEY_ENTER);
    tap(CE_KEY_A);
    south(1, true);
    rig_step(1);
    for (int i = 1; i <= 4; i++) assert_int_equal(ce_player_join(rig.context, seen, 4), i % 4);
    south(0, true);
    for (uint32_t device = 1; device < 3; device++) south(device, false), south(device, true);
    rig_step(1);
    assert_int_equal(ce_player_join(rig.context, seen, 3), 0);
    size_t count = 0;
    const ce_event *events = ce_input_events(seen, &count);
    assert_true(events[count - 1].device == 2 && events[count - 1].player == 1);
    assert_true(events[count - 2].device == 1 && events[count - 2].player == 3);
    assert_false(ce_pad_connected(seen, 2));

    assert_ok(ce_player_leave(rig.context, 2));
    assert_int_equal(ce_player_join(rig.context, seen, 3), 2);
    rig_step(1);
    assert_true(ce_pad_connected(seen, 1) && ce_pad_connected(seen, 2) &&
                ce_pad_connected(seen, 3));
}

static void moving_the_mouse_counts_for_its_player_alone(void **state) {
    for (uint32_t device = 0; device < 2; device++) plug(device, 1, true), south(device, true);
    send_event(
        (ce_event){CE_EVENT_PAD_INFO, .device = 1, .battery = CE_BATTERY_LOW, .text = "Two"});
    for (int x = 100; x <= 112; x += 4) {
        send_event((ce_event){CE_EVENT_POINTER, .value = {(float)x, 0}});
        rig_step(1);
        const unsigned device = x < 110 ? CE_DEVICE_PAD : CE_DEVICE_MOUSE;
        assert_int_equal(ce_input_last_device(seen), device);
        assert_int_equal(ce_player_last_device(seen, 1), device);
        assert_int_equal(ce_player_last_device(seen, 2), CE_DEVICE_PAD);
    }
    assert_int_equal(ce_pad_get_info(seen, 2).battery, CE_BATTERY_LOW);
    assert_string_equal(ce_pad_get_info(seen, CE_PLAYER_ANY).name, "Two");
    assert_string_equal(ce_pad_get_info(seen, 3).name, "");
}

static void a_trembling_stick_presses_once(void **state) {
    plug(0, 1, true);
    rig_step(1);
    const float path[] = {0.45f, 0.5f, 0.45f, 0.55f, -0.9f};
    for (size_t i = 0; i < CE_COUNT_OF(path); i++) move_axis(0, CE_AXIS_LEFT_STICK, path[i], 0);
    rig_step(1);
    assert_events(GAME,
                  "axis axis +Left Stick Right axis axis axis -Left Stick Right +Left Stick Left");
    assert_int_equal(ce_input_last_device(seen), CE_DEVICE_PAD);
}

static void a_bad_mapping_is_named_by_its_line(void **state) {
#define GUID "030000005e0400008e02000010010000"
    static const char *const cases[][2] = {
        {"# pads\n\n12345,Short,a:b0", "line 3: '12345' is not a GUID"},
        {GUID, "line 1: the GUID needs a name"},
        {GUID ",Pad,a:b0,dpup:h0", "'dpup:h0' is not a field"},
        {GUID ",Pad,a:b0,lefty", "'lefty' is not a field"},
    };
    const ce_path path = test_scratch_path("pads.txt");
    assert_fails(ce_pad_load_mappings(rig.context, path.text), CE_ERROR_NOT_FOUND, "pads.txt");
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        assert_ok(ce_file_write(path.text, cases[i][0], strlen(cases[i][0])));
        assert_fails(ce_pad_load_mappings(rig.context, path.text), CE_ERROR_FORMAT, cases[i][1]);
    }
}

/* A source that, as SDL's does, hands over at each poll what was done since the last. */
static ce_result play_under_the_box(void *self, const char *call) {
    static bool shown;
    if (strcmp(call, "show_message") == 0) {
        shown = true;
        if (*(bool *)self) focus_window(false);
        if (*(bool *)self) focus_window(true);
    } else if (strcmp(call, "poll_input") == 0 && shown) {
        shown = false;
        send_pad(CE_PAD_SOUTH, true);
        send_pad(CE_PAD_SOUTH, false);
        send_pad(CE_PAD_EAST, true);
        send_pad(CE_PAD_NORTH, false);
    }
    return CE_OK;
}

static ce_result note_input(void *self, ce_tick *tick) {
    seen = tick->input;
    return CE_OK;
}

static void presses_under_a_message_box_do_not_reach_the_game(void **state) {
    for (int round = 0; round < 2; round++) {
        bool box_takes_keyboard = round;
        rig_begin(&(rig_desc){.runtime.mode = test_mode(state),
                              .hooks.update = note_input,
                              .game = &box_takes_keyboard,
                              .on_call = play_under_the_box});
        plug(0, 1, true);
        press(CE_PAD_NORTH);
        rig_step(1);
        assert_ok(ce_show_message(rig.context, &(ce_message_desc){.text = "Sure?"}, NULL));
        let_go(CE_PAD_EAST);
        press(CE_PAD_WEST);
        rig_step(1);
        assert_events(GAME, "!Pad North -window +window +Pad West");
        rig_end();
    }
}

/* The player goes back to the game's window, and leaves it again with a key down. */
static ce_result visit_under_the_box(void *self, const char *call) {
    if (strcmp(call, "show_message") != 0) return CE_OK;
    focus_window(false);
    focus_window(true);
    press(CE_KEY_LEFT_ALT);
    focus_window(false);
    focus_window(true);
    return CE_OK;
}

static void a_key_that_is_let_go_in_a_message_box_does_not_stick(void **state) {
    rig_begin(&(rig_desc){.hooks.update = note_input, .on_call = visit_under_the_box});
    assert_ok(ce_show_message(rig.context, &(ce_message_desc){.text = "Sure?"}, NULL));
    rig_step(1);
    assert_true(ce_key_cancelled(seen, CE_KEY_LEFT_ALT) && !ce_key_held(seen, CE_KEY_LEFT_ALT));
    assert_true(ce_input_window_focused(seen));
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_that_is_let_go_in_a_message_box_does_not_stick),
        in_both_modes(presses_under_a_message_box_do_not_reach_the_game),
        with_player(slots_survive_replugging),
        with_player(a_pad_too_many_is_passed_over),
        with_player(each_player_has_their_own_actions),
        with_player(one_call_gives_a_player_the_keyboard_and_the_other_the_pad),
        with_player(players_join_in_the_order_of_their_presses),
        with_player(moving_the_mouse_counts_for_its_player_alone),
        with_player(a_trembling_stick_presses_once),
        with_player(a_bad_mapping_is_named_by_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
