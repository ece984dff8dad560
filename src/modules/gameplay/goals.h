/* The places that a flow field leads to. */
#ifndef CEI_GAMEPLAY_GOALS_H
#define CEI_GAMEPLAY_GOALS_H

#include "cells.h"

typedef struct cei_goal {
    ce_vec2 at;
    cei_spot spot; /* The nearest that the agents fit. */
} cei_goal;

typedef CE_ARRAY(cei_goal) cei_goals;

/* Adds the goal at a finite `point`, unless that is in a wall. If it is in a gap that is too narrow
 * for `span`, the spots at the mouths of that gap take its place. */
ce_result cei_goals_add(cei_goals *goals, const ce_allocator *allocator, const cei_nav_cells *cells,
                        int span, ce_vec2 point);

#endif
