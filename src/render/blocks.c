#include "render/blocks.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

typedef struct pooled {
    ce_block block;
    uint64_t last_draw;
} pooled;

void cei_blocks_init(cei_blocks *blocks, const ce_allocator *allocator) {
    blocks->allocator = allocator;
    ce_mutex_init(&blocks->mutex);
}

void cei_blocks_deinit(cei_blocks *blocks) {
    cei_blocks_clear(blocks);
    ce_mutex_deinit(&blocks->mutex);
}

static ce_result borrow(const cei_blocks *blocks, ce_block *block) {
    cei_error_clear();
    return blocks->lender.vtable->lend_block(blocks->lender.self, CEI_BLOCK_SIZE, block);
}

static ce_result create(cei_blocks *blocks, bool lent, ce_block **created) {
    ce_block *block = ce_allocate(blocks->allocator, sizeof(pooled));
    if (!block) return CE_ERROR_MEMORY;
    if (!lent) block->memory = ce_resize(blocks->allocator, NULL, CEI_BLOCK_SIZE);
    const ce_result result = lent ? borrow(blocks, block) : block->memory ? CE_OK : CE_ERROR_MEMORY;
    if (result != CE_OK) {
        ce_free(blocks->allocator, block);
        return result;
    }
    ce_mutex_lock(&blocks->mutex);
    blocks->count++;
    ce_mutex_unlock(&blocks->mutex);
    *created = block;
    return CE_OK;
}

ce_result cei_blocks_take(cei_blocks *blocks, ce_block **block) {
    ce_mutex_lock(&blocks->mutex);
    *block = blocks->free;
    if (*block) blocks->free = (*block)->next;
    ce_mutex_unlock(&blocks->mutex);
    if (!*block) return create(blocks, false, block);
    (*block)->next = NULL;
    (*block)->size = 0;
    return CE_OK;
}

static ce_block *last_of(ce_block *list) {
    while (list->next) list = list->next;
    return list;
}

void cei_blocks_give_back(cei_blocks *blocks, ce_block *list) {
    if (!list) return;
    ce_block *last = last_of(list);
    ce_mutex_lock(&blocks->mutex);
    last->next = blocks->free;
    blocks->free = list;
    ce_mutex_unlock(&blocks->mutex);
}

/* The ce_block stays where it is, since batches point to it. */
static ce_result exchange(const cei_blocks *blocks, ce_block *block) {
    ce_block lent = {0};
    CE_TRY(borrow(blocks, &lent));
    memcpy(lent.memory, block->memory, block->size);
    ce_free(blocks->allocator, block->memory);
    block->memory = lent.memory;
    block->object = lent.object;
    return CE_OK;
}

static ce_result stock_up(cei_blocks *blocks) {
    ce_mutex_lock(&blocks->mutex);
    size_t count = blocks->count;
    ce_mutex_unlock(&blocks->mutex);
    for (; count < blocks->frames * blocks->peak; count++) {
        ce_block *block = NULL;
        CE_TRY(create(blocks, blocks->lender.vtable != NULL, &block));
        cei_blocks_give_back(blocks, block);
    }
    return CE_OK;
}

ce_result cei_blocks_present(cei_blocks *blocks, ce_block *list) {
    size_t count = 0;
    size_t start = 0;
    for (ce_block *block = list; block; block = block->next) {
        if (blocks->lender.vtable && !block->object) CE_TRY(exchange(blocks, block));
        block->start = start;
        start += block->size;
        count++;
    }
    if (blocks->peak < count) blocks->peak = count;
    return stock_up(blocks);
}

void cei_blocks_retire(cei_blocks *blocks, ce_block *list, uint64_t draws) {
    if (!list || !blocks->lender.vtable) {
        cei_blocks_give_back(blocks, list);
        return;
    }
    for (ce_block *block = list; block; block = block->next) ((pooled *)block)->last_draw = draws;
    last_of(list)->next = blocks->cooling;
    blocks->cooling = list;
}

void cei_blocks_collect(cei_blocks *blocks, ce_gpu_progress progress) {
    ce_block **due = &blocks->cooling;
    while (*due && ((pooled *)*due)->last_draw > progress.completed) due = &(*due)->next;
    cei_blocks_give_back(blocks, *due);
    *due = NULL;
}

void cei_blocks_clear(cei_blocks *blocks) {
    cei_blocks_collect(blocks, (ce_gpu_progress){.completed = UINT64_MAX});
    while (blocks->free) {
        ce_block *block = blocks->free;
        blocks->free = block->next;
        if (block->object) {
            blocks->lender.vtable->destroy_block(blocks->lender.self, block);
        } else {
            ce_free(blocks->allocator, block->memory);
        }
        ce_free(blocks->allocator, block);
    }
    blocks->count = 0;
}
