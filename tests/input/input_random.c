/* Whatever the player and the game do, presses and their ends alternate and nothing sticks. */
#include "input/player.h"

enum {
    ACTIONS = 6,
    FOCUSES = 3,
    PADS = 2,
    CONTROL_END = CE_PAD_RIGHT_TRIGGER + 1
};

static const ce_control controls[] = {CE_KEY_A,           CE_KEY_B,       CE_KEY_LEFT_SHIFT,
                                      CE_KEY_RIGHT_SHIFT, CE_BUTTON_LEFT, CE_PAD_SOUTH,
                                      CE_PAD_EAST};

static struct {
    uint64_t seed;
    bool resumes; /* Then a hold may begin with no press, so only the end is checked. */
    ce_action_map maps[3];
    ce_action actions[ACTIONS];
    ce_focus focuses[1 + FOCUSES]; /* The first is the game. */
    int open_holds[ACTIONS];
    bool down[1 + FOCUSES][PADS][CONTROL_END]; /* As each audience's events say. */
    int presses, releases, cancellations, typed, read;
    const char *fault;
} world;

static uint32_t below(uint32_t limit) {
    return test_random(&world.seed, limit);
}

static void expect(bool condition, const char *fault) {
    if (!condition && !world.fault) world.fault = fault;
}

static void check_events(const ce_input *input, int audience) {
    size_t count = 0;
    const ce_event *events = ce_focus_events(input, world.focuses[audience], &count);
    for (const ce_event *event = events; event < events + count; event++) {
        const unsigned control = (unsigned)event->key | event->button | event->pad;
        world.read += event->type == CE_EVENT_TEXT;
        if (!control) continue;
        bool *down = &world.down[audience][event->device][control];
        expect(event->repeat ? *down : *down != event->down, "events do not alternate");
        *down = event->down;
    }
    for (ce_control control = 1; control < CONTROL_END; control++) {
        const bool down = world.down[audience][0][control] || world.down[audience][1][control];
        expect(ce_focus_held(input, world.focuses[audience], control) == down,
               "held is not as the events say");
    }
}

static ce_result check(void *self, ce_tick *tick) {
    (void)self;
    for (int i = 0; i < ACTIONS; i++) {
        const ce_action_state state = ce_action_get_state(tick->input, world.actions[i]);
        world.open_holds[i] += state.presses - state.releases - state.cancellations;
        expect(world.open_holds[i] == state.held, "an action's edges do not alternate");
        world.presses += state.presses;
        world.releases += state.releases;
        world.cancellations += state.cancellations;
    }
    for (int i = 0; i <= FOCUSES; i++) {
        if (i == 0 || world.focuses[i].id) check_events(tick->input, i);
    }
    return CE_OK;
}

static void set_control(ce_control control, uint32_t device, bool down) {
    if (control >= CE_PAD_SOUTH) {
        send_event((ce_event){CE_EVENT_PAD, .pad = control, .down = down, .device = device});
    } else {
        assert_ok((down ? ce_test_press : ce_test_release)(&rig.test, control));
    }
}

static void rebind(ce_action action) {
    static const ce_binding choices[] = {{CE_KEY_A},
                                         {CE_KEY_B},
                                         {CE_EITHER_SHIFT},
                                         {CE_KEY_A, .with = {CE_EITHER_SHIFT}},
                                         {CE_BUTTON_LEFT, .with = {CE_KEY_B}},
                                         {CE_WHEEL_UP},
                                         {CE_PAD_SOUTH},
                                         {CE_PAD_EAST, .with = {CE_PAD_SOUTH}},
                                         {CE_PAD_LEFT_STICK_RIGHT}};
    ce_binding bindings[3];
    for (size_t i = 0; i < 3; i++) bindings[i] = choices[below(CE_COUNT_OF(choices))];
    assert_ok(ce_action_set_bindings(rig.context, action, bindings, 1 + below(3)));
}

static void toggle_focus(int index) {
    ce_focus *focus = &world.focuses[index];
    if (focus->id) {
        assert_ok(ce_focus_pop(rig.context, *focus));
        focus->id = 0;
        memset(world.down[index], 0, sizeof world.down[index]);
    } else if (below(3) == 0) {
        const ce_focus_desc desc = {below(16), world.maps[CE_ACTION_SCOPE_FOCUS], index == 1,
                                    .player = (int)below(3), .resumes = world.resumes};
        assert_ok(ce_focus_push(rig.context, &desc, focus));
    }
}

