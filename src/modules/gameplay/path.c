/* Turns the spots that a search has found into points to walk to. */
#include "nav.h"
#include "sweep.h"

#include "base/check.h"

/* The length of a line, with each part weighted by the cost of the spot that it is nearest to. */
static double cost_of_line(const cei_nav_cells *cells, int span, ce_vec2 from, ce_vec2 to) {
    const double way[2] = {(double)to.x - from.x, (double)to.y - from.y};
    const double size[2] = {cells->size.x, cells->size.y};
    const double start[2] = {(double)from.x - cells->origin.x, (double)from.y - cells->origin.y};
    double next[2], each[2], done = 0, sum = 0;
    int spot[2];
    for (int axis = 0; axis < 2; axis++) {
        const double at = start[axis] / size[axis] - (span - 1) / 2.0;
        spot[axis] = cei_round_down(at);
        each[axis] = way[axis] == 0 ? 0 : size[axis] / fabs(way[axis]);
        next[axis] = way[axis] == 0  ? 1
                     : way[axis] > 0 ? (spot[axis] + 1 - at) * each[axis]
                                     : (at - spot[axis]) * each[axis];
    }
    while (done < 1) {
        const int axis = next[1] < next[0];
        const int cost = cei_nav_covers(cells, spot[0], spot[1])
                             ? cei_spot_cost(cells, span, spot[0], spot[1])
                             : 0;
        const double until = CEI_LESSER(next[axis], 1);
        sum += (until - done) * CEI_GREATER(cost, 1);
        done = until;
        spot[axis] += way[axis] > 0 ? 1 : -1;
        next[axis] += each[axis];
    }
    return sum * cei_sqrt(way[0] * way[0] + way[1] * way[1]);
}

static void add_point(ce_nav *nav, int span, ce_vec2 point) {
    cei_waypoint *next = &nav->waypoints.items[nav->waypoints.count];
    double cost = 0;
    if (nav->waypoints.count) {
        if (next[-1].at.x == point.x && next[-1].at.y == point.y) return;
        cost = next[-1].cost + cost_of_line(&nav->cells, span, next[-1].at, point);
    }
    *next = (cei_waypoint){point, cost};
    nav->waypoints.count++;
}

static bool is_shortcut(const cei_nav_cells *cells, float radius, cei_waypoint from,
                        cei_waypoint to) {
    return cei_nav_cast(cells, from.at, to.at, radius) > 1 &&
           cost_of_line(cells, cei_span_of(cells, radius), from.at, to.at) <=
               (to.cost - from.cost) * (1 + 1e-6);
}

/* A far point that can be reached straight from the one at `from`. It doubles its stride and then
 * halves it, so a long straight line does not cost the square of its length. */
static size_t look_ahead(const ce_nav *nav, float radius, size_t from) {
    const cei_waypoint *points = nav->waypoints.items;
    size_t good = from + 1, bad = nav->waypoints.count;
    for (size_t stride = 1; good + 1 < bad; stride *= stride < bad ? 2 : 1) {
        const size_t tried = good + CEI_LESSER(stride, (bad - good) / 2);
        if (is_shortcut(&nav->cells, radius, points[from], points[tried])) {
            good = tried;
        } else {
            bad = tried;
        }
    }
    return good;
}

static void smooth(ce_nav *nav, int span, float radius) {
    cei_waypoint *points = nav->waypoints.items;
    size_t kept = 1;
    for (size_t at = 0; at + 1 < nav->waypoints.count;) {
        at = look_ahead(nav, radius, at);
        points[kept++] = points[at];
    }
    nav->waypoints.count = 0;
    for (size_t i = 0; i < kept; i++) add_point(nav, span, points[i].at);
}

static ce_result lay_points(ce_nav *nav, const ce_nav_path_desc *desc, ce_nav_outcome outcome) {
    const cei_nav_cells *cells = &nav->cells;
    const cei_spot *spots = nav->searcher.spots.items;
    const size_t count = nav->searcher.spots.count;
    const int span = cei_span_of(cells, desc->radius);
    const bool smooths = desc->moves == CE_NAV_SMOOTH;
    CE_TRY(CE_RESERVE(nav->allocator, &nav->waypoints, count + 2));
    nav->waypoints.count = 0;
    if (smooths) add_point(nav, span, desc->from);
    for (size_t i = count; i-- > 0;) add_point(nav, span, cei_spot_center(cells, span, spots[i]));
    if (!smooths) return CE_OK;
    if (outcome == CE_NAV_REACHED) {
        const ce_vec2 last = cei_spot_center(cells, span, spots[0]);
        const double clear = cei_nav_cast(cells, last, desc->to, desc->radius);
        /* Short of the wall, so that a later search can start there. */
        const float share = (float)(clear * 0.98);
        add_point(nav, span, clear > 1 ? desc->to : ce_vec2_lerp(last, desc->to, share));
    }
    /* The second round drops the turns that the first one stopped at too early. */
    smooth(nav, span, desc->radius);
    smooth(nav, span, desc->radius);
    return CE_OK;
}

static ce_result check(const ce_nav *nav, const ce_nav_path_desc *desc) {
    if (!cei_vec2_is_finite(desc->from) || !cei_vec2_is_finite(desc->to))
        return ce_fail(CE_ERROR_ARGUMENT, "an end of the path is not finite");
    if (!(desc->range >= 0))
        return ce_fail(CE_ERROR_ARGUMENT, "the path's range, %g, is not a length",
                       (double)desc->range);
    return cei_nav_check_radius(&nav->cells, desc->radius);
}

ce_result ce_nav_find_path(ce_nav *nav, const ce_nav_path_desc *desc, ce_vec2 *points,
                           size_t capacity, ce_nav_path *path) {
    CEI_REQUIRE(path);
    *path = (ce_nav_path){0};
    CEI_REQUIRE(nav);
    CEI_REQUIRE(desc);
    if (capacity) CEI_REQUIRE(points);
    if ((unsigned)desc->moves > CE_NAV_FOUR_WAYS)
        return ce_fail(CE_ERROR_ARGUMENT, "the path's moves, %d, are no ce_nav_moves",
                       (int)desc->moves);
    CE_TRY(cei_nav_refresh(nav));
    const ce_result checked = check(nav, desc);
    if (checked != CE_OK) return ce_report_problem(nav->context, checked);

    ce_nav_path found = {0};
    CE_TRY(cei_search(&nav->searcher, nav->allocator, &nav->cells, desc, &found));
    if (found.outcome != CE_NAV_NO_PATH) {
        CE_TRY(lay_points(nav, desc, found.outcome));
        found.full_count = nav->waypoints.count - 1;
        found.count = CEI_LESSER(found.full_count, capacity);
        found.cost = (float)nav->waypoints.items[found.full_count].cost;
        for (size_t i = 0; i < found.count; i++) points[i] = nav->waypoints.items[i + 1].at;
    }
    *path = found;
    return CE_OK;
}
