/* Each mistake in describing a picture has an error of its own, in a strict context. */
#include "context/context.h"
#include "render/frame.h"
#include "support/rig.h"

#include <math.h>

static cei_frame frame;
static ce_sprite sprite;

static int set_up(void **state) {
    (void)state;
    assert_ok(rig_create(&(rig_desc){.context.strict = true}));
    memset(&frame, 0, sizeof frame);
    cei_frame_init(&frame, &rig.context->render.tools, false);
    assert_ok(cei_frame_begin(&frame, 1, &(ce_view){{64, 48}, 64, 48, 1}, true));
    sprite = ce_sprite_at(rig_texture(4, 4, ce_color_hex(0)), (ce_vec2){0, 0});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    cei_frame_recycle(&frame, 0);
    cei_frame_deinit(&frame);
    rig_destroy();
    return 0;
}

#define BEGIN(...) ce_frame_begin_pass(&frame, &(ce_pass_desc){__VA_ARGS__})
#define assert_not_begun(pass, part)               \
    do {                                           \
        assert_null(pass);                         \
        assert_contains(ce_error_message(), part); \
    } while (0)

static ce_material material_of(const ce_pipeline_desc *desc) {
    ce_material_desc material = {0};
    assert_ok(ce_pipeline_create(rig.context, desc, &material.pipeline));
    ce_material made;
    assert_ok(ce_material_create(rig.context, &material, &made));
    return made;
}

static ce_texture target_named(const char *label) {
    ce_texture target;
    assert_ok(ce_target_create(rig.context, &(ce_target_desc){label}, &target));
    return target;
}

/* After a good sprite like it, so that the short way is tried first. */
static void a_sprite_needs_live_handles_and_a_cell_that_exists(void **state) {
    (void)state;
    ce_pass *pass = BEGIN(0);
    ce_sprite cell = ce_sprite_cell((ce_sheet){0}, 3, (ce_vec2){0, 0});
    assert_fails(ce_draw_sprite(pass, &cell), CE_ERROR_NULL_HANDLE, "texture handle is null");
    assert_ok(
        ce_sheet_create(rig.context, sprite.texture, &(ce_sheet_desc){"hero", 2, 2}, &cell.sheet));
    assert_ok(ce_material_create(rig.context, NULL, &cell.material));
    assert_ok(ce_draw_sprite(pass, &cell));
    ce_sprite bad = cell;
    bad.cell = 4;
    assert_fails(ce_draw_sprite(pass, &bad), CE_ERROR_ARGUMENT,
                 "the sheet 'hero' has no cell 4: its last is 3");
    bad = cell;
    bad.source = (ce_region){1, 1, 2, 1};
    assert_fails(ce_draw_sprite(pass, &bad), CE_ERROR_ARGUMENT, "not within the 2x2");
    bad.source = (ce_region){0, 0, -2, 2};
    assert_fails(ce_draw_sprite(pass, &bad), CE_ERROR_ARGUMENT, "set flip_x");
    bad = ce_sprite_at((ce_texture){cell.sheet.id}, cell.position);
    assert_fails(ce_draw_sprite(pass, &bad), CE_ERROR_FOREIGN_HANDLE, "of a sheet, not a texture");
    bad.sheet = cell.sheet;
    assert_fails(ce_draw_sprite(pass, &bad), CE_ERROR_ARGUMENT, "both");
    assert_ok(ce_material_release(rig.context, cell.material));
    assert_fails(ce_draw_sprite(pass, &cell), CE_ERROR_STALE_HANDLE,
                 "the material was already released");
    assert_ok(ce_draw_sprite(pass, &sprite));
    assert_fails(ce_draw_nine_slice(pass, &sprite, (ce_borders){2, 1, 2, 1}, (ce_rect){0, 0, 9, 9}),
                 CE_ERROR_ARGUMENT, "no middle");
    assert_ok(ce_texture_release(rig.context, sprite.texture));
    assert_fails(ce_draw_sprite(pass, &sprite), CE_ERROR_STALE_HANDLE,
                 "the texture was already released");
    assert_fails(cei_frame_end(&frame), CE_ERROR_NULL_HANDLE, "drawing a sprite");
}

