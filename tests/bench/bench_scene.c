/* What nodes out of view cost. Each figure is the median of whole frames: the step, preparing, and
 * playback on the null renderer, where no GPU time hides the scene's. */
#include <ce/ce.h>
#include <ce/scene.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 1000, /* Of the grid of nodes. */
    SPACING = 10,
    WARM_UP = 5,
    FRAMES = 101
};

typedef struct trial {
    int seen_side; /* Of the part of the grid in view. */
    bool alone;    /* There are no other nodes. */
    bool moving;
    size_t parallel_from;

    ce_scene *scene;
    ce_node root;
    ce_scene_counts counts;
    int64_t last_ns, frames_ns[FRAMES];
} trial;

static ce_result populate(void *self, ce_context *context) {
    trial *t = self;
    ce_sprite sprite = ce_sprite_at((ce_texture){0}, (ce_vec2){0, 0});
    CE_TRY(ce_texture_create(context, &(ce_image){4, 4, (uint8_t[64]){0}}, NULL, &sprite.texture));
    CE_TRY(ce_scene_create(context, NULL, &t->scene));
    CE_TRY(ce_node_create(t->scene, NULL, &t->root));
    for (int64_t i = 0; i < (int64_t)SIDE * SIDE; i++) {
        /* Scattered, so that neighbours in the world are far apart in memory. */
        const int64_t place = i * 618031 % ((int64_t)SIDE * SIDE);
        const int x = (int)(place % SIDE), y = (int)(place / SIDE);
        if (t->alone && (x >= t->seen_side || y >= t->seen_side)) continue;
        const ce_node_desc desc = {
            .parent = t->root,
            .position = {((float)x + 0.5f) * SPACING, ((float)y + 0.5f) * SPACING},
            .order.y_sort = true};
        ce_node node;
        CE_TRY(ce_node_create(t->scene, &desc, &node));
        CE_TRY(ce_node_set_sprite(t->scene, node, &sprite));
    }
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    trial *t = self;
    const int64_t now = ce_time_now();
    if (tick->index >= WARM_UP) t->frames_ns[tick->index - WARM_UP] = now - t->last_ns;
    t->last_ns = now;
    if (!t->moving) return CE_OK;
    return ce_node_set_position(t->scene, t->root, (ce_vec2){(float)(tick->index % 2), 0});
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    trial *t = self;
    ce_camera camera = ce_camera_screen();
    camera.zoom = 1000.0f / (float)(t->seen_side * SPACING);
    return ce_draw_scene(
        ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera}), t->scene,
        &(ce_scene_draw_desc){.parallel_from = t->parallel_from, .counts = &t->counts});
}

static ce_result clean_up(void *self, ce_context *context) {
    (void)context;
    return ce_scene_destroy(((trial *)self)->scene);
}

static int compare(const void *a, const void *b) {
    const int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static double measure(char *program, const char *name, trial t) {
    static const ce_game_vtable hooks = {.init_simulation = populate,
                                         .update = update,
                                         .prepare_render_frame = prepare,
                                         .deinit_simulation = clean_up};
    const ce_app_desc app = {
        .context = {.backend = CE_BACKEND_NULL, .width = 1000, .height = 1000},
        .runtime = {.timing.mode = CE_TIMING_FIXED, .tick_limit = WARM_UP + FRAMES}};
    if (ce_main(1, (char *[]){program, NULL}, &app, &hooks, &t) != 0) exit(1);
    qsort(t.frames_ns, FRAMES, sizeof *t.frames_ns, compare);
    const int64_t median_ns = t.frames_ns[FRAMES / 2];
    printf("%-18s drawn=%zu ms_per_frame=%.3f\n", name, t.counts.drawn, (double)median_ns / 1e6);
    return (double)median_ns;
}

int main(int argc, char **argv) {
    (void)argc;
    const double alone = measure(argv[0], "alone", (trial){100, .alone = true});
    const double among = measure(argv[0], "among a million", (trial){.seen_side = 100});
    measure(argv[0], "alone, all moving", (trial){100, .alone = true, .moving = true});
    const double serial = measure(argv[0], "many, one thread",
                                  (trial){316, .alone = true, .parallel_from = SIZE_MAX});
    const double shared =
        measure(argv[0], "many, with workers", (trial){316, .alone = true, .parallel_from = 1});
    const double chosen = measure(argv[0], "many, by default", (trial){316, .alone = true});
    printf("million_over_alone=%.2f workers_over_one_thread=%.2f default_over_one_thread=%.2f\n",
           among / alone, shared / serial, chosen / serial);
    return 0;
}
