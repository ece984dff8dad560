/** @file
 * The read-only view through which a renderer reads a frame. Only adapters need this. */
#ifndef CE_PLAYBACK_H
#define CE_PLAYBACK_H

#include <ce/adapter/provider.h>

CE_EXTERN_C_BEGIN

/** The most textures that one batch of sprites draws from. */
#define CE_BATCH_TEXTURES 8

/** The fields of ce_sprite_record::bits. */
#define CE_RECORD_TEXTURE_MASK 0x07u /**< Which of the batch's textures. */
#define CE_RECORD_SMOOTH 0x08u       /**< Its filter is not CE_FILTER_NEAREST. */
#define CE_RECORD_MIPMAPPED 0x10u    /**< Its filter is CE_FILTER_MIPMAP. */
#define CE_RECORD_WRAPS 0x20u        /**< Its wrap is not CE_WRAP_CLAMP. */
#define CE_RECORD_ANGLE_SHIFT 8      /**< Above this, the rotation in 1/2^24 of a turn. */

/** A sprite that does not move between steps. */
typedef struct ce_sprite_record {
    ce_vec2 position; /**< Its centre. */
    ce_vec2 size;
    /** Left, top, right, bottom, in texels. A flip swaps two of them. One past the texture wraps.
     */
    uint16_t source[4];
    ce_color tint; /**< With straight alpha. */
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

/** A rounded rectangle, which circles and lines are too. */
typedef struct ce_shape_record {
    ce_vec2 center, half_size;
    ce_vec2 axis; /**< Of its width, with a length of 1. */
    ce_vec2 back_position;
    float radius, stroke;
    ce_color color;
} ce_shape_record;

/** Memory that holds records. */
typedef struct ce_block {
    /** Do not read a lent one: it may be uncached. */
    unsigned char *memory;
    uint64_t object; /**< What `lend_block` gave, or zero if it is on the heap. */
    size_t size;     /**< That the frame uses. */
    size_t start;    /**< Where it would lie if the frame's blocks were laid end to end. */
    struct ce_block *next;
} ce_block;

typedef struct ce_texture_binding {
    const ce_texture_view *texture; /**< NULL is white. */
    ce_sampler sampler;
} ce_texture_binding;

/** A parameter's value, by its type. */
typedef union ce_value {
    float floats[16];
    int32_t integer;
    ce_texture_binding binding;
} ce_value;

typedef enum ce_batch_kind {
    CE_BATCH_SPRITES,        /**< Of ce_sprite_record. */
    CE_BATCH_MOVING_SPRITES, /**< Of ce_moving_sprite_record. */
    CE_BATCH_COVERS,         /**< Sprites in a world from (0, 0) to (1, 1) across the viewport. */
    CE_BATCH_SHAPES,         /**< Of ce_shape_record. */
    CE_BATCH_VERTICES,       /**< In the pipeline's layout. */
    CE_BATCH_GEOMETRY        /**< A range of retained geometry, with no records. */
} ce_batch_kind;

/** What all of a batch shares. It has no padding. */
typedef struct ce_batch_state {
    ce_batch_kind kind;
    ce_blend blend;
    ce_topology topology;
    uint32_t stride;                  /**< Of a record. */
    const ce_pipeline_view *pipeline; /**< NULL is the built-in one. */
    const ce_value *values;           /**< One for each of its parameters. */
    const ce_region *clip;            /**< As the viewport is given, and within it. NULL is none. */
    const ce_mat4 *model;             /**< NULL is the identity. */
    const ce_geometry_view *geometry;
} ce_batch_state;

/** What one call can draw, in order. */
typedef struct ce_batch {
    ce_batch_state state;
    const ce_block *block;
    uint32_t first; /**< A byte of the block, or else an index or a vertex of the geometry. */
    uint32_t count; /**< Of records, indices or vertices. Never zero. */
    uint32_t texture_count;
    bool whole_textures; /**< No sprite of it draws only a part of its texture. */
    ce_texture_binding textures[CE_BATCH_TEXTURES];
} ce_batch;

typedef struct ce_pass_view {
    const char *label;
    const ce_texture_view *target; /**< NULL is the screen. */
    bool wipe;                     /**< All of the target is made transparent first. */
    bool depth;                    /**< It needs a depth buffer, cleared. */
    bool clear;
    ce_color clear_color;
    ce_region viewport; /**< In pixels from the top left. */
    /** World to camera, and camera to the viewport's clip space, where y points up. */
    ce_mat4 view, projection;
    const ce_batch *batches;
    size_t batch_count;
} ce_pass_view;

/** A frame about to be drawn, borrowed for the call. Its matrices and clips are already at the
 * fraction. */
typedef struct ce_frame_view {
    /** A frame that is drawn again has the same serial and records. Zero is the empty picture that
     * shows until the first frame is ready. */
    uint64_t serial;
    int pixel_width, pixel_height; /**< Never zero. */
    float fraction;                /**< From 0, the previous poses, to 1, the current ones. */
    const ce_pass_view *passes;    /**< In the order that they run. */
    size_t pass_count;
    const ce_block *blocks; /**< A list, all lent or all on the heap. */
} ce_frame_view;

/** The batch's records. */
static inline const void *ce_batch_records(const ce_batch *batch) {
    return batch->block->memory + batch->first;
}

/** Checks that every resource in the frame was created by the renderer whose `self` this is. */
ce_result ce_frame_view_check(const ce_frame_view *frame, const void *renderer);

CE_EXTERN_C_END

#endif
