#include "backend/easel.h"

#include <math.h>

/* As a strip, its front shows in a 2D pass. */
static void fill_square(ce_vertex corners[4], float left, float top, float side, float z,
                        ce_color color) {
    for (int i = 0; i < 4; i++) {
        const ce_vec2 uv = {i >= 2, i % 2};
        corners[i] = (ce_vertex){{left + uv.x * side, top + uv.y * side, z}, uv, color};
    }
}

static const uint32_t two_squares[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};

typedef struct picture {
    ce_pass_desc pass;
    ce_mesh meshes[2];
    size_t count;
} picture;

static void paint(ce_frame_writer *frame, void *data) {
    const picture *p = data;
    ce_pass *pass = ce_frame_begin_pass(frame, &p->pass);
    for (size_t i = 0; i < p->count; i++) ce_draw_mesh(pass, &p->meshes[i]);
    if (p->pass.target.id)
        ce_draw_cover(ce_frame_begin_pass(frame, NULL), p->pass.target, (ce_material){0}, NULL, 0);
}

static void a_range_of_retained_or_passing_vertices_is_placed_by_its_model(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_vertex vertices[8];
    fill_square(vertices, 0, 0, 4, 0, RED);
    fill_square(vertices + 4, 1, 2, 3, 0, GREEN);
    const ce_mat4 model = ce_mat4_multiply(ce_mat4_translation((ce_vec3){10, 20, 0}),
                                           ce_mat4_scaling((ce_vec3){2, 3, 1}));
    picture p = {.meshes = {{{0}, vertices, 8, two_squares, 12, .first = 6, .model = &model}}, 1};
    easel_show(paint, &p);
    easel_assert_block((ce_region){12, 26, 6, 9}, GREEN, BLACK);

    p.meshes[0] = (ce_mesh){.first = 6, .model = &model};
    const ce_geometry_desc desc = {
        .vertices = vertices, .vertex_count = 8, .indices = two_squares, .index_count = 12};
    assert_ok(ce_geometry_create(rig.context, &desc, &p.meshes[0].geometry));
    memset(vertices, 0, sizeof vertices);
    easel_show(paint, &p);
    easel_assert_block((ce_region){12, 26, 6, 9}, GREEN, BLACK);
    p.meshes[0].first = 0;
    p.meshes[0].count = 6;
    easel_show(paint, &p);
    easel_assert_block((ce_region){10, 20, 8, 12}, RED, BLACK);
    rig_end();
}

static void strips_are_textured_and_culled_alike_on_the_screen_and_in_a_target(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_vertex vertices[4];
    fill_square(vertices, 4, 4, 8, 0, WHITE);
    ce_geometry geometry;
    assert_ok(ce_geometry_create(
        rig.context, &(ce_geometry_desc){.vertices = vertices, .vertex_count = 4}, &geometry));
    const ce_texture texture = easel_texture(2, 2, (ce_color[]){RED, GREEN, BLUE, WHITE}, 0);
    for (int i = 0; i < 8; i++) {
        const bool shows = i & 1;
        picture p = {.meshes = {i & 2 ? (ce_mesh){geometry} : (ce_mesh){{0}, vertices, 4}}, 1};
        if (i & 4) assert_ok(ce_target_create(rig.context, NULL, &p.pass.target));
        p.meshes[0].texture = texture;
        p.meshes[0].material =
            easel_material(&(ce_pipeline_desc){.kind = CE_PIPELINE_MESH,
                                               .topology = CE_TOPOLOGY_TRIANGLE_STRIP,
                                               .cull = shows ? CE_CULL_BACK : CE_CULL_FRONT});
        easel_show(paint, &p);
        assert_pixel(4, 4, shows ? RED : BLACK, 0);
        assert_pixel(11, 4, shows ? GREEN : BLACK, 0);
        assert_pixel(11, 11, shows ? WHITE : BLACK, 0);
    }
    rig_end();
}

