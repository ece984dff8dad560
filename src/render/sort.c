#include "render/sort.h"

#define DRAW_LIMIT ((size_t)1 << 25)

enum {
    CACHE_LINE = 64,
    LARGEST_PIECE = 1000, /* In those. */
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    /* Sorted draws lie all over memory, so each is fetched so many draws before its turn. */
    LOOK_AHEAD = 24
};

/* Pieces grow with the pass. They start on a cache line, which a still sprite then fills. */
ce_result cei_sorter_make_room(cei_draw_sorter *sorter, cei_recorder *recorder, size_t size) {
    const size_t count = sorter->items.count;
    if (count >= DRAW_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a pass sorts at most %zu draws", DRAW_LIMIT);
    CE_TRY(CE_RESERVE(recorder->table->allocator, &sorter->items, count + 1));
    if (sorter->room >= size) return CE_OK;
    const size_t piece = size + CACHE_LINE * (count < LARGEST_PIECE ? count : LARGEST_PIECE);
    unsigned char *memory = cei_recorder_take(recorder, piece + CACHE_LINE);
    if (!memory) return CE_ERROR_MEMORY;
    sorter->cursor = memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    sorter->room = piece;
    return CE_OK;
}

ce_result cei_sorter_claim_mesh(cei_draw_sorter *sorter, cei_recorder *recorder, uint64_t key,
                                const cei_mesh_draw *draw, void **records) {
    cei_draw *kept = NULL;
    CE_TRY(cei_sorter_add(sorter, recorder, key, sizeof *draw + cei_mesh_draw_size(draw), &kept));
    kept->brush = NULL;
    *records = (cei_mesh_draw *)memcpy(kept + 1, draw, sizeof *draw) + 1;
    return CE_OK;
}

ce_result cei_sorter_join(cei_draw_sorter *sorter, const ce_allocator *allocator,
                          const cei_draw_sorter *part) {
    const size_t count = part->items.count;
    if (count == 0) return CE_OK;
    CE_TRY(CE_RESERVE(allocator, &sorter->items, sorter->items.count + count));
    memcpy(sorter->items.items + sorter->items.count, part->items.items,
           count * sizeof(cei_sort_item));
    sorter->items.count += count;
    return CE_OK;
}

/* A radix sort, which is stable and linear. Returns whichever of the two holds the result. */
static const cei_sort_item *sort_items(cei_sort_item *items, cei_sort_item *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) differing |= items[i].key ^ items[0].key;
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift & (DIGITS - 1)) == 0) continue;
        uint32_t places[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++) places[(items[i].key >> shift & (DIGITS - 1)) + 1]++;
        for (size_t i = 1; i < DIGITS; i++) places[i] += places[i - 1];
        for (size_t i = 0; i < count; i++)
            spare[places[items[i].key >> shift & (DIGITS - 1)]++] = items[i];
        cei_sort_item *emptied = items;
        items = spare;
        spare = emptied;
    }
    return items;
}

static ce_result flush_mesh(cei_batcher *batcher, const cei_mesh_draw *draw) {
    void *records = NULL;
    CE_TRY(cei_batcher_claim_mesh(batcher, draw, &records));
    if (cei_mesh_draw_size(draw) > 0) memcpy(records, draw + 1, cei_mesh_draw_size(draw));
    return CE_OK;
}

static ce_result flush_quads(cei_batcher *batcher, const cei_draw *draw) {
    cei_room room = {0};
    CE_TRY(cei_batcher_claim(batcher, draw, &room));
    const uint32_t features = draw->features & (CE_HAS_MOTION | CE_HAS_STRETCH);
    const unsigned char *next = (const unsigned char *)(draw + 1);
    for (size_t i = draw->count; i > 0; i--) {
        const ce_quad *kept = (const ce_quad *)(const void *)next;
        const cei_quad_movement *moved = (const cei_quad_movement *)(kept + 1);
        cei_quad_values quad = {kept->position, kept->size, 0, kept->tint, kept->bits};
        memcpy(&quad.source, kept->source, sizeof quad.source);
        cei_quad_movement movement = {0};
        if (features) movement.motion = moved->motion;
        if (features & CE_HAS_STRETCH) movement.stretch = moved->stretch;
        cei_room_put(&room, &quad, &movement);
        next += cei_quad_stride(features);
    }
    return CE_OK;
}

ce_result cei_sorter_flush(cei_draw_sorter *sorter, cei_batcher *batcher) {
    const size_t count = sorter->items.count;
    if (count == 0) return CE_OK;
    CE_TRY(CE_RESERVE(batcher->memory->allocator, &sorter->items, 2 * count));
    const cei_sort_item *items =
        sort_items(sorter->items.items, sorter->items.items + count, count);
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count) {
            CEI_PREFETCH(items[i + LOOK_AHEAD].draw);
            CEI_PREFETCH((const char *)(items[i + LOOK_AHEAD].draw + 1) + sizeof(ce_quad) - 1);
        }
        const cei_draw *draw = items[i].draw;
        CE_TRY(draw->brush ? flush_quads(batcher, draw)
                           : flush_mesh(batcher, (const cei_mesh_draw *)(draw + 1)));
    }
    return CE_OK;
}
