#include "tree.h"

#include <stdbool.h>

/* How much siblings may differ in height. Strict balance would pair boxes that are far apart. */
enum {
    SLACK = 4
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

/* Swaps a child with one of its sibling's: to restore balance, or else to take less space. */
static void rotate(cei_tree_node *branch) {
    cei_tree_node **children = branch->children;
    const bool unbalanced = abs(children[0]->height - children[1]->height) > SLACK;
    double best = unbalanced ? -INFINITY : 0;
    int chosen = -1;
    for (int i = 0; i < 4; i++) {
        const cei_tree_node *host = children[i / 2], *sinks = children[!(i / 2)];
        if (!host->height) continue;
        const cei_tree_node *rises = host->children[i % 2], *stays = host->children[!(i % 2)];
        const int height = 1 + (sinks->height > stays->height ? sinks->height : stays->height);
        const bool allowed = unbalanced
                                 ? host->height > sinks->height && rises->height >= stays->height
                                 : abs(sinks->height - stays->height) <= SLACK &&
                                       abs(height - rises->height) <= SLACK;
        if (!allowed) continue;
        const double gain = girth(host->bounds) - girth(cpBBMerge(sinks->bounds, stays->bounds));
        if (gain > best) best = gain, chosen = i;
    }
    if (chosen < 0) return;
    cei_tree_node *host = children[chosen / 2], *sinks = children[!(chosen / 2)];
    adopt(branch, !(chosen / 2), host->children[chosen % 2]);
    adopt(host, chosen % 2, sinks);
    refit(host);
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

/* Without branches: whether two boxes overlap cannot be predicted side by side. */
static bool overlap(const cpBB *a, const cpBB *b) {
    return (a->l <= b->r) & (b->l <= a->r) & (a->b <= b->t) & (b->b <= a->t);
}

typedef struct search {
    cpBB bounds; /* For a sweep, of all the way that is left. */
    cei_visit visit;
    void *self;

    cpBB start;
    cpVect delta;
    const double *limit;
} search;

static void query_below(const search *query, cei_tree_node *node) {
    if (!node->height) {
        query->visit(query->self, node);
        return;
    }
    for (int i = 0; i < 2; i++)
        if (overlap(&node->children[i]->bounds, &query->bounds))
            query_below(query, node->children[i]);
}

void cei_tree_query(const cei_tree *tree, cpBB bounds, cei_visit visit, void *self) {
    const search query = {.bounds = bounds, .visit = visit, .self = self};
    if (tree->root && overlap(&tree->root->bounds, &bounds)) query_below(&query, tree->root);
}

static void aim(search *sweep) {
    const cpBB end = cpBBOffset(sweep->start, cpvmult(sweep->delta, *sweep->limit));
    sweep->bounds = cpBBMerge(sweep->start, end);
}

/* Whether a box lies wholly to one side of the way. */
static bool is_beside(const search *sweep, cpBB box) {
    const cpBB start = sweep->start;
    const cpVect apart = cpvsub(cpBBCenter(box), cpBBCenter(start));
    return 2 * fabs(cpvcross(apart, sweep->delta)) >
           (box.r - box.l + start.r - start.l) * fabs(sweep->delta.y) +
               (box.t - box.b + start.t - start.b) * fabs(sweep->delta.x);
}

/* `node` overlaps the sweep's bounds. */
static void sweep_below(search *sweep, cei_tree_node *node) {
    if (is_beside(sweep, node->bounds)) return;
    if (!node->height) {
        sweep->visit(sweep->self, node);
        aim(sweep);
        return;
    }
    cei_tree_node *first = node->children[0], *second = node->children[1];
    if (cpvdot(cpvsub(cpBBCenter(second->bounds), cpBBCenter(first->bounds)), sweep->delta) < 0) {
        first = node->children[1];
        second = node->children[0];
    }
    if (overlap(&first->bounds, &sweep->bounds)) sweep_below(sweep, first);
    if (overlap(&second->bounds, &sweep->bounds)) sweep_below(sweep, second);
}

void cei_tree_sweep(const cei_tree *tree, cpBB bounds, cpVect delta, const double *limit,
                    cei_visit visit, void *self) {
    search sweep = {.visit = visit, .self = self, .start = bounds, .delta = delta, .limit = limit};
    aim(&sweep);
    if (tree->root && overlap(&tree->root->bounds, &sweep.bounds)) sweep_below(&sweep, tree->root);
}

typedef struct pair_search {
    cei_visit_pair visit;
    void *self;
} pair_search;

/* `a` and `b` overlap. */
static void find_between(const pair_search *pairs, cei_tree_node *a, cei_tree_node *b) {
    if (b->height && (!a->height || girth(a->bounds) < girth(b->bounds))) {
        cei_tree_node *larger = b;
        b = a;
        a = larger;
    }
    if (!a->height) {
        pairs->visit(pairs->self, a, b);
        return;
    }
    if (overlap(&a->children[0]->bounds, &b->bounds)) find_between(pairs, a->children[0], b);
    if (overlap(&a->children[1]->bounds, &b->bounds)) find_between(pairs, a->children[1], b);
}

static void find_within(const pair_search *pairs, const cei_tree_node *node) {
    if (!node->height) return;
    cei_tree_node *a = node->children[0], *b = node->children[1];
    find_within(pairs, a);
    if (overlap(&a->bounds, &b->bounds)) find_between(pairs, a, b);
    find_within(pairs, b);
}

void cei_tree_find_pairs(const cei_tree *a, const cei_tree *b, cei_visit_pair visit, void *self) {
    const pair_search pairs = {visit, self};
    if (!a->root || !b->root) return;
    if (a == b) {
        find_within(&pairs, a->root);
    } else if (overlap(&a->root->bounds, &b->root->bounds)) {
        find_between(&pairs, a->root, b->root);
    }
}
