/* Cuts a polygon into triangles. Pure. */
#ifndef CEI_RENDER_TRIANGULATE_H
#define CEI_RENDER_TRIANGULATE_H

#include <ce/math.h>

typedef struct cei_corner {
    ce_vec2 point;
    uint16_t previous, next;
    bool is_ear;
} cei_corner;

typedef struct cei_triangulation {
    cei_corner *corners;
    size_t left;
    uint16_t at;
    bool convex;
} cei_triangulation;

/* It borrows 3 or more corners whose points are set, and go clockwise where y points down. */
cei_triangulation cei_triangulation_begin(cei_corner *corners, size_t count);

/* Gives the next of the `count` - 2 triangles, or returns false. All take quadratic time together,
 * or linear if the polygon is convex. */
bool cei_triangulation_next(cei_triangulation *work, uint16_t triangle[3]);

#endif
