/* Cuts draws into batches, in the order that they come.
 *
 * Quads of any kind, clip, transform and packed parameters can share a batch, at the price of
 * longer records and a slower shader. A few draw calls cost less than that. So at first every
 * change ends the batch, and only a pass that keeps changing gets batches that mix. */
#ifndef CEI_RENDER_BATCHER_H
#define CEI_RENDER_BATCHER_H

#include "render/draw.h"

typedef struct cei_batch_tally {
    uint64_t quads, figures; /* The second are those of the first that are no sprites. */
    uint64_t breaks[CE_BREAK_COUNT];
} cei_batch_tally;

void cei_batch_tally_add(cei_batch_tally *sum, const cei_batch_tally *part);

typedef struct cei_batcher {
    cei_batch_head head; /* The inline call appends through it. */
    uint64_t stamp;      /* Of the open batch. Unlike the head's, it outlasts a change of pen. */
    const cei_pen_state *pen; /* These two are of the open batch's first draw. */
    uint32_t values;
    bool varied; /* Its quads have differed in style. */
    bool has_large;

    /* The open batch is the last. Its count and its features are only set when it ends. */
    bool is_open;
    CE_ARRAY(ce_batch) batches;
    cei_frame_memory *memory;
    const ce_block *block;
    size_t taken_bytes;
    uint64_t last_stamp;
    cei_batch_tally tally;
} cei_batcher;

/* `batcher` is zeroed, or was used before. */
void cei_batcher_begin(cei_batcher *batcher, cei_frame_memory *memory);
void cei_batcher_trim(cei_batcher *batcher, const ce_allocator *allocator);

/* Ends the open batch. CE_BREAK_COUNT is no cause. */
void cei_batcher_end(cei_batcher *batcher, ce_batch_break cause);

/* Appends the batches of another. Neither has one open. */
ce_result cei_batcher_join(cei_batcher *batcher, const cei_batcher *part);

/* Ends the open batch, and takes those from `first` on out of the list, for a mask. They are valid
 * until the next draw. */
const ce_batch *cei_batcher_take_from(cei_batcher *batcher, size_t first, size_t *count);

/* Sends the next inline sprite the long way. */
static inline void cei_batcher_restamp(cei_batcher *batcher) {
    batcher->head.stamp = ++batcher->last_stamp;
}

/* Makes the open batch one that takes the draw, and has room for it. */
ce_result cei_batcher_admit(cei_batcher *batcher, const cei_draw *draw);

static CEI_INLINE bool cei_batcher_is_alike(const cei_batcher *batcher, const cei_draw *draw) {
    return draw->pen == batcher->pen && draw->values == batcher->values;
}

/* Whether the open batch takes the draw as it is. */
static CEI_INLINE bool cei_batcher_takes(const cei_batcher *batcher, const cei_draw *draw) {
    const cei_batch_head *head = &batcher->head;
    return draw->brush->stamp == batcher->stamp && !(draw->features & ~head->features) &&
           head->room >= (size_t)draw->count * head->stride &&
           (cei_batcher_is_alike(batcher, draw) ||
            ((head->features & CE_HAS_STYLES) && draw->pen->mask == batcher->pen->mask));
}

static CEI_INLINE ce_result cei_batcher_claim(cei_batcher *batcher, const cei_draw *draw,
                                              cei_room *room) {
    cei_batch_head *head = &batcher->head;
    const cei_brush *brush = draw->brush;
    if (!cei_batcher_takes(batcher, draw)) {
        const cei_draw copy = *draw;
        CE_TRY(cei_batcher_admit(batcher, &copy));
    }
    batcher->varied |= !cei_batcher_is_alike(batcher, draw) || (draw->features & CE_HAS_STYLES);
    if (!(draw->features & CE_HAS_SPRITES)) batcher->tally.figures += draw->count;
    *room = (cei_room){head->cursor,
                       head->features,
                       brush->placed_bits,
                       brush->shift,
                       {draw->pen->row, draw->values, draw->accent}};
    cei_batch_advance(head, (size_t)draw->count * batcher->head.stride);
    return CE_OK;
}

/* Counts a quad that is no sprite, which the caller writes at the cursor as it stood. */
static inline void cei_batcher_add_figure(cei_batcher *batcher) {
    batcher->tally.figures++;
    cei_batch_advance(&batcher->head, batcher->head.stride);
}

/* Gives room for its records. Write them, and never read them. */
ce_result cei_batcher_claim_mesh(cei_batcher *batcher, const cei_mesh_draw *draw, void **records);

/* Whether a pipeline compiles may be known only after the frame was written. Returns how many are
 * left. Platform. */
size_t cei_batches_drop_unusable(ce_batch *batches, size_t count);

#endif
