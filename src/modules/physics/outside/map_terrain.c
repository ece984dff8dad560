/* Each chunk of a layer that has anything to collide with is one terrain, found by its tag, and is
 * made again when its cells change. The world removes the edges between terrains, so chunks leave
 * no seams. A layer of objects counts as one chunk. */
#include "map_terrain.h"

#include "map_shapes.h"

#include "base/problems.h"
#include "modules/physics/common/values.h"

#include <ce/assets/map_outlines.h>
#include <stdlib.h>

#include <string.h>

enum {
    CHUNK_BITS = 22, /* Of a tag, for each of x and y. The rest say whose it is. */
    OWNER_LIMIT = (1 << (64 - 2 * CHUNK_BITS)) - 1
};

/* What the terrain was made from. */
typedef struct source {
    uint64_t revision, map_revision;
    ce_vec2 offset;
    bool whole; /* It is not known which chunks differ from that. */
} source;

struct ce_map_terrain {
    cei_map_terrains *maps;
    ce_physics *world;
    uint32_t owner; /* In its tags. */
    bool in_world;  /* It is not, if it was destroyed or a snapshot has gone back to before it. */
    bool owned;     /* The game may still use the pointer. */
    size_t snapshots;
    const ce_map_instance *instance;
    ce_map_terrain_desc desc;
    cei_map_traits defaults;

    source built, tried; /* They differ while what the layer holds cannot all be built. */

    const ce_map_layer *layer; /* NULL while the map lacks it. */
    uint64_t layer_revision;   /* The map's, when the layer was looked up. */
    cei_map_shapes list;
    CE_ARRAY(ce_terrain_piece) pieces;
    CE_ARRAY(ce_map_chunk) changed;
    char name[]; /* And then the list's `only`. */
};

typedef struct cei_saved_map {
    ce_map_terrain *map;
    source built, tried;
} cei_saved_map;

/* One bringing up to date. */
typedef struct rebuild {
    ce_map_terrain *map;
    cei_terrain_edit edit;
    uint8_t *wanted; /* For each older terrain, whether the layer still has its chunk. */
    size_t older;
    cei_error refusal; /* The first chunk that cannot be built. */
} rebuild;

static uint64_t tag_of(const ce_map_terrain *map, int x, int y) {
    const uint32_t mask = (1 << CHUNK_BITS) - 1;
    const uint64_t row = (uint32_t)(y / CE_MAP_CHUNK_SIDE) & mask;
    return ((uint64_t)map->owner << CHUNK_BITS | row) << CHUNK_BITS |
           ((uint32_t)(x / CE_MAP_CHUNK_SIDE) & mask);
}

/* Gives the chunk at (x, y) the shapes in the list. */
static ce_result place_shapes(rebuild *job, int x, int y) {
    ce_map_terrain *map = job->map;
    const cei_map_shapes *list = &map->list;
    const size_t count = list->shapes.count;
    CE_TRY(CE_RESERVE(list->allocator, &map->pieces, count));
    for (size_t i = 0; i < count; i++) {
        const cei_map_shape *shape = &list->shapes.items[i];
        map->pieces.items[i] = (ce_terrain_piece){.points = list->points.items + shape->first_point,
                                                  .point_count = shape->point_count,
                                                  .line = shape->line,
                                                  .one_way = shape->traits.one_way,
                                                  .material = &shape->traits.material,
                                                  .filter = map->desc.filter,
                                                  .user = shape->traits.user,
                                                  .sensor = shape->traits.sensor};
    }
    const uint64_t tag = tag_of(map, x, y);
    const cei_terrain *old = cei_terrains_find(job->edit.terrains, tag);
    if (!old)
        return count ? cei_edit_create(&job->edit, tag, map->pieces.items, count, NULL) : CE_OK;
    if (job->wanted) job->wanted[cei_slot_index(old->handle)] = true;
    return cei_edit_replace(&job->edit, old, map->pieces.items, count);
}

