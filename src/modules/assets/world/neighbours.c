/* Which levels touch. Tiled does not say, and LDtk says less in its older versions and nothing in a
 * linear layout, so it is worked out from the bounds for all. */
#include "modules/assets/world/world.h"

#include <stdlib.h>

typedef struct placed {
    float left, top, right, bottom;
    ce_map_level *level;
} placed;

static int compare_lefts(const void *first, const void *second) {
    const placed *a = first, *b = second;
    return (a->left > b->left) - (a->left < b->left);
}

static int compare_levels(const void *first, const void *second) {
    const ce_map_neighbor *a = first, *b = second;
    return (a->level > b->level) - (a->level < b->level);
}

/* Where `to` lies as seen from `from`, which it touches. */
static ce_map_side side_of(const placed *from, const placed *to) {
    const int column = 1 + (to->left >= from->right) - (to->right <= from->left);
    const int row = 1 + (to->top >= from->bottom) - (to->bottom <= from->top);
    return (ce_map_side)(3 * row + column);
}

static bool are_neighbours(const placed *a, const placed *b) {
    /* The levels of one world share one copy of its name. */
    if (a->top > b->bottom || b->top > a->bottom || a->level->world != b->level->world)
        return false;
    const int apart = abs(a->level->depth - b->level->depth);
    return apart == 0 || (apart == 1 && side_of(a, b) == CE_MAP_OVERLAPPING);
}

/* It only counts until the level has room for them. */
static void add(const placed *from, const placed *to) {
    ce_map_level *level = from->level;
    const int higher = to->level->depth - level->depth;
    if (level->neighbors)
        ((ce_map_neighbor *)level->neighbors)[level->neighbor_count] =
            (ce_map_neighbor){to->level, higher > 0   ? CE_MAP_ABOVE
                                         : higher < 0 ? CE_MAP_BELOW
                                                      : side_of(from, to)};
    level->neighbor_count++;
}

static bool sweep(const placed *all, size_t count) {
    size_t total = 0;
    for (const placed *a = all; a < all + count && total <= CE_MAP_NEIGHBOR_LIMIT; a++) {
        for (const placed *b = a + 1; b < all + count && b->left <= a->right; b++) {
            if (!are_neighbours(a, b)) continue;
            add(a, b);
            add(b, a);
            total += 2;
        }
    }
    return total <= CE_MAP_NEIGHBOR_LIMIT;
}

void cei_find_neighbours(const cei_node *where, ce_map_level *levels, size_t count) {
    cei_load *load = where->document->load;
    placed *all = cei_load_scratch(load, count, sizeof *all);
    if (!all) return;
    for (size_t i = 0; i < count; i++) {
        const ce_rect box = levels[i].bounds;
        all[i] = (placed){box.x, box.y, box.x + box.width, box.y + box.height, &levels[i]};
    }
    qsort(all, count, sizeof *all, compare_lefts);
    if (!sweep(all, count))
        cei_node_fail(where, CE_ERROR_LIMIT, "the levels have more than %d neighbours in all",
                      CE_MAP_NEIGHBOR_LIMIT);
    for (ce_map_level *level = levels; level < levels + count; level++) {
        level->neighbors = cei_load_keep(load, level->neighbor_count, sizeof *level->neighbors);
        if (!level->neighbors) return;
        level->neighbor_count = 0;
    }
    sweep(all, count);
    for (const ce_map_level *level = levels; level < levels + count; level++)
        qsort((void *)level->neighbors, level->neighbor_count, sizeof *level->neighbors,
              compare_levels);
}
