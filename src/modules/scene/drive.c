/* Nodes whose position and rotation come from outside. */
#include "animator.h"

static ce_result check(const cei_scene_node *node, const ce_drive *drive) {
    if (!cei_vec2_is_finite(drive->position) || !cei_vec2_is_finite(drive->previous_position) ||
        !isfinite(drive->rotation) || !isfinite(drive->previous_rotation))
        return ce_fail(CE_ERROR_ARGUMENT, "the drive of the node '%s' is not finite",
                       cei_node_label(node));
    if (drive->has_fraction && !(drive->fraction >= 0 && drive->fraction <= 1))
        return ce_fail(CE_ERROR_ARGUMENT, "the fraction for the node '%s', %g, is not from 0 to 1",
                       cei_node_label(node), (double)drive->fraction);
    return CE_OK;
}

static void put(ce_pose *pose, ce_vec2 position, float rotation) {
    pose->position = position;
    pose->rotation = rotation;
}

static void hand_back(ce_scene *scene, cei_scene_node *node) {
    cei_poses local = cei_node_rebase(scene, node, &scene->nodes.items[node->parent], false);
    local.now.scale = local.shown.scale = node->local.now.scale;
    local.previous.scale = node->local.previous.scale;
    if (!cei_pose_is_finite(local.now) || !cei_pose_is_finite(local.previous)) {
        ce_report_problem(scene->context,
                          ce_fail(CE_ERROR_ARGUMENT,
                                  "the node '%s' is out of its parent's reach, and goes to that",
                                  cei_node_label(node)));
        put(&local.now, (ce_vec2){0, 0}, 0);
        local.shown = local.previous = local.now;
    }
    node->local = local;
    node->driven = false;
    cei_node_touch(scene, node);
}

static void take(ce_scene *scene, cei_scene_node *node, const ce_drive *drive) {
    cei_poses local = node->local;
    put(&local.now, drive->position, drive->rotation);
    local.shown = local.now;
    if (!drive->has_fraction) {
        put(&local.previous, drive->previous_position, drive->previous_rotation);
    } else if (!drive->teleported) {
        const float back = ce_angle_difference(drive->rotation, drive->previous_rotation);
        if (drive->fraction < 1)
            put(&local.shown,
                ce_vec2_lerp(drive->previous_position, drive->position, drive->fraction),
                drive->rotation + (1 - drive->fraction) * back);
        if (!node->driven) {
            const ce_pose *previous = &cei_node_resolve(scene, node)->poses.previous;
            put(&local.previous, previous->position, previous->rotation);
        }
    }
    /* A body at rest costs its node nothing. */
    if (node->driven && !drive->teleported && cei_poses_equal(&local.now, &node->local.now) &&
        cei_poses_equal(&local.shown, &node->local.shown) &&
        cei_poses_equal(&local.previous, &node->local.previous))
        return;
    node->local = local;
    node->driven = true;
    node->jumped |= drive->teleported;
    cei_node_touch(scene, node);
}

void cei_node_lose_driver(cei_scene_node *node) {
    if (node->lost) {
        if (node->animator && node->animator->mover.self == node->driver)
            node->animator->mover = (ce_mover){0};
        node->lost(node->driver);
    }
    node->lost = NULL;
    node->driver = NULL;
}

ce_result ce_node_drive(ce_scene *scene, ce_node node, const ce_drive *drive) {
    cei_scene_node *found = NULL;
    CE_TRY(cei_node_edit(scene, node, &found));
    if (drive) {
        CE_TRY(check(found, drive));
        if (drive->self != found->driver) cei_node_lose_driver(found);
        found->lost = drive->lost;
        found->driver = drive->self;
        take(scene, found, drive);
    } else if (found->driven) {
        cei_node_lose_driver(found);
        hand_back(scene, found);
    }
    return CE_OK;
}
