/* Slots, handles, and the links between nodes. */
#include "animator.h"

#include <string.h>

ce_result cei_node_read(const ce_scene *scene, ce_node handle, cei_scene_node **node) {
    CEI_REQUIRE_AS(scene, "the scene");
    *node = cei_node_of(scene, handle);
    return *node ? CE_OK : cei_slot_refuse(&scene->nodes.table, handle.id, "node", "scene");
}

ce_result cei_node_edit(const ce_scene *scene, ce_node handle, cei_scene_node **node) {
    CE_TRY(cei_scene_check_edit(scene));
    return cei_node_read(scene, handle, node);
}

/* The null handle is slot 0. */
static ce_result find_slot(const ce_scene *scene, ce_node handle, uint32_t *slot) {
    cei_scene_node *node = scene->nodes.items;
    if (handle.id) CE_TRY(cei_node_read(scene, handle, &node));
    *slot = cei_node_slot(scene, node);
    return CE_OK;
}

uint32_t cei_node_walk(const ce_scene *scene, uint32_t root, uint32_t at, bool descend) {
    const cei_scene_node *nodes = scene->nodes.items;
    if (descend && nodes[at].first_child) return nodes[at].first_child;
    while (at != root && !nodes[at].next) at = nodes[at].parent;
    return at == root ? 0 : nodes[at].next;
}

static void join_parent(cei_scene_node *nodes, uint32_t slot, uint32_t parent) {
    const uint32_t first = nodes[parent].first_child;
    const uint32_t last = first ? nodes[first].previous : slot;
    nodes[slot].parent = parent;
    nodes[slot].previous = last;
    nodes[slot].next = 0;
    *(first ? &nodes[last].next : &nodes[parent].first_child) = slot;
    if (first) nodes[first].previous = slot;
}

static void leave_parent(cei_scene_node *nodes, uint32_t slot) {
    const cei_scene_node *node = &nodes[slot];
    uint32_t *first = &nodes[node->parent].first_child;
    nodes[node->next ? node->next : *first].previous = node->previous;
    *(*first == slot ? first : &nodes[node->previous].next) = node->next;
}

