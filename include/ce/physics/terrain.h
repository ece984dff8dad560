/** @file
 * Terrain: ground that never moves, made of many pieces such as tiles.
 *
 * Only its outline collides. Where solid polygons with the same filter touch or overlap, within one
 * terrain or across several, the edges between them are removed, so nothing catches on a seam.
 * A dynamic body that a new piece closes over goes to the nearest free place. */
#ifndef CE_TERRAIN_H
#define CE_TERRAIN_H

#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

/** The most points of a piece, and the most pieces of a terrain. */
#define CE_TERRAIN_POINT_LIMIT 4096
#define CE_TERRAIN_PIECE_LIMIT 4194304

typedef struct ce_terrain_piece {
    /** In the world's space: a polygon, convex or not and wound either way, whose edges do not
     * cross. Repeated points are passed over, and so is a piece with no area or no length. */
    const ce_vec2 *points;
    size_t point_count;
    bool line;    /**< The points are an open line with two sides. Two points always are. */
    bool one_way; /**< Only the edges that face up count, and only from above. */
    const ce_physics_material *material; /**< NULL is the default. */
    ce_physics_filter filter;
    uint64_t user; /**< Edges in a straight line become one if this and all else is the same. */
    /** It reports contacts, and stops and hides nothing. As a polygon it must be convex, with up to
     * CE_PHYSICS_CORNER_LIMIT corners. */
    bool sensor;
} ce_terrain_piece;

/** Copies the pieces. `terrain` may be NULL. */
ce_result ce_terrain_create(ce_physics *world, const ce_terrain_piece *pieces, size_t count,
                            ce_terrain *terrain);

/** Gives a terrain other pieces. Edges that stay the same keep their contacts, and what sleeps on
 * them sleeps on. It takes time for this terrain and for those that a changed piece touches, so
 * make one terrain for each chunk of a map that changes. */
ce_result ce_terrain_replace(ce_physics *world, ce_terrain terrain, const ce_terrain_piece *pieces,
                             size_t count);

/** It needs memory for the edges that this lays bare. The null handle does nothing. */
ce_result ce_terrain_destroy(ce_physics *world, ce_terrain terrain);

CE_EXTERN_C_END

#endif
