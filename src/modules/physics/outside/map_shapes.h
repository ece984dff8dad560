/* Turns the tiles and objects of a layer into outlines in the world. */
#ifndef CEI_PHYSICS_MAP_SHAPES_H
#define CEI_PHYSICS_MAP_SHAPES_H

#include <ce/physics/physics_map.h>

#include "base/hash_table.h"

/* What a shape's properties say. */
typedef struct cei_map_traits {
    ce_physics_material material;
    uint64_t user;
    bool solid, left_out, one_way, sensor;
} cei_map_traits;

typedef struct cei_map_shape {
    cei_map_traits traits;
    size_t first_point, point_count;
    bool line;
} cei_map_shape;

typedef struct cei_map_shapes {
    const ce_allocator *allocator;
    const ce_map *map;
    const ce_map_layer *layer;
    const char *only;      /* As in ce_map_terrain_desc. */
    ce_vec2 offset;        /* From the layer's pixels to the world. */
    cei_map_traits traits; /* The layer's. */
    CE_ARRAY(cei_map_shape) shapes;
    CE_ARRAY(ce_vec2) points;

    /* Solid tiles that fill their cells are blocks, and are merged into rectangles. */
    CE_ARRAY(cei_map_traits) blocks;
    cei_hash_table kinds; /* What each value of a cell has turned out to be. */
} cei_map_shapes;

/* `traits` with what the layer and its groups say. */
cei_map_traits cei_map_traits_of_layer(cei_map_traits traits, const ce_map_layer *layer);

/* These replace the list. */
ce_result cei_map_shapes_of_chunk(cei_map_shapes *list, const ce_map_chunk *chunk);
ce_result cei_map_shapes_of_objects(cei_map_shapes *list, const ce_map_layer *layer);

/* Forgets what tiles are, as it must when the map changes, and frees its memory. */
void cei_map_shapes_empty(cei_map_shapes *list);

#endif
