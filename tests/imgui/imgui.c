/* The ImGui adapter, worked by a player. */
#include "imgui/panel.h"
#include "input/player.h"
#include "programs/picture.h"
#include "support/scratch.h"

#include <ce/imgui.h>

enum {
    SKY = 0x102030,
    BUTTON = 0xff00ff,
    SETTLED = 40 /* Steps in which ImGui works through all that a test sends at once. */
};

static struct game {
    test_panel panel;
    ce_imgui *gui;
    const char *settings_path;
    ce_texture target;
    ce_action jump, global;
    bool releases_image, destroys_gui;
    int presses, jumps, globals, letters;
    float wheel;
} game;

static _Atomic int64_t now;

static int64_t read_clock(void *self) {
    (void)self;
    return now;
}

static void advance_clock(void *self, int64_t step_ns) {
    (void)self;
    now += updates_a_step * step_ns;
}

static ce_result start(void *self, ce_context *context) {
    (void)self;
    ce_action_map map;
    CE_TRY(ce_action_map_create(context, &(ce_action_map_desc){CE_ACTION_SCOPE_GLOBAL}, &map));
    CE_TRY(ce_action_create(context, &(ce_action_desc){"jump", {CE_KEY_W}}, &game.jump));
    CE_TRY(
        ce_action_create(context, &(ce_action_desc){"map", {CE_KEY_M}, .map = map}, &game.global));
    return ce_imgui_create(context, &(ce_imgui_desc){game.settings_path}, &game.gui);
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    seen = tick->input;
    game.presses += ce_button_pressed(seen, CE_BUTTON_LEFT);
    game.jumps += ce_action_pressed(seen, game.jump);
    game.globals += ce_action_pressed(seen, game.global);
    game.wheel += ce_wheel_delta(seen).y;
    size_t count = 0;
    const ce_event *events = ce_input_events(seen, &count);
    for (size_t i = 0; i < count; i++) game.letters += events[i].type == CE_EVENT_TEXT;
    if (game.gui) panel_show(&game.panel);
    if (game.releases_image) {
        CE_TRY(ce_texture_release(tick->context, game.panel.images[0]));
        game.panel.images[0].id = 0;
        game.releases_image = false;
    }
    if (game.destroys_gui) {
        ce_imgui_destroy(game.gui);
        game.gui = NULL;
    }
    ce_tick_hash(tick, game.panel.text, sizeof game.panel.text);
    ce_tick_hash(tick, &game.panel.window_position, sizeof game.panel.window_position);
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    ce_frame_begin_pass(frame, &(ce_pass_desc){.clear = true, .clear_color = ce_color_hex(SKY)});
    if (game.gui) CE_TRY(ce_imgui_draw(game.gui, frame));
    if (!game.target.id) return CE_OK;
    ce_pass *view = ce_frame_begin_pass(frame, &(ce_pass_desc){.target = game.target});
    return ce_draw_rectangle(view, (ce_rect){0, 0, 24, 12},
                             &(ce_shape_style){.color = ce_color_hex(0xffff00)});
}

static void begin_with(void **state, rig_desc desc, const char *settings_path) {
    game = (struct game){.settings_path = settings_path};
    updates_a_step = 1;
    desc.context.width = 200;
    desc.context.height = 120;
    desc.context.strict = true;
    desc.context.clock = (ce_clock){read_clock, advance_clock};
    desc.runtime = (ce_runtime_desc){test_mode(state), {CE_TIMING_FIXED}};
    desc.hooks = (ce_game_vtable){
        .init_simulation = start, .update = update, .prepare_render_frame = prepare};
    rig_begin(&desc);
    rig.keeps_pictures = desc.opengl;
}

static void begin(void **state) {
    begin_with(state, (rig_desc){0}, NULL);
    rig_step(2);
}

static void point_at(float x, float y) {
    send_event((ce_event){CE_EVENT_POINTER, .value = {x, y}});
}

