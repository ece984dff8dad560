/* What goes through the exactly-once queue: paintings, pixel updates and readbacks. */
#include "backend/easel.h"
#include "support/scratch.h"

typedef struct game {
    _Atomic int64_t now;
    ce_texture canvas;
    int stalled_steps;
    int finishes;
    ce_readback readback;
    ce_color saved;
} game;

static game g;

static int64_t read_clock(void *self) {
    (void)self;
    return g.now;
}

static void make_canvas(void) {
    assert_ok(
        ce_canvas_create(rig.context, &(ce_target_desc){.width = 64, .height = 48}, &g.canvas));
}

static void paint_canvas(ce_frame_writer *frame, void *data) {
    (void)data;
    ce_draw_cover(ce_frame_begin_pass(frame, NULL), g.canvas, (ce_material){0}, NULL, 0);
}

static ce_result paint_rectangle(ce_rect area, ce_color color, ce_blend blend) {
    ce_pass *pass = NULL;
    CE_TRY(ce_paint_begin(rig.context, g.canvas, NULL, &pass));
    ce_draw_rectangle(pass, area, &(ce_shape_style){color, .blend = blend});
    return ce_paint_end(pass);
}

static ce_result add_decal(void *self, ce_tick *tick) {
    (void)self;
    const div_t at = div((int)tick->index - 1, 64);
    if (tick->index < 1 || tick->index > 1000) return CE_OK;
    return paint_rectangle((ce_rect){(float)at.rem, (float)at.quot, 1, 1},
                           (ce_color){50, 0, 0, 255}, CE_BLEND_ADD);
}

/* Returns once the worker has dealt with that step and its frame. */
static void pass_one_step(void) {
    const ce_stats before = ce_runtime_get_stats(rig.runtime);
    g.now += CE_MILLISECOND;
    ce_stats after;
    test_await((after = ce_runtime_get_stats(rig.runtime),
                after.frames_published + after.frames_skipped >
                    before.frames_published + before.frames_skipped));
}

static ce_result watch_calls(void *self, const char *name) {
    (void)self;
    g.finishes += strcmp(name, "finish") == 0;
    for (; strcmp(name, "present") == 0 && g.stalled_steps > 0; g.stalled_steps--) pass_one_step();
    return CE_OK;
}

/* The test steps the worker and platform apart. */
static void begin_apart(ce_result (*update)(void *, ce_tick *)) {
    g = (game){0};
    easel_begin(
        &(rig_desc){.context.clock.now = read_clock,
                    .runtime = {CE_RUN_CONCURRENT, {CE_TIMING_FIXED, .step_ns = CE_MILLISECOND}},
                    .hooks.update = update,
                    .on_call = watch_calls});
    make_canvas();
    easel_show(paint_canvas, NULL);
    pass_one_step();
}

static void a_thousand_decals_made_during_a_stall_appear_once_each(void **state) {
    (void)state;
    begin_apart(add_decal);
    g.stalled_steps = 1000;
    rig_step(1);
    easel_assert_block((ce_region){0}, BLACK, BLACK);
    rig_step(1);
    pass_one_step();
    for (int redraw = 0; redraw < 3; redraw++) {
        rig_step(1);
        for (int i = 0; i < 64 * 48; i++)
            assert_pixel(i % 64, i / 64, ((ce_color){i < 1000 ? 50 : 0, 0, 0, 255}), 0);
    }
    const ce_stats stats = ce_runtime_get_stats(rig.runtime);
    assert_true(stats.frames_superseded > 0 && stats.frames_redrawn >= 2);
    rig_end();
}

static void an_update_leaves_published_frames_as_they_are(void **state) {
    (void)state;
    begin_apart(NULL);
    ce_color pixels[6] = {RED, RED, RED, RED, RED, RED};
    assert_ok(ce_texture_update(rig.context, g.canvas, 5, 7, &(ce_image){3, 2, (uint8_t *)pixels}));
    pass_one_step();
    assert_ok(paint_rectangle((ce_rect){5, 7, 3, 2}, GREEN, CE_BLEND_ALPHA));
    for (int redraw = 0; redraw < 3; redraw++) {
        rig_step(1);
        easel_assert_block((ce_region){5, 7, 3, 2}, RED, BLACK);
    }
    pass_one_step();
    rig_step(1);
    easel_assert_block((ce_region){5, 7, 3, 2}, GREEN, BLACK);
    rig_end();
}

static void await_readback(ce_readback readback, ce_image *image) {
    bool ready = false;
    test_await(
        (easel_try(paint_canvas, NULL), ce_readback_poll(rig.context, readback, &ready), ready));
    assert_ok(ce_readback_get_image(rig.context, readback, image));
    assert_ok(ce_readback_release(rig.context, readback));
}

