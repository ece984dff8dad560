#include "motion.h"

#include "modules/physics/common/crew.h"
#include "modules/physics/geometry/impact.h"
#include "modules/physics/terrain/corners.h"

/* How far a sweep lets a collider into what it hits, so that it ends in contact, and slides over
 * what it rests on. */
static const double sweep_depth = 0.25;

/* Contacts keep their points until a body has come this far. */
static const double stray_limit = 0.1;

void cei_motion_begin_step(const cei_space *space) {
    const double dt = space->steps->dt;
    for (size_t i = 0; i < space->bodies->awake.count; i++) {
        cei_body *body = cei_awake_body(space->bodies, i);
        if (!body->has_target && !body->stops) continue;
        body->velocity = CEI_ZERO;
        body->spin = 0;
        if (body->has_target) {
            const cei_xy way = cei_subtract(cei_vector(body->target.position), body->centre);
            body->velocity = cei_scale(way, 1 / dt);
            body->spin = remainder(body->target.rotation - body->angle, 2 * CEI_PI) / dt;
            cei_body_limit_speed(body);
        }
        body->stops = body->has_target;
        body->has_target = false;
    }
}

/* One body's move against what is static, or against all else. */
typedef struct body_sweep {
    const cei_space *space;
    cei_body *body;

    /* The collider that is being swept. Its `core` stops it if it is deep in something already. */
    const cei_collider *collider;
    cei_passage passage;
    double depth;
    cei_hull core;
    cei_xy core_shift;

    /* The first hit. */
    double fraction;
    cei_xy end;     /* Where that leaves the body's centre, as what it hit carries it on. */
    cei_xy carried; /* The shift of what it hit. */
    cei_xy normal;
    bool by_core;
} body_sweep;

/* At the joint of two edges, a sharp corner has a normal that the outline does not. */
static bool is_real(const body_sweep *sweep, const cei_edge *edge, const cei_meeting *hit) {
    const double inwards = -cei_dot(sweep->passage.shift, edge->normal) * hit->fraction;
    return (edge->piece->surface.one_sided ? inwards : fabs(inwards)) > 2 * sweep->depth ||
           cei_edge_is_exposed(sweep->space->terrains, edge, hit->normal,
                               sweep->collider->surface.filter);
}

static bool hull_hits(const body_sweep *sweep, const cei_fixture *other, const cei_passage *passage,
                      cei_meeting *hit) {
    double start = 0;
    const double depth =
        cei_min(sweep->depth + cei_passage_swing(passage) / 8, sweep->collider->inner_radius / 2);
    if (!cei_find_impact(&sweep->passage, passage, depth, sweep->fraction, hit, &start))
        return false;
    const bool passing = start < -CEI_ONE_WAY_DEPTH;
    if (sweep->collider->surface.one_way && (passing || hit->normal.y <= 0)) return false;
    if (other->surface->one_way) {
        return !passing && hit->normal.y < 0 &&
               (!other->edge || cei_edge_is_exposed(sweep->space->terrains, other->edge,
                                                    hit->normal, sweep->collider->surface.filter));
    }
    return !other->edge || is_real(sweep, other->edge, hit);
}

static bool core_hits(const body_sweep *sweep, const cei_fixture *other, const cei_passage *passage,
                      cei_meeting *hit) {
    if (other->surface->one_way || sweep->collider->surface.one_way) return false;
    const cei_xy delta = cei_subtract(sweep->core_shift, passage->shift);
    cei_hull hull;
    cei_passage_get_hull(passage, 0, &hull);
    *hit = cei_hull_distance(&sweep->core, &hull);
    if (!cei_goes_into(delta, hit->normal)) return false;
    if (other->edge && other->surface->one_sided && cei_dot(hit->normal, other->edge->normal) < 0)
        return false;
    return hit->distance <= 0 ||
           (cei_hull_sweep(&sweep->core, delta, &hull, hit) && hit->fraction < sweep->fraction);
}

/* The other is swept from where it was, whether or not it has had its own move. */
static void get_passage(const cei_space *space, const cei_fixture *fixture, cei_passage *passage) {
    const cei_body *body = fixture->body;
    const bool done = body->track.step == space->steps->step;
    const bool moves = done || (body->fast && body->place);
    cei_fixture_get_hull(space, fixture, &passage->hull);
    passage->pivot = body->centre;
    passage->time = done;
    passage->shift = moves ? body->shift : CEI_ZERO;
    passage->turn = moves ? body->swing : 0;
}

static void note_hit(body_sweep *sweep, const cei_passage *passage, const cei_meeting *hit,
                     bool by_core) {
    const cei_xy centre =
        cei_add(sweep->body->centre, cei_scale(sweep->body->shift, hit->fraction));
    sweep->fraction = hit->fraction;
    sweep->end = cei_passage_carry(passage, centre, hit->fraction, 1);
    sweep->carried = passage->shift;
    sweep->normal = hit->normal;
    sweep->by_core = by_core;
}

