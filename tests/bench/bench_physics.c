/* Steps the same pile of bodies with ce::physics and with bare Chipmunk, in turns so that both meet
 * the same load, and prints what a step costs. Then it times terrain and characters. */
#include <ce/ce.h>
#include <ce/physics.h>

#include <chipmunk/chipmunk.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    ITERATIONS = 20,
    COLUMNS = 80,
    CHUNK = 16,
    MAP_CHUNKS = 32
};

static const float side = 12;
static const ce_rect walls[] = {
    {-40, 0, 1360, 40}, {-40, -4000, 40, 4000}, {1280, -4000, 40, 4000}};

static double processor_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static ce_vec2 place_of(int index) {
    const int row = index / COLUMNS;
    return (ce_vec2){9 + index % COLUMNS * 15.9f + index * 7 % 5 * 0.7f, -20.0f - row * 16};
}

static bool is_round(int index) {
    return index * 5 % 7 < 3;
}

static ce_result build_ours(int count, ce_physics **world) {
    CE_TRY(ce_physics_create(NULL, &(ce_physics_desc){.iterations = ITERATIONS, .no_sleep = true},
                             world));
    for (size_t i = 0; i < CE_COUNT_OF(walls); i++) {
        const ce_rect box = walls[i];
        const ce_body_desc wall = {.type = CE_BODY_STATIC,
                                   .position = {box.x + box.width / 2, box.y + box.height / 2},
                                   .collider.shape = ce_physics_box(box.width, box.height)};
        CE_TRY(ce_body_create(*world, &wall, NULL));
    }
    for (int i = 0; i < count; i++) {
        const ce_physics_shape shape =
            is_round(i) ? ce_physics_circle(side / 2) : ce_physics_box(side, side);
        CE_TRY(ce_body_create(
            *world, &(ce_body_desc){.position = place_of(i), .collider.shape = shape}, NULL));
    }
    return CE_OK;
}

static cpSpace *build_bare(int count) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, 980));
    cpSpaceSetIterations(space, ITERATIONS);
    cpSpaceSetCollisionBias(space, pow(0.8, 60));
    for (size_t i = 0; i < CE_COUNT_OF(walls); i++) {
        const ce_rect box = walls[i];
        const cpBB bounds = {box.x, box.y, box.x + box.width, box.y + box.height};
        cpShape *wall = cpBoxShapeNew2(cpSpaceGetStaticBody(space), bounds, 0);
        cpShapeSetFriction(cpSpaceAddShape(space, wall), sqrt(0.6));
    }
    for (int i = 0; i < count; i++) {
        cpBody *body = cpSpaceAddBody(space, cpBodyNew(0, 0));
        cpBodySetPosition(body, cpv(place_of(i).x, place_of(i).y));
        cpShape *shape = is_round(i) ? cpCircleShapeNew(body, side / 2, cpvzero)
                                     : cpBoxShapeNew(body, side, side, 0);
        cpShapeSetDensity(shape, 1);
        cpShapeSetFriction(cpSpaceAddShape(space, shape), sqrt(0.6));
    }
    return space;
}

static ce_result time_pile(int count, int steps) {
    ce_physics *world;
    CE_TRY(build_ours(count, &world));
    static cpSpace *space; /* It goes with the process. */
    space = build_bare(count);
    double ours = 0, bare = 0;
    for (int i = 0; i < steps; i++) {
        const double start = processor_ms();
        CE_TRY(ce_physics_step(world));
        const double middle = processor_ms();
        cpSpaceStep(space, 1 / 60.0);
        ours += middle - start;
        bare += processor_ms() - middle;
    }
    printf("bodies=%d ms_per_step=%.3f chipmunk_ms_per_step=%.3f ratio=%.3f\n", count, ours / steps,
           bare / steps, ours / bare);
    return ce_physics_destroy(world);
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
    if (result == CE_OK) result = time_pile((int)bodies, (int)steps);
    if (result == CE_OK) result = time_terrain();
    return ce_app_report(argv[0], result);
}
