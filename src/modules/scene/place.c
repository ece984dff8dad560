/* The calls that set and read where a node is. */
#include "state.h"

void cei_node_put(ce_scene *scene, cei_scene_node *node, ce_pose pose) {
    if (cei_poses_equal(&node->local.now, &pose)) return;
    if (!node->driven) node->local.shown = pose;
    node->local.shown.scale = pose.scale;
    node->local.now = pose;
    cei_node_touch(scene, node);
}

cei_poses cei_node_rebase(ce_scene *scene, cei_scene_node *node, cei_scene_node *parent,
                          bool driven) {
    const cei_poses *world = &cei_node_resolve(scene, node)->poses;
    const cei_poses *above = &cei_node_resolve(scene, parent)->poses;
    const ce_pose now = cei_pose_within(&above->now, &world->now);
    const ce_pose previous = cei_pose_within(&above->previous, &world->previous);
    if (!driven) return (cei_poses){now, now, previous};
    cei_poses local = node->local;
    local.now.scale = local.shown.scale = now.scale;
    local.previous.scale = previous.scale;
    return local;
}

static ce_result put_checked(ce_scene *scene, cei_scene_node *node, ce_pose pose) {
    if (!cei_pose_is_finite(pose))
        return cei_scene_keep(scene,
                              ce_fail(CE_ERROR_ARGUMENT, "the pose for the node '%s' is not finite",
                                      cei_node_label(node)));
    cei_node_put(scene, node, pose);
    return CE_OK;
}

static ce_result edit_undriven(ce_scene *scene, ce_node handle, cei_scene_node **node) {
    CEI_SCENE_TRY(scene, cei_node_edit(scene, handle, node));
    if (!(*node)->driven) return CE_OK;
    return cei_scene_keep(scene,
                          ce_fail(CE_ERROR_STATE, "the node '%s' is driven: move what drives it",
                                  cei_node_label(*node)));
}

static ce_result put_at(ce_scene *scene, cei_scene_node *node, ce_vec2 position) {
    const ce_pose *now = &node->local.now;
    return put_checked(scene, node, (ce_pose){position, now->rotation, now->scale});
}

ce_result ce_node_set_pose(ce_scene *scene, ce_node node, ce_pose pose) {
    cei_scene_node *found = NULL;
    CE_TRY(edit_undriven(scene, node, &found));
    return put_checked(scene, found, pose);
}

ce_result ce_node_set_position(ce_scene *scene, ce_node node, ce_vec2 position) {
    cei_scene_node *found = NULL;
    CE_TRY(edit_undriven(scene, node, &found));
    return put_at(scene, found, position);
}

ce_result ce_node_set_rotation(ce_scene *scene, ce_node node, float rotation) {
    cei_scene_node *found = NULL;
    CE_TRY(edit_undriven(scene, node, &found));
    const ce_pose *now = &found->local.now;
    return put_checked(scene, found, (ce_pose){now->position, rotation, now->scale});
}

ce_result ce_node_set_scale(ce_scene *scene, ce_node node, ce_vec2 scale) {
    cei_scene_node *found = NULL;
    CEI_SCENE_TRY(scene, cei_node_edit(scene, node, &found));
    ce_pose pose = found->local.now;
    pose.scale = scale;
    return put_checked(scene, found, pose);
}

ce_result ce_node_set_flips(ce_scene *scene, ce_node node, unsigned flips) {
    cei_scene_node *found = NULL;
    CEI_SCENE_TRY(scene, cei_node_edit(scene, node, &found));
    const ce_vec2 scale = found->local.now.scale;
    return ce_node_set_scale(scene, node,
                             (ce_vec2){copysignf(scale.x, flips & CE_FLIP_X ? -1 : 1),
                                       copysignf(scale.y, flips & CE_FLIP_Y ? -1 : 1)});
}

ce_result ce_node_move(ce_scene *scene, ce_node node, ce_vec2 offset) {
    cei_scene_node *found = NULL;
    CE_TRY(edit_undriven(scene, node, &found));
    return put_at(scene, found, ce_vec2_add(found->local.now.position, offset));
}

ce_result ce_node_teleport(ce_scene *scene, ce_node node, ce_vec2 position) {
    CE_TRY(ce_node_set_position(scene, node, position));
    cei_scene_node *found = cei_node_of(scene, node);
    found->jumped = true;
    cei_node_touch(scene, found);
    return CE_OK;
}

ce_result ce_node_get_pose(ce_scene *scene, ce_node node, ce_pose *pose) {
    CEI_REQUIRE(pose);
    cei_scene_node *found = NULL;
    CE_TRY(cei_node_read(scene, node, &found));
    *pose = found->local.now;
    if (!found->driven) return CE_OK;
    *pose = cei_node_rebase(scene, found, &scene->nodes.items[found->parent], false).now;
    pose->scale = found->local.now.scale;
    return CE_OK;
}

ce_result ce_node_get_world_pose(ce_scene *scene, ce_node node, ce_pose *pose) {
    CEI_REQUIRE(pose);
    cei_scene_node *found = NULL;
    CE_TRY(cei_node_read(scene, node, &found));
    *pose = cei_node_resolve(scene, found)->poses.now;
    return CE_OK;
}

ce_result ce_node_get_shown_pose(ce_scene *scene, ce_node node, ce_pose *pose, ce_pose *previous) {
    cei_scene_node *found = NULL;
    CE_TRY(cei_node_read(scene, node, &found));
    const cei_poses *world = &cei_node_resolve(scene, found)->poses;
    if (pose) *pose = world->shown;
    if (previous) *previous = world->previous;
    return CE_OK;
}

ce_result ce_node_set_order(ce_scene *scene, ce_node node, ce_node_order order) {
    cei_scene_node *found = NULL;
    CEI_SCENE_TRY(scene, cei_node_edit(scene, node, &found));
    if (order.layer != found->order.layer || order.y_sort != found->order.y_sort)
        cei_node_touch(scene, found);
    found->order = order;
    return CE_OK;
}

ce_result ce_node_set_hidden(ce_scene *scene, ce_node node, bool hidden) {
    cei_scene_node *found = NULL;
    CEI_SCENE_TRY(scene, cei_node_edit(scene, node, &found));
    if (hidden != found->hidden) cei_node_touch(scene, found);
    found->hidden = hidden;
    return CE_OK;
}