static void click(float x, float y) {
    point_at(x, y);
    tap(CE_BUTTON_LEFT);
}

static void type(const char *letters) {
    for (; *letters; letters++) {
        const ce_key key = CE_KEY_A + (*letters - 'a');
        press(key);
        send_event((ce_event){CE_EVENT_TEXT, .character = (uint32_t)*letters});
        let_go(key);
    }
}

static void shortcut(ce_key key) {
    press(CE_KEY_LEFT_CONTROL);
    tap(key);
    let_go(CE_KEY_LEFT_CONTROL);
}

static void drag(float x, float y, float by_x) {
    point_at(x, y);
    press(CE_BUTTON_LEFT);
    rig_step(3);
    point_at(x + by_x, y);
    rig_step(2);
    let_go(CE_BUTTON_LEFT);
    rig_step(3);
}

static ce_cursor cursor(void) {
    ce_window_settings settings;
    assert_ok(ce_window_get_settings(rig.context, &settings));
    return settings.cursor;
}

static void assert_covers(uint32_t color, int x, int y, int width, int height) {
    const ce_region found = picture_find(&rig.picture, color), wanted = {x, y, width, height};
    if (memcmp(&found, &wanted, sizeof found) != 0)
        fail_msg("%06x is at %d, %d and %dx%d", color, found.x, found.y, found.width, found.height);
}

static void it_draws_widgets_textures_and_targets_at_the_display_scale(void **state) {
    begin_with(state, (rig_desc){.opengl = true}, NULL);
    assert_ok(
        ce_target_create(rig.context, &(ce_target_desc){.width = 24, .height = 24}, &game.target));
    game.panel.images[0] = rig_texture(2, 2, ce_color_hex(0xff8000));
    game.panel.images[1] = game.target;
    game.panel.squares = 20000; /* More vertices than 16 bits can number. */
    rig_step(3);
    assert_covers(BUTTON, 10, 10, 60, 16);
    assert_covers(0xff8000, 10, 80, 24, 24);
    assert_covers(0xffff00, 50, 80, 24, 12);
    assert_covers(0x00ff00, 120, 60, 10, 20);
    assert_int_equal(picture_color_at(&rig.picture, 150, 110), SKY);
    const int letters = picture_count(&rig.picture, (ce_region){10, 10, 60, 16}, 0xffffff);
    assert_in_range(letters, 20, 60);

    /* A font texture that was only stretched would have hardly any pure white left. */
    game.panel.squares = 0;
    assert_ok(ce_window_set_content_scale(rig.context, 2));
    rig_step(3);
    assert_covers(BUTTON, 20, 20, 120, 32);
    assert_in_range(picture_count(&rig.picture, (ce_region){20, 20, 120, 32}, 0xffffff),
                    3 * letters, 5 * letters);

    assert_ok(ce_window_set_content_scale(rig.context, 1));
    rig_step(3);
    game.releases_image = true;
    rig_step(1);
    assert_covers(0xff8000, 0, 0, 0, 0);
    assert_covers(0xffff00, 50, 80, 24, 12);
    rig_end();
}

static void a_click_goes_to_imgui_or_to_the_game_and_never_to_both(void **state) {
    begin(state);
    click(20, 18);
    send_event((ce_event){CE_EVENT_WHEEL, .value = {1, -2}});
    rig_step(SETTLED);
    finger_tap(20, 18);
    rig_step(SETTLED);
    assert_int_equal(game.panel.clicks, 2);
    assert_true(game.panel.wheel.x == 1 && game.panel.wheel.y == -2);
    assert_true(game.presses == 0 && game.wheel == 0);

    click(150, 18);
    send_event((ce_event){CE_EVENT_WHEEL, .value = {0, 1}});
    rig_step(SETTLED);
    assert_true(game.presses == 1 && game.wheel == 1 && game.panel.clicks == 2);

    game.panel.opens_popup = true;
    rig_step(3);
    assert_true(game.panel.popup_is_open);
    click(120, 100);
    rig_step(SETTLED);
    assert_true(game.presses == 1 && !game.panel.popup_is_open);

    game.panel.lets_mouse_through = true;
    rig_step(1);
    click(20, 110);
    rig_step(1);
    assert_int_equal(game.presses, 2);
    rig_end();
}

