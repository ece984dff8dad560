/* Works out how the awake bodies move in a step.
 *
 * It takes several sub-steps with the same contact points. Each adds gravity, solves the joints and
 * the contacts once as stiff springs, moves the bodies, and solves them again without the springs,
 * so that undoing an overlap leaves no speed behind. Nothing here outlasts a step but its room. */
#ifndef CEI_PHYSICS_SOLVER_H
#define CEI_PHYSICS_SOLVER_H

#include "bounces.h"
#include "stacks.h"
#include "ties.h"

/* All zero is a new one. */
typedef struct cei_solver {
    CE_ARRAY(cei_wide) room; /* For the movers' arrays. */
    cei_movers movers;
    cei_colours colours;
    cei_ties ties;
    cei_stacks stacks;
    cei_bouncers bouncers;
} cei_solver;

/* Sets the velocity, the shift and the swing of each awake body. If there is no memory for that,
 * dynamic ones stay where they are. Workers of `context` help, unless it is NULL. */
ce_result cei_solver_run(cei_solver *solver, const cei_space *space, cei_contacts *contacts,
                         int sub_steps, ce_context *context);
void cei_solver_free(cei_solver *solver, const ce_allocator *allocator);

#endif