static void parameters_must_exist_fit_and_be_complete(void **state) {
    (void)state;
    const ce_parameter needed = ce_parameter_required("glow", CE_PARAMETER_FLOAT);
    sprite.material =
        material_of(&(ce_pipeline_desc){"lamp", .parameters = &needed, .parameter_count = 1});
    ce_pass *pass = BEGIN(0);
    assert_fails(ce_draw_sprite(pass, &sprite), CE_ERROR_ARGUMENT,
                 "'lamp' needs the parameter 'glow'");
    const ce_parameter given[] = {ce_parameter_int("glow", 1), ce_parameter_float("glow", 1),
                                  ce_parameter_float("glw", 1),
                                  ce_parameter_mat4("ce_view", ce_mat4_identity())};
    assert_fails(ce_draw_sprite_with(pass, &sprite, given, 1), CE_ERROR_ARGUMENT,
                 "is a float, and was given an int");
    assert_fails(ce_draw_sprite_with(pass, &sprite, given, 2), CE_ERROR_ARGUMENT, "given twice");
    assert_ok(ce_draw_sprite_with(pass, &sprite, given + 1, 1));
    assert_fails(ce_draw_sprite(pass, &sprite), CE_ERROR_ARGUMENT, "needs the parameter");
    assert_fails(ce_draw_sprite_with(pass, &sprite, given + 2, 1), CE_ERROR_NOT_FOUND,
                 "has no parameter 'glw'");
    assert_fails(ce_draw_sprite_with(pass, &sprite, given + 3, 1), CE_ERROR_ARGUMENT,
                 "are the engine's");
    assert_not_begun(BEGIN(.parameters = given + 3, .parameter_count = 1), "are the engine's");
    assert_fails(ce_draw_sprite(BEGIN(.parameters = given, .parameter_count = 1), &sprite),
                 CE_ERROR_ARGUMENT, "given an int");
    assert_fails(ce_material_set(rig.context, sprite.material, given + 1, 2), CE_ERROR_NOT_FOUND,
                 "'glw'");
    assert_fails(ce_draw_sprite(pass, &sprite), CE_ERROR_ARGUMENT, "needs the parameter");
}

static void a_pass_rejects_pipelines_that_do_not_fit(void **state) {
    (void)state;
    ce_pass *lights = BEGIN("lights", .constraints.blends = 1u << CE_BLEND_ADD);
    assert_fails(ce_draw_sprite(lights, &sprite), CE_ERROR_ARGUMENT,
                 "the pass 'lights', which does not allow its blend");
    assert_fails(ce_draw_circle(lights, sprite.position, 1, NULL), CE_ERROR_ARGUMENT, "its blend");
    assert_ok(ce_draw_circle(lights, sprite.position, 1,
                             &(ce_shape_style){{255, 255, 255, 255}, .blend = CE_BLEND_ADD}));
    assert_fails(ce_draw_sprite(BEGIN(.constraints.topologies = 1u << CE_TOPOLOGY_LINES), &sprite),
                 CE_ERROR_ARGUMENT, "its topology");
    assert_fails(ce_draw_sprite(BEGIN(.constraints.depth_tested = true), &sprite),
                 CE_ERROR_ARGUMENT, "requires a depth test");
    sprite.material = material_of(&(ce_pipeline_desc){.depth = CE_DEPTH_TEST});
    assert_fails(ce_draw_sprite(BEGIN(0), &sprite), CE_ERROR_ARGUMENT, "has no depth buffer");
    assert_ok(ce_draw_sprite(BEGIN(.depth = true, .constraints.depth_tested = true), &sprite));
    sprite.material = material_of(&(ce_pipeline_desc){"solid", CE_PIPELINE_MESH});
    assert_fails(ce_draw_sprite(BEGIN(0), &sprite), CE_ERROR_ARGUMENT, "'solid' is for meshes");
}

