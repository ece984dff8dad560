/* A pass that sorts keeps its draws aside, and batches them in their final order when it closes. */
#include "render/pass.h"

#include <math.h>
#include <string.h>

#define STAGED_LIMIT ((size_t)1 << 25)

typedef struct cei_staged {
    const ce_batch_state *state;
    ce_texture_binding texture;
    uint32_t first, count;
    unsigned char records[];
} cei_staged;

/* Keys compare as the layers do, and then the floats. */
static uint64_t key_of(const ce_pass *pass, float y) {
    const uint64_t layer = (uint64_t)((uint32_t)pass->pen.layer ^ 0x80000000u) << 32;
    if (pass->setup->sort != CE_SORT_Y) return layer;
    y = (isnan(pass->pen.sort_y) ? y : pass->pen.sort_y) + 0.0f; /* No minus zero. */
    uint32_t bits = 0;
    memcpy(&bits, &y, sizeof bits);
    return layer | (bits >> 31 ? ~bits : bits | 0x80000000u);
}

static size_t size_of_records(const ce_batch_state *state, uint32_t count) {
    return state->kind == CE_BATCH_GEOMETRY ? 0 : (size_t)count * state->stride;
}

ce_result cei_pass_stage(ce_pass *pass, const cei_draw *draw, uint32_t first, uint32_t count,
                         void **records) {
    const ce_allocator *allocator = pass->frame->render->allocator;
    if (pass->sorted.count >= STAGED_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a pass sorts at most %zu draws", STAGED_LIMIT);
    CE_TRY(CE_RESERVE(allocator, &pass->sorted, pass->sorted.count + 1));
    const ce_batch_state *state = pass->last_staged_state;
    if (!state || memcmp(state, &draw->state, sizeof *state) != 0)
        state = pass->last_staged_state =
            cei_recorder_keep(pass->recorder, &draw->state, sizeof *state);
    cei_staged *staged = state ? cei_arena_take(&pass->recorder->arena, allocator,
                                                sizeof *staged + size_of_records(state, count))
                               : NULL;
    if (!staged) return CE_ERROR_MEMORY;
    *staged = (cei_staged){state, draw->texture, first, count};
    pass->sorted.items[pass->sorted.count++] = (cei_sort_item){key_of(pass, draw->y), staged};
    *records = staged->records;
    return CE_OK;
}

/* A radix sort, which is stable and linear. Returns whichever of the two holds the result. */
static const cei_sort_item *sort_items(cei_sort_item *items, cei_sort_item *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) differing |= items[i].key ^ items[0].key;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) == 0) continue;
        size_t places[257] = {0};
        for (size_t i = 0; i < count; i++) places[(items[i].key >> shift & 255) + 1]++;
        for (size_t i = 1; i < 256; i++) places[i] += places[i - 1];
        for (size_t i = 0; i < count; i++) spare[places[items[i].key >> shift & 255]++] = items[i];
        cei_sort_item *emptied = items;
        items = spare;
        spare = emptied;
    }
    return items;
}

static ce_result add_staged(ce_pass *pass, const cei_staged *staged) {
    const cei_draw draw = {*staged->state, .texture = staged->texture};
    if (draw.state.kind == CE_BATCH_GEOMETRY)
        return cei_batches_add_range(pass, &draw, staged->first, staged->count);
    if (draw.state.kind <= CE_BATCH_COVERS) {
        ce_moving_sprite_record record;
        memcpy(&record, staged->records, draw.state.stride);
        return cei_batches_add_sprite(pass, &draw, &record);
    }
    void *records = NULL;
    CE_TRY(cei_batches_add_records(pass, &draw, staged->count, &records));
    memcpy(records, staged->records, size_of_records(&draw.state, staged->count));
    return CE_OK;
}

ce_result cei_pass_sort(ce_pass *pass) {
    const size_t count = pass->sorted.count;
    if (count == 0) return CE_OK;
    CE_TRY(CE_RESERVE(pass->frame->render->allocator, &pass->sorted, 2 * count));
    const cei_sort_item *items = sort_items(pass->sorted.items, pass->sorted.items + count, count);
    for (size_t i = 0; i < count; i++) CE_TRY(add_staged(pass, items[i].draw));
    return CE_OK;
}
