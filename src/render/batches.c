#include "render/pass.h"

#include <stdlib.h>
#include <string.h>

/* A pass takes its room in pieces that grow with it. While no other takes any between them, they
 * join up and the batch goes on. */
#define SMALLEST_PIECE ((size_t)1 << 10)
#define LARGEST_PIECE (CEI_BLOCK_SIZE / 4)

_Static_assert(CEI_DRAW_BYTES <= LARGEST_PIECE, "a draw fits in a piece");

static ce_batch *last_batch(const ce_pass *pass) {
    return &pass->batches.items[pass->batches.count - 1];
}

void cei_pass_end_batch(ce_pass *pass) {
    if (!pass->batch_open) return;
    ce_batch *batch = last_batch(pass);
    batch->count = (uint32_t)(pass->head.cursor - (const unsigned char *)ce_batch_records(batch)) /
                   batch->state.stride;
    batch->whole_textures = !pass->head.cuts;
    pass->batch_open = pass->head.moving = pass->head.cuts = false;
    cei_pass_restamp(pass);
}

uint64_t cei_pass_count_sprites(const ce_pass *pass) {
    uint64_t count = 0;
    for (size_t i = 0; i < pass->batches.count; i++) {
        if (pass->batches.items[i].state.kind <= CE_BATCH_COVERS)
            count += pass->batches.items[i].count;
    }
    return count;
}

static ce_result make_room(ce_pass *pass, size_t needed) {
    size_t wanted = pass->taken_bytes / 64 * 32;
    wanted = wanted < SMALLEST_PIECE  ? SMALLEST_PIECE
             : wanted > LARGEST_PIECE ? LARGEST_PIECE
                                      : wanted;
    const ce_block *block = NULL;
    size_t offset = 0;
    size_t size = 0;
    CE_TRY(cei_frame_take_room(pass->frame, needed, wanted < needed ? needed : wanted, &block,
                               &offset, &size));
    if (block != pass->block || block->memory + offset != pass->head.cursor + pass->head.room) {
        cei_pass_end_batch(pass);
        pass->block = block;
        pass->head.cursor = block->memory + offset;
        pass->head.room = 0;
    }
    pass->head.room += size;
    pass->taken_bytes += size;
    return CE_OK;
}

static ce_result begin_batch(ce_pass *pass, const ce_batch_state *state) {
    cei_pass_end_batch(pass);
    CE_TRY(CE_RESERVE(pass->frame->render->allocator, &pass->batches, pass->batches.count + 1));
    ce_batch *batch = &pass->batches.items[pass->batches.count++];
    batch->state = *state;
    batch->block = NULL;
    batch->texture_count = 0;
    batch->whole_textures = false;
    return CE_OK;
}

static bool same_binding(ce_texture_binding a, ce_texture_binding b) {
    return a.texture == b.texture && a.sampler.filter == b.sampler.filter &&
           a.sampler.wrap == b.sampler.wrap;
}

/* The texture's place in the batch, or else the first free one. */
static uint32_t place_for(const ce_batch *batch, ce_texture_binding texture) {
    uint32_t place = 0;
    while (place < batch->texture_count && !same_binding(batch->textures[place], texture)) place++;
    return place;
}

static bool can_join(const ce_pass *pass, const cei_draw *draw) {
    if (!pass->batch_open) return false;
    const ce_batch *batch = last_batch(pass);
    const uint32_t places = draw->state.kind <= CE_BATCH_COVERS ? CE_BATCH_TEXTURES : 1;
    return memcmp(&batch->state, &draw->state, sizeof draw->state) == 0 &&
           place_for(batch, draw->texture) < places;
}

static ce_result claim(ce_pass *pass, const cei_draw *draw, size_t size, void **records,
                       uint32_t *place) {
    if (pass->head.room < size) CE_TRY(make_room(pass, size));
    if (!can_join(pass, draw)) {
        CE_TRY(begin_batch(pass, &draw->state));
        last_batch(pass)->block = pass->block;
        last_batch(pass)->first = (uint32_t)(pass->head.cursor - pass->block->memory);
        pass->batch_open = true;
        pass->head.moving = draw->state.kind == CE_BATCH_MOVING_SPRITES;
    }
    ce_batch *batch = last_batch(pass);
    *place = place_for(batch, draw->texture);
    if (*place == batch->texture_count) batch->textures[batch->texture_count++] = draw->texture;
    *records = pass->head.cursor;
    pass->head.cursor += size;
    pass->head.room -= size;
    return CE_OK;
}

