/* The memory that a frame's threads share: blocks for records, and the numbers of rows. */
#ifndef CEI_RENDER_FRAME_MEMORY_H
#define CEI_RENDER_FRAME_MEMORY_H

#include "base/arena.h"
#include "render/blocks.h"

#include <stdatomic.h>

typedef struct cei_frame_memory {
    const ce_allocator *allocator;
    cei_blocks *pool; /* NULL for a painting, which takes only as much as it needs. */
    _Atomic uint64_t stamps;

    ce_mutex mutex;   /* Guards the rest while there are parts. */
    ce_block *blocks; /* The newest first. */
    size_t record_bytes;
    cei_arena small_blocks; /* A painting's. */
    ce_row_span *rows;
    uint32_t row_end, row_limit;
} cei_frame_memory;

/* `memory` is zeroed. */
void cei_frame_memory_init(cei_frame_memory *memory, const ce_allocator *allocator,
                           cei_blocks *pool);
void cei_frame_memory_deinit(cei_frame_memory *memory);

/* Gives up the capacity of one that has been reset. */
void cei_frame_memory_trim(cei_frame_memory *memory);

/* The rows must fit in a texture with this many lines. */
void cei_frame_memory_begin(cei_frame_memory *memory, int lines);

/* Hands the blocks back. If the frame was played, the GPU may still be at the first `draws`. */
void cei_frame_memory_reset(cei_frame_memory *memory, bool played, uint64_t draws);

/* The rest are for any thread that draws. */

/* Takes up to `wanted` bytes for records, and at least `needed`, a multiple of 4 up to a quarter of
 * a block. */
ce_result cei_frame_memory_take(cei_frame_memory *memory, size_t needed, size_t wanted,
                                const ce_block **block, size_t *offset, size_t *size);

/* Numbers a span that will have up to `capacity` rows, a power of two up to a line. */
ce_result cei_frame_memory_add_span(cei_frame_memory *memory, ce_row_span *span, uint32_t capacity);

/* The first of 2^32 stamps that nothing else in the frame has. None is zero. */
static inline uint64_t cei_frame_memory_take_stamps(cei_frame_memory *memory) {
    return ++memory->stamps << 32;
}

#endif
