/** @file
 * The renderer table, and the read-only view through which it reads a frame. Only adapters need
 * this. platform.h gives the rules that all tables share. */
#ifndef CE_RENDERER_H
#define CE_RENDERER_H

#include <ce/platform.h>
#include <ce/provider.h>

CE_EXTERN_C_BEGIN

/** The most textures that one batch draws from. */
#define CE_BATCH_TEXTURES 8

/** The fields of ce_sprite_record::bits. */
#define CE_RECORD_TEXTURE_MASK 0x07u /**< Which of the batch's textures. */
#define CE_RECORD_SMOOTH 0x08u       /**< That texture's filter is CE_FILTER_LINEAR. */
#define CE_RECORD_ANGLE_SHIFT 8      /**< Above this, the rotation in 1/2^24 of a turn. */

/** A sprite that does not move between steps. */
typedef struct ce_sprite_record {
    ce_vec2 position; /**< Its centre. */
    ce_vec2 size;
    uint16_t source[4]; /**< Left, top, right, bottom, in texels. A flip swaps two of them. */
    ce_color tint;      /**< With straight alpha. */
    uint32_t bits;
} ce_sprite_record;

/** A sprite that does. Its pose is `now` plus (1 - fraction) times each `back_` value. */
typedef struct ce_moving_sprite_record {
    ce_sprite_record now; /**< `position` is where `pivot` goes. */
    ce_vec2 back_position;
    ce_vec2 back_size;
    ce_vec2 pivot; /**< From the centre, in fractions of the size. */
    float back_rotation;
} ce_moving_sprite_record;

/** Sprites that one call can draw, in order. */
typedef struct ce_sprite_batch {
    const void *records; /**< ce_moving_sprite_record if `moving`, else ce_sprite_record. */
    uint32_t count;
    bool moving;
    uint32_t texture_count;
    const ce_texture_view *textures[CE_BATCH_TEXTURES];
} ce_sprite_batch;

typedef struct ce_pass_view {
    ce_region viewport; /**< In framebuffer pixels from the top left. */
    /** Column-major 4x4 matrices, already at the frame's fraction: world to camera, and camera to
     * the viewport's clip space, where y points up. */
    float view[16], projection[16];
    bool clear;
    ce_color clear_color;
    const ce_sprite_batch *batches;
    size_t batch_count;
} ce_pass_view;

/** A frame about to be drawn, borrowed for the call. */
typedef struct ce_frame_view {
    /** A frame that is drawn again has the same serial and records. Zero is the empty picture that
     * shows until the first frame is ready. */
    uint64_t serial;
    int pixel_width, pixel_height; /**< Never zero. */
    float fraction;                /**< From 0, the previous poses, to 1, the current ones. */
    const ce_pass_view *passes;
    size_t pass_count;
} ce_frame_view;

/** Checks that every texture in the frame was created by the renderer whose `self` this is. */
ce_result ce_frame_view_check(const ce_frame_view *frame, const void *renderer);

/** What a renderer tells of itself as it starts. */
typedef struct ce_renderer_limits {
    int max_texture_side;
} ce_renderer_limits;

/** What one draw cost. */
typedef struct ce_draw_cost {
    uint64_t draw_calls;
    uint64_t bytes_uploaded;
} ce_draw_cost;

typedef struct ce_renderer_vtable {
    const char *name;
    ce_graphics_api api; /**< What its surface must offer. CE_GRAPHICS_NONE takes any surface. */
    /** `surface` is attached, and stays valid until `stop` returns. */
    ce_result (*start)(void *self, const ce_surface *surface, ce_renderer_limits *limits);
    /** Undoes `start`, even one that failed. Every texture has been destroyed. */
    void (*stop)(void *self);
    /** Draws on the surface, and adds to the zeroed `cost`. */
    ce_result (*draw)(void *self, const ce_frame_view *frame, ce_draw_cost *cost);
    /** Optional. Draws off screen and reads the picture into `pixels`: opaque RGBA rows of the
     * frame's size, top row first. */
    ce_result (*capture)(void *self, const ce_frame_view *frame, uint8_t *pixels);
    /** Blocks until the GPU has done all that was submitted. */
    ce_result (*finish)(void *self);
    ce_provider_vtable provider;
    /** Optional. */
    void (*destroy)(void *self);
} ce_renderer_vtable;

typedef struct ce_renderer {
    const ce_renderer_vtable *vtable;
    void *self;
} ce_renderer;

CE_EXTERN_C_END

#endif
