/* The order of events, and where the focus goes. */
#include "modules/ui/menu.h"

static struct {
    int page, picked;
    bool extra, french;
} book;

static ce_result pages(void *self, ce_ui *ui) {
    (void)self;
    static const char *const labels[][3] = {
        {"a", "b", "c"}, {"x", "y", "z"}, {"un", "deux", "trois"}};
    const int page = book.page;
    ce_ui_begin_panel(ui, page ? "second" : "first", NULL);
    if (book.extra) ce_ui_button(ui, "extra");
    for (int i = 0; i < 3; i++) {
        if (!ce_ui_button(ui, labels[book.french ? 2 : page][i])) continue;
        book.picked = book.picked * 10 + i + 1;
        book.page = 1;
    }
    if (ce_ui_back(ui) || ce_ui_pressed(ui, CE_PAD_START)) book.page = 0;
    return CE_OK;
}

static void begin_pages(void) {
    memset(&book, 0, sizeof book);
    menu_begin(pages);
}

static void one_update_follows_its_events_from_panel_to_panel(void **state) {
    (void)state;
    begin_pages();
    const ce_key keys[] = {CE_KEY_DOWN,  CE_KEY_DOWN,  CE_KEY_ENTER, CE_KEY_DOWN,
                           CE_KEY_ENTER, CE_KEY_ENTER, CE_KEY_ESCAPE};
    for (size_t i = 0; i < CE_COUNT_OF(keys); i++) tap(keys[i]);
    menu_step(1);
    assert_int_equal(book.picked, 322);
    assert_focus("c");
    hit(CE_KEY_ENTER);
    assert_focus("x");
    hit(CE_PAD_START);
    assert_focus("c");
    rig_end();
}

static void the_focus_stays_when_labels_change_or_controls_appear(void **state) {
    (void)state;
    begin_pages();
    hit(CE_KEY_DOWN);
    book.extra = true;
    menu_step(1);
    assert_focus("b");
    book.french = true;
    menu_step(1);
    assert_focus("deux");
    assert_int_equal(menu.cues, 0);
    rig_end();
}

static void a_pointer_that_rests_on_a_button_does_not_take_the_focus(void **state) {
    (void)state;
    begin_pages();
    const ce_vec2 place = place_in("c", 0.5f);
    /* This is how a window reports the pointer that it opens under. */
    send_event((ce_event){CE_EVENT_POINTER, .value = place, .jumped = true});
    menu_step(3);
    assert_focus("a");
    hit(CE_KEY_ENTER);
    menu_step(3);
    assert_focus("x");
    point_at((ce_vec2){place.x + 1, place.y});
    menu_step(1);
    assert_focus("z");
    rig_end();
}

static void a_held_direction_repeats_in_simulated_time_and_stops_at_the_end(void **state) {
    (void)state;
    begin_pages();
    press(CE_KEY_DOWN);
    menu_step(40);
    send_event((ce_event){CE_EVENT_KEY, CE_KEY_DOWN, .down = true, .repeat = true});
    assert_focus("b");
    menu_step(1);
    assert_focus("c");
    menu_step(12);
    assert_focus("c");
    let_go(CE_KEY_DOWN);
    press(CE_KEY_DOWN);
    focus_window(false);
    menu_step(60);
    assert_focus("a");
    rig_end();
}

static void a_stick_that_strays_sideways_leaves_a_slider_alone(void **state) {
    (void)state;
    menu_begin(menu_sample);
    hit(CE_PAD_DOWN);
    move_axis(0, CE_AXIS_LEFT_STICK, 0.1f, 0.9f);
    move_axis(0, CE_AXIS_LEFT_STICK, 0.6f, 0.8f);
    menu_step(1);
    assert_focus("slider");
    assert_near(sample.slider, 0.5, 0);
    rig_end();
}

static void a_held_direction_passes_through_a_field(void **state) {
    (void)state;
    menu_begin(menu_sample);
    press(CE_KEY_DOWN);
    menu_step(40 + 8 * 6);
    assert_focus("item 1");
    rig_end();
}

static void tab_takes_a_list_as_one_stop_and_pages_stay_within_it(void **state) {
    (void)state;
    menu_begin(menu_sample);
    sample.item = 20;
    menu_step(1);
    place_in("item 20", 0);
    hit_with(CE_MODIFIER_SHIFT, CE_KEY_TAB);
    assert_focus("ask");
    hit(CE_PAD_LEFT_BUMPER);
    hit(CE_PAD_LEFT_BUMPER);
    assert_focus("item 20");
    hit(CE_KEY_PAGE_UP);
    assert_focus("item 14");
    hit(CE_KEY_END);
    assert_focus("item 29");
    hit(CE_KEY_TAB);
    assert_focus("left");
    rig_end();
}

static ce_result credits(void *self, ce_ui *ui) {
    (void)self;
    ce_ui_begin_panel(ui, "credits", NULL);
    for (int i = 0; i < 60; i++) ce_ui_label(ui, "Someone");
    ce_ui_button(ui, "done");
    return CE_OK;
}

