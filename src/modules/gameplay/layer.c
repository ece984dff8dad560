#include "layer.h"

#include <ce/assets/map_outlines.h>

#include "base/check.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = CE_MAP_CHUNK_SIDE,
    KNOWN_TILES = 256
};

struct cei_nav_layer {
    const ce_allocator *allocator;
    ce_map_instance *instance;
    ce_nav_map_desc desc; /* Its strings follow `costs`. */

    bool has_read;
    uint64_t revision, map_revision;
    const ce_map_layer *source; /* NULL while the map has none that can be used. */
    ce_region region;
    struct {
        ce_cell gid;
        uint8_t cost;
    } known[KNOWN_TILES]; /* By the low bits of the gid. */
    ce_nav_cost costs[];
};

static const char *copy_text(char **room, const char *text) {
    if (!text) return NULL;
    const size_t size = strlen(text) + 1;
    *room += size;
    return memcpy(*room - size, text, size);
}

ce_result cei_nav_layer_create(const ce_allocator *allocator, ce_map_instance *instance,
                               const ce_nav_map_desc *desc, cei_nav_layer **layer) {
    CEI_REQUIRE_AS(desc->layer, "the name of the navigation grid's layer");
    if (desc->cost_count) CEI_REQUIRE_AS(desc->costs, "the list of costs");
    if (!cei_vec2_is_finite(desc->position))
        return ce_fail(CE_ERROR_ARGUMENT, "the navigation grid's position is not finite");
    size_t size = strlen(desc->layer) + 1 + (desc->walls ? strlen(desc->walls) + 1 : 0);
    for (size_t i = 0; i < desc->cost_count; i++) {
        const ce_nav_cost *cost = &desc->costs[i];
        CEI_REQUIRE_AS(cost->name, "the name of a cost");
        if (cost->cost < 0 || cost->cost > CE_NAV_COST_LIMIT)
            return ce_fail(CE_ERROR_ARGUMENT, "the cost of '%s', %d, is not from 0 to %d",
                           cost->name, cost->cost, CE_NAV_COST_LIMIT);
        size += sizeof *cost + strlen(cost->name) + 1;
    }
    cei_nav_layer *made = ce_allocate(allocator, sizeof *made + size);
    if (!made) return CE_ERROR_MEMORY;
    made->allocator = allocator;
    made->instance = instance;
    made->desc = *desc;
    made->desc.costs = made->costs;
    char *room = (char *)(made->costs + desc->cost_count);
    made->desc.layer = copy_text(&room, desc->layer);
    made->desc.walls = copy_text(&room, desc->walls);
    for (size_t i = 0; i < desc->cost_count; i++)
        made->costs[i] = (ce_nav_cost){copy_text(&room, desc->costs[i].name), desc->costs[i].cost};
    ce_map_instance_hold(instance);
    *layer = made;
    return CE_OK;
}

void cei_nav_layer_destroy(cei_nav_layer *layer) {
    if (!layer) return;
    ce_map_instance_let_go(layer->instance);
    ce_free(layer->allocator, layer);
}

ce_map_instance *cei_nav_layer_instance(const cei_nav_layer *layer) {
    return layer->instance;
}

cei_spot cei_nav_layer_corner(const cei_nav_layer *layer) {
    return (cei_spot){layer->region.x, layer->region.y};
}

static bool is_named(const ce_tile *tile, const char *names) {
    return ce_map_is_named(names, tile->class_name, &tile->properties);
}

/* A bool property of a layer, or else of the nearest of its groups that has it. */
static bool inherited(const ce_map_layer *source, const char *name, bool otherwise) {
    if (source->group) otherwise = inherited(source->group, name, otherwise);
    return ce_properties_get_bool(&source->properties, name, otherwise);
}

/* As for physics, a shape overrides its tile, and a tile its layer. */
static bool is_solid(const cei_nav_layer *layer, const ce_tile *tile) {
    const ce_map_layer *source = layer->source;
    const bool usually = layer->desc.solid || tile->shape_count || tile->tileset == source->values;
    const bool solid =
        ce_properties_get_bool(&tile->properties, "solid", inherited(source, "solid", usually));
    const bool sensor =
        ce_properties_get_bool(&tile->properties, "sensor", inherited(source, "sensor", false));
    for (size_t i = 0; i < tile->shape_count; i++) {
        const ce_properties *own = &tile->shapes[i].properties;
        if (ce_properties_get_bool(own, "solid", solid) &&
            !ce_properties_get_bool(own, "sensor", sensor))
            return true;
    }
    return !tile->shape_count && solid && !sensor;
}

static int cost_of_tile(const cei_nav_layer *layer, const ce_tile *tile) {
    if (!tile) return 1;
    const char *walls = layer->desc.walls;
    if (walls && is_named(tile, walls)) return CE_NAV_WALL;
    for (size_t i = 0; i < layer->desc.cost_count; i++)
        if (is_named(tile, layer->costs[i].name)) return layer->costs[i].cost;
    const double cost = ce_properties_get_number(&tile->properties, "cost", NAN);
    if (cost <= 0) return CE_NAV_WALL;
    if (cost > 0) return cei_int_within(cei_round_down(cost + 0.5), 1, CE_NAV_COST_LIMIT);
    return !walls && is_solid(layer, tile) ? CE_NAV_WALL : 1;
}

