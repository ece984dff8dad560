/** @file
 * Changing the window. These functions are callable from any thread, even before the run.
 *
 * The platform thread applies the latest values in the next iteration of its loop, and the view
 * then shows what the window system actually did. A display ignores requests that it cannot carry
 * out: a headless display has no title, and a host program may keep control of its own window.
 *
 * The window is first shown after `init_platform`, with the settings that have been requested by
 * then. Apply the player's saved settings in that hook. */
#ifndef CE_WINDOW_H
#define CE_WINDOW_H

#include <ce/image.h>
#include <ce/math.h>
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
    /** Hidden and locked to the window. The pointer's position is unbounded. */
    CE_CURSOR_CAPTURED,
    CE_CURSOR_IMAGE /**< The image from the last ce_window_set_cursor_image(). */
} ce_cursor;

/** The window's style. All zero is an ordinary window. */
typedef struct ce_window_style {
    /** The smallest size that the player can drag the window to, in logical pixels. */
    int min_width, min_height;
    bool fixed_size; /**< The player cannot resize the window, but the game still can. */
    bool borderless;
} ce_window_style;

/** The longest side of an icon or a cursor image, and the maximum number of monitors that are
 * listed. */
#define CE_WINDOW_IMAGE_LIMIT 256
#define CE_MONITOR_LIMIT 16

typedef struct ce_monitor {
    char name[64];
    int pixel_width, pixel_height;
    float refresh_rate; /**< In hertz. */
    float scale;        /**< Pixels per logical pixel. */
} ce_monitor;

/** A list of monitors. They are numbered from 1, and monitor 1 is the primary monitor, at
 * `items[0]`. */
typedef struct ce_monitors {
    int count;
    int current; /**< The number of the monitor that the window is on, or 0 if there is none. */
    ce_monitor items[CE_MONITOR_LIMIT];
} ce_monitors;

typedef struct ce_message_desc {
    const char *title; /**< The default is the window's title. */
    const char *text;
    bool is_question; /**< Shows Yes and No buttons instead of OK. */
} ce_message_desc;

/** The size of the longest title, including its terminator. */
#define CE_TITLE_SIZE 1024

/** The window settings that were requested last. */
typedef struct ce_window_settings {
    char title[CE_TITLE_SIZE];
    int width, height; /**< The size when not fullscreen, in logical pixels. */
    bool fullscreen;
    bool vsync;
    ce_cursor cursor;
    float content_scale;
    ce_window_style style;
    bool maximized, cursor_confined;
    int monitor;
} ce_window_settings;

/** Sets the window's title, which is UTF-8. */
ce_result ce_window_set_title(ce_context *context, const char *title);

/** Sets the window's size in logical pixels. In fullscreen mode, it sets the size that the window
 * will return to. */
ce_result ce_window_set_size(ce_context *context, int width, int height);

/** Makes the window fill its monitor, without changing the video mode, or returns it to its earlier
 * position and size. */
ce_result ce_window_set_fullscreen(ce_context *context, bool fullscreen);

/** Chooses the monitor for fullscreen mode, by its number. The default is zero, which means the
 * monitor that the window is on. A number that no monitor has means the same. */
ce_result ce_window_set_monitor(ce_context *context, int monitor);

/** Sets the window's style. If `style` is NULL, the window becomes an ordinary one. */
ce_result ce_window_set_style(ce_context *context, const ce_window_style *style);

/** Maximises or restores the window. */
ce_result ce_window_set_maximized(ce_context *context, bool maximized);

/** Sets the window's icon. Wayland ignores this, and finds the icon through
 * ce_context_desc.app_id. */
ce_result ce_window_set_icon(ce_context *context, const ce_image *image);

/** Turns vertical sync on or off. */
ce_result ce_window_set_vsync(ce_context *context, bool vsync);

/** Sets the cursor's shape, or hides or captures the cursor. */
ce_result ce_window_set_cursor(ce_context *context, ce_cursor cursor);

/** Shows `image` as the cursor. The pixel at (`hot_x`, `hot_y`) is its hot spot. */
ce_result ce_window_set_cursor_image(ce_context *context, const ce_image *image, int hot_x,
                                     int hot_y);

/** Sets whether the pointer is kept inside the window while the window has keyboard focus. */
ce_result ce_window_set_cursor_confined(ce_context *context, bool confined);

/** Sets the number of framebuffer pixels per logical pixel, from 0.25 to 16, for both drawing and
 * the pointer. The window's size in framebuffer pixels does not change. The default is zero, which
 * follows the display. */
ce_result ce_window_set_content_scale(ce_context *context, float scale);

/** Gets the window settings that were requested last. */
ce_result ce_window_get_settings(ce_context *context, ce_window_settings *settings);

/** Which on-screen keyboard a phone should show. */
typedef enum ce_text_input_kind {
    CE_TEXT_INPUT_LINE,
    CE_TEXT_INPUT_LINES, /**< The Enter key starts a new line. */
    CE_TEXT_INPUT_NUMBER,
    CE_TEXT_INPUT_PASSWORD /**< The system should not suggest or remember what is typed. */
} ce_text_input_kind;

typedef struct ce_text_input_desc {
    /** The caret's rectangle in logical pixels. An input method shows its candidates beside it. */
    ce_rect caret;
    ce_text_input_kind kind;
} ce_text_input_desc;

/** Starts text input, which shows a phone's on-screen keyboard and turns the input method on. Call
 * it again when the caret moves, or simply in every update, because only changes are passed to the
 * display. `desc` may be NULL. A caret that is not finite is reported as a problem. A replay shows
 * no keyboard. */
ce_result ce_text_input_start(ce_context *context, const ce_text_input_desc *desc);

/** Stops text input, which hides the on-screen keyboard and discards any uncommitted text. The
 * display is told even if you start again at once. So stop and then start to switch between fields,
 * or to bring back a keyboard that the player has dismissed. */
ce_result ce_text_input_stop(ce_context *context);

/* Monitors, links and message boxes. These are callable from any thread during the run. Other
 * threads block until the platform thread has done the work. A replay returns the recorded results,
 * and opens nothing. */

/** Gets the list of monitors. The list is empty if the display is not a window. */
ce_result ce_window_get_monitors(ce_context *context, ce_monitors *monitors);

/** Opens an http, https or mailto address in the player's default program, without waiting for that
 * program. Does nothing if there is no window. Returns CE_ERROR_IO if the system has no way to open
 * the address. */
ce_result ce_open_url(ce_context *context, const char *url);

/** Shows the system's message box and waits for the player to answer. Nothing is drawn in the
 * meantime. `accepted` is set to true if the player chose Yes or OK, and may be NULL. If there is
 * no window, the text is logged as a warning and counts as not accepted. If the box fails to open,
 * the text is logged and this returns CE_ERROR_IO. */
ce_result ce_show_message(ce_context *context, const ce_message_desc *message, bool *accepted);

CE_EXTERN_C_END

#endif
