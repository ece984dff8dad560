/* Three linked rings that spin: one retained geometry, drawn with three models in a pass that has a
 * depth buffer. With --fixed they are interpolated between steps. */
#include <ce/ce.h>

#include <math.h>

enum {
    AROUND = 96,
    ACROSS = 24,
    VERTICES = AROUND * ACROSS
};

typedef struct vertex {
    ce_vec3 position, normal;
} vertex;

static const ce_vertex_layout layout = {
    sizeof(vertex),
    {{"position", CE_ATTRIBUTE_VEC3, offsetof(vertex, position)},
     {"normal", CE_ATTRIBUTE_VEC3, offsetof(vertex, normal)}}};

typedef struct game {
    ce_geometry ring;
    ce_material solid;
    float angle, previous_angle;
} game;

static ce_result make_ring(ce_context *context, ce_geometry *ring) {
    static vertex vertices[VERTICES];
    static uint32_t indices[6 * VERTICES];
    uint32_t *next = indices;
    for (uint32_t i = 0; i < AROUND; i++) {
        for (uint32_t j = 0; j < ACROSS; j++) {
            const ce_vec2 spoke = ce_vec2_rotate((ce_vec2){1, 0}, 2 * CE_PI * (float)i / AROUND);
            const ce_vec2 tube = ce_vec2_rotate((ce_vec2){1, 0}, 2 * CE_PI * (float)j / ACROSS);
            const ce_vec3 normal = {spoke.x * tube.x, spoke.y * tube.x, tube.y};
            vertices[i * ACROSS + j] =
                (vertex){{spoke.x + normal.x / 4, spoke.y + normal.y / 4, normal.z / 4}, normal};

            const uint32_t here = i * ACROSS, ahead = (i + 1) % AROUND * ACROSS,
                           k = (j + 1) % ACROSS;
            const uint32_t quad[] = {here + j, ahead + j, here + k, here + k, ahead + j, ahead + k};
            for (size_t corner = 0; corner < CE_COUNT_OF(quad); corner++) *next++ = quad[corner];
        }
    }
    return ce_geometry_create(
        context,
        &(ce_geometry_desc){"ring", layout, vertices, VERTICES, indices, CE_COUNT_OF(indices)},
        ring);
}

static ce_result load(void *self, ce_context *context) {
    game *g = self;
    const ce_parameter color = ce_parameter_required("color", CE_PARAMETER_VEC4);
    const ce_pipeline_desc desc = {.kind = CE_PIPELINE_MESH,
                                   .vertex.path = "solid.vert",
                                   .fragment.path = "solid.frag",
                                   .layout = layout,
                                   .blend = CE_BLEND_OPAQUE,
                                   .depth = CE_DEPTH_TEST_AND_WRITE,
                                   .cull = CE_CULL_BACK,
                                   .parameters = &color,
                                   .parameter_count = 1};
    ce_pipeline pipeline;
    CE_TRY(ce_pipeline_create(context, &desc, &pipeline));
    CE_TRY(ce_material_create(context, &(ce_material_desc){.pipeline = pipeline}, &g->solid));
    return make_ring(context, &g->ring);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    g->previous_angle = g->angle;
    g->angle = fmodf(g->angle + 0.6f * tick->delta_seconds, 2 * CE_PI);
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    return CE_OK;
}

/* `link` is -1, 0 or 1. */
static ce_mat4 place_link(int link, float angle) {
    const ce_mat4 in_chain =
        ce_mat4_multiply(ce_mat4_translation((ce_vec3){1.4f * (float)link, 0, 0}),
                         ce_mat4_rotation((ce_vec3){1, 0, 0}, (float)link * CE_PI / 2 + angle));
    return ce_mat4_multiply(ce_mat4_rotation((ce_vec3){0, 1, 0.4f}, angle), in_chain);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    static const uint32_t colors[] = {0xff8a5c, 0xffd166, 0x5cc8ff};
    const game *g = self;
    const ce_vec2 size = ce_frame_get_view(frame)->size;
    const ce_mat4 projection = ce_mat4_perspective(0.7f, size.x / size.y, 0.5f, 50);
    const ce_mat4 view =
        ce_mat4_look_at((ce_vec3){0, 1, 7}, (ce_vec3){0, 0, 0}, (ce_vec3){0, 1, 0});
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.clear = true,
                                                   .clear_color = ce_color_hex(0x1d1a2f),
                                                   .projection = &projection,
                                                   .view = &view,
                                                   .depth = true});
    for (int link = -1; link <= 1; link++) {
        const ce_mat4 now = place_link(link, g->angle);
        const ce_mat4 before = place_link(link, g->previous_angle);
        const ce_parameter color = ce_parameter_color("color", ce_color_hex(colors[link + 1]));
        ce_draw_mesh(pass, &(ce_mesh){.geometry = g->ring,
                                      .material = g->solid,
                                      .model = &now,
                                      .previous_model = &before,
                                      .parameters = &color,
                                      .parameter_count = 1});
    }
    return ce_draw_text(ce_frame_begin_pass(frame, NULL), "A 2D pass over a 3D one",
                        (ce_vec2){24, 24}, NULL);
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_platform = load, .update = update, .prepare_render_frame = prepare};
    return ce_main(argc, argv, &(ce_app_desc){.context.title = "Meshes"}, &hooks, &(game){0});
}
