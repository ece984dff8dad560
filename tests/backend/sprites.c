#include "backend/easel.h"

#include <math.h>

static void assert_quarters(ce_color top_left, ce_color top_right, ce_color bottom_left,
                            ce_color bottom_right) {
    assert_pixel(10, 10, top_left, 0);
    assert_pixel(29, 10, top_right, 0);
    assert_pixel(10, 29, bottom_left, 0);
    assert_pixel(29, 29, bottom_right, 0);
    assert_pixel(9, 9, BLACK, 0);
    assert_pixel(30, 30, BLACK, 0);
}

static void a_sprite_is_placed_flipped_turned_and_cut(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprite = ce_sprite_at(easel_texture(2, 2, (ce_color[]){RED, GREEN, BLUE, WHITE}, 0),
                                    (ce_vec2){20, 20});
    sprite.scale = (ce_vec2){10, 10};
    easel_show(easel_paint_sprite, &sprite);
    assert_quarters(RED, GREEN, BLUE, WHITE);
    sprite.flip_x = true;
    easel_show(easel_paint_sprite, &sprite);
    assert_quarters(GREEN, RED, WHITE, BLUE);
    sprite.flip_x = false;
    sprite.rotation = CE_PI / 2;
    sprite.origin = (ce_vec2){0, 0};
    sprite.position = (ce_vec2){30, 10};
    easel_show(easel_paint_sprite, &sprite);
    assert_quarters(BLUE, RED, WHITE, GREEN);
    sprite.rotation = 0;
    sprite.source = (ce_region){1, 0, 1, 1};
    easel_show(easel_paint_sprite, &sprite);
    easel_assert_block((ce_region){30, 10, 10, 10}, GREEN, BLACK);
    rig_end();
}

static void paint_and_replace(ce_frame_writer *frame, void *data) {
    ce_sprite *sprite = data;
    easel_paint_sprite(frame, sprite);
    ce_texture_release(rig.context, sprite->texture);
    ce_color pixels[4] = {GREEN, GREEN, GREEN, GREEN};
    ce_texture_create(rig.context, &(ce_image){2, 2, (uint8_t *)pixels}, NULL, &sprite->texture);
}

static void a_released_texture_still_shows_in_its_frame(void **state) {
    for (int in_flight = 1; in_flight <= 3; in_flight++) {
        easel_begin(
            &(rig_desc){.context.frames_in_flight = in_flight, .runtime.mode = test_mode(state)});
        ce_sprite sprite = ce_sprite_at(rig_texture(2, 2, RED), (ce_vec2){5, 5});
        easel_show(paint_and_replace, &sprite);
        easel_assert_block((ce_region){4, 4, 2, 2}, RED, BLACK);
        for (int i = 0; i < 6; i++) {
            sprite.position.x++;
            easel_show(easel_paint_sprite, &sprite);
            easel_assert_block((ce_region){5 + i, 4, 2, 2}, GREEN, BLACK);
        }
        assert_int_equal(rig.textures, 1);
        rig_end();
    }
}

static void paint_boxed(ce_frame_writer *frame, void *sprite) {
    ce_camera camera = ce_camera_screen();
    camera.resolution = (ce_vec2){10, 10};
    camera.whole_scale = true;
    ce_draw_sprite(ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera}), sprite);
}

static void nothing_is_drawn_on_the_bars(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprite = ce_sprite_at(rig_texture(100, 100, RED), (ce_vec2){0, 0});
    easel_show(paint_boxed, &sprite);
    easel_assert_block((ce_region){12, 4, 40, 40}, RED, BLACK);
    rig_end();
}

static _Atomic int64_t now;

static int64_t read_clock(void *self) {
    (void)self;
    return now;
}

static void advance_a_quarter(void *self, int64_t step_ns) {
    (void)self;
    now += step_ns / 4;
}

static void a_frame_glides_when_drawn_again_and_uploads_nothing(void **state) {
    easel_begin(&(rig_desc){.context.clock = {read_clock, advance_a_quarter},
                            .runtime = {test_mode(state), {CE_TIMING_FIXED, .step_ns = 4000}}});
    ce_sprite sprite = ce_sprite_at(rig_texture(2, 2, RED), (ce_vec2){45, 5});
    ce_sprite_moved_from(&sprite, (ce_vec2){5, 5});
    for (int i = 0; i < 3; i++) easel_show(easel_paint_sprite, &sprite);
    uint64_t uploaded = 0;
    for (int i = 0; i < 4; i++) {
        easel_show(easel_paint_sprite, &sprite);
        easel_assert_block((ce_region){4 + 10 * i, 4, 2, 2}, RED, BLACK);
        if (i == 0) uploaded = ce_runtime_get_stats(rig.runtime).bytes_uploaded;
    }
    const ce_stats stats = ce_runtime_get_stats(rig.runtime);
    assert_int_equal(stats.frames_redrawn, 3);
    assert_true(uploaded > 0 && stats.bytes_uploaded == uploaded);
    rig_end();
}

