/* Circles against the walls of a grid. Arguments must be finite, and radii in range. */
#ifndef CEI_GAMEPLAY_SWEEP_H
#define CEI_GAMEPLAY_SWEEP_H

#include "cells.h"
#include "four_vectors.h"

/* How far along a circle first hits a wall. It is above 1 if it hits none. */
double cei_nav_cast(const cei_nav_cells *cells, ce_vec2 from, ce_vec2 to, float radius);

/* The slow part of cei_nav_move(). */
ce_vec2 cei_nav_slide(const cei_nav_cells *cells, ce_vec2 position, float radius, ce_vec2 offset);

/* The moves of four circles, and the box that each sweeps, in cells. */
typedef struct cei_nav_moves {
    cei_four position, offset, end, low, high;
    cei_wide radius;
    cei_wide is_within; /* Above zero if the grid has all of the box. */
} cei_nav_moves;

static CEI_INLINE cei_nav_moves cei_nav_plan(const cei_nav_cells *cells, cei_four position,
                                             cei_wide radius, cei_four offset) {
    /* Sliding takes steps of half a radius. */
    radius = cei_wide_max(radius, cei_wide_all(cells->unit / 32));
    const cei_four end = cei_four_add(position, offset), margin = {radius, radius};
    const cei_four a = cei_four_subtract(position, cei_four_all(cells->origin));
    const cei_four b = cei_four_subtract(end, cei_four_all(cells->origin));
    const cei_four least = {cei_wide_min(a.x, b.x), cei_wide_min(a.y, b.y)};
    const cei_four most = {cei_wide_max(a.x, b.x), cei_wide_max(a.y, b.y)};
    const cei_four per_pixel = cei_four_all(cells->per_pixel);
    const cei_four low = cei_four_times(cei_four_subtract(least, margin), per_pixel);
    const cei_four high = cei_four_times(cei_four_add(most, margin), per_pixel);
    const ce_vec2 size = {(float)cells->width, (float)cells->height};
    return (cei_nav_moves){
        position, offset, end, low, high, radius, cei_four_is_within(low, high, size)};
}

/* Where one of the four ends, as with ce_nav_move(). Away from walls it needs one look. */
static CEI_INLINE ce_vec2 cei_nav_move(const cei_nav_cells *cells, const cei_nav_moves *moves,
                                       int lane) {
    if (CEI_LANE(moves->is_within, lane) > 0) {
        const ce_vec2 low = CEI_FOUR_LANE(moves->low, lane),
                      high = CEI_FOUR_LANE(moves->high, lane);
        const int x = (int)low.x, y = (int)low.y, room = cells->room[cei_nav_index(cells, x, y)];
        const int across = (int)high.x - x, down = (int)high.y - y;
        if (CEI_GREATER(across, down) < room) return CEI_FOUR_LANE(moves->end, lane);
    }
    return cei_nav_slide(cells, CEI_FOUR_LANE(moves->position, lane), CEI_LANE(moves->radius, lane),
                         CEI_FOUR_LANE(moves->offset, lane));
}

#endif
