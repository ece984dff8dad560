/* Times crowds of bodies, beside Box2D 3 if the build has found it, and then terrain and
 * characters.
 */
#include "crowds.h"

#include <ce/ce.h>

#include <stdio.h>
#include <string.h>

enum {
    CHUNK = 16,
    MAP_CHUNKS = 32
};

static const engine *const engines[] = {
    &cadence_engine,
#ifdef WITH_BOX2D
    &box2d_engine,
#endif
};

static ce_result time_workers(crowd scene, int steps) {
    ce_context *context;
    CE_TRY(ce_context_create(&(ce_context_desc){CE_BACKEND_NULL}, &context));
    const double alone = crowd_time_with_workers(scene, steps, NULL);
    const double shared = crowd_time_with_workers(scene, steps, context);
    printf("bodies=%d cores=%d ms_alone=%.2f ms_with_workers=%.2f\n", scene.count, ce_core_count(),
           alone, shared);
    return ce_context_destroy(context);
}

/* Caves: two tiles in three are solid, in runs. `dug` takes one out. */
static ce_result fill_chunk(ce_physics *world, ce_terrain chunk, int index, int dug) {
    ce_terrain_piece pieces[CHUNK * CHUNK];
    ce_vec2 points[CHUNK * CHUNK][4];
    size_t count = 0;
    for (int i = 0; i < CHUNK * CHUNK; i++) {
        const int column = index % MAP_CHUNKS * CHUNK + i % CHUNK;
        const int row = index / MAP_CHUNKS * CHUNK + i / CHUNK;
        if (i == dug || (column / 7 + row / 3) % 3 == 0) continue;
        const float x = 16.0f * column, y = 16.0f * row;
        memcpy(points[count], (ce_vec2[]){{x, y}, {x + 16, y}, {x + 16, y + 16}, {x, y + 16}},
               sizeof *points);
        pieces[count] = (ce_terrain_piece){.points = points[count], .point_count = 4};
        count++;
    }
    return ce_terrain_replace(world, chunk, pieces, count);
}

static ce_result time_characters(ce_physics *world) {
    static ce_character walkers[1000];
    const int count = (int)CE_COUNT_OF(walkers), steps = 240;
    for (int i = 0; i < count; i++) {
        const int row = i / 20;
        const ce_vec2 feet = {40.0f + i % 20 * 336, 48.0f + row * 144};
        const ce_character_desc walker = ce_character_at(feet, (ce_vec2){12, 20});
        CE_TRY(ce_character_create(world, &walker, &walkers[i]));
    }
    const double start = processor_ms();
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < count; i++) {
            ce_character_state now;
            CE_TRY(ce_character_get_state(world, walkers[i], &now));
            const float up = (step + i) % 70 == 0 ? -200 : now.velocity.y;
            CE_TRY(ce_character_set_velocity(world, walkers[i],
                                             (ce_vec2){step / 40 % 2 ? -90 : 90, up}));
        }
        CE_TRY(ce_physics_step(world));
    }
    printf("us_per_character_step=%.2f\n", 1000 * (processor_ms() - start) / steps / count);
    return CE_OK;
}

static ce_result time_terrain(void) {
    ce_physics *world;
    CE_TRY(ce_physics_create(NULL, NULL, &world));
    static ce_terrain chunks[MAP_CHUNKS * MAP_CHUNKS];
    const int count = (int)CE_COUNT_OF(chunks);
    double start = processor_ms();
    for (int i = 0; i < count; i++) {
        CE_TRY(ce_terrain_create(world, NULL, 0, &chunks[i]));
        CE_TRY(fill_chunk(world, chunks[i], i, -1));
        if (i + 1 == count / 4 || i + 1 == count)
            printf("cells=%d build_ms=%.0f\n", (i + 1) * CHUNK * CHUNK, processor_ms() - start);
    }
    start = processor_ms();
    for (int i = 0; i < count; i++)
        CE_TRY(fill_chunk(world, chunks[i], i, i * 37 % (CHUNK * CHUNK)));
    printf("ms_per_changed_tile=%.3f\n", (processor_ms() - start) / count);
    CE_TRY(time_characters(world));
    return ce_physics_destroy(world);
}

int main(int argc, char **argv) {
    int64_t bodies = 2000, steps = 600;
    const ce_flag flags[] = {
        {"--bodies", "how many are in the pile", .integer = &bodies, .min = 1, .max = 16000},
        {"--steps", "how many to time", .integer = &steps, .min = 1, .max = 1e6}};
    ce_app_desc app = {.flags = flags, .flag_count = CE_COUNT_OF(flags), .no_common_flags = true};
    ce_result result = ce_app_parse(argc, argv, &app);
    const crowd scenes[] = {
        {CROWD_PILE, (int)bodies}, {CROWD_PYRAMID, 60 * 61 / 2}, {CROWD_SWARM, 3000}};
    for (size_t i = 0; i < CE_COUNT_OF(scenes) && result == CE_OK; i++)
        crowd_compare(scenes[i], (int)steps, engines, CE_COUNT_OF(engines));
    if (result == CE_OK)
        result = time_workers((crowd){CROWD_PILE, 10 * (int)bodies}, (int)steps / 4 + 1);
    if (result == CE_OK) result = time_terrain();
    return ce_app_report(argv[0], result);
}
