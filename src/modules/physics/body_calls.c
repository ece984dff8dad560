#include "world.h"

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

ce_result ce_body_create(ce_physics *world, const ce_body_desc *desc, ce_body *body) {
    if (body) *body = (ce_body){0};
    CE_TRY(cei_physics_check_edit(world));
    CE_TRY(check(desc));
    CE_TRY(cei_physics_check_room(world, CEI_BODY));
    cei_body *made = NULL;
    CE_TRY(cei_bodies_add(&world->bodies, desc, &made));
    if (desc->collider.shape.kind != CE_PHYSICS_NO_SHAPE) {
        const ce_result result =
            ce_collider_create(world, (ce_body){made->handle}, &desc->collider, NULL);
        if (result != CE_OK) {
            cei_bodies_remove(&world->bodies, made);
            return result;
        }
    }
    if (body) body->id = made->handle;
    return CE_OK;
}

ce_result ce_body_destroy(ce_physics *world, ce_body body) {
    if (!body.id) return CE_OK;
    CEI_EDIT(cei_body, found, world, CEI_BODY, body);
    const uint32_t slot = cei_body_slot(found);
    CE_TRY(cei_bindings_end(&world->bindings, slot));
    for (cei_joint *joint; (joint = cei_joints_next_of(&world->joints, slot, NULL));)
        cei_joints_remove(&world->joints, &world->bodies, joint);
    for (CEI_EACH_COLLIDER(collider, &world->bodies, found))
        cei_contacts_drop(&world->contacts, &world->space, cei_collider_slot(collider));
    cei_bodies_remove(&world->bodies, found);
    return CE_OK;
}

bool ce_body_exists(const ce_physics *world, ce_body body) {
    return cei_physics_peek(world, CEI_BODY, body.id);
}

ce_result ce_body_get_state(const ce_physics *world, ce_body body, ce_body_state *state) {
    CEI_REQUIRE_AS(state, "the place for the state");
    *state = (ce_body_state){0};
    CEI_FIND(const cei_body, found, world, CEI_BODY, body);
    const cei_collider *oldest = cei_first_collider(&world->bodies, found);
    *state = (ce_body_state){
        .type = found->type,
        .poses = cei_track_get(&world->steps, &found->track),
        .velocity = cei_vec2(found->velocity),
        .spin = (float)found->spin,
        .center_of_mass = cei_vec2(found->centre),
        .mass = (float)found->mass,
        .asleep = cei_body_is_asleep(found),
        .collider = {oldest ? oldest->handle : 0},
        .user = found->user,
    };
    return CE_OK;
}

ce_result ce_body_get_desc(const ce_physics *world, ce_body body, ce_body_desc *desc) {
    CEI_REQUIRE_AS(desc, "the place for the description");
    *desc = (ce_body_desc){0};
    CEI_FIND(const cei_body, found, world, CEI_BODY, body);
    *desc = (ce_body_desc){
        .type = found->type,
        .position = found->track.current.position,
        .rotation = found->track.current.rotation,
        .velocity = cei_vec2(found->velocity),
        .spin = (float)found->spin,
        .user = found->user,
        .mass = found->given_mass,
        .damping = found->damping,
        .spin_damping = found->spin_damping,
        .gravity_scale = found->gravity_scale,
        .no_gravity = found->type == CE_BODY_DYNAMIC && found->gravity_scale == 0,
        .fixed_rotation = found->fixed_rotation,
        .fast = found->fast,
    };
    return CE_OK;
}

ce_result ce_body_teleport(ce_physics *world, ce_body body, ce_physics_pose pose) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_pose(pose));
    cei_space_teleport(&world->space, found, pose);
    cei_bindings_cut(&world->bindings, cei_body_slot(found));
    return CE_OK;
}

ce_result ce_body_move_to(ce_physics *world, ce_body body, ce_physics_pose pose) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_pose(pose));
    if (found->type != CE_BODY_KINEMATIC)
        return cei_physics_keep(world, ce_fail(CE_ERROR_ARGUMENT,
                                               "%s: only a kinematic body can be moved to a pose",
                                               __func__));
    found->has_target = true;
    found->target = pose;
    return CE_OK;
}

