#include "cells.h"

ce_result cei_nav_cells_make(cei_nav_cells *cells, const ce_allocator *allocator, int width,
                             int height, ce_vec2 size) {
    if (width < 0 || height < 0)
        return ce_fail(CE_ERROR_ARGUMENT, "a navigation grid cannot have %d by %d cells", width,
                       height);
    const int side_limit = 2 * CE_MAP_COORDINATE_LIMIT;
    if ((int64_t)width * height > CE_NAV_CELL_LIMIT || width > side_limit || height > side_limit)
        return ce_fail(CE_ERROR_LIMIT,
                       "a navigation grid of %d by %d cells is too large: the limit is %d cells, "
                       "and %d on a side",
                       width, height, CE_NAV_CELL_LIMIT, side_limit);
    const float unit = CEI_LESSER(size.x, size.y), longer = CEI_GREATER(size.x, size.y);
    if (!cei_vec2_is_finite(size) || unit < 1e-3f || longer > 1e6f || longer > 8 * unit)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "a navigation grid's cells cannot be %g by %g pixels: each side must be "
                       "from 0.001 to a million, and at most 8 times the other",
                       (double)size.x, (double)size.y);
    cei_nav_cells made = {width, height, .size = size, .per_pixel = {1 / size.x, 1 / size.y},
                          .unit = unit};
    made.costs = ce_allocate(allocator, cei_nav_cells_bytes(&made));
    if (!made.costs) return CE_ERROR_MEMORY;
    made.room = made.costs + cei_nav_cells_bytes(&made) / 2;
    *cells = made;
    return CE_OK;
}

/* A spot's room follows from that of the spots to its right and below. */
void cei_nav_cells_measure(cei_nav_cells *cells, ce_region changed) {
    const int left = CEI_GREATER(changed.x - (CE_NAV_AGENT_LIMIT - 1), 0);
    bool differs = true;
    for (int y = changed.y + changed.height - 1; y >= 0 && (differs || y >= changed.y); y--) {
        const uint8_t *costs = &cells->costs[cei_nav_index(cells, 0, y)];
        const uint8_t *below = &cells->room[cei_nav_index(cells, 0, y + 1)];
        uint8_t *row = &cells->room[cei_nav_index(cells, 0, y)];
        differs = false;
        for (int x = changed.x + changed.width - 1; x >= left; x--) {
            int least = CEI_LESSER(below[x], below[x + 1]);
            least = CEI_LESSER(least, CE_NAV_AGENT_LIMIT - 1);
            const int room = costs[x] ? CEI_LESSER(least, row[x + 1]) + 1 : 0;
            differs |= room != row[x];
            row[x] = (uint8_t)room;
        }
    }
}

ce_result cei_nav_check_radius(const cei_nav_cells *cells, float radius) {
    const float limit = cells->unit * CE_NAV_AGENT_LIMIT / 2;
    if (radius >= 0 && radius <= limit) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "a radius on this navigation grid is from 0 to %g, not %g",
                   (double)limit, (double)radius);
}

int cei_span_of(const cei_nav_cells *cells, float radius) {
    return cei_int_within(-cei_round_down(1e-4 - 2.0 * radius / cells->unit), 1,
                          CE_NAV_AGENT_LIMIT);
}

bool cei_spot_find(const cei_nav_cells *cells, int span, ce_vec2 point, cei_spot *spot) {
    const cei_spot cell = cei_nav_cell_at(cells, point);
    if (!cei_nav_covers(cells, cell.x, cell.y)) return false;
    double best = INFINITY;
    for (int y = cell.y; y > cell.y - span && y >= 0; y--) {
        for (int x = cell.x; x > cell.x - span && x >= 0; x--) {
            const double gap = cei_spot_gap(cells, span, (cei_spot){x, y}, point);
            if (gap >= best || !cei_spot_cost(cells, span, x, y)) continue;
            best = gap;
            *spot = (cei_spot){x, y};
        }
    }
    return best < INFINITY;
}
