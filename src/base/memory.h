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

#endif
