#include "map_shapes.h"

#include "base/memory.h"
#include "modules/physics/common/surface.h"
#include "modules/physics/geometry/vector.h"

#include <ce/assets/map_outlines.h>

_Static_assert(CE_MAP_ROUND_CORNERS <= CE_PHYSICS_CORNER_LIMIT, "a round object can be a sensor");

enum {
    SIDE = CE_MAP_CHUNK_SIDE
};

static void read_number(const ce_properties *properties, const char *name, float *value) {
    *value = (float)cei_clamp(ce_properties_get_number(properties, name, *value), -1e30, 1e30);
}

static cei_map_traits with(cei_map_traits traits, const ce_properties *properties) {
    if (!properties->count && !properties->inherited) return traits;
    read_number(properties, "friction", &traits.material.friction);
    read_number(properties, "bounce", &traits.material.bounce);
    read_number(properties, "surface_speed", &traits.material.surface_speed);
    traits.user = (uint64_t)ce_properties_get_integer(properties, "user", (int64_t)traits.user);
    traits.solid = ce_properties_get_bool(properties, "solid", traits.solid);
    traits.left_out = !ce_properties_get_bool(properties, "solid", !traits.left_out);
    traits.one_way = ce_properties_get_bool(properties, "one_way", traits.one_way);
    traits.sensor = ce_properties_get_bool(properties, "sensor", traits.sensor);
    return traits;
}

cei_map_traits cei_map_traits_of_layer(cei_map_traits traits, const ce_map_layer *layer) {
    if (layer->group) traits = cei_map_traits_of_layer(traits, layer->group);
    return with(traits, &layer->properties);
}

static ce_placement within(ce_placement outer, ce_placement inner) {
    const ce_placement turn = {.x_axis = outer.x_axis, .y_axis = outer.y_axis};
    return (ce_placement){ce_placement_apply(outer, inner.origin),
                          ce_placement_apply(turn, inner.x_axis),
                          ce_placement_apply(turn, inner.y_axis)};
}

static ce_result add_outline(cei_map_shapes *list, cei_map_traits traits, ce_placement placement,
                             const ce_vec2 *points, size_t count, bool line) {
    if (traits.left_out && !traits.sensor) return CE_OK;
    CE_TRY(CE_RESERVE(list->allocator, &list->shapes, list->shapes.count + 1));
    CE_TRY(CE_RESERVE(list->allocator, &list->points, list->points.count + count));
    list->shapes.items[list->shapes.count++] =
        (cei_map_shape){traits, list->points.count, count, line};
    for (size_t i = 0; i < count; i++) {
        list->points.items[list->points.count++] =
            ce_vec2_add(list->offset, ce_placement_apply(placement, points[i]));
    }
    return CE_OK;
}

/* `outer` takes the space that the object is in to the layer's. */
static ce_result add_object(cei_map_shapes *list, cei_map_traits traits, ce_placement outer,
                            const ce_map_object *object) {
    ce_vec2 corners[CE_MAP_ROUND_CORNERS];
    const ce_outline outline = ce_map_object_outline(object, corners);
    if (outline.count == 0) return CE_OK;
    return add_outline(list, traits, within(outer, object->placement), outline.points,
                       outline.count, outline.kind == CE_OUTLINE_LINE);
}

static ce_result add_tile(cei_map_shapes *list, cei_map_traits traits, ce_placement placement,
                          const ce_tile *tile) {
    for (size_t i = 0; i < tile->shape_count; i++) {
        const ce_map_object *shape = &tile->shapes[i];
        CE_TRY(add_object(list, with(traits, &shape->properties), placement, shape));
    }
    return CE_OK;
}

static const ce_placement as_it_is = {.x_axis = {1, 0}, .y_axis = {0, 1}};

static ce_result add_cell(cei_map_shapes *list, int x, int y, ce_cell cell) {
    const ce_tile *tile = ce_map_get_tile(list->map, cell);
    if (!tile || !ce_map_is_named(list->only, tile->class_name, &tile->properties)) return CE_OK;
    cei_map_traits traits = list->traits;
    if (tile->tileset == list->layer->values) {
        traits.solid = true;
        if (!traits.user) traits.user = (uint64_t)tile->id;
    }
    traits = with(traits, &tile->properties);
    if (tile->shape_count)
        return add_tile(list, traits, ce_map_place_cell(list->layer->grid, x, y, cell), tile);
    if (!traits.solid && !traits.sensor) return CE_OK;
    ce_vec2 corners[6];
    const size_t count = ce_map_cell_outline(list->layer->grid, x, y, corners);
    return add_outline(list, traits, as_it_is, corners, count, false);
}

/* What a cell is: one of these two, or else FIRST_BLOCK plus its index among the blocks. */
enum {
    NOTHING,
    SHAPED,
    FIRST_BLOCK
};

typedef struct kind_entry {
    uint64_t cell;
    uint32_t kind;
} kind_entry;

static bool is_a_block(const cei_map_shapes *list, const cei_map_shape *shape) {
    if (list->map->orientation != CE_MAP_ORTHOGONAL || shape->line || shape->point_count != 4 ||
        shape->traits.sensor || shape->traits.one_way)
        return false;
    const ce_rect cell = ce_map_cell_bounds(list->layer->grid, 0, 0);
    const ce_vec2 *points = list->points.items + shape->first_point;
    for (int i = 0; i < 4; i++) {
        const ce_vec2 a = points[i], b = points[(i + 1) % 4], opposite = points[(i + 2) % 4];
        if ((a.x != cell.x && a.x != cell.x + cell.width) ||
            (a.y != cell.y && a.y != cell.y + cell.height) || (a.x == b.x) == (a.y == b.y) ||
            a.x == opposite.x || a.y == opposite.y)
            return false;
    }
    return true;
}

