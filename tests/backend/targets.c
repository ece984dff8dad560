#include "backend/easel.h"

#include <GL/glcorearb.h>

static const ce_material plain = {0};

static struct {
    ce_texture textures[2], targets[6];
    ce_material materials[2];
    size_t count;
} scene;

static void make_targets(const ce_target_desc *desc) {
    for (size_t i = 0; i < CE_COUNT_OF(scene.targets); i++)
        assert_ok(ce_target_create(rig.context, desc, &scene.targets[i]));
}

static ce_pass *begin_on(ce_frame_writer *frame, ce_texture target) {
    return ce_frame_begin_pass(frame, &(ce_pass_desc){.target = target});
}

static void paint_things(ce_frame_writer *frame, void *target) {
    const ce_texture through = *(const ce_texture *)target;
    ce_pass *screen = ce_frame_begin_pass(
        frame, &(ce_pass_desc){.clear = true, .clear_color = {30, 60, 90, 255}});
    if (through.id) ce_draw_cover(screen, through, plain, NULL, 0);
    ce_pass *pass = begin_on(frame, through);
    uint64_t seed = 7;
    for (int i = 0; i < 30; i++) {
        /* On half pixels, where the two could settle ties differently. */
        const ce_vec2 at = {(float)test_random(&seed, 128) / 2, (float)test_random(&seed, 96) / 2};
        ce_sprite sprite = ce_sprite_at(scene.textures[i % 2], at);
        sprite.scale = (ce_vec2){2, 3};
        sprite.rotation = i % 3 ? 0 : (float)i;
        sprite.tint = easel_any_color(&seed);
        ce_draw_sprite(pass, &sprite);
        if (i % 5 == 0) ce_draw_circle(pass, at, 5, &(ce_shape_style){easel_any_color(&seed)});
    }
    const ce_vertex line[] = {{{0, 40.5f}, .color = WHITE}, {{64, 40.5f}, .color = WHITE}};
    if (scene.materials[1].id)
        ce_draw_mesh(pass, &(ce_mesh){{0}, line, 2, .material = scene.materials[1]});
    ce_draw_text(pass, "Aø", (ce_vec2){3, 3}, NULL);
}

static void drawing_through_a_target_equals_drawing_directly(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    uint64_t seed = 2;
    ce_color pixels[9];
    for (int i = 0; i < 9; i++) pixels[i] = easel_any_color(&seed);
    for (int i = 0; i < 2; i++) scene.textures[i] = easel_texture(3, 3, pixels, (ce_filter)i);
    easel_show(paint_things, &(ce_texture){0});
    ce_color *direct = easel_keep();
    const ce_target_desc descs[] = {
        {0}, {.width = 64, .height = 48, .filter = CE_FILTER_LINEAR}, {.high_range = true}};
    for (size_t i = 0; i < CE_COUNT_OF(descs); i++) {
        make_targets(&descs[i]);
        for (int round = 0; round < 2; round++) easel_show(paint_things, &scene.targets[0]);
        easel_assert_same(direct, 2);
    }
    free(direct);
    rig_end();
}

/* Last first, and with a pass that nothing reads. */
static void paint_chain(ce_frame_writer *frame, void *data) {
    (void)data;
    ce_draw_cover(ce_frame_begin_pass(frame, NULL), scene.targets[scene.count - 1], plain, NULL, 0);
    for (size_t i = scene.count; i-- > 0;) {
        ce_pass *pass = begin_on(frame, scene.targets[i]);
        if (i > 0) ce_draw_cover(pass, scene.targets[i - 1], scene.materials[0], NULL, 0);
        if (i == 0)
            ce_draw_rectangle(pass, (ce_rect){2, 3, 10, 20}, &(ce_shape_style){{10, 0, 0, 255}});
    }
    ce_draw_rectangle(begin_on(frame, scene.targets[5]), (ce_rect){0, 0, 9, 9}, NULL);
}