static void a_readback_sees_what_came_before_it_and_never_drains_the_gpu(void **state) {
    g = (game){0};
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state), .on_call = watch_calls});
    make_canvas();
    easel_show(paint_canvas, NULL);
    ce_readback of_canvas, of_screen, outside;
    assert_ok(paint_rectangle((ce_rect){4, 2, 1, 1}, (ce_color){255, 0, 0, 102}, CE_BLEND_ALPHA));
    assert_ok(ce_readback_create(rig.context, g.canvas, (ce_region){3, 2, 2, 3}, &of_canvas));
    assert_ok(paint_rectangle((ce_rect){3, 4, 1, 1}, GREEN, CE_BLEND_ALPHA));
    assert_ok(
        ce_readback_create(rig.context, (ce_texture){0}, (ce_region){3, 2, 2, 3}, &of_screen));
    assert_ok(ce_readback_create(rig.context, (ce_texture){0}, (ce_region){60, 2, 5, 3}, &outside));
    ce_image image;
    await_readback(of_canvas, &image);
    assert_memory_equal(image.pixels, ((ce_color[6]){[1] = {255, 0, 0, 102}}), 24);
    ce_image_free(&image);
    await_readback(of_screen, &image);
    assert_memory_equal(image.pixels,
                        ((ce_color[6]){BLACK, {102, 0, 0, 255}, BLACK, BLACK, GREEN, BLACK}), 24);
    ce_image_free(&image);
    assert_fails(ce_readback_get_image(rig.context, outside, &image), CE_ERROR_ARGUMENT,
                 "outside the 64x48 of the screen");
    assert_int_equal(g.finishes, 0);
    assert_ok(ce_readback_create(rig.context, g.canvas, (ce_region){0}, &of_canvas));
    assert_ok(ce_readback_create(rig.context, (ce_texture){0}, (ce_region){0}, &of_screen));
    rig_step(1);
    rig_end();
}

static void waiting_for_one_readback_leaves_the_others_their_frame(void **state) {
    g = (game){0};
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    make_canvas();
    for (int round = 0; round < 2; round++) {
        ce_readback of_screen, of_canvas;
        ce_image image;
        assert_ok(
            ce_readback_create(rig.context, (ce_texture){0}, (ce_region){0, 0, 1, 1}, &of_screen));
        assert_ok(ce_readback_create(rig.context, g.canvas, (ce_region){0}, &of_canvas));
        assert_ok(ce_readback_get_image(rig.context, of_canvas, &image));
        ce_image_free(&image);
        assert_ok(paint_rectangle((ce_rect){0, 0, 1, 1}, round ? RED : GREEN, CE_BLEND_ALPHA));
        await_readback(of_screen, &image);
        assert_memory_equal(image.pixels, round ? &RED : &GREEN, 4);
        ce_image_free(&image);
    }
    rig_end();
}

static void nothing_piles_up_while_minimised(void **state) {
    (void)state;
    g = (game){0};
    easel_begin(NULL);
    make_canvas();
    assert_ok(ce_text_set_atlas(rig.context, &(ce_text_atlas_desc){1 << 16, 128}));
    easel_show(paint_canvas, NULL);
    rig.display.minimized = true;
    ce_readback readback = {0};
    for (int i = 0; i < 400; i++) {
        assert_ok(ce_readback_release(rig.context, readback));
        assert_ok(ce_readback_create(rig.context, (ce_texture){0}, (ce_region){0}, &readback));
        ce_text_style style = ce_text_style_default();
        style.size = 60 + (float)i / 8;
        ce_pass *pass = NULL;
        assert_ok(ce_paint_begin(rig.context, g.canvas, NULL, &pass));
        ce_draw_text(pass, "W", (ce_vec2){0, 0}, &style);
        assert_ok(ce_paint_end(pass));
        rig_step(1);
        assert_true(ce_runtime_get_stats(rig.runtime).live_resources < 60);
    }
    rig_end();
}

static void old_paintings_keep_little_memory_and_refuse_draws(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    make_canvas();
    ce_pass *pass = NULL;
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < (round == 19 ? 1100 : 21); i++) {
            assert_ok(ce_paint_begin(rig.context, g.canvas, NULL, &pass));
            for (int j = 0; j < (i == round / 2 ? 20000 : 1); j++)
                ce_draw_circle(pass, (ce_vec2){0, 0}, 1, NULL);
            assert_ok(ce_paint_end(pass));
        }
        rig_step(1);
        assert_true(round == 19 || rig.heap.live_bytes < 3 << 20);
    }
    assert_fails(ce_draw_circle(pass, (ce_vec2){0, 0}, 1, NULL), CE_ERROR_STATE, "has ended");
    rig_end();
}

