/* map_shapes.c reads what collides in a layer, and map_terrain.c keeps a world in step with it. */
#ifndef CEI_PHYSICS_MAP_TERRAIN_H
#define CEI_PHYSICS_MAP_TERRAIN_H

#include "world.h"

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
    ce_vec2 offset;        /* From the layer's pixels to the world. */
    cei_map_traits traits; /* The layer's. */
    CE_ARRAY(cei_map_shape) shapes;
    CE_ARRAY(ce_vec2) points;
} cei_map_shapes;

/* `traits` with what the layer and its groups say. */
cei_map_traits cei_map_traits_of_layer(cei_map_traits traits, const ce_map_layer *layer);

/* These replace the list. */
ce_result cei_map_shapes_of_chunk(cei_map_shapes *list, const ce_map_chunk *chunk);
ce_result cei_map_shapes_of_objects(cei_map_shapes *list, const ce_map_layer *layer);

ce_result cei_map_terrains_update(ce_physics *world);

/* For the end of the world, which frees their terrains and bodies itself. */
void cei_map_terrains_free(ce_physics *world);

/* map_sensors.c. Add all that a patch now has, then finish: that removes the ones that it has no
 * longer, or after a failure the new ones. `body` is made and destroyed as it is needed. */
ce_result cei_map_sensor_add(ce_physics *world, const cei_map_shapes *list,
                             const cei_map_shape *shape, ce_physics_filter filter, ce_body *body);
void cei_map_sensors_finish(ce_physics *world, ce_body *body, bool succeeded);

#endif
