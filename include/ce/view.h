/** @file
 * The size of the picture. */
#ifndef CE_VIEW_H
#define CE_VIEW_H

#include <ce/math.h>

CE_EXTERN_C_BEGIN

/** What the window shows. Drawing and the pointer use logical pixels. A game never sees a size of
 * zero: while the window is minimised, its view keeps the last size that it had. */
typedef struct ce_view {
    ce_vec2 size;                  /**< In logical pixels. */
    int pixel_width, pixel_height; /**< The framebuffer. */
    float scale;                   /**< Framebuffer pixels to one logical pixel. */
    bool minimized;                /**< Nothing is drawn. Updates go on. */
} ce_view;

CE_EXTERN_C_END

#endif
