/* Lights and effects in whole runs: their cost, their memory, and what goes wrong. */
#include "studio.h"

static int light_count;
static float value; /* Of one number in each call, for paint_odd(). */
static void (*painter)(ce_frame_writer *frame);

static ce_result create(void *game, ce_context *context) {
    (void)game;
    return ce_fx_create(context, &fx);
}

static ce_result prepare(void *game, ce_frame_writer *frame) {
    (void)game;
    painter(frame);
    return CE_OK;
}

static rig_desc desc_for(void (*paint)(ce_frame_writer *), ce_run_mode mode) {
    painter = paint;
    return (rig_desc){.runtime.mode = mode,
                      .hooks = {.init_simulation = create, .prepare_render_frame = prepare},
                      .on_draw = studio_count};
}

static void paint_split_screen(ce_frame_writer *frame) {
    for (int half = 0; half < 2; half++) {
        ce_camera camera = ce_camera_screen();
        camera.viewport = (ce_rect){0.5f * (float)half, 0, 0.5f, 1};
        const ce_pass_desc desc = {.camera = &camera, .clear = true, .clear_color = grey(0.5)};
        ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, &desc, NULL);
        for (int i = 0; i < light_count; i++)
            ce_draw_light(pass, &(ce_light){{(float)(i % 8), 24}, 60, grey(0.02)});
        ce_draw_caster_rectangle(pass, (ce_rect){14, 10, 4, 28});
        ce_draw_caster_circle(pass, (ce_vec2){4, 4}, 2);
        ce_fx_bloom(fx, pass, 1, NULL);
        ce_fx_grade(fx, pass, &(ce_grade){.saturation = 0.2f});
        ce_fx_vignette(fx, pass, 0.3f, BLACK);
    }
}

static void paint_everything(ce_frame_writer *frame) {
    ce_frame_begin_pass(frame, NULL);
    paint_split_screen(frame);
    const ce_fade fade = {.picture = ce_fx_capture(fx, frame)};
    ce_pass *next = ce_frame_begin_pass(frame, NULL);
    ce_fx_blur(fx, next, 8);
    ce_fx_fade(fx, next, 0.5f, &fade);
}

static void a_split_screen_with_200_lights_takes_few_draws_and_no_memory(void **state) {
    light_count = 200;
    rig_desc desc = desc_for(paint_split_screen, test_mode(state));
    desc.opengl = true;
    rig_begin(&desc);
    rig.keeps_pictures = true;
    test_await((rig_step(1), ce_runtime_get_stats(rig.runtime).frames_presented > 2));
    for (int half = 0; half < 2; half++) {
        assert_true(easel_pixel(32 * half + 6, 24).r > 150);
        assert_pixel(32 * half + 28, 24, BLACK, 12);
    }
    assert_in_range(cost.draws, 22, 24);
    rig_end();

    desc.opengl = false;
    rig_begin(&desc);
    test_await((rig_step(1), ce_runtime_get_stats(rig.runtime).frames_presented > 20));
    const uint64_t graphs = ce_runtime_get_stats(rig.runtime).graphs_compiled;
    /* The worker may first need its second and third frames at any time, and each then grows. */
    int rounds_that_allocate = 0;
    for (int round = 0; round < 8; round++) {
        const long long requests = rig.heap.requests;
        const uint64_t until = ce_runtime_get_stats(rig.runtime).frames_presented + 20;
        test_await((rig_step(1), ce_runtime_get_stats(rig.runtime).frames_presented > until));
        rounds_that_allocate += rig.heap.requests != requests;
    }
    assert_in_range(rounds_that_allocate, 0, test_mode(state) == CE_RUN_SEQUENTIAL ? 0 : 4);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).graphs_compiled, graphs);
    rig_end();
}

static void targets_that_are_no_longer_used_are_released(void **state) {
    (void)state;
    light_count = 1;
    const rig_desc desc = desc_for(paint_split_screen, CE_RUN_SEQUENTIAL);
    rig_begin(&desc);
    rig_step(4);
    const uint64_t resources = ce_runtime_get_stats(rig.runtime).live_resources;
    painter = paint_everything;
    rig_step(4);
    assert_true(ce_runtime_get_stats(rig.runtime).live_resources > resources);
    painter = paint_split_screen;
    rig_step(70);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).live_resources, resources);
    assert_ok(ce_fx_destroy(fx));
    rig_end();
}

