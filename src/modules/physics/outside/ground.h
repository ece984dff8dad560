/* Carries an edit of terrain through to the bodies on it. */
#ifndef CEI_PHYSICS_GROUND_H
#define CEI_PHYSICS_GROUND_H

#include "bindings.h"

#include "modules/physics/terrain/edit.h"

typedef struct cei_ground {
    cei_terrains *terrains;
    const cei_space *space;
    cei_contacts *contacts;
    cei_bindings *bindings;
} cei_ground;

/* Ends an edit. It is made unless `so_far` is a failure or there is no memory, and the result says
 * which. */
ce_result cei_ground_finish(const cei_ground *ground, cei_terrain_edit *edit, ce_result so_far);

#endif
