/* The shapes of a world where they are drawn, which is a little behind where they are. */
#ifndef CEI_PHYSICS_OUTLINES_H
#define CEI_PHYSICS_OUTLINES_H

#include "world.h"

enum {
    CEI_ARC_POINTS = 6,
    CEI_TRACE_LIMIT = CE_PHYSICS_CORNER_LIMIT * CEI_ARC_POINTS
};

/* What to search for everything that is drawn within `area`. */
cei_bounds cei_bounds_of_shown(ce_rect area);

/* Takes a point of a body from its current pose to the pose `shown`. */
ce_vec2 cei_shown_point(const ce_physics_poses *poses, ce_physics_pose shown, cei_xy point);

/* Writes the hull's outline in the same way, and returns how many points it has. */
size_t cei_trace_hull(const cei_hull *hull, const ce_physics_poses *poses, ce_physics_pose shown,
                      ce_vec2 points[CEI_TRACE_LIMIT]);

#endif
