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

/* Room for a draw and `size` more bytes. */
static CEI_INLINE ce_result cei_sorter_add(cei_draw_sorter *sorter, cei_recorder *recorder,
                                           uint64_t key, size_t size, cei_draw **kept) {
    size = sizeof **kept + (size + 7) / 8 * 8;
    if (sorter->room < size || sorter->items.count == sorter->items.capacity)
        CE_TRY(cei_sorter_make_room(sorter, recorder, size));
    *kept = (cei_draw *)(void *)sorter->cursor;
    CEI_PREFETCH((const void *)((uintptr_t)*kept + 1024)); // NOLINT(performance-no-int-to-ptr)
    sorter->cursor += size;
    sorter->room -= size;
    sorter->items.items[sorter->items.count++] = (cei_sort_item){key, *kept};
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