static void no_press_or_letter_is_lost_however_updates_fall(void **state) {
    const int rates[] = {1, 0, 4, 0, 0, 2};
    begin(state);
    for (size_t i = 0; i < CE_COUNT_OF(rates); i++) {
        updates_a_step = rates[i];
        click(20, 18);
        click(20, 18);
        rig_step(1);
    }
    rig_step(SETTLED);
    assert_int_equal(game.panel.clicks, 2 * CE_COUNT_OF(rates));

    click(20, 38);
    rig_step(3);
    assert_contains(rig.text_input, ",33,1x13 ");
    for (size_t i = 0; i < CE_COUNT_OF(rates); i++) {
        updates_a_step = rates[i];
        type("wmm");
        tap(CE_KEY_BACKSPACE);
        rig_step(1);
    }
    send_event((ce_event){CE_EVENT_TEXT, .character = 0x1F98A});
    click(20, 18);
    rig_step(SETTLED);
    assert_string_equal(game.panel.text, "wmwmwmwmwmwm\xF0\x9F\xA6\x8A");
    assert_true(game.letters == 0 && game.jumps == 0 && game.globals == 0);

    type("wm");
    rig_step(1);
    assert_true(game.letters == 2 && game.jumps == 1 && game.globals == 1);
    rig_end();
}

static void keys_keep_their_meaning_and_letters_follow_the_layout(void **state) {
    const ce_key keys[] = {CE_KEY_A,        CE_KEY_Z,        CE_KEY_0,          CE_KEY_9,
                           CE_KEY_F1,       CE_KEY_F24,      CE_KEY_LEFT,       CE_KEY_UP,
                           CE_KEY_DOWN,     CE_KEY_KEYPAD_9, CE_KEY_KEYPAD_ADD, CE_KEY_KEYPAD_EQUAL,
                           CE_KEY_NUM_LOCK, CE_KEY_PAUSE,    CE_KEY_GRAVE,      CE_KEY_RIGHT_SHIFT};
    begin(state);
    send_event((ce_event){CE_EVENT_LAYOUT, CE_KEY_Z, .character = 'y'});
    send_event((ce_event){CE_EVENT_LAYOUT, CE_KEY_Y, .character = 'z'});
    for (size_t i = 0; i < CE_COUNT_OF(keys); i++) {
        tap(keys[i]);
        rig_step(3);
    }
    assert_string_equal(game.panel.keys,
                        "A Y 0 9 F1 F24 LeftArrow UpArrow DownArrow Keypad9 KeypadAdd KeypadEqual "
                        "NumLock Pause GraveAccent RightShift ");
    rig_end();
}

static void what_is_held_outlasts_a_drag(void **state) {
    begin(state);
    press(CE_KEY_W);
    press(CE_KEY_LEFT_SHIFT);
    drag(20, 58, 150);
    assert_near(game.panel.number, 1500, 0); /* Shift makes it ten times as fast. */
    assert_true(ce_action_held(seen, game.jump) && game.jumps == 1 && game.presses == 0);
    let_go(CE_KEY_LEFT_SHIFT);
    rig_step(2);
    assert_false(game.panel.shift);
    rig_end();
}

