/* How bodies move, and how a move is cut short where it would go through something. */
#ifndef CEI_PHYSICS_MOTION_H
#define CEI_PHYSICS_MOTION_H

#include "space.h"

#include <ce/context.h>

/* Gives kinematic bodies the velocities that take them to their targets. */
void cei_motion_begin_step(const cei_space *space);

/* Moves each awake body by the shift and the swing that the solver has planned for it. Workers of
 * `context` help, unless it is NULL. */
void cei_motion_move(const cei_space *space, ce_context *context);

#endif
