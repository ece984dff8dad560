/* A loose quadtree of numbered boxes. A cell holds boxes that reach up to half its width beyond it,
 * so a box has one cell, and seldom leaves it as it moves. Cells split only where boxes crowd, so
 * the world's size and units need no tuning. */
#ifndef CEI_SCENE_QUADTREE_H
#define CEI_SCENE_QUADTREE_H

#include "pose.h"

#include <ce/memory.h>

/* In all the links below, zero is none. */
typedef struct cei_quadtree_entry {
    cei_aabb box;
    uint32_t cell, next, previous;
} cei_quadtree_entry;

typedef struct cei_quadtree_cell {
    ce_vec2 centre;
    float half;
    uint32_t parent;
    uint32_t children; /* The first of four. In a free four, the next free four. */
    uint32_t first, count;
} cei_quadtree_cell;

typedef struct cei_quadtree {
    const ce_allocator *allocator;
    CE_ARRAY(cei_quadtree_entry) entries; /* By number. Reserve it before placing one. */
    CE_ARRAY(cei_quadtree_cell) cells;
    uint32_t free_cells;
} cei_quadtree;

ce_result cei_quadtree_init(cei_quadtree *index, const ce_allocator *allocator);
void cei_quadtree_free(cei_quadtree *index);

/* For boxes with numbers below `count`. `to` has its allocator, and allocates only if it is
 * smaller. */
ce_result cei_quadtree_copy(cei_quadtree *to, const cei_quadtree *from, size_t count);

/* Adds or moves a box. If it fails, the box is placed all the same, in a crowded cell. */
ce_result cei_quadtree_place(cei_quadtree *index, uint32_t number, cei_aabb box);

/* One that is not there is passed over. */
void cei_quadtree_remove(cei_quadtree *index, uint32_t number);

/* Writes the numbers of the boxes that meet `area`, in no useful order, and returns how many.
 * `found` needs room for all boxes. */
size_t cei_quadtree_find(const cei_quadtree *index, cei_aabb area, uint32_t *found, size_t *tested);

#endif
