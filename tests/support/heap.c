#include "support/heap.h"

#include <stdlib.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *resize(void *self, void *block, size_t size) {
    test_heap *heap = self;
    if (++heap->requests == heap->refuse_request) return NULL;
    header *old = block ? (header *)block - 1 : NULL;
    const size_t old_size = old ? old->size : 0;
    header *resized = realloc(old, sizeof(header) + size);
    if (!resized) return NULL;
    resized->size = size;
    const long long growth = (long long)size - (long long)old_size;
    const long long live = atomic_fetch_add(&heap->live_bytes, growth) + growth;
    if (live > heap->peak_bytes) heap->peak_bytes = live;
    return resized + 1;
}

static void release(void *self, void *block) {
    test_heap *heap = self;
    header *old = (header *)block - 1;
    heap->live_bytes -= (long long)old->size;
    free(old);
}

ce_allocator test_heap_allocator(test_heap *heap) {
    return (ce_allocator){.resize = resize, .release = release, .self = heap};
}
