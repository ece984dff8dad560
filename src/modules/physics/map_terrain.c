/* Keeps one terrain for each chunk of a layer, and redoes those whose cells have changed. The world
 * removes the edges between terrains, so chunks leave no seams. */
#include "map_terrain.h"

#include "base/problems.h"

#include <string.h>

/* A chunk, or all of a layer of objects. */
typedef struct patch {
    int x, y;
    ce_terrain terrain;
    ce_body sensors;
    uint64_t revision, edition; /* That it was built from. */
} patch;

struct ce_map_terrain {
    ce_physics *world;
    ce_map_terrain *next;
    const ce_map_instance *instance;
    ce_map_terrain_desc desc;
    cei_map_traits defaults;

    const ce_map_layer *layer; /* NULL while the map lacks it. */
    uint64_t edition;          /* Counts the changes that concern every patch. */
    uint64_t revision, map_revision;
    bool current;
    bool refused;            /* What the layer now holds cannot all be built. */
    CE_ARRAY(patch) patches; /* By y, and then by x. */

    cei_map_shapes list;
    CE_ARRAY(ce_terrain_piece) pieces;
    char name[];
};

static ce_result place_shapes(ce_map_terrain *t, patch *p) {
    CE_TRY(CE_RESERVE(&t->world->allocator, &t->pieces, t->list.shapes.count));
    size_t count = 0;
    for (size_t i = 0; i < t->list.shapes.count; i++) {
        const cei_map_shape *shape = &t->list.shapes.items[i];
        if (shape->traits.sensor) {
            CE_TRY(cei_map_sensor_add(t->world, &t->list, shape, t->desc.filter, &p->sensors));
            continue;
        }
        t->pieces.items[count++] =
            (ce_terrain_piece){.points = t->list.points.items + shape->first_point,
                               .point_count = shape->point_count,
                               .line = shape->line,
                               .one_way = shape->traits.one_way,
                               .material = &shape->traits.material,
                               .filter = t->desc.filter,
                               .user = shape->traits.user};
    }
    if (p->terrain.id) return ce_terrain_replace(t->world, p->terrain, t->pieces.items, count);
    return count ? ce_terrain_create(t->world, t->pieces.items, count, &p->terrain) : CE_OK;
}

/* The game gets these handles in contacts, and may have destroyed them. */
static void drop_stale_handles(const ce_map_terrain *t, patch *p) {
    if (!cei_physics_peek(t->world, CEI_TERRAIN, p->terrain.id)) p->terrain.id = 0;
    if (!ce_body_exists(t->world, p->sensors)) p->sensors.id = 0;
}

static ce_result build(ce_map_terrain *t, patch *p, uint64_t revision) {
    drop_stale_handles(t, p);
    const ce_result result = place_shapes(t, p);
    cei_map_sensors_finish(t->world, &p->sensors, result == CE_OK);
    CE_TRY(result);
    p->revision = revision;
    p->edition = t->edition;
    return CE_OK;
}

