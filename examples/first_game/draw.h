#ifndef DRAW_H
#define DRAW_H

#include "art.h"
#include "world.h"

/* Adds a pass that shows the world through its camera. */
void draw_world(ce_frame_writer *frame, const struct world *world, const struct art *art);

#endif
