/** @file
 * Drawing maps as sprites. Part of ce::assets. frame.h says which threads may draw, and when. */
#ifndef CE_MAP_DRAW_H
#define CE_MAP_DRAW_H

#include <ce/assets/map_instance.h>
#include <ce/sprite.h>

CE_EXTERN_C_BEGIN

/** The position of a map's origin in the world, and the map's rotation and scale about that
 * origin. */
typedef struct ce_map_pose {
    ce_vec2 position;
    float rotation;
    float scale; /**< Zero means 1. */
} ce_map_pose;

/** Statistics of drawing a map. */
typedef struct ce_map_counts {
    uint64_t cells;   /**< Cells that were visited. */
    uint64_t sprites; /**< Sprites that were drawn. */
} ce_map_counts;

typedef struct ce_map_draw_desc {
    ce_map_pose pose;
    /** With fixed timing, interpolates the map from `previous`, its pose one step ago. */
    bool has_previous;
    ce_map_pose previous;

    ce_material material; /**< Null uses the built-in material, with the layer's blend mode. */
    bool no_parallax;
    float margin; /**< Also draws this many map pixels beyond the view, as a wave shader needs. */
    /** In a pass with CE_SORT_Y, sorts tiles by the bottom of their cell and objects by their
     * position, instead of by their centres. This cancels any ce_pass_set_sort_y(). */
    bool sort_at_feet;
    ce_map_counts *counts; /**< The draw adds its statistics to this. May be NULL. */

    /** If set, this callback receives each sprite instead of the pass, with the world y of the
     * sprite's feet. */
    ce_result (*take)(void *self, const ce_sprite *sprite, float feet_y);
    void *self;
} ce_map_draw_desc;

/** Draws the tiles, images and tile objects of every visible layer, as far as the pass's camera
 * sees them. `desc` may be NULL. */
ce_result ce_draw_map(ce_pass *pass, const ce_map_instance *instance, const ce_map_draw_desc *desc);

/** Draws one layer, or all the layers in a group, as ce_draw_map() does. */
ce_result ce_draw_map_layer(ce_pass *pass, const ce_map_instance *instance,
                            const ce_map_layer *layer, const ce_map_draw_desc *desc);

/** Returns a sprite of a tile object at an animation time, with its origin at the object's
 * position. Use it to move and draw the object yourself. The appearance of its layer is not
 * applied. For any other kind of object, the sprite has a null texture. Callable from any
 * thread. */
ce_sprite ce_map_object_sprite(const ce_map *map, const ce_map_object *object, int64_t time_ns);

CE_EXTERN_C_END

#endif