static void the_nearer_of_two_shows_in_perspective_whatever_their_order(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_vertex vertices[8];
    fill_square(vertices, -1, -1, 2, 0, RED);
    fill_square(vertices + 4, 0, 0, 4, -4, GREEN);
    const ce_mat4 projection = ce_mat4_perspective(CE_PI / 2, 64.0f / 48, 1, 20);
    const ce_mat4 view =
        ce_mat4_look_at((ce_vec3){0, 0, 4}, (ce_vec3){0, 0, 0}, (ce_vec3){0, 1, 0});
    const ce_material material = easel_material(
        &(ce_pipeline_desc){.kind = CE_PIPELINE_MESH, .depth = CE_DEPTH_TEST_AND_WRITE});
    for (size_t i = 0; i < 4; i++) {
        picture p = {{.projection = &projection, .view = &view, .depth = true}, .count = 2};
        if (i & 2) assert_ok(ce_target_create(rig.context, NULL, &p.pass.target));
        for (size_t j = 0; j < 2; j++)
            p.meshes[j] =
                (ce_mesh){{0}, vertices, 8, two_squares, 12, 6 * ((i + j) % 2), 6, material};
        easel_show(paint, &p);
        /* Half the height, 24 pixels, spans as many units as the distance. */
        for (int at = 0; at < 64 * 48; at++) {
            const int right = at % 64 - 32, up = 23 - at / 64;
            const bool near = right >= -6 && right < 6 && up >= -6 && up < 6;
            const bool far = right >= 0 && right < 12 && up >= 0 && up < 12;
            assert_pixel(at % 64, at / 64, near ? RED : far ? GREEN : BLACK, 0);
        }
    }
    rig_end();
}

static void a_layout_and_shaders_of_its_own_draw_points_and_lines(void **state) {
    (void)state;
    typedef struct dot {
        ce_color shade;
        float unused;
        ce_vec2 place;
    } dot;
    easel_begin(NULL);
    const ce_parameter size = ce_parameter_float("size", 4);
    ce_pipeline_desc desc = {
        .kind = CE_PIPELINE_MESH,
        .vertex.text =
            "layout(location = 5) in vec2 place; in vec4 shade; out vec4 tone; uniform float size;"
            "void main() { tone = shade; gl_PointSize = size;"
            "gl_Position = ce_projection * ce_view * ce_model * vec4(place, 0, 1); }",
        .fragment.text = "in vec4 tone; out vec4 color; void main() { color = tone * "
                         "texture(ce_texture, vec2(0)); }",
        .layout = {sizeof(dot),
                   {{"shade", CE_ATTRIBUTE_COLOR, 0},
                    {"place", CE_ATTRIBUTE_VEC2, offsetof(dot, place)}}},
        .topology = CE_TOPOLOGY_POINTS,
        .parameters = &size,
        .parameter_count = 1};
    picture p = {.meshes = {{{0}, &(dot){BLUE, 0, {10, 20}}, 1, .material = easel_material(&desc)}},
                 1};
    easel_show(paint, &p);
    easel_assert_block((ce_region){8, 18, 4, 4}, BLUE, BLACK);
    desc.topology = CE_TOPOLOGY_LINE_STRIP;
    const dot line[] = {{RED, 0, {-5, 7.5f}}, {RED, 0, {30, 7.5f}}, {RED, 0, {70, 7.5f}}};
    p.meshes[0] = (ce_mesh){{0}, line, 3, .material = easel_material(&desc)};
    easel_show(paint, &p);
    easel_assert_block((ce_region){0, 7, 64, 1}, RED, BLACK);
    rig_end();
}

static void more_vertices_than_a_block_holds_all_show(void **state) {
    (void)state;
    enum {
        SQUARES = 3 * 64 * 48
    };
    easel_begin(NULL);
    static ce_vertex vertices[4 * SQUARES];
    static uint32_t indices[6 * SQUARES];
    for (size_t i = 0; i < SQUARES; i++) {
        fill_square(vertices + 4 * i, (float)(i % 64), (float)(i / 64 % 48), 1, 0,
                    (ce_color){i % 64, (uint8_t)(i / 64), 9, 255});
        for (size_t j = 0; j < 6; j++) indices[6 * i + j] = (uint32_t)(4 * i) + two_squares[j];
    }
    easel_show(
        paint,
        (&(picture){
            .meshes = {{{0}, vertices, CE_COUNT_OF(vertices), indices, CE_COUNT_OF(indices)}}, 1}));
    for (int i = 0; i < 64 * 48; i++)
        assert_pixel(i % 64, i / 64, ((ce_color){i % 64, 96 + i / 64, 9, 255}), 0);
    rig_end();
}

