#include "input/player.h"

static ce_focus push(ce_focus_desc desc) {
    ce_focus focus;
    assert_ok(ce_focus_push(rig.context, &desc, &focus));
    return focus;
}

static ce_action_map make_map(ce_action_scope scope) {
    ce_action_map map;
    assert_ok(ce_action_map_create(rig.context, &(ce_action_map_desc){scope}, &map));
    return map;
}

static void the_escape_that_leaves_a_field_does_not_quit(void **state) {
    const ce_action quit = make_action((ce_action_desc){"quit", {CE_KEY_ESCAPE}});
    const ce_focus field = push((ce_focus_desc){0});
    press(CE_KEY_ESCAPE);
    rig_step(1);
    assert_true(ce_focus_pressed(seen, field, CE_KEY_ESCAPE));
    assert_true(ce_focus_held(seen, field, CE_KEY_ESCAPE));
    assert_ok(ce_focus_pop(rig.context, field));
    for (int i = 0; i < 3; i++) {
        assert_action(quit, "");
        assert_events(GAME, "");
        assert_false(ce_key_pressed(seen, CE_KEY_ESCAPE) || ce_key_held(seen, CE_KEY_ESCAPE));
        send_event((ce_event){CE_EVENT_KEY, CE_KEY_ESCAPE, .down = true, .repeat = true});
        rig_step(1);
    }
    let_go(CE_KEY_ESCAPE);
    press(CE_KEY_ESCAPE);
    rig_step(1);
    assert_action(quit, "PH");
    assert_events(GAME, "+Escape");
    assert_events(field, "");
}

static void the_key_that_opens_a_field_types_nothing_into_it(void **state) {
    press(CE_KEY_T);
    rig_step(1);
    const ce_focus field = push((ce_focus_desc){0});
    send_event((ce_event){CE_EVENT_TEXT, .character = 't'});
    press(CE_KEY_T);
    send_event((ce_event){CE_EVENT_TEXT, .character = 't'});
    press(CE_KEY_H);
    send_event((ce_event){CE_EVENT_TEXT, .character = 'h'});
    let_go(CE_KEY_T);
    rig_step(1);
    assert_events(field, "+H 'h");
    assert_events(GAME, "!T");
    assert_true(ce_key_cancelled(seen, CE_KEY_T) && !ce_key_released(seen, CE_KEY_T));
}

static void a_menu_cancels_a_hold_once_and_walking_resumes_after_it(void **state) {
    const ce_action walk = make_action((ce_action_desc){"walk", {CE_KEY_W}});
    press(CE_KEY_W);
    rig_step(1);
    const ce_focus menu = push((ce_focus_desc){0});
    rig_step(1);
    assert_action(walk, "C");
    assert_vector(walk, 0, 0);
    rig_step(1);
    assert_action(walk, "");
    assert_ok(ce_focus_pop(rig.context, menu));
    rig_step(1);
    assert_action(walk, "");
    assert_vector(walk, 1, 0);
    let_go(CE_KEY_W);
    rig_step(1);
    assert_action(walk, "");
    assert_vector(walk, 0, 0);
}

static void each_device_goes_to_the_topmost_focus_that_takes_it(void **state) {
    const ce_action fire = make_action((ce_action_desc){"fire", .pad = {CE_PAD_SOUTH}});
    plug(0, 1, true);
    press(CE_PAD_SOUTH);
    rig_step(1);
    const ce_focus panel = push((ce_focus_desc){CE_DEVICE_KEYBOARD | CE_DEVICE_MOUSE});
    press(CE_KEY_B);
    rig_step(1);
    const ce_focus field = push((ce_focus_desc){CE_DEVICE_KEYBOARD});
    tap(CE_KEY_A);
    send_event((ce_event){CE_EVENT_WHEEL, .value.y = 1});
    plug(1, 1, true);
    rig_step(1);
    assert_events(field, "+A -A +player2");
    assert_events(panel, "!B wheel +player2");
    assert_events(GAME, "+player2");
    assert_action(fire, "H");
    assert_near(ce_wheel_delta(seen).y, 0, 0);
    assert_int_equal(ce_focus_devices(seen, panel), CE_DEVICE_MOUSE);
    assert_int_equal(ce_focus_devices(seen, GAME), CE_DEVICE_PAD);

    press(CE_KEY_C);
    rig_step(1);
    assert_ok(ce_focus_pop(rig.context, panel));
    let_go(CE_KEY_C);
    tap(CE_BUTTON_LEFT);
    rig_step(1);
    assert_events(field, "-C");
    assert_events(GAME, "+Mouse Left -Mouse Left");
}

