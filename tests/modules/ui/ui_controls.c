/* Working each control from each device. */
#include "modules/ui/menu.h"

typedef struct device {
    ce_control down, right, accept, back;
} device;

/* From the first control to the last, up to the field. */
static void work_the_settings(device with) {
    hit(with.accept);
    assert_int_equal(sample.presses[0], 1);
    assert_int_equal(menu.cues, CE_UI_CUE_ACTIVATE);
    hit(with.down);
    assert_int_equal(menu.cues, CE_UI_CUE_MOVE);
    hit(with.accept);
    assert_true(sample.toggle);
    hit(with.down);
    hit(with.right);
    assert_near(sample.slider, 0.55, 1e-6);
    assert_int_equal(menu.cues, CE_UI_CUE_CHANGE);
    hit(with.down);
    hit(with.right);
    assert_int_equal(sample.choice, 1);
    hit(with.down);
}

static void work_the_list_and_the_dialog(device with) {
    for (int i = 0; i < 30; i++) hit(with.down);
    hit(with.accept);
    assert_int_equal(sample.item, 29);
    place_in("item 29", 0);
    hit(with.down);
    hit(with.right);
    assert_focus("ask");
    hit(with.accept);
    assert_focus("no");
    hit(with.right);
    hit(with.accept);
    assert_int_equal(sample.answer, 1);
    assert_focus("ask");
    hit(with.back);
    assert_int_equal(menu.cues, CE_UI_CUE_BACK);
    assert_false(ce_ui_is_open(menu.ui));
    assert_int_equal(menu.game_events, 0);
}

static void the_keyboard_alone_works_every_control(void **state) {
    const device keys = {CE_KEY_DOWN, CE_KEY_RIGHT, CE_KEY_ENTER, CE_KEY_ESCAPE};
    menu_begin_with(menu_sample, (rig_desc){.runtime.mode = test_mode(state)});
    work_the_settings(keys);
    hit(CE_KEY_ENTER);
    hit(CE_KEY_J);
    assert_bindings(menu.jump, "J,Pad South");
    hit(CE_KEY_DOWN);
    type("Ada");
    hit(CE_KEY_ENTER);
    assert_string_equal(sample.text, "Ada");
    assert_int_equal(sample.submits, 1);
    work_the_list_and_the_dialog(keys);
    rig_end();
}

static void a_pad_alone_works_every_control(void **state) {
    const device pad = {CE_PAD_DOWN, CE_PAD_RIGHT, CE_PAD_SOUTH, CE_PAD_EAST};
    menu_begin_with(menu_sample, (rig_desc){.runtime.mode = test_mode(state)});
    work_the_settings(pad);
    hit(CE_PAD_RIGHT);
    hit(CE_PAD_SOUTH);
    hit(CE_PAD_EAST);
    assert_bindings(menu.jump, "Space,Pad East");
    hit(CE_PAD_DOWN);

    /* The keyboard on the screen: A, a space, two pages on, then b, c and an erasure. */
    const ce_control typing[] = {CE_PAD_SOUTH, CE_PAD_DOWN,  CE_PAD_SOUTH, CE_PAD_NORTH,
                                 CE_PAD_UP,    CE_PAD_UP,    CE_PAD_SOUTH, CE_PAD_DOWN,
                                 CE_PAD_DOWN,  CE_PAD_RIGHT, CE_PAD_SOUTH, CE_PAD_RIGHT,
                                 CE_PAD_SOUTH};
    for (size_t i = 0; i < CE_COUNT_OF(typing); i++) hit(typing[i]);
    assert_string_equal(sample.text, "A bc");
    hit(CE_PAD_WEST);
    hit(CE_PAD_START);
    assert_string_equal(sample.text, "A b");
    assert_int_equal(sample.submits, 1);
    assert_focus("field");
    hit(CE_PAD_SOUTH);
    hit(CE_PAD_EAST);
    assert_focus("field");
    work_the_list_and_the_dialog(pad);
    rig_end();
}

static void turn_wheel(float notches) {
    send_event((ce_event){CE_EVENT_WHEEL, .value = {0, notches}});
    menu_step(1);
}

