/** @file
 * Allocating memory through a ce_allocator. A NULL or zeroed allocator selects the C library's
 * heap. A function that returns NULL has already set the thread's error message, so its caller only
 * needs to return CE_ERROR_MEMORY. These functions are callable from any thread. */
#ifndef CE_MEMORY_H
#define CE_MEMORY_H

#include <ce/allocator.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** Resizes a block, like realloc. If `block` is NULL, it allocates new memory that is not
 * zeroed. */
void *ce_resize(const ce_allocator *allocator, void *block, size_t size);

/** Allocates zeroed memory. */
void *ce_allocate(const ce_allocator *allocator, size_t size);

/** Frees a block. `block` may be NULL, and `allocator` may point into `block`. */
void ce_free(const ce_allocator *allocator, void *block);

/** Allocates a copy of a string. Free it with ce_free(). */
char *ce_copy_string(const ce_allocator *allocator, const char *text);

/** Copies as much of the UTF-8 string `name` as fits in `size` bytes, including the terminator. It
 * never splits a character. */
void ce_copy_name(char *copy, size_t size, const char *name);

/** Declares a dynamic array. All zero is an empty array. Setting `count` to zero empties the array
 * and keeps its capacity. Free `items` when you are done. */
#define CE_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/** Makes room for a total of `wanted` items, and zeroes the new room. Evaluates to a ce_result. */
#define CE_RESERVE(allocator, array, wanted)                                                 \
    ((wanted) <= (array)->capacity ? CE_OK                                                   \
                                   : ce_grow(allocator, &(array)->items, &(array)->capacity, \
                                             wanted, sizeof *(array)->items))

/** Grows an array on behalf of CE_RESERVE. `items` is the address of the array's pointer. */
ce_result ce_grow(const ce_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                  size_t item_size);

CE_EXTERN_C_END

#endif
