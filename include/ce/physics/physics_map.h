/** @file
 * Terrain that is built from the layers of a map. Part of ce::physics.
 *
 * Tiles and tile objects collide with their collision shapes, and other objects with their own
 * shape, even if they are hidden. These custom properties apply. Each is looked up on the shape,
 * and then on its object, tile, layer and groups:
 *
 * - `solid`: false leaves the shape out. True makes a tile that has no shapes fill its cell or its
 *   box.
 * - `one_way` and `sensor`: bools. A sensor must be convex, with up to 16 corners.
 * - `friction`, `bounce` and `surface_speed`: numbers, as in ce_physics_material.
 * - `user`: an int, which is reported in ce_physics_part.
 *
 * In an integer layer, every value is solid. The value is also the cell's `user`, unless the
 * descriptor sets one. */
#ifndef CE_PHYSICS_MAP_H
#define CE_PHYSICS_MAP_H

#include <ce/assets/map_instance.h>
#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

typedef struct ce_map_terrain ce_map_terrain;

/** The options of map terrain. `solid`, `material`, `user`, `one_way` and `sensor` are defaults,
 * which the map's properties override. */
typedef struct ce_map_terrain_desc {
    /** The name of a tile layer or an object layer, as for ce_map_find_layer(). */
    const char *layer;
    /** The position of the map's origin. The layer's offset applies, but its parallax does not. */
    ce_vec2 position;
    bool solid;
    const ce_physics_material *material; /**< NULL uses the default. It is copied. */
    ce_physics_filter filter;
    uint64_t user; /**< With zero, each object uses its own id. */
    bool one_way, sensor;
    /** A comma-separated list of names, such as "wall, ice". Only the tiles and objects that have
     * one of the names as their class, or as a bool property that is true, are used, and they are
     * made solid. In LDtk the names match values and their groups, enum tags, and entities and
     * their tags. NULL uses everything. The string is copied. */
    const char *only;
} ce_map_terrain_desc;

/** Creates terrain from a layer of a map instance, and keeps the instance alive. The world owns the
 * terrain, and before each step updates it to match the instance's cells, offsets and map. An edit
 * that cannot be built is reported as a problem, and its chunk stays as it was. `terrain` may be
 * NULL. */
ce_result ce_map_terrain_create(ce_physics *world, const ce_map_instance *instance,
                                const ce_map_terrain_desc *desc, ce_map_terrain **terrain);

/** Updates the terrain to match its map instance now, so that a query sees a change that you just
 * made. After a failure some chunks are out of date, and the next update tries those again. */
ce_result ce_map_terrain_update(ce_map_terrain *terrain);

/** Destroys map terrain. Like ce_terrain_destroy(), this needs to allocate memory. NULL does
 * nothing. Restoring a snapshot from before the terrain was created removes it from the world, and
 * after that you can only destroy it. */
ce_result ce_map_terrain_destroy(ce_map_terrain *terrain);

CE_EXTERN_C_END

#endif
