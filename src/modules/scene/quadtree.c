#include "quadtree.h"

#include "base/memory.h"

#include <string.h>

enum {
    ROOT = 1,
    CROWD = 32,
    MOST_DEPTH = 40
};

/* The root also holds whatever fits in no cell. */
#define ROOT_HALF 0x1p30f
#define LEAST_HALF (ROOT_HALF / (float)(1ull << MOST_DEPTH))

ce_result cei_quadtree_init(cei_quadtree *index, const ce_allocator *allocator) {
    *index = (cei_quadtree){.allocator = allocator};
    CE_TRY(CE_RESERVE(allocator, &index->cells, ROOT + 1));
    index->cells.items[ROOT].half = ROOT_HALF;
    index->cells.count = ROOT + 1;
    return CE_OK;
}

ce_result cei_quadtree_copy(cei_quadtree *to, const cei_quadtree *from, size_t count) {
    if (count > from->entries.capacity) count = from->entries.capacity;
    CE_TRY(CE_RESERVE(to->allocator, &to->entries, count));
    if (count) memcpy(to->entries.items, from->entries.items, count * sizeof(cei_quadtree_entry));
    for (size_t i = count; i < to->entries.capacity; i++) to->entries.items[i].cell = 0;
    to->free_cells = from->free_cells;
    return CEI_COPY(to->allocator, &to->cells, &from->cells);
}

void cei_quadtree_free(cei_quadtree *index) {
    ce_free(index->allocator, index->entries.items);
    ce_free(index->allocator, index->cells.items);
}

static cei_aabb reach_of(const cei_quadtree_cell *cell) {
    const ce_vec2 reach = {2 * cell->half, 2 * cell->half};
    return (cei_aabb){ce_vec2_subtract(cell->centre, reach), ce_vec2_add(cell->centre, reach)};
}

static bool fits(const cei_quadtree_cell *cell, const cei_aabb *box) {
    const cei_aabb reach = reach_of(cell);
    return box->low.x >= reach.low.x && box->low.y >= reach.low.y && box->high.x <= reach.high.x &&
           box->high.y <= reach.high.y;
}

/* The deepest cell from `at` down that holds the box. */
static uint32_t descend(const cei_quadtree *index, uint32_t at, const cei_aabb *box) {
    const ce_vec2 centre = ce_vec2_scale(ce_vec2_add(box->low, box->high), 0.5f);
    for (;;) {
        const cei_quadtree_cell *cell = &index->cells.items[at];
        if (!cell->children) return at;
        const uint32_t child = cell->children + (centre.x >= cell->centre.x ? 1u : 0u) +
                               (centre.y >= cell->centre.y ? 2u : 0u);
        if (!fits(&index->cells.items[child], box)) return at;
        at = child;
    }
}

static void leave_cell(cei_quadtree *index, uint32_t number) {
    cei_quadtree_entry *entries = index->entries.items, *entry = &entries[number];
    if (!entry->cell) return;
    cei_quadtree_cell *cell = &index->cells.items[entry->cell];
    *(entry->previous ? &entries[entry->previous].next : &cell->first) = entry->next;
    if (entry->next) entries[entry->next].previous = entry->previous;
    cell->count--;
    entry->cell = 0;
}

static void enter_cell(cei_quadtree *index, uint32_t number, uint32_t at) {
    leave_cell(index, number);
    cei_quadtree_entry *entries = index->entries.items;
    cei_quadtree_cell *cell = &index->cells.items[at];
    entries[number] = (cei_quadtree_entry){entries[number].box, at, cell->first, 0};
    if (cell->first) entries[cell->first].previous = number;
    cell->first = number;
    cell->count++;
}