static void confine(ce_focus focus) {
    const ce_rect area = {(float)below(48), 0, 16, 48};
    if (focus.id) assert_ok(ce_focus_set_areas(rig.context, focus, below(4) ? &area : NULL, 1));
}

static void do_something(void) {
    const uint32_t what = below(100);
    const uint32_t device = below(PADS);
    const bool down = below(2);
    if (what < 38) {
        set_control(controls[below(CE_COUNT_OF(controls))], device, down);
    } else if (what < 50) {
        const ce_event_type type = below(3) ? CE_EVENT_TOUCH : CE_EVENT_TOUCH_MOVE;
        const float x = (float)below(64);
        send_event((ce_event){type, .down = down, .cancelled = !below(8), .value = {x, 24},
                              .finger = device});
    } else if (what < 55) {
        move_axis(device, CE_AXIS_LEFT_STICK, (float)below(21) / 10 - 1, 0);
    } else if (what < 57) {
        send_event((ce_event){CE_EVENT_WHEEL, .value.y = (float)below(5) / 2});
    } else if (what < 60) {
        tap(CE_KEY_Z);
        send_event((ce_event){CE_EVENT_TEXT, .character = 'z'});
        world.typed++;
    } else if (what < 63) {
        plug(device, device, below(4));
    } else if (what < 66) {
        focus_window(below(4));
    } else if (what < 70) {
        rebind(world.actions[below(ACTIONS)]);
    } else if (what < 76) {
        toggle_focus(1 + (int)below(FOCUSES));
    } else if (what < 78) {
        assert_ok(ce_action_map_enable(rig.context, world.maps[below(3)], below(4)));
    } else if (what < 81) {
        confine(world.focuses[1 + below(FOCUSES)]);
    } else if (what < 82) {
        assert_ok(ce_pad_swap_players(rig.context, 1, 2));
    } else {
        updates_a_step = (int[]){0, 1, 1, 5}[below(4)];
        rig_step(1);
    }
}

static void let_go_of_everything(void) {
    for (uint32_t device = 0; device < PADS; device++) {
        for (size_t i = 0; i < CE_COUNT_OF(controls); i++) set_control(controls[i], device, false);
        move_axis(device, CE_AXIS_LEFT_STICK, 0, 0);
        finger_up(device, 0, 0);
    }
    updates_a_step = 1;
    rig_step(2);
}

static void play(ce_run_mode mode, uint64_t seed) {
    memset(&world, 0, sizeof world);
    world.seed = seed;
    world.resumes = seed % 3 == 0;
    player_begin(mode, check, NULL);
    for (ce_action_scope scope = CE_ACTION_SCOPE_GAME; scope <= CE_ACTION_SCOPE_GLOBAL; scope++)
        assert_ok(
            ce_action_map_create(rig.context, &(ce_action_map_desc){scope}, &world.maps[scope]));
    for (int i = 0; i < ACTIONS; i++) {
        const char name[] = {(char)('a' + i), 0};
        world.actions[i] =
            make_action((ce_action_desc){name, .map = world.maps[i % 3], .player = i / 2});
        rebind(world.actions[i]);
    }
    assert_ok(ce_touch_add_stick(rig.context, &(ce_touch_stick_desc){.left = world.actions[0],
                                                                     .right = world.actions[1],
                                                                     .position = {10, 0},
                                                                     .radius = 6}));
    for (int i = 2; i <= 3; i++)
        assert_ok(ce_touch_add_button(
            rig.context, &(ce_touch_button_desc){world.actions[i], .position = {(float)i * 12, 0},
                                                 .radius = 4}));
    const uint32_t flood_at = below(1500);
    for (uint32_t turn = 0; turn < 1500; turn++) {
        for (int i = 0; turn == flood_at && i < 4200; i++)
            set_control(controls[below(CE_COUNT_OF(controls))], 0, i % 2);
        do_something();
    }
    let_go_of_everything();
    if (world.fault && !world.resumes) fail_msg("seed %d: %s", (int)seed, world.fault);
    for (int i = 0; i < ACTIONS; i++) {
        assert_action(world.actions[i], "");
        assert_vector(world.actions[i], 0, 0);
    }
    assert_null(memchr(world.down, true, sizeof world.down));
    assert_int_equal(world.read, world.typed);
    assert_true(world.releases > 20 && world.cancellations > 5);
    rig_end();
}

static void presses_and_their_ends_alternate_and_nothing_sticks(void **state) {
    for (uint64_t seed = 1; seed <= 9; seed++)
        play(test_mode(state), seed + 100 * (uint64_t)test_mode(state));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(presses_and_their_ends_alternate_and_nothing_sticks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
