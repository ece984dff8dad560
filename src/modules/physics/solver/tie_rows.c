/* What each kind of joint holds. A joint always has the same rows in the same order, since it keeps
 * their impulses from step to step. */
#include "ties.h"

/* The two bodies now. */
typedef struct stance {
    cei_xy arms[2]; /* From each centre to its anchor. */
    cei_xy apart;   /* From the other's anchor to the body's. */
    cei_xy axis;
    double angle; /* By which they have turned against each other since the joint was made. */
} stance;

static stance stance_of(const cei_tie *tie, const cei_movers *movers) {
    const cei_joint *joint = tie->joint;
    stance now = {.apart = cei_subtract(tie->bodies[1]->centre, tie->bodies[0]->centre),
                  .angle = -joint->angle};
    for (int side = 0; side < 2; side++) {
        const cei_body *body = tie->bodies[side];
        const cei_screw move = cei_screw_of(movers->moves[tie->places[side]]);
        const cei_xy turn =
            move.about == 0 ? body->turn : cei_rotate(body->turn, cei_direction(move.about));
        const double sign = side ? 1 : -1;
        now.arms[side] = cei_rotate(cei_subtract(joint->anchors[side], body->local_centre), turn);
        now.apart = cei_add(now.apart, cei_scale(cei_add(move.along, now.arms[side]), sign));
        now.angle += sign * (body->angle + move.about);
        if (!side) now.axis = cei_rotate(joint->axis, turn);
    }
    return now;
}

static void add(cei_tie *tie, cei_tie_kind kind, cei_tie_row row) {
    row.kind = kind;
    tie->rows[tie->count++] = row;
    tie->holds += kind == CEI_TIE_HOLD;
}

static cei_tie_row along(const stance *now, cei_xy way) {
    return (cei_tie_row){.way = way,
                         .arms = {cei_cross(now->arms[0], way), cei_cross(now->arms[1], way)},
                         .error = cei_dot(now->apart, way)};
}

/* For a way that turns with the other body. */
static cei_tie_row along_track(const stance *now, cei_xy way) {
    cei_tie_row row = along(now, way);
    row.arms[0] += cei_cross(now->apart, way);
    return row;
}

static cei_tie_row turning(const stance *now) {
    return (cei_tie_row){.arms = {1, 1}, .error = now->angle};
}

static cei_tie_row above(cei_tie_row row, double least) {
    row.error -= least;
    return row;
}

static cei_tie_row below(cei_tie_row row, double most) {
    return (cei_tie_row){.way = cei_negate(row.way),
                         .arms = {-row.arms[0], -row.arms[1]},
                         .error = most - row.error};
}

static void add_limits(cei_tie *tie, cei_tie_row row) {
    const ce_joint_desc *desc = &tie->joint->desc;
    if (desc->min == 0 && desc->max == 0) return;
    add(tie, CEI_TIE_STOP, above(row, desc->min));
    add(tie, CEI_TIE_STOP, below(row, desc->max));
}

static void add_pin(cei_tie *tie, const stance *now) {
    add(tie, CEI_TIE_HOLD, along(now, (cei_xy){1, 0}));
    add(tie, CEI_TIE_HOLD, along(now, (cei_xy){0, 1}));
}

static void add_distance(cei_tie *tie, const stance *now) {
    const ce_joint_desc *desc = &tie->joint->desc;
    const cei_xy way = cei_equal(now->apart, CEI_ZERO) ? (cei_xy){0, 1} : cei_normalize(now->apart);
    if (desc->kind == CE_JOINT_SPRING) {
        add(tie, CEI_TIE_SPRING, above(along(now, way), desc->length));
    } else if (desc->length < 0.01f) {
        add_pin(tie, now);
    } else if (desc->kind == CE_JOINT_ROD) {
        add(tie, CEI_TIE_HOLD, above(along(now, way), desc->length));
    } else {
        add(tie, CEI_TIE_STOP, below(along(now, way), desc->length));
    }
}

static void add_rows(cei_tie *tie, const stance *now) {
    switch (tie->joint->desc.kind) {
    case CE_JOINT_HINGE:
        add_pin(tie, now);
        add(tie, CEI_TIE_MOTOR, turning(now));
        add_limits(tie, turning(now));
        break;
    case CE_JOINT_WELD:
        add_pin(tie, now);
        add(tie, CEI_TIE_HOLD, turning(now));
        break;
    case CE_JOINT_SLIDER:
        add(tie, CEI_TIE_HOLD, along_track(now, cei_perp(now->axis)));
        add(tie, CEI_TIE_HOLD, turning(now));
        add_limits(tie, along_track(now, now->axis));
        break;
    case CE_JOINT_WHEEL:
        add(tie, CEI_TIE_HOLD, along_track(now, cei_perp(now->axis)));
        add(tie, CEI_TIE_SPRING, along_track(now, now->axis));
        add(tie, CEI_TIE_MOTOR, turning(now));
        add_limits(tie, along_track(now, now->axis));
        break;
    case CE_JOINT_GRAB:
        add_pin(tie, now);
        break;
    default:
        add_distance(tie, now);
    }
}

/* The speed that an impulse of 1 in one row gives another. */
static double response(const cei_tie *tie, const cei_tie_row *a, const cei_tie_row *b) {
    return (tie->inverse_masses[0] + tie->inverse_masses[1]) * cei_dot(a->way, b->way) +
           tie->inverse_moments[0] * a->arms[0] * b->arms[0] +
           tie->inverse_moments[1] * a->arms[1] * b->arms[1];
}

/* Gram and Schmidt's method: each row, with the answers of the holds before it, leaves the speeds
 * of those as they are. One pass over the rows then solves all the holds of a joint exactly. */
static void decouple(cei_tie *tie, int index) {
    cei_tie_row *row = &tie->rows[index];
    const int holds = index < tie->holds ? index : tie->holds;
    double couplings[CEI_TIE_HOLDS];
    row->lightness = row->own_lightness = response(tie, row, row);
    for (int i = 0; i < holds; i++) {
        const cei_tie_row *hold = &tie->rows[i];
        double coupling = couplings[i] = response(tie, row, hold);
        for (int j = 0; j < i; j++) coupling += hold->answers[j] * couplings[j];
        if (hold->lightness == 0) continue;
        const double share = coupling / hold->lightness;
        row->lightness -= share * coupling;
        row->answers[i] = -share;
        for (int j = 0; j < i; j++) row->answers[j] -= share * hold->answers[j];
    }
    /* As between two bodies that cannot turn. */
    if (!(row->lightness > 1e-12 * row->own_lightness)) row->lightness = 0;
}

void cei_tie_lay_out(cei_tie *tie, const cei_movers *movers) {
    const stance now = stance_of(tie, movers);
    tie->count = tie->holds = 0;
    add_rows(tie, &now);
    for (int i = 0; i < tie->count; i++)
        if (tie->rows[i].kind != CEI_TIE_MOTOR || tie->joint->desc.motor_torque > 0)
            decouple(tie, i);
}
