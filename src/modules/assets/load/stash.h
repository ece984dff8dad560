/* Memory that is taken piece by piece, never moves, and is freed all at once. */
#ifndef CEI_ASSETS_STASH_H
#define CEI_ASSETS_STASH_H

#include <ce/memory.h>

/* Set `allocator` in a zeroed one. */
typedef struct cei_stash {
    const ce_allocator *allocator;
    struct cei_stash_page *pages;
    char *next;
    size_t room, page_size;
} cei_stash;

/* Zeroed, and aligned to 8. Both give NULL, with the thread's message set, if there is no memory.
 */
void *cei_stash_take(cei_stash *stash, size_t size);
char *cei_stash_text(cei_stash *stash, const char *text, size_t length);

void cei_stash_free(cei_stash *stash);

#endif
