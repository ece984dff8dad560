/* What is lit: a paved hall with pillars, around the origin. */
#ifndef HALL_H
#define HALL_H

#include <ce/ce.h>
#include <ce/fx.h>

typedef struct hall {
    ce_texture paving; /* A patch that repeats. */
    ce_material relief;
} hall;

ce_result hall_create(ce_context *context, ce_fx *fx, hall *made);

/* `pass` is lit. */
void hall_draw(ce_pass *pass, const hall *drawn);

#endif