static void a_mesh_must_stay_within_its_vertices(void **state) {
    (void)state;
    ce_pass *pass = BEGIN(0);
    const ce_vertex vertices[6] = {{.color = {255, 255, 255, 255}}};
    ce_geometry_desc desc = {"cube", .vertices = vertices, .vertex_count = 6};
    ce_geometry geometry;
    assert_ok(ce_geometry_create(rig.context, &desc, &geometry));
    assert_fails(ce_draw_mesh(pass, &(ce_mesh){0}), CE_ERROR_NULL_HANDLE,
                 "neither geometry nor vertices");
    assert_fails(ce_draw_mesh(pass, &(ce_mesh){geometry, .first = 3, .count = 6}),
                 CE_ERROR_ARGUMENT, "'cube': the range of 6 from 3 is outside the 6 vertices");
    assert_fails(ce_draw_mesh(pass, &(ce_mesh){geometry, .first = SIZE_MAX, .count = 3}),
                 CE_ERROR_ARGUMENT, "outside");
    assert_fails(ce_draw_mesh(pass, &(ce_mesh){geometry, .count = 4}), CE_ERROR_ARGUMENT,
                 "whole triangles");
    desc.indices = (uint32_t[]){0, 1, 6};
    desc.index_count = 3;
    assert_fails(ce_draw_mesh(pass, &(ce_mesh){{0}, vertices, 6, desc.indices, 3}),
                 CE_ERROR_ARGUMENT, "an index is 6");
    assert_fails(ce_geometry_create(rig.context, &desc, &geometry), CE_ERROR_ARGUMENT,
                 "an index is 6");
    desc = (ce_geometry_desc){
        .layout = {8, {{"place", CE_ATTRIBUTE_VEC2}}}, .vertices = vertices, .vertex_count = 3};
    assert_ok(ce_geometry_create(rig.context, &desc, &geometry));
    assert_fails(ce_draw_mesh(pass, &(ce_mesh){geometry}), CE_ERROR_ARGUMENT, "vertex layout");
    assert_fails(ce_draw_polygon(pass, &sprite.position, CE_POINT_LIMIT + 1, NULL), CE_ERROR_LIMIT,
                 "4096");
    assert_fails(ce_pass_pop_clip(pass), CE_ERROR_STATE, "no clip");
    assert_fails(
        ce_draw_mesh(pass, &(ce_mesh){{0}, vertices, 6, .instances = &(ce_instance){.data = {0}}}),
        CE_ERROR_ARGUMENT, "instances need retained geometry");
}

static void transforms_and_masks_must_be_begun_and_ended_in_order(void **state) {
    (void)state;
    ce_pass *pass = BEGIN(0);
    assert_fails(ce_pass_pop_transform(pass), CE_ERROR_STATE, "no transform");
    assert_fails(ce_pass_push_transform(pass, (ce_pose){{0, 0}, NAN, {1, 1}}, NULL),
                 CE_ERROR_ARGUMENT, "not finite");
    assert_ok(ce_pass_pop_transform(pass));
    assert_fails(ce_pass_end_mask(pass, CE_MASK_INSIDE), CE_ERROR_STATE, "no mask was begun");
    assert_ok(ce_pass_begin_mask(pass));
    assert_fails(ce_pass_begin_mask(pass), CE_ERROR_STATE, "has not been ended");
    assert_fails(ce_pass_pop_mask(pass), CE_ERROR_STATE, "no mask was ended");
}

static void a_mask_that_is_not_ended_fails_the_frame(void **state) {
    (void)state;
    assert_ok(ce_pass_begin_mask(BEGIN(0)));
    assert_fails(cei_frame_end(&frame), CE_ERROR_STATE, "a mask was begun, and not ended");
}

