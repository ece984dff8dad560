#include "joint.h"

/* What a slider with no limits can travel. */
static const double open_travel = 4.0 * CE_PHYSICS_EXTENT;

static bool has_motor(ce_joint_kind kind) {
    return kind == CE_JOINT_HINGE || kind == CE_JOINT_WHEEL;
}

static bool has_two_anchors(ce_joint_kind kind) {
    return kind == CE_JOINT_ROD || kind == CE_JOINT_ROPE || kind == CE_JOINT_SPRING;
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
    CE_TRY(cei_check_range(desc->frequency, 0, 1.001 / (6 * world->dt), "the frequency"));
    CE_TRY(cei_check_range(desc->damping_ratio, 0, 1000, "the damping ratio"));
    CE_TRY(cei_check_range(desc->max_force, 0, INFINITY, "the greatest force"));
    if (desc->motor_speed != 0 || desc->motor_torque != 0)
        CE_TRY(check_motor(desc->kind, desc->motor_speed, desc->motor_torque));
    if (has_axis(desc->kind) && cpvlength(cei_vector(desc->axis)) < 1e-6)
        return ce_fail(CE_ERROR_ARGUMENT, "a slider or a wheel needs an axis");
    if ((desc->min != 0 || desc->max != 0) && !has_axis(desc->kind) && desc->kind != CE_JOINT_HINGE)
        return ce_fail(CE_ERROR_ARGUMENT, "only a hinge, a slider or a wheel has limits");
    if (desc->kind == CE_JOINT_GRAB && desc->other.id)
        return ce_fail(CE_ERROR_ARGUMENT, "a grab has no other body");
    return CE_OK;
}

static void add_part(cei_joint *joint, void *part) {
    joint->parts[joint->part_count++] = part;
}

/* Stiffness and damping follow the mass that the spring moves, so it is stable with any body. */
static double spring_force(cpConstraint *part, double distance) {
    cpDampedSpring *spring = (cpDampedSpring *)part;
    const cei_joint *joint = part->userData;
    const double dt = part->space->curr_dt;
    const double hertz = joint->desc.frequency > 0 ? joint->desc.frequency : fmin(4, 1 / (6 * dt));
    const double rate = 2 * CP_PI * hertz;
    spring->v_coef = 1 - exp(-2 * joint->desc.damping_ratio * rate * dt);
    return (spring->restLength - distance) * spring->nMass * rate * rate;
}

static void add_spring(cei_joint *joint, cpVect other_anchor, double length) {
    cpDampedSpring *spring = cpDampedSpringInit(&joint->own.extra.spring, joint->other, joint->body,
                                                other_anchor, joint->anchors[1], length, 0, 0);
    spring->springForceFunc = spring_force;
    add_part(joint, spring);
}

static void add_groove(cei_joint *joint) {
    const ce_joint_desc *desc = &joint->desc;
    const cpVect axis =
        cpvunrotate(cpvnormalize(cei_vector(desc->axis)), cpBodyGetRotation(joint->other));
    const bool limited = desc->min != 0 || desc->max != 0;
    const double min = limited ? desc->min : -open_travel;
    const double max = limited ? fmax(desc->max, min + 0.001) : open_travel;
    const cpVect start = joint->anchors[0];
    add_part(joint, cpGrooveJointInit(&joint->own.hold.groove, joint->other, joint->body,
                                      cpvadd(start, cpvmult(axis, min)),
                                      cpvadd(start, cpvmult(axis, max)), joint->anchors[1]));
    /* From so far along the axis that the wheel never passes the spring's other end. */
    if (desc->kind == CE_JOINT_WHEEL) add_spring(joint, cpvsub(start, cpvmult(axis, 1e4)), 1e4);
}

