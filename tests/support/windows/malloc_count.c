/* Every library is linked statically, so the linker can send all their calls here. */
#include "support/malloc_count.h"

#include <stdatomic.h>
#include <stddef.h>

static atomic_llong count;

long long malloc_count(void) {
    return count;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for --wrap.
void *__real_malloc(size_t size);
void *__real_calloc(size_t items, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    count++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t items, size_t size) {
    count++;
    return __real_calloc(items, size);
}

void *__wrap_realloc(void *block, size_t size) {
    count++;
    return __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier)