static void a_chain_is_ordered_shares_two_textures_and_is_compiled_once(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    make_targets(NULL);
    scene.materials[0] = easel_material(&(ce_pipeline_desc){
        .fragment.text = "vec4 shade() { return ce_sample(ce_uv) * vec4(2, 1, 1, 1); }"});
    scene.count = 5;
    long long requests = 0;
    for (int i = 0; i < 8; i++) {
        if (i == 4) requests = rig.heap.requests;
        easel_show(paint_chain, NULL);
        easel_assert_block((ce_region){2, 3, 10, 20}, (ce_color){160, 0, 0, 255}, BLACK);
    }
    assert_int_equal(rig.heap.requests, requests);
    assert_int_equal(rig.textures, 2);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).draw_calls, 8 * 6);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).graphs_compiled, 1);
    scene.count = 1;
    for (int i = 0; i < 70; i++) easel_show(paint_chain, NULL);
    easel_assert_block((ce_region){2, 3, 10, 20}, (ce_color){10, 0, 0, 255}, BLACK);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).graphs_compiled, 2);
    assert_int_equal(rig.textures, 1);
    rig_end();
}

static void paint_far_corner(ce_frame_writer *frame, void *data) {
    (void)data;
    const ce_vec2 size = ce_frame_get_view(frame)->size;
    ce_draw_rectangle(begin_on(frame, scene.targets[0]), (ce_rect){size.x - 6, size.y - 4, 4, 2},
                      NULL);
    const ce_sprite sprite = ce_sprite_at(scene.targets[0], ce_vec2_scale(size, 0.5f));
    ce_draw_sprite(ce_frame_begin_pass(frame, NULL), &sprite);
}

static void a_target_follows_the_window_and_leaves_no_old_sizes_behind(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    make_targets(&(ce_target_desc){.scale = 0.5f});
    for (int side = 20; side < 60; side += 2) {
        assert_ok(ce_window_set_size(rig.context, side + 10, side));
        easel_show(paint_far_corner, NULL);
        easel_assert_block((ce_region){side + 4, side - 4, 4, 2}, WHITE, BLACK);
        assert_true(rig.textures <= 4);
    }
    rig_end();
}

static void paint_first_target(ce_frame_writer *frame, void *target) {
    begin_on(frame, *(const ce_texture *)target);
    ce_draw_cover(ce_frame_begin_pass(frame, NULL), *(const ce_texture *)target, plain, NULL, 0);
}

static void targets_that_take_turns_keep_their_memory(void **state) {
    (void)state;
    easel_begin(NULL);
    for (int i = 0; i < 2; i++)
        assert_ok(ce_target_create(rig.context, &(ce_target_desc){.width = 5 + i, .height = 5},
                                   &scene.targets[i]));
    long long requests = 0;
    for (int i = 0; i < 12; i++) {
        if (i == 4) requests = rig.heap.requests;
        easel_show(paint_first_target, &scene.targets[i % 2]);
    }
    assert_int_equal(rig.heap.requests, requests);
    rig_end();
}

static void paint_bright(ce_frame_writer *frame, void *data) {
    (void)data;
    ce_pass *pass = begin_on(frame, scene.targets[0]);
    for (int i = 0; i < 4; i++)
        ce_draw_rectangle(pass, (ce_rect){0, 0, 5, 5},
                          &(ce_shape_style){{200, 0, 0, 255}, .blend = CE_BLEND_ADD});
    ce_sprite dimmed = ce_sprite_at(scene.targets[0], (ce_vec2){32, 24});
    dimmed.tint.r = 51;
    ce_draw_sprite(ce_frame_begin_pass(frame, NULL), &dimmed);
}

static void a_high_range_target_holds_more_than_white(void **state) {
    (void)state;
    easel_begin(NULL);
    for (int high = 0; high < 2; high++) {
        make_targets(&(ce_target_desc){.high_range = high});
        easel_show(paint_bright, NULL);
        assert_pixel(2, 2, ((ce_color){high ? 160 : 51, 0, 0, 255}), 1);
    }
    rig_end();
}

static PFNGLDRAWARRAYSINSTANCEDPROC real_draw;
static int draws_until_failure;

static void APIENTRY failing_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    real_draw(mode, first, count, --draws_until_failure == 0 ? -1 : instances);
}

static ce_graphics_function replace_draw(const char *name, ce_graphics_function real) {
    if (strcmp(name, "glDrawArraysInstanced") != 0) return real;
    real_draw = (PFNGLDRAWARRAYSINSTANCEDPROC)real;
    return (ce_graphics_function)failing_draw;
}

