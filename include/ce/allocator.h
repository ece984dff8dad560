/** @file
 * Custom memory allocators. */
#ifndef CE_ALLOCATOR_H
#define CE_ALLOCATOR_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

/** A memory allocator. Its functions may be called from any thread, and from several threads at
 * once. A zeroed allocator, or a NULL pointer to one, selects the C library's heap. Drivers and
 * some dependencies always use malloc, whatever is set here. */
typedef struct ce_allocator {
    /** Works like realloc. `block` may be NULL, and `size` is never zero. Return NULL if there is
     * no memory. */
    void *(*resize)(void *self, void *block, size_t size);
    /** Works like free. `block` is never NULL. */
    void (*release)(void *self, void *block);
    void *self;
} ce_allocator;

CE_EXTERN_C_END

#endif
