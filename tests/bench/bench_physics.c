/* Times crowds of bodies, beside Box2D 3 if the build has found it, and then terrain, characters,
 * snapshots and large maps. */
#include "crowds.h"

#include <ce/assets.h>
#include <ce/ce.h>
#include <ce/scene.h>

#include <stdio.h>
#include <string.h>

enum {
    BODY_LIMIT = 16000,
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

/* On the pile with a node for each body. A scene can only be made in a run. */
static ce_result time_snapshots(void *self, ce_context *context) {
    const crowd pile = *(crowd *)self;
    ce_physics *world = crowd_build_world(pile, context);
    ce_scene *scene;
    CE_TRY(ce_scene_create(context, &(ce_scene_desc){.by_hand = true}, &scene));
    ce_texture texture;
    CE_TRY(ce_texture_create(context, &(ce_image){1, 1, (uint8_t[4]){0}}, NULL, &texture));
    static ce_body bodies[BODY_LIMIT];
    size_t count;
    CE_TRY(ce_physics_get_bodies(world, bodies, BODY_LIMIT, &count));
    for (size_t i = 0; i < count && i < BODY_LIMIT; i++) {
        const ce_sprite sprite = ce_sprite_at(texture, (ce_vec2){0, 0});
        ce_node node;
        CE_TRY(ce_node_create(scene, NULL, &node));
        CE_TRY(ce_node_set_sprite(scene, node, &sprite));
        CE_TRY(ce_body_bind(world, bodies[i], scene, node));
    }
    const ce_snapshot_part parts[] = {ce_snapshot_of_physics(world), ce_snapshot_of_scene(scene)};
    ce_snapshot *ring[8];
    for (int i = 0; i < 8; i++) CE_TRY(ce_snapshot_create(context, parts, 2, &ring[i]));

    double ms[3] = {0};
    for (int i = 0; i < 600; i++) {
        const double start = processor_ms();
        CE_TRY(ce_snapshot_save(ring[i % 8]));
        const double saved = processor_ms();
        CE_TRY(ce_physics_step(world));
        const double stepped = processor_ms();
        if (i % 8 == 7) CE_TRY(ce_snapshot_restore(ring[3]));
        ms[0] += saved - start;
        ms[1] += stepped - saved;
        ms[2] += 8 * (processor_ms() - stepped);
    }
    printf("bodies=%d save_ms=%.3f restore_ms=%.3f step_ms=%.3f\n", pile.count, ms[0] / 600,
           ms[2] / 600, ms[1] / 600);
    return CE_OK;
}

/* Colliders on one body, or bullets of one group from one point, and five steps. */
static ce_result time_growth(bool bullets, int count) {
    ce_physics *world;
    ce_body body;
    CE_TRY(ce_physics_create(NULL, &(ce_physics_desc){.no_gravity = true}, &world));
    CE_TRY(ce_body_create(world, &(ce_body_desc){0}, &body));
    const double start = processor_ms();
    for (int i = 0; i < count; i++) {
        const int row = i / 100;
        ce_body_desc bullet = {.velocity = ce_vec2_rotate((ce_vec2){300, 0}, (float)i),
                               .collider = {ce_physics_circle(2), .filter.group = 1}};
        if (!bullets) bullet.collider.shape.position = (ce_vec2){i % 100 * 4.0f, row * 4.0f};
        CE_TRY(bullets ? ce_body_create(world, &bullet, NULL)
                       : ce_collider_create(world, body, &bullet.collider, NULL));
    }
    for (int i = 0; i < 5; i++) CE_TRY(ce_physics_step(world));
    printf("%s=%d ms=%.1f\n", bullets ? "bullets" : "colliders", count, processor_ms() - start);
    return ce_physics_destroy(world);
}

/* An infinite map, and the image of its one tile: a black pixel in a TGA file. */
static ce_result read_empty_map(void *self, const ce_allocator *allocator, const char *path,
                                size_t limit, ce_bytes *bytes) {
    static const char text[] =
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8' "
        "infinite='1'><tileset firstgid='1' name='t' tilewidth='1' tileheight='1' tilecount='1' "
        "columns='1'><image source='tile.tga'/></tileset><layer name='L' width='1' height='1'>"
        "<data encoding='csv'/></layer></map>";
    static const uint8_t image[21] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24};
    const bool is_map = strstr(path, ".tmx");
    const size_t size = is_map ? strlen(text) : sizeof image;
    uint8_t *data = ce_allocate(allocator, size + 1);
    if (!data) return CE_ERROR_MEMORY;
    *bytes = (ce_bytes){memcpy(data, is_map ? (const void *)text : image, size), size, *allocator};
    return CE_OK;
}

/* Kind 0 is solid, 1 has a ledge in each chunk, and 2 is caves. */
static ce_result time_map(ce_context *context, int side, int kind) {
    static const char *const names[] = {"solid", "ledges", "caves"};
    const ce_map *map;
    CE_TRY(ce_map_load(context, "level.tmx", &(ce_map_desc){.files.read = read_empty_map}, &map));
    ce_map_instance *level;
    CE_TRY(ce_map_instance_create(map, &level));
    for (int i = 0; i < side * side; i++) {
        const int x = i % side, y = i / side;
        const bool solid =
            kind == 0 || (kind == 1 ? y % 16 == 15 && x % 16 < 8 : (x / 7 + y / 3) % 3);
        if (solid) CE_TRY(ce_map_instance_set_cell(level, map->layers, x, y, 1));
    }
    ce_physics *world;
    ce_map_terrain *terrain;
    CE_TRY(ce_physics_create(NULL, NULL, &world));
    const double start = processor_ms();
    CE_TRY(
        ce_map_terrain_create(world, level, &(ce_map_terrain_desc){"L", .solid = true}, &terrain));
    const double built = processor_ms();
    for (int i = 0; i < 200; i++) {
        const int x = i * 37 % side, y = i * 61 % side;
        CE_TRY(ce_map_instance_set_cell(level, map->layers, x, y,
                                        !ce_map_instance_get_cell(level, map->layers, x, y)));
        CE_TRY(ce_physics_step(world));
    }
    const double edited = processor_ms();
    CE_TRY(ce_map_terrain_destroy(terrain));
    printf("map=%s side=%d build_ms=%.0f edit_ms=%.3f destroy_ms=%.0f\n", names[kind], side,
           built - start, (edited - built) / 200, processor_ms() - edited);
    ce_map_instance_destroy(level);
    ce_map_release(map);
    return ce_physics_destroy(world);
}

static ce_result time_in_a_run(void *self, ce_context *context) {
    CE_TRY(time_snapshots(self, context));
    for (int i = 0; i < 4; i++) CE_TRY(time_growth(i / 2, i % 2 ? 50000 : 5000));
    for (int i = 0; i < 6; i++) CE_TRY(time_map(context, i % 2 ? 4096 : 256, i / 2));
    return CE_OK;
}

int main(int argc, char **argv) {
    int64_t bodies = 2000, steps = 600;
    const ce_flag flags[] = {
        {"--bodies", "how many are in the pile", .integer = &bodies, .min = 1, .max = BODY_LIMIT},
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
    if (result != CE_OK) return ce_app_report(argv[0], result);

    static const ce_game_vtable hooks = {.init_simulation = time_in_a_run};
    const ce_app_desc run = {.context.backend = CE_BACKEND_NULL, .runtime.tick_limit = 1};
    return ce_main(1, argv, &run, &hooks, (void *)&scenes[0]);
}