static void any_size_of_window_is_lit_while_frames_are_in_flight(void **state) {
    static const ce_display_state displays[] = {
        {1, 1}, {0, 0, .minimized = true}, {0, 0}, {3, 700, 1.5f}, {9000, 5000, 3}, {64, 48}};
    light_count = 2;
    const rig_desc desc = desc_for(paint_everything, test_mode(state));
    rig_begin(&desc);
    for (size_t i = 0; i < CE_COUNT_OF(displays); i++) {
        rig.display = displays[i];
        const uint64_t until = ce_runtime_get_stats(rig.runtime).frames_presented + 3;
        rig_step(3);
        if (displays[i].pixel_width > 0)
            test_await((rig_step(1), ce_runtime_get_stats(rig.runtime).frames_presented > until));
    }
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 0);
    assert_true(cost.passes > 20);
    rig_end();
}

static ce_result draw_shaded_lights(void *data, ce_pass *part, size_t begin, size_t end) {
    (void)data;
    for (size_t i = begin; i < end; i++) {
        CE_TRY(ce_draw_light(part, &(ce_light){{9, 9}, 40, WHITE}));
        CE_TRY(ce_draw_caster_circle(part, (ce_vec2){900, 20}, 2));
    }
    return CE_OK;
}

static void paint_in_parallel(ce_frame_writer *frame) {
    ce_pass_record_parallel(ce_fx_begin_lit_pass(fx, frame, NULL, NULL), CE_LIGHT_LIMIT + 5,
                            draw_shaded_lights, NULL);
}

static void every_light_counts_when_threads_add_them_at_once(void **state) {
    (void)state;
    const rig_desc desc = desc_for(paint_in_parallel, CE_RUN_SEQUENTIAL);
    rig_begin(&desc);
    rig.expects_complaints = true;
    rig_step(10);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 10 * 5);
    rig_end();
}

static void each_refused_allocation_ends_the_run_cleanly(void **state) {
    (void)state;
    light_count = 2;
    rig_desc desc = desc_for(paint_everything, CE_RUN_SEQUENTIAL);
    desc.context.no_threads = true;
    ce_result result = CE_ERROR_MEMORY;
    int refusals = 0;
    for (bool refused = true; refused; refusals++) {
        assert_ok(rig_create(&desc));
        rig.expects_complaints = true;
        rig.heap.refuse_request = rig.heap.requests + refusals + 1;
        result = ce_runtime_begin(rig.runtime);
        if (result == CE_OK) result = ce_runtime_step(rig.runtime);
        refused = rig.heap.requests >= rig.heap.refuse_request;
        rig.heap.refuse_request = 0;
        ce_runtime_end(rig.runtime);
        assert_int_equal(result, refused ? CE_ERROR_MEMORY : CE_OK);
        rig_destroy();
    }
    assert_true(refusals > 100);
}

static void paint_odd(ce_frame_writer *frame) {
    ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, NULL, &(ce_lighting){.haze = value});
    assert_ok(ce_draw_light(pass, &(ce_light){{9, 9}, 40, WHITE}));
    assert_ok(ce_draw_light(pass, &(ce_light){{value, 9}, 40, WHITE}));
    assert_ok(ce_draw_light(pass, &(ce_light){{9, 9}, value, WHITE}));
    assert_ok(ce_draw_light(
        pass,
        &(ce_light){
            {9, 9}, 40, WHITE, value, value, value, value, .height = value, .turned = value}));
    assert_ok(ce_draw_caster_circle(pass, (ce_vec2){20, 20}, value));
    assert_ok(ce_draw_caster_segment(pass, (ce_vec2){20, 20}, (ce_vec2){value, 0}));
    assert_ok(ce_fx_bloom(fx, pass, 1, &(ce_bloom){value, value}));
    assert_ok(ce_fx_blur(fx, pass, value));
    assert_ok(ce_fx_grade(fx, pass, &(ce_grade){value, value, value}));
    assert_ok(ce_fx_vignette(fx, pass, value, BLACK));
    assert_ok(ce_fx_fade(fx, pass, 0.5f, &(ce_fade){CE_FADE_IRIS, .center = &(ce_vec2){value, 0}}));

    ce_camera camera = ce_camera_at((ce_vec2){value, 0});
    camera.zoom = value;
    pass = ce_fx_begin_lit_pass(fx, frame, &(ce_pass_desc){.camera = &camera}, NULL);
    assert_ok(ce_draw_light(pass, &(ce_light){{value, 0}, 40, WHITE}));
}

