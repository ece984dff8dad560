/* A problem is counted and logged once, and the game goes on, unless the context is strict. */
#include "context/context.h"
#include "support/rig.h"

#include <math.h>

static ce_result report_a_drifting_value(void *game, ce_tick *tick) {
    (void)game;
    const double speed = -0.25 * (double)tick->index * 1e5 + 3;
    ce_report_problem(tick->context, ce_fail(CE_ERROR_ARGUMENT, "the hero's speed is %g", speed));
    return CE_OK;
}

static void a_problem_is_counted_each_time_and_logged_once(void **state) {
    rig_begin(
        &(rig_desc){.runtime.mode = test_mode(state), .hooks.update = report_a_drifting_value});
    rig.expects_complaints = true;
    rig_step(100);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 100);
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

static void names_tell_problems_apart_up_to_a_limit(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    rig.expects_complaints = true;
    for (int i = 0; i < 2000; i++) {
        assert_ok(ce_report_problem(
            rig.context, ce_fail(CE_ERROR_FORMAT, "the game's 'level%d.tmx' is damaged", i / 2)));
        assert_int_equal(rig.complaints, i / 2 < 256 ? i / 2 + 1 : 257);
    }
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 2000);
    rig_end();
}

static void values_do_not_tell_warnings_apart_and_numbered_files_do(void **state) {
    (void)state;
    rig_begin(&(rig_desc){.context.strict = true});
    rig.expects_complaints = true;
    const double values[] = {3, -0.25, 1e30, -1e-30, NAN, -NAN, INFINITY, -INFINITY};
    for (int i = 0; i < (int)CE_COUNT_OF(values); i++)
        ce_report_warning(rig.context, "(%g, %g) is outside %dx%d", values[i], 1.0, i, 2 * i);
    assert_int_equal(rig.complaints, 1);
    for (int i = 0; i < 12; i++) {
        ce_report_warning(rig.context, "maps/level%d.tmx:%d: a tile is missing", i % 3, i);
        ce_report_warning(rig.context, "%d.ogg: the file is damaged", i % 2);
    }
    assert_int_equal(rig.complaints, 1 + 3 + 2);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 0);
    rig_end();
}

static void success_and_a_lack_of_memory_are_no_problems(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    assert_ok(ce_report_problem(rig.context, CE_OK));
    assert_fails(ce_report_problem(rig.context, ce_fail(CE_ERROR_MEMORY, "no room")),
                 CE_ERROR_MEMORY, "no room");
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 0);
    rig_end();
}

static void a_strict_run_fails_even_if_the_result_is_ignored(void **state) {
    assert_ok(rig_create(&(rig_desc){.context.strict = true,
                                     .runtime = {test_mode(state), .tick_limit = 9},
                                     .hooks.update = report_a_drifting_value}));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_ARGUMENT,
                 "strict mode: the hero's speed is 3");
    assert_int_equal(ce_runtime_get_stats(rig.runtime).updates, 1);
    rig_destroy();
}

static ce_result report_at_the_end(void *game, ce_context *context) {
    (void)game;
    ce_report_problem(context, ce_fail(CE_ERROR_IO, "the disk is full"));
    return CE_OK;
}

static void a_strict_run_fails_on_a_problem_in_its_cleanup(void **state) {
    (void)state;
    assert_ok(rig_create(&(rig_desc){.context.strict = true,
                                     .runtime.tick_limit = 1,
                                     .hooks.deinit_platform = report_at_the_end}));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_IO, "the disk is full");
    rig_destroy();
}

static ce_result skip_a_draw(void *game, ce_frame_writer *frame) {
    (void)game;
    ce_pass_skip_draw(ce_frame_begin_pass(frame, NULL), ce_fail(CE_ERROR_FORMAT, "a bad tile"));
    return CE_OK;
}

static void a_skipped_draw_is_counted_or_fails_a_strict_frame(void **state) {
    (void)state;
    rig_desc desc = {.runtime.tick_limit = 3, .hooks.prepare_render_frame = skip_a_draw};
    assert_ok(rig_create(&desc));
    rig.expects_complaints = true;
    assert_ok(ce_runtime_run(rig.runtime));
    assert_int_equal(ce_runtime_get_stats(rig.runtime).draws_skipped, 3);
    assert_int_equal(rig.complaints, 1);
    rig_destroy();

    desc.context.strict = true;
    assert_ok(rig_create(&desc));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_FORMAT, "prepare_render_frame: a bad tile");
    rig_destroy();
}

