/* Text through the runtime and real OpenGL. */
#include "support/scratch.h"
#include "text/stage.h"

#define SAMPLE "Wavy fig, \u05E2\u05D5\u05DC\u05DD\n\u0633\u0644\u0627\u0645 42"

typedef struct scene {
    const char *text;
    ce_vec2 position;
    ce_text_style style;
    ce_camera camera;
    ce_color background;
    ce_run_mode mode;
    uint64_t churn; /* Frames of other text that come first, each at another size. */
    uint64_t index;
} scene;

static scene scene_of(const char *text, float size) {
    return (scene){text, {20.3f, 30.6f}, style_of_size(size), ce_camera_screen()};
}

static ce_result update(void *self, ce_tick *tick) {
    ((scene *)self)->index = tick->index;
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const scene *shown = self;
    const ce_pass_desc desc = {&shown->camera, true, shown->background};
    ce_pass *pass = ce_frame_begin_pass(frame, &desc);
    if (shown->index >= shown->churn)
        return ce_draw_text(pass, shown->text, shown->position, &shown->style);
    const ce_text_style style = style_of_size((float)(8 + shown->index * 37 % 249));
    return ce_draw_text(pass, "ABCDEFGHIJKLM" SAMPLE, shown->position, &style);
}

static ce_image screenshot_of(scene shown) {
    static const ce_game_vtable hooks = {.update = update, .prepare_render_frame = prepare};
    const ce_context_desc window = {
        .backend = CE_BACKEND_HEADLESS, .width = STAGE_WIDTH, .height = STAGE_HEIGHT};
    const ce_path path = test_scratch_path("text.png");
    const ce_runtime_desc desc = {
        .mode = shown.mode, .tick_limit = shown.churn + 1, .screenshot_path = path.text};
    ce_context *context = NULL;
    ce_runtime *runtime = NULL;
    assert_ok(ce_context_create(&window, &context));
    assert_ok(ce_runtime_create(context, &desc, &hooks, &shown, &runtime));
    assert_ok(ce_runtime_run(runtime));
    assert_true(ce_runtime_get_stats(runtime).live_resources <= 2 * (uint64_t)CEI_SPARE_PAGES);
    assert_ok(ce_runtime_destroy(runtime));
    assert_ok(ce_context_destroy(context));
    ce_image image;
    assert_ok(ce_image_load(NULL, desc.screenshot_path, &image));
    return image;
}

static const uint8_t *pixel_at(const ce_image *image, int x, int y) {
    return image->pixels + 4 * (size_t)(y * image->width + x);
}

/* Frees both. */
static int largest_difference(ce_image a, ce_image b) {
    int largest = 0;
    for (int i = 0; i < 4 * STAGE_WIDTH * STAGE_HEIGHT; i++)
        if (abs(a.pixels[i] - b.pixels[i]) > largest) largest = abs(a.pixels[i] - b.pixels[i]);
    ce_image_free(&a);
    ce_image_free(&b);
    return largest;
}

static void the_screen_shows_the_rasterised_coverage_unblurred(void **state) {
    static stage_picture expected;
    const float zooms[] = {1, 0.7f, 2.37f};
    for (size_t i = 0; i < CE_COUNT_OF(zooms); i++) {
        scene shown = scene_of(SAMPLE, 17);
        shown.camera.zoom = zooms[i];
        stage *s = stage_create();
        stage_show(s, &shown.camera, shown.text, shown.position, shown.style.size);
        stage_paint(s, &expected);
        stage_destroy(s);
        ce_image image = screenshot_of(shown);
        int overlaps = 0;
        for (int y = 0; y < STAGE_HEIGHT; y++)
            for (int x = 0; x < STAGE_WIDTH; x++)
                overlaps += pixel_at(&image, x, y)[0] != expected.ink[y][x];
        /* Where two glyphs share a pixel the stage adds, and the screen blends. */
        assert_in_range(overlaps, 0, 20);
        ce_image_free(&image);
    }
}

static void colour_has_straight_alpha(void **state) {
    scene shown = scene_of("\u2588", 100);
    shown.style.color = (ce_color){255, 100, 0, 128};
    shown.background = ce_color_hex(0x0000FF);
    ce_image image = screenshot_of(shown);
    const uint8_t *inside = pixel_at(&image, 60, 90);
    assert_near(inside[0], 128, 1);
    assert_near(inside[1], 50, 1);
    assert_near(inside[2], 127, 1);
    assert_memory_equal(pixel_at(&image, 110, 90), "\x00\x00\xFF", 3);
    ce_image_free(&image);
}

static void pixels_do_not_depend_on_the_run_mode_or_on_earlier_frames(void **state) {
    const scene fresh = scene_of(SAMPLE, 23);
    scene used = fresh;
    used.churn = 90;
    used.mode = CE_RUN_CONCURRENT;
    assert_int_equal(largest_difference(screenshot_of(fresh), screenshot_of(used)), 0);
}

/* The GPU rounds texture coordinates differently in different parts of a page. */
static void filtered_text_differs_by_one_level_at_most_after_earlier_frames(void **state) {
    scene turned = scene_of(SAMPLE, 40);
    turned.camera.rotation = -0.2f;
    const scene scenes[] = {turned, scene_of("g&", 300)};
    for (size_t i = 0; i < CE_COUNT_OF(scenes); i++) {
        scene used = scenes[i];
        used.churn = 30;
        assert_in_range(largest_difference(screenshot_of(scenes[i]), screenshot_of(used)), 0, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_screen_shows_the_rasterised_coverage_unblurred),
        cmocka_unit_test(colour_has_straight_alpha),
        cmocka_unit_test(pixels_do_not_depend_on_the_run_mode_or_on_earlier_frames),
        cmocka_unit_test(filtered_text_differs_by_one_level_at_most_after_earlier_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
