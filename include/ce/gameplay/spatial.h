/** @file
 * A spatial grid finds which of many points are near a place. Part of ce::gameplay. Use a grid on
 * one thread at a time, even to search it.
 *
 * Each search writes up to `capacity` indexes into the array that the grid was built from, and
 * returns how many it wrote. Edges count as inside. The points have no size, so add your objects'
 * radius to the search's. A search with NaN, a negative size or a place that is not finite finds
 * nothing, and is reported as a problem. */
#ifndef CE_SPATIAL_H
#define CE_SPATIAL_H

#include <ce/math.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_spatial ce_spatial;

/** The maximum number of points in a grid, and of agents in a crowd. */
#define CE_SPATIAL_POINT_LIMIT (1 << 24)

typedef struct ce_spatial_desc {
    /** The size of a cell, in pixels. It affects only speed, and works best near the radius of your
     * usual search. The default is 32. */
    float cell_size;
} ce_spatial_desc;

/** Creates an empty spatial grid, which has no bounds. `desc` may be NULL. */
ce_result ce_spatial_create(ce_context *context, const ce_spatial_desc *desc, ce_spatial **spatial);

/** Destroys a spatial grid. Does nothing for NULL. */
void ce_spatial_destroy(ce_spatial *spatial);

/** Replaces the grid's points with a copy of `count` positions. They are `stride` bytes apart, so
 * for an array of structs pass `&enemies[0].position` and `sizeof *enemies`. A position that is not
 * finite is left out and reported as a problem. A failure leaves the grid empty. */
ce_result ce_spatial_build(ce_spatial *spatial, const ce_vec2 *positions, size_t count,
                           size_t stride);

/** Finds the points that are in a circle or a rectangle. They come in no particular order, but the
 * order is the same in every run. */
size_t ce_spatial_find_in_circle(ce_spatial *spatial, ce_vec2 center, float radius, size_t *found,
                                 size_t capacity);
size_t ce_spatial_find_in_rect(ce_spatial *spatial, ce_rect rect, size_t *found, size_t capacity);

/** Finds the points that a circle touches on its way from `from` to `to`, in the order that it
 * reaches them. With a capacity of 1 that is what a bullet hits. */
size_t ce_spatial_find_on_segment(ce_spatial *spatial, ce_vec2 from, ce_vec2 to, float radius,
                                  size_t *found, size_t capacity);

/** Finds the nearest points within `range`, nearest first. `range` may be INFINITY. */
size_t ce_spatial_find_nearest(ce_spatial *spatial, ce_vec2 center, float range, size_t *found,
                               size_t capacity);

CE_EXTERN_C_END

#endif
