/* When two hulls that move and turn first run into each other. */
#ifndef CEI_PHYSICS_IMPACT_H
#define CEI_PHYSICS_IMPACT_H

#include "hull.h"

/* A hull's move in one step, whose time runs from 0 to 1. It turns evenly about a pivot that goes
 * in a straight line. */
typedef struct cei_passage {
    cei_hull hull;
    cei_xy pivot;
    double time; /* At which the hull and the pivot are as given. */
    cei_xy shift;
    double turn;
} cei_passage;

/* Where a point that moves with it is at the time `to`, given where it is at the time `from`. */
cei_xy cei_passage_carry(const cei_passage *passage, cei_xy point, double from, double to);

void cei_passage_get_hull(const cei_passage *passage, double time, cei_hull *hull);

/* The most that turning moves a point of it. */
double cei_passage_swing(const cei_passage *passage);

/* Whether `a` gets about `depth` into `b` before the time `limit`, or that much deeper than it
 * starts. `start` is set to their distance at the time 0. */
bool cei_find_impact(const cei_passage *a, const cei_passage *b, double depth, double limit,
                     cei_meeting *hit, double *start);

#endif
