/* A pass that sorts keeps its draws aside, and batches them in their final order when it closes. */
#ifndef CEI_RENDER_SORT_H
#define CEI_RENDER_SORT_H

#include "render/batcher.h"

typedef struct cei_sort_item {
    uint64_t key;
    const cei_draw *draw; /* Its records follow it. With no brush, a cei_mesh_draw does first. */
} cei_sort_item;

/* All zero is an empty one. */
typedef struct cei_draw_sorter {
    CE_ARRAY(cei_sort_item) items;
    unsigned char *cursor; /* In a piece of the recorder's memory. */
    size_t room;
} cei_draw_sorter;

static inline void cei_sorter_clear(cei_draw_sorter *sorter) {
    sorter->items.count = sorter->room = 0;
}

/* Keys compare as the layers do, and then the floats. */
static inline uint64_t cei_sort_key(int layer, float y) {
    const uint32_t bits = cei_bits_of(y + 0.0f); /* No minus zero. */
    return (uint64_t)((uint32_t)layer ^ 0x80000000u) << 32 |
           (bits >> 31 ? ~bits : bits | 0x80000000u);
}

/* Makes room for one more item, and for `size` bytes at the cursor. */
ce_result cei_sorter_make_room(cei_draw_sorter *sorter, cei_recorder *recorder, size_t size);

/* What a draw takes with so many bytes of records. */
static inline size_t cei_sorter_size(size_t records) {
    return sizeof(cei_draw) + (records + 7) / 8 * 8;
}

static inline bool cei_sorter_has_room(const cei_draw_sorter *sorter, size_t size) {
    return sorter->room >= size && sorter->items.count < sorter->items.capacity;
}

static CEI_INLINE cei_draw *cei_sorter_take(cei_draw_sorter *sorter, uint64_t key, size_t size) {
    cei_draw *kept = (cei_draw *)(void *)sorter->cursor;
    cei_prefetch_past(kept, 1024);
    sorter->cursor += size;
    sorter->room -= size;
    cei_sort_item *item = &sorter->items.items[sorter->items.count++];
    cei_prefetch_past(item, 512);
    *item = (cei_sort_item){key, kept};
    return kept;
}

/* Room for a draw and so many bytes of records. */
static CEI_INLINE ce_result cei_sorter_add(cei_draw_sorter *sorter, cei_recorder *recorder,
                                           uint64_t key, size_t records, cei_draw **kept) {
    const size_t size = cei_sorter_size(records);
    if (!cei_sorter_has_room(sorter, size)) CE_TRY(cei_sorter_make_room(sorter, recorder, size));
    *kept = cei_sorter_take(sorter, key, size);
    return CE_OK;
}

/* These two are as the batcher's calls of the same names. */

static CEI_INLINE ce_result cei_sorter_claim(cei_draw_sorter *sorter, cei_recorder *recorder,
                                             uint64_t key, const cei_draw *draw, cei_room *room) {
    const uint32_t features = draw->features & (CE_HAS_MOTION | CE_HAS_STRETCH);
    cei_draw *kept = NULL;
    CE_TRY(cei_sorter_add(sorter, recorder, key, (size_t)draw->count * cei_quad_stride(features),
                          &kept));
    *kept = *draw;
    *room = (cei_room){(unsigned char *)(kept + 1), .features = features};
    return CE_OK;
}

ce_result cei_sorter_claim_mesh(cei_draw_sorter *sorter, cei_recorder *recorder, uint64_t key,
                                const cei_mesh_draw *draw, void **records);

ce_result cei_sorter_join(cei_draw_sorter *sorter, const ce_allocator *allocator,
                          const cei_draw_sorter *part);

/* Sorts the draws, and hands them to the batcher. */
ce_result cei_sorter_flush(cei_draw_sorter *sorter, cei_batcher *batcher);

#endif
