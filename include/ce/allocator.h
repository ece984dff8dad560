/** @file
 * Where memory comes from. */
#ifndef CE_ALLOCATOR_H
#define CE_ALLOCATOR_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

/** A heap. Any thread may call it, and several at once. All zero, or NULL in place of a pointer to
 * one, means the C library's. Drivers and some dependencies use malloc whatever is set here. */
typedef struct ce_allocator {
    /** As realloc: `block` may be NULL, `size` is never zero, and NULL means no memory. */
    void *(*resize)(void *self, void *block, size_t size);
    /** As free. `block` is never NULL. */
    void (*release)(void *self, void *block);
    void *self;
} ce_allocator;

CE_EXTERN_C_END

#endif
