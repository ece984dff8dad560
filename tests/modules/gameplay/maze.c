#include "maze.h"

test_maze maze;

static void create(ce_context *context) {
    const ce_nav_desc desc = {maze.width, maze.height, maze.cell, maze.origin, maze.costs};
    assert_ok(ce_nav_create(context, &desc, &maze.nav));
}

void maze_draw(ce_context *context, const char *picture) {
    maze = (test_maze){(int)strcspn(picture, "|"), .cell = {16, 16}};
    for (size_t count = 0; *picture; picture++) {
        maze.height += *picture == '|';
        if (*picture == '|') continue;
        maze.costs[count++] = *picture == '#' ? 0 : *picture == '.' ? 1 : *picture - '0';
    }
    create(context);
}

void maze_open(ce_context *context, int side) {
    maze = (test_maze){side, side, .cell = {16, 16}};
    memset(maze.costs, 1, sizeof maze.costs);
    create(context);
}

void maze_scatter(ce_context *context, uint64_t *seed) {
    static const ce_vec2 cells[] = {{16, 16}, {16, 16}, {8, 12}, {2, 1}};
    maze.width = 1 + (int)test_random(seed, 36);
    maze.height = 1 + (int)test_random(seed, 20);
    maze.cell = cells[test_random(seed, CE_COUNT_OF(cells))];
    maze.origin = any_point(seed, 100);
    const uint32_t walls = test_random(seed, 2) ? test_random(seed, 50) : test_random(seed, 8);
    const uint32_t mud = test_random(seed, 2) * 30, dearest = test_random(seed, 4) ? 5 : 254;
    for (int i = 0; i < maze.width * maze.height; i++) {
        const uint32_t roll = test_random(seed, 100);
        maze.costs[i] = roll < walls ? 0 : roll < walls + mud ? 2 + test_random(seed, dearest) : 1;
    }
    create(context);
}

void maze_set(int x, int y, int cost) {
    maze.costs[y * maze.width + x] = (uint8_t)cost;
    assert_ok(ce_nav_set_cost(maze.nav, x, y, cost));
}

int maze_cost(int span, int x, int y) {
    if (x < 0 || y < 0 || x + span > maze.width || y + span > maze.height) return 0;
    for (int i = 0; i < span * span; i++)
        if (!maze.costs[(y + i / span) * maze.width + x + i % span]) return 0;
    return maze.costs[(y + span / 2) * maze.width + x + span / 2];
}

ce_vec2 maze_center(int span, int x, int y) {
    return (ce_vec2){(float)(maze.origin.x + (x + span / 2.0) * maze.cell.x),
                     (float)(maze.origin.y + (y + span / 2.0) * maze.cell.y)};
}

bool maze_pick(uint64_t *seed, int span, int *x, int *y) {
    for (int i = 0; i < 30; i++) {
        *x = (int)test_random(seed, (uint32_t)maze.width);
        *y = (int)test_random(seed, (uint32_t)maze.height);
        if (maze_cost(span, *x, *y)) return true;
    }
    return false;
}

float maze_radius(int span) {
    return fminf(maze.cell.x, maze.cell.y) * (float)span / 2;
}

static bool relax_around(int span, int x, int y, bool diagonals) {
    bool changed = false;
    for (int way = 0; way < 9; way++) {
        const int dx = way % 3 - 1, dy = way / 3 - 1, cost = maze_cost(span, x + dx, y + dy);
        if (!cost || (dx && dy && !diagonals) || !maze_cost(span, x + dx, y) ||
            !maze_cost(span, x, y + dy))
            continue;
        const double length = hypot(dx * (double)maze.cell.x, dy * (double)maze.cell.y);
        const double total = maze.best[y][x] + length * (cost + maze_cost(span, x, y)) / 2;
        if (total >= maze.best[y + dy][x + dx]) continue;
        maze.best[y + dy][x + dx] = total;
        changed = true;
    }
    return changed;
}

void maze_spread(int span, int x, int y, bool diagonals) {
    static double relaxed[MAZE_SIDE_LIMIT][MAZE_SIDE_LIMIT];
    for (int row = 0; row < maze.height; row++)
        for (int column = 0; column < maze.width; column++)
            relaxed[row][column] = maze.best[row][column] = INFINITY;
    maze.best[y][x] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < maze.width * maze.height; i++) {
            const int column = i % maze.width, row = i / maze.width;
            if (relaxed[row][column] == maze.best[row][column]) continue;
            relaxed[row][column] = maze.best[row][column];
            changed |= relax_around(span, column, row, diagonals);
        }
    }
}

double maze_clearance(ce_vec2 point) {
    const double x = ((double)point.x - maze.origin.x) / maze.cell.x;
    const double y = ((double)point.y - maze.origin.y) / maze.cell.y;
    double nearest = INFINITY;
    for (int row = (int)floor(y) - 4; row <= y + 4; row++) {
        for (int column = (int)floor(x) - 4; column <= x + 4; column++) {
            if (maze_cost(1, column, row)) continue;
            const double dx = fmax(fabs(x - column - 0.5) - 0.5, 0) * maze.cell.x;
            const double dy = fmax(fabs(y - row - 0.5) - 0.5, 0) * maze.cell.y;
            nearest = fmin(nearest, dx * dx + dy * dy);
        }
    }
    return fmin(sqrt(nearest), maze_radius(8));
}
