/* What an edge's neighbours mean for its ends. They are looked up when needed, so no change to a
 * terrain has links to mend. A normal points out of the edge, and neighbours count if they meet
 * `filter`. */
#ifndef CEI_PHYSICS_CORNERS_H
#define CEI_PHYSICS_CORNERS_H

#include "terrains.h"

/* Whether the outline really has this normal there: it is the edge's own, or at an end of the edge
 * that no neighbour hides. */
bool cei_edge_is_exposed(const cei_terrains *terrains, const cei_edge *edge, cei_xy normal,
                         ce_physics_filter filter);

/* Whether the solid outline is convex at the end that `normal` leans towards. */
bool cei_edge_turns_away(const cei_terrains *terrains, const cei_edge *edge, cei_xy normal,
                         ce_physics_filter filter);

/* Whether a one-way edge leads off from `corner` on the side of `normal`. */
bool cei_edge_meets_platform(const cei_terrains *terrains, const cei_edge *edge, cei_xy corner,
                             cei_xy normal, ce_physics_filter filter);

#endif
