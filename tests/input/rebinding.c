#include "input/player.h"

static void rebinding_cancels_once_and_only_if_it_changes_something(void **state) {
    const ce_action jump = make_action((ce_action_desc){"jump", {CE_KEY_SPACE}});
    press(CE_KEY_SPACE);
    press(CE_KEY_J);
    rig_step(1);
    assert_ok(ce_action_rebind(rig.context, jump, 0, &(ce_binding){CE_KEY_SPACE}));
    assert_ok(ce_bindings_reset(rig.context));
    rig_step(1);
    assert_action(jump, "H");
    assert_ok(ce_action_rebind(rig.context, jump, 0, &(ce_binding){CE_KEY_J}));
    rig_step(1);
    assert_action(jump, "C");
    let_go(CE_KEY_SPACE);
    let_go(CE_KEY_J);
    tap(CE_KEY_SPACE);
    rig_step(1);
    assert_action(jump, "");
    tap(CE_KEY_J);
    rig_step(1);
    assert_action(jump, "PR");
}

static void bindings_are_listed_added_removed_and_reset(void **state) {
    const ce_action jump = make_action((ce_action_desc){"jump", {CE_KEY_SPACE, CE_KEY_W}});
    const ce_action move = make_action((ce_action_desc){
        "move", .kind = CE_ACTION_VECTOR, .bindings = {CE_BINDINGS_WASD, CE_BINDINGS_ARROWS}});
    ce_action listed[2] = {0};
    assert_int_equal(ce_action_list(rig.context, listed, 1), 2);
    assert_true(listed[0].id == jump.id && listed[1].id == 0);
    assert_bindings(move, "A,Left,D,Right,W,Up,S,Down");

    assert_ok(
        ce_action_rebind(rig.context, jump, 2,
                         &(ce_binding){CE_KEY_J, .with = {CE_EITHER_SHIFT, 0, CE_EITHER_CONTROL}}));
    assert_ok(ce_action_rebind(rig.context, jump, 0, NULL));
    assert_fails(ce_action_rebind(rig.context, jump, 2, NULL), CE_ERROR_ARGUMENT,
                 "none at index 2");
    assert_fails(ce_action_rebind(rig.context, jump, 0, &(ce_binding){0}), CE_ERROR_ARGUMENT,
                 "'jump'");
    assert_bindings(jump, "W,Ctrl+Shift+J");
    ce_action_info info;
    assert_ok(ce_action_get_info(rig.context, jump, &info));
    assert_true(info.changed);
    assert_string_equal(info.name, "jump");
    for (size_t i = 2; i < CE_BINDING_LIMIT; i++)
        assert_ok(ce_action_rebind(rig.context, jump, i, &(ce_binding){CE_KEY_A + i}));
    assert_fails(ce_action_rebind(rig.context, jump, CE_BINDING_LIMIT, &(ce_binding){CE_KEY_A}),
                 CE_ERROR_LIMIT, "32");
    assert_ok(ce_action_reset(rig.context, jump));
    assert_bindings(jump, "Space,W");
}

static size_t conflicts(ce_action action, ce_binding binding, ce_conflict *first) {
    size_t count = 0;
    assert_ok(ce_action_find_conflicts(rig.context, action, &binding, first, 1, &count));
    return count;
}

static void conflicts_are_bindings_that_one_press_would_work(void **state) {
    ce_action_map car;
    ce_action_map global;
    assert_ok(ce_action_map_create(rig.context, NULL, &car));
    assert_ok(
        ce_action_map_create(rig.context, &(ce_action_map_desc){CE_ACTION_SCOPE_GLOBAL}, &global));
    const ce_action jump = make_action((ce_action_desc){"jump", .player = 1});
    const ce_action duck = make_action(
        (ce_action_desc){"duck", {CE_KEY_C, CE_KEY_LEFT_SHIFT}, .pad = {CE_PAD_EAST}, .player = 2});
    make_action((ce_action_desc){"honk", {CE_KEY_H}, .map = car});
    make_action((ce_action_desc){"mute", {CE_KEY_C}, .map = global});
    ce_conflict first;
    assert_int_equal(conflicts(jump, (ce_binding){CE_EITHER_SHIFT}, &first), 1);
    assert_true(first.action.id == duck.id && first.index == 1);
    assert_int_equal(conflicts(jump, (ce_binding){CE_KEY_C}, &first), 2);
    assert_int_equal(conflicts(jump, (ce_binding){CE_KEY_RIGHT_SHIFT}, &first), 0);
    assert_int_equal(conflicts(jump, (ce_binding){CE_KEY_C, .with = {CE_EITHER_ALT}}, &first), 0);
    assert_int_equal(conflicts(jump, (ce_binding){CE_KEY_H}, &first), 0);
    assert_int_equal(conflicts(jump, (ce_binding){CE_PAD_EAST}, &first), 0);
}

static ce_focus listener;

static const char *hear(unsigned devices) {
    static ce_label label;
    rig_step(1);
    ce_binding binding = {.direction = CE_DIRECTION_UP, .with = {CE_KEY_Q}};
    const ce_listening answer = ce_focus_listen(seen, listener, devices, &binding);
    assert_int_equal(binding.direction, CE_DIRECTION_UP);
    label = ce_binding_label(rig.context, &binding);
    return answer == CE_LISTENING_HEARD ? label.text : answer == CE_LISTENING_WAITS ? "..." : "no";
}

static void listening_hears_keys_chords_wheels_and_sticks(void **state) {
    plug(0, 1, true);
    press(CE_KEY_ENTER);
    press(CE_KEY_LEFT_ALT);
    move_axis(0, CE_AXIS_LEFT_STICK, 0, 1);
    rig_step(1);
    assert_ok(ce_focus_push(rig.context, &(ce_focus_desc){.exclusive = true}, &listener));
    press(CE_KEY_ENTER);
    let_go(CE_KEY_LEFT_ALT);
    move_axis(0, CE_AXIS_LEFT_STICK, 0.3f, 0.9f);
    send_event((ce_event){CE_EVENT_POINTER, .value = {5, 5}});
    send_event((ce_event){CE_EVENT_LAYOUT, CE_KEY_LEFT_SHIFT});
    press(CE_KEY_RIGHT_SHIFT);
    assert_string_equal(hear(0), "...");
    tap(CE_KEY_K);
    let_go(CE_KEY_RIGHT_SHIFT);
    tap(CE_KEY_K);
    assert_string_equal(hear(0), "Shift+K");
    assert_int_equal(ce_focus_listen(seen, listener, 0, NULL), CE_LISTENING_HEARD);
    tap(CE_KEY_LEFT_CONTROL);
    assert_string_equal(hear(0), "Left Ctrl");
    send_event((ce_event){CE_EVENT_WHEEL, .value.y = -1});
    assert_string_equal(hear(0), "Wheel Down");
    tap(CE_KEY_K);
    move_axis(0, CE_AXIS_RIGHT_TRIGGER, 1, 0);
    assert_string_equal(hear(CE_DEVICE_PAD), "Right Trigger");

    tap(CE_KEY_ESCAPE);
    assert_string_equal(hear(0), "no");
    tap(CE_PAD_EAST);
    assert_string_equal(hear(CE_DEVICE_KEYBOARD), "no");
    press(CE_KEY_LEFT_ALT);
    focus_window(false);
    assert_string_equal(hear(0), "no");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        with_player(rebinding_cancels_once_and_only_if_it_changes_something),
        with_player(bindings_are_listed_added_removed_and_reset),
        with_player(conflicts_are_bindings_that_one_press_would_work),
        with_player(listening_hears_keys_chords_wheels_and_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
