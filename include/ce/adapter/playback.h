/** @file
 * The read-only view through which a renderer reads a frame. Only adapters need this. */
#ifndef CE_PLAYBACK_H
#define CE_PLAYBACK_H

#include <ce/adapter/provider.h>

CE_EXTERN_C_BEGIN

/** The maximum number of textures in one batch. */
#define CE_BATCH_TEXTURES 8

/** What a ce_quad shows. The kind decides the meaning of the quad's `position`, `size` and
 * `source`. */
typedef enum ce_quad_kind {
    /** A sprite. `position` is its centre. `source` is left, top, right and bottom, in texels. A
     * flip swaps two of those, and a coordinate beyond the texture wraps. */
    CE_QUAD_SPRITE,
    /** A rectangle centred on `position`. `source` holds two floats: the corner radius and the
     * stroke. */
    CE_QUAD_BOX,
    CE_QUAD_ELLIPSE, /**< Like CE_QUAD_BOX, but with no radius. */
    /** A line. `position` is its midpoint, and `size` is the vector from its start to its end.
     * `source` holds two floats: the radius and the width. */
    CE_QUAD_LINE,
    /** Part of a filled polygon. `position` and `size` hold the row numbers of four ce_corner
     * values, in triangle strip order. `source` holds two floats: the offset to the previous
     * position. */
    CE_QUAD_FILL,
    /** Like CE_QUAD_FILL, for a stroke or for a polygon that is too thin to tile. */
    CE_QUAD_STROKE,
    CE_QUAD_RIBBON /**< Like CE_QUAD_FILL, but with a texture and four ce_ribbon_corner values. */
} ce_quad_kind;

/** The fields of ce_quad::bits. */
#define CE_QUAD_TEXTURE_MASK 0x07u /**< The index among the batch's textures. */
#define CE_QUAD_ADDS 0x08u         /**< Drops the alpha, so alpha blending is additive. */
#define CE_QUAD_SHADED 0x10u       /**< The batch's pipeline shades the quad. */
#define CE_QUAD_KIND_SHIFT 5       /**< Three bits of ce_quad_kind. */
#define CE_QUAD_ANGLE_SHIFT 8      /**< From here up, the rotation in 1/2^24 of a turn. */
#define CE_QUAD_GRADIENT_SHIFT 8   /**< A shape's ce_gradient, in the angle's low two bits. */

/** The record of a sprite, a glyph or a shape. It is followed, in this order, by a ce_quad_motion
 * if the batch has CE_HAS_MOTION, a ce_quad_stretch if it has CE_HAS_STRETCH, and a ce_quad_style
 * if it has CE_HAS_STYLES. */
typedef struct ce_quad {
    ce_vec2 position, size;
    uint16_t source[4];
    ce_color tint; /**< With straight alpha. */
    uint32_t bits;
} ce_quad;

/** The data for interpolating a quad. The quad is drawn at its own pose plus (1 - fraction) times
 * each `back_` value. */
typedef struct ce_quad_motion {
    ce_vec2 back_position;
    float back_rotation;
} ce_quad_motion;

/** Extra data for a sprite that changes its size, or rotates about a point other than its
 * centre. */
typedef struct ce_quad_stretch {
    ce_vec2 back_size;
    /** The point that is placed at `position`, measured from the centre in fractions of the
     * size. */
    ce_vec2 pivot;
} ce_quad_stretch;

#define CE_STYLE_WORD_SHIFT 24

typedef struct ce_quad_style {
    uint32_t place; /**< The first row of the quad's ce_place, or zero if it has none. */
    /** The first row of the quad's packed parameters (see ce_pipeline_view). The bits from
     * CE_STYLE_WORD_SHIFT up are either zero, or the number, from 1, of a word in those parameters
     * that `accent` replaces. */
    uint32_t values;
    /** If it replaces no word, this is a ce_color: a sprite's flash, or the end colour of a
     * gradient. */
    uint32_t accent;
} ce_quad_style;

/** A row of the frame's table, which holds the values that records refer to by row number. */
typedef struct ce_row {
    uint32_t words[4];
} ce_row;

