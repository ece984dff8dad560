/* A hall with three lamps, soft shadows, a normal map and bloom. Hold the left button to carry a
 * lamp, and the right one to aim its beam. */
#include "hall.h"

#include <math.h>

typedef struct game {
    ce_fx *fx;
    hall hall;
    ce_camera camera;
    ce_light lamps[3];
    float time;
} game;

static ce_result load(void *self, ce_context *context) {
    static const uint32_t colors[] = {0xffa04a, 0x4aa8ff, 0xff5ad0};
    game *g = self;
    g->camera = ce_camera_at((ce_vec2){0, 0});
    g->camera.resolution = (ce_vec2){1120, 630};
    g->camera.fit = CE_FIT_EXPAND;
    for (int i = 0; i < 3; i++)
        g->lamps[i] =
            (ce_light){.radius = 600, .color = ce_color_hex(colors[i]), .boost = 0.15f, .size = 11};
    CE_TRY(ce_fx_create(context, &g->fx));
    return hall_create(context, g->fx, &g->hall);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    g->time += tick->delta_seconds;
    for (int i = 0; i < 3; i++) {
        const float phase = 0.3f * g->time + 2 * CE_PI * (float)i / 3;
        g->lamps[i].position = (ce_vec2){400 * cosf(phase), 80 * sinf(2 * phase)};
    }
    const ce_vec2 pointer =
        ce_camera_screen_to_world(&g->camera, &tick->view, ce_pointer_position(tick->input));
    if (ce_button_held(tick->input, CE_BUTTON_LEFT)) g->lamps[0].position = pointer;
    g->lamps[0].cone = ce_button_held(tick->input, CE_BUTTON_RIGHT) ? ce_radians(70) : 0;
    g->lamps[0].direction = ce_vec2_angle(ce_vec2_subtract(pointer, g->lamps[0].position));
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    const ce_pass_desc desc = {.camera = &g->camera};
    ce_pass *lit =
        ce_fx_begin_lit_pass(g->fx, frame, &desc, &(ce_lighting){ce_color_hex(0x1c1c38)});
    hall_draw(lit, &g->hall);
    for (int i = 0; i < 3; i++) ce_draw_light(lit, &g->lamps[i]);

    /* The flames are not lit. Each is added four times, which takes it well past white. */
    ce_pass *flames = ce_frame_begin_pass(frame, &desc);
    for (int i = 0; i < 12; i++)
        ce_draw_circle(flames, g->lamps[i % 3].position, 11 - (float)i / 4,
                       &(ce_shape_style){g->lamps[i % 3].color, .blend = CE_BLEND_ADD});
    ce_fx_bloom(g->fx, flames, 1.5f, &(ce_bloom){.threshold = 0.9f, .spread = 1.5f});
    return ce_fx_vignette(g->fx, flames, 0.4f, ce_color_hex(0x000000));
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_platform = load, .update = update, .prepare_render_frame = prepare};
    return ce_main(argc, argv, &(ce_app_desc){.context.title = "Lighting"}, &hooks, &(game){0});
}
