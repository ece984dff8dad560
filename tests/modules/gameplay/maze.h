/* A small navigation grid, with slow and simple answers to compare the library's with. */
#ifndef TEST_GAMEPLAY_MAZE_H
#define TEST_GAMEPLAY_MAZE_H

#include "modules/assets/shelf.h"
#include "modules/scene/theatre.h"

#include <ce/gameplay.h>

enum {
    MAZE_SIDE_LIMIT = 64
};

typedef struct test_maze {
    int width, height;
    ce_vec2 cell, origin;
    uint8_t costs[MAZE_SIDE_LIMIT * MAZE_SIDE_LIMIT];
    ce_nav *nav;
    double best[MAZE_SIDE_LIMIT][MAZE_SIDE_LIMIT]; /* From maze_spread(), by row. */
} test_maze;

extern test_maze maze;

/* These make `maze.nav`, which the context frees. A picture has '#' for a wall, a digit for a cost,
 * '.' for 1, and '|' after each row. Its cells are of 16 pixels. */
void maze_draw(ce_context *context, const char *picture);
void maze_open(ce_context *context, int side);
/* Of any size, with scattered walls. Some have costs, or cells that are not square. */
void maze_scatter(ce_context *context, uint64_t *seed);

void maze_set(int x, int y, int cost);

/* The cost for an agent that covers `span` cells each way from (x, y), or zero. */
int maze_cost(int span, int x, int y);
ce_vec2 maze_center(int span, int x, int y);

/* Picks a place where such an agent fits, or returns false. */
bool maze_pick(uint64_t *seed, int span, int *x, int *y);

/* The widest agent of that span. */
float maze_radius(int span);

/* The cheapest cost from (x, y) to every place, or INFINITY, by relaxing until nothing changes. */
void maze_spread(int span, int x, int y, bool diagonals);

/* The distance to the nearest wall or edge, up to four cells. */
double maze_clearance(ce_vec2 point);

#endif
