#include "text/stage.h"

#include <math.h>

#define SAMPLE "Wavy fig, \u05E2\u05D5\u05DC\u05DD\n\u0633\u0644\u0627\u0645 42 \U0001F98A"

static stage_picture first, second;

static ce_region bounds_of(const stage_picture *picture) {
    int left = STAGE_WIDTH, top = STAGE_HEIGHT, right = 0, bottom = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++) {
        for (int x = 0; x < STAGE_WIDTH; x++) {
            if (!picture->ink[y][x]) continue;
            if (x < left) left = x;
            if (y < top) top = y;
            if (x >= right) right = x + 1;
            bottom = y + 1;
        }
    }
    return (ce_region){left, top, right - left, bottom - top};
}

static void the_default_style_is_white_and_twenty_units(void **state) {
    stage *s = *state;
    assert_ok(ce_draw_text(stage_begin(s, NULL), "H H", (ce_vec2){10, 30}, NULL));
    assert_ok(stage_end(s));
    assert_int_equal(s->frame.sprites, 2);
    const ce_color tint = stage_glyph_at(s, 0).tint;
    assert_memory_equal(&tint, "\xFF\xFF\xFF\xFF", 4);
    stage_paint(s, &first);
    /* The font's capitals are 0.729 em high, on a baseline 0.928 em down. */
    const ce_region ink = bounds_of(&first);
    assert_near(ink.height, 0.729 * 20, 1);
    assert_int_equal(ink.y + ink.height, 30 + 19);
}

static void the_ink_fills_the_measured_box_at_any_origin(void **state) {
    stage *s = *state;
    const char *blocks = "\u2588\u2588\u2588\n\u2588";
    const ce_vec2 origins[] = {{0, 0}, {0.5f, 0.5f}, {1, 1}, {1, 0}};
    for (size_t i = 0; i < CE_COUNT_OF(origins); i++) {
        ce_text_style style = style_of_size(31.3f);
        style.origin = origins[i];
        ce_vec2 size;
        assert_ok(cei_text_measure(s->text, blocks, &style, &size));
        assert_ok(ce_draw_text(stage_begin(s, NULL), blocks, (ce_vec2){200, 100}, &style));
        assert_ok(stage_end(s));
        stage_paint(s, &first);
        const ce_region ink = bounds_of(&first);
        assert_near(ink.x, 200 - style.origin.x * size.x, 1.5);
        assert_near(ink.y, 100 - style.origin.y * size.y, 1.5);
        assert_near(ink.width, size.x, 2);
        assert_near(ink.height, size.y, 2);
    }
}

static void only_the_size_in_pixels_decides_the_picture(void **state) {
    stage *s = *state;
    stage_show(s, NULL, SAMPLE, (ce_vec2){20, 20}, 30);
    stage_paint(s, &first);

    ce_camera camera = ce_camera_screen();
    camera.zoom = 2.5f;
    stage_show(s, &camera, SAMPLE, (ce_vec2){8, 8}, 12);
    stage_paint(s, &second);
    assert_memory_equal(&first, &second, sizeof first);

    camera = ce_camera_screen();
    camera.resolution = (ce_vec2){100, 50};
    stage_show(s, &camera, SAMPLE, (ce_vec2){5, 5}, 7.5f);
    stage_paint(s, &second);
    assert_memory_equal(&first, &second, sizeof first);

    const float scales[] = {1.25f, 1.5f, 2};
    for (size_t i = 0; i < CE_COUNT_OF(scales); i++) {
        s->view.scale = scales[i];
        stage_show(s, NULL, SAMPLE, (ce_vec2){20 / scales[i], 20 / scales[i]}, 30 / scales[i]);
        stage_paint(s, &second);
        assert_memory_equal(&first, &second, sizeof first);
    }
}

static void still_text_lands_on_the_nearest_pixel_under_any_upright_camera(void **state) {
    stage *s = *state;
    uint64_t seed = 2;
    for (int i = 0; i < 100; i++) {
        ce_camera camera = ce_camera_at((ce_vec2){(float)test_random(&seed, 999) / 37, -3.3f});
        camera.zoom = 0.5f + (float)test_random(&seed, 100) / 47;
        camera.resolution = (ce_vec2){333, 150 + (float)test_random(&seed, 50)};
        const ce_vec2 position = {(float)test_random(&seed, 999) / 41, 1.7f};
        const float scale = fminf(STAGE_WIDTH / 333.0f, STAGE_HEIGHT / camera.resolution.y);
        stage_show(s, &camera, "H", position, 20 / (scale * camera.zoom));
        stage_paint(s, &first);
        const ce_vec2 corner = ce_camera_world_to_screen(&camera, &s->view, position);
        const ce_region ink = bounds_of(&first);
        assert_near(ink.y + ink.height - 19, corner.y, 0.501);
        assert_near(ink.x - 1, corner.x, 0.501);
    }
}

