/* One sprite through three fragment shaders. The pass gives them all the time, and each material
 * its own colour. */
#include <ce/ce.h>

typedef struct effect {
    const char *file;
    uint32_t color;
} effect;

static const effect effects[] = {
    {"outline.frag", 0xfff3b0}, {"ripple.frag", 0x3aa0ff}, {"dissolve.frag", 0xffe066}};

typedef struct game {
    ce_texture fox;
    ce_material materials[CE_COUNT_OF(effects)];
    float time;
} game;

static ce_result load_effect(ce_context *context, const effect *from, ce_material *material) {
    const ce_parameter contract[] = {ce_parameter_float("time", 0),
                                     ce_parameter_required("color", CE_PARAMETER_VEC4)};
    const ce_pipeline_desc desc = {.fragment.path = from->file,
                                   .parameters = contract,
                                   .parameter_count = CE_COUNT_OF(contract)};
    ce_pipeline pipeline;
    CE_TRY(ce_pipeline_create(context, &desc, &pipeline));
    const ce_parameter color = ce_parameter_color("color", ce_color_hex(from->color));
    return ce_material_create(
        context,
        &(ce_material_desc){.pipeline = pipeline, .parameters = &color, .parameter_count = 1},
        material);
}

static ce_result load(void *self, ce_context *context) {
    game *g = self;
    for (size_t i = 0; i < CE_COUNT_OF(effects); i++)
        CE_TRY(load_effect(context, &effects[i], &g->materials[i]));
    return ce_texture_load(context, "fox.png", NULL, &g->fox);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    g->time += tick->delta_seconds;
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_camera camera = ce_camera_at((ce_vec2){0, 0});
    camera.resolution = (ce_vec2){320, 180};
    camera.fit = CE_FIT_EXPAND;
    const ce_parameter time = ce_parameter_float("time", g->time);
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera,
                                                   .clear = true,
                                                   .clear_color = ce_color_hex(0x1d1a2f),
                                                   .parameters = &time,
                                                   .parameter_count = 1});
    ce_text_style style = ce_text_style_default();
    style.size = 8;
    style.origin.x = 0.5f;
    for (size_t i = 0; i < CE_COUNT_OF(effects); i++) {
        const float x = 100 * (float)i - 100;
        ce_draw_rectangle(pass, (ce_rect){x - 45, -58, 90, 116},
                          &(ce_shape_style){.color = ce_color_hex(0x35305a), .radius = 6});
        ce_sprite fox = ce_sprite_at(g->fox, (ce_vec2){x, -12});
        fox.scale = (ce_vec2){3, 3};
        fox.material = g->materials[i];
        ce_draw_sprite(pass, &fox);
        ce_draw_text(pass, effects[i].file, (ce_vec2){x, 38}, &style);
    }
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_platform = load, .update = update, .prepare_render_frame = prepare};
    return ce_main(argc, argv, &(ce_app_desc){.context.title = "Custom shaders"}, &hooks,
                   &(game){0});
}