static ce_result take_control(ce_physics *world, cei_body *body) {
    if (body->type == CE_BODY_STATIC)
        return ce_fail(CE_ERROR_ARGUMENT, "a static body has no velocity: make it kinematic");
    if (body->stops) body->velocity = CEI_ZERO, body->spin = 0;
    body->has_target = body->stops = false;
    cei_bodies_wake(&world->bodies, body);
    return CE_OK;
}

ce_result ce_body_set_velocity(ce_physics *world, ce_body body, ce_vec2 velocity) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_vector(velocity, CE_PHYSICS_SPEED_LIMIT, "the velocity"));
    CEI_PHYSICS_TRY(world, take_control(world, found));
    found->velocity = cei_vector(velocity);
    return CE_OK;
}

ce_result ce_body_set_spin(ce_physics *world, ce_body body, float spin) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, check_spin(spin));
    CEI_PHYSICS_TRY(world, take_control(world, found));
    if (!found->fixed_rotation) found->spin = spin;
    return CE_OK;
}

static ce_result push(ce_physics *world, cei_body *body, cei_xy impulse, const ce_vec2 *point,
                      double twist) {
    if (point) CE_TRY(cei_check_vector(*point, CE_PHYSICS_EXTENT, "the point"));
    if (cei_equal(impulse, CEI_ZERO) && twist == 0) return CE_OK;
    const cei_xy arm = point ? cei_subtract(cei_vector(*point), body->centre) : CEI_ZERO;
    cei_bodies_push(&world->bodies, body, impulse, arm, twist);
    return CE_OK;
}

ce_result ce_body_apply_impulse(ce_physics *world, ce_body body, ce_vec2 impulse,
                                const ce_vec2 *point) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_vector(impulse, 1e30, "the impulse"));
    CEI_PHYSICS_TRY(world, push(world, found, cei_vector(impulse), point, 0));
    return CE_OK;
}

ce_result ce_body_apply_force(ce_physics *world, ce_body body, ce_vec2 force,
                              const ce_vec2 *point) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_vector(force, 1e30, "the force"));
    CEI_PHYSICS_TRY(
        world,
        push(world, found, cei_scale(cei_vector(force), world->steps.update_seconds), point, 0));
    return CE_OK;
}

ce_result ce_body_apply_torque(ce_physics *world, ce_body body, float torque) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_check_range(torque, -1e30, 1e30, "the torque"));
    CEI_PHYSICS_TRY(world,
                    push(world, found, CEI_ZERO, NULL, torque * world->steps.update_seconds));
    return CE_OK;
}

ce_result ce_body_wake(ce_physics *world, ce_body body) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    cei_bodies_wake(&world->bodies, found);
    return CE_OK;
}

ce_result ce_body_get_contacts(const ce_physics *world, ce_body body, ce_contact *contacts,
                               size_t capacity, size_t *count) {
    if (count) *count = 0;
    CEI_FIND(const cei_body, found, world, CEI_BODY, body);
    CE_TRY(cei_check_list(contacts, capacity, count));
    for (CEI_EACH_COLLIDER(collider, &world->bodies, found)) {
        cei_contacts_get(&world->contacts, &world->space, cei_collider_slot(collider), contacts,
                         capacity, count);
    }
    return CE_OK;
}

ce_result ce_body_bind(ce_physics *world, ce_body body, ce_scene *scene, ce_node node) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, cei_bindings_bind(&world->bindings, cei_body_slot(found), scene, node));
    return CE_OK;
}

ce_node ce_body_get_node(const ce_physics *world, ce_body body) {
    const cei_body *found = cei_physics_peek(world, CEI_BODY, body.id);
    return found ? cei_bindings_get_node(&world->bindings, cei_body_slot(found)) : (ce_node){0};
}
