#include "links.h"

#include "base/memory.h"

typedef struct entry {
    uint64_t key;
    uint32_t number;
} entry;

static uint64_t key_of_pair(uint64_t a, uint64_t b) {
    return ((a < b ? a : b) * UINT64_C(0xd6e8feb86659fd93) + (a < b ? b : a)) | UINT64_C(1) << 63;
}

static int side_of(const cei_link *link, uint64_t end) {
    return link->ends[1] == end;
}

/* A hash table stays about half empty, so room for one end is room for both. */
ce_result cei_links_reserve(cei_links *links, const ce_allocator *allocator, size_t number) {
    CE_TRY(CE_RESERVE(allocator, &links->all, number + 1));
    CE_TRY(cei_hash_reserve(&links->by_end, allocator, sizeof(entry)));
    return cei_hash_reserve(&links->by_pair, allocator, sizeof(entry));
}

void cei_links_add(cei_links *links, uint32_t number, uint64_t a, uint64_t b) {
    cei_link *all = links->all.items;
    if (links->all.count <= number) links->all.count = number + 1;
    all[number] = (cei_link){.ends = {a, b}};
    for (int side = 0; side < 2; side++) {
        const uint64_t end = all[number].ends[side];
        entry *head = cei_hash_find(&links->by_end, end, NULL);
        if (!head) head = cei_hash_add(&links->by_end, end);
        const uint32_t next = all[number].next[side] = head->number;
        if (next) all[next].previous[side_of(&all[next], end)] = number;
        head->number = number;
    }
    ((entry *)cei_hash_add(&links->by_pair, key_of_pair(a, b)))->number = number;
}

void cei_links_remove(cei_links *links, uint32_t number) {
    cei_link *all = links->all.items;
    const cei_link link = all[number];
    for (int side = 0; side < 2; side++) {
        const uint64_t end = link.ends[side];
        const uint32_t next = link.next[side], previous = link.previous[side];
        if (next) all[next].previous[side_of(&all[next], end)] = previous;
        if (previous) {
            all[previous].next[side_of(&all[previous], end)] = next;
            continue;
        }
        entry *head = cei_hash_find(&links->by_end, end, NULL);
        head->number = next;
        if (!next) cei_hash_remove(&links->by_end, head);
    }
    const uint64_t key = key_of_pair(link.ends[0], link.ends[1]);
    entry *found = cei_hash_find(&links->by_pair, key, NULL);
    while (found->number != number) found = cei_hash_find(&links->by_pair, key, found);
    cei_hash_remove(&links->by_pair, found);
}

uint32_t cei_links_find(const cei_links *links, uint64_t a, uint64_t b, const void **cursor) {
    const uint64_t key = key_of_pair(a, b);
    for (const entry *found; (*cursor = found = cei_hash_find(&links->by_pair, key, *cursor));) {
        const cei_link *link = &links->all.items[found->number];
        const int side = side_of(link, a);
        if (link->ends[side] == a && link->ends[!side] == b) return found->number;
    }
    return 0;
}

uint32_t cei_links_first(const cei_links *links, uint64_t end) {
    const entry *head = cei_hash_find(&links->by_end, end, NULL);
    return head ? head->number : 0;
}

ce_result cei_links_copy(cei_links *to, const cei_links *from, const ce_allocator *allocator) {
    CE_TRY(CEI_COPY(allocator, &to->all, &from->all));
    CE_TRY(cei_hash_copy(&to->by_end, &from->by_end, allocator));
    return cei_hash_copy(&to->by_pair, &from->by_pair, allocator);
}

void cei_links_free(cei_links *links, const ce_allocator *allocator) {
    ce_free(allocator, links->all.items);
    ce_free(allocator, links->by_end.items);
    ce_free(allocator, links->by_pair.items);
}