static double centre_of_ink(const stage_glyph *glyph) {
    double moment = 0, weight = 0;
    for (int y = 0; y < glyph->source.height; y++) {
        for (int x = 0; x < glyph->source.width; x++) {
            const int ink = stage_ink_at(glyph, x, y);
            moment += ink * (x + 0.5);
            weight += ink;
        }
    }
    return glyph->pixels.x + moment / weight;
}

static void small_text_is_evenly_spaced(void **state) {
    stage *s = *state;
    stage_show(s, NULL, "oooooooooooooooo", (ce_vec2){5, 5}, 9);
    const stage_glyph leftmost = stage_glyph_at(s, 0);
    for (size_t i = 1; i < 16; i++) {
        const stage_glyph glyph = stage_glyph_at(s, i);
        assert_near(centre_of_ink(&glyph) - centre_of_ink(&leftmost), (double)i * 9 * 1253 / 2048,
                    0.2);
    }
}

static void very_large_text_enlarges_a_capped_bitmap(void **state) {
    stage *s = *state;
    s->view = (ce_view){{8000, 8000}, 8000, 8000, 1, false};
    stage_show(s, NULL, "HH", (ce_vec2){0, 0}, CEI_LARGEST_EM);
    const stage_glyph capped = stage_glyph_at(s, 1);
    const int writes = s->writes;
    stage_show(s, NULL, "HH", (ce_vec2){0, 0}, 10 * CEI_LARGEST_EM);
    const stage_glyph large = stage_glyph_at(s, 1);
    assert_int_equal(s->writes, writes);
    assert_near(large.pixels.x, 10 * capped.pixels.x, 0.02);
    assert_near(large.pixels.height, 10 * capped.pixels.height, 0.01);
}

static void extreme_sizes_and_zooms_draw_without_error(void **state) {
    stage *s = *state;
    const float extremes[] = {1e-30f, 1e-3f, 1, 1e6f};
    for (size_t i = 0; i < 16; i++) {
        ce_camera camera = ce_camera_screen();
        camera.zoom = extremes[i / 4];
        stage_show(s, &camera, "HH", (ce_vec2){1, 1}, extremes[i % 4]);
        /* Of very large ones, the second letter is out of view, and the first may be. */
        const bool large = camera.zoom * extremes[i % 4] > 900;
        assert_in_range(s->frame.sprites, large ? 0 : 2, large ? 1 : 2);
    }
}

static void text_glides_from_its_previous_position_unsnapped(void **state) {
    stage *s = *state;
    stage_show(s, NULL, "ab", (ce_vec2){10, 20}, 20);
    const stage_glyph still = stage_glyph_at(s, 1);
    ce_text_style style = ce_text_style_default();
    style.has_previous = true;
    style.previous_position = (ce_vec2){7.25f, 24};
    for (int fixed = 0; fixed <= 1; fixed++) {
        s->interpolates = fixed;
        assert_ok(ce_draw_text(stage_begin(s, NULL), "ab", (ce_vec2){10.25f, 20}, &style));
        assert_ok(stage_end(s));
        const stage_glyph glyph = stage_glyph_at(s, 1);
        assert_near(glyph.pixels.x, still.pixels.x + 0.25 * fixed, 0.001);
        assert_near(glyph.back.x, -3 * fixed, 0.001);
        assert_near(glyph.back.y, 4 * fixed, 0.001);
        assert_memory_equal(&glyph.source, &still.source, sizeof still.source);
    }
}

static void text_keeps_its_place_in_the_world_under_a_gliding_camera(void **state) {
    stage *s = *state;
    s->interpolates = true;
    ce_camera camera = ce_camera_screen();
    stage_show(s, &camera, "a", (ce_vec2){10, 20}, 20);
    const float still = stage_glyph_at(s, 0).pixels.x;
    ce_camera_remember(&camera);
    camera.position.x = 0.3f;
    stage_show(s, &camera, "a", (ce_vec2){10, 20}, 20);
    assert_near(stage_glyph_at(s, 0).pixels.x, still - 0.3, 0.001);
}

static void a_position_that_is_not_finite_is_skipped_and_counted(void **state) {
    stage *s = *state;
    s->interpolates = true;
    ce_pass *pass = stage_begin(s, NULL);
    assert_ok(ce_draw_text(pass, "abc", (ce_vec2){NAN, 0}, NULL));
    assert_ok(ce_draw_text(pass, "abc", (ce_vec2){0, INFINITY}, NULL));
    ce_text_style style = ce_text_style_default();
    style.has_previous = true;
    style.previous_position.x = NAN;
    assert_ok(ce_draw_text(pass, "abc", (ce_vec2){0, 0}, &style));
    assert_ok(stage_end(s));
    assert_int_equal(s->frame.skipped, 3);
    assert_int_equal(s->frame.sprites, 0);
}

