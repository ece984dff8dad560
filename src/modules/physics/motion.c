/* How bodies speed up and move, and how a move is cut short where it would go through something. */
#include "terrain.h"

/* NaN becomes zero. */
static double limit(double value, double most) {
    if (fabs(value) <= most) return value;
    return isnan(value) ? 0 : copysign(most, value);
}

static cpVect limit_vector(cpVect v, double most) {
    return cpv(limit(v.x, most), limit(v.y, most));
}

void cei_body_limit_speed(cei_body *body) {
    body->cp.v = limit_vector(body->cp.v, CE_PHYSICS_SPEED_LIMIT);
    body->cp.w = limit(body->cp.w, CEI_SPIN_LIMIT);
}

void cei_body_place(cei_body *body, cpVect centre, double angle) {
    cpBody *cp = &body->cp;
    const cpVect turn = angle == cp->a ? cpv(cp->transform.a, cp->transform.b) : cpvforangle(angle);
    const cpVect origin = cpvsub(centre, cpvrotate(cp->cog, turn));
    cp->p = centre;
    cp->a = angle;
    cp->transform = cpTransformNew(turn.x, turn.y, -turn.y, turn.x, origin.x, origin.y);
}

void cei_body_accelerate(cpBody *cp, cpVect gravity, double damping, double dt) {
    (void)damping;
    const cei_body *body = (const cei_body *)cp;
    if (body->type != CE_BODY_DYNAMIC) return;
    cp->v = cpvadd(cp->v, cpvmult(gravity, body->gravity_scale * dt));
    if (body->damping > 0) cp->v = cpvmult(cp->v, 1 / (1 + body->damping * dt));
    if (body->spin_damping > 0) cp->w /= 1 + body->spin_damping * dt;
}

void cei_bodies_begin_step(ce_physics *world) {
    const cpArray *bodies = world->space.dynamicBodies;
    for (int i = 0; i < bodies->num; i++) {
        cei_body *body = bodies->arr[i];
        body->awake_step = world->step;
        if (body->has_target) {
            const cpVect way = cpvsub(cei_vector(body->target.position), body->cp.p);
            body->cp.v = cpvmult(way, 1 / world->dt);
            body->cp.w = remainder(body->target.rotation - body->cp.a, 2 * CP_PI) / world->dt;
        } else if (body->stops) {
            body->cp.v = cpvzero;
            body->cp.w = 0;
        }
        body->stops = body->has_target;
        body->has_target = false;
    }
}

static cpVect planned_shift(const ce_physics *world, const cei_body *body) {
    const cpVect velocity = cpvadd(body->cp.v, body->cp.v_bias);
    return cpvmult(limit_vector(velocity, CE_PHYSICS_SPEED_LIMIT), world->dt);
}

/* One body's move against what is static, or against all else. */
typedef struct body_sweep {
    const ce_physics *world;
    cei_body *body;
    bool against_moving;
    cpVect shift;
    double turn;

    /* The collider that is being swept. Its `skin` is a little smaller, so that it ends up in
     * contact and slides over what it rests on. The `core` stops it if the skin is in already. */
    const cei_collider *collider;
    cei_hull skin, core;
    double inset;
    cpVect core_shift;

    double fraction;
    cpVect carried; /* The shift of what it hit. */
    cpVect normal;
    bool by_core;
} body_sweep;

static bool can_stop(const body_sweep *sweep, const cei_collider *other) {
    return !other->sensor && (other->body->type != CE_BODY_STATIC) == sweep->against_moving &&
           cei_colliders_meet(sweep->collider, other);
}

static bool skin_hits(const body_sweep *sweep, const cei_collider *other, const cei_hull *hull,
                      cpVect delta, cei_meeting *hit) {
    if (!cei_hull_sweep(&sweep->skin, delta, hull, hit) || hit->fraction >= sweep->fraction)
        return false;
    /* The solver has seen to a contact that it is in already. */
    if (cei_hull_distance(&sweep->skin, hull).distance < sweep->inset / 2) return false;
    if (other->one_way && hit->normal.y >= 0) return false;
    if (sweep->collider->one_way && hit->normal.y <= 0) return false;
    return !other->edge ||
           cei_edge_is_exposed(sweep->world, other, hit->normal, sweep->collider->shape->filter);
}

static bool core_hits(const body_sweep *sweep, const cei_collider *other, const cei_hull *hull,
                      cpVect delta, cei_meeting *hit) {
    if (other->one_way || sweep->collider->one_way) return false;
    *hit = cei_hull_distance(&sweep->core, hull);
    if (!cei_goes_into(delta, hit->normal)) return false;
    if (other->one_sided && cpvdot(hit->normal, cei_edge_normal(other)) < 0) return false;
    return hit->distance <= 0 ||
           (cei_hull_sweep(&sweep->core, delta, hull, hit) && hit->fraction < sweep->fraction);
}

