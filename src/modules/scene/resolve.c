/* Works out world poses, only for nodes that changed and only when they are needed. */
#include "state.h"

#include <limits.h>

void cei_node_unplace(ce_scene *scene, cei_scene_node *node) {
    if (!node->unplaced)
        scene->unplaced.items[scene->unplaced.count++] = cei_node_slot(scene, node);
    node->unplaced = true;
}

void cei_node_touch(ce_scene *scene, cei_scene_node *node) {
    const uint32_t root = cei_node_slot(scene, node);
    for (uint32_t at = root; at;) {
        node = &scene->nodes.items[at];
        const bool was_current = !node->stale;
        if (!node->changed) scene->changed.items[scene->changed.count++] = at;
        node->stale = node->changed = true;
        at = cei_node_walk(scene, root, at, was_current);
    }
}

static ce_pose place(const cei_scene_node *node, const ce_pose *parent, const ce_pose *local) {
    ce_pose world = cei_pose_compose(parent, local);
    if (node->driven) world = (ce_pose){local->position, local->rotation, world.scale};
    return world;
}

/* It rounds the way from the parent and not the sum, so that a parent's parts move as one. Returns
 * what was taken off. */
static ce_vec2 snap(const cei_scene_node *node, const ce_pose *parent, const ce_pose *local,
                    float grid, ce_vec2 *position) {
    const ce_vec2 way = node->driven ? local->position : cei_pose_turn(parent, local->position);
    const ce_vec2 whole = {cei_snap(way.x, grid), cei_snap(way.y, grid)};
    *position = node->driven ? whole : ce_vec2_add(parent->position, whole);
    return ce_vec2_subtract(way, whole);
}

/* Gliding into its mirror image would squash it flat on the way. */
static ce_pose previous_of(const cei_scene_node *node) {
    const ce_pose *shown = &node->local.shown;
    ce_pose previous = node->jumped ? *shown : node->local.previous;
    if (previous.scale.x * shown->scale.x < 0) previous.scale.x = -previous.scale.x;
    if (previous.scale.y * shown->scale.y < 0) previous.scale.y = -previous.scale.y;
    return previous;
}

static int add_layers(int a, int b) {
    const int64_t sum = (int64_t)a + b;
    return sum > INT_MAX ? INT_MAX : sum < INT_MIN ? INT_MIN : (int)sum;
}

static void resolve_one(ce_scene *scene, cei_scene_node *node) {
    const cei_resolved *parent = &scene->nodes.items[node->parent].world;
    const cei_poses *above = &parent->poses, *local = &node->local;
    const ce_pose previous = previous_of(node);
    cei_resolved *world = &node->world;
    cei_poses *poses = &world->poses;

    poses->now = place(node, &above->now, &local->now);
    const bool lags = node->driven || !cei_poses_equal(&above->shown, &above->now);
    poses->shown = lags ? place(node, &above->shown, &local->shown) : poses->now;
    poses->previous = place(node, &above->previous, &previous);
    if (scene->snap > 0) {
        snap(node, &above->previous, &previous, scene->snap, &poses->previous.position);
        world->rounding =
            snap(node, &above->shown, &local->shown, scene->snap, &poses->shown.position);
        if (!node->driven) world->rounding = ce_vec2_add(world->rounding, parent->rounding);
    }
    world->layer = add_layers(parent->layer, node->order.layer);
    world->sort_y = node->order.y_sort ? poses->shown.position.y : parent->sort_y;
    world->sort_group = node->order.y_sort ? node->serial : parent->sort_group;
    world->hidden = node->hidden || parent->hidden;
    world->jumped = node->jumped || (parent->jumped && !node->driven);
    node->stale = false;
    if (node->content.kind) cei_node_unplace(scene, node);
}

const cei_resolved *cei_node_resolve(ce_scene *scene, cei_scene_node *node) {
    if (!node->stale) return &node->world;
    cei_scene_node *nodes = scene->nodes.items, *top = node;
    for (; nodes[top->parent].stale; top = &nodes[top->parent])
        nodes[top->parent].way_down = cei_node_slot(scene, top);
    for (; top != node; top = &nodes[top->way_down]) resolve_one(scene, top);
    resolve_one(scene, node);
    return &node->world;
}

void cei_scene_resolve(ce_scene *scene) {
    for (size_t i = 0; i < scene->changed.count; i++)
        cei_node_resolve(scene, &scene->nodes.items[scene->changed.items[i]]);
}

void cei_scene_remember(ce_scene *scene) {
    cei_scene_resolve(scene);
    for (size_t i = 0; i < scene->changed.count; i++) {
        cei_scene_node *node = &scene->nodes.items[scene->changed.items[i]];
        cei_poses *world = &node->world.poses;
        if (node->content.kind && !cei_poses_equal(&world->previous, &world->shown))
            cei_node_unplace(scene, node);
        world->previous = world->shown;
        node->local.previous = node->local.shown;
        node->changed = node->jumped = node->world.jumped = false;
    }
    scene->changed.count = 0;
}
