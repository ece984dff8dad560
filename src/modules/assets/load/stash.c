#include "modules/assets/load/stash.h"

#include <string.h>

enum {
    FIRST_PAGE = 2048,
    LARGEST_PAGE = 1 << 20
};

typedef struct cei_stash_page {
    struct cei_stash_page *next;
    uint64_t bytes[];
} page;

static void *add_page(cei_stash *stash, size_t size) {
    page *added = ce_allocate(stash->allocator, sizeof *added + size);
    if (!added) return NULL;
    added->next = stash->pages;
    stash->pages = added;
    return added->bytes;
}

void *cei_stash_take(cei_stash *stash, size_t size) {
    size = size ? (size + 7) & ~(size_t)7 : 8;
    if (size > stash->room) {
        const size_t page_size = stash->page_size ? stash->page_size : FIRST_PAGE;
        if (page_size < LARGEST_PAGE) stash->page_size = 2 * page_size;
        if (size > page_size / 4) return add_page(stash, size);
        char *bytes = add_page(stash, page_size);
        if (!bytes) return NULL;
        stash->next = bytes;
        stash->room = page_size;
    }
    stash->next += size;
    stash->room -= size;
    return stash->next - size;
}

char *cei_stash_text(cei_stash *stash, const char *text, size_t length) {
    char *copy = cei_stash_take(stash, length + 1);
    if (copy && length > 0) memcpy(copy, text, length);
    return copy;
}

void cei_stash_free(cei_stash *stash) {
    while (stash->pages) {
        page *next = stash->pages->next;
        ce_free(stash->allocator, stash->pages);
        stash->pages = next;
    }
    *stash = (cei_stash){.allocator = stash->allocator};
}
