/* Sends bodies back from where they have hit, in the sub-step in which the solver stops them. */
#ifndef CEI_PHYSICS_BOUNCES_H
#define CEI_PHYSICS_BOUNCES_H

#include "colours.h"

typedef struct cei_bouncer {
    cei_row row;
    const cei_grip *grip;
    uint32_t places[2];
    double least_speed;
    double closing[2];  /* At each point, as the sub-step began. */
    double impulses[2]; /* Of the bounce. */
    bool hits[2];
} cei_bouncer;

/* Free its `items` to end it. */
typedef CE_ARRAY(cei_bouncer) cei_bouncers;

/* Lists the acting contacts that have any bounce. */
ce_result cei_bouncers_find(cei_bouncers *bouncers, const cei_contacts *contacts,
                            const cei_colours *colours, const cei_bodies *bodies);

/* At the start of a sub-step, and at its end. */
void cei_bouncers_watch(const cei_bouncers *bouncers, const cei_movers *movers);
void cei_bouncers_rebound(const cei_bouncers *bouncers, const cei_movers *movers);

#endif