static void maps_work_in_their_scope(void **state) {
    const ce_action_map menus = make_map(CE_ACTION_SCOPE_FOCUS);
    const ce_action_map global = make_map(CE_ACTION_SCOPE_GLOBAL);
    const ce_action jump = make_action((ce_action_desc){"jump", {CE_KEY_SPACE}});
    const ce_action pick = make_action((ce_action_desc){"pick", {CE_KEY_SPACE}, .map = menus});
    const ce_action talk = make_action((ce_action_desc){"talk", {CE_KEY_V}, .map = global});
    tap(CE_KEY_SPACE);
    press(CE_KEY_V);
    rig_step(1);
    assert_action(jump, "PR");
    assert_action(pick, "");

    push((ce_focus_desc){.map = menus});
    press(CE_KEY_SPACE);
    rig_step(1);
    assert_action(jump, "");
    assert_action(pick, "PH");
    assert_action(talk, "H");

    push((ce_focus_desc){.exclusive = true});
    rig_step(1);
    assert_action(pick, "C");
    assert_action(talk, "C");
}

static void a_focus_becomes_exclusive_in_place(void **state) {
    const ce_action talk =
        make_action((ce_action_desc){"talk", {CE_KEY_V}, .map = make_map(CE_ACTION_SCOPE_GLOBAL)});
    const ce_focus menu = push((ce_focus_desc){0});
    press(CE_KEY_V);
    rig_step(1);
    assert_ok(ce_focus_set_exclusive(rig.context, menu, true));
    rig_step(1);
    assert_action(talk, "C");
    assert_ok(ce_focus_set_exclusive(rig.context, menu, false));
    let_go(CE_KEY_V);
    press(CE_KEY_V);
    rig_step(1);
    assert_action(talk, "PH");
    assert_events(menu, "-V +V");
    assert_ok(ce_focus_pop(rig.context, menu));
    assert_fails(ce_focus_set_exclusive(rig.context, menu, true), CE_ERROR_STALE_HANDLE, "popped");
    assert_fails(ce_focus_set_exclusive(rig.context, GAME, true), CE_ERROR_NULL_HANDLE, "null");
}

static void changing_maps_cancels_one_action_and_presses_no_other(void **state) {
    const ce_action_map car = make_map(CE_ACTION_SCOPE_GAME);
    const ce_action enter = make_action((ce_action_desc){"enter", {CE_KEY_E}});
    const ce_action leave = make_action((ce_action_desc){"leave", {CE_KEY_E}, .map = car});
    assert_ok(ce_action_map_enable(rig.context, car, false));
    press(CE_KEY_E);
    rig_step(1);
    assert_ok(ce_action_map_enable(rig.context, car, true));
    assert_ok(ce_action_map_enable(rig.context, (ce_action_map){0}, false));
    rig_step(1);
    assert_action(enter, "C");
    assert_action(leave, "");
    let_go(CE_KEY_E);
    press(CE_KEY_E);
    rig_step(1);
    assert_action(enter, "");
    assert_action(leave, "PH");
}

