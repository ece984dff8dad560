/* Circles against the walls of a grid. Arguments must be finite, and radii in range. */
#ifndef CEI_GAMEPLAY_SWEEP_H
#define CEI_GAMEPLAY_SWEEP_H

#include "cells.h"

/* How far along a circle first hits a wall. It is above 1 if it hits none. */
double cei_nav_cast(const cei_nav_cells *cells, ce_vec2 from, ce_vec2 to, float radius);

/* The slow part of cei_nav_move(). */
ce_vec2 cei_nav_slide(const cei_nav_cells *cells, ce_vec2 position, float radius, ce_vec2 offset);

/* As ce_nav_move(). Away from walls it needs one look at the cells. */
static inline ce_vec2 cei_nav_move(const cei_nav_cells *cells, ce_vec2 position, float radius,
                                   ce_vec2 offset) {
    radius = CEI_GREATER(radius, cells->unit / 32); /* Sliding takes steps of half a radius. */
    const ce_vec2 end = ce_vec2_add(position, offset);
    const ce_vec2 a = ce_vec2_subtract(position, cells->origin);
    const ce_vec2 b = ce_vec2_subtract(end, cells->origin);
    const float left = (CEI_LESSER(a.x, b.x) - radius) * cells->per_pixel.x;
    const float top = (CEI_LESSER(a.y, b.y) - radius) * cells->per_pixel.y;
    const float right = (CEI_GREATER(a.x, b.x) + radius) * cells->per_pixel.x;
    const float bottom = (CEI_GREATER(a.y, b.y) + radius) * cells->per_pixel.y;
    if (left >= 0 && top >= 0 && right < (float)cells->width && bottom < (float)cells->height) {
        const int x = (int)left, y = (int)top, room = cells->room[cei_nav_index(cells, x, y)];
        if ((int)right - x < room && (int)bottom - y < room) return end;
    }
    return cei_nav_slide(cells, position, radius, offset);
}

#endif
