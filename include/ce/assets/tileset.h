/** @file
 * The tiles and objects of a map. Part of ce::assets. They belong to the map and never change, so
 * any thread may read them. No string is NULL. */
#ifndef CE_TILESET_H
#define CE_TILESET_H

#include <ce/assets/property.h>
#include <ce/texture.h>

CE_EXTERN_C_BEGIN

/** The content of a cell, in Tiled's format: a tile's global id (gid) combined with the CE_CELL_
 * flags. Zero is an empty cell. */
typedef uint32_t ce_cell;

#define CE_CELL_FLIP_X 0x80000000u
#define CE_CELL_FLIP_Y 0x40000000u
/** Swaps x and y before the other flips. On a hexagonal map it is a rotation by 60 degrees. */
#define CE_CELL_FLIP_DIAGONAL 0x20000000u
#define CE_CELL_TURN_120 0x10000000u /**< On a hexagonal map only. */
/** For LDtk maps. The cell shows several of its layer's `stacked` tiles, and its gid is that of the
 * top one. Setting the cell replaces them all. */
#define CE_CELL_STACKED 0x10000000u
#define CE_CELL_GID 0x0FFFFFFFu /**< The mask that removes the flags. */

/** An affine transform from a local space to its parent's space. */
typedef struct ce_placement {
    ce_vec2 origin, x_axis, y_axis;
} ce_placement;

/** Returns `point` transformed by `placement`. */
static inline ce_vec2 ce_placement_apply(ce_placement placement, ce_vec2 point) {
    return ce_vec2_add(placement.origin, ce_vec2_add(ce_vec2_scale(placement.x_axis, point.x),
                                                     ce_vec2_scale(placement.y_axis, point.y)));
}

typedef enum ce_map_object_kind {
    CE_MAP_OBJECT_RECTANGLE,
    CE_MAP_OBJECT_ELLIPSE,
    CE_MAP_OBJECT_CAPSULE,
    CE_MAP_OBJECT_POINT,
    CE_MAP_OBJECT_POLYGON,
    CE_MAP_OBJECT_POLYLINE,
    CE_MAP_OBJECT_TEXT,
    CE_MAP_OBJECT_TILE
} ce_map_object_kind;

typedef struct ce_map_text {
    const char *text, *font_family;
    float size; /**< In pixels. */
    ce_color color;
    ce_vec2 align; /**< Within the object's box, from (0, 0) top left to (1, 1) bottom right. */
    bool justify, wrap, bold, italic, underline, strikeout, kerning;
} ce_map_text;

/** An object of a layer, or a collision shape of a tile, with its template applied. */
typedef struct ce_map_object {
    int id;
    ce_map_object_kind kind;
    const char *name;
    const char *class_name; /**< Its own class, or else its template's, or else its tile's. */
    ce_properties properties;

    /** In the pixels of its layer, or of its tile's image. On an isometric map it is already
     * projected. */
    ce_vec2 position;
    float rotation; /**< About `position`, in radians. */
    /** In the object's local space, where its box runs from (0, 0) to `size`. */
    ce_vec2 size;
    const ce_vec2 *points; /**< The points of a polygon or a polyline, in local space. */
    size_t point_count;
    /** The transform from local space to the space of `position`. It includes the rotation, the
     * projection and a tile's alignment. */
    ce_placement placement;

    const struct ce_tile *tile; /**< NULL unless it is a tile object. */
    ce_cell flags;              /**< How that tile is flipped. */
    const ce_map_text *text;    /**< NULL unless it is text. */
    float opacity;
    bool visible;

    const char *iid;  /**< The unique id of an LDtk entity, or empty. */
    ce_rect tile_box; /**< Where its tile is drawn, in local space. All zero means its whole box. */
} ce_map_object;

typedef struct ce_tile_frame {
    const struct ce_tile *tile;
    int64_t start_ms;
    int duration_ms; /**< A duration of zero ends the animation on this frame. */
} ce_tile_frame;

typedef struct ce_tile {
    const struct ce_tileset *tileset;
    int id;      /**< Within the tileset. */
    ce_cell gid; /**< Zero if the map has no id for the tile, so that no cell can hold it. */
    ce_texture texture;
    ce_region source;
    const char *class_name;
    ce_properties properties;
    const ce_map_object *shapes; /**< The tile's collision shapes. */
    size_t shape_count;
    const ce_tile_frame *frames; /**< Empty unless the tile is animated. */
    size_t frame_count;
} ce_tile;

typedef struct ce_tileset {
    const char *name, *class_name;
    ce_properties properties;
    const ce_tile *tiles; /**< Sorted by id. The ids of an image collection may have gaps. */
    size_t tile_count;
    ce_vec2 offset; /**< Moves every tile as it is drawn. */
    /** The point of a tile object's box that is placed at the object's position, from 0 to 1. */
    ce_vec2 object_origin;
    bool fits_grid;    /**< Tiles in cells are drawn at the cell's size instead of their own. */
    bool keeps_aspect; /**< A tile that is drawn at another size keeps its proportions. */
} ce_tileset;

/** Returns the tile with this id. Returns NULL if there is none, or if `tileset` is NULL. */
const ce_tile *ce_tileset_find_tile(const ce_tileset *tileset, int id);

/** Returns the tile whose picture `tile` shows at an animation time. That is `tile` itself unless
 * it is animated. */
const ce_tile *ce_tile_at_time(const ce_tile *tile, int64_t time_ns);

CE_EXTERN_C_END

#endif
