/** @file
 * Allocation through a ce_allocator, which may be NULL or zeroed for the C library's. A call that
 * returns NULL has set the thread's message, so its caller just returns CE_ERROR_MEMORY. Any
 * thread. */
#ifndef CE_MEMORY_H
#define CE_MEMORY_H

#include <ce/allocator.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** As realloc. A NULL `block` gives new memory that is not zeroed. */
void *ce_resize(const ce_allocator *allocator, void *block, size_t size);

/** Zeroed memory. */
void *ce_allocate(const ce_allocator *allocator, size_t size);

/** `allocator` may lie within `block`, and `block` may be NULL. */
void ce_free(const ce_allocator *allocator, void *block);

char *ce_copy_string(const ce_allocator *allocator, const char *text);

/** Copies as much of the UTF-8 `name` as fits in `size` bytes, and cuts no character in two. */
void ce_copy_name(char *copy, size_t size, const char *name);

/** A growing array. All zero is an empty one; setting `count` to zero keeps the capacity. Free its
 * `items`. */
#define CE_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/** Makes room for `wanted` items in all, zeroing new room. Returns a ce_result. */
#define CE_RESERVE(allocator, array, wanted)                                                 \
    ((wanted) <= (array)->capacity ? CE_OK                                                   \
                                   : ce_grow(allocator, &(array)->items, &(array)->capacity, \
                                             wanted, sizeof *(array)->items))

/** For CE_RESERVE. `items` is the address of the array's pointer. */
ce_result ce_grow(const ce_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                  size_t item_size);

CE_EXTERN_C_END

#endif