static ce_result split(cei_quadtree *index, uint32_t at) {
    uint32_t first = index->free_cells;
    if (first) {
        index->free_cells = index->cells.items[first].children;
    } else {
        CE_TRY(CE_RESERVE(index->allocator, &index->cells, index->cells.count + 4));
        first = (uint32_t)index->cells.count;
        index->cells.count += 4;
    }
    cei_quadtree_cell *cell = &index->cells.items[at];
    const float half = cell->half / 2;
    for (uint32_t i = 0; i < 4; i++) {
        const ce_vec2 offset = {i & 1 ? half : -half, i & 2 ? half : -half};
        index->cells.items[first + i] =
            (cei_quadtree_cell){ce_vec2_add(cell->centre, offset), half, .parent = at};
    }
    cell->children = first;
    for (uint32_t number = cell->first, next = 0; number; number = next) {
        next = index->entries.items[number].next;
        const uint32_t child = descend(index, at, &index->entries.items[number].box);
        if (child != at) enter_cell(index, number, child);
    }
    return CE_OK;
}

static bool are_bare(const cei_quadtree_cell four[4]) {
    for (int i = 0; i < 4; i++) {
        if (four[i].count || four[i].children) return false;
    }
    return true;
}

/* Frees the empty cells about one that lost a box. A cell that is crowded by boxes too large for
 * its children keeps those, or it would split again for every box that came. */
static void prune(cei_quadtree *index, uint32_t at) {
    for (cei_quadtree_cell *cells = index->cells.items; at; at = cells[at].parent) {
        cei_quadtree_cell *cell = &cells[at];
        if (cell->children) {
            if (cell->count > CROWD / 2 || !are_bare(&cells[cell->children])) return;
            cells[cell->children].children = index->free_cells;
            index->free_cells = cell->children;
            cell->children = 0;
        }
        if (cell->count) return;
    }
}

ce_result cei_quadtree_place(cei_quadtree *index, uint32_t number, cei_aabb box) {
    const cei_quadtree_cell *cells = index->cells.items;
    const uint32_t left = index->entries.items[number].cell;
    index->entries.items[number].box = box;
    uint32_t at = left ? left : ROOT;
    while (at != ROOT && !fits(&cells[at], &box)) at = cells[at].parent;
    at = descend(index, at, &box);
    if (at == left) return CE_OK;
    enter_cell(index, number, at);
    prune(index, left);
    const bool crowded = cells[at].count > CROWD && !cells[at].children;
    return crowded && cells[at].half > LEAST_HALF ? split(index, at) : CE_OK;
}

void cei_quadtree_remove(cei_quadtree *index, uint32_t number) {
    const uint32_t left = index->entries.items[number].cell;
    leave_cell(index, number);
    prune(index, left);
}

/* Writes the first box of each cell that reaches into the area. */
static size_t find_cells(const cei_quadtree *index, const cei_aabb *area, uint32_t *firsts) {
    uint32_t waiting[3 * MOST_DEPTH + 1] = {ROOT};
    size_t count = 0;
    for (size_t depth = 1; depth > 0;) {
        const cei_quadtree_cell *cell = &index->cells.items[waiting[--depth]];
        if (cell->first) firsts[count++] = cell->first;
        for (uint32_t i = 0; cell->children && i < 4; i++) {
            const cei_aabb reach = reach_of(&index->cells.items[cell->children + i]);
            if (cei_aabbs_meet(&reach, area)) waiting[depth++] = cell->children + i;
        }
    }
    return count;
}

/* It follows the cells' lists side by side, so that their cache misses overlap. The far end of
 * `found` is the queue for that. */
size_t cei_quadtree_find(const cei_quadtree *index, cei_aabb area, uint32_t *found,
                         size_t *tested) {
    size_t count = 0, queued = find_cells(index, &area, found);
    for (size_t i = 0; i < queued; i++) {
        const uint32_t number = found[i];
        const cei_quadtree_entry *entry = &index->entries.items[number];
        if (entry->next) found[queued++] = entry->next;
        if (cei_aabbs_meet(&entry->box, &area)) found[count++] = number;
    }
    *tested = queued;
    return count;
}