static void losing_the_window_cancels_and_silences_the_pads(void **state) {
    const ce_action draw =
        make_action((ce_action_desc){"draw", {CE_KEY_D}, .map = make_map(CE_ACTION_SCOPE_GLOBAL)});
    const ce_action fire =
        make_action((ce_action_desc){"fire", .pad = {CE_PAD_SOUTH, CE_PAD_EAST}});
    plug(0, 1, true);
    press(CE_KEY_D);
    press(CE_PAD_SOUTH);
    rig_step(1);
    focus_window(false);
    let_go(CE_KEY_D);
    send_pad(CE_PAD_EAST, true);
    send_pad(CE_PAD_EAST, false);
    move_axis(0, CE_AXIS_LEFT_STICK, 1, 0);
    rig_step(1);
    assert_action(draw, "C");
    assert_action(fire, "C");
    assert_events(GAME, "!D !Pad South -window");
    assert_false(ce_input_window_focused(seen));
    assert_near(ce_pad_position(seen, 1, CE_AXIS_LEFT_STICK).x, 0, 0);

    focus_window(true);
    let_go(CE_PAD_SOUTH);
    press(CE_KEY_D);
    rig_step(1);
    assert_events(GAME, "+window +D");
    assert_action(fire, "");
    assert_near(ce_pad_position(seen, 1, CE_AXIS_LEFT_STICK).x, 1, 0);
}

static void a_key_that_repeats_into_the_window_is_held_but_no_press(void **state) {
    const ce_action walk = make_action((ce_action_desc){"walk", {CE_KEY_W}});
    send_event((ce_event){CE_EVENT_KEY, CE_KEY_W, .down = true, .repeat = true});
    send_event((ce_event){CE_EVENT_TEXT, .character = 'w'});
    rig_step(1);
    assert_events(GAME, "");
    assert_action(walk, "");
    assert_vector(walk, 1, 0);
    let_go(CE_KEY_W);
    rig_step(1);
    assert_events(GAME, "");
    assert_vector(walk, 0, 0);
}

static void misuse_is_an_error(void **state) {
    const ce_action_map map = make_map(CE_ACTION_SCOPE_GAME);
    const ce_action action = make_action((ce_action_desc){"honk", .map = map});
    ce_focus focus;
    assert_fails(ce_focus_push(rig.context, &(ce_focus_desc){.map = map}, &focus),
                 CE_ERROR_ARGUMENT, "CE_ACTION_SCOPE_FOCUS");
    assert_fails(ce_action_map_destroy(rig.context, map), CE_ERROR_STATE, "honk");
    assert_fails(ce_focus_pop(rig.context, (ce_focus){map.id}), CE_ERROR_FOREIGN_HANDLE, "focus");
    assert_fails(ce_action_map_enable(rig.context, (ce_action_map){action.id}, true),
                 CE_ERROR_FOREIGN_HANDLE, "map");
    assert_ok(ce_action_destroy(rig.context, action));
    assert_ok(ce_action_map_destroy(rig.context, map));
    assert_fails(ce_action_map_destroy(rig.context, map), CE_ERROR_STALE_HANDLE, "released");

    focus = push((ce_focus_desc){0});
    assert_ok(ce_focus_pop(rig.context, focus));
    for (int i = 0; i < CE_FOCUS_LIMIT; i++) push((ce_focus_desc){0});
    assert_fails(ce_focus_pop(rig.context, focus), CE_ERROR_STALE_HANDLE, "popped");
    assert_fails(ce_focus_push(rig.context, NULL, &focus), CE_ERROR_LIMIT, "32");
}