static ce_result provide_patch(ce_map_terrain *t, int x, int y, patch **found) {
    size_t low = 0;
    for (size_t high = t->patches.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        *found = &t->patches.items[middle];
        if ((*found)->x == x && (*found)->y == y) return CE_OK;
        if ((*found)->y != y ? (*found)->y > y : (*found)->x > x) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    CE_TRY(CE_RESERVE(&t->world->allocator, &t->patches, t->patches.count + 1));
    *found = &t->patches.items[low];
    memmove(*found + 1, *found, (t->patches.count++ - low) * sizeof **found);
    **found = (patch){.x = x, .y = y};
    return CE_OK;
}

static ce_result build_changed(ce_map_terrain *t, ce_map_chunks chunks) {
    patch *p = NULL;
    if (t->layer->kind == CE_MAP_LAYER_OBJECTS) {
        CE_TRY(provide_patch(t, 0, 0, &p));
        CE_TRY(cei_map_shapes_of_objects(&t->list, t->layer));
        return build(t, p, 0);
    }
    cei_error first = {CE_OK};
    for (size_t i = 0; i < chunks.count; i++) {
        const ce_map_chunk *chunk = &chunks.items[i];
        CE_TRY(provide_patch(t, chunk->x, chunk->y, &p));
        if (p->edition == t->edition && p->revision == chunk->revision) continue;
        ce_result result = cei_map_shapes_of_chunk(&t->list, chunk);
        if (result == CE_OK) result = build(t, p, chunk->revision);
        if (result == CE_OK) continue;
        ce_fail(result, "the cells from (%d, %d): %s", p->x, p->y, ce_error_message());
        if (!cei_blames_values(result)) return result;
        if (first.result == CE_OK) cei_error_capture(&first, result);
    }
    return first.result == CE_OK ? CE_OK : cei_error_raise(&first);
}

/* Removes the patches of earlier editions. */
static ce_result sweep(ce_map_terrain *t) {
    ce_result result = CE_OK;
    size_t kept = 0;
    for (size_t i = 0; i < t->patches.count; i++) {
        patch *p = &t->patches.items[i];
        if (p->edition != t->edition && result == CE_OK) {
            drop_stale_handles(t, p);
            result = ce_terrain_destroy(t->world, p->terrain);
            if (result == CE_OK && ce_body_destroy(t->world, p->sensors) == CE_OK) continue;
        }
        t->patches.items[kept++] = *p;
    }
    t->patches.count = kept;
    return result;
}

/* Finds the layer in the instance's map as it is now, and notes what has changed. */
static ce_map_chunks look_again(ce_map_terrain *t) {
    const ce_map *map = ce_map_instance_get_map(t->instance);
    ce_map_chunks chunks = ce_map_instance_get_chunks(t->instance, t->layer);
    bool all = map != t->list.map || !t->layer || chunks.map_revision != t->map_revision;
    if (all) {
        t->layer = ce_map_find_layer(map, t->name);
        chunks = ce_map_instance_get_chunks(t->instance, t->layer);
        if (t->layer) t->list.traits = cei_map_traits_of_layer(t->defaults, t->layer);
    }
    const ce_vec2 offset =
        ce_vec2_add(t->desc.position, ce_map_instance_get_look(t->instance, t->layer).offset);
    all |= offset.x != t->list.offset.x || offset.y != t->list.offset.y;
    t->edition += all;
    if (all || chunks.revision != t->revision) t->current = t->refused = false;
    t->list.map = map;
    t->list.offset = offset;
    t->revision = chunks.revision;
    t->map_revision = chunks.map_revision;
    return chunks;
}

static ce_result rebuild(ce_map_terrain *terrain, ce_map_chunks chunks) {
    if (terrain->current) return CE_OK;
    ce_result result = terrain->layer ? build_changed(terrain, chunks) : CE_OK;
    if (result == CE_OK) result = sweep(terrain);
    terrain->current = result == CE_OK;
    if (result == CE_OK) return CE_OK;
    return ce_fail(result, "%s: the layer '%s': %s", terrain->list.map->path, terrain->name,
                   ce_error_message());
}

ce_result ce_map_terrain_update(ce_map_terrain *terrain) {
    CEI_REQUIRE_AS(terrain, "the map's terrain");
    CE_TRY(cei_physics_check_edit(terrain->world));
    return rebuild(terrain, look_again(terrain));
}

ce_result cei_map_terrains_update(ce_physics *world) {
    for (ce_map_terrain *t = world->map_terrains; t; t = t->next) {
        const ce_map_chunks chunks = look_again(t);
        const ce_result result = t->refused ? CE_OK : rebuild(t, chunks);
        if (result == CE_OK) continue;
        if (!world->context || !cei_blames_values(result)) return result;
        t->refused = true;
        CE_TRY(ce_report_problem(world->context, result));
    }
    return CE_OK;
}

static void free_terrain(ce_map_terrain *t) {
    ce_physics *world = t->world;
    ce_map_terrain **link = &world->map_terrains;
    while (*link != t) link = &(*link)->next;
    *link = t->next;
    ce_map_instance_let_go(t->instance);
    void *blocks[] = {t->patches.items, t->list.shapes.items, t->list.points.items, t->pieces.items,
                      t};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(&world->allocator, blocks[i]);
}

void cei_map_terrains_free(ce_physics *world) {
    while (world->map_terrains) free_terrain(world->map_terrains);
}

ce_result ce_map_terrain_destroy(ce_map_terrain *terrain) {
    if (!terrain) return CE_OK;
    CE_TRY(cei_physics_check_edit(terrain->world));
    terrain->edition++;
    terrain->current = false;
    CE_TRY(sweep(terrain));
    free_terrain(terrain);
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
    return cei_check_vector(desc->position, CE_PHYSICS_EXTENT, "the map's position");
}

ce_result ce_map_terrain_create(ce_physics *world, const ce_map_instance *instance,
                                const ce_map_terrain_desc *desc, ce_map_terrain **terrain) {
    if (terrain) *terrain = NULL;
    CE_TRY(cei_physics_check_edit(world));
    CE_TRY(check(instance, desc));
    cei_map_traits defaults = {.user = desc->user, .solid = desc->solid};
    CE_TRY(cei_check_material(desc->material, &defaults.material));
    const size_t name_size = strlen(desc->layer) + 1;
    ce_map_terrain *made = ce_allocate(&world->allocator, sizeof *made + name_size);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_map_terrain){
        world, world->map_terrains, instance, *desc, defaults, .list.allocator = &world->allocator};
    memcpy(made->name, desc->layer, name_size);
    world->map_terrains = made;
    ce_map_instance_hold(instance);

    const ce_result result = ce_map_terrain_update(made);
    if (result == CE_OK && terrain) *terrain = made;
    /* Without the memory to take it out again, what was built is left to the world. */
    if (result != CE_OK && ce_map_terrain_destroy(made) != CE_OK) free_terrain(made);
    return result;
}
