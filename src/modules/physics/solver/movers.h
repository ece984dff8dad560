/* The bodies that are awake, as the solver has them during a step. Each is at its `place`, and
 * place 0 stands for all that is static. Lanes 0 and 1 are x and y, and lane 2 is turning. */
#ifndef CEI_PHYSICS_MOVERS_H
#define CEI_PHYSICS_MOVERS_H

#include "base/wide.h"
#include "modules/physics/body/bodies.h"

typedef struct cei_movers {
    size_t count;
    float h; /* The seconds of a sub-step. */
    cei_wide *velocities;
    cei_wide *moves; /* Since the step began. */
    /* What the velocity would be without the impulses that the contacts have gathered. Each
     * sub-step starts by adding the difference again, which warm-starts all of them at once. */
    cei_wide *unheld;
    cei_wide *lightness; /* The inverses of the mass and the moment. */
    cei_wide *pulls;     /* What gravity adds in a sub-step. */
    cei_wide *drags;     /* The share that damping leaves. */
} cei_movers;

enum {
    CEI_MOVER_ARRAYS = 6
};

/* A velocity or a move, or an impulse with its twist. */
typedef struct cei_screw {
    cei_xy along;
    double about;
} cei_screw;

static inline cei_screw cei_screw_of(cei_wide wide) {
    return (cei_screw){{CEI_LANE(wide, 0), CEI_LANE(wide, 1)}, CEI_LANE(wide, 2)};
}

static inline cei_wide cei_screw_to_wide(cei_screw screw) {
    return cei_wide_of((float)screw.along.x, (float)screw.along.y, (float)screw.about, 0);
}

static inline bool cei_mover_is_dynamic(const cei_movers *movers, uint32_t place) {
    return CEI_LANE(movers->lightness[place], 0) > 0;
}

static inline const cei_body *cei_mover_body(const cei_bodies *bodies, uint32_t place) {
    return place ? cei_awake_body(bodies, place - 1) : bodies->slots.items;
}

/* Changes a velocity in a way that the next sub-step does not repeat. */
static inline void cei_mover_kick(const cei_movers *movers, uint32_t place, cei_wide change) {
    if (!cei_mover_is_dynamic(movers, place)) return;
    movers->velocities[place] = cei_wide_add(movers->velocities[place], change);
    movers->unheld[place] = cei_wide_add(movers->unheld[place], change);
}

#endif