ce_result cei_batches_add_records(ce_pass *pass, const cei_draw *draw, size_t count,
                                  void **records) {
    return claim(pass, draw, count * draw->state.stride, records, &(uint32_t){0});
}

ce_result cei_batches_add_range(ce_pass *pass, const cei_draw *draw, uint32_t first,
                                uint32_t count) {
    CE_TRY(begin_batch(pass, &draw->state));
    ce_batch *batch = last_batch(pass);
    batch->first = first;
    batch->count = count;
    batch->textures[batch->texture_count++] = draw->texture;
    return CE_OK;
}

static bool is_whole(const ce_sprite_record *record, const ce_texture_view *texture) {
    const ce_sheet_info *size = &cei_texture_of(texture)->grid.info;
    return abs(record->source[2] - record->source[0]) == size->cell_width &&
           abs(record->source[3] - record->source[1]) == size->cell_height;
}

ce_result cei_batches_add_sprite(ce_pass *pass, const cei_draw *draw,
                                 ce_moving_sprite_record *record) {
    const bool moves = draw->state.kind == CE_BATCH_MOVING_SPRITES;
    cei_draw widened = *draw;
    if (draw->state.kind == CE_BATCH_SPRITES && pass->head.moving &&
        pass->head.still_run < CEI_LONGEST_STILL_RUN) {
        widened.state.kind = CE_BATCH_MOVING_SPRITES;
        widened.state.stride = sizeof *record;
        if (can_join(pass, &widened)) draw = &widened;
        *record = (ce_moving_sprite_record){.now = record->now};
    }
    void *place = NULL;
    uint32_t texture = 0;
    CE_TRY(claim(pass, draw, draw->state.stride, &place, &texture));
    const ce_filter filter = draw->texture.sampler.filter;
    record->now.bits |= texture | (filter != CE_FILTER_NEAREST ? CE_RECORD_SMOOTH : 0) |
                        (filter == CE_FILTER_MIPMAP ? CE_RECORD_MIPMAPPED : 0) |
                        (draw->texture.sampler.wrap != CE_WRAP_CLAMP ? CE_RECORD_WRAPS : 0);
    pass->head.cuts |= !is_whole(&record->now, draw->texture.texture);
    memcpy(place, record, draw->state.stride);
    pass->head.still_run = moves ? 0 : pass->head.still_run + 1;
    return CE_OK;
}

/* Returns whether the pass sorts. */
static bool apply_pen(const ce_pass *pass, cei_draw *draw) {
    draw->state.clip = pass->pen.clip ? &pass->pen.clip->pixels : NULL;
    return pass->setup->sort != CE_SORT_NONE;
}

ce_result cei_pass_add_records(ce_pass *pass, cei_draw *draw, size_t count, void **records) {
    return apply_pen(pass, draw) ? cei_pass_stage(pass, draw, 0, (uint32_t)count, records)
                                 : cei_batches_add_records(pass, draw, count, records);
}

ce_result cei_pass_add_range(ce_pass *pass, cei_draw *draw, uint32_t first, uint32_t count) {
    return apply_pen(pass, draw) ? cei_pass_stage(pass, draw, first, count, &(void *){NULL})
                                 : cei_batches_add_range(pass, draw, first, count);
}

ce_result cei_pass_add_sprite(ce_pass *pass, cei_draw *draw, ce_moving_sprite_record *record) {
    pass->recorder->moves |= draw->state.kind == CE_BATCH_MOVING_SPRITES;
    if (!apply_pen(pass, draw)) return cei_batches_add_sprite(pass, draw, record);
    void *staged = NULL;
    CE_TRY(cei_pass_stage(pass, draw, 0, 1, &staged));
    memcpy(staged, record, draw->state.stride);
    return CE_OK;
}