/** No span of rows crosses a multiple of this number, so a renderer can store the rows in a texture
 * of this width. */
#define CE_ROWS_IN_A_LINE 2048

typedef struct ce_row_span {
    uint32_t first, count;
    const ce_row *rows;
    /** The span holds ce_place values, so it differs each time that the frame is drawn. */
    bool changes;
    struct ce_row_span *next;
} ce_row_span;

/** A transform and a clip rectangle. It takes two rows. */
typedef struct ce_place {
    ce_vec2 x_axis, y_axis, origin;
    /** Left, top, right and bottom, in the same coordinates as the viewport, and inside the
     * viewport. */
    uint16_t clip[4];
} ce_place;

/** A corner of a polygon or a stroke. It takes one row. */
typedef struct ce_corner {
    ce_vec2 position;
    ce_color color;    /**< Multiplies the tint. In a polygon, its alpha is the coverage. */
    uint16_t local[2]; /**< The corner's position in the shape's box, from 0 to 65,535. */
} ce_corner;

/** A corner of a ribbon. It takes two rows. */
typedef struct ce_ribbon_corner {
    ce_corner corner;
    ce_vec2 uv, back_position;
} ce_ribbon_corner;

/** The record of one mesh instance. Each matrix is stored as its top three rows, one after the
 * other. */
typedef struct ce_instance_record {
    float model[12], back_model[12];
    float data[4];
    ce_color color;
} ce_instance_record;

/** A block of memory that holds records. */
typedef struct ce_block {
    /** Do not read this memory if the renderer lent the block, because it may be uncached. */
    unsigned char *memory;
    uint64_t object; /**< The value that `lend_block` gave, or zero if the block is on the heap. */
    size_t size;     /**< The number of bytes that the frame uses. */
    size_t start;    /**< The block's offset if the frame's blocks were laid end to end. */
    struct ce_block *next;
} ce_block;

typedef struct ce_texture_binding {
    const ce_texture_view *texture; /**< NULL means plain white. */
    ce_sampler sampler;
} ce_texture_binding;

/** A parameter's value. The parameter's type decides which member applies. */
typedef union ce_value {
    float floats[16];
    int32_t integer;
    ce_texture_binding binding;
    /** For an array: as many elements as the pipeline's contract declares. */
    const void *elements;
} ce_value;

typedef enum ce_batch_kind {
    CE_BATCH_QUADS, /**< The records are ce_quad. */
    /** The records are ce_quad, in a space where the viewport runs from (0, 0) to (1, 1). */
    CE_BATCH_COVERS,
    /** The records are vertices in the pipeline's layout. With CE_HAS_MOTION, each is followed by a
     * ce_vec3, which is the offset to its previous position. */
    CE_BATCH_VERTICES,
    CE_BATCH_GEOMETRY, /**< A range of retained geometry, drawn once. There are no records. */
    CE_BATCH_INSTANCES /**< A range of retained geometry, drawn once for each ce_instance_record. */
} ce_batch_kind;

/** Flags for what a batch contains, so that a renderer can choose the cheapest shader that draws
 * it. */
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
    CE_HAS_STRETCH = 1 << 11   /**< Only set together with CE_HAS_MOTION. */
} ce_batch_feature;

/** The maximum nesting depth of masks. */
#define CE_MASK_LIMIT 4

/** A mask, which limits a batch to the alpha that the mask's own batches draw. Those batches have
 * no mask themselves. */
typedef struct ce_mask {
    const struct ce_batch *batches;
    size_t batch_count;
    bool inverted;
    int depth; /**< The number of masks that enclose this one. */
    const struct ce_mask *outer;
    const struct ce_mask *next; /**< The next mask of the pass. */
} ce_mask;

