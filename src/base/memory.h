#ifndef CEI_BASE_MEMORY_H
#define CEI_BASE_MEMORY_H

#include <ce/memory.h>

/* A copy to keep; NULL gives the default. */
static inline ce_allocator cei_allocator_copy(const ce_allocator *allocator) {
    return allocator ? *allocator : (ce_allocator){0};
}

/* Frees a CE_ARRAY, and leaves an empty one. */
#define CEI_EMPTY(allocator, array)                             \
    (ce_free(allocator, (array)->items), (array)->items = NULL, \
     (array)->count = (array)->capacity = 0)

/* Makes a CE_ARRAY a copy of another. It allocates only if it lacks the room. */
#define CEI_COPY(allocator, to, from)                                                     \
    cei_copy_items(allocator, &(to)->items, &(to)->count, &(to)->capacity, (from)->items, \
                   (from)->count, sizeof *(from)->items)

/* For CEI_COPY. `items` is the address of the array's pointer. */
ce_result cei_copy_items(const ce_allocator *allocator, void *items, size_t *count,
                         size_t *capacity, const void *from, size_t wanted, size_t item_size);

#endif