static void the_mouse_works_every_control(void **state) {
    menu_begin_with(menu_sample, (rig_desc){.runtime.mode = test_mode(state)});
    click_at(place_in("first", 0.5f));
    click_at(place_in("toggle", 0.1f));
    click_at(place_in("slider", 0.26f));
    click_at(place_in("choice", 0.05f));
    assert_true(sample.presses[0] == 1 && sample.toggle && sample.choice == 2);
    assert_near(sample.slider, 0.25, 1e-6);
    click_at(place_in("jump", 0.5f));
    hit(CE_BUTTON_MIDDLE);
    assert_bindings(menu.jump, "Mouse Middle,Pad South");
    click_at(place_in("field", 0.5f));
    type("x");
    assert_string_equal(sample.text, "x");
    point_at(place_in("item 1", 0.5f));
    turn_wheel(-40);
    click_at(place_in("item 29", 0.5f));
    assert_int_equal(sample.item, 29);
    click_at(place_in("disabled", 0.5f));
    assert_true(sample.presses[2] == 0 && menu.cues == CE_UI_CUE_REFUSE);

    const ce_vec2 beneath = place_in("first", 0.5f);
    click_at(place_in("ask", 0.5f));
    click_at(beneath);
    assert_int_equal(sample.presses[0], 1);
    click_at(place_in("yes", 0.5f));
    assert_int_equal(sample.answer, 1);
    hit(CE_BUTTON_BACK);
    assert_true(sample.closed && menu.game_events == 0);
    rig_end();
}

static void a_click_must_begin_and_end_on_its_button(void **state) {
    (void)state;
    menu_begin(menu_sample);
    point_at(place_in("first", 0.5f));
    press(CE_BUTTON_LEFT);
    point_at(place_in("left", 0.5f));
    let_go(CE_BUTTON_LEFT);
    point_at(place_in("first", 0.5f));
    press(CE_BUTTON_LEFT);
    focus_window(false);
    menu_step(1);
    assert_int_equal(sample.presses[0] + sample.presses[1], 0);
    rig_end();
}

static void drag(ce_vec2 from, ce_vec2 to) {
    point_at(from);
    press(CE_BUTTON_LEFT);
    menu_step(2);
    point_at(to);
    let_go(CE_BUTTON_LEFT);
    menu_step(1);
}

static void sliders_and_scroll_bars_follow_a_drag_beyond_their_edge(void **state) {
    (void)state;
    menu_begin(menu_sample);
    click_at(place_in("field", 0.5f));
    drag(place_in("slider", 0.5f), (ce_vec2){2000, 0});
    assert_near(sample.slider, 1, 0);
    drag(ce_vec2_add(place_in("item 0", 1), (ce_vec2){6, 0}), (ce_vec2){0, 2000});
    place_in("item 29", 0);
    assert_false(ce_ui_find(menu.ui, "item 0", &(ce_rect){0}));
    assert_int_equal(sample.item, -1);
    rig_end();
}

static ce_ui_slider_desc range;

static ce_result one_slider(void *self, ce_ui *ui) {
    (void)self;
    ce_ui_begin_panel(ui, "slider", NULL);
    ce_ui_slider(ui, "slider", &sample.slider, &range);
    return CE_OK;
}

static void a_slider_lands_exactly_on_zero_and_on_its_ends(void **state) {
    (void)state;
    range = (ce_ui_slider_desc){-0.3f, 0.75f, 0.1f};
    menu_begin(one_slider);
    hit(CE_KEY_HOME);
    assert_true(sample.slider == range.min);
    for (int i = 0; i < 3; i++) hit(CE_KEY_RIGHT);
    assert_true(sample.slider == 0);
    for (int i = 0; i < 9; i++) hit(CE_KEY_RIGHT);
    assert_true(sample.slider == range.max && menu.cues == 0);
    hit(CE_KEY_LEFT);
    assert_near(sample.slider, 0.7, 1e-6);
    rig_end();
}

static void right_to_left_mirrors_places_and_directions(void **state) {
    (void)state;
    static const char *const labels[] = {"slider", "jump", "field", "item 0", "left", "ask"};
    menu_begin(menu_sample);
    float lefts[CE_COUNT_OF(labels)];
    for (size_t i = 0; i < CE_COUNT_OF(labels); i++) lefts[i] = place_in(labels[i], 0).x;
    set_right_to_left();
    for (size_t i = 0; i < CE_COUNT_OF(labels); i++)
        assert_near(place_in(labels[i], 1).x, 960 - lefts[i], 0.01);
    click_at(place_in("slider", 0.2f));
    hit(CE_KEY_LEFT);
    assert_near(sample.slider, 0.85, 1e-6);
    click_at(place_in("left", 0.5f));
    hit(CE_KEY_LEFT);
    assert_focus("ask");
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(the_keyboard_alone_works_every_control),
        in_both_modes(a_pad_alone_works_every_control),
        in_both_modes(the_mouse_works_every_control),
        cmocka_unit_test(a_click_must_begin_and_end_on_its_button),
        cmocka_unit_test(sliders_and_scroll_bars_follow_a_drag_beyond_their_edge),
        cmocka_unit_test(a_slider_lands_exactly_on_zero_and_on_its_ends),
        cmocka_unit_test(right_to_left_mirrors_places_and_directions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