static ce_result save_canvas(void *self, ce_context *context) {
    (void)self;
    CE_TRY(paint_rectangle((ce_rect){0, 0, 9, 9}, BLUE, CE_BLEND_ALPHA));
    ce_readback readback;
    ce_image image;
    CE_TRY(ce_readback_create(context, g.canvas, (ce_region){0}, &readback));
    CE_TRY(ce_readback_get_image(context, readback, &image));
    memcpy(&g.saved, image.pixels, sizeof g.saved);
    ce_image_free(&image);
    return CE_OK;
}

static void a_canvas_can_be_saved_as_the_game_ends(void **state) {
    g = (game){0};
    easel_begin(
        &(rig_desc){.runtime.mode = test_mode(state), .hooks.deinit_simulation = save_canvas});
    make_canvas();
    easel_show(paint_canvas, NULL);
    assert_ok(ce_paint_begin(rig.context, g.canvas, NULL, &(ce_pass *){NULL}));
    rig_end();
    assert_memory_equal(&g.saved, &BLUE, sizeof g.saved);
}

static ce_result create_past_the_limit(void *self, ce_context *context) {
    (void)self;
    static ce_color pixels[16 * 16];
    for (int i = 0; i < 20; i++)
        CE_TRY(ce_texture_create(context, &(ce_image){16, 16, (uint8_t *)pixels}, NULL,
                                 &(ce_texture){0}));
    return CE_OK;
}

static ce_result create_in_a_job(void *self, ce_context *context) {
    CE_TRY(ce_job_submit(context, (ce_group){0}, &(ce_work){create_past_the_limit, self}, NULL));
    return ce_group_drain(context, (ce_group){0});
}

static void a_full_queue_is_emptied_for_any_thread_in_both_modes(void **state) {
    easel_begin(&(rig_desc){.context.upload_limit = 3000,
                            .runtime.mode = test_mode(state),
                            .hooks = {create_in_a_job, create_past_the_limit}});
    easel_show(NULL, NULL);
    assert_int_equal(rig.textures, 40);
    rig_end();
}

static ce_result save_pictures(void *self, ce_tick *tick) {
    (void)self;
    if (tick->index != 2) return CE_OK;
    CE_TRY(ce_texture_save_png(tick->context, (ce_texture){0}, test_scratch_path("s.png").text));
    CE_TRY(paint_rectangle((ce_rect){1, 0, 1, 1}, BLUE, CE_BLEND_ALPHA));
    return ce_texture_save_png(tick->context, g.canvas, test_scratch_path("c.png").text);
}

static void assert_file_starts_with(const char *name, const ce_color pixels[3]) {
    ce_image image;
    assert_ok(ce_image_load(NULL, test_scratch_path(name).text, &image));
    assert_memory_equal(image.pixels, pixels, 3 * sizeof *pixels);
    ce_image_free(&image);
    assert_ok(ce_file_remove(test_scratch_path(name).text));
}

static void one_call_saves_the_screen_or_a_canvas(void **state) {
    g = (game){0};
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state), .hooks.update = save_pictures});
    make_canvas();
    assert_ok(paint_rectangle((ce_rect){0, 0, 1, 1}, RED, CE_BLEND_ALPHA));
    for (int i = 0; i < 4; i++) easel_show(paint_canvas, NULL);
    assert_file_starts_with("c.png", (ce_color[3]){RED, BLUE});
    assert_file_starts_with("s.png", (ce_color[3]){RED, BLACK, BLACK});
    assert_fails(ce_texture_save_png(rig.context, g.canvas, test_scratch_path("no/c.png").text),
                 CE_ERROR_NOT_FOUND, "c.png");
    rig_end();
}

static void paintings_that_are_never_ended_warn_once(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    make_canvas();
    for (int i = 0; i < 200; i++) assert_ok(paint_rectangle((ce_rect){0}, RED, CE_BLEND_ALPHA));
    assert_int_equal(rig.complaints, 0);
    rig.expects_complaints = true;
    for (int i = 0; i < 200; i++)
        assert_ok(ce_paint_begin(rig.context, g.canvas, NULL, &(ce_pass *){NULL}));
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_decals_made_during_a_stall_appear_once_each),
        cmocka_unit_test(an_update_leaves_published_frames_as_they_are),
        in_both_modes(a_readback_sees_what_came_before_it_and_never_drains_the_gpu),
        in_both_modes(waiting_for_one_readback_leaves_the_others_their_frame),
        cmocka_unit_test(nothing_piles_up_while_minimised),
        cmocka_unit_test(old_paintings_keep_little_memory_and_refuse_draws),
        in_both_modes(a_canvas_can_be_saved_as_the_game_ends),
        in_both_modes(a_full_queue_is_emptied_for_any_thread_in_both_modes),
        in_both_modes(one_call_saves_the_screen_or_a_canvas),
        cmocka_unit_test(paintings_that_are_never_ended_warn_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
