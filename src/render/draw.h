/* What the drawing calls hand to a pass, and the room that they get back for their records. */
#ifndef CEI_RENDER_DRAW_H
#define CEI_RENDER_DRAW_H

#include "base/check.h"
#include "render/pen.h"

/* The most that one draw may claim at once. */
#define CEI_DRAW_BYTES ((size_t)32 << 10)
#define CEI_DRAW_QUADS 256

/* How quads are drawn: their handles, resolved and checked. It lasts as long as the frame. */
typedef struct cei_brush {
    /* The batcher's note of what it gave the brush in the batch that has this stamp. */
    uint64_t stamp, shift;
    uint32_t placed_bits;

    uint32_t bits, features;
    ce_batch_kind kind;
    ce_blend blend;                    /* Never CE_BLEND_ADD, which is a bit. */
    const struct cei_shading *shading; /* NULL for none. */
    const ce_pipeline_view *pipeline;  /* NULL unless it has a shader or tests depth. */
    const ce_value *values;
    uint32_t values_row;
    bool has_texture;
    bool fits_atlas; /* A copy in the sprite atlas would look the same. */
    ce_texture_binding texture;

    const char *label;   /* Of its texture or sheet. */
    bool is_placeholder; /* Every cell is all of its texture. */
    bool was_replaced;   /* Its texture may have shrunk under the game. */
} cei_brush;

/* Some quads of one brush. */
typedef struct cei_draw {
    cei_brush *brush;
    const cei_pen_state *pen; /* The pass sets it. */
    uint32_t values;          /* These two are as in ce_quad_style. */
    uint32_t accent;
    uint32_t features; /* The pass adds those of the brush and the pen. */
    uint16_t count;
    bool is_large; /* On the screen, so that the cost of its shader counts for more than a call. */
} cei_draw;

static inline cei_draw cei_draw_of(cei_brush *brush, size_t count) {
    return (cei_draw){brush, .values = brush->values_row, .count = (uint16_t)count};
}

static inline void cei_draw_set_accent(cei_draw *draw, ce_color accent) {
    memcpy(&draw->accent, &accent, sizeof accent);
    draw->features |= CE_HAS_ACCENTS | CE_HAS_STYLES;
}

/* Vertices, instances, or a range of geometry. */
typedef struct cei_mesh_draw {
    ce_batch_state state; /* The pass sets its place and its mask. */
    ce_texture_binding texture;
    uint32_t features;
    uint32_t count; /* Of records. */
} cei_mesh_draw;

static inline size_t cei_mesh_draw_size(const cei_mesh_draw *draw) {
    return draw->state.kind == CE_BATCH_GEOMETRY ? 0 : (size_t)draw->count * draw->state.stride;
}

/* Where a draw's quads go, and what its batch adds to them. */
typedef struct cei_room {
    unsigned char *next; /* Never read from it: it may be uncached. */
    uint32_t features, bits;
    uint64_t shift;
    ce_quad_style style;
} cei_room;

/* Call it once for each quad that was claimed. `movement` is zero in all that the draw's features
 * lack. */
static CEI_INLINE void cei_room_put(cei_room *room, const cei_quad_values *quad,
                                    const cei_quad_movement *movement) {
    cei_quad_store(room->next, quad, room->bits, room->shift);
    room->next = cei_movement_store(room->next + sizeof(ce_quad), movement, room->features);
    if (room->features & CE_HAS_STYLES)
        room->next =
            cei_style_store(room->next, room->style.place, room->style.values, room->style.accent);
}

/* The `source` of a quad that is no sprite. */
static inline uint64_t cei_two_floats(float first, float second) {
    const float both[] = {first, second};
    uint64_t word = 0;
    memcpy(&word, both, sizeof word);
    return word;
}

static inline uint32_t cei_kind_bits(ce_quad_kind kind) {
    return (uint32_t)kind << CE_QUAD_KIND_SHIFT;
}

#endif
