/* Keeps a world's terrain in step with layers of maps. */
#ifndef CEI_PHYSICS_MAP_TERRAIN_H
#define CEI_PHYSICS_MAP_TERRAIN_H

#include "ground.h"

#include <ce/physics/physics_map.h>

/* All zero but for the first two is an empty one. */
typedef struct cei_map_terrains {
    const cei_ground *ground;
    ce_context *context; /* Takes problems. May be NULL. */
    CE_ARRAY(ce_map_terrain *)
    all; /* Oldest first, with those that only a snapshot may bring back. */
    uint32_t last_owner;
} cei_map_terrains;

/* For the end of the world, which frees their terrains itself. */
void cei_map_terrains_free(cei_map_terrains *maps);

/* `world` is only kept, for cei_map_terrain_get_world(). */
ce_result cei_map_terrains_add(cei_map_terrains *maps, ce_physics *world,
                               const ce_map_instance *instance, const ce_map_terrain_desc *desc,
                               ce_map_terrain **terrain);
ce_result cei_map_terrains_update(cei_map_terrains *maps);

ce_physics *cei_map_terrain_get_world(const ce_map_terrain *terrain);
ce_result cei_map_terrain_update(ce_map_terrain *terrain);
ce_result cei_map_terrain_destroy(ce_map_terrain *terrain);

typedef struct cei_saved_maps {
    CE_ARRAY(struct cei_saved_map) maps;
    cei_saved_list instances;
} cei_saved_maps;

/* The terrains that they have made are saved with all others. */
ce_result cei_map_terrains_save(const cei_map_terrains *maps, cei_saved_maps *saved);
void cei_map_terrains_restore(const cei_map_terrains *maps, const cei_saved_maps *saved);
void cei_saved_maps_free(cei_saved_maps *saved, const ce_allocator *allocator);

#endif
