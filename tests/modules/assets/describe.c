#include "modules/assets/describe.h"

#include <math.h>

/* In hundredths, so that neither the locale nor Tiled's rounding shows. */
static void put_number(FILE *file, double number) {
    fprintf(file, " %lld", llround(number * 100));
}

static void put_point(FILE *file, ce_vec2 point) {
    put_number(file, point.x);
    put_number(file, point.y);
}

static void put_color(FILE *file, ce_color color) {
    fprintf(file, " #%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
}

static void put_properties(FILE *file, const ce_properties *properties) {
    for (; properties; properties = properties->inherited) {
        for (size_t i = 0; i < properties->count; i++) {
            const ce_property *property = &properties->items[i];
            fprintf(file, " {%s %s %d '%s' %lld", property->name, property->custom_type,
                    property->type, property->text, (long long)property->integer);
            put_number(file, property->number);
            put_color(file, property->color);
            put_properties(file, &property->members);
            fputc('}', file);
        }
    }
}

static void put_objects(FILE *file, const ce_map_object *objects, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const ce_map_object *object = &objects[i];
        fprintf(file, "\n  object %d '%s' '%s' %d", object->kind, object->name, object->class_name,
                object->visible);
        const ce_vec2 points[] = {object->position,
                                  object->size,
                                  {object->rotation, object->opacity},
                                  object->placement.origin,
                                  object->placement.x_axis,
                                  object->placement.y_axis};
        for (size_t j = 0; j < CE_COUNT_OF(points); j++) put_point(file, points[j]);
        for (size_t j = 0; j < object->point_count; j++) put_point(file, object->points[j]);
        if (object->tile)
            fprintf(file, " %s %d %x", object->tile->tileset->name, object->tile->id,
                    object->flags);
        const ce_map_text *text = object->text;
        if (text) {
            fprintf(file, " '%s' %s %d %d %d", text->text, text->font_family, (int)text->size,
                    text->wrap, text->bold);
            put_color(file, text->color);
            put_point(file, text->align);
        }
        put_properties(file, &object->properties);
    }
}

static void put_tileset(FILE *file, const ce_tileset *tileset) {
    fprintf(file, "\ntileset %s %d %d", tileset->name, tileset->fits_grid, tileset->keeps_aspect);
    put_point(file, tileset->offset);
    put_point(file, tileset->object_origin);
    put_properties(file, &tileset->properties);
    for (size_t i = 0; i < tileset->tile_count; i++) {
        const ce_tile *tile = &tileset->tiles[i];
        fprintf(file, "\n tile %d %d,%d %dx%d '%s'", tile->id, tile->source.x, tile->source.y,
                tile->source.width, tile->source.height, tile->class_name);
        for (size_t j = 0; j < tile->frame_count; j++)
            fprintf(file, " %d:%d", tile->frames[j].tile->id, tile->frames[j].duration_ms);
        put_properties(file, &tile->properties);
        put_objects(file, tile->shapes, tile->shape_count);
    }
}

/* Not by gid, since Tiled renumbers those as it saves. */
static void put_chunks(FILE *file, const ce_map *map, ce_map_chunks chunks) {
    for (size_t i = 0; i < chunks.count; i++) {
        uint64_t hash = 0;
        for (int j = 0; j < CE_MAP_CHUNK_SIDE * CE_MAP_CHUNK_SIDE; j++) {
            const ce_cell cell = chunks.items[i].cells[j];
            const ce_tile *tile = ce_map_get_tile(map, cell);
            hash = hash * 1000003 + (cell & ~CE_CELL_GID) + (tile ? (uint64_t)tile->id + 1 : 0);
            hash = hash * 1000003 + (tile ? tile->tileset->tile_count : 0);
        }
        fprintf(file, "\n  chunk %d %d %llx", chunks.items[i].x, chunks.items[i].y,
                (unsigned long long)hash);
    }
}

static void put_layer(FILE *file, const ce_map_layer *layer) {
    fprintf(file, "\nlayer %d '%s' '%s' %zu %d %d %d %d", layer->kind, layer->name,
            layer->class_name, layer->inner_count, layer->look.visible, layer->blend,
            layer->repeat_x, layer->repeat_y);
    put_number(file, layer->look.opacity);
    put_color(file, layer->look.tint);
    put_point(file, layer->look.offset);
    put_point(file, layer->look.parallax);
    put_point(file, layer->image_size);
    put_properties(file, &layer->properties);
    put_objects(file, layer->objects, layer->object_count);
}

char *describe_map(const ce_map *map) {
    test_text text;
    FILE *file = text_begin(&text);
    fprintf(file, "map %d %dx%d %d %d%d%d%d%d", map->orientation, map->cell_width, map->cell_height,
            map->hex_side, map->stagger_x, map->stagger_even, map->leftward, map->upward,
            map->infinite);
    put_point(file, (ce_vec2){map->bounds.x, map->bounds.y});
    put_point(file, (ce_vec2){map->bounds.width, map->bounds.height});
    put_point(file, map->parallax_origin);
    put_color(file, map->background);
    put_properties(file, &map->properties);
    for (size_t i = 0; i < map->tileset_count; i++) put_tileset(file, map->tilesets[i]);
    ce_map_instance *instance = NULL;
    assert_ok(ce_map_instance_create(map, &instance));
    for (size_t i = 0; i < map->layer_count; i++) {
        put_layer(file, &map->layers[i]);
        put_chunks(file, map, ce_map_instance_get_chunks(instance, &map->layers[i]));
    }
    ce_map_instance_destroy(instance);
    ce_map_release(map);
    return text_end(&text);
}

void assert_same_lines(char *text, const char *expected) {
    size_t line = 0, at = 0;
    for (; text[at] && text[at] == expected[at]; at++) {
        if (text[at] == '\n') line = at + 1;
    }
    if (text[at] != expected[at])
        fail_msg("got\n%.*s\nand not\n%.*s", (int)strcspn(text + line, "\n"), text + line,
                 (int)strcspn(expected + line, "\n"), expected + line);
    free(text);
}
