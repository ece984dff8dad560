/* Draws a level: its backdrop, then the lit stage at the size of its pixel art, then its sparks. */
#ifndef LANTERN_PICTURE_H
#define LANTERN_PICTURE_H

#include "level.h"

/* `seconds` is how long the level has been shown. */
ce_result picture_draw(const struct level *level, float seconds, ce_frame_writer *frame);

#endif
