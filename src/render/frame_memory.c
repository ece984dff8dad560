#include "render/frame_memory.h"

#define RECORD_LIMIT ((size_t)1 << 30)

/* Records hold the numbers of corners as floats, which are exact up to here. */
#define ROW_LIMIT (UINT32_C(1) << 24)

void cei_frame_memory_init(cei_frame_memory *memory, const ce_allocator *allocator,
                           cei_blocks *pool) {
    memory->allocator = allocator;
    memory->pool = pool;
    ce_mutex_init(&memory->mutex);
}

void cei_frame_memory_trim(cei_frame_memory *memory) {
    cei_arena_free(&memory->small_blocks, memory->allocator);
}

void cei_frame_memory_deinit(cei_frame_memory *memory) {
    cei_frame_memory_trim(memory);
    ce_mutex_deinit(&memory->mutex);
}

void cei_frame_memory_begin(cei_frame_memory *memory, int lines) {
    const uint32_t fitting = (uint32_t)lines * CE_ROWS_IN_A_LINE;
    memory->row_limit = fitting < ROW_LIMIT ? fitting : ROW_LIMIT;
    memory->row_end = 1; /* Zero means none. */
    memory->stamps = 0;
}

void cei_frame_memory_reset(cei_frame_memory *memory, bool played, uint64_t draws) {
    if (!memory->pool) {
        cei_arena_reset(&memory->small_blocks);
    } else if (played) {
        cei_blocks_retire(memory->pool, memory->blocks, draws);
    } else {
        cei_blocks_give_back(memory->pool, memory->blocks);
    }
    memory->blocks = NULL;
    memory->rows = NULL;
    memory->record_bytes = 0;
}

/* Thousands of paintings may wait at once, so theirs are no larger than asked for. */
static ce_result add_block(cei_frame_memory *memory, size_t wanted) {
    ce_block *block = NULL;
    if (memory->pool) {
        CE_TRY(cei_blocks_take(memory->pool, &block));
    } else {
        block = cei_arena_take(&memory->small_blocks, memory->allocator, sizeof *block + wanted);
        if (!block) return CE_ERROR_MEMORY;
        *block = (ce_block){(unsigned char *)(block + 1), .start = memory->record_bytes};
    }
    block->next = memory->blocks;
    memory->blocks = block;
    return CE_OK;
}

ce_result cei_frame_memory_take(cei_frame_memory *memory, size_t needed, size_t wanted,
                                const ce_block **block, size_t *offset, size_t *size) {
    ce_mutex_lock(&memory->mutex);
    ce_result result = CE_OK;
    if (memory->record_bytes >= RECORD_LIMIT) {
        result = CE_ERROR_LIMIT;
        ce_fail(result, "a frame holds at most 1 GiB of draws, about 33 million sprites");
    } else if (!memory->pool || !memory->blocks || CEI_BLOCK_SIZE - memory->blocks->size < needed) {
        result = add_block(memory, wanted);
    }
    if (result == CE_OK) {
        const size_t left = CEI_BLOCK_SIZE - memory->blocks->size;
        *block = memory->blocks;
        *offset = memory->blocks->size;
        *size = wanted < left ? wanted : left;
        memory->blocks->size += *size;
        memory->record_bytes += *size;
    }
    ce_mutex_unlock(&memory->mutex);
    return result;
}

ce_result cei_frame_memory_add_span(cei_frame_memory *memory, ce_row_span *span,
                                    uint32_t capacity) {
    ce_mutex_lock(&memory->mutex);
    span->first = (memory->row_end + capacity - 1) / capacity * capacity;
    const bool fits = span->first + capacity <= memory->row_limit;
    if (fits) {
        memory->row_end = span->first + capacity;
        span->next = memory->rows;
        memory->rows = span;
    }
    ce_mutex_unlock(&memory->mutex);
    if (fits) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT,
                   "a frame holds at most %lu MiB of polygons, clips, transforms and parameters",
                   (unsigned long)(memory->row_limit * sizeof(ce_row) >> 20));
}
