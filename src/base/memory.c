#include "base/memory.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

void *ce_resize(const ce_allocator *allocator, void *block, size_t size) {
    if (size == 0) size = 1;
    void *resized = allocator && allocator->resize ? allocator->resize(allocator->self, block, size)
                                                   : realloc(block, size);
    if (!resized) ce_fail(CE_ERROR_MEMORY, "out of memory for %zu bytes", size);
    return resized;
}

void *ce_allocate(const ce_allocator *allocator, size_t size) {
    void *block = ce_resize(allocator, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void ce_free(const ce_allocator *allocator, void *block) {
    if (!block) return;
    if (allocator && allocator->release) {
        allocator->release(allocator->self, block);
    } else {
        free(block);
    }
}

char *ce_copy_string(const ce_allocator *allocator, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = ce_resize(allocator, NULL, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void ce_copy_name(char *copy, size_t size, const char *name) {
    size_t length = 0;
    while (length + 1 < size && name[length]) length++;
    while (length > 0 && cei_utf8_continues(name[length])) length--;
    memcpy(copy, name, length);
    copy[length] = 0;
}

ce_result ce_grow(const ce_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                  size_t item_size) {
    size_t larger = *capacity + *capacity / 2 + 8;
    if (larger < wanted) larger = wanted;
    if (larger > SIZE_MAX / 2 / item_size)
        return ce_fail(CE_ERROR_MEMORY, "out of memory for %zu items", wanted);

    char *block = NULL;
    memcpy(&block, items, sizeof block);
    block = ce_resize(allocator, block, larger * item_size);
    if (!block) return CE_ERROR_MEMORY;
    memset(block + *capacity * item_size, 0, (larger - *capacity) * item_size);
    memcpy(items, &block, sizeof block);
    *capacity = larger;
    return CE_OK;
}

ce_result cei_copy_items(const ce_allocator *allocator, void *items, size_t *count,
                         size_t *capacity, const void *from, size_t wanted, size_t item_size) {
    /* With room to spare, since what is copied again and again tends to grow. */
    if (wanted > *capacity)
        CE_TRY(ce_grow(allocator, items, capacity, wanted + wanted / 8, item_size));
    char *block = NULL;
    memcpy(&block, items, sizeof block);
    if (wanted) memcpy(block, from, wanted * item_size);
    *count = wanted;
    return CE_OK;
}
