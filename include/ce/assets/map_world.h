/** @file
 * The layout of a game's levels, from an LDtk project or a Tiled world. Part of ce::assets.
 *
 * A world holds no maps, so load each level's map when you need it. A world never changes, so any
 * thread may read it and call these functions. No string is NULL. */
#ifndef CE_MAP_WORLD_H
#define CE_MAP_WORLD_H

#include <ce/assets/file_source.h>
#include <ce/assets/property.h>

CE_EXTERN_C_BEGIN

/** The limits of a world, in addition to those in file_source.h. Exceeding one fails with
 * CE_ERROR_LIMIT. */
enum {
    CE_MAP_LEVEL_LIMIT = 1 << 14,
    CE_MAP_NEIGHBOR_LIMIT = 1 << 20 /**< Neighbours of all levels together. */
};

/** Where a neighbouring level is. North is up. A corner means that the levels touch only at that
 * corner. */
typedef enum ce_map_side {
    CE_MAP_NORTH_WEST,
    CE_MAP_NORTH,
    CE_MAP_NORTH_EAST,
    CE_MAP_WEST,
    CE_MAP_OVERLAPPING,
    CE_MAP_EAST,
    CE_MAP_SOUTH_WEST,
    CE_MAP_SOUTH,
    CE_MAP_SOUTH_EAST,
    CE_MAP_ABOVE, /**< The neighbour overlaps the level, and its depth is one greater. */
    CE_MAP_BELOW
} ce_map_side;

typedef struct ce_map_neighbor {
    const struct ce_map_level *level;
    ce_map_side side;
} ce_map_neighbor;

typedef struct ce_map_level {
    const char *name;  /**< The LDtk identifier, or the Tiled file's name without its extension. */
    const char *iid;   /**< LDtk's unique id, which survives renaming, or empty. */
    const char *path;  /**< Pass this to ce_map_load() or ce_assets_load_map(). */
    const char *world; /**< The level's world in an LDtk multi-world project, or empty. */
    ce_rect bounds;    /**< In world pixels. The map's origin is at its top left. */
    int depth;
    ce_color background;              /**< Transparent if it is unset. */
    ce_properties properties;         /**< An LDtk level's fields. */
    const ce_map_neighbor *neighbors; /**< In the order of the levels. */
    size_t neighbor_count;
} ce_map_level;

typedef struct ce_map_world {
    const char *path;
    ce_properties properties;
    const ce_map_level *levels; /**< In the order of the file. */
    size_t level_count;
} ce_map_world;

/** Loads an LDtk project or a Tiled world. The format is detected from the content. `files` may be
 * NULL. On failure `world` is set to NULL, and the error message starts with the file and line. */
ce_result ce_map_world_load(ce_context *context, const char *path, const ce_file_source *files,
                            const ce_map_world **world);

/** Releases a world. The context releases any world that you leave. Does nothing for NULL, or for a
 * world that belongs to an asset store. */
void ce_map_world_release(const ce_map_world *world);

/** Returns the first level with this name, iid or path, or NULL. A name may start with the name of
 * the level's world, as in "Moon/Base". */
const ce_map_level *ce_map_world_find_level(const ce_map_world *world, const char *name);

/** Returns the first level that contains `point` and has the same `world` and `depth` as the level
 * `beside`, or NULL. If `beside` is NULL, the first level is used for it. */
const ce_map_level *ce_map_world_level_at(const ce_map_world *world, const ce_map_level *beside,
                                          ce_vec2 point);

CE_EXTERN_C_END

#endif
