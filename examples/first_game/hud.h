#ifndef HUD_H
#define HUD_H

#include "art.h"
#include "world.h"

/* Adds a pass with the score and the hints, which stay in place while the world scrolls. */
void draw_hud(ce_frame_writer *frame, const struct world *world, const struct art *art);

#endif