/* After a good draw, so that the short way for packed parameters is tried first. */
static void packed_parameters_meet_the_same_checks(void **state) {
    (void)state;
    const ce_parameter contract[] = {ce_parameter_required("glow", CE_PARAMETER_FLOAT),
                                     ce_parameter_float("fade", 0)};
    sprite.material =
        material_of(&(ce_pipeline_desc){"lamp", .fragment.text = "uniform float glow, fade;",
                                        .parameters = contract, .parameter_count = 2});
    ce_pass *pass = BEGIN(0);
    const ce_parameter given[] = {ce_parameter_float("glow", 1), ce_parameter_float("glow", 2),
                                  ce_parameter_int("glow", 1), ce_parameter_float("glo", 1),
                                  contract[1]};
    for (int i = 0; i < 2; i++) assert_ok(ce_draw_sprite_with(pass, &sprite, given, 1));
    assert_fails(ce_draw_sprite_with(pass, &sprite, given, 2), CE_ERROR_ARGUMENT, "given twice");
    assert_fails(ce_draw_sprite_with(pass, &sprite, given + 2, 1), CE_ERROR_ARGUMENT, "an int");
    assert_fails(ce_draw_sprite_with(pass, &sprite, given + 3, 1), CE_ERROR_NOT_FOUND, "'glo'");
    assert_fails(ce_draw_sprite_with(pass, &sprite, given + 4, 1), CE_ERROR_ARGUMENT, "needs the");
    assert_fails(ce_draw_sprite_with(pass, &sprite, contract, 1), CE_ERROR_ARGUMENT,
                 "has no value");
    assert_fails(ce_draw_sprite_with(pass, &sprite, NULL, 1), CE_ERROR_ARGUMENT, "NULL");
}

static void targets_and_canvases_are_not_mistaken_for_each_other(void **state) {
    (void)state;
    const ce_texture scene = target_named("scene");
    assert_fails(ce_draw_cover(BEGIN("blur", .target = scene), scene, sprite.material, NULL, 0),
                 CE_ERROR_ARGUMENT, "the pass 'blur' reads 'scene', which it is writing");
    assert_not_begun(BEGIN(.target = sprite.texture), "ce_paint_begin");
    ce_pass *painting = NULL;
    assert_fails(ce_paint_begin(rig.context, scene, NULL, &painting), CE_ERROR_ARGUMENT,
                 "paint on a canvas");
    assert_fails(ce_readback_create(rig.context, scene, (ce_region){0}, &(ce_readback){0}),
                 CE_ERROR_ARGUMENT, "read");
    assert_ok(ce_paint_begin(rig.context, sprite.texture, NULL, &painting));
    assert_fails(ce_draw_cover(painting, scene, sprite.material, NULL, 0), CE_ERROR_ARGUMENT,
                 "only within a frame");
    assert_fails(ce_draw_sprite(painting, &sprite), CE_ERROR_ARGUMENT, "which it is writing");
    assert_fails(ce_paint_end(painting), CE_ERROR_ARGUMENT, "only within a frame");
    assert_fails(ce_paint_end(painting), CE_ERROR_STATE, "has ended");
    assert_fails(ce_paint_end(BEGIN(0)), CE_ERROR_ARGUMENT, "not from ce_paint_begin");
}

static void a_cycle_is_named(void **state) {
    (void)state;
    const ce_texture ping = target_named("ping"), pong = target_named("pong");
    assert_ok(ce_draw_cover(BEGIN("across", .target = ping), pong, sprite.material, NULL, 0));
    assert_ok(ce_draw_cover(BEGIN("down", .target = pong), ping, sprite.material, NULL, 0));
    assert_fails(cei_frame_end(&frame), CE_ERROR_ARGUMENT, "that is a cycle");
}

