#include "input/player.h"

static void an_action_is_held_while_any_binding_is(void **state) {
    const ce_action jump = make_action((ce_action_desc){"jump", {CE_KEY_W}, {CE_BUTTON_LEFT}});
    press(CE_KEY_W);
    rig_step(1);
    assert_action(jump, "PH");
    press(CE_BUTTON_LEFT);
    let_go(CE_KEY_W);
    rig_step(1);
    assert_action(jump, "H");
    let_go(CE_BUTTON_LEFT);
    tap(CE_KEY_W);
    tap(CE_KEY_W);
    rig_step(1);
    assert_action(jump, "PPRRR");
    assert_near(ce_action_value(seen, jump), 1, 0);

    press(CE_KEY_W);
    assert_ok(ce_action_destroy(rig.context, jump));
    rig_step(1);
    const ce_action late = make_action((ce_action_desc){"late", {CE_KEY_W}});
    rig_step(1);
    assert_action(jump, "");
    assert_action(late, "");
    assert_action((ce_action){0}, "");
}

static void hold_time_is_simulated_time(void **state) {
    const ce_action charge = make_action((ce_action_desc){"charge", {CE_KEY_C}});
    rig_step(3);
    press(CE_KEY_C);
    rig_step(1);
    assert_near(ce_action_get_state(seen, charge).hold_seconds, 0, 0);
    updates_a_step = 5;
    rig_step(1);
    assert_near(ce_action_get_state(seen, charge).hold_seconds, 0.05, 1e-6);
    updates_a_step = 1;
    let_go(CE_KEY_C);
    press(CE_KEY_C);
    rig_step(1);
    assert_near(ce_action_get_state(seen, charge).hold_seconds, 0.06, 1e-6);
    rig_step(1);
    assert_near(ce_action_get_state(seen, charge).hold_seconds, 0.01, 1e-6);
    let_go(CE_KEY_C);
    rig_step(2);
    assert_near(ce_action_get_state(seen, charge).hold_seconds, 0, 0);
}

static void the_longest_chord_takes_a_press(void **state) {
    const ce_action back = make_action((ce_action_desc){"back", {CE_KEY_S}});
    const ce_action save = make_action(
        (ce_action_desc){"save", .bindings = {{CE_KEY_S, .with = {CE_EITHER_CONTROL}}}});
    const ce_action crouch =
        make_action((ce_action_desc){"crouch", .bindings = {{CE_EITHER_CONTROL}}});
    press(CE_KEY_RIGHT_CONTROL);
    press(CE_KEY_S);
    rig_step(1);
    assert_action(save, "PH");
    assert_action(crouch, "PH");
    assert_action(back, "");
    press(CE_KEY_LEFT_CONTROL);
    let_go(CE_KEY_RIGHT_CONTROL);
    rig_step(1);
    assert_action(save, "H");
    let_go(CE_KEY_LEFT_CONTROL);
    rig_step(1);
    assert_action(save, "R");
    assert_action(back, "");
    assert_near(ce_action_value(seen, back), 0, 0);

    let_go(CE_KEY_S);
    press(CE_KEY_LEFT_SHIFT);
    press(CE_KEY_S);
    press(CE_KEY_LEFT_CONTROL);
    rig_step(2);
    assert_action(back, "H");
    assert_action(save, "");
    assert_near(ce_action_value(seen, back) - ce_action_value(seen, save), 1, 0);
}

static void keys_make_a_vector_of_length_one(void **state) {
    const ce_action move = make_action((ce_action_desc){
        "move", .kind = CE_ACTION_VECTOR, .bindings = {CE_BINDINGS_WASD, CE_BINDINGS_ARROWS}});
    press(CE_KEY_W);
    press(CE_KEY_UP);
    rig_step(1);
    assert_vector(move, 0, -1);
    press(CE_KEY_D);
    rig_step(1);
    assert_vector(move, 0.70711, -0.70711);
    press(CE_KEY_S);
    rig_step(1);
    assert_vector(move, 1, 0);
    assert_action(move, "H");
}

static void a_stick_has_a_rescaled_radial_dead_zone(void **state) {
    const ce_action move = make_action(
        (ce_action_desc){"move", .kind = CE_ACTION_VECTOR, .bindings = {CE_BINDINGS_LEFT_STICK}});
    plug(0, 1, true);
    const float cases[][4] = {{0.12f, -0.15f, 0, 0},
                              {0.36f, -0.48f, 0.3f, -0.4f},
                              {-0.18f, 0.24f, -0.075f, 0.1f},
                              {1, 1, 0.70711f, 0.70711f},
                              {-3, 0, -1, 0}};
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        move_axis(0, CE_AXIS_LEFT_STICK, cases[i][0], cases[i][1]);
        rig_step(1);
        assert_vector(move, cases[i][2], cases[i][3]);
        assert_near(ce_pad_position(seen, 1, CE_AXIS_LEFT_STICK).y, cases[i][3], 1e-4);
    }
    assert_ok(ce_action_set_dead_zone(rig.context, move, 0));
    move_axis(0, CE_AXIS_LEFT_STICK, 0.01f, 0);
    rig_step(1);
    assert_vector(move, 0.01, 0);
}

