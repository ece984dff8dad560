/* Joints as the solver works on them. */
#ifndef CEI_PHYSICS_TIES_H
#define CEI_PHYSICS_TIES_H

#include "movers.h"

#include "modules/physics/body/joints.h"

enum {
    CEI_TIE_HOLDS = 3
};

typedef enum cei_tie_kind {
    CEI_TIE_HOLD, /* Keeps its error at zero. */
    CEI_TIE_STOP, /* Keeps it from going below zero. */
    CEI_TIE_MOTOR,
    CEI_TIE_SPRING
} cei_tie_kind;

/* One way in which a joint acts. Its speed is that of the body less that of the other, along `way`
 * and by each one's spin times its arm. */
typedef struct cei_tie_row {
    cei_tie_kind kind;
    cei_xy way;
    double arms[2];
    double error;
    double lightness; /* The speed that an impulse of 1 gives it, once the holds have answered. */
    double answers[CEI_TIE_HOLDS]; /* The impulses with which those before it do that. */
    double own_lightness;          /* Before they have. */
} cei_tie_row;

typedef struct cei_tie {
    cei_joint *joint;
    const cei_body *bodies[2];
    uint32_t places[2];
    double inverse_masses[2], inverse_moments[2];
    int count, holds; /* The holds come first. */
    cei_tie_row rows[CEI_JOINT_ROWS];
} cei_tie;

/* Free its `items` to end it. */
typedef CE_ARRAY(cei_tie) cei_ties;

/* ties.c */

/* Lists the joints that are awake, and may make their movers slower to turn. */
ce_result cei_ties_find(cei_ties *ties, const cei_joints *joints, const cei_bodies *bodies,
                        const cei_movers *movers);

/* Before the bodies move in a sub-step, and after. */
void cei_ties_solve(const cei_ties *ties, const cei_movers *movers);
void cei_ties_relax(const cei_ties *ties, const cei_movers *movers);

void cei_ties_store(const cei_ties *ties, const cei_movers *movers);

/* tie_rows.c: sets out the rows for where the bodies have got to. */
void cei_tie_lay_out(cei_tie *tie, const cei_movers *movers);

#endif
