/* The memory that frames write their records into.
 *
 * Where the renderer lends blocks, the GPU reads them in place and platform copies nothing. Only
 * platform can borrow, so it keeps enough for all the frames that may exist at once. A writer that
 * still finds none takes one from the heap and never waits; platform exchanges it later. */
#ifndef CEI_RENDER_BLOCKS_H
#define CEI_RENDER_BLOCKS_H

#include <ce/adapter/renderer.h>
#include <ce/thread.h>

#define CEI_BLOCK_SIZE ((size_t)512 << 10)

typedef struct cei_blocks {
    const ce_allocator *allocator;
    ce_mutex mutex; /* Guards the next two. */
    ce_block *free;
    size_t count;

    /* Platform only. */
    ce_renderer lender; /* All zero if there is none. */
    size_t frames;      /* That may hold blocks at once. */
    size_t peak;        /* The most that one frame has held. */
    ce_block *cooling;  /* Until the GPU is past them. The newest come first. */
} cei_blocks;

/* `blocks` is zeroed, and borrows `allocator`. */
void cei_blocks_init(cei_blocks *blocks, const ce_allocator *allocator);
void cei_blocks_deinit(cei_blocks *blocks);

/* Any thread. */
ce_result cei_blocks_take(cei_blocks *blocks, ce_block **block);

/* Takes back a list that the GPU has never seen. Any thread. */
void cei_blocks_give_back(cei_blocks *blocks, ce_block *list);

/* The rest are platform's. */

/* Readies a frame's list to be drawn, and stocks up for more frames of its size. */
ce_result cei_blocks_present(cei_blocks *blocks, ce_block *list);

/* Takes back a list that the first `draws` may read. */
void cei_blocks_retire(cei_blocks *blocks, ce_block *list, uint64_t draws);

/* Frees for use those that the GPU is past. */
void cei_blocks_collect(cei_blocks *blocks, ce_gpu_progress progress);

/* Destroys them all. Every one has been taken back, and the GPU is idle. */
void cei_blocks_clear(cei_blocks *blocks);

#endif