static void sweep_against(void *self, const cei_fixture *other) {
    body_sweep *sweep = self;
    if (other->surface->sensor || cei_are_joined(sweep->space, sweep->body, other->body)) return;
    cei_passage passage;
    get_passage(sweep->space, other, &passage);
    cei_meeting hit;
    if (hull_hits(sweep, other, &passage, &hit)) note_hit(sweep, &passage, &hit, false);
    if (core_hits(sweep, other, &passage, &hit)) note_hit(sweep, &passage, &hit, true);
}

static void sweep_collider(body_sweep *sweep, const cei_collider *collider, int among) {
    const cei_body *body = sweep->body;
    cei_passage *passage = &sweep->passage;
    sweep->collider = collider;
    cei_collider_get_hull(sweep->space->bodies, collider, &passage->hull);
    passage->pivot = body->centre;
    passage->time = 0;
    passage->shift = body->shift;
    passage->turn = body->swing;

    /* The corners of a wheel dip into the ground as it rolls, and that is no impact. */
    const double swing = cei_passage_swing(passage);
    sweep->depth = sweep_depth + swing / 8;
    const cei_xy centre = cei_body_to_world(body, collider->centre);
    cei_hull_of_circle(&sweep->core, centre, collider->inner_radius / 4);
    sweep->core_shift = cei_subtract(cei_passage_carry(passage, centre, 0, 1), centre);

    static const double whole = 1;
    const double stray = fabs(body->swing) > 2 ? 2 * swing / fabs(body->swing) : swing;
    const cei_search search = {cei_bounds_grow(collider->bounds, stray),
                               cei_collider_sieve(collider), body->shift,
                               among == CEI_STATIC ? &sweep->fraction : &whole};
    cei_space_search(sweep->space, &search, among, sweep_against, sweep);
}

static void cut_short(const cei_space *space, cei_body *body, int among) {
    body_sweep sweep;
    sweep.space = space;
    sweep.body = body;
    sweep.fraction = 1;
    sweep.by_core = false;
    sweep.end = sweep.carried = sweep.normal = CEI_ZERO;
    for (CEI_EACH_COLLIDER(collider, space->bodies, body))
        if (!collider->surface.sensor) sweep_collider(&sweep, collider, among);
    if (sweep.fraction >= 1) return;

    const double dt = space->steps->dt;
    if (sweep.by_core && sweep.fraction < 1e-3) {
        /* The solver is content with a body that would get by through turning, which it cannot do
         * while it is held here. */
        const cei_xy closing = cei_subtract(body->velocity, cei_scale(sweep.carried, 1 / dt));
        const double inwards = cei_min(cei_dot(closing, sweep.normal), 0);
        body->velocity = cei_subtract(body->velocity, cei_scale(sweep.normal, inwards));
    } else if (body->in_free_fall) {
        /* It has not fallen for all of the step, or a ball would gain height with each bounce. */
        const double unused = body->gravity_scale * dt * (1 - sweep.fraction);
        body->velocity =
            cei_subtract(body->velocity, cei_scale(space->bodies->all.gravity, unused));
        body->in_free_fall = false;
    }
    body->shift = cei_subtract(sweep.end, body->centre);
    body->swing *= sweep.fraction;
}

/* Returns whether it has outgrown a box. */
static bool move(const cei_space *space, cei_body *body) {
    const double slack = body->sweep_above - fabs(body->swing) * body->reach;
    if (body->fast) cut_short(space, body, CEI_MOVING);
    if (body->fast || slack < 0 || cei_length_squared(body->shift) > slack * slack)
        cut_short(space, body, CEI_STATIC);

    const cei_xy centre = cei_limit_xy(cei_add(body->centre, body->shift), CE_PHYSICS_EXTENT);
    body->shift = cei_subtract(centre, body->centre);
    body->stray +=
        (float)(fabs(body->shift.x) + fabs(body->shift.y) + fabs(body->swing) * body->reach);
    body->unsettled =
        body->stray > stray_limit || (body->type != CE_BODY_DYNAMIC && body->swing != 0);
    if (body->unsettled) body->stray = 0;
    cei_body_place(body, centre, body->angle + body->swing);
    cei_track_move(space->steps, &body->track,
                   (ce_physics_pose){cei_vec2(body->origin), (float)body->angle});
    return cei_body_bound(space->bodies, body, body->shift);
}

/* These look only at what is static, so they can move in any order. */
static void move_slow_bodies(void *self, size_t begin, size_t end) {
    const cei_space *space = self;
    for (size_t i = begin; i < end; i++) {
        cei_body *body = cei_awake_body(space->bodies, i);
        body->outgrown = !body->fast && !body->character && move(space, body);
    }
}

void cei_motion_move(const cei_space *space, ce_context *context) {
    cei_bodies *bodies = space->bodies;
    cei_crew_share(context, 0, bodies->awake.count, move_slow_bodies, (void *)space);
    bool any_fast = false;
    for (size_t i = 0; i < bodies->awake.count; i++) {
        const cei_body *body = cei_awake_body(bodies, i);
        any_fast |= body->fast;
        if (body->outgrown) cei_body_refit(bodies, body, body->shift);
    }
    for (size_t i = 0; any_fast && i < bodies->awake.count; i++) {
        cei_body *body = cei_awake_body(bodies, i);
        if (body->fast && move(space, body)) cei_body_refit(bodies, body, body->shift);
    }
}
