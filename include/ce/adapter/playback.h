/** @file
 * The read-only view through which a renderer reads a frame. Only adapters need this. */
#ifndef CE_PLAYBACK_H
#define CE_PLAYBACK_H

#include <ce/adapter/provider.h>

CE_EXTERN_C_BEGIN

/** The most textures that one batch draws from. */
#define CE_BATCH_TEXTURES 8

/** What a ce_quad shows. It decides what the quad's first three members mean. */
typedef enum ce_quad_kind {
    /** `position` is its centre. `source` is left, top, right and bottom, in texels. A flip swaps
     * two of them, and one past the texture wraps. */
    CE_QUAD_SPRITE,
    /** A rectangle around `position`. `source` holds two floats: the radius and the stroke. */
    CE_QUAD_BOX,
    CE_QUAD_ELLIPSE, /**< The same, with no radius. */
    /** `position` is its middle, and `size` goes from its start to its end. `source` holds two
     * floats: the radius and the width. */
    CE_QUAD_LINE,
    /** Part of a filled polygon. `position` and `size` hold the rows of four ce_corner, in the
     * order of a triangle strip. `source` holds two floats: the way to its previous position. */
    CE_QUAD_FILL,
    CE_QUAD_STROKE, /**< The same, for a stroke or a polygon that is too thin to tile. */
    CE_QUAD_RIBBON  /**< The same, with a texture, and four ce_ribbon_corner. */
} ce_quad_kind;

/** The fields of ce_quad::bits. */
#define CE_QUAD_TEXTURE_MASK 0x07u /**< Which of the batch's textures. */
#define CE_QUAD_ADDS 0x08u         /**< Its alpha is dropped, so that alpha blending adds it. */
#define CE_QUAD_SHADED 0x10u       /**< The batch's pipeline colours it. */
#define CE_QUAD_KIND_SHIFT 5       /**< Three bits of ce_quad_kind. */
#define CE_QUAD_ANGLE_SHIFT 8      /**< From here up, the rotation in 1/2^24 of a turn. */
#define CE_QUAD_GRADIENT_SHIFT 8   /**< A shape has its ce_gradient in the angle's last two bits. */

/** The record of a sprite, a glyph or a shape. The next three follow it in their order, each if
 * the batch has its feature: CE_HAS_MOTION, CE_HAS_STRETCH and CE_HAS_STYLES. */
typedef struct ce_quad {
    ce_vec2 position, size;
    uint16_t source[4];
    ce_color tint; /**< With straight alpha. */
    uint32_t bits;
} ce_quad;

/** The quad's pose is its own plus (1 - fraction) times each `back_` value. */
typedef struct ce_quad_motion {
    ce_vec2 back_position;
    float back_rotation;
} ce_quad_motion;

/** For a sprite that changes its size, or turns about another point than its centre. */
typedef struct ce_quad_stretch {
    ce_vec2 back_size;
    ce_vec2 pivot; /**< What goes at `position`: from the centre, in fractions of the size. */
} ce_quad_stretch;

#define CE_STYLE_WORD_SHIFT 24

typedef struct ce_quad_style {
    uint32_t place; /**< The first row of its ce_place, or zero for none. */
    /** The first row of its packed parameters: see ce_pipeline_view. The bits from
     * CE_STYLE_WORD_SHIFT up are zero, or number from 1 a word of those that `accent` replaces. */
    uint32_t values;
    uint32_t accent; /**< Otherwise a ce_color: a sprite's flash, or the end of a gradient. */
} ce_quad_style;

/** A frame has one table of these, for the values that records refer to by number. */
typedef struct ce_row {
    uint32_t words[4];
} ce_row;

/** No span crosses a multiple of this, so a renderer can keep the rows in a texture so wide. */
#define CE_ROWS_IN_A_LINE 2048

typedef struct ce_row_span {
    uint32_t first, count;
    const ce_row *rows;
    bool changes; /**< It holds places, so it differs each time that the frame is drawn. */
    struct ce_row_span *next;
} ce_row_span;

/** A transform and a clip, in two rows. */
typedef struct ce_place {
    ce_vec2 x_axis, y_axis, origin;
    uint16_t clip[4]; /**< Left, top, right and bottom, as the viewport is given, and within it. */
} ce_place;

/** One row. */
typedef struct ce_corner {
    ce_vec2 position;
    ce_color color;    /**< Multiplies the tint. In a polygon, its alpha is the coverage. */
    uint16_t local[2]; /**< Its place in the shape's box, from 0 to 65,535. */
} ce_corner;

/** Two rows. */
typedef struct ce_ribbon_corner {
    ce_corner corner;
    ce_vec2 uv, back_position;
} ce_ribbon_corner;

/** The record of one copy of a mesh. The matrices are the top three rows, one after the other. */
typedef struct ce_instance_record {
    float model[12], back_model[12];
    float data[4];
    ce_color color;
} ce_instance_record;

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
    const void *elements; /**< Of an array: as many as the contract has. */
} ce_value;

typedef enum ce_batch_kind {
    CE_BATCH_QUADS,    /**< Of ce_quad. */
    CE_BATCH_COVERS,   /**< The same, in a world from (0, 0) to (1, 1) across the viewport. */
    CE_BATCH_VERTICES, /**< In the pipeline's layout. With CE_HAS_MOTION a ce_vec3 follows each,
                          which is the way to its previous position. */
    CE_BATCH_GEOMETRY, /**< A range of retained geometry, drawn once. It has no records. */
    CE_BATCH_INSTANCES /**< Such a range, drawn for each ce_instance_record. */
} ce_batch_kind;

