/* The scene of swarm.h, through one ce_draw_sprite() for each disc. */
#include "stopwatch.h"
#include "swarm_sprite.h"

#include <stdlib.h>

typedef struct bench {
    int64_t count, texture_count, frames;
    double size;
    bool interpolate, parallel;
    disc *discs;
    ce_texture textures[SWARM_MOST_TEXTURES];
} bench;

static ce_result load(void *self, ce_context *context) {
    bench *b = self;
    b->discs = swarm_create((size_t)b->count);
    if (!b->discs) return ce_fail(CE_ERROR_MEMORY, "out of memory for the discs");
    uint8_t pixels[SWARM_TEXTURE_BYTES];
    const ce_image image = {
        .width = SWARM_TEXTURE_SIDE, .height = SWARM_TEXTURE_SIDE, .pixels = pixels};
    for (int i = 0; i < b->texture_count; i++) {
        swarm_paint(i, pixels);
        CE_TRY(ce_texture_create(context, &image, NULL, &b->textures[i]));
    }
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    (void)tick;
    const bench *b = self;
    swarm_step(b->discs, (size_t)b->count);
    return CE_OK;
}

static ce_result draw_discs(void *self, ce_pass *pass, size_t begin, size_t end) {
    const bench b = *(const bench *)self;
    const float scale = (float)b.size / SWARM_TEXTURE_SIDE;
    int64_t texture = (int64_t)begin % b.texture_count;
    for (const disc *d = b.discs + begin; d < b.discs + end && !b.interpolate; d++) {
        const ce_sprite sprite = swarm_sprite(d, b.textures[texture], scale);
        ce_draw_sprite(pass, &sprite);
        if (++texture == b.texture_count) texture = 0;
    }
    for (const disc *d = b.discs + begin; d < b.discs + end && b.interpolate; d++) {
        ce_sprite sprite = swarm_sprite(d, b.textures[texture], scale);
        ce_sprite_moved_from(&sprite, (ce_vec2){d->x - d->step_x, d->y - d->step_y});
        sprite.previous.rotation -= d->step_angle;
        ce_draw_sprite(pass, &sprite);
        if (++texture == b.texture_count) texture = 0;
    }
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const bench *b = self;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    return b->parallel ? ce_pass_record_parallel(pass, (size_t)b->count, draw_discs, self)
                       : draw_discs(self, pass, 0, (size_t)b->count);
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_platform = load, .update = update, .prepare_render_frame = prepare};
    bench b = {0};
    const ce_flag flags[] = {
        {"SPRITES", "how many", .integer = &b.count, .max = 3e7, .required = true},
        {"TEXTURES", "that they take in turn", .integer = &b.texture_count, .min = 1,
         .max = SWARM_MOST_TEXTURES, .required = true},
        {"SIZE", "in pixels", .number = &b.size, .max = 1e4, .required = true},
        {"FRAMES", "to time", .integer = &b.frames, .min = 1, .max = 1e9, .required = true},
        {"--interpolate", "give each sprite its previous pose, with one fixed step a frame",
         .toggle = &b.interpolate},
        {"--parallel", "record on the workers too", .toggle = &b.parallel},
    };
    ce_app_desc app = {
        .context.title = "bench_sprites", .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    ce_result result = ce_app_parse(argc, argv, &app);
    /* A step is always due, and the rest are dropped. */
    if (b.interpolate)
        app.runtime.timing =
            (ce_timing_desc){CE_TIMING_FIXED, .step_ns = CE_MILLISECOND, .max_steps = 1};
    if (result == CE_OK) result = stopwatch_run(&app, &hooks, &b, b.frames);
    free(b.discs);
    return ce_app_report(argv[0], result);
}
