#include "world.h"

static bool has_motor(ce_joint_kind kind) {
    return kind == CE_JOINT_HINGE || kind == CE_JOINT_WHEEL;
}

static bool has_axis(ce_joint_kind kind) {
    return kind == CE_JOINT_SLIDER || kind == CE_JOINT_WHEEL;
}

static ce_result check_motor(ce_joint_kind kind, float speed, float torque) {
    if (!has_motor(kind)) return ce_fail(CE_ERROR_ARGUMENT, "only a hinge or a wheel has a motor");
    CE_TRY(cei_check_range(speed, -CEI_SPIN_LIMIT, CEI_SPIN_LIMIT, "the motor's speed"));
    return cei_check_range(torque, 0, INFINITY, "the motor's torque");
}

static ce_result check(const ce_physics *world, const ce_joint_desc *desc) {
    const double extent = CE_PHYSICS_EXTENT;
    CE_TRY(cei_check_range(desc->kind, CE_JOINT_HINGE, CE_JOINT_GRAB, "the joint's kind"));
    CE_TRY(cei_check_vector(desc->anchor, extent, "the anchor"));
    CE_TRY(cei_check_vector(desc->other_anchor, extent, "the other anchor"));
    CE_TRY(cei_check_vector(desc->axis, extent, "the axis"));
    CE_TRY(cei_check_range(desc->length, 0, extent, "the length"));
    CE_TRY(cei_check_range(desc->min, -extent, extent, "the lower limit"));
    CE_TRY(cei_check_range(desc->max, desc->min, extent, "the upper limit"));
    CE_TRY(cei_check_range(desc->frequency, 0, 1.001 / (6 * world->steps.dt), "the frequency"));
    CE_TRY(cei_check_range(desc->damping_ratio, 0, 1000, "the damping ratio"));
    CE_TRY(cei_check_range(desc->max_force, 0, INFINITY, "the greatest force"));
    if (desc->motor_speed != 0 || desc->motor_torque != 0)
        CE_TRY(check_motor(desc->kind, desc->motor_speed, desc->motor_torque));
    if (has_axis(desc->kind) && cei_length(cei_vector(desc->axis)) < 1e-6)
        return ce_fail(CE_ERROR_ARGUMENT, "a slider or a wheel needs an axis");
    if ((desc->min != 0 || desc->max != 0) && !has_axis(desc->kind) && desc->kind != CE_JOINT_HINGE)
        return ce_fail(CE_ERROR_ARGUMENT, "only a hinge, a slider or a wheel has limits");
    if (desc->kind == CE_JOINT_GRAB && desc->other.id)
        return ce_fail(CE_ERROR_ARGUMENT, "a grab has no other body");
    return CE_OK;
}

static ce_joint_desc with_defaults(const ce_physics *world, ce_joint_desc desc,
                                   const cei_body *body) {
    if (cei_joint_has_two_anchors(desc.kind) && desc.length == 0)
        desc.length = (float)cei_apart(cei_vector(desc.anchor), cei_vector(desc.other_anchor));
    if ((desc.kind == CE_JOINT_SPRING || desc.kind == CE_JOINT_WHEEL) && desc.frequency == 0)
        desc.frequency = (float)cei_min(4, 1 / (6 * world->steps.dt));
    if (desc.kind == CE_JOINT_GRAB && desc.max_force == 0)
        desc.max_force = (float)(5e4 * body->mass);
    return desc;
}

ce_result ce_joint_create(ce_physics *world, const ce_joint_desc *desc, ce_joint *joint) {
    if (joint) *joint = (ce_joint){0};
    CEI_REQUIRE_AS(desc, "the joint's description");
    CEI_EDIT(cei_body, body, world, CEI_BODY, desc->body);
    cei_body *other = world->bodies.slots.items;
    if (desc->other.id) {
        CEI_FIND(cei_body, found, world, CEI_BODY, desc->other);
        other = found;
    }
    CE_TRY(check(world, desc));
    if (body == other) return ce_fail(CE_ERROR_ARGUMENT, "a joint needs two different bodies");
    if (body->type != CE_BODY_DYNAMIC && other->type != CE_BODY_DYNAMIC)
        return ce_fail(CE_ERROR_ARGUMENT, "a joint needs a dynamic body");

    CE_TRY(cei_physics_check_room(world, CEI_JOINT));
    const ce_joint_desc settled = with_defaults(world, *desc, body);
    cei_joint *made = NULL;
    CE_TRY(cei_joints_add(&world->joints, &world->bodies, &settled, &made));
    if (joint) joint->id = made->handle;
    return CE_OK;
}

ce_result ce_joint_destroy(ce_physics *world, ce_joint joint) {
    if (!joint.id) return CE_OK;
    CEI_EDIT(cei_joint, found, world, CEI_JOINT, joint);
    cei_joints_remove(&world->joints, &world->bodies, found);
    return CE_OK;
}

bool ce_joint_exists(const ce_physics *world, ce_joint joint) {
    return cei_physics_peek(world, CEI_JOINT, joint.id);
}

ce_result ce_joint_get_desc(const ce_physics *world, ce_joint joint, ce_joint_desc *desc) {
    CEI_REQUIRE_AS(desc, "the place for the description");
    *desc = (ce_joint_desc){0};
    CEI_FIND(const cei_joint, found, world, CEI_JOINT, joint);
    const cei_body *other = &world->bodies.slots.items[found->bodies[0]];
    const cei_body *body = &world->bodies.slots.items[found->bodies[1]];
    *desc = found->desc;
    desc->anchor = cei_vec2(cei_body_to_world(body, found->anchors[1]));
    desc->other_anchor = cei_vec2(cei_body_to_world(other, found->anchors[0]));
    desc->axis = cei_vec2(cei_rotate(found->axis, other->turn));
    return CE_OK;
}

ce_result ce_joint_set_motor(ce_physics *world, ce_joint joint, float speed, float torque) {
    CEI_SET(cei_joint, found, world, CEI_JOINT, joint);
    CEI_PHYSICS_TRY(world, check_motor(found->desc.kind, speed, torque));
    if (found->desc.motor_speed == speed && found->desc.motor_torque == torque) return CE_OK;
    found->desc.motor_speed = speed;
    found->desc.motor_torque = torque;
    cei_joint_wake(&world->bodies, found);
    return CE_OK;
}

ce_result ce_joint_set_target(ce_physics *world, ce_joint joint, ce_vec2 target) {
    CEI_SET(cei_joint, found, world, CEI_JOINT, joint);
    if (found->desc.kind != CE_JOINT_GRAB)
        return cei_physics_keep(
            world, ce_fail(CE_ERROR_ARGUMENT, "%s: only a grab has a target", __func__));
    CEI_PHYSICS_TRY(world, cei_check_vector(target, CE_PHYSICS_EXTENT, "the target"));
    found->anchors[0] = cei_vector(target);
    cei_joint_wake(&world->bodies, found);
    return CE_OK;
}

ce_result ce_joint_get_force(const ce_physics *world, ce_joint joint, float *force) {
    CEI_FIND(const cei_joint, found, world, CEI_JOINT, joint);
    CEI_REQUIRE_AS(force, "the place for the force");
    *force = (float)found->force;
    return CE_OK;
}
