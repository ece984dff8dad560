/* A binary heap. Items come out by rising `key`, then `tie`, then `value`. */
#ifndef CEI_GAMEPLAY_RANKING_H
#define CEI_GAMEPLAY_RANKING_H

#include <ce/memory.h>

#include <string.h>

typedef struct cei_ranked {
    int64_t key;
    uint32_t tie, value;
} cei_ranked;

typedef CE_ARRAY(cei_ranked) cei_ranking;

/* A key that rises with `number`, which must be zero or more. */
static inline int64_t cei_ranking_key(double number) {
    int64_t key = 0;
    memcpy(&key, &number, sizeof key);
    return key;
}

static inline bool cei_ranks_before(cei_ranked a, cei_ranked b) {
    return a.key != b.key ? a.key < b.key : a.tie != b.tie ? a.tie < b.tie : a.value < b.value;
}

/* The caller has reserved the room. */
static inline void cei_ranking_add(cei_ranking *ranking, cei_ranked item) {
    size_t at = ranking->count++;
    for (; at > 0 && cei_ranks_before(item, ranking->items[(at - 1) / 2]); at = (at - 1) / 2)
        ranking->items[at] = ranking->items[(at - 1) / 2];
    ranking->items[at] = item;
}

/* It must not be empty. */
static inline cei_ranked cei_ranking_take(cei_ranking *ranking) {
    cei_ranked *items = ranking->items;
    const cei_ranked first = items[0], last = items[--ranking->count];
    size_t at = 0;
    for (size_t child = 1; child < ranking->count; at = child, child = 2 * at + 1) {
        child += child + 1 < ranking->count && cei_ranks_before(items[child + 1], items[child]);
        if (!cei_ranks_before(items[child], last)) break;
        items[at] = items[child];
    }
    items[at] = last;
    return first;
}

#endif
