#include "binding.h"
#include "character.h"
#include "joint.h"

/* cei_bodies_move() does this, after the solver. */
static void stay(cpBody *cp, double dt) {
    (void)cp, (void)dt;
}

void cei_body_start(cei_body *body, ce_body_type type, ce_physics_pose pose) {
    cpBody *cp = cpBodyInit(&body->cp, 1, 1);
    if (type == CE_BODY_KINEMATIC) cpBodySetType(cp, CP_BODY_TYPE_KINEMATIC);
    if (type == CE_BODY_STATIC) cpBodySetType(cp, CP_BODY_TYPE_STATIC);
    cp->position_func = stay;
    cp->velocity_func = cei_body_accelerate;
    body->type = type;
    body->sweep_above = INFINITY;
    cei_body_place(body, cei_vector(pose.position), pose.rotation);
    cei_track_place(&body->track, pose);
}

void cei_body_update_mass(cei_body *body) {
    if (body->type != CE_BODY_DYNAMIC) return;
    cpBody *cp = &body->cp;
    double mass = 0, moment = 0;
    cpVect centre = cpvzero;
    body->sweep_above = INFINITY;
    for (const cpShape *shape = cp->shapeList; shape; shape = shape->next) {
        if (shape->sensor) continue;
        const cei_collider *collider = cei_collider_of(shape);
        const double own = shape->massInfo.area * collider->material.density, sum = mass + own;
        moment += own * shape->massInfo.i + cpvdistsq(centre, collider->centre) * own * mass / sum;
        centre = cpvlerp(centre, collider->centre, own / sum);
        mass = sum;
        body->sweep_above = fmin(body->sweep_above, fmin(collider->inner_radius / 2, 2));
    }
    /* With nothing solid it turns as a small disc would. */
    const double spread = mass > 0 ? moment / mass : 32;
    if (body->given_mass > 0) mass = body->given_mass;
    if (mass == 0) mass = 1;
    cpBodySetMass(cp, mass);
    body->moment = body->fixed_rotation ? INFINITY : mass * spread;
    cpBodySetMoment(cp, body->moment);

    const cpVect new_centre = cpTransformPoint(cp->transform, centre);
    cp->cog = centre;
    cei_body_place(body, new_centre, cp->a);
}

static ce_result check_spin(float spin) {
    return cei_check_range(spin, -CEI_SPIN_LIMIT, CEI_SPIN_LIMIT, "the spin");
}

static ce_result check(const ce_body_desc *desc) {
    CEI_REQUIRE_AS(desc, "the body's description");
    CE_TRY(cei_check_range(desc->type, CE_BODY_DYNAMIC, CE_BODY_STATIC, "the body's type"));
    CE_TRY(cei_check_pose((ce_physics_pose){desc->position, desc->rotation}));
    CE_TRY(cei_check_vector(desc->velocity, CE_PHYSICS_SPEED_LIMIT, "the velocity"));
    CE_TRY(check_spin(desc->spin));
    if (desc->mass != 0) CE_TRY(cei_check_range(desc->mass, 1e-6, 1e12, "the mass"));
    CE_TRY(cei_check_range(desc->damping, 0, 1e6, "the damping"));
    CE_TRY(cei_check_range(desc->spin_damping, 0, 1e6, "the spin damping"));
    CE_TRY(cei_check_range(desc->gravity_scale, -1e3, 1e3, "the gravity scale"));
    const bool moves = desc->velocity.x != 0 || desc->velocity.y != 0 || desc->spin != 0;
    if (desc->type == CE_BODY_STATIC && moves)
        return ce_fail(CE_ERROR_ARGUMENT, "a static body has no velocity: make it kinematic");
    return CE_OK;
}

static void describe(cei_body *body, const ce_body_desc *desc) {
    const bool dynamic = desc->type == CE_BODY_DYNAMIC;
    body->user = desc->user;
    body->given_mass = desc->mass;
    body->gravity_scale = desc->gravity_scale != 0 ? desc->gravity_scale : 1;
    if (desc->no_gravity) body->gravity_scale = 0;
    body->damping = desc->damping;
    body->spin_damping = desc->spin_damping;
    body->fixed_rotation = dynamic && desc->fixed_rotation;
    body->fast = dynamic && desc->fast;
    body->cp.v = cei_vector(desc->velocity);
    body->cp.w = body->fixed_rotation ? 0 : desc->spin;
    cei_body_update_mass(body);
}

ce_result ce_body_create(ce_physics *world, const ce_body_desc *desc, ce_body *body) {
    if (body) *body = (ce_body){0};
    CE_TRY(cei_physics_check_edit(world));
    CE_TRY(check(desc));
    cei_body *made;
    CE_TRY(cei_physics_allocate(world, CEI_BODY, sizeof *made, &made));
    made->handle.id = cei_physics_add(world, CEI_BODY, made);
    cei_body_start(made, desc->type, (ce_physics_pose){desc->position, desc->rotation});
    describe(made, desc);
    if (desc->type != CE_BODY_STATIC) cpSpaceAddBody(&world->space, &made->cp);

    if (desc->collider.shape.kind != CE_PHYSICS_NO_SHAPE) {
        const ce_result result = ce_collider_create(world, made->handle, &desc->collider, NULL);
        if (result != CE_OK) {
            ce_body_destroy(world, made->handle);
            return result;
        }
    }
    if (body) *body = made->handle;
    return CE_OK;
}

