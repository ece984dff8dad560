/* A balanced tree of bounding boxes. Its nodes live in its leaves, so it never allocates. */
#ifndef CEI_PHYSICS_TREE_H
#define CEI_PHYSICS_TREE_H

#include <chipmunk/chipmunk.h>

typedef struct cei_tree_node {
    cpBB bounds;
    struct cei_tree_node *children[2], *parent;
    int height; /* 0 for a leaf, and -1 for a spare node that is not in use. */
} cei_tree_node;

/* The first member of whatever a tree holds. */
typedef struct cei_leaf {
    cei_tree_node node;
    cei_tree_node spare; /* Lent to the tree, as a branch anywhere in it. */
} cei_leaf;

typedef struct cei_tree {
    cei_tree_node *root;
} cei_tree;

void cei_tree_insert(cei_tree *tree, cei_leaf *leaf, cpBB bounds);
void cei_tree_remove(cei_tree *tree, cei_leaf *leaf);

/* No visitor may change the tree. */
typedef void (*cei_visit)(void *self, void *item);
typedef void (*cei_visit_pair)(void *self, void *a, void *b);

void cei_tree_query(const cei_tree *tree, cpBB bounds, cei_visit visit, void *self);

/* Visits what `bounds` meets as it moves by `delta` times `*limit`, which the visitor may lower. */
void cei_tree_sweep(const cei_tree *tree, cpBB bounds, cpVect delta, const double *limit,
                    cei_visit visit, void *self);

/* Visits each overlapping pair of one leaf from each tree, or of two if they are the same. */
void cei_tree_find_pairs(const cei_tree *a, const cei_tree *b, cei_visit_pair visit, void *self);

static inline cpBB cei_bounds_grow(cpBB bounds, double margin) {
    return cpBBNew(bounds.l - margin, bounds.b - margin, bounds.r + margin, bounds.t + margin);
}

#endif