static void arrows_scroll_through_long_text(void **state) {
    (void)state;
    menu_begin(credits);
    int presses = 0;
    for (; !ce_ui_find(menu.ui, "done", &(ce_rect){0}); presses++) {
        assert_true(presses < 40);
        hit(CE_PAD_DOWN);
    }
    assert_true(presses > 10);
    rig_end();
}

static uint64_t shape;
static int control_count;

static void add_random(ce_ui *ui, uint64_t *seed, int depth) {
    for (uint32_t left = 1 + test_random(seed, 4); left > 0; left--) {
        const uint32_t kind = test_random(seed, depth < 3 ? 7 : 4);
        char label[16];
        snprintf(label, sizeof label, "%d", control_count);
        if (kind == 0) {
            ce_ui_label(ui, "text");
        } else if (kind == 1) {
            ce_ui_slider(ui, label, &sample.slider, NULL);
        } else if (kind < 4) {
            ce_ui_button(ui, label);
        } else {
            (kind == 4 ? ce_ui_begin_row : ce_ui_begin_column)(ui);
            add_random(ui, seed, depth + 1);
            ce_ui_end(ui);
        }
        control_count += kind > 0 && kind < 4;
    }
}

static ce_result random_panel(void *self, ce_ui *ui) {
    (void)self;
    uint64_t seed = shape;
    char name[32];
    snprintf(name, sizeof name, "%d", (int)shape);
    control_count = 0;
    ce_ui_begin_panel(ui, name, &(ce_ui_panel_desc){.width = 900});
    add_random(ui, &seed, 0);
    return CE_OK;
}

static void every_control_of_a_random_panel_is_reached_and_comes_into_view(void **state) {
    (void)state;
    menu_begin(random_panel);
    for (shape = 1; shape <= 16; shape++) {
        menu_step(1);
        for (int i = 1; i <= control_count; i++) {
            char label[16];
            snprintf(label, sizeof label, "%d", i % control_count);
            hit(shape % 2 ? CE_KEY_TAB : (ce_control)CE_PAD_RIGHT_BUMPER);
            assert_focus(label);
            place_in(label, 0);
        }
    }
    rig_end();
}

/* Random input of every kind, from `seed`, with `per_update` events between two updates. */
static test_sample play_at_random(uint64_t seed, int per_update) {
    static const ce_control controls[] = {
        CE_KEY_DOWN,  CE_KEY_DOWN,  CE_KEY_UP,   CE_KEY_LEFT,      CE_KEY_RIGHT, CE_KEY_ENTER,
        CE_KEY_TAB,   CE_KEY_SPACE, CE_KEY_END,  CE_KEY_BACKSPACE, CE_KEY_HOME,  CE_PAD_SOUTH,
        CE_PAD_RIGHT, CE_PAD_DOWN,  CE_PAD_WEST, CE_PAD_START,     CE_KEY_DELETE};
    menu_begin(menu_sample);
    for (int i = 1; i <= 200; i++) {
        const uint32_t pick = test_random(&seed, CE_COUNT_OF(controls) + 5);
        const ce_vec2 point = {(float)test_random(&seed, 960), (float)test_random(&seed, 540)};
        if (pick < CE_COUNT_OF(controls)) {
            tap(controls[pick]);
        } else if (pick % 2) {
            point_at(point);
            tap(CE_BUTTON_LEFT);
        } else {
            send_event((ce_event){CE_EVENT_TEXT, .character = 'a' + (uint32_t)i % 26});
        }
        if (i % per_update == 0) menu_step(1);
    }
    snprintf(sample.text + strlen(sample.text), 32, "%.31s", bindings_text(menu.jump));
    rig_end();
    return sample;
}

static void how_events_fall_into_updates_changes_nothing(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const test_sample one = play_at_random(seed, 1), many = play_at_random(seed, 50);
        assert_string_equal(one.text, many.text);
        assert_memory_equal(one.presses, many.presses, sizeof one.presses);
        assert_true(one.slider == many.slider && one.toggle == many.toggle);
        assert_true(one.choice == many.choice && one.item == many.item);
        assert_true(one.rebinds == many.rebinds && one.submits == many.submits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_update_follows_its_events_from_panel_to_panel),
        cmocka_unit_test(the_focus_stays_when_labels_change_or_controls_appear),
        cmocka_unit_test(a_pointer_that_rests_on_a_button_does_not_take_the_focus),
        cmocka_unit_test(a_held_direction_repeats_in_simulated_time_and_stops_at_the_end),
        cmocka_unit_test(a_stick_that_strays_sideways_leaves_a_slider_alone),
        cmocka_unit_test(a_held_direction_passes_through_a_field),
        cmocka_unit_test(tab_takes_a_list_as_one_stop_and_pages_stay_within_it),
        cmocka_unit_test(arrows_scroll_through_long_text),
        cmocka_unit_test(every_control_of_a_random_panel_is_reached_and_comes_into_view),
        cmocka_unit_test(how_events_fall_into_updates_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
