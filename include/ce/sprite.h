/** @file
 * Drawing textures and the cells of sprite sheets. See frame.h for which thread may draw, and
 * when. */
#ifndef CE_SPRITE_H
#define CE_SPRITE_H

#include <ce/frame.h>
#include <ce/texture.h>

/* The inline path needs these. They are always here, so that a game which compiles when it is
 * optimised also compiles when it is not. */
#include <ce/adapter/playback.h>
#include <string.h>

CE_EXTERN_C_BEGIN

/** Describes one sprite draw. Start from ce_sprite_at() or ce_sprite_cell(). */
typedef struct ce_sprite {
    ce_texture texture; /**< Set either this or `sheet`. */
    ce_sheet sheet;
    /** If null, the sheet's material is used, or otherwise the built-in one. */
    ce_material material;
    /** The part of the texture or the cell to draw. All zero means the whole of it. If the texture
     * wraps, the region may start anywhere and span up to 32,767 pixels. */
    ce_region source;

    ce_vec2 position; /**< Where the sprite's `origin` is placed. */
    ce_vec2 scale;    /**< At (1, 1), one pixel of the texture covers one world unit. */
    /** The pivot for rotation and scaling, from (0, 0) at the top left to (1, 1) at the bottom
     * right. */
    ce_vec2 origin;
    float rotation;
    int cell;
    ce_color tint;       /**< Multiplies the texture's colours. */
    bool flip_x, flip_y; /**< These mirror the picture without moving its rectangle. */

    /** If set, fixed timing interpolates the sprite from `previous`, its pose one step ago. */
    bool has_previous;
    ce_pose previous;

    ce_blend blend; /**< Any mode except CE_BLEND_ALPHA overrides the material's blend mode. */
    /** Blends the sprite towards this colour, by the colour's alpha, without changing the sprite's
     * silhouette. White with an alpha of 255 gives a full hit flash. */
    ce_color flash;
} ce_sprite;

/** Returns a sprite that shows a whole texture at its natural size, centred on `position`. Callable
 * from any thread. */
static inline ce_sprite ce_sprite_at(ce_texture texture, ce_vec2 position) {
    const ce_sprite sprite = {texture,
                              {0},
                              {0},
                              {0, 0, 0, 0},
                              position,
                              {1, 1},
                              {0.5f, 0.5f},
                              0,
                              0,
                              {255, 255, 255, 255},
                              false,
                              false,
                              false,
                              {{0, 0}, 0, {1, 1}},
                              CE_BLEND_ALPHA,
                              {0, 0, 0, 0}};
    return sprite;
}

/** Returns a sprite that shows one cell of a sheet at its natural size, centred on `position`.
 * Callable from any thread. */
static inline ce_sprite ce_sprite_cell(ce_sheet sheet, int cell, ce_vec2 position) {
    const ce_texture none = {0};
    ce_sprite sprite = ce_sprite_at(none, position);
    sprite.sheet = sheet;
    sprite.cell = cell;
    return sprite;
}

/** Sets the sprite's previous pose for interpolation: one step ago it was at `position`, with its
 * current scale and rotation. Callable from any thread. */
static inline void ce_sprite_moved_from(ce_sprite *sprite, ce_vec2 position) {
    sprite->has_previous = true;
    sprite->previous.position = position;
    sprite->previous.scale = sprite->scale;
    sprite->previous.rotation = sprite->rotation;
}

/** Draws a sprite over the earlier draws of the pass. The sprite is skipped and reported as a
 * problem if its pose is not finite, or its cell or source region does not exist. An optimised
 * build inlines the common path. Define CE_NO_INLINE to get an ordinary call. A shared Cadence
 * needs that, and its CMake target and pkg-config file define it for you. */
ce_result ce_draw_sprite(ce_pass *pass, const ce_sprite *sprite);

/** Draws `count` sprites in order, with the same result as calling ce_draw_sprite() for each. */
ce_result ce_draw_sprites(ce_pass *pass, const ce_sprite *sprites, size_t count);

/** Draws a sprite with parameters that override those of its material. Sprites with different
 * float, vector and int values can still share a batch, for up to 16 numbers. */
ce_result ce_draw_sprite_with(ce_pass *pass, const ce_sprite *sprite,
                              const ce_parameter *parameters, size_t count);

/** Draws a whole texture stretched over the camera's viewport, wherever the camera is looking. Use
 * it to show a render target or to post-process one. `material` may be null, and `parameters` may
 * be NULL. */
ce_result ce_draw_cover(ce_pass *pass, ce_texture texture, ce_material material,
                        const ce_parameter *parameters, size_t count);

/** The widths of a nine-slice's borders, in pixels of its source. */
typedef struct ce_borders {
    int left, top, right, bottom;
} ce_borders;

/** Draws a nine-slice sprite that fills `area`. The corners keep their size, multiplied by the
 * sprite's scale, while the edges and the middle stretch. The borders shrink if the area is too
 * small for them. The sprite's origin, rotation and flips are ignored. Its position is used only to
 * work out how far it has moved. */
ce_result ce_draw_nine_slice(ce_pass *pass, const ce_sprite *sprite, ce_borders borders,
                             ce_rect area);

/** Works like ce_draw_nine_slice(), but tiles the edges and the middle at the sprite's scale,
 * starting from the top left. A draw with more than 65,536 tiles is skipped and reported as a
 * problem. */
ce_result ce_draw_nine_slice_tiled(ce_pass *pass, const ce_sprite *sprite, ce_borders borders,
                                   ce_rect area);

CE_EXTERN_C_END

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && \
    !defined(CE_NO_INLINE)
#define CEI_INLINE_SPRITES
#include <ce/sprite_inline.h>
#endif

#endif
