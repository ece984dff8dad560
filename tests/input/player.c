#include "input/player.h"

const ce_input *seen;
int updates_a_step;

static _Atomic int64_t now;
static ce_result (*game_update)(void *, ce_tick *);
static char text[4096];

static int64_t read_clock(void *self) {
    (void)self;
    return now;
}

static void advance(void *self, int64_t step_ns) {
    (void)self;
    now += updates_a_step * step_ns;
}

static ce_result note_input(void *game, ce_tick *tick) {
    seen = tick->input;
    return game_update ? game_update(game, tick) : CE_OK;
}

void player_begin(ce_run_mode mode, ce_result (*update)(void *, ce_tick *), void *game) {
    updates_a_step = 1;
    game_update = update;
    rig_begin(&(rig_desc){.context.clock = {read_clock, advance},
                          .runtime = {mode, {CE_TIMING_FIXED, .step_ns = 10 * CE_MILLISECOND}},
                          .hooks.update = note_input,
                          .game = game});
}

int player_setup(void **state) {
    (void)state;
    player_begin(CE_RUN_SEQUENTIAL, NULL, NULL);
    return 0;
}

int player_teardown(void **state) {
    (void)state;
    rig_end();
    return 0;
}

ce_action make_action(ce_action_desc desc) {
    ce_action action;
    assert_ok(ce_action_create(rig.context, &desc, &action));
    return action;
}

void send_event(ce_event event) {
    rig.sink.push(rig.sink.self, &event);
}

void finger_down(uint32_t number, float x, float y) {
    send_event((ce_event){CE_EVENT_TOUCH, .down = true, .value = {x, y}, .finger = number});
}

void finger_move(uint32_t number, float x, float y) {
    send_event((ce_event){CE_EVENT_TOUCH_MOVE, .value = {x, y}, .finger = number});
}

void finger_up(uint32_t number, float x, float y) {
    send_event((ce_event){CE_EVENT_TOUCH, .value = {x, y}, .finger = number});
}

void finger_cancel(uint32_t number) {
    send_event((ce_event){CE_EVENT_TOUCH, .cancelled = true, .finger = number});
}

void finger_tap(float x, float y) {
    finger_down(UINT32_MAX, x, y);
    finger_up(UINT32_MAX, x, y);
}

void plug(uint32_t device, uint32_t model, bool in) {
    send_event((ce_event){CE_EVENT_PAD_PLUG, .down = in, .device = device, .model = model});
}

void move_axis(uint32_t device, ce_pad_axis axis, float x, float y) {
    send_event((ce_event){CE_EVENT_PAD_AXIS, .axis = axis, .value = {x, y}, .device = device});
}

void focus_window(bool focused) {
    send_event((ce_event){CE_EVENT_WINDOW_FOCUS, .down = focused});
}

#define ADD(...) snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

const char *action_text(const ce_input *input, ce_action action) {
    const ce_action_state state = ce_action_get_state(input, action);
    snprintf(text, sizeof text, "%.*s%s%.*s%.*s", state.presses, "PPPPPPPP", state.held ? "H" : "",
             state.releases, "RRRRRRRR", state.cancellations, "CCCCCCCC");
    return text;
}

static void add_event(const ce_event *event) {
    const char *edge = event->repeat ? "*" : event->down ? "+" : event->cancelled ? "!" : "-";
    const char *name = ce_control_name((unsigned)event->key | event->button | event->pad);
    if (event->type == CE_EVENT_LAYOUT) {
        ADD("layout");
    } else if (name) {
        ADD("%s%s", edge, name);
    } else if (event->type == CE_EVENT_TEXT) {
        ADD(event->character < 128 ? "'%c" : "'%X", event->character);
    } else if (event->type == CE_EVENT_PAD_PLUG) {
        ADD("%splayer%d", edge, event->player);
    } else if (event->type == CE_EVENT_TOUCH) {
        ADD("%stouch", edge);
    } else if (event->type == CE_EVENT_TOUCH_MOVE) {
        ADD("drag");
    } else if (event->text) {
        ADD("<%s>", event->text);
    } else if (event->type == CE_EVENT_WINDOW_FOCUS) {
        ADD("%swindow", edge);
    } else {
        ADD(event->type == CE_EVENT_WHEEL     ? "wheel"
            : event->type == CE_EVENT_POINTER ? "pointer"
                                              : "axis");
    }
    if (event->finger) ADD("#%u", (unsigned)event->finger);
}

const char *events_text(const ce_input *input, ce_focus focus) {
    size_t count = 0;
    const ce_event *events = ce_focus_events(input, focus, &count);
    text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        if (i > 0) ADD(" ");
        add_event(&events[i]);
    }
    return text;
}

const char *bindings_text(ce_action action) {
    ce_action_info info;
    assert_ok(ce_action_get_info(rig.context, action, &info));
    text[0] = '\0';
    for (size_t i = 0; i < info.binding_count; i++) {
        ADD("%s%s", i ? "," : "", ce_binding_label(rig.context, &info.bindings[i]).text);
        if (info.bindings[i].scale != 1) ADD("*%g", info.bindings[i].scale);
    }
    return text;
}