/* An editor flies its camera with keys while a view is dragged, for example. */
static void imgui_keeps_what_is_held_when_the_focus_changes(void **state) {
    begin(state);
    press(CE_KEY_W);
    point_at(20, 58);
    press(CE_BUTTON_LEFT);
    rig_step(4);
    assert_true(game.panel.holds_w && !ce_action_held(seen, game.jump));
    assert_ok(ce_focus_push(rig.context, NULL, &(ce_focus){0}));
    rig_step(2);
    point_at(50, 58);
    rig_step(2);
    assert_near(game.panel.number, 30, 0);
    let_go(CE_KEY_W);
    rig_step(1);
    assert_false(game.panel.holds_w);

    press(CE_KEY_W);
    let_go(CE_BUTTON_LEFT);
    rig_step(4);
    point_at(80, 58);
    rig_step(2);
    assert_true(game.panel.holds_w && game.panel.number == 30);
    focus_window(false);
    rig_step(1);
    assert_false(game.panel.holds_w);
    rig_end();
}

static void a_shortcut_counts_however_soon_its_modifier_is_released(void **state) {
    begin(state);
    click(20, 38);
    rig_step(3);
    type("old");
    rig_step(SETTLED);
    press(CE_KEY_LEFT_CONTROL);
    rig_step(1);
    press(CE_KEY_A);
    let_go(CE_KEY_LEFT_CONTROL);
    type("new");
    let_go(CE_KEY_A);
    rig_step(SETTLED);
    assert_string_equal(game.panel.text, "new");

    /* Nor does a modifier count for what came before it. */
    press(CE_KEY_BACKSPACE);
    press(CE_KEY_LEFT_CONTROL);
    rig_step(1);
    let_go(CE_KEY_BACKSPACE);
    rig_step(3);
    assert_string_equal(game.panel.text, "ne");

    send_event((ce_event){CE_EVENT_WHEEL, .value = {0, 1}});
    let_go(CE_KEY_LEFT_CONTROL);
    send_event((ce_event){CE_EVENT_WHEEL, .value = {0, 2}});
    rig_step(3);
    assert_true(game.panel.zoom == 1 && game.panel.wheel.y == 3);
    rig_end();
}

static void it_stays_above_menus_and_a_cancelled_press_is_no_click(void **state) {
    begin(state);
    ce_focus menu;
    assert_ok(ce_focus_push(rig.context, NULL, &menu));
    click(20, 18);
    rig_step(1);
    assert_false(ce_focus_pressed(seen, menu, CE_BUTTON_LEFT));
    rig_step(SETTLED);
    assert_int_equal(game.panel.clicks, 1);

    press(CE_BUTTON_LEFT);
    rig_step(2);
    focus_window(false);
    rig_step(2);
    focus_window(true);
    rig_step(2);
    assert_int_equal(game.panel.clicks, 1);
    tap(CE_BUTTON_LEFT);
    rig_step(SETTLED);
    assert_int_equal(game.panel.clicks, 2);
    rig_end();
}

static void it_borrows_the_cursor_and_gives_everything_back(void **state) {
    begin(state);
    assert_ok(ce_window_set_cursor(rig.context, CE_CURSOR_CROSSHAIR));
    point_at(20, 38);
    rig_step(3);
    assert_int_equal(cursor(), CE_CURSOR_TEXT);
    point_at(150, 38);
    rig_step(3);
    assert_int_equal(cursor(), CE_CURSOR_CROSSHAIR);

    assert_ok(ce_window_set_cursor(rig.context, CE_CURSOR_CAPTURED));
    click(20, 18);
    rig_step(SETTLED);
    assert_true(cursor() == CE_CURSOR_CAPTURED && game.presses == 1 && game.panel.clicks == 0);

    assert_ok(ce_window_set_cursor(rig.context, CE_CURSOR_HAND));
    click(20, 38);
    rig_step(SETTLED);
    assert_int_equal(cursor(), CE_CURSOR_TEXT);
    game.destroys_gui = true;
    rig_step(1);
    click(20, 18);
    type("w");
    rig_step(1);
    assert_true(cursor() == CE_CURSOR_HAND && game.presses == 2 && game.jumps == 1);
    assert_contains(rig.text_input, "stop ");
    rig_end();
}