static void a_model_glides_without_shrinking_as_it_turns(void **state) {
    (void)state;
    easel_begin_interpolating(NULL);
    ce_vertex vertices[4];
    fill_square(vertices, 0, 0, 10, 0, RED);
    const ce_mat4 before = ce_mat4_rotation((ce_vec3){0, 0, 1}, -1);
    const ce_mat4 model = ce_mat4_multiply(ce_mat4_translation((ce_vec3){40, 20, 0}),
                                           ce_mat4_rotation((ce_vec3){0, 0, 1}, 1));
    picture p = {
        .meshes = {{{0}, vertices, 4, two_squares, 6, .model = &model, .previous_model = &before}},
        1};
    easel_show_halfway(paint, &p);
    easel_assert_block((ce_region){20, 10, 10, 10}, RED, BLACK);
    rig.expects_complaints = true;
    p.meshes[0].model = &(ce_mat4){{NAN}};
    easel_show(paint, &p);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).draws_skipped, 1);
    rig_end();
}

static void vertices_interpolate_from_their_previous_positions(void **state) {
    (void)state;
    easel_begin_interpolating(NULL);
    ce_vertex now[4], before[4];
    fill_square(now, 30, 20, 12, 0, RED);
    fill_square(before, 10, 0, 4, 0, RED);
    const ce_material own = easel_material(&(ce_pipeline_desc){
        .kind = CE_PIPELINE_MESH,
        .vertex.text = "in vec3 position; void main() { gl_Position = ce_projection * ce_view * "
                       "ce_model * vec4(position, 1); }",
        .fragment.text = "out vec4 color; void main() { color = vec4(1, 0, 0, 1); }"});
    for (int i = 0; i < 2; i++) {
        picture p = {.meshes = {{{0}, now, 4, two_squares, 6, .previous_vertices = before}}, 1};
        if (i) p.meshes[0].material = own;
        easel_show_halfway(paint, &p);
        easel_assert_block((ce_region){20, 10, 8, 8}, RED, BLACK);
    }
    rig_end();
}

static void instances_have_their_own_models_colours_and_data_in_one_call(void **state) {
    (void)state;
    easel_begin_interpolating(NULL);
    ce_vertex vertices[4];
    fill_square(vertices, 0, 0, 1, 0, WHITE);
    static ce_instance instances[32 * 48], before[32 * 48];
    for (int i = 0; i < 32 * 48; i++) {
        const div_t at = div(i, 32);
        instances[i] = before[i] =
            ce_instance_at(ce_mat4_translation((ce_vec3){(float)at.rem + 2, (float)at.quot, 0}));
        before[i].model.m[12] -= 4;
        instances[i].color = (ce_color){(uint8_t)at.rem, (uint8_t)at.quot, 0, 255};
        instances[i].data[2] = 0.2f;
    }
    const ce_mat4 model = ce_mat4_scaling((ce_vec3){2, 1, 1});
    picture p = {.meshes = {{.model = &model,
                             .instances = instances,
                             .instance_count = CE_COUNT_OF(instances),
                             .previous_instances = before}},
                 1};
    assert_ok(ce_geometry_create(
        rig.context,
        &(ce_geometry_desc){
            .vertices = vertices, .vertex_count = 4, .indices = two_squares, .index_count = 6},
        &p.meshes[0].geometry));
    for (int own = 0; own < 2; own++) {
        const uint64_t calls = ce_runtime_get_stats(rig.runtime).draw_calls;
        easel_show_halfway(paint, &p);
        for (int i = 0; i < 64 * 48; i++)
            assert_pixel(i % 64, i / 64, ((ce_color){i % 64 / 2, i / 64, own ? 51 : 0}), 0);
        assert_int_equal(ce_runtime_get_stats(rig.runtime).draw_calls - calls, 2);
        p.meshes[0].material = easel_material(&(ce_pipeline_desc){
            .kind = CE_PIPELINE_MESH,
            .vertex.text =
                "in vec3 position; out vec4 tone; void main() { tone = ce_instance_color "
                "+ ce_instance_data; gl_Position = ce_projection * ce_view * ce_model * "
                "vec4(position, 1); }",
            .fragment.text = "in vec4 tone; out vec4 color; void main() { color = tone; }"});
    }
    rig_end();
}

