/* Keeps stacks upright.
 *
 * The solver leaves each contact a small error, so a column gives like a spring: one of 20 boxes
 * buckles even with 100 iterations. But bodies that each lie flat on one other form a tree, and the
 * impulses that make a tree move as one follow directly, from the top down. Where none of them
 * pulls or slips they are the exact solution, and replace the solver's. So what should topple does.
 */
#include "world.h"

enum {
    ROUNDS = 3
};

typedef struct stack {
    cei_body *base;         /* What it all lies on. */
    cei_body *first, *last; /* Each comes after the one under it. Only a dynamic base is listed. */
    cpVect origin, velocity;
    double spin;
} stack;

static cei_body *other_of(const cpArbiter *arbiter, const cei_body *body) {
    return (cei_body *)(arbiter->body_a == &body->cp ? arbiter->body_b : arbiter->body_a);
}

/* The body that lies flat on the other, or NULL. */
static cei_body *upper_of(const cpArbiter *arbiter, cpVect down) {
    const double tilt = cpvdot(arbiter->n, down);
    if (arbiter->count != 2 || fabs(tilt) < 0.9) return NULL;
    cpBody *upper = tilt > 0 ? arbiter->body_a : arbiter->body_b;
    return upper->i_inv > 0 ? (cei_body *)upper : NULL;
}

static cpArbiter *support_of(const ce_physics *world, const cei_body *body) {
    return body->stacked.step == world->step ? body->stacked.support : NULL;
}

static void append(stack *pile, cei_body *body) {
    body->stacked.next = NULL;
    body->stacked.previous = pile->last;
    *(pile->last ? &pile->last->stacked.next : &pile->first) = body;
    pile->last = body;
}

static stack gather(const ce_physics *world, cei_body *base, cei_body *upper) {
    stack pile = {.base = base};
    append(&pile, base->type == CE_BODY_DYNAMIC ? base : upper);
    for (cei_body *body = pile.first; body; body = body->stacked.next) {
        cpBody *cp = &body->cp;
        for (cpArbiter *arbiter = cp->arbiterList; arbiter; arbiter = cpArbiterNext(arbiter, cp)) {
            cei_body *other = other_of(arbiter, body);
            if (support_of(world, other) == arbiter) append(&pile, other);
        }
    }
    return pile;
}

/* That of its base, or if that is dynamic, the one that keeps its momentum. */
static void find_motion(stack *pile) {
    const cpBody *base = &pile->base->cp;
    pile->origin = pile->first->cp.p;
    pile->velocity = cpBodyGetVelocityAtWorldPoint(base, pile->origin);
    pile->spin = base->w;
    if (pile->base->type != CE_BODY_DYNAMIC) return;

    double mass = 0, moment = 0, turning = 0;
    cpVect centre = cpvzero, momentum = cpvzero;
    for (const cei_body *body = pile->first; body; body = body->stacked.next) {
        mass += body->cp.m;
        centre = cpvadd(centre, cpvmult(cpvsub(body->cp.p, base->p), body->cp.m));
        momentum = cpvadd(momentum, cpvmult(body->cp.v, body->cp.m));
    }
    pile->origin = cpvadd(base->p, cpvmult(centre, 1 / mass));
    pile->velocity = cpvmult(momentum, 1 / mass);
    if (base->i_inv == 0) return;
    for (const cei_body *body = pile->first; body; body = body->stacked.next) {
        const cpVect arm = cpvsub(body->cp.p, pile->origin);
        moment += body->cp.i + body->cp.m * cpvlengthsq(arm);
        turning += body->cp.i * body->cp.w + body->cp.m * cpvcross(arm, body->cp.v);
    }
    pile->spin = turning / moment;
}

static cpVect velocity_of(const stack *pile, const cei_body *body) {
    return cpvadd(pile->velocity, cpvmult(cpvperp(cpvsub(body->cp.p, pile->origin)), pile->spin));
}

/* Shares what a body and its load still need between the two points that it lies on. Returns
 * whether they can give it. */
static bool share(const stack *pile, cei_body *body) {
    cei_stacked *own = &body->stacked;
    const cpArbiter *arbiter = own->support;
    const struct cpContact *points = arbiter->contacts;
    const bool first = arbiter->body_a == &body->cp;
    const cpVect up = first ? cpvneg(arbiter->n) : arbiter->n, across = cpvperp(up);
    const cpVect centre = cpvsub(body->cp.p, pile->origin);
    const cpVect one = cpvadd(centre, first ? points[0].r1 : points[0].r2);
    const cpVect two = cpvadd(centre, first ? points[1].r1 : points[1].r2);

    const double raise = cpvdot(own->impulse, up), drag = cpvdot(own->impulse, across);
    const double twist = own->twist - drag * cpvcross(cpvlerp(one, two, 0.5), across);
    const double span = cpvcross(cpvsub(two, one), up);
    if (fabs(span) < 0.01) return false;
    const double second = (twist - raise * cpvcross(one, up)) / span;
    own->pressures[0] = points[0].jnAcc + raise - second;
    own->pressures[1] = points[1].jnAcc + second;
    own->friction = points[0].jtAcc + points[1].jtAcc + drag;
    return own->pressures[0] > 0 && own->pressures[1] > 0 &&
           fabs(own->friction) <= arbiter->u * (own->pressures[0] + own->pressures[1]);
}

