/* The scenes of mixed.h, through one call for each thing that is drawn. */
#include "mixed.h"
#include "stopwatch.h"

#include <stdlib.h>

typedef struct bench {
    const char *scene_name;
    int64_t count, frames;
    mixed_scene scene;
    disc *discs;
    mixed_names names;
    ce_texture textures[MIXED_MOST_TEXTURES];
    ce_material glow, flash;
    ce_text_style style;
} bench;

static ce_result make_material(ce_context *context, ce_pipeline_desc desc, ce_material *material) {
    ce_pipeline pipeline;
    CE_TRY(ce_pipeline_create(context, &desc, &pipeline));
    return ce_material_create(context, &(ce_material_desc){.pipeline = pipeline}, material);
}

static ce_result load(void *self, ce_context *context) {
    bench *b = self;
    b->discs = swarm_create((size_t)b->count);
    if (!b->discs) return ce_fail(CE_ERROR_MEMORY, "out of memory for the discs");
    mixed_write_names(&b->names);
    b->style = ce_text_style_default();
    b->style.size = 10.3f; /* Its line is then 12 pixels high. */
    uint8_t pixels[SWARM_TEXTURE_BYTES];
    const ce_image image = {
        .width = SWARM_TEXTURE_SIDE, .height = SWARM_TEXTURE_SIDE, .pixels = pixels};
    for (size_t i = 0; i < mixed_texture_count(b->scene); i++) {
        swarm_paint((int)(i % SWARM_MOST_TEXTURES), pixels);
        CE_TRY(ce_texture_create(context, &image, NULL, &b->textures[i]));
    }
    CE_TRY(make_material(context, (ce_pipeline_desc){.blend = CE_BLEND_ADD}, &b->glow));
    const ce_parameter amount = ce_parameter_float("amount", 0);
    const ce_pipeline_desc flash = {
        .fragment = CE_SHADER_TEXT("uniform float amount;\n"
                                   "vec4 shade() {\n"
                                   "    vec4 color = ce_sample(ce_uv) * ce_tint;\n"
                                   "    return mix(color, vec4(color.a), amount);\n"
                                   "}\n"),
        .parameters = &amount,
        .parameter_count = 1};
    return make_material(context, flash, &b->flash);
}

static ce_result update(void *self, ce_tick *tick) {
    (void)tick;
    const bench *b = self;
    swarm_step(b->discs, (size_t)b->count);
    return CE_OK;
}

static ce_color tint_of(const disc *d) {
    return (ce_color){d->tint[0], d->tint[1], d->tint[2], d->tint[3]};
}

static void draw_body(const bench *b, ce_pass *pass, size_t index) {
    const disc *d = &b->discs[index];
    const ce_texture texture = b->textures[index & (mixed_texture_count(b->scene) - 1)];
    ce_sprite body = ce_sprite_at(texture, (ce_vec2){d->x, d->y});
    body.scale.x = body.scale.y = (float)MIXED_SIZE / SWARM_TEXTURE_SIDE;
    body.rotation = d->angle;
    body.tint = tint_of(d);
    if (b->scene == MIXED_FLASH) {
        const ce_parameter amount = ce_parameter_float("amount", mixed_amount(index));
        body.material = b->flash;
        ce_draw_sprite_with(pass, &body, &amount, 1);
        return;
    }
    ce_draw_sprite(pass, &body);
    body.material = b->glow;
    if (b->scene == MIXED_GLOW) ce_draw_sprite(pass, &body);
}

static void draw_bar_and_name(const bench *b, ce_pass *pass, size_t index) {
    const disc *d = &b->discs[index];
    ce_rect bar = {d->x - 6, d->y - 8, 12, 2};
    ce_draw_rectangle(pass, bar, &(ce_shape_style){.color = {80, 80, 80, 255}});
    bar.width = 1 + 11 * mixed_amount(index);
    ce_draw_rectangle(pass, bar, &(ce_shape_style){.color = {0, 228, 48, 255}});
    ce_draw_text(pass, b->names.each[index % MIXED_NAMES], (ce_vec2){d->x, d->y + 4}, &b->style);
}

static void draw_panel(const bench *b, ce_pass *pass, size_t index) {
    const disc *d = &b->discs[index];
    const ce_rect area = {d->x, d->y, 30, 14};
    ce_pass_push_clip(pass, area);
    ce_draw_rectangle(pass, area, &(ce_shape_style){.color = tint_of(d)});
    ce_draw_text(pass, b->names.each[index % MIXED_NAMES], (ce_vec2){d->x, d->y}, &b->style);
    ce_pass_pop_clip(pass);
}

static void draw_shape(const bench *b, ce_pass *pass, size_t index) {
    const disc *d = &b->discs[index];
    const ce_vec2 at = {d->x, d->y};
    const ce_shape_style style = {.color = tint_of(d), .stroke = index % 3 == 2 ? 2 : 0};
    if (index % 3 == 0) ce_draw_circle(pass, at, 4, &style);
    if (index % 3 == 1) ce_draw_rectangle(pass, (ce_rect){at.x, at.y, 8, 8}, &style);
    if (index % 3 == 2) ce_draw_line(pass, at, (ce_vec2){at.x + 8, at.y + 5}, &style);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const bench *b = self;
    ce_pass *pass = ce_frame_begin_pass(
        frame, &(ce_pass_desc){.sort = b->scene == MIXED_SORTED ? CE_SORT_Y : CE_SORT_NONE});
    for (size_t i = 0; i < (size_t)b->count; i++) {
        if (b->scene == MIXED_PANELS) {
            draw_panel(b, pass, i);
        } else if (b->scene == MIXED_SHAPES) {
            draw_shape(b, pass, i);
        } else {
            draw_body(b, pass, i);
        }
        if (b->scene == MIXED_UNITS) draw_bar_and_name(b, pass, i);
    }
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_platform = load, .update = update, .prepare_render_frame = prepare};
    bench b = {0};
    const ce_flag flags[] = {
        {"SCENE", "units, flash, textures, panels, sorted, glow or shapes", .text = &b.scene_name,
         .required = true},
        {"COUNT", "how many things", .integer = &b.count, .max = 3e6, .required = true},
        {"FRAMES", "to time", .integer = &b.frames, .min = 1, .max = 1e9, .required = true},
    };
    ce_app_desc app = {
        .context.title = "bench_mixed", .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    ce_result result = ce_app_parse(argc, argv, &app);
    if (result == CE_OK && (b.scene = mixed_find(b.scene_name)) == MIXED_SCENES)
        result = ce_fail(CE_ERROR_USAGE, "there is no scene '%s'", b.scene_name);
    if (result == CE_OK) result = stopwatch_run(&app, &hooks, &b, b.frames);
    free(b.discs);
    return ce_app_report(argv[0], result);
}