/* It tries the tile out at the map's origin, in an empty list. */
static ce_result learn_kind(cei_map_shapes *list, ce_cell cell, uint32_t *kind) {
    CE_TRY(cei_hash_reserve(&list->kinds, list->allocator, sizeof(kind_entry)));
    CE_TRY(CE_RESERVE(list->allocator, &list->blocks, list->blocks.count + 1));
    const ce_vec2 offset = list->offset;
    list->offset = (ce_vec2){0, 0};
    const ce_result result = add_cell(list, 0, 0, cell);
    list->offset = offset;
    CE_TRY(result);
    *kind = list->shapes.count ? SHAPED : NOTHING;
    if (list->shapes.count == 1 && is_a_block(list, list->shapes.items)) {
        *kind = FIRST_BLOCK + (uint32_t)list->blocks.count;
        list->blocks.items[list->blocks.count++] = list->shapes.items->traits;
    }
    list->shapes.count = list->points.count = 0;
    ((kind_entry *)cei_hash_add(&list->kinds, cell))->kind = *kind;
    return CE_OK;
}

static ce_result find_kinds(cei_map_shapes *list, const ce_cell *cells, uint32_t *kinds) {
    ce_cell last = 0;
    uint32_t kind = NOTHING;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (cells[i] && cells[i] != last) {
            const kind_entry *known = cei_hash_find(&list->kinds, last = cells[i], NULL);
            if (known) kind = known->kind;
            if (!known) CE_TRY(learn_kind(list, last, &kind));
        }
        kinds[i] = cells[i] ? kind : NOTHING;
    }
    return CE_OK;
}

static bool are_alike(const cei_map_shapes *list, uint32_t block, uint32_t other) {
    if (block == other || other < FIRST_BLOCK) return block == other;
    const cei_map_traits *a = &list->blocks.items[block - FIRST_BLOCK];
    const cei_map_traits *b = &list->blocks.items[other - FIRST_BLOCK];
    return a->user == b->user && cei_materials_match(&a->material, &b->material);
}

static int count_alike(const cei_map_shapes *list, uint32_t block, const uint32_t *row, int most) {
    int count = 0;
    while (count < most && are_alike(list, block, row[count])) count++;
    return count;
}

/* Takes the blocks that are alike from (x, y) to the right, and as many rows below as have them
 * too, out of `kinds`. So buried tiles cost next to nothing. */
static ce_result add_rectangle(cei_map_shapes *list, const ce_map_chunk *chunk, uint32_t *kinds,
                               int x, int y) {
    const uint32_t block = kinds[y * SIDE + x];
    const int width = count_alike(list, block, &kinds[y * SIDE + x], SIDE - x);
    int end = y;
    for (; end < SIDE && count_alike(list, block, &kinds[end * SIDE + x], width) == width; end++)
        for (int i = 0; i < width; i++) kinds[end * SIDE + x + i] = NOTHING;
    const ce_rect from = ce_map_cell_bounds(list->layer->grid, chunk->x + x, chunk->y + y);
    const ce_rect to = ce_map_cell_bounds(list->layer->grid, chunk->x + x + width, chunk->y + end);
    const ce_vec2 corners[] = {{from.x, from.y}, {to.x, from.y}, {to.x, to.y}, {from.x, to.y}};
    return add_outline(list, list->blocks.items[block - FIRST_BLOCK], as_it_is, corners, 4, false);
}

ce_result cei_map_shapes_of_chunk(cei_map_shapes *list, const ce_map_chunk *chunk) {
    list->shapes.count = list->points.count = 0;
    uint32_t kinds[SIDE * SIDE];
    CE_TRY(find_kinds(list, chunk->cells, kinds));
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (kinds[i] == NOTHING) continue;
        CE_TRY(kinds[i] == SHAPED
                   ? add_cell(list, chunk->x + i % SIDE, chunk->y + i / SIDE, chunk->cells[i])
                   : add_rectangle(list, chunk, kinds, i % SIDE, i / SIDE));
    }
    return CE_OK;
}

ce_result cei_map_shapes_of_objects(cei_map_shapes *list, const ce_map_layer *layer) {
    list->shapes.count = list->points.count = 0;
    for (size_t i = 0; i < layer->object_count; i++) {
        const ce_map_object *object = &layer->objects[i];
        if (!ce_map_is_named(list->only, object->class_name, &object->properties)) continue;
        cei_map_traits traits = list->traits;
        traits.solid |= object->iid[0] != '\0'; /* An entity's tile is only its picture. */
        if (!traits.user) traits.user = (uint64_t)object->id;
        traits = with(traits, &object->properties);
        if (object->tile && object->tile->shape_count) {
            CE_TRY(add_tile(list, traits, ce_map_place_object(list->map, object), object->tile));
        } else if (!object->tile || traits.solid || traits.sensor) {
            CE_TRY(add_object(list, traits, as_it_is, object));
        }
    }
    return CE_OK;
}

void cei_map_shapes_empty(cei_map_shapes *list) {
    CEI_EMPTY(list->allocator, &list->shapes);
    CEI_EMPTY(list->allocator, &list->points);
    CEI_EMPTY(list->allocator, &list->blocks);
    CEI_EMPTY(list->allocator, &list->kinds);
}