static ce_result provide_free_slot(ce_scene *scene) {
    if (ce_scene_count_nodes(scene) == CE_NODE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a scene holds at most %d nodes", CE_NODE_LIMIT);
    CE_TRY(cei_slot_reserve(&scene->nodes.table, scene->allocator, sizeof(cei_scene_node)));
    const size_t count = scene->nodes.live + 1;
    CE_TRY(CE_RESERVE(scene->allocator, &scene->index.entries, count));
    CE_TRY(CE_RESERVE(scene->allocator, &scene->changed, count));
    CE_TRY(CE_RESERVE(scene->allocator, &scene->unplaced, count));
    return CE_RESERVE(scene->allocator, &scene->visible, count);
}

ce_result ce_node_create(ce_scene *scene, const ce_node_desc *desc, ce_node *node) {
    const ce_node_desc given = desc ? *desc : (ce_node_desc){0};
    if (node) node->id = 0;
    CE_TRY(cei_scene_check_edit(scene));
    ce_pose pose = {given.position, given.rotation, given.scale};
    if (pose.scale.x == 0 && pose.scale.y == 0) pose.scale = (ce_vec2){1, 1};
    if (!cei_pose_is_finite(pose))
        return ce_fail(CE_ERROR_ARGUMENT, "the pose of the new node is not finite");
    uint32_t parent = 0;
    CE_TRY(find_slot(scene, given.parent, &parent));
    CE_TRY(provide_free_slot(scene));
    char *name = given.name ? ce_copy_string(scene->allocator, given.name) : NULL;
    if (given.name && !name) return CE_ERROR_MEMORY;

    const uint32_t slot = cei_slot_add(&scene->nodes.table);
    cei_scene_node *made = &scene->nodes.items[slot];
    made->serial = ++scene->serials;
    made->order = given.order;
    made->local = (cei_poses){pose, pose, pose};
    made->hidden = given.hidden;
    made->jumped = true;
    made->name = name;
    made->user = given.user;
    join_parent(scene->nodes.items, slot, parent);
    cei_node_touch(scene, made);
    if (node) *node = cei_node_handle(scene, slot);
    return CE_OK;
}

void cei_node_empty(ce_scene *scene, cei_scene_node *node) {
    cei_node_lose_driver(node);
    cei_content_free(&node->content, scene);
    cei_animator_free(scene, node->animator);
    cei_block_free(scene, node->name);
}

static void free_leaf(ce_scene *scene, uint32_t slot) {
    cei_scene_node *node = &scene->nodes.items[slot];
    leave_parent(scene->nodes.items, slot);
    cei_quadtree_remove(&scene->index, slot);
    cei_node_empty(scene, node);
    *node = (cei_scene_node){node->handle, .changed = node->changed, .unplaced = node->unplaced};
    cei_slot_remove(&scene->nodes.table, slot);
}

ce_result ce_node_destroy(ce_scene *scene, ce_node node) {
    if (!node.id) return CE_OK;
    cei_scene_node *root = NULL;
    CE_TRY(cei_node_edit(scene, node, &root));
    const cei_scene_node *nodes = scene->nodes.items;
    for (uint32_t at = cei_node_slot(scene, root); root->serial;) {
        while (nodes[at].first_child) at = nodes[at].first_child;
        const uint32_t parent = nodes[at].parent;
        free_leaf(scene, at);
        at = parent;
    }
    return CE_OK;
}

bool ce_node_exists(const ce_scene *scene, ce_node node) {
    return scene && cei_node_of(scene, node);
}

ce_result ce_node_get_info(const ce_scene *scene, ce_node node, ce_node_info *info) {
    CEI_REQUIRE(info);
    cei_scene_node *found = NULL;
    CE_TRY(cei_node_read(scene, node, &found));
    *info = (ce_node_info){.name = found->name ? found->name : "",
                           .parent = cei_node_handle(scene, found->parent),
                           .first_child = cei_node_handle(scene, found->first_child),
                           .next_sibling = cei_node_handle(scene, found->next),
                           .order = found->order,
                           .hidden = found->hidden,
                           .driven = found->driven,
                           .user = found->user};
    return CE_OK;
}

ce_result ce_scene_get_nodes(const ce_scene *scene, ce_node *nodes, size_t capacity,
                             size_t *count) {
    CEI_REQUIRE(count);
    *count = ce_scene_count_nodes(scene);
    CEI_REQUIRE(scene);
    if (capacity) CEI_REQUIRE(nodes);
    uint32_t at = 0;
    for (size_t i = 0; i < capacity && (at = cei_node_walk(scene, 0, at, true)); i++)
        nodes[i] = cei_node_handle(scene, at);
    return CE_OK;
}

ce_result ce_node_find(const ce_scene *scene, ce_node root, const char *name, ce_node *found) {
    CEI_REQUIRE(found);
    found->id = 0;
    CEI_REQUIRE(scene);
    CEI_REQUIRE(name);
    uint32_t top = 0;
    CE_TRY(find_slot(scene, root, &top));
    const cei_scene_node *nodes = scene->nodes.items;
    uint32_t at = top;
    while (!nodes[at].name || strcmp(nodes[at].name, name) != 0) {
        at = cei_node_walk(scene, top, at, true);
        if (!at)
            return ce_fail(CE_ERROR_NOT_FOUND, "there is no node '%s' within '%s'", name,
                           top ? cei_node_label(&nodes[top]) : "the scene");
    }
    *found = cei_node_handle(scene, at);
    return CE_OK;
}

static bool is_within(const cei_scene_node *nodes, uint32_t at, uint32_t ancestor) {
    if (!nodes[ancestor].first_child) return at == ancestor;
    while (at && at != ancestor) at = nodes[at].parent;
    return at != 0;
}

static ce_result keep_world(ce_scene *scene, cei_scene_node *node, cei_scene_node *parent) {
    const cei_poses local = cei_node_rebase(scene, node, parent, node->driven);
    const ce_vec2 scale = parent->world.poses.now.scale;
    if (scale.x == 0 || scale.y == 0 || !cei_pose_is_finite(local.now))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "'%s' cannot keep its world pose within '%s', whose scale is (%g, %g)",
                       cei_node_label(node), cei_node_label(parent), (double)scale.x,
                       (double)scale.y);
    node->local = local;
    return CE_OK;
}

static ce_result set_parent(ce_scene *scene, ce_node node, ce_node parent, ce_node_keep keep) {
    cei_scene_node *child = NULL;
    CE_TRY(cei_node_edit(scene, node, &child));
    if ((unsigned)keep > CE_NODE_KEEP_LOCAL)
        return ce_fail(CE_ERROR_ARGUMENT, "the pose to keep, %d, is unknown", (int)keep);
    cei_scene_node *nodes = scene->nodes.items;
    const uint32_t slot = cei_node_slot(scene, child);
    uint32_t above = 0;
    CE_TRY(find_slot(scene, parent, &above));
    if (is_within(nodes, above, slot))
        return ce_fail(CE_ERROR_ARGUMENT, "making '%s' a child of '%s' would form a cycle",
                       cei_node_label(child), cei_node_label(&nodes[above]));
    if (above != child->parent) {
        if (keep == CE_NODE_KEEP_WORLD) CE_TRY(keep_world(scene, child, &nodes[above]));
        child->jumped |= keep == CE_NODE_KEEP_LOCAL && !child->driven;
        cei_node_touch(scene, child);
    }
    leave_parent(nodes, slot);
    join_parent(nodes, slot, above);
    return CE_OK;
}

ce_result ce_node_set_parent(ce_scene *scene, ce_node node, ce_node parent, ce_node_keep keep) {
    CEI_SCENE_TRY(scene, set_parent(scene, node, parent, keep));
    return CE_OK;
}