static void add_distance(cei_joint *joint) {
    const ce_joint_desc *desc = &joint->desc;
    const double length = desc->length > 0
                              ? desc->length
                              : cpvdist(cei_vector(desc->anchor), cei_vector(desc->other_anchor));
    if (desc->kind == CE_JOINT_SPRING) {
        add_spring(joint, joint->anchors[0], length);
    } else if (desc->kind == CE_JOINT_ROPE) {
        add_part(joint, cpSlideJointInit(&joint->own.hold.slide, joint->other, joint->body,
                                         joint->anchors[0], joint->anchors[1], 0, length));
    } else {
        /* Chipmunk prints a warning if the anchors that it is first given coincide. */
        cpPinJoint *pin = cpPinJointInit(&joint->own.hold.pin, NULL, NULL, cpvzero, cpv(1, 0));
        pin->constraint.a = joint->other;
        pin->constraint.b = joint->body;
        pin->anchorA = joint->anchors[0];
        pin->anchorB = joint->anchors[1];
        pin->dist = length;
        add_part(joint, pin);
    }
}

static void add_pivot(cei_joint *joint) {
    const ce_joint_desc *desc = &joint->desc;
    cpPivotJoint *pivot = cpPivotJointInit(&joint->own.hold.pivot, joint->other, joint->body,
                                           joint->anchors[0], joint->anchors[1]);
    if (desc->kind == CE_JOINT_GRAB)
        pivot->constraint.maxForce = desc->max_force > 0 ? desc->max_force : 5e4 * joint->body->m;
    add_part(joint, pivot);
}

static void set_motor(cei_joint *joint, float speed, float torque) {
    joint->motor.rate = -speed;
    joint->motor.constraint.maxForce = torque;
}

/* Between two bodies that cannot turn, these would divide by zero. */
static void add_turning_parts(cei_joint *joint) {
    const ce_joint_desc *desc = &joint->desc;
    cpBody *other = joint->other, *body = joint->body;
    if (other->i_inv + body->i_inv == 0) return;
    const double angle = body->a - other->a;
    if (desc->kind == CE_JOINT_WELD || desc->kind == CE_JOINT_SLIDER)
        add_part(joint, cpGearJointInit(&joint->own.extra.lock, other, body, angle, 1));
    if (has_motor(desc->kind)) {
        add_part(joint, cpSimpleMotorInit(&joint->motor, other, body, 0));
        set_motor(joint, desc->motor_speed, desc->motor_torque);
    }
    if (desc->kind == CE_JOINT_HINGE && (desc->min != 0 || desc->max != 0)) {
        add_part(joint, cpRotaryLimitJointInit(&joint->own.extra.limit, other, body,
                                               angle + desc->min, angle + desc->max));
    }
}

static void build(ce_physics *world, cei_joint *joint) {
    const ce_joint_desc *desc = &joint->desc;
    const ce_vec2 other_anchor = has_two_anchors(desc->kind) ? desc->other_anchor : desc->anchor;
    joint->anchors[0] = cpBodyWorldToLocal(joint->other, cei_vector(other_anchor));
    joint->anchors[1] = cpBodyWorldToLocal(joint->body, cei_vector(desc->anchor));
    if (has_axis(desc->kind)) {
        add_groove(joint);
    } else if (has_two_anchors(desc->kind)) {
        add_distance(joint);
    } else {
        add_pivot(joint);
    }
    add_turning_parts(joint);
    for (int i = 0; i < joint->part_count; i++) {
        joint->parts[i]->userData = joint;
        joint->parts[i]->collideBodies = desc->collide;
        joint->parts[i]->errorBias = world->space.collisionBias;
        /* Not zero, which a limit takes to mean that it has not been reached. */
        if (desc->kind != CE_JOINT_GRAB) joint->parts[i]->maxBias = 1e-9;
        cei_part_add(world, joint->parts[i]);
    }
}