static ce_result fail_with(void *code, ce_context *context) {
    (void)context;
    return ce_fail(*(ce_result *)code, "the job went wrong");
}

static ce_result submit_a_failing_job(void *code, ce_context *context) {
    return ce_job_submit(context, (ce_group){0}, &(ce_work){fail_with, code}, NULL);
}

static void a_job_that_nobody_waits_for_ends_the_run_unless_content_is_to_blame(void **state) {
    ce_result codes[] = {CE_ERROR_IO,     CE_ERROR_FORMAT, CE_ERROR_NOT_FOUND,    CE_ERROR_LIMIT,
                         CE_ERROR_FAILED, CE_ERROR_MEMORY, CE_ERROR_STALE_HANDLE, CE_ERROR_THREAD};
    for (size_t i = 0; i < 2 * CE_COUNT_OF(codes); i++) {
        const bool strict = i % 2, survives = i / 2 < 4 && !strict;
        assert_ok(rig_create(&(rig_desc){.context.strict = strict,
                                         .runtime = {test_mode(state), .tick_limit = 3},
                                         .hooks.init_simulation = submit_a_failing_job,
                                         .game = &codes[i / 2]}));
        rig.expects_complaints = true;
        assert_int_equal(ce_runtime_run(rig.runtime), survives ? CE_OK : codes[i / 2]);
        if (survives) assert_int_equal(rig.complaints, 1);
        rig_destroy();
    }
}

static ce_result refuse_fullscreen(void *titles, const char *name) {
    *(int *)titles += strcmp(name, "set_title") == 0;
    return strcmp(name, "set_fullscreen") == 0 ? ce_fail(CE_ERROR_PLATFORM, "no monitor") : CE_OK;
}

