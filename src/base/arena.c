#include "base/arena.h"

#include "base/memory.h"

#define FIRST_PAGE_SIZE ((size_t)1 << 10)
#define LARGEST_USUAL_SIZE ((size_t)1 << 20)

typedef struct cei_arena_page {
    struct cei_arena_page *next;
    size_t size;
    unsigned char bytes[];
} page;

/* A page that is too small is replaced, so that pieces which grow from use to use leave no trail.
 */
static bool turn_page(cei_arena *arena, const ce_allocator *allocator, size_t needed) {
    page **next = arena->page ? &arena->page->next : &arena->first;
    if (!*next || (*next)->size < needed) {
        size_t size = arena->page ? 2 * arena->page->size : FIRST_PAGE_SIZE;
        if (size > LARGEST_USUAL_SIZE) size = LARGEST_USUAL_SIZE;
        if (size < needed) size = needed + needed / 4;
        page *added = ce_resize(allocator, NULL, sizeof *added + size);
        if (!added) return false;
        *added = (page){*next ? (*next)->next : NULL, size};
        ce_free(allocator, *next);
        *next = added;
    }
    arena->page = *next;
    arena->used = 0;
    return true;
}

void *cei_arena_take(cei_arena *arena, const ce_allocator *allocator, size_t size) {
    size = (size + 7) / 8 * 8;
    const bool fits = arena->page && size <= arena->page->size - arena->used;
    if (!fits && !turn_page(arena, allocator, size)) return NULL;
    arena->used += size;
    return arena->page->bytes + arena->used - size;
}

void cei_arena_reset(cei_arena *arena) {
    arena->page = NULL;
}

void cei_arena_free(cei_arena *arena, const ce_allocator *allocator) {
    while (arena->first) {
        page *old = arena->first;
        arena->first = old->next;
        ce_free(allocator, old);
    }
    arena->page = NULL;
}
