/* Contacts with terrain. Taken for a lone stick, an edge would push a body off its end or its back,
 * and rock a box that lies across two. So a contact with a face is made anew, against the whole
 * straight run of edges that the body is on. */
#ifndef CEI_PHYSICS_EDGE_CONTACT_H
#define CEI_PHYSICS_EDGE_CONTACT_H

#include "modules/physics/geometry/manifold.h"
#include "modules/physics/space/space.h"

/* `manifold` is from the edge to the collider's `hull`. Returns whether there is a contact, and
 * sets `spans` if it is with more than this edge. */
bool cei_edge_mend_contact(const cei_terrains *terrains, const cei_edge *edge,
                           const cei_collider *collider, const cei_hull *hull,
                           cei_manifold *manifold, bool *spans);

#endif
