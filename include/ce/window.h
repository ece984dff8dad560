/** @file
 * Changing the window.
 *
 * Any thread may ask, before the run too. Platform applies the latest values in its next turn, and
 * the view then shows what the window system made of them. A display ignores what it cannot do: a
 * headless one has no title, and a host may keep its window to itself. */
#ifndef CE_WINDOW_H
#define CE_WINDOW_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef enum ce_cursor {
    CE_CURSOR_ARROW,
    CE_CURSOR_TEXT,
    CE_CURSOR_HAND,
    CE_CURSOR_CROSSHAIR,
    CE_CURSOR_RESIZE_HORIZONTAL,
    CE_CURSOR_RESIZE_VERTICAL,
    CE_CURSOR_HIDDEN,
    CE_CURSOR_CAPTURED /**< Hidden and held by the window. The pointer's position has no bounds. */
} ce_cursor;

/** The size of the longest title, with its terminator. */
#define CE_TITLE_SIZE 1024

/** What was last asked for. */
typedef struct ce_window_settings {
    char title[CE_TITLE_SIZE];
    int width, height; /**< While not fullscreen, in logical pixels. */
    bool fullscreen;
    bool vsync;
    ce_cursor cursor;
    float content_scale;
} ce_window_settings;

/** `title` is UTF-8. */
ce_result ce_window_set_title(ce_context *context, const char *title);

/** In logical pixels. While fullscreen, it is the size that the window returns to. */
ce_result ce_window_set_size(ce_context *context, int width, int height);

/** Fills the window's monitor with no change of video mode, or returns to the earlier place and
 * size. */
ce_result ce_window_set_fullscreen(ce_context *context, bool fullscreen);

ce_result ce_window_set_vsync(ce_context *context, bool vsync);

ce_result ce_window_set_cursor(ce_context *context, ce_cursor cursor);

/** Sets the framebuffer pixels to one logical pixel, from 0.25 to 16, for drawing and the pointer
 * alike. The window keeps its pixels. Zero, the default, follows the display. */
ce_result ce_window_set_content_scale(ce_context *context, float scale);

ce_result ce_window_get_settings(ce_context *context, ce_window_settings *settings);

CE_EXTERN_C_END

#endif
