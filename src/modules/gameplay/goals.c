#include "goals.h"

enum {
    REACH = 16, /* How many cells from a goal the mouth of its gap may be. */
    SIDE = 2 * REACH + 1
};

static ce_result add(cei_goals *goals, const ce_allocator *allocator, cei_goal goal) {
    CE_TRY(CE_RESERVE(allocator, goals, goals->count + 1));
    goals->items[goals->count++] = goal;
    return CE_OK;
}

/* Floods the narrow cells from `start`, within a square window round it. */
static ce_result add_mouths(cei_goals *goals, const ce_allocator *allocator,
                            const cei_nav_cells *cells, int span, cei_spot start) {
    bool listed[SIDE * SIDE] = {0};
    uint16_t list[SIDE * SIDE] = {REACH * SIDE + REACH};
    listed[list[0]] = true;
    for (size_t next = 0, count = 1; next < count; next++) {
        const int x = list[next] % SIDE, y = list[next] / SIDE;
        const cei_spot cell = {start.x + x - REACH, start.y + y - REACH};
        if (!cells->costs[cei_nav_index(cells, cell.x, cell.y)]) continue;
        cei_spot spot;
        if (cei_spot_find(cells, span, cei_spot_center(cells, 1, cell), &spot)) {
            CE_TRY(add(goals, allocator, (cei_goal){cei_spot_center(cells, span, spot), spot}));
            continue;
        }
        if (x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1) continue;
        static const int steps[] = {1, SIDE, -1, -SIDE};
        for (size_t i = 0; i < CE_COUNT_OF(steps); i++) {
            const int beside = list[next] + steps[i];
            if (!listed[beside]) list[count++] = (uint16_t)beside;
            listed[beside] = true;
        }
    }
    return CE_OK;
}

ce_result cei_goals_add(cei_goals *goals, const ce_allocator *allocator, const cei_nav_cells *cells,
                        int span, ce_vec2 point) {
    cei_spot spot;
    if (cei_spot_find(cells, span, point, &spot))
        return add(goals, allocator, (cei_goal){point, spot});
    const cei_spot cell = cei_nav_cell_at(cells, point);
    return cei_nav_covers(cells, cell.x, cell.y) ? add_mouths(goals, allocator, cells, span, cell)
                                                 : CE_OK;
}