static void sweep_against(void *self, void *item) {
    body_sweep *sweep = self;
    const cei_collider *other = item;
    if (!can_stop(sweep, other)) return;

    /* The other is swept from where it was, whether or not it has had its own move. */
    const cei_body *body = other->body;
    const cpVect done = cei_body_shift(sweep->world, body);
    const bool to_come = body->fast && body->track.step != sweep->world->step;
    const cpVect its_shift = to_come ? planned_shift(sweep->world, body) : done;
    cei_hull hull;
    cei_hull_of_shape(&hull, other->shape);
    cei_hull_move(&hull, cpvneg(done));

    cei_meeting hit;
    const bool by_skin = skin_hits(sweep, other, &hull, cpvsub(sweep->shift, its_shift), &hit);
    if (by_skin || core_hits(sweep, other, &hull, cpvsub(sweep->core_shift, its_shift), &hit)) {
        sweep->fraction = hit.fraction;
        sweep->carried = its_shift;
        sweep->normal = hit.normal;
        sweep->by_core = !by_skin;
    }
}

static void sweep_collider(body_sweep *sweep, const cei_collider *collider) {
    const cpBody *body = &sweep->body->cp;
    sweep->collider = collider;
    cei_hull_of_shape(&sweep->skin, collider->shape);
    sweep->inset = cpfmin(0.5, collider->inner_radius / 2);
    cei_hull_shrink(&sweep->skin, sweep->inset);

    const cpVect centre = cpTransformPoint(body->transform, collider->centre);
    const cpVect arm = cpvsub(centre, body->p);
    const cpVect swing = cpvsub(cpvrotate(arm, cpvforangle(sweep->turn)), arm);
    sweep->core.count = 1;
    sweep->core.radius = collider->inner_radius / 4;
    sweep->core.points[0] = centre;
    sweep->core_shift = cpvadd(sweep->shift, swing);

    const ce_physics *world = sweep->world;
    const cpBB bounds = cei_bounds_grow(collider->shape->bb, cpvlength(swing));
    cei_tree_sweep(&world->still.tree, bounds, sweep->shift, &sweep->fraction, sweep_against,
                   sweep);
    if (sweep->against_moving)
        cei_tree_sweep(&world->awake.tree, bounds, sweep->shift, &(double){1}, sweep_against,
                       sweep);
}

static void cut_short(body_sweep *sweep, bool against_moving) {
    sweep->against_moving = against_moving;
    sweep->fraction = 1;
    sweep->carried = cpvzero;
    for (const cpShape *shape = sweep->body->cp.shapeList; shape; shape = shape->next)
        if (!shape->sensor) sweep_collider(sweep, cei_collider_of(shape));
    if (sweep->by_core && sweep->fraction < 1e-3) {
        /* The solver is content with a body that would get by through turning, which it cannot do
         * while it is held here. */
        cpBody *body = &sweep->body->cp;
        const cpVect closing = cpvsub(body->v, cpvmult(sweep->carried, 1 / sweep->world->dt));
        body->v = cpvsub(body->v, cpvmult(sweep->normal, fmin(cpvdot(closing, sweep->normal), 0)));
    }
    sweep->shift = cpvlerp(sweep->carried, sweep->shift, sweep->fraction);
    sweep->turn *= sweep->fraction;
}

static void move(ce_physics *world, cei_body *body) {
    cpBody *cp = &body->cp;
    cei_body_limit_speed(body);
    cpVect shift = planned_shift(world, body);
    double turn = limit(cp->w + cp->w_bias, CEI_SPIN_LIMIT) * world->dt;
    cp->v_bias = cpvzero;
    cp->w_bias = 0;
    if (body->fast || cpvlengthsq(shift) > body->sweep_above * body->sweep_above) {
        body_sweep sweep = {.world = world, .body = body, .shift = shift, .turn = turn};
        if (body->fast) cut_short(&sweep, true);
        cut_short(&sweep, false);
        shift = sweep.shift;
        turn = sweep.turn;
    }

    const cpVect centre = limit_vector(cpvadd(cp->p, shift), CE_PHYSICS_EXTENT);
    body->shift = cpvsub(centre, cp->p);
    cei_body_place(body, centre, cp->a + turn);
    cei_broadphase_update(body, body->shift);
    const ce_physics_pose pose = {{(float)cp->transform.tx, (float)cp->transform.ty}, (float)cp->a};
    cei_track_move(world, &body->track, pose);
}

void cei_bodies_move(ce_physics *world) {
    const cpArray *bodies = world->space.dynamicBodies;
    bool any_fast = false;
    for (int i = 0; i < bodies->num; i++) {
        cei_body *body = bodies->arr[i];
        any_fast |= body->fast;
        if (!body->fast && !body->character) move(world, body);
    }
    for (int i = 0; any_fast && i < bodies->num; i++) {
        cei_body *body = bodies->arr[i];
        if (body->fast) move(world, body);
    }
}