static void a_held_button_gives_a_stick_to_another_action(void **state) {
    const ce_action walk = make_action((ce_action_desc){"walk", .pad = {CE_PAD_LEFT_STICK_UP}});
    const ce_action lean = make_action((ce_action_desc){
        "lean", .bindings = {{CE_PAD_LEFT_STICK_UP, .with = {CE_PAD_LEFT_BUMPER}}}});
    plug(0, 1, true);
    move_axis(0, CE_AXIS_LEFT_STICK, 0, -0.4f);
    rig_step(1);
    assert_vector(walk, 0.25, 0);
    assert_vector(lean, 0, 0);
    press(CE_PAD_LEFT_BUMPER);
    rig_step(1);
    assert_vector(walk, 0, 0);
    assert_vector(lean, 0.25, 0);
}

static void an_axis_adds_scaled_triggers_keys_and_the_wheel(void **state) {
    const ce_action zoom =
        make_action((ce_action_desc){"zoom", .kind = CE_ACTION_AXIS, .dead_zone = CE_DEAD_ZONE_NONE,
                                     .bindings = {{CE_PAD_RIGHT_TRIGGER, CE_DIRECTION_POSITIVE, 2},
                                                  {CE_KEY_MINUS, CE_DIRECTION_NEGATIVE, 0.5f},
                                                  {CE_WHEEL_UP, CE_DIRECTION_POSITIVE, 3}}});
    plug(0, 1, true);
    move_axis(0, CE_AXIS_RIGHT_TRIGGER, 0.1f, 0);
    rig_step(1);
    assert_vector(zoom, 0.2, 0);
    press(CE_KEY_MINUS);
    send_event((ce_event){CE_EVENT_WHEEL, .value.y = 2});
    rig_step(1);
    assert_vector(zoom, 5.7, 0);
    rig_step(1);
    assert_vector(zoom, -0.3, 0);
}

static void the_pointer_moves_a_vector_and_notches_press_a_button(void **state) {
    const ce_action look =
        make_action((ce_action_desc){"look", .kind = CE_ACTION_VECTOR,
                                     .bindings = {{CE_POINTER_RIGHT, CE_DIRECTION_RIGHT, 0.5f},
                                                  {CE_POINTER_UP, CE_DIRECTION_DOWN}}});
    const ce_action next = make_action((ce_action_desc){"next", .bindings = {{CE_WHEEL_DOWN}}});
    send_event((ce_event){CE_EVENT_POINTER, .value = {100, 100}});
    send_event((ce_event){CE_EVENT_WHEEL, .value.y = -2.5f});
    send_event((ce_event){CE_EVENT_POINTER, .value = {140, 93}});
    rig_step(1);
    assert_vector(look, 20, 7);
    assert_action(next, "PPRR");
    send_event((ce_event){CE_EVENT_WHEEL, .value.y = -0.5f});
    rig_step(1);
    assert_vector(look, 0, 0);
    assert_action(next, "PR");
    send_event((ce_event){CE_EVENT_WHEEL, .value.y = -1e30f});
    rig_step(1);
    assert_int_equal(ce_action_get_state(seen, next).presses, 1000);
}

static void bad_actions_are_refused_with_the_cause(void **state) {
    const ce_action jump = make_action((ce_action_desc){"jump"});
    static const struct {
        ce_action_desc desc;
        const char *cause;
    } cases[] = {
        {{"JUMP"}, "already an action named 'JUMP'"},
        {{NULL}, "name"},
        {{"a=b"}, "not 'a=b'"},
        {{"a", {70000}}, "'a': the control 70000 is unknown"},
        {{"a", {CE_KEY_A}, .kind = CE_ACTION_AXIS}, "negative or positive"},
        {{"a", .bindings = {CE_BINDINGS_WASD}}, "its kind is a button"},
        {{"a", .bindings = {{CE_POINTER_UP}}}, "cannot be pressed"},
        {{"a", .bindings = {{CE_KEY_A, .scale = -1}}}, "scale is -1"},
        {{"a", .bindings = {{CE_KEY_A, .with = {CE_PAD_SOUTH}}}}, "only one is on a gamepad"},
        {{"a", .bindings = {{CE_KEY_LEFT_ALT, .with = {CE_EITHER_ALT}}}}, "Alt twice"},
        {{"a", .player = 17}, "player is 17"},
        {{"a", .dead_zone = 1}, "dead zone is 1"},
    };
    ce_action other;
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++)
        assert_fails(ce_action_create(rig.context, &cases[i].desc, &other), CE_ERROR_ARGUMENT,
                     cases[i].cause);
    assert_ok(ce_action_find(rig.context, "jump", &other));
    assert_int_equal(other.id, jump.id);
    assert_fails(ce_action_find(rig.context, "duck", &other), CE_ERROR_NOT_FOUND, "duck");
    assert_ok(ce_action_destroy(rig.context, jump));
    assert_fails(ce_action_destroy(rig.context, jump), CE_ERROR_STALE_HANDLE, "released");

    for (int i = 0; i < CE_ACTION_LIMIT; i++) {
        char name[16];
        snprintf(name, sizeof name, "a%d", i);
        make_action((ce_action_desc){name});
    }
    assert_fails(ce_action_create(rig.context, &(ce_action_desc){"more"}, &other), CE_ERROR_LIMIT,
                 "256");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        with_player(an_action_is_held_while_any_binding_is),
        with_player(hold_time_is_simulated_time),
        with_player(the_longest_chord_takes_a_press),
        with_player(keys_make_a_vector_of_length_one),
        with_player(a_stick_has_a_rescaled_radial_dead_zone),
        with_player(a_held_button_gives_a_stick_to_another_action),
        with_player(an_axis_adds_scaled_triggers_keys_and_the_wheel),
        with_player(the_pointer_moves_a_vector_and_notches_press_a_button),
        with_player(bad_actions_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
