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

static size_t digit_of(uint64_t key, int shift) {
    return key >> shift & (DIGITS - 1);
}

/* Moves the items into the order of one digit. `counts` comes with the count of each, and leaves
 * with those of the digit at `next_shift`, which saves reading all of them again. */
static void scatter(const cei_sort_item *items, cei_sort_item *to, size_t count, int shift,
                    int next_shift, uint32_t counts[DIGITS]) {
    uint32_t places[DIGITS];
    for (uint32_t i = 0, sum = 0; i < DIGITS; sum += counts[i++]) places[i] = sum;
    memset(counts, 0, sizeof places);
    for (size_t i = 0; i < count; i++) {
        const cei_sort_item item = items[i];
        cei_sort_item *place = &to[places[digit_of(item.key, shift)]++];
        cei_prefetch_past(place, CACHE_LINE);
        *place = item;
        counts[digit_of(item.key, next_shift)]++;
    }
}

/* Counts the lowest digits, and returns the bits in which the keys differ. */
static uint64_t survey(const cei_sort_item *items, size_t count, uint32_t counts[DIGITS]) {
    memset(counts, 0, DIGITS * sizeof *counts);
    const uint64_t first = items[0].key;
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        differing |= items[i].key ^ first;
        counts[digit_of(items[i].key, 0)]++;
    }
    return differing;
}

/* Layers on both sides of zero differ in every bit. This gives the keys fewer digits and the same
 * order: it counts layers from the lowest, and drops the top bits that all the heights share. */
static void shorten_keys(cei_sort_item *items, size_t count, uint32_t differing_heights) {
    int bits = 0;
    while (bits < 32 && differing_heights >> bits) bits++;
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < count; i++) lowest = items[i].key < lowest ? items[i].key : lowest;
    const uint64_t mask = ((uint64_t)1 << bits) - 1;
    for (size_t i = 0; i < count; i++)
        items[i].key = ((items[i].key >> 32) - (lowest >> 32)) << bits | (items[i].key & mask);
}

/* A radix sort, which is stable and linear. Returns whichever of the two holds the result. */
static const cei_sort_item *sort_items(cei_sort_item *items, cei_sort_item *spare, size_t count) {
    uint32_t counts[DIGITS];
    uint64_t differing = survey(items, count, counts);
    if (differing >> 63) {
        shorten_keys(items, count, (uint32_t)differing);
        differing = survey(items, count, counts);
    }
    for (int shift = 0, next = 0; shift < 64 && differing >> shift; shift = next) {
        next = shift + DIGIT_BITS;
        while (next < 64 && digit_of(differing, next) == 0) next += DIGIT_BITS;
        scatter(items, spare, count, shift, next % 64, counts);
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

static cei_quad_values values_of(const ce_quad *kept) {
    cei_quad_values quad = {kept->position, kept->size, 0, kept->tint, kept->bits};
    memcpy(&quad.source, kept->source, sizeof quad.source);
    return quad;
}

/* The short way for a plain sprite that the open batch takes as it is. */
static bool flush_sprite(cei_batcher *batcher, const cei_draw *draw) {
    cei_batch_head *head = &batcher->head;
    if (draw->count != 1 || head->stride != sizeof(ce_quad) || !(draw->features & CE_HAS_SPRITES) ||
        !cei_batcher_takes(batcher, draw))
        return false;
    const cei_quad_values quad = values_of((const ce_quad *)(draw + 1));
    cei_quad_store(head->cursor, &quad, draw->brush->placed_bits, draw->brush->shift);
    return cei_batch_advance(head, sizeof(ce_quad));
}

static CEI_NO_INLINE ce_result flush_quads(cei_batcher *batcher, const cei_draw *draw) {
    cei_room room = {0};
    CE_TRY(cei_batcher_claim(batcher, draw, &room));
    const uint32_t features = draw->features & (CE_HAS_MOTION | CE_HAS_STRETCH);
    const unsigned char *next = (const unsigned char *)(draw + 1);
    for (size_t i = draw->count; i > 0; i--) {
        const ce_quad *kept = (const ce_quad *)(const void *)next;
        const cei_quad_movement *moved = (const cei_quad_movement *)(kept + 1);
        const cei_quad_values quad = values_of(kept);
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
        if (!draw->brush) {
            CE_TRY(flush_mesh(batcher, (const cei_mesh_draw *)(draw + 1)));
        } else if (!flush_sprite(batcher, draw)) {
            CE_TRY(flush_quads(batcher, draw));
        }
    }
    return CE_OK;
}