static void a_focus_for_one_player_leaves_the_others_playing(void **state) {
    const ce_action jump =
        make_action((ce_action_desc){"jump", {CE_KEY_SPACE}, .pad = {CE_PAD_SOUTH}});
    plug(0, 1, true);
    plug(1, 1, true);
    const ce_focus second = push((ce_focus_desc){.player = 2});
    send_event((ce_event){CE_EVENT_PAD, .pad = CE_PAD_SOUTH, .down = true, .device = 1});
    move_axis(1, CE_AXIS_RIGHT_STICK, 0.3f, 0);
    rig_step(1);
    assert_action(jump, "");
    assert_true(ce_focus_pressed(seen, second, CE_PAD_SOUTH));
    assert_near(ce_pad_position(seen, CE_PLAYER_ANY, CE_AXIS_RIGHT_STICK).x, 0, 0);
    assert_int_equal(ce_focus_devices(seen, second), CE_DEVICE_PAD);
    tap(CE_PAD_SOUTH);
    tap(CE_KEY_SPACE);
    rig_step(1);
    assert_action(jump, "PPRR");

    /* It follows the slot, and not the device. */
    assert_ok(ce_keyboard_set_player(rig.context, 2));
    tap(CE_KEY_SPACE);
    rig_step(1);
    assert_action(jump, "");
    assert_true(ce_focus_pressed(seen, second, CE_KEY_SPACE));
    assert_fails(ce_focus_push(rig.context, &(ce_focus_desc){.player = -1}, &(ce_focus){0}),
                 CE_ERROR_ARGUMENT, "the player is -1");
}

static void only_what_stayed_down_throughout_is_resumed(void **state) {
    const ce_action run = make_action((ce_action_desc){"run", .bindings = {{CE_EITHER_SHIFT}}});
    const ce_action fire = make_action((ce_action_desc){"fire", {CE_KEY_F}});
    press(CE_KEY_LEFT_SHIFT);
    press(CE_KEY_F);
    rig_step(1);
    const ce_focus menu = push((ce_focus_desc){.resumes = true});
    let_go(CE_KEY_F);
    press(CE_KEY_F);
    rig_step(1);
    assert_action(run, "C");
    assert_ok(ce_focus_pop(rig.context, menu));
    rig_step(1);
    assert_action(run, "H");
    assert_action(fire, "");
    assert_true(ce_key_held(seen, CE_KEY_LEFT_SHIFT) && !ce_key_pressed(seen, CE_KEY_LEFT_SHIFT));
    let_go(CE_KEY_LEFT_SHIFT);
    rig_step(1);
    assert_action(run, "R");
}

static void a_confined_focus_takes_only_what_begins_in_its_areas(void **state) {
    const ce_action fire = make_action((ce_action_desc){"fire", .buttons = {CE_BUTTON_LEFT}});
    const ce_focus hud = push((ce_focus_desc){0});
    assert_ok(ce_focus_set_areas(rig.context, hud, &(ce_rect){0, 0, 10, 10}, 1));
    send_event((ce_event){CE_EVENT_POINTER, .value = {5, 5}});
    press(CE_BUTTON_LEFT);
    send_event((ce_event){CE_EVENT_WHEEL, .value = {0, 1}});
    send_event((ce_event){CE_EVENT_POINTER, .value = {30, 5}});
    tap(CE_KEY_A);
    rig_step(1);
    assert_true(ce_focus_held(seen, hud, CE_BUTTON_LEFT) && ce_key_pressed(seen, CE_KEY_A));
    assert_true(ce_action_value(seen, fire) == 0 && ce_wheel_delta(seen).y == 0);
    assert_near(ce_pointer_delta(seen).x, 25, 0);
    let_go(CE_BUTTON_LEFT);
    press(CE_BUTTON_LEFT);
    send_event((ce_event){CE_EVENT_POINTER, .value = {5, 5}});
    let_go(CE_BUTTON_LEFT);
    rig_step(1);
    assert_action(fire, "PR");
    assert_false(ce_focus_pressed(seen, hud, CE_BUTTON_LEFT));

    finger_down(1, 30, 30);
    finger_tap(5, 5);
    rig_step(1);
    size_t count = 0;
    assert_true(ce_input_fingers(seen, &count)->held && count == 1);
    assert_true(ce_focus_pressed(seen, hud, CE_BUTTON_LEFT));

    const ce_focus menu = push((ce_focus_desc){0});
    finger_tap(5, 5);
    rig_step(1);
    assert_true(ce_focus_pressed(seen, menu, CE_BUTTON_LEFT));
    assert_events(hud, "");
}