static void geometry_takes_new_vertices_and_indices(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    ce_vertex vertices[8];
    fill_square(vertices, 0, 0, 4, 0, RED);
    fill_square(vertices + 4, 1, 2, 3, 0, GREEN);
    picture p = {.meshes = {{.first = 6}}, 1};
    assert_ok(
        ce_geometry_create(rig.context,
                           &(ce_geometry_desc){"pair", .vertices = vertices, .vertex_count = 8,
                                               .indices = two_squares, .index_count = 12},
                           &p.meshes[0].geometry));
    const ce_geometry geometry = p.meshes[0].geometry;
    easel_show(paint, &p);
    fill_square(vertices, 9, 8, 7, 0, BLUE);
    assert_ok(ce_geometry_update(rig.context, geometry, 4, vertices, 4));
    easel_show(paint, &p);
    easel_assert_block((ce_region){9, 8, 7, 7}, BLUE, BLACK);
    assert_ok(ce_geometry_update_indices(rig.context, geometry, 6, two_squares, 6));
    easel_show(paint, &p);
    easel_assert_block((ce_region){0, 0, 4, 4}, RED, BLACK);
    assert_fails(ce_geometry_update(rig.context, geometry, 5, vertices, 4), CE_ERROR_ARGUMENT,
                 "'pair': the range of 4 from 5 is outside the 8 vertices");
    assert_fails(ce_geometry_update_indices(rig.context, geometry, 0, (uint32_t[]){8}, 1),
                 CE_ERROR_ARGUMENT, "an index is 8");
    rig_end();
}

static void paint_ribbon(ce_frame_writer *frame, void *ribbon) {
    ce_draw_ribbon(ce_frame_begin_pass(frame, NULL), ribbon);
}

static void a_ribbon_stretches_or_repeats_its_texture_and_interpolates(void **state) {
    (void)state;
    easel_begin_interpolating(NULL);
    const ce_ribbon_point points[] = {
        {{4, 30}, 12, WHITE}, {{24, 30}, 12, WHITE}, {{24, 30}, 12, WHITE}, {{44, 30}, 12, WHITE}};
    const ce_ribbon_point before[] = {{{4, 10}, 4}, {{24, 10}, 4}, {{24, 10}, 4}, {{44, 10}, 4}};
    ce_ribbon ribbon = {points, 4, before};
    easel_show_halfway(paint_ribbon, &ribbon);
    easel_assert_block((ce_region){4, 16, 40, 8}, WHITE, BLACK);
    const ce_color quarters[] = {RED, GREEN, BLUE, WHITE};
    ribbon.texture = easel_texture(2, 2, quarters, CE_FILTER_NEAREST);
    for (int repeats = 0; repeats < 2; repeats++) {
        easel_show_halfway(paint_ribbon, &ribbon);
        for (int at = 0; at < 40 * 8; at++) {
            const int column = repeats ? (at % 40 + 6) / 4 % 2 : at % 40 / 20;
            assert_pixel(4 + at % 40, 16 + at / 40, quarters[column + 2 * (at / 40 / 4)], 0);
        }
        ribbon.repeat = 8;
        ribbon.offset = 0.25f;
    }
    easel_show_halfway(paint_ribbon,
                       &(ce_ribbon){(ce_ribbon_point[]){{{9, 0}, 6, RED}, {{9, 40}, 6, BLUE}}, 2});
    assert_pixel(9, 9, ((ce_color){194, 0, 61}), 1);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_of_retained_or_passing_vertices_is_placed_by_its_model),
        cmocka_unit_test(strips_are_textured_and_culled_alike_on_the_screen_and_in_a_target),
        cmocka_unit_test(the_nearer_of_two_shows_in_perspective_whatever_their_order),
        cmocka_unit_test(a_layout_and_shaders_of_its_own_draw_points_and_lines),
        cmocka_unit_test(more_vertices_than_a_block_holds_all_show),
        cmocka_unit_test(a_model_glides_without_shrinking_as_it_turns),
        cmocka_unit_test(vertices_interpolate_from_their_previous_positions),
        cmocka_unit_test(instances_have_their_own_models_colours_and_data_in_one_call),
        in_both_modes(geometry_takes_new_vertices_and_indices),
        cmocka_unit_test(a_ribbon_stretches_or_repeats_its_texture_and_interpolates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