/** What a batch has in it, so that a renderer can choose the cheapest shader that draws it. */
typedef enum ce_batch_feature {
    CE_HAS_MOTION = 1 << 0,
    CE_HAS_STYLES = 1 << 1,
    CE_HAS_SPRITES = 1 << 2,
    CE_HAS_SHAPES = 1 << 3,   /**< Boxes, ellipses or lines. */
    CE_HAS_CORNERS = 1 << 4,  /**< Fills, strokes or ribbons. */
    CE_HAS_CUTS = 1 << 5,     /**< Sprites that draw only a part of their texture. */
    CE_HAS_OUTLINES = 1 << 6, /**< Ellipses, or boxes with a stroke. */
    CE_HAS_ACCENTS = 1 << 7,
    CE_HAS_CLIPS = 1 << 8,
    CE_HAS_TRANSFORMS = 1 << 9,
    CE_HAS_UNSHADED = 1 << 10, /**< Quads without CE_QUAD_SHADED. */
    CE_HAS_STRETCH = 1 << 11   /**< Only beside CE_HAS_MOTION. */
} ce_batch_feature;

/** The most masks within one another. */
#define CE_MASK_LIMIT 4

/** Confines a batch by the alpha that its own batches draw, which have no mask themselves. */
typedef struct ce_mask {
    const struct ce_batch *batches;
    size_t batch_count;
    bool inverted;
    int depth; /**< How many outer ones it has. */
    const struct ce_mask *outer;
    const struct ce_mask *next; /**< Of the pass. */
} ce_mask;

/** What all of a batch shares. */
typedef struct ce_batch_state {
    ce_batch_kind kind;
    ce_blend blend;
    ce_topology topology;
    uint32_t stride;                  /**< Of a record. */
    const ce_pipeline_view *pipeline; /**< NULL is the built-in one. */
    const ce_value *values;           /**< One for each of its parameters, but see `packed`. */
    const ce_place *place;            /**< NULL is none, or that each quad has its own. */
    const ce_mask *mask;              /**< May be NULL. */
    const ce_mat4 *model;             /**< NULL is the identity. */
    const ce_geometry_view *geometry;
    uint32_t range_first, range_count; /**< The geometry's indices, or else its vertices. */
} ce_batch_state;

/** What one call can draw, in order. */
typedef struct ce_batch {
    ce_batch_state state;
    const ce_block *block;
    uint32_t first;      /**< A byte of the block. */
    uint32_t count;      /**< Of records, or 1 if it has none. Never zero. */
    uint32_t features;   /**< Of ce_batch_feature. */
    ce_quad_style style; /**< Of all its quads, unless they have their own. */
    uint32_t texture_count;
    ce_texture_binding textures[CE_BATCH_TEXTURES];
} ce_batch;

/** Why a draw could not join the batch before it, and so cost another draw call. */
typedef enum ce_batch_break {
    CE_BREAK_TEXTURES,   /**< The batch had no room for another texture. */
    CE_BREAK_BLEND,      /**< Only CE_BLEND_ALPHA and CE_BLEND_ADD share a batch. */
    CE_BREAK_SHADER,     /**< Another pipeline. */
    CE_BREAK_PARAMETERS, /**< Other values for parameters that a batch must share. */
    CE_BREAK_MASK,
    CE_BREAK_MESH,      /**< A mesh or a cover, or the draw after one. */
    CE_BREAK_KIND,      /**< Sprites, shapes and polygons in turn. */
    CE_BREAK_PLACEMENT, /**< Another clip or transform. */
    CE_BREAK_MOTION,    /**< The first draw that interpolates. */
    CE_BREAK_MEMORY,    /**< The batch's memory was full, or another thread records what follows. */
    CE_BREAK_COUNT
} ce_batch_break;

/** Such as "textures". Any thread. */
const char *ce_batch_break_name(ce_batch_break cause);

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
    const ce_mask *masks; /**< A list of all that the batches may have. */
} ce_pass_view;

/** A frame about to be drawn, borrowed for the call. Its matrices and places are already at the
 * fraction. */
typedef struct ce_frame_view {
    /** A frame that is drawn again has the same serial and records. Zero is the empty picture that
     * shows until the first frame is ready. */
    uint64_t serial;
    int pixel_width, pixel_height; /**< Never zero. */
    float fraction;                /**< From 0, the previous poses, to 1, the current ones. */
    const ce_pass_view *passes;    /**< In the order that they run. */
    size_t pass_count;
    const ce_block *blocks;  /**< A list, all lent or all on the heap. */
    const ce_row_span *rows; /**< A list, in no order. */
} ce_frame_view;

/** The batch's records. */
static inline const void *ce_batch_records(const ce_batch *batch) {
    return batch->block->memory + batch->first;
}

/** Counts the batches of its passes and of their masks. */
uint64_t ce_frame_view_count_batches(const ce_frame_view *frame);

/** Checks that every resource in the frame was created by the renderer whose `self` this is. */
ce_result ce_frame_view_check(const ce_frame_view *frame, const void *renderer);

CE_EXTERN_C_END

#endif
