/* Shapes as a game describes them, checked and turned into hulls. */
#ifndef CEI_PHYSICS_SHAPE_H
#define CEI_PHYSICS_SHAPE_H

#include "hull.h"

ce_result cei_shape_to_hull(const ce_physics_shape *shape, cei_hull *hull);

#endif
