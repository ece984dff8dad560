/* Which parts of a map are picked by name, and the shapes of objects. */
#include <ce/assets/map_outlines.h>

#include "base/check.h"

#include <ce/memory.h>

#include <math.h>
#include <string.h>

typedef struct listed_name {
    char text[256];
} listed_name;

/* Takes the next from a list with commas. */
static bool next_name(const char **list, listed_name *name) {
    *list += strspn(*list, ", ");
    const char *start = *list;
    *list += strcspn(start, ",");
    size_t length = (size_t)(*list - start);
    while (length > 0 && start[length - 1] == ' ') length--;
    ce_copy_name(name->text, length < sizeof name->text ? length + 1 : sizeof name->text, start);
    return length > 0;
}

static bool has_name(const char *name, const char *class_name, const ce_properties *properties) {
    return (class_name && strcmp(name, class_name) == 0) ||
           ce_properties_get_bool(properties, name, false);
}

bool ce_map_is_named(const char *names, const char *class_name, const ce_properties *properties) {
    for (listed_name name; names && next_name(&names, &name);) {
        if (has_name(name.text, class_name, properties)) return true;
    }
    return !names;
}

ce_result ce_map_check_names(const ce_map_layer *layer, const char *names) {
    CEI_REQUIRE(layer);
    for (listed_name name; names && layer->values && next_name(&names, &name);) {
        bool found = false;
        for (size_t i = 0; i < layer->values->tile_count && !found; i++) {
            const ce_tile *tile = &layer->values->tiles[i];
            found = has_name(name.text, tile->class_name, &tile->properties);
        }
        if (!found)
            return ce_fail(CE_ERROR_NOT_FOUND, "the layer '%s' has no value or group '%s'",
                           layer->name, name.text);
    }
    return CE_OK;
}

/* A capsule's two ends are half circles, whose corners include those of its straight sides. */
static void round_off(const ce_map_object *object, ce_vec2 corners[CE_MAP_ROUND_CORNERS]) {
    const ce_vec2 half = ce_vec2_scale(object->size, 0.5f);
    const float radius = fminf(half.x, half.y);
    const int end = CE_MAP_ROUND_CORNERS / 2;
    for (int i = 0; i < CE_MAP_ROUND_CORNERS; i++) {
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

ce_outline ce_map_object_outline(const ce_map_object *object,
                                 ce_vec2 corners[CE_MAP_ROUND_CORNERS]) {
    const ce_outline none = {0};
    if (!object || !corners) return none;
    if (object->kind == CE_MAP_OBJECT_POLYGON || object->kind == CE_MAP_OBJECT_POLYLINE) {
        if (object->point_count < 2) return none;
        const bool line = object->kind == CE_MAP_OBJECT_POLYLINE || object->point_count == 2;
        return (ce_outline){object->points, object->point_count,
                            .kind = line ? CE_OUTLINE_LINE : CE_OUTLINE_POLYGON};
    }
    const ce_vec2 size = object->size;
    if (object->kind == CE_MAP_OBJECT_POINT || object->kind == CE_MAP_OBJECT_TEXT || size.x == 0 ||
        size.y == 0)
        return none;
    if (object->kind == CE_MAP_OBJECT_ELLIPSE || object->kind == CE_MAP_OBJECT_CAPSULE) {
        round_off(object, corners);
        return (ce_outline){corners, .count = CE_MAP_ROUND_CORNERS};
    }
    memcpy(corners, (ce_vec2[]){{0, 0}, {size.x, 0}, size, {0, size.y}}, 4 * sizeof *corners);
    return (ce_outline){corners, .count = 4};
}