static void the_game_goes_on_without_a_setting_that_the_display_refuses(void **state) {
    (void)state;
    int titles = 0;
    rig_begin(&(rig_desc){.game = &titles, .on_call = refuse_fullscreen});
    rig.expects_complaints = true;
    assert_ok(ce_window_set_fullscreen(rig.context, true));
    rig_step(2);
    assert_ok(ce_window_set_title(rig.context, "still here"));
    rig_step(1);
    assert_int_equal(titles, 1);
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

static bool (*real_hurry)(void *self);
static int hurries;

/* For the waiting thread, this is what a suspension of the whole process looks like. */
static bool hurry_after_a_suspension(void *context) {
    if (hurries++ > 0) return real_hurry(context);
    ce_time_sleep(5 * CE_SECOND + 200 * CE_MILLISECOND);
    return true;
}

static ce_result overfill_the_queue(void *canvas, ce_tick *tick) {
    static uint8_t pixels[16 * 16 * 4];
    for (int i = 0; i < (tick->index > 0 ? 3 : 0); i++)
        CE_TRY(ce_texture_update(tick->context, *(ce_texture *)canvas, 0, 0,
                                 &(ce_image){16, 16, pixels}));
    return CE_OK;
}

static void a_suspension_does_not_use_up_the_wait_for_room_to_upload(void **state) {
    (void)state;
    ce_texture canvas;
    rig_begin(&(rig_desc){.context.upload_limit = 1500,
                          .runtime.mode = CE_RUN_CONCURRENT,
                          .hooks.update = overfill_the_queue,
                          .game = &canvas});
    canvas = rig_texture(16, 16, ce_color_hex(0));
    rig_step(1); /* Once there is a frame, updates wait for the next. */
    real_hurry = rig.context->resources.hurry;
    rig.context->resources.hurry = hurry_after_a_suspension;
    rig_step(1);
    assert_true(hurries > 1);
    rig_end();
}

enum {
    GPU_LIMIT = 64,
    TOO_WIDE = 100
};

static void (*real_get_integer)(unsigned name, int *value);

static void get_integer_of_a_small_gpu(unsigned name, int *value) {
    real_get_integer(name, value);
    if (name == 0x0D33) *value = GPU_LIMIT; /* GL_MAX_TEXTURE_SIZE */
}

static ce_graphics_function shrink_the_gpu(const char *name, ce_graphics_function real) {
    if (strcmp(name, "glGetIntegerv") != 0) return real;
    real_get_integer = (void (*)(unsigned, int *))real;
    return (ce_graphics_function)get_integer_of_a_small_gpu;
}

/* Each is drawn eight rows below the last. The third is a target. */
static ce_result draw_three_textures(void *game, ce_frame_writer *frame) {
    const ce_texture *textures = game;
    ce_frame_begin_pass(frame, &(ce_pass_desc){.target = textures[2],
                                               .clear = true,
                                               .clear_color = ce_color_hex(0x0000ff)});
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (int i = 0; i < 3; i++) {
        ce_sprite sprite = ce_sprite_at(textures[i], (ce_vec2){0, 8 * (float)i});
        sprite.origin = (ce_vec2){0, 0};
        ce_draw_sprite(pass, &sprite);
    }
    return CE_OK;
}

static void what_was_made_too_large_for_the_gpu_before_the_run_is_cropped(void **state) {
    ce_texture textures[3];
    ce_color pixels[4][TOO_WIDE];
    for (int i = 0; i < 4 * TOO_WIDE; i++)
        pixels[i / TOO_WIDE][i % TOO_WIDE] =
            (ce_color){(uint8_t)(i % TOO_WIDE), (uint8_t)(i / TOO_WIDE), 0, 255};
    const ce_image image = {TOO_WIDE, 4, .pixels = (uint8_t *)pixels};
    const ce_image sliver = {4, 1, .pixels = image.pixels};
    assert_ok(rig_create(&(rig_desc){.opengl = true,
                                     .runtime.mode = test_mode(state),
                                     .hooks.prepare_render_frame = draw_three_textures,
                                     .game = textures,
                                     .replace_gl = shrink_the_gpu}));
    rig.keeps_pictures = rig.expects_complaints = true;
    assert_ok(ce_texture_create(rig.context, &image, NULL, &textures[0]));
    assert_ok(ce_canvas_create(rig.context, &(ce_target_desc){"a", TOO_WIDE, 4}, &textures[1]));
    assert_ok(ce_texture_update(rig.context, textures[1], 0, 0, &image));
    assert_ok(ce_texture_update(rig.context, textures[1], GPU_LIMIT + 1, 0, &sliver));
    assert_ok(ce_target_create(rig.context, &(ce_target_desc){"b", 8, TOO_WIDE}, &textures[2]));
    assert_ok(ce_texture_release(rig.context, rig_texture(1, TOO_WIDE, ce_color_hex(0))));

    assert_ok(ce_runtime_begin(rig.runtime));
    rig_step(2);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 4);
    ce_vec2 size;
    assert_ok(ce_texture_get_size(rig.context, textures[0], &size));
    assert_true(size.x == GPU_LIMIT && size.y == 4);
    const ce_color(*shown)[64] = (const void *)rig.picture.pixels;
    assert_memory_equal(&shown[3][60], &pixels[3][60], sizeof(ce_color));
    assert_memory_equal(&shown[8 + 3][60], &pixels[3][60], sizeof(ce_color));
    assert_int_equal(shown[40][4].b, 255);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(a_problem_is_counted_each_time_and_logged_once),
        cmocka_unit_test(names_tell_problems_apart_up_to_a_limit),
        cmocka_unit_test(values_do_not_tell_warnings_apart_and_numbered_files_do),
        cmocka_unit_test(success_and_a_lack_of_memory_are_no_problems),
        in_both_modes(a_strict_run_fails_even_if_the_result_is_ignored),
        cmocka_unit_test(a_strict_run_fails_on_a_problem_in_its_cleanup),
        cmocka_unit_test(a_skipped_draw_is_counted_or_fails_a_strict_frame),
        in_both_modes(a_job_that_nobody_waits_for_ends_the_run_unless_content_is_to_blame),
        cmocka_unit_test(the_game_goes_on_without_a_setting_that_the_display_refuses),
        cmocka_unit_test(a_suspension_does_not_use_up_the_wait_for_room_to_upload),
        in_both_modes(what_was_made_too_large_for_the_gpu_before_the_run_is_cropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
