#include "tree.h"

#include "base/memory.h"

#include <string.h>

enum {
    ITEM_BITS = 32,
    KEY_BITS = 64 + ITEM_BITS /* The item comes last, and tells equal boxes apart. */
};

typedef struct key {
    uint64_t place;
    uint32_t item;
} key;

/* The middle of a span in quarters of a pixel, with a zero between each two bits. */
static uint64_t spread(float from, float to) {
    uint64_t bits = (uint64_t)(int64_t)cei_clamp(2.0 * from + 2.0 * to + 0x1p27, 0, 0x1p28 - 1);
    bits = (bits | bits << 16) & UINT64_C(0x0000ffff0000ffff);
    bits = (bits | bits << 8) & UINT64_C(0x00ff00ff00ff00ff);
    bits = (bits | bits << 4) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits = (bits | bits << 2) & UINT64_C(0x3333333333333333);
    return (bits | bits << 1) & UINT64_C(0x5555555555555555);
}

/* Boxes of very different sizes go in different branches, or a wall would widen all above it. */
static key key_of(const cei_tree_node *leaf) {
    const cei_tree_box box = leaf->box;
    double size = cei_max(box.right - box.left, box.bottom - box.top);
    uint64_t rank = 0;
    for (; size > 128 && rank < 7; rank++) size /= 8;
    return (key){rank << 56 | spread(box.top, box.bottom) << 1 | spread(box.left, box.right),
                 leaf->children[1]};
}

static uint32_t bit_of(key of, int bit) {
    return (bit < ITEM_BITS ? of.item >> bit : (uint32_t)(of.place >> (bit - ITEM_BITS))) & 1;
}

/* -1 if they are equal. */
static int highest_difference(key a, key b) {
    const bool elsewhere = a.place != b.place;
    uint64_t bits = elsewhere ? a.place ^ b.place : a.item ^ b.item;
    int bit = elsewhere ? ITEM_BITS : bits ? 0 : -1;
    for (int shift = 32; shift; shift /= 2) {
        const int by = bits >> shift ? shift : 0;
        bits >>= by;
        bit += by;
    }
    return bit;
}

static float least(float a, float b) {
    return a < b ? a : b;
}

static float most(float a, float b) {
    return a > b ? a : b;
}

/* Returns whether that changed it. */
static bool refit(cei_tree_node *nodes, cei_tree_node *branch) {
    const cei_tree_node *a = &nodes[branch->children[0]], *b = &nodes[branch->children[1]];
    const cei_tree_box old = branch->box;
    const cei_tree_box box = {least(a->box.left, b->box.left), least(a->box.top, b->box.top),
                              most(a->box.right, b->box.right), most(a->box.bottom, b->box.bottom)};
    const ce_physics_filter one = a->sieve.filter, two = b->sieve.filter;
    const cei_sieve sieve = {{one.categories & two.categories, one.ignores & two.ignores,
                              one.group == two.group ? one.group : 0},
                             a->sieve.body == b->sieve.body ? a->sieve.body : 0};
    const bool changed = (box.left != old.left) | (box.top != old.top) | (box.right != old.right) |
                         (box.bottom != old.bottom) |
                         (memcmp(&sieve, &branch->sieve, sizeof sieve) != 0);
    branch->box = box;
    branch->sieve = sieve;
    return changed;
}

static void refit_from(cei_tree_node *nodes, uint32_t branch) {
    while (branch && refit(nodes, &nodes[branch])) branch = nodes[branch].parent;
}

static uint32_t take_node(cei_tree *tree) {
    const uint32_t node = tree->first_free;
    if (node) {
        tree->first_free = tree->nodes.items[node].parent;
        return node;
    }
    if (!tree->nodes.count) tree->nodes.count = 1;
    return (uint32_t)tree->nodes.count++;
}

static void free_node(cei_tree *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->first_free;
    tree->first_free = node;
}

static void replace(cei_tree *tree, uint32_t old, uint32_t node) {
    cei_tree_node *nodes = tree->nodes.items;
    const uint32_t parent = nodes[node].parent = nodes[old].parent;
    *(parent ? &nodes[parent].children[nodes[parent].children[1] == old] : &tree->root) = node;
}

static void attach(cei_tree *tree, uint32_t leaf, key own) {
    cei_tree_node *nodes = tree->nodes.items;
    uint32_t sibling = tree->root;
    if (!sibling) {
        nodes[tree->root = leaf].parent = 0;
        return;
    }
    while (nodes[sibling].children[0])
        sibling = nodes[sibling].children[bit_of(own, nodes[sibling].bit)];
    const int bit = highest_difference(own, key_of(&nodes[sibling]));
    while (nodes[sibling].parent && nodes[nodes[sibling].parent].bit < bit)
        sibling = nodes[sibling].parent;

    const uint32_t branch = take_node(tree), side = bit_of(own, bit);
    replace(tree, sibling, branch);
    nodes[branch].bit = bit;
    nodes[branch].children[side] = leaf;
    nodes[branch].children[!side] = sibling;
    nodes[leaf].parent = nodes[sibling].parent = branch;
    refit(nodes, &nodes[branch]);
    refit_from(nodes, nodes[branch].parent);
}

static void detach(cei_tree *tree, uint32_t leaf) {
    cei_tree_node *nodes = tree->nodes.items;
    const uint32_t branch = nodes[leaf].parent;
    if (!branch) {
        tree->root = 0;
        return;
    }
    const uint32_t sibling = nodes[branch].children[nodes[branch].children[0] == leaf];
    replace(tree, branch, sibling);
    free_node(tree, branch);
    refit_from(nodes, nodes[sibling].parent);
}

