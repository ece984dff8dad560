/* The map: a grid of points, each with its ground and perhaps a piece of scenery. */
#ifndef ISLAND_H
#define ISLAND_H

#include <ce/ce.h>

enum {
    ISLAND_COLUMNS = 42,
    ISLAND_ROWS = 24,
    TILE_SIZE = 16 /* From one point to the next, in pixels of the art: the world's unit. */
};

/* Each kind lies on top of the one before it. */
enum ground {
    GROUND_SEA,
    GROUND_SHALLOWS,
    GROUND_SAND,
    GROUND_GRASS,
    GROUND_MEADOW
};

/* In the order of the columns of scenery.png. */
enum scenery {
    SCENERY_NONE = -1,
    SCENERY_OAK,
    SCENERY_CHERRY,
    SCENERY_PINE,
    SCENERY_BUSH,
    SCENERY_ROCK,
    SCENERY_SIGN,
    SCENERY_LIGHTHOUSE,
    SCENERY_LIT_LIGHTHOUSE
};

struct place {
    enum ground ground;
    enum scenery scenery;
    float radius; /* How far the scenery keeps a walker away. */
};

/* What is at a point. Beyond the map there is only sea. */
struct place island_at(int column, int row);

ce_vec2 island_position(int column, int row);

/* The position of the first point that the map marks with `symbol`, or the origin. */
ce_vec2 island_find(char symbol);

/* Whether `position` is on dry land and clear of scenery. */
bool island_is_walkable(ce_vec2 position);

#endif