/** The state that everything in a batch shares. */
typedef struct ce_batch_state {
    ce_batch_kind kind;
    ce_blend blend;
    ce_topology topology;
    uint32_t stride;                  /**< The size of one record. */
    const ce_pipeline_view *pipeline; /**< NULL means the built-in pipeline. */
    /** One value for each of the pipeline's parameters. See also `packed` in ce_pipeline_view. */
    const ce_value *values;
    const ce_place *place; /**< NULL if there is none, or if each quad has its own. */
    const ce_mask *mask;   /**< May be NULL. */
    const ce_mat4 *model;  /**< NULL means the identity. */
    const ce_geometry_view *geometry;
    /** A range of the geometry's indices, or of its vertices if it has no indices. */
    uint32_t range_first, range_count;
} ce_batch_state;

/** A run of records that one draw call can draw, in order. */
typedef struct ce_batch {
    ce_batch_state state;
    const ce_block *block;
    uint32_t first;      /**< The byte offset of the first record in the block. */
    uint32_t count;      /**< The number of records, or 1 if the batch has none. Never zero. */
    uint32_t features;   /**< The ce_batch_feature bits. */
    ce_quad_style style; /**< The style of all the batch's quads, unless they have their own. */
    uint32_t texture_count;
    ce_texture_binding textures[CE_BATCH_TEXTURES];
} ce_batch;

/** Why a draw could not join the previous batch, and so cost another draw call. */
typedef enum ce_batch_break {
    CE_BREAK_TEXTURES, /**< The batch had no room for another texture. */
    CE_BREAK_BLEND,    /**< Only CE_BLEND_ALPHA and CE_BLEND_ADD share a batch. */
    CE_BREAK_SHADER,   /**< The draw uses a different pipeline. */
    /** The draw has different values for parameters that a batch must share. */
    CE_BREAK_PARAMETERS,
    CE_BREAK_MASK,
    CE_BREAK_MESH,      /**< The draw is a mesh or a cover, or follows one. */
    CE_BREAK_KIND,      /**< The draws alternate between sprites, shapes and polygons. */
    CE_BREAK_PLACEMENT, /**< The draw has a different clip or transform. */
    CE_BREAK_MOTION,    /**< The draw is the first that is interpolated. */
    CE_BREAK_MEMORY,    /**< The batch's memory was full, or another thread records what follows. */
    CE_BREAK_COUNT
} ce_batch_break;

/** Returns the name of a cause, such as "textures". Callable from any thread. */
const char *ce_batch_break_name(ce_batch_break cause);

typedef struct ce_pass_view {
    const char *label;
    const ce_texture_view *target; /**< NULL means the screen. */
    bool wipe;                     /**< Clear the whole target to transparent first. */
    bool depth;                    /**< The pass needs a cleared depth buffer. */
    bool clear;
    ce_color clear_color;
    ce_region viewport; /**< In pixels from the top left. */
    /** `view` transforms from world to camera space. `projection` transforms from camera space to
     * the viewport's clip space, in which y points up. */
    ce_mat4 view, projection;
    const ce_batch *batches;
    size_t batch_count;
    const ce_mask *masks; /**< A linked list of all the masks that the batches may use. */
} ce_pass_view;

/** A frame that is about to be drawn. It is valid only during the call. Its matrices and ce_place
 * values are already interpolated to `fraction`. */
typedef struct ce_frame_view {
    /** The frame's number. A frame that is drawn again has the same serial and the same records.
     * Zero is the empty picture that is shown until the first frame is ready. */
    uint64_t serial;
    int pixel_width, pixel_height; /**< Never zero. */
    float fraction;                /**< From 0 for the previous poses to 1 for the current poses. */
    const ce_pass_view *passes;    /**< In the order in which they run. */
    size_t pass_count;
    /** A linked list. The blocks are either all lent or all on the heap. */
    const ce_block *blocks;
    const ce_row_span *rows; /**< A linked list, in no particular order. */
} ce_frame_view;

/** Returns a pointer to the batch's first record. */
static inline const void *ce_batch_records(const ce_batch *batch) {
    return batch->block->memory + batch->first;
}

/** Returns the number of batches in a frame's passes and in their masks. */
uint64_t ce_frame_view_count_batches(const ce_frame_view *frame);

/** Checks that every resource in the frame was created by the renderer whose `self` is
 * `renderer`. */
ce_result ce_frame_view_check(const ce_frame_view *frame, const void *renderer);

CE_EXTERN_C_END

#endif