static ce_result redo_chunk(rebuild *job, const ce_map_chunk *chunk) {
    ce_result result = cei_map_shapes_of_chunk(&job->map->list, chunk);
    if (result == CE_OK) result = place_shapes(job, chunk->x, chunk->y);
    if (result == CE_OK) return CE_OK;
    ce_fail(result, "the cells from (%d, %d): %s", chunk->x, chunk->y, ce_error_message());
    if (!cei_blames_values(result)) return result;
    if (job->refusal.result == CE_OK) cei_error_capture(&job->refusal, result);
    return CE_OK;
}

static int compare_chunks(const void *first, const void *second) {
    const ce_map_chunk *a = first, *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

/* By their places, since a snapshot does not bring back the order of the changes. */
static ce_result redo_changed(rebuild *job) {
    ce_map_terrain *map = job->map;
    map->changed.count = 0;
    for (const ce_map_chunk *chunk = NULL;
         (chunk = ce_map_instance_next_change(map->instance, map->layer, chunk)) &&
         chunk->revision > map->built.revision;) {
        CE_TRY(CE_RESERVE(map->list.allocator, &map->changed, map->changed.count + 1));
        map->changed.items[map->changed.count++] = *chunk;
    }
    if (map->changed.count > 1)
        qsort(map->changed.items, map->changed.count, sizeof(ce_map_chunk), compare_chunks);
    for (size_t i = 0; i < map->changed.count; i++) CE_TRY(redo_chunk(job, &map->changed.items[i]));
    return CE_OK;
}

static ce_result remove_unwanted(rebuild *job) {
    for (size_t i = 0; i < job->older; i++) {
        const cei_terrain *terrain = &job->edit.terrains->slots.items[i];
        const bool stays = job->wanted && (job->wanted[i] || terrain->in_edit);
        if (terrain->tag >> 2 * CHUNK_BITS == job->map->owner && !stays)
            CE_TRY(cei_edit_destroy(&job->edit, terrain));
    }
    return CE_OK;
}

static ce_result redo_all(rebuild *job, ce_map_chunks chunks) {
    ce_map_terrain *map = job->map;
    job->wanted = ce_allocate(map->list.allocator, job->older);
    if (!job->wanted) return CE_ERROR_MEMORY;
    if (map->layer && map->layer->kind == CE_MAP_LAYER_OBJECTS) {
        CE_TRY(cei_map_shapes_of_objects(&map->list, map->layer));
        CE_TRY(place_shapes(job, 0, 0));
    }
    for (size_t i = 0; i < chunks.count; i++) CE_TRY(redo_chunk(job, &chunks.items[i]));
    return remove_unwanted(job);
}

static rebuild begin_rebuild(ce_map_terrain *map) {
    cei_terrains *terrains = map->maps->ground->terrains;
    return (rebuild){map, {.terrains = terrains}, .older = terrains->slots.count};
}

/* Finds the layer in the instance's map as it is now. */
static source look_again(ce_map_terrain *map, ce_map_chunks *chunks) {
    const ce_map *now = ce_map_instance_get_map(map->instance);
    *chunks = ce_map_instance_get_chunks(map->instance, map->layer);
    if (now != map->list.map || !map->layer || chunks->map_revision != map->layer_revision) {
        cei_map_shapes_empty(&map->list);
        map->list.map = now;
        map->list.layer = map->layer = ce_map_find_layer(now, map->name);
        *chunks = ce_map_instance_get_chunks(map->instance, map->layer);
        map->layer_revision = chunks->map_revision;
        if (map->layer) map->list.traits = cei_map_traits_of_layer(map->defaults, map->layer);
    }
    map->list.offset =
        ce_vec2_add(map->desc.position, ce_map_instance_get_look(map->instance, map->layer).offset);
    return (source){chunks->revision, map->layer ? chunks->map_revision : UINT64_MAX,
                    map->list.offset, false};
}

static bool differ_all_over(source a, source b) {
    return a.whole || b.whole || a.map_revision != b.map_revision || a.offset.x != b.offset.x ||
           a.offset.y != b.offset.y;
}

static bool differ(source a, source b) {
    return differ_all_over(a, b) || a.revision != b.revision;
}

static ce_result catch_up(ce_map_terrain *map, source now, ce_map_chunks chunks) {
    if (!differ(map->built, now)) return CE_OK;
    const bool all = differ_all_over(map->built, now);
    rebuild job = begin_rebuild(map);
    ce_result result = cei_ground_finish(map->maps->ground, &job.edit,
                                         all ? redo_all(&job, chunks) : redo_changed(&job));
    ce_free(map->list.allocator, job.wanted);
    if (result == CE_OK && job.refusal.result != CE_OK) result = cei_error_raise(&job.refusal);
    if (result == CE_OK) {
        map->built = map->tried = now;
        return CE_OK;
    }
    map->built.whole |= all;
    return ce_fail(result, "%s: the layer '%s': %s", map->list.map->path, map->name,
                   ce_error_message());
}

ce_result cei_map_terrain_update(ce_map_terrain *terrain) {
    if (!terrain->in_world)
        return ce_fail(CE_ERROR_STALE_HANDLE, "a snapshot has taken the terrain of '%s' away",
                       terrain->name);
    ce_map_chunks chunks;
    const source now = look_again(terrain, &chunks);
    return catch_up(terrain, now, chunks);
}

ce_result cei_map_terrains_update(cei_map_terrains *maps) {
    for (size_t i = 0; i < maps->all.count; i++) {
        ce_map_terrain *map = maps->all.items[i];
        if (!map->in_world) continue;
        ce_map_chunks chunks;
        const source now = look_again(map, &chunks);
        const ce_result result = differ(map->tried, now) ? catch_up(map, now, chunks) : CE_OK;
        if (result == CE_OK) continue;
        if (!maps->context || !cei_blames_values(result)) return result;
        map->tried = now;
        CE_TRY(ce_report_problem(maps->context, result));
    }
    return CE_OK;
}

static void free_map(ce_map_terrain *map) {
    const ce_allocator *allocator = map->list.allocator;
    ce_map_instance_let_go(map->instance);
    cei_map_shapes_empty(&map->list);
    ce_free(allocator, map->pieces.items);
    ce_free(allocator, map->changed.items);
    ce_free(allocator, map);
}

static void free_if_unused(ce_map_terrain *map) {
    if (map->owned || map->snapshots) return;
    cei_map_terrains *maps = map->maps;
    size_t kept = 0;
    for (size_t i = 0; i < maps->all.count; i++)
        if (maps->all.items[i] != map) maps->all.items[kept++] = maps->all.items[i];
    maps->all.count = kept;
    free_map(map);
}

void cei_map_terrains_free(cei_map_terrains *maps) {
    for (size_t i = 0; i < maps->all.count; i++) free_map(maps->all.items[i]);
    ce_free(maps->ground->terrains->allocator, maps->all.items);
}

ce_physics *cei_map_terrain_get_world(const ce_map_terrain *terrain) {
    return terrain->world;
}

ce_result cei_map_terrain_destroy(ce_map_terrain *terrain) {
    rebuild job = begin_rebuild(terrain);
    CE_TRY(cei_ground_finish(terrain->maps->ground, &job.edit, remove_unwanted(&job)));
    terrain->in_world = terrain->owned = false;
    free_if_unused(terrain);
    return CE_OK;
}

static ce_result check(const ce_map_instance *instance, const ce_map_terrain_desc *desc) {
    CEI_REQUIRE_AS(instance, "the map's instance");
    CEI_REQUIRE_AS(desc ? desc->layer : NULL, "the name of the layer");
    const ce_map *map = ce_map_instance_get_map(instance);
    const ce_map_layer *layer = ce_map_find_layer(map, desc->layer);
    if (!layer)
        return ce_fail(CE_ERROR_NOT_FOUND, "'%s' has no layer '%s'", map->path, desc->layer);
    if (layer->kind != CE_MAP_LAYER_TILES && layer->kind != CE_MAP_LAYER_OBJECTS)
        return ce_fail(CE_ERROR_ARGUMENT, "the layer '%s' is not of tiles or objects", desc->layer);
    CE_TRY(ce_map_check_names(layer, desc->only));
    return cei_check_vector(desc->position, CE_PHYSICS_EXTENT, "the map's position");
}

static ce_result make_room(cei_map_terrains *maps) {
    if (maps->all.count == OWNER_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the world follows %d layers already", OWNER_LIMIT);
    for (bool taken = true; taken;) {
        maps->last_owner = maps->last_owner % OWNER_LIMIT + 1;
        taken = false;
        for (size_t i = 0; i < maps->all.count; i++)
            taken |= maps->all.items[i]->owner == maps->last_owner;
    }
    return CE_RESERVE(maps->ground->terrains->allocator, &maps->all, maps->all.count + 1);
}

ce_result cei_map_terrains_add(cei_map_terrains *maps, ce_physics *world,
                               const ce_map_instance *instance, const ce_map_terrain_desc *desc,
                               ce_map_terrain **terrain) {
    CE_TRY(check(instance, desc));
    cei_map_traits defaults = {.user = desc->user,
                               .solid = desc->solid || desc->only,
                               .one_way = desc->one_way,
                               .sensor = desc->sensor};
    CE_TRY(cei_check_material(desc->material, &defaults.material));
    CE_TRY(make_room(maps));
    const ce_allocator *allocator = maps->ground->terrains->allocator;
    const size_t name_size = strlen(desc->layer) + 1;
    const size_t only_size = desc->only ? strlen(desc->only) + 1 : 0;
    ce_map_terrain *made = ce_allocate(allocator, sizeof *made + name_size + only_size);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_map_terrain){maps,
                             world,
                             maps->last_owner,
                             true,
                             true,
                             0,
                             instance,
                             *desc,
                             defaults,
                             .built.whole = true,
                             .list.allocator = allocator};
    memcpy(made->name, desc->layer, name_size);
    if (desc->only) made->list.only = memcpy(made->name + name_size, desc->only, only_size);
    maps->all.items[maps->all.count++] = made;
    ce_map_instance_hold(instance);

    const ce_result result = cei_map_terrain_update(made);
    if (result == CE_OK && terrain) *terrain = made;
    /* Without the memory to take it out again, what was built is left to the world. */
    if (result != CE_OK) cei_map_terrain_destroy(made);
    return result;
}

static void let_go(cei_saved_maps *saved) {
    while (saved->maps.count) {
        ce_map_terrain *map = saved->maps.items[--saved->maps.count].map;
        map->snapshots--;
        free_if_unused(map);
    }
}

ce_result cei_map_terrains_save(const cei_map_terrains *maps, cei_saved_maps *saved) {
    const ce_allocator *allocator = maps->ground->terrains->allocator;
    let_go(saved);
    CE_TRY(CE_RESERVE(allocator, &saved->maps, maps->all.count));
    for (size_t i = 0; i < maps->all.count; i++) {
        ce_map_terrain *map = maps->all.items[i];
        if (!map->in_world) continue;
        CE_TRY(cei_saved_put(&saved->instances, allocator, saved->maps.count,
                             ce_snapshot_of_map((ce_map_instance *)map->instance)));
        saved->maps.items[saved->maps.count++] = (cei_saved_map){map, map->built, map->tried};
        map->snapshots++;
    }
    cei_saved_trim(&saved->instances, saved->maps.count);
    return cei_saved_save(&saved->instances);
}

/* The chunks that this puts back count as changed, and the next step finds that their terrains are
 * as they should be. */
void cei_map_terrains_restore(const cei_map_terrains *maps, const cei_saved_maps *saved) {
    for (size_t i = 0; i < maps->all.count; i++) maps->all.items[i]->in_world = false;
    for (size_t i = 0; i < saved->maps.count; i++) {
        const cei_saved_map *then = &saved->maps.items[i];
        then->map->in_world = then->map->owned = true;
        then->map->built = then->built;
        then->map->tried = then->tried;
    }
    cei_saved_restore(&saved->instances);
}

void cei_saved_maps_free(cei_saved_maps *saved, const ce_allocator *allocator) {
    cei_saved_free(&saved->instances, allocator);
    let_go(saved);
    ce_free(allocator, saved->maps.items);
}
