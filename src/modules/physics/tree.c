#include "tree.h"

#include <stdbool.h>

/* Siblings differ in height by 1 at most, so no tree that fits in memory is this high. */
enum {
    HEIGHT_LIMIT = 128
};

static double girth(cpBB bounds) {
    return bounds.r - bounds.l + bounds.t - bounds.b;
}

static void adopt(cei_tree_node *branch, int side, cei_tree_node *child) {
    branch->children[side] = child;
    child->parent = branch;
}

static void refit(cei_tree_node *branch) {
    const cei_tree_node *a = branch->children[0], *b = branch->children[1];
    branch->bounds = cpBBMerge(a->bounds, b->bounds);
    branch->height = 1 + (a->height > b->height ? a->height : b->height);
}

static void replace(cei_tree *tree, const cei_tree_node *old, cei_tree_node *node) {
    node->parent = old->parent;
    if (old->parent) {
        old->parent->children[old->parent->children[1] == old] = node;
    } else {
        tree->root = node;
    }
}

/* Swaps the lower child with a grandchild, if that restores balance or keeps it in less space. */
static void rotate(cei_tree_node *branch) {
    const int high = branch->children[1]->height > branch->children[0]->height;
    cei_tree_node *tall = branch->children[high], *low = branch->children[!high];
    if (tall->height == low->height) return;
    const bool unbalanced = tall->height > low->height + 1;
    double best = unbalanced ? INFINITY : girth(tall->bounds);
    int chosen = -1;
    for (int side = 0; side < 2; side++) {
        const cei_tree_node *rises = tall->children[side], *stays = tall->children[!side];
        const double cost = girth(cpBBMerge(low->bounds, stays->bounds));
        if (rises->height >= stays->height && cost < best) best = cost, chosen = side;
    }
    if (chosen < 0) return;
    adopt(branch, !high, tall->children[chosen]);
    adopt(tall, chosen, low);
    refit(tall);
}

static void repair_upwards(cei_tree_node *branch) {
    for (; branch; branch = branch->parent) {
        rotate(branch);
        refit(branch);
    }
}

/* What it costs to go down into `node`: its growth, and a little for being far from its middle. */
static double cost_of(const cei_tree_node *node, cpBB bounds) {
    const cpVect apart = cpvsub(cpBBCenter(node->bounds), cpBBCenter(bounds));
    return girth(cpBBMerge(node->bounds, bounds)) - girth(node->bounds) +
           (fabs(apart.x) + fabs(apart.y)) / 4;
}

void cei_tree_insert(cei_tree *tree, cei_leaf *leaf, cpBB bounds) {
    leaf->node = (cei_tree_node){.bounds = bounds};
    leaf->spare.height = -1;
    cei_tree_node *sibling = tree->root;
    if (!sibling) {
        tree->root = &leaf->node;
        return;
    }
    while (sibling->height) {
        cei_tree_node *a = sibling->children[0], *b = sibling->children[1];
        sibling = cost_of(b, bounds) < cost_of(a, bounds) ? b : a;
    }
    replace(tree, sibling, &leaf->spare);
    adopt(&leaf->spare, 0, sibling);
    adopt(&leaf->spare, 1, &leaf->node);
    repair_upwards(&leaf->spare);
}

void cei_tree_remove(cei_tree *tree, cei_leaf *leaf) {
    cei_tree_node *freed = leaf->node.parent;
    if (!freed) {
        tree->root = NULL;
        return;
    }
    cei_tree_node *sibling = freed->children[freed->children[0] == &leaf->node];
    replace(tree, freed, sibling);
    repair_upwards(sibling->parent);
    freed->height = -1;
    if (leaf->spare.height < 0) return;

    /* The leaf takes its spare node with it, so the freed one does that job. */
    *freed = leaf->spare;
    replace(tree, &leaf->spare, freed);
    freed->children[0]->parent = freed->children[1]->parent = freed;
}

void cei_tree_query(const cei_tree *tree, cpBB bounds, cei_visit visit, void *self) {
    cei_tree_node *stack[HEIGHT_LIMIT];
    int count = 0;
    if (tree->root) stack[count++] = tree->root;
    while (count) {
        cei_tree_node *node = stack[--count];
        if (!cpBBIntersects(node->bounds, bounds)) continue;
        if (node->height) {
            stack[count++] = node->children[1];
            stack[count++] = node->children[0];
        } else {
            visit(self, node);
        }
    }
}

void cei_tree_sweep(const cei_tree *tree, cpBB bounds, cpVect delta, const double *limit,
                    cei_visit visit, void *self) {
    const cpVect across = cpvperp(delta), reach = {fabs(across.x), fabs(across.y)};
    const cpVect centre = cpBBCenter(bounds), size = {bounds.r - bounds.l, bounds.t - bounds.b};
    cei_tree_node *stack[HEIGHT_LIMIT];
    int count = 0;
    if (tree->root) stack[count++] = tree->root;
    while (count) {
        cei_tree_node *node = stack[--count];
        const cpBB box = node->bounds, end = cpBBOffset(bounds, cpvmult(delta, *limit));
        if (!cpBBIntersects(box, cpBBMerge(bounds, end))) continue;
        const cpVect both = cpvadd(size, cpv(box.r - box.l, box.t - box.b));
        if (2 * fabs(cpvdot(cpvsub(cpBBCenter(box), centre), across)) > cpvdot(both, reach))
            continue;
        if (node->height) {
            cei_tree_node *const *children = node->children;
            const cpVect apart =
                cpvsub(cpBBCenter(children[1]->bounds), cpBBCenter(children[0]->bounds));
            const int near = cpvdot(apart, delta) < 0;
            stack[count++] = children[!near];
            stack[count++] = children[near];
        } else {
            visit(self, node);
        }
    }
}

typedef struct pair_search {
    cei_visit_pair visit;
    void *self;
} pair_search;

/* Without branches: whether two boxes in a pile overlap cannot be predicted side by side. */
static bool overlap(const cei_tree_node *a, const cei_tree_node *b) {
    return (a->bounds.l <= b->bounds.r) & (b->bounds.l <= a->bounds.r) &
           (a->bounds.b <= b->bounds.t) & (b->bounds.b <= a->bounds.t);
}

/* `a` and `b` overlap. */
static void find_between(const pair_search *search, cei_tree_node *a, cei_tree_node *b) {
    if (a->height < b->height) {
        cei_tree_node *taller = b;
        b = a;
        a = taller;
    }
    if (!a->height) {
        search->visit(search->self, a, b);
        return;
    }
    if (overlap(a->children[0], b)) find_between(search, a->children[0], b);
    if (overlap(a->children[1], b)) find_between(search, a->children[1], b);
}

static void find_within(const pair_search *search, const cei_tree_node *node) {
    if (!node->height) return;
    cei_tree_node *a = node->children[0], *b = node->children[1];
    find_within(search, a);
    if (overlap(a, b)) find_between(search, a, b);
    find_within(search, b);
}

void cei_tree_find_pairs(const cei_tree *a, const cei_tree *b, cei_visit_pair visit, void *self) {
    const pair_search search = {visit, self};
    if (!a->root || !b->root) return;
    if (a == b) {
        find_within(&search, a->root);
    } else if (overlap(a->root, b->root)) {
        find_between(&search, a->root, b->root);
    }
}