static void a_replay_has_the_same_clipboard_and_settings(void **state) {
    const ce_path settings = test_scratch_path(test_mode(state) ? "b.ini" : "a.ini");
    const ce_path recording = test_scratch_path("imgui.rec");
    begin_with(state, (rig_desc){0}, settings.text);
    game.panel.has_window = true;
    rig_step(2);
    drag(150, 18, 12);
    rig_end();

    begin_with(state, (rig_desc){.context.record_path = recording.text}, settings.text);
    game.panel.has_window = true;
    assert_ok(ce_clipboard_set(rig.context, "h\xC3\xA9"));
    rig_step(2);
    assert_near(game.panel.window_position.x, 122, 0);
    drag(160, 18, -5);
    click(20, 38);
    rig_step(3);
    shortcut(CE_KEY_V);
    type("x");
    shortcut(CE_KEY_A);
    shortcut(CE_KEY_C);
    rig_step(SETTLED);
    ce_bytes copied;
    assert_ok(ce_clipboard_get(rig.context, &copied));
    assert_string_equal((const char *)copied.data, "h\xC3\xA9x");
    ce_bytes_free(&copied);
    rig_end();

    assert_ok(ce_file_write(settings.text, "", 0));
    begin_with(state, (rig_desc){.context.replay_path = recording.text}, settings.text);
    game.panel.has_window = true;
    while (ce_runtime_is_running(rig.runtime)) rig_step(1);
    rig_end();
    assert_string_equal(game.panel.text, "h\xC3\xA9x");
    assert_near(game.panel.window_position.x, 117, 0);
    ce_bytes left;
    assert_ok(ce_file_read(NULL, settings.text, 100, &left));
    assert_int_equal(left.size, 0);
    ce_bytes_free(&left);
}

/* Here the two threads run freely, and frames are skipped. */
static void it_works_on_a_real_clock(void **state) {
    game = (struct game){0};
    rig_begin(&(rig_desc){
        .context = {.width = 200, .height = 120, .clock.now = rig_real_time},
        .runtime = {test_mode(state), {CE_TIMING_FIXED, .step_ns = CE_MILLISECOND}},
        .hooks = {.init_simulation = start, .update = update, .prepare_render_frame = prepare}});
    test_await((rig_step(1), ce_runtime_get_status(rig.runtime).updates >= 3));
    for (int i = 0; i < 10; i++) click(20, 18);
    const uint64_t sent = ce_runtime_get_status(rig.runtime).updates;
    test_await((rig_step(1), ce_runtime_get_status(rig.runtime).updates >= sent + SETTLED));
    rig_end();
    assert_true(game.panel.clicks == 10 && game.presses == 0);
}

static void misuse_is_an_error(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    ce_imgui *gui = NULL;
    assert_fails(ce_imgui_create(rig.context, NULL, &gui), CE_ERROR_THREAD, "init_simulation");
    assert_fails(ce_imgui_create(NULL, NULL, &gui), CE_ERROR_ARGUMENT, "context");
    assert_fails(ce_imgui_draw(gui, NULL), CE_ERROR_ARGUMENT, "gui");
    ce_imgui_destroy(gui);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(it_draws_widgets_textures_and_targets_at_the_display_scale),
        in_both_modes(a_click_goes_to_imgui_or_to_the_game_and_never_to_both),
        in_both_modes(no_press_or_letter_is_lost_however_updates_fall),
        in_both_modes(keys_keep_their_meaning_and_letters_follow_the_layout),
        in_both_modes(what_is_held_outlasts_a_drag),
        in_both_modes(imgui_keeps_what_is_held_when_the_focus_changes),
        in_both_modes(a_shortcut_counts_however_soon_its_modifier_is_released),
        in_both_modes(it_stays_above_menus_and_a_cancelled_press_is_no_click),
        in_both_modes(it_borrows_the_cursor_and_gives_everything_back),
        in_both_modes(a_replay_has_the_same_clipboard_and_settings),
        in_both_modes(it_works_on_a_real_clock),
        cmocka_unit_test(misuse_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
