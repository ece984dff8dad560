/* Allocation through a ce_allocator, which may be NULL or zeroed. A call that returns NULL has set
 * the thread's message, so its caller just returns CE_ERROR_MEMORY. */
#ifndef CEI_BASE_MEMORY_H
#define CEI_BASE_MEMORY_H

#include <ce/allocator.h>
#include <ce/result.h>

/* A copy to keep; NULL gives the default. */
static inline ce_allocator cei_allocator_copy(const ce_allocator *allocator) {
    return allocator ? *allocator : (ce_allocator){0};
}

/* As realloc. A NULL `block` gives new memory that is not zeroed. */
void *cei_resize(const ce_allocator *allocator, void *block, size_t size);

/* Zeroed memory. */
void *cei_allocate(const ce_allocator *allocator, size_t size);

/* `allocator` may lie within `block`, and `block` may be NULL. */
void cei_free(const ce_allocator *allocator, void *block);

char *cei_copy_string(const ce_allocator *allocator, const char *text);

/* Copies as much of the UTF-8 `name` as fits in `size` bytes, and cuts no character in two. */
void cei_copy_name(char *copy, size_t size, const char *name);

/* A growing array. All zero is an empty one; setting `count` to zero keeps the capacity. */
#define CEI_ARRAY(type)         \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `wanted` items in all, zeroing new room. Returns a ce_result. */
#define CEI_RESERVE(allocator, array, wanted)                                                 \
    ((wanted) <= (array)->capacity ? CE_OK                                                    \
                                   : cei_grow(allocator, &(array)->items, &(array)->capacity, \
                                              wanted, sizeof *(array)->items))

/* `items` is the address of the array's pointer. */
ce_result cei_grow(const ce_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                   size_t item_size);

#endif
