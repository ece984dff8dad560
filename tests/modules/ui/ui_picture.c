/* What is drawn, and when. */
#include "modules/ui/menu.h"
#include "programs/picture.h"

#define ACCENT 0xFFC15E

static ce_result door(void *self, ce_ui *ui) {
    (void)self;
    if (sample.closed) return CE_OK;
    if (sample.toggle) {
        ce_ui_begin_panel(ui, "inside", &(ce_ui_panel_desc){.title = "Inside", .width = 700});
        ce_ui_label(ui, "Some text, which makes the panel higher.");
        ce_ui_text_field(ui, NULL, sample.text, sizeof sample.text, NULL);
    } else {
        ce_ui_begin_panel(ui, "door", NULL);
        ce_ui_button(ui, "stay");
        sample.toggle = ce_ui_button(ui, "enter");
    }
    sample.closed = ce_ui_back(ui);
    return CE_OK;
}

static void begin_door(ce_run_mode mode) {
    menu_begin_with(
        door,
        (rig_desc){.opengl = true, .context = {.width = 480, .height = 270}, .runtime.mode = mode});
    rig.keeps_pictures = true;
    menu_step(1);
}

static uint64_t shown(void) {
    return picture_hash(&rig.picture, (ce_region){0, 0, rig.picture.width, rig.picture.height});
}

static void assert_changed_and_settled(uint64_t before) {
    const uint64_t at_once = shown();
    assert_true(at_once != before);
    menu_step(1);
    assert_true(shown() == at_once);
}

static void input_shows_in_its_own_frame_with_the_final_layout(void **state) {
    begin_door(test_mode(state));
    static const ce_key keys[] = {CE_KEY_DOWN, CE_KEY_ENTER, CE_KEY_NONE, CE_KEY_ESCAPE,
                                  CE_KEY_ESCAPE};
    for (size_t i = 0; i < CE_COUNT_OF(keys); i++) {
        const uint64_t before = shown();
        if (keys[i]) {
            hit(keys[i]);
        } else {
            type("text");
        }
        assert_changed_and_settled(before);
    }
    assert_int_equal(picture_count(&rig.picture, (ce_region){0, 0, 480, 270}, 0), 480 * 270);
    rig_end();
}

static void the_caret_blinks_in_simulated_time(void **state) {
    (void)state;
    begin_door(CE_RUN_SEQUENTIAL);
    tap(CE_KEY_DOWN);
    hit(CE_KEY_ENTER);
    const uint64_t lit = shown();
    menu_step(52);
    assert_true(shown() == lit);
    menu_step(1);
    assert_true(shown() != lit);
    rig_end();
}

static void a_button_is_drawn_where_it_takes_clicks_in_its_skin(void **state) {
    (void)state;
    begin_door(CE_RUN_SEQUENTIAL);
    ce_ui_theme theme = ce_ui_theme_default();
    theme.button_skin = (ce_ui_skin){rig_texture(6, 6, (ce_color){255, 0, 255, 255}), {2, 2, 2, 2}};
    assert_ok(ce_ui_set_theme(menu.ui, &theme));
    menu_step(1);
    const ce_region drawn = picture_find(&rig.picture, ACCENT & 0xFF00FF);
    ce_rect area = {0};
    assert_true(ce_ui_find(menu.ui, "stay", &area));
    assert_near(drawn.x, area.x, 0.51);
    assert_near(drawn.y, area.y, 0.51);
    assert_near(drawn.width, area.width, 0.51);
    assert_near(drawn.height, area.height, 0.51);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(input_shows_in_its_own_frame_with_the_final_layout),
        cmocka_unit_test(the_caret_blinks_in_simulated_time),
        cmocka_unit_test(a_button_is_drawn_where_it_takes_clicks_in_its_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