static void areas_take_fingers_but_nothing_from_a_captured_mouse(void **state) {
    const ce_action fire = make_action((ce_action_desc){"fire", .buttons = {CE_BUTTON_LEFT}});
    const ce_focus hud = push((ce_focus_desc){0});
    assert_ok(ce_focus_set_areas(rig.context, hud, &(ce_rect){0, 0, 10, 10}, 1));
    assert_ok(ce_window_set_cursor(rig.context, CE_CURSOR_CAPTURED));
    send_event((ce_event){CE_EVENT_POINTER, .value = {5, 5}});
    tap(CE_BUTTON_LEFT);
    send_event((ce_event){CE_EVENT_WHEEL, .value = {0, 1}});
    rig_step(1);
    assert_action(fire, "PR");
    assert_near(ce_wheel_delta(seen).y, 1, 0);
    assert_events(hud, "");

    finger_tap(5, 5);
    rig_step(1);
    assert_action(fire, "");
    assert_true(ce_focus_pressed(seen, hud, CE_BUTTON_LEFT));
}

static void a_tool_stays_on_top_and_sees_every_event_once(void **state) {
    const ce_focus tool = push((ce_focus_desc){CE_DEVICE_MOUSE, .on_top = true});
    assert_ok(ce_focus_set_areas(rig.context, tool, &(ce_rect){0, 0, 10, 10}, 1));
    press(CE_KEY_LEFT_SHIFT);
    rig_step(1);
    const ce_focus menu = push((ce_focus_desc){0});
    send_event((ce_event){CE_EVENT_POINTER, .value = {5, 5}});
    press(CE_BUTTON_LEFT);
    press(CE_KEY_A);
    rig_step(1);
    assert_true(ce_focus_pressed(seen, tool, CE_BUTTON_LEFT));
    assert_true(ce_focus_pressed(seen, menu, CE_KEY_A));
    size_t count = 0;
    const ce_event *all = ce_input_all_events(seen, &count);
    assert_int_equal(count, 3);
    assert_true(all[0].type == CE_EVENT_POINTER && all[1].button == CE_BUTTON_LEFT);
    assert_int_equal(all[2].key, CE_KEY_A);
    assert_int_equal(ce_input_modifiers(seen), CE_MODIFIER_SHIFT);

    /* Each press ends once, when the player lets go or the window loses the keyboard. */
    assert_ok(ce_focus_pop(rig.context, menu));
    let_go(CE_KEY_LEFT_SHIFT);
    focus_window(false);
    let_go(CE_KEY_A);
    rig_step(1);
    all = ce_input_all_events(seen, &count);
    assert_int_equal(count, 4);
    assert_true(all[0].key == CE_KEY_LEFT_SHIFT && !all[0].down && !all[0].cancelled);
    assert_true(all[1].key == CE_KEY_A && all[1].cancelled);
    assert_true(all[2].button == CE_BUTTON_LEFT && all[2].cancelled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        with_player(the_escape_that_leaves_a_field_does_not_quit),
        with_player(the_key_that_opens_a_field_types_nothing_into_it),
        with_player(a_menu_cancels_a_hold_once_and_walking_resumes_after_it),
        with_player(each_device_goes_to_the_topmost_focus_that_takes_it),
        with_player(maps_work_in_their_scope),
        with_player(a_focus_becomes_exclusive_in_place),
        with_player(changing_maps_cancels_one_action_and_presses_no_other),
        with_player(losing_the_window_cancels_and_silences_the_pads),
        with_player(a_key_that_repeats_into_the_window_is_held_but_no_press),
        with_player(a_focus_for_one_player_leaves_the_others_playing),
        with_player(only_what_stayed_down_throughout_is_resumed),
        with_player(a_confined_focus_takes_only_what_begins_in_its_areas),
        with_player(areas_take_fingers_but_nothing_from_a_captured_mouse),
        with_player(a_tool_stays_on_top_and_sees_every_event_once),
        with_player(misuse_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
