/* Packers turn some frames a quarter clockwise to save room. Such an atlas is packed again as it
 * loads, with every frame upright, so that nothing which draws a frame needs to know. */
#ifndef CEI_ASSETS_REPACK_H
#define CEI_ASSETS_REPACK_H

#include "modules/assets/sheet/sheet.h"

/* Moves the frames' sources to their new places, and gives the edit that moves their pixels, which
 * is valid until the load ends. The source of a frame that is `turned` has its upright size. */
cei_picture_edit cei_repack_frames(const cei_node *list, ce_animation_frame *frames,
                                   const bool *turned, size_t count);

/* Fails unless a frame is within an image of that size. */
ce_result cei_check_frame(ce_region frame, int width, int height);

#endif