static void bad_values_are_skipped_and_reported(void **state) {
    (void)state;
    static const float values[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e30f, 1e9f, 1e-30f, -1, 0};
    rig_desc desc = desc_for(paint_odd, CE_RUN_SEQUENTIAL);
    value = 1;
    rig_begin(&desc);
    rig.expects_complaints = true;
    for (size_t i = 0; i < CE_COUNT_OF(values); i++) {
        const uint64_t problems = ce_runtime_get_stats(rig.runtime).problems;
        value = values[i];
        rig_step(1);
        if (!isfinite(value))
            assert_int_equal(ce_runtime_get_stats(rig.runtime).problems - problems, 14);
    }
    rig_end();
}

static void paint_too_much(ce_frame_writer *frame) {
    ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, NULL, NULL);
    for (int i = 0; i < CE_LIGHT_LIMIT + 3; i++)
        assert_ok(ce_draw_light(pass, &(ce_light){{9, 9}, 40, WHITE}));
    assert_ok(ce_draw_light(pass, &(ce_light){{900, 9}, 40, WHITE}));
    for (int i = 0; i < CE_SHADOW_LIMIT / CE_LIGHT_LIMIT + 1; i++)
        assert_ok(ce_draw_caster_circle(pass, (ce_vec2){20, 20}, 2));
}

static void what_is_past_a_limit_is_left_out_and_reported(void **state) {
    (void)state;
    const rig_desc desc = desc_for(paint_too_much, CE_RUN_SEQUENTIAL);
    rig_begin(&desc);
    rig.expects_complaints = true;
    rig_step(1);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 3 + 1);
    assert_int_equal(cost.passes, 4);
    rig_end();
}

static void light_a_plain_pass(ce_frame_writer *frame) {
    ce_draw_light(ce_frame_begin_pass(frame, NULL), &(ce_light){{9, 9}, 40, WHITE});
}

static void forget_the_fx(ce_frame_writer *frame) {
    ce_fx_bloom(NULL, ce_frame_begin_pass(frame, NULL), 1, NULL);
}

static void light_in_3d(ce_frame_writer *frame) {
    const ce_mat4 projection = ce_mat4_identity();
    assert_null(ce_fx_begin_lit_pass(fx, frame, &(ce_pass_desc){.projection = &projection}, NULL));
}

static ce_result fade_a_part(void *data, ce_pass *part, size_t begin, size_t end) {
    (void)data, (void)begin, (void)end;
    return ce_fx_fade(fx, part, 1, NULL);
}

static void fade_in_parallel(ce_frame_writer *frame) {
    ce_pass_record_parallel(ce_frame_begin_pass(frame, NULL), 4, fade_a_part, NULL);
}

static void destroy_too_early(ce_frame_writer *frame) {
    ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, NULL, NULL);
    assert_fails(ce_fx_destroy(fx), CE_ERROR_STATE, "being prepared");
    ce_draw_light(pass, NULL);
}

static void misuse_ends_the_run_with_its_cause(void **state) {
    (void)state;
    const struct {
        void (*paint)(ce_frame_writer *frame);
        ce_result result;
        const char *cause;
    } cases[] = {{light_a_plain_pass, CE_ERROR_STATE, "not from ce_fx_begin_lit_pass"},
                 {forget_the_fx, CE_ERROR_ARGUMENT, "ce_fx_bloom: fx is NULL"},
                 {light_in_3d, CE_ERROR_ARGUMENT, "projection"},
                 {fade_in_parallel, CE_ERROR_STATE, "not a paint pass or a part"},
                 {destroy_too_early, CE_ERROR_ARGUMENT, "the light is NULL"}};
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const rig_desc desc = desc_for(cases[i].paint, CE_RUN_SEQUENTIAL);
        rig_begin(&desc);
        assert_fails(ce_runtime_step(rig.runtime), cases[i].result, cases[i].cause);
        assert_ok(ce_fx_destroy(fx));
        easel_end_failed(cases[i].result);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(a_split_screen_with_200_lights_takes_few_draws_and_no_memory),
        in_both_modes(any_size_of_window_is_lit_while_frames_are_in_flight),
        cmocka_unit_test(every_light_counts_when_threads_add_them_at_once),
        cmocka_unit_test(targets_that_are_no_longer_used_are_released),
        cmocka_unit_test(each_refused_allocation_ends_the_run_cleanly),
        cmocka_unit_test(bad_values_are_skipped_and_reported),
        cmocka_unit_test(what_is_past_a_limit_is_left_out_and_reported),
        cmocka_unit_test(misuse_ends_the_run_with_its_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
