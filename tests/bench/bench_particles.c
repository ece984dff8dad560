/* Times the sprites of swarm.h, and then as many live particles of the same texture and size. */
#include "stopwatch.h"
#include "swarm_sprite.h"

#include <ce/fx.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    EMITTERS = 100,
    BURST = 20,
    LIFE_STEPS = 120
};

typedef enum scene {
    SPRITES,
    FROM_EMITTERS,
    FROM_BURSTS,
    SCENE_COUNT
} scene;

typedef struct bench {
    int64_t count, frames;
    double size;
    scene scene;
    ce_texture texture;
    disc *discs;
    ce_particles *particles;
    ce_particle_effect effect;
    ce_emitter emitters[EMITTERS];
    int64_t steps, bursts;
    size_t alive;
    ce_random random;
} bench;

/* Every update is a sixtieth of a second, however long frames take. All particles stay in view. */
static ce_result step_particles(bench *b) {
    const ce_vec2 centre = {SWARM_WIDTH / 2.0f, SWARM_HEIGHT / 2.0f};
    b->steps++;
    for (int i = 0; b->scene == FROM_EMITTERS && i < EMITTERS; i++) {
        const ce_vec2 way = ce_vec2_from_angle((float)i + (float)b->steps / 20);
        ce_emitter_move(b->particles, b->emitters[i], ce_vec2_add(centre, ce_vec2_scale(way, 20)));
    }
    while (b->scene == FROM_BURSTS && b->bursts * BURST * LIFE_STEPS < b->steps * b->count) {
        const ce_vec2 place = {ce_random_between(&b->random, 60, SWARM_WIDTH - 60),
                               ce_random_between(&b->random, 60, SWARM_HEIGHT - 60)};
        ce_particles_burst(b->particles, b->effect, place);
        b->bursts++;
    }
    b->alive = ce_particles_count(b->particles);
    return ce_particles_advance(b->particles, CE_SECOND / 60);
}

static ce_result start_particles(bench *b, ce_context *context) {
    const ce_color colors[] = {ce_color_hex(0xffffff), ce_color_hex(0xffc080),
                               ce_color_hex(0x8080ff)};
    ce_particle_desc desc = {.count = BURST,
                             .life_seconds = {LIFE_STEPS / 60.0f},
                             .speed = {5, 30},
                             .gravity = {0, 8},
                             .drag = 0.5f,
                             .rotation = {0, 2 * CE_PI},
                             .spin = {-3, 3},
                             .size = {(float)b->size},
                             .colors = colors,
                             .color_count = CE_COUNT_OF(colors),
                             .texture = b->texture};
    if (b->scene == FROM_EMITTERS) {
        desc.count = 0;
        desc.rate = (float)b->count / EMITTERS / desc.life_seconds.min;
        desc.extent = (ce_vec2){SWARM_WIDTH / 2.0f - 80, SWARM_HEIGHT / 2.0f - 80};
    }
    const ce_particles_desc system = {.limit = CE_PARTICLE_LIMIT, .by_hand = true};
    CE_TRY(ce_particles_create(context, &system, &b->particles));
    CE_TRY(ce_particles_add_effect(b->particles, &desc, 1, &b->effect));
    for (int i = 0; b->scene == FROM_EMITTERS && i < EMITTERS; i++)
        CE_TRY(ce_emitter_create(b->particles, b->effect, NULL, &b->emitters[i]));
    b->steps = 0;
    while (b->steps < LIFE_STEPS + 2) CE_TRY(step_particles(b));
    return CE_OK;
}

static ce_result start(void *self, ce_context *context) {
    bench *b = self;
    uint8_t pixels[SWARM_TEXTURE_BYTES];
    swarm_paint(0, pixels);
    const ce_image image = {
        .width = SWARM_TEXTURE_SIDE, .height = SWARM_TEXTURE_SIDE, .pixels = pixels};
    CE_TRY(ce_texture_create(context, &image, NULL, &b->texture));
    return b->scene == SPRITES ? CE_OK : start_particles(b, context);
}

static ce_result update(void *self, ce_tick *tick) {
    (void)tick;
    bench *b = self;
    if (b->scene != SPRITES) return step_particles(b);
    swarm_step(b->discs, (size_t)b->count);
    b->alive = (size_t)b->count;
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const bench b = *(const bench *)self;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    if (b.scene != SPRITES) return ce_draw_particles(pass, b.particles);
    const float scale = (float)b.size / SWARM_TEXTURE_SIDE;
    for (const disc *d = b.discs; d < b.discs + b.count; d++) {
        const ce_sprite sprite = swarm_sprite(d, b.texture, scale);
        ce_draw_sprite(pass, &sprite);
    }
    return CE_OK;
}

static ce_result compare(const ce_app_desc *app, bench *b) {
    static const ce_game_vtable hooks = {
        .init_simulation = start, .update = update, .prepare_render_frame = prepare};
    static const char *const names[] = {"sprites", "particles from 100 moving emitters",
                                        "particles in bursts of 20"};
    b->discs = swarm_create((size_t)b->count);
    if (!b->discs) return ce_fail(CE_ERROR_MEMORY, "out of memory for the discs");
    double ms[SCENE_COUNT] = {0};
    for (b->scene = SPRITES; b->scene < SCENE_COUNT; b->scene++) {
        ce_app_desc copy = *app;
        CE_TRY(stopwatch_run(&copy, &hooks, b, b->frames));
        ms[b->scene] = stopwatch_get_ms_per_frame();
        printf("%zu %s: %.2f times the sprites' time\n", b->alive, names[b->scene],
               ms[b->scene] / ms[SPRITES]);
    }
    return CE_OK;
}

int main(int argc, char **argv) {
    bench b = {0};
    const ce_flag flags[] = {
        {"COUNT", "of sprites, and of particles", .integer = &b.count, .min = 1, .max = 5e6,
         .required = true},
        {"SIZE", "in pixels", .number = &b.size, .min = 0.01, .max = 1e4, .required = true},
        {"FRAMES", "to time", .integer = &b.frames, .min = 1, .max = 1e9, .required = true},
    };
    ce_app_desc app = {
        .context.title = "bench_particles", .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    ce_result result = ce_app_parse(argc, argv, &app);
    if (result == CE_OK) result = compare(&app, &b);
    free(b.discs);
    return ce_app_report(argv[0], result);
}
