/* Memory that is taken piece by piece, never moves, and is given back all at once. */
#ifndef CEI_BASE_ARENA_H
#define CEI_BASE_ARENA_H

#include <ce/allocator.h>

/* All zero is an empty one. */
typedef struct cei_arena {
    struct cei_arena_page *first, *page;
    size_t used; /* Of `page`. */
} cei_arena;

/* Not zeroed, and aligned to 8. NULL, with the thread's message set, if there is no memory. */
void *cei_arena_take(cei_arena *arena, const ce_allocator *allocator, size_t size);

/* Keeps the capacity. */
void cei_arena_reset(cei_arena *arena);

void cei_arena_free(cei_arena *arena, const ce_allocator *allocator);

#endif
