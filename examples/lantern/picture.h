/* Draws a level through the render graph:
 *
 *   backdrop ---------------------> screen
 *   scene ------------> stage ----/
 *   ground -> walls -> light ----/
 */
#ifndef LANTERN_PICTURE_H
#define LANTERN_PICTURE_H

#include "level.h"

ce_result picture_draw(const struct level *level, ce_frame_writer *frame);

#endif
