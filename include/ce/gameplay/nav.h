/** @file
 * A navigation grid: walls and costs, with paths, line of sight, and moving along walls. Part of
 * ce::gameplay. Use a grid on one thread at a time, even to read it.
 *
 * Positions are in world pixels. Everything outside the grid is a wall. A value that is not finite
 * or is out of range is reported as a problem, as ce_report_problem() does. */
#ifndef CE_NAV_H
#define CE_NAV_H

#include <ce/assets/map_instance.h>

CE_EXTERN_C_BEGIN

typedef struct ce_nav ce_nav;

enum {
    /** The cost of a cell that cannot be entered. Plain ground costs 1. Crossing a cell that costs
     * 3 counts as three times the distance. */
    CE_NAV_WALL = 0,
    CE_NAV_COST_LIMIT = 255,
    /** The maximum number of cells in a grid. Each takes two bytes. */
    CE_NAV_CELL_LIMIT = 1 << 26,
    CE_NAV_AGENT_LIMIT = 16 /**< The widest agent, in cells. */
};

typedef struct ce_nav_desc {
    int width, height; /**< The size of the grid, in cells. */
    /** The size of a cell, in pixels. One side may be up to 8 times the other. The default is
     * 1 by 1. */
    ce_vec2 cell_size;
    ce_vec2 position;     /**< The position of the grid's top left corner. */
    const uint8_t *costs; /**< The cost of each cell, row by row. NULL makes every cell cost 1. */
} ce_nav_desc;

/** Creates a navigation grid whose walls and costs you set yourself. */
ce_result ce_nav_create(ce_context *context, const ce_nav_desc *desc, ce_nav **nav);

/** The cost of the tiles that have `name` as their class, or as a bool property that is true. In
 * LDtk, a name is an integer value, a group of values or an enum tag. */
typedef struct ce_nav_cost {
    const char *name;
    int cost;
} ce_nav_cost;

/** A tile takes its cost from the first of these that applies: `walls`, `costs`, its `cost`
 * property, and whether it is solid. Empty cells cost 1. */
typedef struct ce_nav_map_desc {
    /** The name of a tile layer or integer layer, as you would pass it to ce_map_find_layer(). */
    const char *layer;
    /** The tiles that are walls, as a comma-separated list of names like those in ce_nav_cost, such
     * as "wall, water". With NULL, the solid tiles are walls: those that have collision shapes, and
     * all values of an integer layer. A `solid` property on the tile, the layer or a group
     * overrides that. */
    const char *walls;
    bool solid; /**< Makes tiles with no collision shapes solid too. */
    const ce_nav_cost *costs;
    size_t cost_count;
    ce_vec2 position; /**< The position of the map's origin. The layer's offset is added to it. */
    /** The cells to cover. All zero means the map's size. For an infinite map that is the area
     * which had tiles when it was loaded. */
    ce_region cells;
} ce_nav_map_desc;

/** Creates a navigation grid from a layer of a map, and keeps it up to date with that layer.
 * Changed tiles, a restored snapshot and a reloaded map take effect in the next call. The grid
 * keeps the instance alive. The map must be orthogonal. */
ce_result ce_nav_create_from_map(ce_context *context, ce_map_instance *instance,
                                 const ce_nav_map_desc *desc, ce_nav **nav);

/** Destroys a navigation grid. Does nothing for NULL. */
void ce_nav_destroy(ce_nav *nav);

/** Sets a cell's cost, from CE_NAV_WALL to CE_NAV_COST_LIMIT. A grid that follows a map returns
 * CE_ERROR_STATE: change the tile instead. */
ce_result ce_nav_set_cost(ce_nav *nav, int x, int y, int cost);

/** Returns a cell's cost. A grid that follows a map numbers its cells as the map does. */
int ce_nav_get_cost(ce_nav *nav, int x, int y);

/** Returns true if a circle at `position` overlaps no wall. */
bool ce_nav_fits(ce_nav *nav, ce_vec2 position, float radius);

/** Returns true if no wall is on the line between two points. Two walls that touch at a corner
 * block it. */
bool ce_nav_can_see(ce_nav *nav, ce_vec2 from, ce_vec2 to);

/** Returns true if a circle that moves in a straight line hits a wall. `radius` may be zero.
 * `fraction` receives how far it can go, from 0 to 1, and may be NULL. */
bool ce_nav_cast(ce_nav *nav, ce_vec2 from, ce_vec2 to, float radius, float *fraction);

/** Moves a circle by `offset`, sliding along walls and round corners, and returns where it ends up.
 * It never passes through a wall, however fast it goes. A circle that starts inside a wall is first
 * put in the nearest open cell, if there is one within 16 cells. */
ce_vec2 ce_nav_move(ce_nav *nav, ce_vec2 position, float radius, ce_vec2 offset);

typedef enum ce_nav_moves {
    CE_NAV_SMOOTH,     /**< Straight lines at any angle, with a point at each turn. */
    CE_NAV_EIGHT_WAYS, /**< A point for each cell. Diagonal moves never cut a wall's corner. */
    CE_NAV_FOUR_WAYS   /**< A point for each cell, with no diagonal moves. */
} ce_nav_moves;

typedef struct ce_nav_path_desc {
    ce_vec2 from, to;
    /** The radius of the agent. It needs gaps that are as wide as it is, rounded up to whole
     * cells. */
    float radius;
    /** If `to` cannot be reached, the path leads to the reachable place that is nearest to it. */
    bool nearest;
    float range; /**< The highest cost to consider. Zero means no limit. */
    ce_nav_moves moves;
} ce_nav_path_desc;

typedef enum ce_nav_outcome {
    CE_NAV_NO_PATH,
    CE_NAV_REACHED, /**< The path ends at `to`, or as close to it as the agent fits. */
    CE_NAV_NEAREST  /**< `to` cannot be reached, and the path ends at the nearest place that can. */
} ce_nav_outcome;

typedef struct ce_nav_path {
    ce_nav_outcome outcome;
    size_t count; /**< How many points were written. */
    /** How many points the whole path has. This is more than `count` if they did not all fit. */
    size_t full_count;
    float cost;      /**< The whole path's length in pixels, weighted by the cells' costs. */
    size_t searched; /**< How many cells the search visited. */
} ce_nav_path;

/** Finds the cheapest path, and writes up to `capacity` of the points to walk to. They do not
 * include `from`. If there is no path, it returns CE_OK with the outcome CE_NAV_NO_PATH. */
ce_result ce_nav_find_path(ce_nav *nav, const ce_nav_path_desc *desc, ce_vec2 *points,
                           size_t capacity, ce_nav_path *path);

/** Returns the snapshot part that holds the cells' costs. For a grid that follows a map, the part
 * holds the map's instance. */
ce_snapshot_part ce_snapshot_of_nav(ce_nav *nav);

CE_EXTERN_C_END

#endif
