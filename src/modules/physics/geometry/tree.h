/* A tree of bounding boxes.
 *
 * It is a binary radix tree, keyed by each box's size and its place along a Z-order curve. So its
 * shape, and the order in which a search finds things, depend only on what it holds, and not on how
 * that came about. A world that is put back to a snapshot needs that to go on as it did. */
#ifndef CEI_PHYSICS_TREE_H
#define CEI_PHYSICS_TREE_H

#include "vector.h"

#include <ce/memory.h>
#include <ce/physics/collider.h>

typedef struct cei_tree_box {
    float left, top, right, bottom;
} cei_tree_box;

/* What keeps two things from meeting: their filters, or a body that they share. A branch has what
 * holds for all of its leaves, so a search passes over a thousand bullets of its own group at once.
 * All zero meets everything. */
typedef struct cei_sieve {
    ce_physics_filter filter;
    uint32_t body;
} cei_sieve;

typedef struct cei_tree_node {
    cei_tree_box box;
    cei_sieve sieve;
    uint32_t children[2]; /* A leaf has zero, and then its item. */
    uint32_t parent;      /* Or the next free node. */
    int32_t bit;          /* The highest in which the keys below it differ. */
} cei_tree_node;

/* All zero is an empty one. Free `nodes.items` to end it. Node 0 is none. */
typedef struct cei_tree {
    CE_ARRAY(cei_tree_node) nodes;
    uint32_t root, first_free;
    size_t leaf_count;
} cei_tree;

/* Looks at all that `bounds` meets. With `limit`, the bounds move by `delta` times `*limit`, which
 * the visitor may lower. */
typedef struct cei_search {
    cei_bounds bounds;
    cei_sieve sieve;
    cei_xy delta;
    const double *limit;
} cei_search;

/* No visitor may change the tree. */
typedef void (*cei_visit_item)(void *self, uint32_t item);

/* Makes room for this many leaves in all. */
ce_result cei_tree_reserve(cei_tree *tree, const ce_allocator *allocator, size_t leaves);

/* Returns the leaf. No two have the same item. */
uint32_t cei_tree_insert(cei_tree *tree, uint32_t item, cei_tree_box box, cei_sieve sieve);
void cei_tree_remove(cei_tree *tree, uint32_t leaf);
void cei_tree_move(cei_tree *tree, uint32_t leaf, cei_tree_box box, cei_sieve sieve);
void cei_tree_clear(cei_tree *tree);
ce_result cei_tree_copy(cei_tree *to, const cei_tree *from, const ce_allocator *allocator);

void cei_tree_search(const cei_tree *tree, const cei_search *search, cei_visit_item visit,
                     void *self);

/* The same for a few boxes that are in no tree. It does not use the sieve. */
void cei_boxes_search(const cei_tree_box *boxes, size_t count, const cei_search *search,
                      cei_visit_item visit, void *self);

/* Rounds outwards. */
static inline cei_tree_box cei_tree_box_of(cei_bounds bounds) {
    const double step = 0x1p-23;
    return (cei_tree_box){(float)(bounds.low.x - fabs(bounds.low.x) * step),
                          (float)(bounds.low.y - fabs(bounds.low.y) * step),
                          (float)(bounds.high.x + fabs(bounds.high.x) * step),
                          (float)(bounds.high.y + fabs(bounds.high.y) * step)};
}

static inline cei_bounds cei_tree_box_bounds(cei_tree_box box) {
    return (cei_bounds){{box.left, box.top}, {box.right, box.bottom}};
}

static inline bool cei_tree_boxes_overlap(const cei_tree_box *a, const cei_tree_box *b) {
    return (a->left <= b->right) & (b->left <= a->right) & (a->top <= b->bottom) &
           (b->top <= a->bottom);
}

/* For filters whose categories are not zero. */
static inline bool cei_filters_part(ce_physics_filter a, ce_physics_filter b) {
    return ((a.categories & b.ignores) | (b.categories & a.ignores)) ||
           (a.group && a.group == b.group);
}

#endif