ce_result ce_joint_create(ce_physics *world, const ce_joint_desc *desc, ce_joint *joint) {
    if (joint) *joint = (ce_joint){0};
    CEI_REQUIRE_AS(desc, "the joint's description");
    CEI_EDIT(cei_body, body, world, CEI_BODY, desc->body);
    cei_body *other = &world->anchor;
    if (desc->other.id) {
        CEI_FIND(cei_body, found, world, CEI_BODY, desc->other);
        other = found;
    }
    CE_TRY(check(world, desc));
    if (body == other) return ce_fail(CE_ERROR_ARGUMENT, "a joint needs two different bodies");
    if (body->type != CE_BODY_DYNAMIC && other->type != CE_BODY_DYNAMIC)
        return ce_fail(CE_ERROR_ARGUMENT, "a joint needs a dynamic body");

    cei_joint *made;
    CE_TRY(cei_physics_allocate(world, CEI_JOINT, sizeof *made, &made));
    made->handle.id = cei_physics_add(world, CEI_JOINT, made);
    made->desc = *desc;
    made->other = &other->cp;
    made->body = &body->cp;
    build(world, made);
    if (joint) *joint = made->handle;
    return CE_OK;
}

static void destroy(ce_physics *world, cei_joint *joint) {
    for (int i = 0; i < joint->part_count; i++) cei_part_remove(world, joint->parts[i]);
    cei_body *bodies[] = {(cei_body *)joint->other, (cei_body *)joint->body};
    for (int i = 0; i < 2; i++)
        if (bodies[i]->type == CE_BODY_DYNAMIC) cpBodySetMoment(&bodies[i]->cp, bodies[i]->moment);
    cei_physics_remove(world, CEI_JOINT, joint->handle.id);
    ce_free(&world->allocator, joint);
}

void cei_joints_destroy_of(ce_physics *world, cei_body *body) {
    while (body->cp.constraintList) destroy(world, body->cp.constraintList->userData);
}

ce_result ce_joint_destroy(ce_physics *world, ce_joint joint) {
    if (!joint.id) return CE_OK;
    CEI_EDIT(cei_joint, found, world, CEI_JOINT, joint);
    destroy(world, found);
    return CE_OK;
}

bool ce_joint_exists(const ce_physics *world, ce_joint joint) {
    return cei_physics_peek(world, CEI_JOINT, joint.id);
}

ce_result ce_joint_set_motor(ce_physics *world, ce_joint joint, float speed, float torque) {
    CEI_SET(cei_joint, found, world, CEI_JOINT, joint);
    CEI_PHYSICS_TRY(world, check_motor(found->desc.kind, speed, torque));
    if (found->motor.rate == -speed && found->motor.constraint.maxForce == torque) return CE_OK;
    set_motor(found, speed, torque);
    cpConstraintActivateBodies(found->parts[0]);
    return CE_OK;
}

ce_result ce_joint_set_target(ce_physics *world, ce_joint joint, ce_vec2 target) {
    CEI_SET(cei_joint, found, world, CEI_JOINT, joint);
    if (found->desc.kind != CE_JOINT_GRAB)
        return cei_physics_keep(world, ce_fail(CE_ERROR_ARGUMENT, "only a grab has a target"));
    CEI_PHYSICS_TRY(world, cei_check_vector(target, CE_PHYSICS_EXTENT, "the target"));
    found->anchors[0] = cei_vector(target);
    cpPivotJointSetAnchorA(found->parts[0], found->anchors[0]);
    return CE_OK;
}

ce_result ce_joint_get_force(const ce_physics *world, ce_joint joint, float *force) {
    CEI_FIND(const cei_joint, found, world, CEI_JOINT, joint);
    CEI_REQUIRE_AS(force, "the place for the force");
    double impulse = fabs(cpConstraintGetImpulse(found->parts[0]));
    if (found->desc.kind == CE_JOINT_WHEEL) impulse = hypot(impulse, found->own.extra.spring.jAcc);
    *force = (float)fmin(impulse / world->dt, 1e38);
    return CE_OK;
}
