/* The cells of a navigation grid.
 *
 * An agent needs a square of open cells, whose side is its "span". It stands on a "spot", which is
 * named by the square's top left cell and lies at the square's centre. */
#ifndef CEI_GAMEPLAY_CELLS_H
#define CEI_GAMEPLAY_CELLS_H

#include "values.h"

#include <ce/gameplay/nav.h>
#include <ce/memory.h>

/* All zero is an empty one. A border of walls lets x run from -1 to `width`, and y likewise. */
typedef struct cei_nav_cells {
    int width, height;
    ce_vec2 origin, size;
    ce_vec2 per_pixel; /* 1 / size. */
    float unit;        /* A cell's shorter side. */
    uint8_t *costs;    /* The start of the one block. */
    uint8_t *room;     /* The largest span that fits each spot, up to CE_NAV_AGENT_LIMIT. */
} cei_nav_cells;

typedef struct cei_spot {
    int x, y;
} cei_spot;

/* Makes cells that are all walls, with the origin at zero. */
ce_result cei_nav_cells_make(cei_nav_cells *cells, const ce_allocator *allocator, int width,
                             int height, ce_vec2 size);

/* Brings `room` up to date after walls have changed within `changed`. */
void cei_nav_cells_measure(cei_nav_cells *cells, ce_region changed);

/* Fails for a radius that no agent can have. */
ce_result cei_nav_check_radius(const cei_nav_cells *cells, float radius);

int cei_span_of(const cei_nav_cells *cells, float radius);

/* Finds the nearest spot that fits and whose square covers `point`. */
bool cei_spot_find(const cei_nav_cells *cells, int span, ce_vec2 point, cei_spot *spot);

static inline size_t cei_nav_cells_bytes(const cei_nav_cells *cells) {
    return 2 * (size_t)(cells->width + 2) * (size_t)(cells->height + 2);
}

static inline size_t cei_nav_index(const cei_nav_cells *cells, int x, int y) {
    return (size_t)(y + 1) * (size_t)(cells->width + 2) + (size_t)(x + 1);
}

static inline bool cei_nav_covers(const cei_nav_cells *cells, int x, int y) {
    return x >= 0 && y >= 0 && x < cells->width && y < cells->height;
}

/* The cost of the cell at the spot's centre, or zero if the span does not fit there. */
static inline int cei_spot_cost(const cei_nav_cells *cells, int span, int x, int y) {
    return cells->room[cei_nav_index(cells, x, y)] < span
               ? 0
               : cells->costs[cei_nav_index(cells, x + span / 2, y + span / 2)];
}

static inline ce_vec2 cei_spot_center(const cei_nav_cells *cells, int span, cei_spot spot) {
    return (ce_vec2){(float)(cells->origin.x + (spot.x + span / 2.0) * cells->size.x),
                     (float)(cells->origin.y + (spot.y + span / 2.0) * cells->size.y)};
}

/* The square of the distance from the spot's centre. */
static inline double cei_spot_gap(const cei_nav_cells *cells, int span, cei_spot spot,
                                  ce_vec2 point) {
    const ce_vec2 center = cei_spot_center(cells, span, spot);
    const double x = (double)center.x - point.x, y = (double)center.y - point.y;
    return x * x + y * y;
}

/* The cell under a point, which may be outside the grid. */
static inline cei_spot cei_nav_cell_at(const cei_nav_cells *cells, ce_vec2 point) {
    return (cei_spot){cei_round_down(((double)point.x - cells->origin.x) / cells->size.x),
                      cei_round_down(((double)point.y - cells->origin.y) / cells->size.y)};
}

#endif