ce_result ce_body_destroy(ce_physics *world, ce_body body) {
    if (!body.id) return CE_OK;
    CEI_EDIT(cei_body, found, world, CEI_BODY, body);
    CE_TRY(cei_binding_end(found));
    cei_joints_destroy_of(world, found);
    while (found->cp.shapeList) {
        cei_collider *collider = cei_collider_of(found->cp.shapeList);
        cei_physics_remove(world, CEI_COLLIDER, collider->part.collider.id);
        cei_collider_remove(world, collider);
    }
    cei_physics_remove(world, CEI_BODY, body.id);
    cei_body_remove(world, found);
    return CE_OK;
}

bool ce_body_exists(const ce_physics *world, ce_body body) {
    return cei_physics_peek(world, CEI_BODY, body.id);
}

ce_result ce_body_get_state(const ce_physics *world, ce_body body, ce_body_state *state) {
    CEI_REQUIRE_AS(state, "the place for the state");
    *state = (ce_body_state){0};
    CEI_FIND(const cei_body, found, world, CEI_BODY, body);
    const cpBody *cp = &found->cp;
    *state = (ce_body_state){
        .type = found->type,
        .poses = cei_track_get(world, &found->track),
        .velocity = cei_vec2(cp->v),
        .spin = (float)cp->w,
        .center_of_mass = cei_vec2(cp->p),
        .mass = found->type == CE_BODY_DYNAMIC ? (float)cp->m : 0,
        .asleep = cpBodyIsSleeping(cp),
        .user = found->user,
    };
    for (const cpShape *shape = cp->shapeList; shape; shape = shape->next)
        state->collider = cei_collider_of(shape)->part.collider;
    return CE_OK;
}

/* Wakes what a body is on, under or tied to. */
static void wake_around(ce_physics *world, cei_body *body) {
    cpBody *cp = &body->cp;
    cpBodyActivate(cp);
    for (cpConstraint *joint = cp->constraintList; joint; joint = cpConstraintNext(joint, cp))
        cpConstraintActivateBodies(joint);
    for (const cpShape *shape = cp->shapeList; shape; shape = shape->next)
        cei_physics_wake_area(world, cei_bounds_grow(shape->bb, 1));
}

ce_result ce_body_teleport(ce_physics *world, ce_body body, ce_physics_pose pose) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_pose(pose));
    wake_around(world, found);
    for (const cpShape *shape = found->cp.shapeList; shape; shape = shape->next)
        cei_characters_leave(world, cei_collider_of(shape));
    const cpVect arm = cpvrotate(found->cp.cog, cpvforangle(pose.rotation));
    cei_body_place(found, cpvadd(cei_vector(pose.position), arm), pose.rotation);
    cei_broadphase_update(found, cpvzero);
    cei_track_place(&found->track, pose);
    cei_binding_cut(found);
    found->has_target = false;
    wake_around(world, found);
    return CE_OK;
}

ce_result ce_body_move_to(ce_physics *world, ce_body body, ce_physics_pose pose) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_pose(pose));
    if (found->type != CE_BODY_KINEMATIC)
        return cei_physics_keep(
            world, ce_fail(CE_ERROR_ARGUMENT, "only a kinematic body can be moved to a pose"));
    found->has_target = true;
    found->target = pose;
    return CE_OK;
}

static ce_result take_control(cei_body *body) {
    if (body->type == CE_BODY_STATIC)
        return ce_fail(CE_ERROR_ARGUMENT, "a static body has no velocity: make it kinematic");
    if (body->stops) body->cp.v = cpvzero, body->cp.w = 0;
    body->has_target = body->stops = false;
    cpBodyActivate(&body->cp);
    return CE_OK;
}

ce_result ce_body_set_velocity(ce_physics *world, ce_body body, ce_vec2 velocity) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_vector(velocity, CE_PHYSICS_SPEED_LIMIT, "the velocity"));
    CEI_PHYSICS_TRY(world, take_control(found));
    found->cp.v = cei_vector(velocity);
    return CE_OK;
}

ce_result ce_body_set_spin(ce_physics *world, ce_body body, float spin) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, check_spin(spin));
    CEI_PHYSICS_TRY(world, take_control(found));
    if (!found->fixed_rotation) found->cp.w = spin;
    return CE_OK;
}

static ce_result push(cei_body *body, cpVect impulse, const ce_vec2 *point, double twist) {
    if (point) CE_TRY(cei_check_vector(*point, CE_PHYSICS_EXTENT, "the point"));
    if (body->type != CE_BODY_DYNAMIC || (cpveql(impulse, cpvzero) && twist == 0)) return CE_OK;
    cpBodyActivate(&body->cp);
    apply_impulse(&body->cp, impulse, point ? cpvsub(cei_vector(*point), body->cp.p) : cpvzero);
    body->cp.w += twist * body->cp.i_inv;
    cei_body_limit_speed(body);
    return CE_OK;
}

ce_result ce_body_apply_impulse(ce_physics *world, ce_body body, ce_vec2 impulse,
                                const ce_vec2 *point) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_vector(impulse, 1e30, "the impulse"));
    CEI_PHYSICS_TRY(world, push(found, cei_vector(impulse), point, 0));
    return CE_OK;
}

ce_result ce_body_apply_force(ce_physics *world, ce_body body, ce_vec2 force,
                              const ce_vec2 *point) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_vector(force, 1e30, "the force"));
    CEI_PHYSICS_TRY(world,
                    push(found, cpvmult(cei_vector(force), world->update_seconds), point, 0));
    return CE_OK;
}

ce_result ce_body_apply_torque(ce_physics *world, ce_body body, float torque) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_range(torque, -1e30, 1e30, "the torque"));
    CEI_PHYSICS_TRY(world, push(found, cpvzero, NULL, torque * world->update_seconds));
    return CE_OK;
}

ce_result ce_body_wake(ce_physics *world, ce_body body) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    cpBodyActivate(&found->cp);
    return CE_OK;
}
