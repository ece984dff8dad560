#include "ties.h"

/* They go there and back, so that a pull travels along a chain either way. */
enum {
    PASSES = 4,
    RELAXING_PASSES = 2
};

/* A joint is a very stiff spring. A gap in it closes at `stiffness` / h for a sub-step h. With a
 * stiffness of more than about six times the softness, a long chain would start to shake. */
static const double stiffness = 0.1, softness = 0.024;

/* The share of the way to its target that a grab tries to go in a second. */
static const double grab_rate = 13;

static double force_of(const cei_tie *tie, double h) {
    cei_xy sum = CEI_ZERO;
    for (int i = 0; i < tie->count; i++)
        sum = cei_add(sum, cei_scale(tie->rows[i].way, tie->joint->impulses[i]));
    return cei_length(sum) / h;
}

/* Tension turns a link back into line, and if that takes less than a sub-step it overshoots for
 * ever. So a link under such tension is made as slow to turn as it must be. Lane 3 of a mover's
 * lightness sums the moment that this takes. */
static void brace(const cei_ties *ties, const cei_movers *movers) {
    const double h = movers->h;
    for (size_t i = 0; i < ties->count; i++) {
        const cei_tie *tie = &ties->items[i];
        for (int side = 0; side < 2; side++) {
            const double arm =
                cei_apart(tie->joint->anchors[side], tie->bodies[side]->local_centre);
            if (tie->bodies[side]->inverse_moment > 0)
                CEI_LANE(movers->lightness[tie->places[side]], 3) +=
                    (float)cei_min(tie->joint->force * arm * h * h, 1e30);
        }
    }
    for (size_t i = 0; i < ties->count; i++) {
        cei_tie *tie = &ties->items[i];
        for (int side = 0; side < 2; side++) {
            cei_wide *lightness = &movers->lightness[tie->places[side]];
            const double excess = CEI_LANE(*lightness, 3) * tie->bodies[side]->inverse_moment;
            if (excess > 1)
                CEI_LANE(*lightness, 2) =
                    (float)(tie->bodies[side]->inverse_moment / cei_min(excess, 1e4));
            CEI_LANE(*lightness, 3) = 0;
            tie->inverse_masses[side] = CEI_LANE(*lightness, 0);
            tie->inverse_moments[side] = CEI_LANE(*lightness, 2);
        }
    }
}

ce_result cei_ties_find(cei_ties *ties, const cei_joints *joints, const cei_bodies *bodies,
                        const cei_movers *movers) {
    ties->count = 0;
    for (size_t i = 1; i < joints->slots.count; i++) {
        cei_joint *joint = &joints->slots.items[i];
        const cei_body *other = &bodies->slots.items[joint->bodies[0]];
        const cei_body *body = &bodies->slots.items[joint->bodies[1]];
        if (!cei_mover_is_dynamic(movers, other->place) &&
            !cei_mover_is_dynamic(movers, body->place))
            continue;
        CE_TRY(CE_RESERVE(joints->allocator, ties, ties->count + 1));
        cei_tie *tie = &ties->items[ties->count++];
        tie->joint = joint;
        tie->bodies[0] = other;
        tie->bodies[1] = body;
        tie->places[0] = other->place;
        tie->places[1] = body->place;
    }
    brace(ties, movers);
    for (size_t i = 0; i < ties->count; i++) cei_tie_lay_out(&ties->items[i], movers);
    return CE_OK;
}

/* One joint's turn. */
typedef struct turn {
    const cei_tie *tie;
    double *impulses;
    double h;
    bool relaxing;
    cei_screw velocities[2];
} turn;

static turn begin_turn(const cei_tie *tie, const cei_movers *movers, bool relaxing) {
    return (turn){tie,
                  tie->joint->impulses,
                  movers->h,
                  relaxing,
                  {cei_screw_of(movers->velocities[tie->places[0]]),
                   cei_screw_of(movers->velocities[tie->places[1]])}};
}

static void end_turn(const turn *now, const cei_movers *movers) {
    for (int side = 0; side < 2; side++) {
        const uint32_t place = now->tie->places[side];
        cei_mover_kick(
            movers, place,
            cei_wide_subtract(cei_screw_to_wide(now->velocities[side]), movers->velocities[place]));
    }
}

static double speed_of(const turn *now, const cei_tie_row *row) {
    const cei_screw *a = &now->velocities[0], *b = &now->velocities[1];
    return cei_dot(cei_subtract(b->along, a->along), row->way) + b->about * row->arms[1] -
           a->about * row->arms[0];
}

static void apply(turn *now, int index, double impulse) {
    const cei_tie_row *row = &now->tie->rows[index];
    for (int side = 0; side < 2; side++) {
        const double own = side ? impulse : -impulse;
        cei_screw *velocity = &now->velocities[side];
        velocity->along =
            cei_add(velocity->along, cei_scale(row->way, own * now->tie->inverse_masses[side]));
        velocity->about += own * row->arms[side] * now->tie->inverse_moments[side];
    }
}