enum {
    SPAN = 64 * 48
};

static void paint_span(ce_frame_writer *frame, void *sprites) {
    ce_draw_sprites(ce_frame_begin_pass(frame, NULL), sprites, SPAN);
}

static void a_span_of_many_textures_takes_few_draw_calls(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_texture textures[8];
    for (int i = 0; i < 8; i++)
        textures[i] = rig_texture(1, 1, (ce_color){(uint8_t)(30 * i), 255, 255, 255});
    static ce_sprite sprites[SPAN];
    for (int i = 0; i < SPAN; i++) {
        const div_t at = div(i, 64);
        sprites[i] =
            ce_sprite_at(textures[i % 8], (ce_vec2){(float)at.rem + 0.5f, (float)at.quot + 0.5f});
        sprites[i].tint = (ce_color){255, (uint8_t)at.rem, (uint8_t)at.quot, 255};
    }
    rig.expects_complaints = true;
    sprites[0].position.x = NAN;
    easel_show(paint_span, sprites);
    for (int i = 1; i < SPAN; i++)
        assert_pixel(i % 64, i / 64, ((ce_color){(uint8_t)(i % 8 * 30), i % 64, i / 64, 255}), 0);
    const ce_stats stats = ce_runtime_get_stats(rig.runtime);
    assert_true(stats.draw_calls <= 4 && stats.sprites == SPAN - 1 && stats.draws_skipped == 1);
    rig_end();
}

static ce_result follow_key(void *sprite, ce_tick *tick) {
    ((ce_sprite *)sprite)->position.x += 10 * (float)ce_key_pressed(tick->input, CE_KEY_RIGHT);
    return CE_OK;
}

static void a_key_shows_in_the_very_next_frame(void **state) {
    ce_sprite sprite;
    easel_begin(&(rig_desc){.context.frames_in_flight = 1,
                            .runtime.mode = test_mode(state),
                            .hooks.update = follow_key,
                            .game = &sprite});
    sprite = ce_sprite_at(rig_texture(2, 2, RED), (ce_vec2){5, 5});
    for (int presses = 0; presses < 4; presses++) {
        easel_show(easel_paint_sprite, &sprite);
        easel_assert_block((ce_region){4 + 10 * presses, 4, 2, 2}, RED, BLACK);
        rig_key(CE_KEY_RIGHT, true);
        rig_key(CE_KEY_RIGHT, false);
    }
    rig_end();
}

/* The worker runs by itself here, a step whenever the test moves the clock. */
static void with_a_free_worker_it_shows_once_one_step_has_passed(void **state) {
    (void)state;
    ce_sprite sprite;
    now = 0;
    easel_begin(&(rig_desc){.context = {.frames_in_flight = 1, .clock.now = read_clock},
                            .runtime = {CE_RUN_CONCURRENT, {CE_TIMING_FIXED, CE_MILLISECOND}},
                            .hooks.update = follow_key,
                            .game = &sprite});
    sprite = ce_sprite_at(rig_texture(2, 2, RED), (ce_vec2){5, 5});
    easel_show(easel_paint_sprite, &sprite);
    for (int presses = 1; presses < 4; presses++) {
        rig_key(CE_KEY_RIGHT, true);
        rig_key(CE_KEY_RIGHT, false);
        now += CE_MILLISECOND;
        test_await(ce_runtime_get_stats(rig.runtime).frames_published == (uint64_t)presses);
        rig_step(1);
        easel_assert_block((ce_region){4 + 10 * presses, 4, 2, 2}, RED, BLACK);
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_placed_flipped_turned_and_cut),
        in_both_modes(a_released_texture_still_shows_in_its_frame),
        cmocka_unit_test(nothing_is_drawn_on_the_bars),
        in_both_modes(a_frame_glides_when_drawn_again_and_uploads_nothing),
        cmocka_unit_test(a_span_of_many_textures_takes_few_draw_calls),
        in_both_modes(a_key_shows_in_the_very_next_frame),
        cmocka_unit_test(with_a_free_worker_it_shows_once_one_step_has_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
