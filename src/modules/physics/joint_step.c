/* What keeps chains and bridges calm. Left to Chipmunk they shake, and one whose end is in a wall
 * flies apart. */
#include "joint.h"

/* How far past a limit a joint is left, so that the solver goes on seeing the limit. */
static const double length_slack = 0.05, angle_slack = 0.002;

/* Tension turns a link back into line, and if that takes less than a step it overshoots for ever.
 * So a link under such tension is made as slow to turn as it must be. */
void cei_joints_brace(ce_physics *world) {
    if (!world->space.constraints->num) return;
    const cpArray *bodies = world->space.dynamicBodies;
    for (int i = 0; i < bodies->num; i++) {
        cei_body *body = bodies->arr[i];
        cpBody *cp = &body->cp;
        if (body->type != CE_BODY_DYNAMIC || !cp->constraintList) continue;
        double least = 0;
        for (cpConstraint *part = cp->constraintList; part; part = cpConstraintNext(part, cp)) {
            const cei_joint *joint = part->userData;
            if (part != joint->parts[0]) continue;
            const double arm = cpvdist(joint->anchors[joint->body == cp], cp->cog);
            least += fabs(part->klass->getImpulse(part)) * arm * world->dt;
        }
        cp->i = fmax(body->moment, fmin(least, 1e4 * body->moment));
        cp->i_inv = 1 / cp->i;
    }
}

/* Readies copies that start from no impulse and aim at the joint's error. */
static void copy_constraints(cei_joint *joint, double dt) {
    cei_constraints *copy = &joint->mending;
    *copy = joint->own;
    const ce_joint_kind kind = joint->desc.kind;
    if (kind == CE_JOINT_GRAB) copy->hold.any.klass = NULL;
    if (kind == CE_JOINT_SPRING || kind == CE_JOINT_WHEEL) copy->extra.any.klass = NULL;

    if (kind == CE_JOINT_HINGE || kind == CE_JOINT_WELD) copy->hold.pivot.jAcc = cpvzero;
    if (kind == CE_JOINT_WELD || kind == CE_JOINT_SLIDER) copy->extra.lock.jAcc = 0;
    if (kind == CE_JOINT_HINGE) {
        copy->extra.limit.jAcc = 0;
        copy->extra.limit.min -= angle_slack;
        copy->extra.limit.max += angle_slack;
    } else if (kind == CE_JOINT_ROD) {
        copy->hold.pin.jnAcc = 0;
    } else if (kind == CE_JOINT_ROPE) {
        copy->hold.slide.jnAcc = 0;
        copy->hold.slide.max += length_slack;
    } else if (kind == CE_JOINT_SLIDER || kind == CE_JOINT_WHEEL) {
        cpGrooveJoint *groove = &copy->hold.groove;
        const cpVect slack =
            cpvmult(cpvnormalize(cpvsub(groove->grv_b, groove->grv_a)), length_slack);
        groove->jAcc = cpvzero;
        groove->grv_a = cpvsub(groove->grv_a, slack);
        groove->grv_b = cpvadd(groove->grv_b, slack);
    }
    cpConstraint *both[] = {&copy->hold.any, &copy->extra.any};
    for (int i = 0; i < 2; i++) {
        both[i]->maxBias = INFINITY;
        if (both[i]->klass) both[i]->klass->preStep(both[i], dt);
    }
}

static void swap_velocities(const cpArray *bodies) {
    for (int i = 0; i < bodies->num; i++) {
        cpBody *body = bodies->arr[i];
        const cpVect velocity = body->v;
        const double spin = body->w;
        body->v = body->v_bias, body->w = body->w_bias;
        body->v_bias = velocity, body->w_bias = spin;
    }
}

/* Chipmunk closes a gap in a joint with real speed, which stays. This does it as Chipmunk does for
 * contacts: with a velocity that moves bodies once and is then dropped. */
void cei_joints_mend(ce_physics *world) {
    const cpArray *parts = world->space.constraints;
    if (!parts->num) return;
    swap_velocities(world->space.dynamicBodies);
    for (int pass = 0; pass < world->desc.iterations; pass++) {
        for (int i = 0; i < parts->num; i++) {
            const cpConstraint *part = parts->arr[i];
            cei_joint *joint = part->userData;
            if (part != joint->parts[0]) continue;
            if (!pass) copy_constraints(joint, world->dt);
            cpConstraint *hold = &joint->mending.hold.any, *extra = &joint->mending.extra.any;
            if (extra->klass) extra->klass->applyImpulse(extra, world->dt);
            if (hold->klass) hold->klass->applyImpulse(hold, world->dt);
        }
    }
    swap_velocities(world->space.dynamicBodies);
}
