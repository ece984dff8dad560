/* Finds what has gone right through a sensor within a step, and what a sensor has gone through.
 * The pairs know only where things stand. */
#ifndef CEI_PHYSICS_CROSSING_H
#define CEI_PHYSICS_CROSSING_H

#include "contacts.h"

/* Call it once all bodies and characters have moved. `trails` is room to work in, with a leaf for
 * each sensor that is not static. */
void cei_crossings_find(cei_contacts *contacts, const cei_space *space, cei_tree *trails);

#endif
