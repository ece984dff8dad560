/* What is lit: a paved hall with pillars, around the origin. */
#ifndef HALL_H
#define HALL_H

#include <ce/ce.h>

/* Paints a patch of paving that repeats. */
ce_result hall_make_paving(ce_context *context, ce_texture *paving);

void hall_draw_floor(ce_pass *pass, ce_texture paving, ce_rect area);
void hall_draw_pillars(ce_pass *pass);
void hall_draw_shadows(ce_pass *pass, ce_vec2 lamp);

#endif
