/* Contacts as the solver works on them: four at a time, of which no two share a dynamic body. */
#ifndef CEI_PHYSICS_ROWS_H
#define CEI_PHYSICS_ROWS_H

#include "movers.h"

#include "modules/physics/contact/contacts.h"

/* A lane that is not in use has pair 0 and place 0. The names are those of cei_grip. */
typedef struct cei_rows {
    uint32_t places[2][CEI_LANES];
    uint32_t writes[2][CEI_LANES]; /* The same for a dynamic body, and else zero. */
    uint32_t pairs[CEI_LANES];
    cei_wide normal[2], tangent_arms[2], arms[2][2];
    cei_wide inverse_masses[2], inverse_moments[2];
    cei_wide first_gaps[2], gaps[2], friction, belt;
    cei_wide impulses[2], drag;
    cei_wide peak; /* The most that it has pressed in any sub-step. */

    /* From the 2 by 2 matrix of how an impulse at one point changes the speed at each. */
    cei_wide masses[2], coupling, joint_mass, gives[2];
    cei_wide tangent_mass;
} cei_rows;

/* Where one contact is among the rows. */
typedef struct cei_row {
    cei_rows *rows;
    int lane;
} cei_row;

#define CEI_ROW(row, member) CEI_LANE((row).rows->member, (row).lane)

/* Fills in all but the places and the pairs, and applies the impulses of the last step. */
void cei_rows_prepare(cei_rows *rows, size_t count, const cei_pair *pairs,
                      const cei_movers *movers);

/* Before the bodies move, as a stiff and heavily damped spring that pushes overlaps apart. */
void cei_rows_solve(cei_rows *rows, size_t count, const cei_movers *movers);

/* After they have, to take away the speed that this pushing gave them. */
void cei_rows_relax(cei_rows *rows, size_t count, const cei_movers *movers);

void cei_rows_store(const cei_rows *rows, size_t count, cei_pair *pairs);

#endif
