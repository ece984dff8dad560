#include "modules/ui/menu.h"

test_menu menu;
test_sample sample;

ce_result menu_sample(void *self, ce_ui *ui) {
    (void)self;
    static char names[30][16];
    const char *items[CE_COUNT_OF(names)];
    for (size_t i = 0; i < CE_COUNT_OF(names); i++) {
        snprintf(names[i], sizeof names[i], "item %zu", i);
        items[i] = names[i];
    }
    if (sample.closed) return CE_OK;
    ce_ui_begin_panel(ui, "sample", &(ce_ui_panel_desc){.title = "Sample", .width = 520});
    sample.presses[0] += ce_ui_button(ui, "first");
    ce_ui_toggle(ui, "toggle", &sample.toggle);
    ce_ui_slider(ui, "slider", &sample.slider, NULL);
    ce_ui_choice(ui, "choice", &sample.choice, (const char *[]){"a", "b", "c"}, 3);
    sample.rebinds += ce_ui_binding(ui, "jump", &(ce_ui_binding_desc){.action = menu.jump});
    sample.submits += ce_ui_text_field(ui, "field", sample.text, sizeof sample.text, NULL) ==
                      CE_UI_EDIT_SUBMITTED;
    ce_ui_list(ui, 3, &sample.item, items, CE_COUNT_OF(items));
    ce_ui_begin_row(ui);
    sample.presses[1] += ce_ui_button(ui, "left");
    sample.asks |= ce_ui_button(ui, "ask");
    ce_ui_set_enabled(ui, false);
    sample.presses[2] += ce_ui_button(ui, "disabled");
    ce_ui_end(ui);
    sample.closed = ce_ui_back(ui);
    ce_ui_end(ui);
    if (!sample.asks) return CE_OK;
    sample.answer = ce_ui_dialog(ui, "Sure?", "Really.", (const char *[]){"no", "yes"}, 2);
    sample.asks = sample.answer < 0;
    return CE_OK;
}

static ce_result start(void *self, ce_context *context) {
    (void)self;
    ce_action_map global;
    CE_TRY(ce_action_map_create(context, &(ce_action_map_desc){CE_ACTION_SCOPE_GLOBAL}, &global));
    CE_TRY(ce_action_create(context, &(ce_action_desc){"mute", {CE_KEY_M}, .map = global},
                            &menu.mute));
    CE_TRY(ce_action_create(
        context, &(ce_action_desc){"jump", {CE_KEY_SPACE}, .pad = {CE_PAD_SOUTH}}, &menu.jump));
    CE_TRY(ce_action_create(context, &(ce_action_desc){"crouch", {CE_KEY_C}}, &menu.crouch));
    CE_TRY(ce_action_create(
        context,
        &(ce_action_desc){"move", .kind = CE_ACTION_VECTOR, .bindings = {CE_BINDINGS_WASD}},
        &menu.move));
    return ce_ui_create(context, &menu.ui);
}

static ce_result update(void *self, ce_tick *tick) {
    size_t count = 0;
    seen = tick->input;
    const ce_event *events = ce_input_events(tick->input, &count);
    for (size_t i = 0; i < count; i++)
        menu.game_events += events[i].type <= CE_EVENT_PAD && events[i].type != CE_EVENT_POINTER;
    menu.game_events += ce_vec2_length(ce_action_vector(tick->input, menu.move)) > 0;
    menu.mutes += ce_action_pressed(tick->input, menu.mute);
    menu.result = ce_ui_update(menu.ui, tick, menu.describe, self);
    snprintf(menu.message, sizeof menu.message, "%s", menu.result ? ce_error_message() : "");
    menu.cues = ce_ui_get_cues(menu.ui);
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    return ce_ui_draw(menu.ui, frame);
}

static ce_result finish(void *self, ce_context *context) {
    (void)self;
    (void)context;
    ce_ui_destroy(menu.ui);
    menu.ui = NULL;
    return CE_OK;
}

const ce_game_vtable menu_hooks = {.init_platform = start,
                                   .update = update,
                                   .prepare_render_frame = prepare,
                                   .deinit_platform = finish};

void menu_begin_with(ce_ui_function describe, rig_desc desc) {
    menu = (test_menu){.describe = describe};
    sample = (test_sample){.item = -1, .slider = 0.5f};
    desc.hooks = menu_hooks;
    desc.runtime.timing = (ce_timing_desc){CE_TIMING_FIXED, .step_ns = 10 * CE_MILLISECOND};
    if (!desc.context.width) {
        desc.context.width = 960;
        desc.context.height = 540;
    }
    rig_begin(&desc);
    plug(0, 1, true);
    rig_step(1);
}

void menu_begin(ce_ui_function describe) {
    menu_begin_with(describe, (rig_desc){0});
}

void menu_step(int count) {
    for (int i = 0; i < count; i++) {
        rig_step(1);
        if (menu.result != CE_OK) fail_msg("%s", menu.message);
    }
}

void hit(ce_control control) {
    tap(control);
    menu_step(1);
}

void hit_with(unsigned modifiers, ce_key key) {
    send_event((ce_event){CE_EVENT_KEY, key, .down = true, .modifiers = modifiers});
    let_go(key);
    menu_step(1);
}

void type(const char *text) {
    assert_ok(ce_test_type(&rig.test, text));
    menu_step(1);
}

void point_at(ce_vec2 point) {
    send_event((ce_event){CE_EVENT_POINTER, .value = point});
}

void click_at(ce_vec2 point) {
    point_at(point);
    hit(CE_BUTTON_LEFT);
}

void tap_at(ce_vec2 point) {
    finger_tap(point.x, point.y);
    menu_step(1);
}

void drag_across(bool finger, ce_vec2 from, ce_vec2 to, int steps) {
    if (finger) {
        finger_down(1, from.x, from.y);
    } else {
        point_at(from);
        press(CE_BUTTON_LEFT);
    }
    menu_step(1);
    for (int i = 1; i <= steps; i++) {
        const ce_vec2 point = ce_vec2_lerp(from, to, (float)i / (float)steps);
        if (finger) finger_move(1, point.x, point.y);
        if (!finger) point_at(point);
        menu_step(1);
    }
}

void lift_at(bool finger, ce_vec2 point) {
    if (finger) {
        finger_up(1, point.x, point.y);
    } else {
        point_at(point);
        let_go(CE_BUTTON_LEFT);
    }
    menu_step(1);
}

bool in_view(const char *label) {
    return ce_ui_find(menu.ui, label, &(ce_rect){0});
}

ce_rect box_of(const char *label) {
    ce_rect box = {0};
    if (!ce_ui_find(menu.ui, label, &box)) fail_msg("'%s' is not in view", label);
    return box;
}

ce_vec2 place_in(const char *label, float fraction) {
    const ce_rect box = box_of(label);
    return (ce_vec2){box.x + box.width * fraction, box.y + box.height / 2};
}

void set_right_to_left(void) {
    ce_ui_theme theme = ce_ui_theme_default();
    theme.right_to_left = true;
    assert_ok(ce_ui_set_theme(menu.ui, &theme));
    menu_step(1);
}