/* Returns whether it holds. If not, it is cut wherever it would come apart. */
static bool find_impulses(const stack *pile) {
    for (cei_body *body = pile->first; body; body = body->stacked.next) {
        if (body == pile->base) continue;
        const cpBody *cp = &body->cp;
        body->stacked.impulse = cpvmult(cpvsub(velocity_of(pile, body), cp->v), cp->m);
        body->stacked.twist = cp->i * (pile->spin - cp->w) +
                              cpvcross(cpvsub(cp->p, pile->origin), body->stacked.impulse);
    }
    bool holds = true;
    for (cei_body *body = pile->last; body && body != pile->base; body = body->stacked.previous) {
        cei_body *lower = other_of(body->stacked.support, body);
        if (!share(pile, body)) {
            body->stacked.support = NULL;
            holds = false;
        } else if (lower != pile->base) {
            lower->stacked.impulse = cpvadd(lower->stacked.impulse, body->stacked.impulse);
            lower->stacked.twist += body->stacked.twist;
        }
    }
    return holds;
}

static void apply(const stack *pile) {
    for (cei_body *body = pile->first; body; body = body->stacked.next) {
        body->cp.v = velocity_of(pile, body);
        body->cp.w = pile->spin;
        if (body == pile->base) continue;
        cei_stacked *own = &body->stacked;
        for (int i = 0; i < 2; i++) {
            struct cpContact *point = &own->support->contacts[i];
            point->jnAcc = own->pressures[i];
            point->jtAcc = own->friction * point->jnAcc / (own->pressures[0] + own->pressures[1]);
        }
        own->support = NULL;
    }
}

/* Lifts each body straight out of the one under it. The solver's way of undoing overlaps would tilt
 * them, until a corner lost its contact. */
static void lift(const stack *pile) {
    for (cei_body *body = pile->first; body; body = body->stacked.next) {
        if (body == pile->base) continue;
        const cpArbiter *arbiter = body->stacked.support;
        const cpBody *lower = &other_of(arbiter, body)->cp;
        const bool first = arbiter->body_a == &body->cp;
        const cpVect up = first ? cpvneg(arbiter->n) : arbiter->n;
        double arms[2], speeds[2];
        for (int i = 0; i < 2; i++) {
            const struct cpContact *point = &arbiter->contacts[i];
            arms[i] = cpvcross(first ? point->r1 : point->r2, up);
            speeds[i] = point->bias + cpvdot(lower->v_bias, up) +
                        lower->w_bias * cpvcross(first ? point->r2 : point->r1, up);
        }
        /* One that is about to topple is left to the solver. */
        if (arms[0] * arms[1] >= 0) continue;
        cpBody *cp = &body->cp;
        cp->w_bias = (speeds[1] - speeds[0]) / (arms[1] - arms[0]);
        const double speed = speeds[0] - cp->w_bias * arms[0];
        cp->v_bias = cpvadd(cp->v_bias, cpvmult(up, speed - cpvdot(cp->v_bias, up)));
    }
}

void cei_stacks_note(const ce_physics *world, cpArbiter *arbiter) {
    cei_body *upper = upper_of(arbiter, world->down);
    if (!upper) return;
    const bool sticks = arbiter->e == 0 && cpveql(arbiter->surface_vr, cpvzero);
    upper->stacked.support = sticks && upper->stacked.step != world->step ? arbiter : NULL;
    upper->stacked.step = world->step;
    other_of(arbiter, upper)->stacked.loaded_step = world->step;
}

void cei_stacks_settle(ce_physics *world) {
    const cpArray *bodies = world->space.dynamicBodies;
    bool again = true;
    for (int round = 0; again && round < ROUNDS; round++) {
        again = false;
        for (int i = 0; i < bodies->num; i++) {
            cei_body *upper = bodies->arr[i];
            const cpArbiter *support = support_of(world, upper);
            /* The solver does well enough with a body that bears no other. */
            if (!support || upper->stacked.loaded_step != world->step) continue;
            if (support_of(world, other_of(support, upper))) continue;
            stack pile = gather(world, other_of(support, upper), upper);
            lift(&pile);
            find_motion(&pile);
            if (find_impulses(&pile)) {
                apply(&pile);
            } else {
                again = true;
            }
        }
    }
}
