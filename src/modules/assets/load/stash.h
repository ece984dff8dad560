/* The arena of something that is loaded, with its allocator. */
#ifndef CEI_ASSETS_STASH_H
#define CEI_ASSETS_STASH_H

#include <ce/memory.h>

#include "base/arena.h"

#include <string.h>

/* Set `allocator` in a zeroed one. */
typedef struct cei_stash {
    const ce_allocator *allocator;
    cei_arena arena;
} cei_stash;

/* As cei_arena_take(), and zeroed. */
static inline void *cei_stash_take(cei_stash *stash, size_t size) {
    void *taken = cei_arena_take(&stash->arena, stash->allocator, size);
    return taken ? memset(taken, 0, size) : NULL;
}

static inline char *cei_stash_text(cei_stash *stash, const char *text, size_t length) {
    char *copy = cei_stash_take(stash, length + 1);
    if (copy && length > 0) memcpy(copy, text, length);
    return copy;
}

static inline void cei_stash_free(cei_stash *stash) {
    cei_arena_free(&stash->arena, stash->allocator);
}

#endif
