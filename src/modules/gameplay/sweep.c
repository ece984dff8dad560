/* These work in doubles, in pixels from the grid's origin, with each axis by its number. */
#include "sweep.h"

#include <float.h>

enum {
    MISS = 2,
    PUSH_LIMIT = 4,
    RESCUE_CELLS = 16
};

typedef struct moving_circle {
    const cei_nav_cells *cells;
    double at[2], way[2], size[2], radius;
    int count[2];
} moving_circle;

static moving_circle circle_at(const cei_nav_cells *cells, ce_vec2 position, double radius) {
    return (moving_circle){
        cells,
        {(double)position.x - cells->origin.x, (double)position.y - cells->origin.y},
        .size = {cells->size.x, cells->size.y},
        .radius = radius,
        .count = {cells->width, cells->height}};
}

/* The column or row at `place`. Beyond the grid it is that of the border. */
static int line_at(const moving_circle *circle, int axis, double place) {
    const double line = place / circle->size[axis], last = circle->count[axis];
    return line < 0 ? -1 : (int)CEI_LESSER(line, last);
}

static bool is_wall(const moving_circle *circle, int x, int y) {
    return !circle->cells->costs[cei_nav_index(circle->cells, x, y)];
}

static bool is_buried(const moving_circle *circle) {
    return is_wall(circle, line_at(circle, 0, circle->at[0]), line_at(circle, 1, circle->at[1]));
}

/* Narrows `times` to when the centre is within `margin` of that column or row. */
static bool cross_line(const moving_circle *circle, int axis, int line, double margin,
                       double times[2]) {
    const double low = line * circle->size[axis] - margin - circle->at[axis];
    const double high = (line + 1) * circle->size[axis] + margin - circle->at[axis];
    const double way = circle->way[axis];
    if (way == 0) return low <= 0 && high >= 0;
    const double in = (way > 0 ? low : high) / way, out = (way > 0 ? high : low) / way;
    times[0] = CEI_GREATER(times[0], in);
    times[1] = CEI_LESSER(times[1], out);
    return times[0] <= times[1];
}

static double enter_box(const moving_circle *circle, const int cell[2], double x_margin,
                        double y_margin) {
    double times[2] = {0, 1};
    return cross_line(circle, 0, cell[0], x_margin, times) &&
                   cross_line(circle, 1, cell[1], y_margin, times)
               ? times[0]
               : MISS;
}

/* The circle touches a cell when its centre is in one of two boxes or near one of four corners. */
static double enter_cell(const moving_circle *circle, const int cell[2]) {
    const double radius = circle->radius, bound = enter_box(circle, cell, radius, radius);
    if (bound > 1 || radius == 0) return bound;
    const double wide = enter_box(circle, cell, radius, 0),
                 tall = enter_box(circle, cell, 0, radius);
    double first = CEI_LESSER(wide, tall);
    for (int corner = 0; corner < 4; corner++) {
        const int x = cell[0] + corner % 2, y = cell[1] + corner / 2;
        const double time = cei_circle_entry(circle->at[0] - x * circle->size[0],
                                             circle->at[1] - y * circle->size[1], circle->way[0],
                                             circle->way[1], radius);
        first = CEI_LESSER(first, time);
    }
    return first;
}

/* It goes along the longer axis, and in each line looks at the few cells that the circle covers. */
double cei_nav_cast(const cei_nav_cells *cells, ce_vec2 from, ce_vec2 to, float radius) {
    /* A circle that only rests against a wall does not hit it. */
    const double slack = cells->unit / 256.0;
    moving_circle circle = circle_at(cells, from, radius > slack ? radius - slack : 0);
    if (is_buried(&circle)) return 0;
    circle.way[0] = (double)to.x - from.x;
    circle.way[1] = (double)to.y - from.y;
    const int along = fabs(circle.way[1]) > fabs(circle.way[0]), across = !along;
    const int step = circle.way[along] < 0 ? -1 : 1;
    const double reach = circle.radius + slack, start = circle.at[along];
    const int last = line_at(&circle, along, start + circle.way[along] + step * reach);
    double first = MISS;
    int cell[2];
    for (cell[along] = line_at(&circle, along, start - step * reach); cell[along] != last + step;
         cell[along] += step) {
        double times[2] = {0, 1};
        if (!cross_line(&circle, along, cell[along], reach, times)) continue;
        if (times[0] > first) break;
        const double a = circle.at[across] + times[0] * circle.way[across];
        const double b = circle.at[across] + times[1] * circle.way[across];
        const int end = line_at(&circle, across, CEI_GREATER(a, b) + reach);
        for (cell[across] = line_at(&circle, across, CEI_LESSER(a, b) - reach); cell[across] <= end;
             cell[across]++) {
            const double time =
                is_wall(&circle, cell[0], cell[1]) ? enter_cell(&circle, cell) : MISS;
            first = CEI_LESSER(first, time);
        }
    }
    return first;
}

/* From the nearest point of a column or row to the centre. */
static double offset_from(const moving_circle *circle, int axis, int line, double inset) {
    const double before = circle->at[axis] - (line * circle->size[axis] + inset);
    const double after = circle->at[axis] - ((line + 1) * circle->size[axis] - inset);
    return before < 0 ? before : CEI_GREATER(after, 0);
}

/* How deep the circle is in the nearest wall, and the way out. Taking only the nearest keeps the
 * seams of a flat wall from catching it. */
