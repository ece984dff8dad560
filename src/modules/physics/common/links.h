/* Which things are linked to which, as contacts and joints link them. A thing is any number but
 * zero. The owner numbers the links from 1, and keeps the rest of each in an array of its own. */
#ifndef CEI_PHYSICS_LINKS_H
#define CEI_PHYSICS_LINKS_H

#include "base/hash_table.h"

typedef struct cei_link {
    uint64_t ends[2];
    uint32_t next[2], previous[2]; /* In the list of each end. */
} cei_link;

/* All zero is an empty one. */
typedef struct cei_links {
    CE_ARRAY(cei_link) all;
    cei_hash_table by_end; /* The newest link of each thing. */
    cei_hash_table by_pair;
} cei_links;

/* Makes room to add one link, whose number is at most `number`. */
ce_result cei_links_reserve(cei_links *links, const ce_allocator *allocator, size_t number);

/* The two ends differ. */
void cei_links_add(cei_links *links, uint32_t number, uint64_t a, uint64_t b);
void cei_links_remove(cei_links *links, uint32_t number);

/* The next link between the two, either way round, or zero. `cursor` starts as NULL. */
uint32_t cei_links_find(const cei_links *links, uint64_t a, uint64_t b, const void **cursor);

/* These walk the links of one thing, and end with zero. */
uint32_t cei_links_first(const cei_links *links, uint64_t end);

static inline uint32_t cei_links_next(const cei_links *links, uint32_t number, uint64_t end) {
    const cei_link *link = &links->all.items[number];
    return link->next[link->ends[1] == end];
}

ce_result cei_links_copy(cei_links *to, const cei_links *from, const ce_allocator *allocator);
void cei_links_free(cei_links *links, const ce_allocator *allocator);

#endif