static void add_impulse(turn *now, int index, double impulse) {
    now->impulses[index] += impulse;
    apply(now, index, impulse);
}

static void add_with_answers(turn *now, int index, double impulse) {
    add_impulse(now, index, impulse);
    for (int i = 0; i < index && i < now->tie->holds; i++)
        add_impulse(now, i, impulse * now->tie->rows[index].answers[i]);
}

/* Its pull is set by where the sub-step began, so with no damping it swings on. Stiffness and
 * damping follow the mass that it moves, so it is stable with any body. */
static double spring_impulse(const turn *now, const cei_tie_row *row, double impulse) {
    const ce_joint_desc *desc = &now->tie->joint->desc;
    const double rate = 2 * CEI_PI * desc->frequency, mass = 1 / row->own_lightness;
    const double damping = 2 * desc->damping_ratio * rate * now->h * mass;
    const double pull = -row->error * rate * rate * now->h * mass;
    return (pull - impulse - damping * speed_of(now, row)) / (1 + damping * row->lightness);
}

/* What to add to the impulse of a row that is no hold. */
static double find_more(const turn *now, int index) {
    const cei_tie_row *row = &now->tie->rows[index];
    const ce_joint_desc *desc = &now->tie->joint->desc;
    const double impulse = now->impulses[index];
    if (row->kind == CEI_TIE_SPRING) return now->relaxing ? 0 : spring_impulse(now, row, impulse);
    if (row->kind == CEI_TIE_MOTOR) {
        const double more = (desc->motor_speed - speed_of(now, row)) / row->lightness;
        return cei_limit(impulse + more, desc->motor_torque * now->h) - impulse;
    }
    const double share = row->error > 0 ? 1 : now->relaxing ? 0 : stiffness;
    return cei_max(-(speed_of(now, row) + row->error * share / now->h) / row->lightness, -impulse);
}

static void solve_holds(turn *now) {
    const cei_tie *tie = now->tie;
    const bool grabs = tie->joint->desc.kind == CE_JOINT_GRAB;
    const double rate = grabs           ? cei_min(grab_rate, 1 / now->h)
                        : now->relaxing ? 0
                                        : stiffness / now->h;
    const double give = now->relaxing || grabs ? 0 : softness;
    for (int i = 0; i < tie->holds; i++) {
        const cei_tie_row *row = &tie->rows[i];
        if (row->lightness > 0)
            add_with_answers(now, i, -(speed_of(now, row) + rate * row->error) / row->lightness);
    }
    /* A spring gives a share of the impulse that would hold it rigid. */
    double kept = 1 - give;
    if (grabs) {
        const double size = cei_length((cei_xy){now->impulses[0], now->impulses[1]});
        const double most = tie->joint->desc.max_force * now->h;
        if (size > most) kept = most / size;
    }
    for (int i = 0; kept < 1 && i < tie->holds; i++)
        add_impulse(now, i, now->impulses[i] * (kept - 1));
}

static void solve(const cei_ties *ties, const cei_movers *movers, bool relaxing) {
    for (int pass = 0; pass < (relaxing ? RELAXING_PASSES : PASSES); pass++) {
        for (size_t i = 0; i < ties->count; i++) {
            const cei_tie *tie = &ties->items[pass % 2 ? ties->count - 1 - i : i];
            turn now = begin_turn(tie, movers, relaxing);
            solve_holds(&now);
            for (int row = tie->holds; row < tie->count; row++)
                if (tie->rows[row].lightness > 0) add_with_answers(&now, row, find_more(&now, row));
            end_turn(&now, movers);
        }
    }
}

void cei_ties_solve(const cei_ties *ties, const cei_movers *movers) {
    for (size_t i = 0; i < ties->count; i++) {
        const cei_tie *tie = &ties->items[i];
        turn now = begin_turn(tie, movers, false);
        for (int row = 0; row < tie->count; row++) {
            if (tie->rows[row].lightness == 0) now.impulses[row] = 0;
            apply(&now, row, now.impulses[row]);
        }
        end_turn(&now, movers);
    }
    solve(ties, movers, false);
}

void cei_ties_relax(const cei_ties *ties, const cei_movers *movers) {
    for (size_t i = 0; i < ties->count; i++) cei_tie_lay_out(&ties->items[i], movers);
    solve(ties, movers, true);
}

void cei_ties_store(const cei_ties *ties, const cei_movers *movers) {
    for (size_t i = 0; i < ties->count; i++) {
        cei_joint *joint = ties->items[i].joint;
        for (int row = 0; row < CEI_JOINT_ROWS; row++)
            if (!(fabs(joint->impulses[row]) < 1e30)) joint->impulses[row] = 0;
        joint->force = cei_limit(force_of(&ties->items[i], movers->h), 1e38);
    }
}