static double depth_of(const moving_circle *circle, double out[2]) {
    const double radius = circle->radius;
    const int left = line_at(circle, 0, circle->at[0] - radius);
    const int right = line_at(circle, 0, circle->at[0] + radius);
    const int bottom = line_at(circle, 1, circle->at[1] + radius);
    double nearest = radius * radius * 0.9999;
    bool touches = false;
    for (int y = line_at(circle, 1, circle->at[1] - radius); y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            if (!is_wall(circle, x, y)) continue;
            const double dx = offset_from(circle, 0, x, 0), dy = offset_from(circle, 1, y, 0);
            if (dx * dx + dy * dy >= nearest) continue;
            nearest = dx * dx + dy * dy;
            out[0] = dx;
            out[1] = dy;
            touches = true;
        }
    }
    if (!touches) return 0;
    const double distance = cei_sqrt(nearest), scale = distance > 0 ? 1 / distance : 0;
    out[0] *= scale;
    out[1] *= scale;
    return radius - distance;
}

/* Pushes it out of the walls, and returns how deep it still is. */
static double settle(moving_circle *circle) {
    for (int pushes = 0;; pushes++) {
        double out[2] = {0, 0};
        const double depth = depth_of(circle, out);
        if (depth == 0 || pushes == PUSH_LIMIT) return depth;
        /* A push that is shorter than the way to any wall cannot cross one. */
        const double room = (circle->radius - depth) * 0.9, push = CEI_LESSER(depth, room);
        circle->at[0] += out[0] * push;
        circle->at[1] += out[1] * push;
    }
}

/* Puts it in the nearest open cell, away from that cell's edges. */
static bool rescue(moving_circle *circle) {
    const cei_nav_cells *cells = circle->cells;
    const int from_x = line_at(circle, 0, circle->at[0]),
              from_y = line_at(circle, 1, circle->at[1]);
    const double inset = CEI_LESSER(circle->radius, cells->unit / 2.0);
    double nearest = INFINITY, back[2] = {0, 0};
    for (int y = from_y - RESCUE_CELLS; y <= from_y + RESCUE_CELLS; y++) {
        for (int x = from_x - RESCUE_CELLS; x <= from_x + RESCUE_CELLS; x++) {
            if (!cei_nav_covers(cells, x, y) || is_wall(circle, x, y)) continue;
            const double dx = offset_from(circle, 0, x, inset),
                         dy = offset_from(circle, 1, y, inset);
            if (dx * dx + dy * dy >= nearest || fabs(dx) > RESCUE_CELLS * circle->size[0] ||
                fabs(dy) > RESCUE_CELLS * circle->size[1])
                continue;
            nearest = dx * dx + dy * dy;
            back[0] = dx;
            back[1] = dy;
        }
    }
    circle->at[0] -= back[0];
    circle->at[1] -= back[1];
    return nearest < INFINITY;
}

/* Takes one step, and returns whether another could get further. Where the circle cannot be pushed
 * clear, the step counts only if it leaves it less deep than it was. */
static bool take_step(moving_circle *circle, bool is_last) {
    const double x = circle->at[0], y = circle->at[1];
    circle->at[0] += circle->way[0];
    circle->at[1] += circle->way[1];
    const double depth = settle(circle);
    if (depth > 0) {
        moving_circle before = *circle;
        before.at[0] = x;
        before.at[1] = y;
        double out[2];
        const double depth_before = depth_of(&before, out);
        if (depth > depth_before || depth == circle->radius) {
            *circle = before;
            /* It was put so close to a wall that the step took its centre in. */
            if (depth_before >= circle->radius / 2) rescue(circle);
            return false;
        }
    }
    return !is_last &&
           fabs(circle->at[0] - x) + fabs(circle->at[1] - y) > circle->radius * (1.0 / 4096);
}

/* It moves by at most half its radius at a time, so that its centre never reaches a wall. */
ce_vec2 cei_nav_slide(const cei_nav_cells *cells, ce_vec2 position, float radius, ce_vec2 offset) {
    /* Far from zero, rounding the result to a float could take a small circle through a corner. */
    const float rounding = CEI_GREATER(fabsf(position.x), fabsf(position.y)) * FLT_EPSILON;
    const float least = CEI_LESSER(2 * rounding, cells->unit * CE_NAV_AGENT_LIMIT / 2);
    moving_circle circle = circle_at(cells, position, CEI_GREATER(radius, least));
    if (is_buried(&circle) && !rescue(&circle)) return position;
    const double square = (double)offset.x * offset.x + (double)offset.y * offset.y;
    const double stride = circle.radius / 2;
    double share = 1;
    int steps = 1;
    if (square > stride * stride) {
        /* No slide is longer than the way across the grid. */
        const double needed = cei_sqrt(square) / stride + 1;
        const double most =
            2 * (cells->width * circle.size[0] + cells->height * circle.size[1]) / stride + 1;
        steps = cei_round_down(CEI_LESSER(needed, most));
        share = 1 / (needed > most ? needed : steps);
    }
    circle.way[0] = offset.x * share;
    circle.way[1] = offset.y * share;
    while (take_step(&circle, --steps == 0)) {
    }
    return (ce_vec2){(float)(circle.at[0] + cells->origin.x),
                     (float)(circle.at[1] + cells->origin.y)};
}
