#include "render/pass.h"

#include "render/camera.h"

#define FIRST_BLOCK_SIZE ((size_t)16 << 10)
#define LARGEST_BLOCK_SIZE ((size_t)1 << 20)
#define FRAME_RECORD_LIMIT ((size_t)1 << 30)

ce_result cei_pass_create(cei_frame *frame, ce_pass **pass) {
    *pass = cei_allocate(frame->table->allocator, sizeof **pass);
    if (!*pass) return CE_ERROR_MEMORY;
    (*pass)->frame = frame;
    return CE_OK;
}

void cei_pass_destroy(ce_pass *pass) {
    if (!pass) return;
    const ce_allocator *allocator = pass->frame->table->allocator;
    while (pass->blocks) {
        cei_block *block = pass->blocks;
        pass->blocks = block->next;
        cei_free(allocator, block);
    }
    cei_free(allocator, pass->batches.items);
    cei_free(allocator, pass);
}

void cei_pass_open(ce_pass *pass, const ce_pass_desc *desc) {
    pass->cursor = NULL;
    pass->room = 0;
    pass->moving = false;
    pass->batches.count = 0;
    pass->block = NULL;
    pass->camera = desc->camera ? *desc->camera : ce_camera_screen();
    pass->camera.has_previous = pass->frame->interpolates && cei_camera_moves(&pass->camera);
    pass->frame->moves |= pass->camera.has_previous;
    pass->clear = desc->clear;
    pass->clear_color = desc->clear_color;
    pass->owner = cei_thread_id();
}

static ce_sprite_batch *open_batch(const ce_pass *pass) {
    return &pass->batches.items[pass->batches.count - 1];
}

static void count_open_batch(ce_pass *pass) {
    if (pass->batches.count == 0) return;
    ce_sprite_batch *batch = open_batch(pass);
    const size_t size = (size_t)(pass->cursor - (const unsigned char *)batch->records);
    batch->count = (uint32_t)(size / cei_record_size(batch->moving));
}

uint64_t cei_pass_close(ce_pass *pass) {
    pass->owner = 0;
    count_open_batch(pass);
    uint64_t sprites = 0;
    for (size_t i = 0; i < pass->batches.count; i++) sprites += pass->batches.items[i].count;
    return sprites;
}

static ce_result next_block(ce_pass *pass) {
    cei_frame *frame = pass->frame;
    if (frame->record_bytes >= FRAME_RECORD_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a frame holds at most 1 GiB of sprites, about 33 million");
    cei_block **next = pass->block ? &pass->block->next : &pass->blocks;
    if (!*next) {
        size_t size = pass->block ? 2 * pass->block->size : FIRST_BLOCK_SIZE;
        if (size > LARGEST_BLOCK_SIZE) size = LARGEST_BLOCK_SIZE;
        *next = cei_resize(frame->table->allocator, NULL, sizeof **next + size);
        if (!*next) return CE_ERROR_MEMORY;
        **next = (cei_block){.size = size};
    }
    pass->block = *next;
    pass->cursor = pass->block->records;
    pass->room = pass->block->size;
    frame->record_bytes += pass->block->size;
    return CE_OK;
}

static ce_result begin_batch(ce_pass *pass, bool moving) {
    cei_frame *frame = pass->frame;
    CE_TRY(CEI_RESERVE(frame->table->allocator, &pass->batches, pass->batches.count + 1));
    count_open_batch(pass);
    if (pass->room < cei_record_size(moving)) CE_TRY(next_block(pass));
    pass->batches.items[pass->batches.count++] =
        (ce_sprite_batch){.records = pass->cursor, .moving = moving};
    pass->batch_stamp = ++frame->batch_stamp;
    pass->moving = moving;
    frame->moves |= moving;
    return CE_OK;
}

/* The texture's place in the batch, or else the first free one. */
static uint32_t place_for(const ce_sprite_batch *batch, const ce_texture_view *texture) {
    uint32_t place = 0;
    while (place < batch->texture_count && batch->textures[place] != texture) place++;
    return place;
}

ce_result cei_pass_make_room(ce_pass *pass, cei_pin *pin, bool moving) {
    const ce_texture_view *texture = pin->grid.texture;
    if (pass->room < cei_record_size(moving) || pass->moving != moving ||
        place_for(open_batch(pass), texture) == CE_BATCH_TEXTURES)
        CE_TRY(begin_batch(pass, moving));

    ce_sprite_batch *batch = open_batch(pass);
    const uint32_t place = place_for(batch, texture);
    if (place == batch->texture_count) batch->textures[batch->texture_count++] = texture;
    pin->batch_stamp = pass->batch_stamp;
    pin->record_bits = place | (texture->filter == CE_FILTER_LINEAR ? CE_RECORD_SMOOTH : 0);
    return CE_OK;
}
