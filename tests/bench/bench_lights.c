/* A dungeon of 60 walls and 40 pillars that fills a 1280x720 view, lit by 20 and then by 200 moving
 * lights that all cast shadows. The first 20 have a radius of 240, and the rest of 100. It prints
 * the passes, draw calls and time of a frame. Give --headless where there is no display. */
#include "stopwatch.h"

#include <ce/fx.h>

#include <stdio.h>

enum {
    WALLS = 60,
    PILLARS = 40
};

typedef struct bench {
    int lights, frame;
    bool effects;
    ce_fx *fx;
} bench;

static ce_result load(void *self, ce_context *context) {
    return ce_fx_create(context, &((bench *)self)->fx);
}

static void draw_dungeon(ce_pass *pass) {
    const ce_shape_style stone = {ce_color_hex(0xb8b0a8)};
    ce_random random = {1};
    for (int i = 0; i < WALLS; i++) {
        const int column = i % 10, row = i / 10;
        const float length = ce_random_between(&random, 40, 104);
        const ce_rect wall = {(float)(column * 128 + 8), (float)(row * 120 + 8),
                              i % 3 ? length : 24, i % 3 ? 24 : length};
        ce_draw_rectangle(pass, wall, &stone);
        ce_draw_caster_rectangle(pass, wall);
    }
    for (int i = 0; i < PILLARS; i++) {
        const int cell = i * WALLS / PILLARS, row = cell / 10;
        const ce_vec2 center = {(float)(cell % 10 * 128 + 84), (float)(row * 120 + 80)};
        ce_draw_circle(pass, center, 10, &stone);
        ce_draw_caster_circle(pass, center, 10);
    }
}

static void draw_lights(ce_pass *pass, int count, float seconds) {
    ce_random random = {2};
    for (int i = 0; i < count; i++) {
        const ce_vec2 home = {ce_random_between(&random, 0, 1280),
                              ce_random_between(&random, 0, 720)};
        const ce_light light = {
            ce_vec2_add(home, ce_vec2_scale(ce_vec2_from_angle(seconds + (float)i), 30)),
            i < 20 ? 240 : 100, ce_color_from_hsv((ce_hsv){0.381f * (float)i, 0.6f, 1}),
            .cone = i % 5 == 4 ? 1.2f : 0, .direction = seconds + (float)i};
        ce_draw_light(pass, &light);
    }
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    bench *b = self;
    ce_camera camera = ce_camera_screen();
    camera.resolution = (ce_vec2){1280, 720};
    const ce_pass_desc desc = {"dungeon", &camera, true, ce_color_hex(0x787470)};
    ce_pass *pass =
        ce_fx_begin_lit_pass(b->fx, frame, &desc, &(ce_lighting){ce_color_hex(0x202030)});
    draw_dungeon(pass);
    draw_lights(pass, b->lights, (float)b->frame++ / 60);
    if (!b->effects) return CE_OK;
    ce_fx_bloom(b->fx, pass, 0.6f, NULL);
    ce_fx_grade(b->fx, pass, &(ce_grade){.contrast = 0.1f, .saturation = 0.1f});
    return ce_fx_vignette(b->fx, pass, 0.4f, ce_color_hex(0x000000));
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {.init_platform = load, .prepare_render_frame = prepare};
    bench b = {0};
    int64_t frames = 300, only = 0;
    const ce_flag flags[] = {
        {"FRAMES", "to time; the default is 300", .integer = &frames, .min = 1, .max = 1e9},
        {"--lights", "run only with this many", .integer = &only, .min = 1, .max = CE_LIGHT_LIMIT},
        {"--effects", "add bloom, a grade and a vignette", .toggle = &b.effects}};
    ce_app_desc app = {.context = {.title = "bench_lights", .width = 1280, .height = 720},
                       .flags = flags,
                       .flag_count = CE_COUNT_OF(flags)};
    ce_result result = ce_app_parse(argc, argv, &app);
    for (int i = 0; i < (only ? 1 : 2) && result == CE_OK; i++) {
        b.lights = only ? (int)only : i ? 200 : 20;
        result = stopwatch_run(&app, &hooks, &b, frames);
        const stopwatch_counts counts = stopwatch_get_counts();
        if (result == CE_OK)
            printf("lights=%d passes=%d draw_calls=%d\n", b.lights, counts.passes,
                   counts.draw_calls);
    }
    return ce_app_report(argv[0], result);
}