ce_result cei_tree_reserve(cei_tree *tree, const ce_allocator *allocator, size_t leaves) {
    return CE_RESERVE(allocator, &tree->nodes, 2 * leaves);
}

uint32_t cei_tree_insert(cei_tree *tree, uint32_t item, cei_tree_box box, cei_sieve sieve) {
    const uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (cei_tree_node){box, sieve, .children = {0, item}};
    attach(tree, leaf, key_of(&tree->nodes.items[leaf]));
    tree->leaf_count++;
    return leaf;
}

void cei_tree_remove(cei_tree *tree, uint32_t leaf) {
    detach(tree, leaf);
    free_node(tree, leaf);
    tree->leaf_count--;
}

void cei_tree_move(cei_tree *tree, uint32_t leaf, cei_tree_box box, cei_sieve sieve) {
    cei_tree_node *nodes = tree->nodes.items, *node = &nodes[leaf];
    const key old = key_of(node);
    node->box = box;
    node->sieve = sieve;
    const key own = key_of(node);
    if (!node->parent || highest_difference(old, own) < nodes[node->parent].bit) {
        refit_from(nodes, node->parent);
    } else {
        detach(tree, leaf);
        attach(tree, leaf, own);
    }
}

void cei_tree_clear(cei_tree *tree) {
    tree->nodes.count = tree->leaf_count = 0;
    tree->root = tree->first_free = 0;
}

ce_result cei_tree_copy(cei_tree *to, const cei_tree *from, const ce_allocator *allocator) {
    to->root = from->root;
    to->first_free = from->first_free;
    to->leaf_count = from->leaf_count;
    return CEI_COPY(allocator, &to->nodes, &from->nodes);
}

/* The box of all the way that is left. */
static cei_tree_box aim(const cei_search *search) {
    if (!search->limit) return cei_tree_box_of(search->bounds);
    return cei_tree_box_of(
        cei_bounds_stretch(search->bounds, cei_scale(search->delta, *search->limit)));
}

/* Whether a box lies wholly to one side of a sweep's way. */
static bool is_beside(const cei_search *sweep, cei_tree_box box) {
    const cei_bounds own = sweep->bounds, other = cei_tree_box_bounds(box);
    const cei_xy apart = cei_subtract(cei_bounds_centre(other), cei_bounds_centre(own));
    const cei_xy size =
        cei_add(cei_subtract(other.high, other.low), cei_subtract(own.high, own.low));
    return 2 * fabs(cei_cross(apart, sweep->delta)) >
           size.x * fabs(sweep->delta.y) + size.y * fabs(sweep->delta.x);
}

static bool is_sifted(const cei_sieve *own, const cei_sieve *other) {
    return cei_filters_part(own->filter, other->filter) || (own->body && own->body == other->body);
}

/* Each node on the stack overlaps the box. */
static void query(const cei_tree *tree, const cei_search *search, cei_visit_item visit,
                  void *self) {
    const cei_tree_node *nodes = tree->nodes.items;
    const cei_tree_box box = aim(search);
    const cei_sieve sieve = search->sieve;
    uint32_t stack[KEY_BITS + 2];
    stack[0] = tree->root;
    for (size_t count = cei_tree_boxes_overlap(&nodes[tree->root].box, &box); count;) {
        const cei_tree_node *node = &nodes[stack[--count]];
        if (is_sifted(&sieve, &node->sieve)) continue;
        if (!node->children[0]) {
            visit(self, node->children[1]);
            continue;
        }
        for (int i = 1; i >= 0; i--) {
            stack[count] = node->children[i];
            count += cei_tree_boxes_overlap(&nodes[node->children[i]].box, &box);
        }
    }
}

/* The nearer child goes first, since a hit there shortens the way. */
static void sweep(const cei_tree *tree, const cei_search *search, cei_visit_item visit,
                  void *self) {
    const cei_tree_node *nodes = tree->nodes.items;
    cei_tree_box box = aim(search);
    uint32_t stack[KEY_BITS + 2];
    stack[0] = tree->root;
    for (size_t count = 1; count;) {
        const cei_tree_node *node = &nodes[stack[--count]];
        if (!cei_tree_boxes_overlap(&node->box, &box) || is_sifted(&search->sieve, &node->sieve) ||
            is_beside(search, node->box))
            continue;
        if (!node->children[0]) {
            visit(self, node->children[1]);
            box = aim(search);
            continue;
        }
        const cei_xy between =
            cei_subtract(cei_bounds_centre(cei_tree_box_bounds(nodes[node->children[1]].box)),
                         cei_bounds_centre(cei_tree_box_bounds(nodes[node->children[0]].box)));
        const bool nearer = cei_dot(between, search->delta) < 0;
        stack[count++] = node->children[!nearer];
        stack[count++] = node->children[nearer];
    }
}

void cei_tree_search(const cei_tree *tree, const cei_search *search, cei_visit_item visit,
                     void *self) {
    if (tree->root) (search->limit ? sweep : query)(tree, search, visit, self);
}

void cei_boxes_search(const cei_tree_box *boxes, size_t count, const cei_search *search,
                      cei_visit_item visit, void *self) {
    cei_tree_box box = aim(search);
    for (uint32_t i = 0; i < count; i++) {
        if (!cei_tree_boxes_overlap(&boxes[i], &box)) continue;
        if (search->limit && is_beside(search, boxes[i])) continue;
        visit(self, i);
        if (search->limit) box = aim(search);
    }
}
