/** @file
 * The size of the picture. */
#ifndef CE_VIEW_H
#define CE_VIEW_H

#include <ce/math.h>

CE_EXTERN_C_BEGIN

/** The size and state of the window. Drawing and the pointer use logical pixels. A game never sees
 * a size of zero: while the window is minimised, the view keeps its last size. */
typedef struct ce_view {
    ce_vec2 size;                  /**< In logical pixels. */
    int pixel_width, pixel_height; /**< The size of the framebuffer. */
    float scale;                   /**< Framebuffer pixels per logical pixel. */
    bool minimized;                /**< Nothing is drawn, but updates continue. */
} ce_view;

CE_EXTERN_C_END

#endif
