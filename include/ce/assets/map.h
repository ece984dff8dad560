/** @file
 * Tile maps from Tiled and LDtk. Part of ce::assets.
 *
 * A map never changes, so any thread may read it and call these functions. Whatever changes during
 * play is kept in a ce_map_instance. No string is NULL. Positions are in map pixels, as the editor
 * shows them, without a layer's offset and parallax. */
#ifndef CE_MAP_H
#define CE_MAP_H

#include <ce/assets/file_source.h>
#include <ce/assets/tileset.h>
#include <ce/material.h>

CE_EXTERN_C_BEGIN

/** The limits of a map, in addition to those in file_source.h. Exceeding one fails with
 * CE_ERROR_LIMIT. */
enum {
    CE_MAP_CELL_LIMIT = 1 << 27,       /**< Cells in all layers, rounded up to whole chunks. */
    CE_MAP_COORDINATE_LIMIT = 1 << 20, /**< Cells from the origin, in any direction. */
    CE_MAP_TILE_LIMIT = 1 << 20,       /**< Tiles in all tilesets. */
    CE_MAP_GID_LIMIT = 1 << 22,
    CE_MAP_LAYER_LIMIT = 1 << 16,
    CE_MAP_PIECE_LIMIT = 1 << 18 /**< Pieces in an LDtk level's repeated and nine-slice pictures. */
};

typedef enum ce_map_orientation {
    CE_MAP_ORTHOGONAL,
    CE_MAP_ISOMETRIC,
    CE_MAP_STAGGERED,
    CE_MAP_HEXAGONAL,
    CE_MAP_OBLIQUE
} ce_map_orientation;

typedef enum ce_map_layer_kind {
    CE_MAP_LAYER_TILES,
    CE_MAP_LAYER_OBJECTS,
    CE_MAP_LAYER_IMAGE,
    CE_MAP_LAYER_GROUP
} ce_map_layer_kind;

/** The appearance of a layer. A group's appearance affects all the layers in the group. */
typedef struct ce_map_look {
    bool visible;
    float opacity;
    ce_color tint;
    ce_vec2 offset;
    ce_vec2 parallax; /**< At (1, 1) the layer moves with the map, and at (0, 0) with the camera. */
} ce_map_look;

/** One of the tiles that a cell with CE_CELL_STACKED shows. */
typedef struct ce_map_stacked_tile {
    int x, y; /**< The cell's coordinates. */
    ce_cell cell;
    ce_vec2 offset; /**< The offset from where an ordinary cell would show the tile. */
    float opacity;
} ce_map_stacked_tile;

typedef struct ce_map_layer {
    int id;
    ce_map_layer_kind kind;
    const char *name, *class_name;
    ce_properties properties;
    const struct ce_map_layer *group; /**< The group that contains this layer, or NULL. */
    /** For a group, how many of the layers that follow it are inside it. */
    size_t inner_count;
    ce_map_look look; /**< As in the file, without the effect of its groups. */
    ce_blend blend;

    const ce_map_object *objects; /**< In the order of the file. */
    size_t object_count;

    ce_texture image; /**< Null if an image layer has none. */
    ce_vec2 image_size;
    bool repeat_x, repeat_y;

    /** The layer's grid and size. Pass it as the map to ce_map_cell_at() and the other functions
     * for cell positions. It is the map itself, except for an LDtk layer that has its own grid. */
    const struct ce_map *grid;
    /** For an integer layer, a tileset whose tile ids are the layer's values. Otherwise NULL. */
    const ce_tileset *values;
    const ce_map_stacked_tile *stacked; /**< Back to front. */
    size_t stacked_count;
    /** Zero unless parallax also scales the layer, about the map's origin. */
    float parallax_scale;
} ce_map_layer;

typedef struct ce_map {
    const char *path, *class_name;
    ce_properties properties;
    ce_map_orientation orientation;
    int cell_width, cell_height;
    int hex_side;
    /** How far each row of an oblique map shifts right, and each column shifts down. */
    int skew_x, skew_y;
    /** `stagger_x` shifts columns instead of rows, and `stagger_even` shifts the even ones instead
     * of the odd ones. */
    bool stagger_x, stagger_even;
    bool leftward, upward; /**< The drawing order of orthogonal and oblique cells. */
    bool infinite;
    /** The map's extent in cells. For an infinite map, it covers the chunks that hold tiles. */
    ce_region cells;
    ce_rect bounds;      /**< The pixels that those cells cover. */
    ce_color background; /**< Transparent if unset. It is not drawn, but you may clear to it. */
    ce_vec2 parallax_origin;

    const ce_map_layer *layers; /**< Back to front, each group before the layers in it. */
    size_t layer_count;
    const ce_tileset *const *tilesets; /**< Includes those that only a template refers to. */
    size_t tileset_count;
} ce_map;

typedef struct ce_map_desc {
    ce_file_source files;
    ce_filter filter; /**< The filter of all the map's textures. */
} ce_map_desc;

/** Loads a TMX or JSON map with its tilesets, templates and images. The format is detected from the
 * content. For a level of an LDtk project, use a path like "game.ldtk#Level_1". Without a level
 * name, the first level is loaded. `desc` may be NULL. On failure `map` is set to NULL, and the
 * error message starts with the file and line. */
ce_result ce_map_load(ce_context *context, const char *path, const ce_map_desc *desc,
                      const ce_map **map);

/** Releases a map. The map and its textures are freed once its last instance is gone too, and
 * frames that use the textures still draw. The context releases any map that you leave. Does
 * nothing for NULL, or for a map that belongs to an asset store. */
void ce_map_release(const ce_map *map);

/** Returns the first layer with this name, or NULL. The name may start with the names of the
 * layer's groups, as in "Town/Roofs". */
const ce_map_layer *ce_map_find_layer(const ce_map *map, const char *name);

/** Returns the first tileset with this name, or NULL. */
const ce_tileset *ce_map_find_tileset(const ce_map *map, const char *name);

/** Returns the first object with this name or iid, or NULL. */
const ce_map_object *ce_map_find_object(const ce_map *map, const char *name);

/** Returns the first object with this id, or NULL. */
const ce_map_object *ce_map_get_object(const ce_map *map, int64_t id);

/** Returns the tile in a cell, ignoring the cell's flags. Returns NULL if the cell is empty or
 * refers to no tile. */
const ce_tile *ce_map_get_tile(const ce_map *map, ce_cell cell);

/** Returns a cell's axis-aligned bounding box. */
ce_rect ce_map_cell_bounds(const ce_map *map, int x, int y);

/** Writes a cell's corners clockwise, and returns how many there are: 4 or 6. */
size_t ce_map_cell_outline(const ce_map *map, int x, int y, ce_vec2 corners[6]);

/** Finds the coordinates of the cell under a point. Returns true if the map can hold a tile
 * there. */
bool ce_map_cell_at(const ce_map *map, ce_vec2 point, int *x, int *y);

/** Returns the transform from the pixels of a tile's image, where its collision shapes are, to map
 * pixels, for a tile that is drawn in a cell or as a tile object. The result is all zero if there
 * is no tile. */
ce_placement ce_map_place_cell(const ce_map *map, int x, int y, ce_cell cell);
ce_placement ce_map_place_object(const ce_map *map, const ce_map_object *object);

CE_EXTERN_C_END

#endif
