/** @file
 * Terrain: static ground that is made of many pieces, such as tiles. Part of ce::physics.
 *
 * Only the outline collides. Where solid polygons with the same filter touch or overlap, within one
 * terrain or across several, the edges between them are removed, so that nothing catches on a seam.
 * A dynamic body that a new piece covers moves to the nearest free place. */
#ifndef CE_TERRAIN_H
#define CE_TERRAIN_H

#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

/** The most points in a piece, and the most pieces in a terrain. */
#define CE_TERRAIN_POINT_LIMIT 4096
#define CE_TERRAIN_PIECE_LIMIT 4194304

typedef struct ce_terrain_piece {
    /** A polygon in world space. It may be concave and have either winding order, but its edges
     * must not cross. Repeated points are ignored, and so is a piece with no area or no length. */
    const ce_vec2 *points;
    size_t point_count;
    /** Treats the points as an open, two-sided line. Two points are always a line. */
    bool line;
    bool one_way; /**< Only the edges that face up collide, and only from above. */
    const ce_physics_material *material; /**< NULL uses the default. */
    ce_physics_filter filter;
    /** Edges in a straight line are merged if this and all their other settings are equal. */
    uint64_t user;
    /** Reports contacts, but blocks nothing and removes no edges of other pieces. A sensor polygon
     * must be convex, with up to CE_PHYSICS_CORNER_LIMIT corners. */
    bool sensor;
} ce_terrain_piece;

/** Creates a terrain from a copy of the pieces. `terrain` may be NULL. */
ce_result ce_terrain_create(ce_physics *world, const ce_terrain_piece *pieces, size_t count,
                            ce_terrain *terrain);

/** Replaces a terrain's pieces. Edges that stay the same keep their contacts, and bodies that sleep
 * on them stay asleep. The cost depends on the size of this terrain and of those that a changed
 * piece touches, so create one terrain for each chunk of a map that changes. */
ce_result ce_terrain_replace(ce_physics *world, ce_terrain terrain, const ce_terrain_piece *pieces,
                             size_t count);

/** Destroys a terrain. This needs to allocate memory for the edges that it exposes in other
 * terrains. The null handle does nothing. */
ce_result ce_terrain_destroy(ce_physics *world, ce_terrain terrain);

CE_EXTERN_C_END

#endif
