/* Turns the tiles and objects of a layer into outlines in the world. */
#include "map_terrain.h"

enum {
    ROUND_CORNERS = CE_PHYSICS_CORNER_LIMIT
};

static void read_number(const ce_properties *properties, const char *name, float *value) {
    *value = (float)fmax(fmin(ce_properties_get_number(properties, name, *value), 1e30), -1e30);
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

/* A capsule's two ends are half circles, whose corners include those of its straight sides. */
static void round_off(const ce_map_object *object, ce_vec2 corners[ROUND_CORNERS]) {
    const ce_vec2 half = ce_vec2_scale(object->size, 0.5f);
    const float radius = fminf(half.x, half.y);
    const int end = ROUND_CORNERS / 2;
    for (int i = 0; i < ROUND_CORNERS; i++) {
        const ce_vec2 round = ce_vec2_rotate((ce_vec2){1, 0}, CE_PI * (float)i / (float)end);
        corners[i] = (ce_vec2){half.x * (1 + round.x), half.y * (1 + round.y)};
        if (object->kind != CE_MAP_OBJECT_CAPSULE || half.x == half.y) continue;
        const ce_vec2 axis = half.x > half.y ? (ce_vec2){1, 0} : (ce_vec2){0, 1};
        const ce_vec2 out =
            ce_vec2_rotate(axis, CE_PI * ((float)(i % end) / (float)(end - 1) - 0.5f));
        const ce_vec2 way = ce_vec2_add(ce_vec2_scale(axis, fmaxf(half.x, half.y) - radius),
                                        ce_vec2_scale(out, radius));
        corners[i] = ce_vec2_add(half, ce_vec2_scale(way, i < end ? 1 : -1));
    }
}

/* `outer` takes the space that the object is in to the layer's. */
static ce_result add_object(cei_map_shapes *list, cei_map_traits traits, ce_placement outer,
                            const ce_map_object *object) {
    const ce_placement placement = within(outer, object->placement);
    if (object->kind == CE_MAP_OBJECT_POLYGON || object->kind == CE_MAP_OBJECT_POLYLINE) {
        if (object->point_count < 2) return CE_OK;
        return add_outline(list, traits, placement, object->points, object->point_count,
                           object->kind == CE_MAP_OBJECT_POLYLINE || object->point_count == 2);
    }
    const ce_vec2 size = object->size;
    if (object->kind == CE_MAP_OBJECT_POINT || object->kind == CE_MAP_OBJECT_TEXT || size.x == 0 ||
        size.y == 0)
        return CE_OK;
    ce_vec2 corners[ROUND_CORNERS] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    const bool round =
        object->kind == CE_MAP_OBJECT_ELLIPSE || object->kind == CE_MAP_OBJECT_CAPSULE;
    if (round) round_off(object, corners);
    return add_outline(list, traits, placement, corners, round ? ROUND_CORNERS : 4, false);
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

ce_result cei_map_shapes_of_chunk(cei_map_shapes *list, const ce_map_chunk *chunk) {
    list->shapes.count = list->points.count = 0;
    for (int i = 0; i < CE_MAP_CHUNK_SIDE * CE_MAP_CHUNK_SIDE; i++) {
        const ce_tile *tile = ce_map_get_tile(list->map, chunk->cells[i]);
        if (!tile) continue;
        const int x = chunk->x + i % CE_MAP_CHUNK_SIDE, y = chunk->y + i / CE_MAP_CHUNK_SIDE;
        const cei_map_traits traits = with(list->traits, &tile->properties);
        if (tile->shape_count) {
            CE_TRY(
                add_tile(list, traits, ce_map_place_cell(list->map, x, y, chunk->cells[i]), tile));
        } else if (traits.solid || traits.sensor) {
            ce_vec2 corners[6];
            const size_t count = ce_map_cell_outline(list->map, x, y, corners);
            CE_TRY(add_outline(list, traits, as_it_is, corners, count, false));
        }
    }
    return CE_OK;
}

ce_result cei_map_shapes_of_objects(cei_map_shapes *list, const ce_map_layer *layer) {
    list->shapes.count = list->points.count = 0;
    for (size_t i = 0; i < layer->object_count; i++) {
        const ce_map_object *object = &layer->objects[i];
        cei_map_traits traits = list->traits;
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