static uint8_t cost_of_cell(cei_nav_layer *layer, ce_cell cell) {
    const ce_cell gid = cell & CE_CELL_GID, place = gid % KNOWN_TILES;
    if (!gid) return 1;
    if (layer->known[place].gid != gid) {
        const ce_map *map = ce_map_instance_get_map(layer->instance);
        layer->known[place].gid = gid;
        layer->known[place].cost = (uint8_t)cost_of_tile(layer, ce_map_get_tile(map, gid));
    }
    return layer->known[place].cost;
}

/* Returns the cells that it covers, which may be none. */
static ce_region read_chunk(cei_nav_layer *layer, cei_nav_cells *cells, const ce_map_chunk *chunk) {
    const int x = chunk->x - layer->region.x, y = chunk->y - layer->region.y;
    const int left = CEI_GREATER(x, 0), right = CEI_LESSER(x + SIDE, cells->width);
    const int top = CEI_GREATER(y, 0), bottom = CEI_LESSER(y + SIDE, cells->height);
    if (left >= right || top >= bottom) return (ce_region){0};
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++)
            cells->costs[cei_nav_index(cells, column, row)] =
                cost_of_cell(layer, chunk->cells[(row - y) * SIDE + column - x]);
    }
    return (ce_region){left, top, right - left, bottom - top};
}

static ce_result check_source(const ce_nav_map_desc *desc, const ce_map *map,
                              const ce_map_layer *source) {
    if (!source || source->kind != CE_MAP_LAYER_TILES)
        return ce_fail(CE_ERROR_NOT_FOUND, "'%s' has no tile layer '%s'", map->path, desc->layer);
    if (map->orientation != CE_MAP_ORTHOGONAL)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "'%s' is not orthogonal, so a navigation grid cannot follow it: fill one "
                       "from ce_nav_create(), and search in the map's cells",
                       map->path);
    CE_TRY(ce_map_check_names(source, desc->walls));
    for (size_t i = 0; i < desc->cost_count; i++)
        CE_TRY(ce_map_check_names(source, desc->costs[i].name));
    const ce_region *cells = &desc->cells;
    if (llabs(cells->x) > CE_MAP_COORDINATE_LIMIT || llabs(cells->y) > CE_MAP_COORDINATE_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "no map has the cell (%d, %d)", cells->x, cells->y);
    return CE_OK;
}

static ce_result read_all(cei_nav_layer *layer, cei_nav_cells *cells, const ce_map *map) {
    const ce_map_layer *source = ce_map_find_layer(map, layer->desc.layer);
    layer->source = NULL;
    CE_TRY(check_source(&layer->desc, map, source));
    const ce_map *grid = source->grid;
    const ce_region wanted = layer->desc.cells;
    const ce_region region = wanted.width || wanted.height ? wanted : grid->cells;
    uint8_t *old = cells->costs;
    CE_TRY(cei_nav_cells_make(cells, layer->allocator, region.width, region.height,
                              (ce_vec2){(float)grid->cell_width, (float)grid->cell_height}));
    ce_free(layer->allocator, old);
    layer->source = source;
    layer->region = region;
    memset(layer->known, 0, sizeof layer->known);
    for (int y = 0; y < region.height; y++)
        memset(&cells->costs[cei_nav_index(cells, 0, y)], 1, (size_t)region.width);
    const ce_map_chunks chunks = ce_map_instance_get_chunks(layer->instance, source);
    for (size_t i = 0; i < chunks.count; i++) read_chunk(layer, cells, &chunks.items[i]);
    cei_nav_cells_measure(cells, (ce_region){0, 0, region.width, region.height});
    layer->revision = chunks.revision;
    return CE_OK;
}

static void read_changes(cei_nav_layer *layer, cei_nav_cells *cells) {
    const uint64_t revision = ce_map_instance_get_chunks(layer->instance, layer->source).revision;
    if (revision == layer->revision) return;
    for (const ce_map_chunk *chunk = NULL;
         (chunk = ce_map_instance_next_change(layer->instance, layer->source, chunk)) &&
         chunk->revision > layer->revision;)
        cei_nav_cells_measure(cells, read_chunk(layer, cells, chunk));
    layer->revision = revision;
}

ce_result cei_nav_layer_follow(cei_nav_layer *layer, cei_nav_cells *cells) {
    const ce_map *map = ce_map_instance_get_map(layer->instance);
    /* Any layer tells the map's revision, and `source` may be of a map that has gone. */
    const uint64_t map_revision =
        map->layer_count ? ce_map_instance_get_chunks(layer->instance, map->layers).map_revision
                         : UINT64_MAX;
    if (!layer->has_read || map_revision != layer->map_revision) {
        const ce_result result = read_all(layer, cells, map);
        layer->has_read = result != CE_ERROR_MEMORY;
        layer->map_revision = map_revision;
        CE_TRY(result);
    }
    if (!layer->source) return CE_OK;
    read_changes(layer, cells);
    const ce_vec2 corner = {(float)layer->region.x * cells->size.x,
                            (float)layer->region.y * cells->size.y};
    const ce_vec2 offset = ce_map_instance_get_look(layer->instance, layer->source).offset;
    const ce_vec2 origin = ce_vec2_add(ce_vec2_add(layer->desc.position, offset), corner);
    if (!cei_vec2_is_finite(origin))
        return ce_fail(CE_ERROR_ARGUMENT, "the offset of the layer '%s' is not finite",
                       layer->desc.layer);
    cells->origin = origin;
    return CE_OK;
}