static void a_target_that_a_parameter_reads_must_be_written(void **state) {
    (void)state;
    const ce_parameter light = ce_parameter_texture("light", target_named("light map"), NULL);
    sprite.material = material_of(&(ce_pipeline_desc){.parameters = &light, .parameter_count = 1});
    assert_ok(ce_draw_sprite(BEGIN("world"), &sprite));
    assert_fails(cei_frame_end(&frame), CE_ERROR_ARGUMENT,
                 "the pass 'world' reads the target 'light map', which no pass writes");
}

static ce_result stray_from_part(void *whole, ce_pass *part, size_t begin, size_t end) {
    (void)part, (void)begin, (void)end;
    ce_draw_sprite(whole, &sprite);
    return CE_OK;
}

static ce_result fail_from_the_second_on(void *data, ce_pass *part, size_t begin, size_t end) {
    (void)data, (void)end;
    ce_sprite bad = sprite;
    bad.cell = (int)begin;
    ce_draw_sprite(part, &bad);
    return CE_OK;
}

static void a_part_may_draw_only_into_itself(void **state) {
    (void)state;
    ce_pass *pass = BEGIN(0);
    assert_ok(ce_pass_record_parallel(pass, 4, stray_from_part, pass));
    assert_fails(cei_frame_end(&frame), CE_ERROR_STATE, "only into its part");
}

static void the_earliest_part_s_error_is_the_frame_s(void **state) {
    (void)state;
    assert_fails(ce_pass_record_parallel(BEGIN(0), 4, fail_from_the_second_on, NULL),
                 CE_ERROR_ARGUMENT, "no cell 1:");
    assert_fails(cei_frame_end(&frame), CE_ERROR_ARGUMENT, "no cell 1:");
}

static void what_is_not_finite_is_skipped_and_counted(void **state) {
    (void)state;
    rig.context->problems.strict = false;
    rig.expects_complaints = true;
    ce_pass *pass = BEGIN(0);
    ce_sprite moving = sprite;
    ce_sprite_moved_from(&moving, (ce_vec2){1, 1});
    float *const numbers[] = {&moving.position.x,
                              &moving.scale.y,
                              &moving.origin.x,
                              &moving.rotation,
                              &moving.previous.position.y,
                              &moving.previous.scale.x,
                              &moving.previous.rotation};
    for (size_t i = 0; i < 4 * CE_COUNT_OF(numbers); i++) {
        const float kept = *numbers[i / 4];
        moving.has_previous = i % 4 < 2 || i / 4 >= 4;
        assert_ok(ce_draw_sprite(pass, &moving));
        *numbers[i / 4] = i % 2 ? NAN : -INFINITY;
        assert_ok(ce_draw_sprite(pass, &moving));
        *numbers[i / 4] = kept;
    }
    const ce_vec2 nowhere[] = {{0, 0}, {NAN, 1}, {2, 2}};
    assert_ok(ce_draw_circle(pass, nowhere[1], 1, NULL));
    assert_ok(ce_draw_line(pass, nowhere[0], nowhere[1], NULL));
    assert_ok(ce_draw_polygon(pass, nowhere, 3, NULL));
    assert_ok(cei_frame_end(&frame));
    assert_int_equal(frame.sprites, 28);
    assert_int_equal(frame.skipped, 28 + 3);
    assert_int_equal(rig.complaints, 4);
}

#define test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        test(a_sprite_needs_live_handles_and_a_cell_that_exists),
        test(parameters_must_exist_fit_and_be_complete),
        test(a_pass_rejects_pipelines_that_do_not_fit),
        test(a_mesh_must_stay_within_its_vertices),
        test(targets_and_canvases_are_not_mistaken_for_each_other),
        test(transforms_and_masks_must_be_begun_and_ended_in_order),
        test(a_mask_that_is_not_ended_fails_the_frame),
        test(packed_parameters_meet_the_same_checks),
        test(a_cycle_is_named),
        test(a_target_that_a_parameter_reads_must_be_written),
        test(a_part_may_draw_only_into_itself),
        test(the_earliest_part_s_error_is_the_frame_s),
        test(what_is_not_finite_is_skipped_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
