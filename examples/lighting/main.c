/* A lit hall with shadows and bloom, through the render graph. Hold the left button to carry a
 * lamp.
 *
 *   lamp 1, 2, 3 -> light -> scene -> blurred across -> bloom -> the screen
 *                                 \-----------------------------^
 *
 * Each lamp's target is read before the next is written, so the three share one texture. */
#include "hall.h"

#include <math.h>

enum {
    LAMPS = 3
};

static const uint32_t lamp_colors[LAMPS] = {0xffa04a, 0x4aa8ff, 0xff5ad0};

typedef struct game {
    ce_camera camera;
    float time;
    ce_vec2 lamps[LAMPS];
    ce_texture paving, white;
    ce_texture of_lamp[LAMPS], light, scene, across, bloom;
    ce_material lamp, flame, add, multiply, blur, finish;
} game;

static ce_result make_material(ce_context *context, ce_pipeline_desc desc, ce_material *material) {
    ce_pipeline pipeline;
    CE_TRY(ce_pipeline_create(context, &desc, &pipeline));
    return ce_material_create(context, &(ce_material_desc){.pipeline = pipeline}, material);
}

static ce_result make_target(ce_context *context, const char *label, float scale,
                             ce_texture *target) {
    return ce_target_create(
        context,
        &(ce_target_desc){
            .label = label, .scale = scale, .high_range = true, .filter = CE_FILTER_LINEAR},
        target);
}

static ce_result load(void *self, ce_context *context) {
    game *g = self;
    g->camera = ce_camera_at((ce_vec2){0, 0});
    g->camera.resolution = (ce_vec2){1120, 630};
    g->camera.fit = CE_FIT_EXPAND;
    for (int i = 0; i < LAMPS; i++) CE_TRY(make_target(context, "a lamp", 0.5f, &g->of_lamp[i]));
    CE_TRY(make_target(context, "light", 0.5f, &g->light));
    CE_TRY(make_target(context, "scene", 1, &g->scene));
    CE_TRY(make_target(context, "blurred across", 0.25f, &g->across));
    CE_TRY(make_target(context, "bloom", 0.25f, &g->bloom));

    const ce_parameter for_blur[] = {ce_parameter_required("direction", CE_PARAMETER_VEC2),
                                     ce_parameter_float("threshold", 0)};
    const ce_parameter bloom = ce_parameter_texture("bloom", g->bloom, NULL);
    CE_TRY(make_material(context, (ce_pipeline_desc){.fragment.path = "lamp.frag"}, &g->lamp));
    CE_TRY(make_material(context, (ce_pipeline_desc){.fragment.path = "flame.frag"}, &g->flame));
    CE_TRY(make_material(context, (ce_pipeline_desc){.blend = CE_BLEND_ADD}, &g->add));
    CE_TRY(make_material(context, (ce_pipeline_desc){.blend = CE_BLEND_MULTIPLY}, &g->multiply));
    CE_TRY(make_material(context,
                         (ce_pipeline_desc){.fragment.path = "blur.frag",
                                            .parameters = for_blur,
                                            .parameter_count = 2},
                         &g->blur));
    CE_TRY(make_material(context,
                         (ce_pipeline_desc){.fragment.path = "finish.frag",
                                            .parameters = &bloom,
                                            .parameter_count = 1},
                         &g->finish));
    CE_TRY(ce_texture_create(
        context, &(ce_image){.width = 1, .height = 1, .pixels = (uint8_t[]){255, 255, 255, 255}},
        NULL, &g->white));
    return hall_make_paving(context, &g->paving);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    g->time += tick->delta_seconds;
    for (int i = 0; i < LAMPS; i++) {
        const float phase = 0.3f * g->time + 2 * CE_PI * (float)i / LAMPS;
        g->lamps[i] = (ce_vec2){400 * cosf(phase), 80 * sinf(2 * phase)};
    }
    if (ce_button_held(tick->input, CE_BUTTON_LEFT))
        g->lamps[0] =
            ce_camera_screen_to_world(&g->camera, &tick->view, ce_pointer_position(tick->input));
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    return CE_OK;
}

static ce_pass *begin(const game *g, ce_frame_writer *frame, const char *label, ce_texture target) {
    return ce_frame_begin_pass(
        frame, &(ce_pass_desc){.label = label, .camera = &g->camera, .target = target});
}

static void draw_at_lamp(const game *g, ce_pass *pass, int lamp, ce_material material, float size) {
    ce_sprite sprite = ce_sprite_at(g->white, g->lamps[lamp]);
    sprite.scale = (ce_vec2){size, size};
    sprite.tint = ce_color_hex(lamp_colors[lamp]);
    sprite.material = material;
    ce_draw_sprite(pass, &sprite);
}

static void draw_light(const game *g, ce_frame_writer *frame) {
    ce_frame_begin_pass(frame, &(ce_pass_desc){.label = "ambient",
                                               .target = g->light,
                                               .clear = true,
                                               .clear_color = ce_color_hex(0x14142a)});
    for (int i = 0; i < LAMPS; i++) {
        ce_pass *pass = begin(g, frame, "lamp", g->of_lamp[i]);
        draw_at_lamp(g, pass, i, g->lamp, 1300);
        hall_draw_shadows(pass, g->lamps[i]);
        ce_draw_cover(begin(g, frame, "add the lamp", g->light), g->of_lamp[i], g->add, NULL, 0);
    }
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    const ce_view *view = ce_frame_get_view(frame);
    ce_pass *scene = begin(g, frame, "scene", g->scene);
    hall_draw_floor(scene, g->paving, ce_camera_bounds(&g->camera, view));
    hall_draw_pillars(scene);
    ce_draw_cover(scene, g->light, g->multiply, NULL, 0);
    for (int i = 0; i < LAMPS; i++) draw_at_lamp(g, scene, i, g->flame, 26);

    /* These come later here, and run earlier, because the scene reads what they write. */
    draw_light(g, frame);

    const ce_parameter across[] = {ce_parameter_vec2("direction", (ce_vec2){6 / view->size.x, 0}),
                                   ce_parameter_float("threshold", 0.9f)};
    const ce_parameter down = ce_parameter_vec2("direction", (ce_vec2){0, 6 / view->size.y});
    ce_draw_cover(begin(g, frame, "blur across", g->across), g->scene, g->blur, across, 2);
    ce_draw_cover(begin(g, frame, "blur down", g->bloom), g->across, g->blur, &down, 1);
    return ce_draw_cover(begin(g, frame, "finish", (ce_texture){0}), g->scene, g->finish, NULL, 0);
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_platform = load, .update = update, .prepare_render_frame = prepare};
    return ce_main(argc, argv, &(ce_app_desc){.context.title = "Lighting"}, &hooks, &(game){0});
}