static void text_with_no_ink_or_no_size_draws_nothing(void **state) {
    stage *s = *state;
    const char *const texts[] = {"", " \t\n\u00A0", "abc"};
    for (size_t i = 0; i < CE_COUNT_OF(texts); i++) {
        stage_show(s, NULL, texts[i], (ce_vec2){0, 0}, i == 2 ? 0 : 20);
        assert_int_equal(s->frame.sprites + s->frame.skipped, 0);
    }
    assert_int_equal(s->textures, 0);
}

static void the_first_mistake_fails_the_frame(void **state) {
    stage *s = *state;
    const ce_vec2 corner = {0, 0};
    const ce_text_style negative = style_of_size(-2);
    s->resources->problems->strict = true;
    ce_pass *pass = stage_begin(s, NULL);
    assert_fails(ce_draw_text(pass, NULL, corner, NULL), CE_ERROR_ARGUMENT, "text is NULL");
    assert_fails(ce_draw_text(pass, "a", corner, &negative), CE_ERROR_ARGUMENT, "size is -2");
    assert_fails(stage_end(s), CE_ERROR_ARGUMENT, "drawing text: the text is NULL");
    assert_fails(ce_draw_text(pass, "a", corner, NULL), CE_ERROR_STATE, "ce_draw_text");
    assert_fails(ce_draw_text(NULL, "a", corner, NULL), CE_ERROR_ARGUMENT, "pass is NULL");
}

static void earlier_drawing_does_not_change_the_picture(void **state) {
    stage *used = *state;
    for (int i = 0; i < 100; i++)
        stage_show(used, NULL, "\u0416" SAMPLE, (ce_vec2){0.3f, 0}, 5.1f + (float)(i * 37 % 251));
    for (int size = 6; size < 70; size += 7) {
        stage *fresh = stage_create();
        stage_show(fresh, NULL, SAMPLE, (ce_vec2){3, 4}, (float)size);
        stage_paint(fresh, &first);
        stage_destroy(fresh);
        stage_show(used, NULL, SAMPLE, (ce_vec2){3, 4}, (float)size);
        stage_paint(used, &second);
        assert_memory_equal(&first, &second, sizeof first);
    }
}

typedef struct measurer {
    ce_thread thread;
    cei_text *text;
    int mistakes;
} measurer;

/* The font's digits are all as wide as each other. */
static void measure_often(void *data) {
    measurer *self = data;
    static const char *const texts[] = {SAMPLE, "0000"};
    for (int i = 0; i < 3000; i++) {
        char digits[16];
        snprintf(digits, sizeof digits, "%04d", i);
        ce_vec2 size, same;
        if (cei_text_measure(self->text, i % 2 ? digits : SAMPLE, NULL, &size) != CE_OK ||
            cei_text_measure(self->text, texts[i % 2], NULL, &same) != CE_OK || size.x != same.x)
            self->mistakes++;
    }
}

static void other_threads_measure_while_one_draws(void **state) {
    stage *s = *state;
    measurer others[2] = {{.text = s->text}, {.text = s->text}};
    for (size_t i = 0; i < 2; i++)
        assert_ok(ce_thread_start(&others[i].thread, "measurer", measure_often, &others[i]));
    stage_show(s, NULL, SAMPLE, (ce_vec2){0, 0}, 20);
    stage_paint(s, &first);
    for (int i = 0; i < 300; i++) {
        stage_show(s, NULL, SAMPLE, (ce_vec2){0, 0}, 20);
        stage_paint(s, &second);
        assert_int_equal(memcmp(&first, &second, sizeof first), 0);
    }
    for (size_t i = 0; i < 2; i++) ce_thread_join(&others[i].thread);
    assert_int_equal(others[0].mistakes + others[1].mistakes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_default_style_is_white_and_twenty_units),
        stage_test(the_ink_fills_the_measured_box_at_any_origin),
        stage_test(only_the_size_in_pixels_decides_the_picture),
        stage_test(still_text_lands_on_the_nearest_pixel_under_any_upright_camera),
        stage_test(small_text_is_evenly_spaced),
        stage_test(very_large_text_enlarges_a_capped_bitmap),
        stage_test(extreme_sizes_and_zooms_draw_without_error),
        stage_test(text_glides_from_its_previous_position_unsnapped),
        stage_test(text_keeps_its_place_in_the_world_under_a_gliding_camera),
        stage_test(a_position_that_is_not_finite_is_skipped_and_counted),
        stage_test(text_with_no_ink_or_no_size_draws_nothing),
        stage_test(the_first_mistake_fails_the_frame),
        stage_test(earlier_drawing_does_not_change_the_picture),
        stage_test(other_threads_measure_while_one_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