static void a_failure_in_the_middle_of_playback_ends_the_run_cleanly(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state), .replace_gl = replace_draw});
    rig.expects_complaints = true;
    make_targets(NULL);
    scene.materials[0] = plain;
    scene.count = 5;
    draws_until_failure = 6 + 3;
    easel_show(paint_chain, NULL);
    assert_fails(easel_try(paint_chain, NULL), CE_ERROR_GRAPHICS, "playing back a frame");
    assert_int_equal(ce_runtime_get_status(rig.runtime).phase, CE_PHASE_DRAW);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).frames_presented, 1);
    easel_end_failed(CE_ERROR_GRAPHICS);
}

#define GL(type, name) ((type)access->get_function(access->surface, #name))

static ce_result draw_over_carelessly(void *self, const ce_graphics_access *access) {
    GLint viewport[4];
    GL(PFNGLGETINTEGERVPROC, glGetIntegerv)(GL_VIEWPORT, viewport);
    if (viewport[2] != 64 || access->pixel_height != 48 ||
        GL(PFNGLISENABLEDPROC, glIsEnabled)(GL_SCISSOR_TEST))
        return ce_fail(CE_ERROR_FAILED, "the state is not as promised");
    GL(PFNGLCLEARCOLORPROC, glClearColor)(0, 0, 1, 1);
    GL(PFNGLCLEARPROC, glClear)(GL_COLOR_BUFFER_BIT);
    GL(PFNGLREADPIXELSPROC, glReadPixels)(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, self);
    static const GLenum switches[] = {GL_RASTERIZER_DISCARD, GL_CULL_FACE, GL_DEPTH_TEST,
                                      GL_SCISSOR_TEST, GL_COLOR_LOGIC_OP};
    for (size_t i = 0; i < CE_COUNT_OF(switches) - easel_is_on_es(); i++)
        GL(PFNGLENABLEPROC, glEnable)(switches[i]);
    GL(PFNGLLINEWIDTHPROC, glLineWidth)(5);
    GL(PFNGLDRAWBUFFERSPROC, glDrawBuffers)(1, &(GLenum){GL_NONE});
    GL(PFNGLCOLORMASKPROC, glColorMask)(0, 0, 0, 0);
    GL(PFNGLBLENDEQUATIONPROC, glBlendEquation)(GL_MIN);
    GL(PFNGLPIXELSTOREIPROC, glPixelStorei)(GL_UNPACK_SKIP_PIXELS, 3);
    GL(PFNGLACTIVETEXTUREPROC, glActiveTexture)(GL_TEXTURE5);
    return CE_OK;
}

static void a_game_s_own_gl_after_playback_disturbs_nothing(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    ce_color seen = {0};
    assert_ok(ce_service_attach(
        rig.context, &(ce_service_desc){.self = &seen, .draw_over = draw_over_carelessly}, NULL));
    scene.materials[1] = easel_material(
        &(ce_pipeline_desc){.kind = CE_PIPELINE_MESH, .topology = CE_TOPOLOGY_LINES});
    ce_color *first = NULL;
    for (int i = 0; i < 3; i++) {
        make_targets(&(ce_target_desc){.width = 64, .height = 48, .high_range = i == 2});
        for (int j = 0; j < 2; j++)
            scene.textures[j] = easel_texture(2, 1, (ce_color[]){RED, GREEN}, 0);
        easel_show(paint_things, &scene.targets[0]);
        if (!first) first = easel_keep();
        easel_assert_same(first, 2);
    }
    assert_memory_equal(&seen, &BLUE, sizeof seen);
    scene.materials[1] = plain;
    free(first);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(drawing_through_a_target_equals_drawing_directly),
        in_both_modes(a_chain_is_ordered_shares_two_textures_and_is_compiled_once),
        in_both_modes(a_target_follows_the_window_and_leaves_no_old_sizes_behind),
        cmocka_unit_test(targets_that_take_turns_keep_their_memory),
        cmocka_unit_test(a_high_range_target_holds_more_than_white),
        in_both_modes(a_failure_in_the_middle_of_playback_ends_the_run_cleanly),
        in_both_modes(a_game_s_own_gl_after_playback_disturbs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
