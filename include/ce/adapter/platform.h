/** @file
 * The adapter tables for the display, the surface and input.
 *
 * An adapter is a table of functions and a pointer to its own state. The platform thread calls
 * every function except `destroy`, which ce_context_destroy() calls. Entries that are marked
 * optional may be NULL. A function that fails should return the result of ce_fail(). */
#ifndef CE_PLATFORM_H
#define CE_PLATFORM_H

#include <ce/event.h>
#include <ce/result.h>
#include <ce/view.h>
#include <ce/window.h>

CE_EXTERN_C_BEGIN

/** The state that a display reports. The sizes may be zero while it is minimised. */
typedef struct ce_display_state {
    int pixel_width, pixel_height;
    float scale;        /**< Framebuffer pixels per logical pixel. Zero means 1. */
    float refresh_rate; /**< In hertz. Zero means 60. */
    bool minimized;
    bool close_requested; /**< The user has asked to close the window since the last poll. */
} ce_display_state;

/** Lets a display ask for a new frame while its `poll` cannot return, as happens during a resize on
 * some systems. */
typedef struct ce_refresh_sink {
    /** Updates and draws, if that is due. Does nothing outside `poll`. Returns false once the run
     * is stopping, and `poll` should then return as soon as it can. */
    bool (*refresh)(void *self, const ce_display_state *state);
    void *self;
} ce_refresh_sink;

typedef struct ce_display_vtable {
    const char *name;
    /** Handles the window system's pending events without waiting for more, and fills in `state`,
     * which starts zeroed. `sink` is valid only during the call. */
    ce_result (*poll)(void *self, ce_refresh_sink sink, ce_display_state *state);
    /** `set_title`, `set_size`, `set_fullscreen` and `set_cursor` are optional. They work as in
     * window.h, except that the size is in framebuffer pixels. */
    ce_result (*set_title)(void *self, const char *title);
    ce_result (*set_size)(void *self, int pixel_width, int pixel_height);
    ce_result (*set_fullscreen)(void *self, bool fullscreen);
    ce_result (*set_cursor)(void *self, ce_cursor cursor);
    /** Optional. */
    void (*destroy)(void *self);
    /** Both clipboard functions are optional. If either is missing, the context keeps a private
     * clipboard. `text` is UTF-8. The text that `get_clipboard` gives must stay valid until the
     * display's next call, and may be NULL if there is no text. */
    ce_result (*get_clipboard)(void *self, const char **text);
    ce_result (*set_clipboard)(void *self, const char *text);
    /** Optional. Called once, after the game's initial window settings have been applied. */
    void (*show)(void *self);
    /** The entries from `set_monitor` to `show_message` are optional. They work as in window.h,
     * except that sizes are in framebuffer pixels. `set_cursor_image` only stores the image, for
     * `set_cursor` to show. `monitors` starts zeroed. `show_message` always receives a title, and
     * returns CE_ERROR_NOT_FOUND if it has no way to show a message. */
    ce_result (*set_monitor)(void *self, int monitor);
    ce_result (*set_style)(void *self, const ce_window_style *style);
    ce_result (*set_maximized)(void *self, bool maximized);
    ce_result (*set_icon)(void *self, const ce_image *image);
    ce_result (*set_cursor_image)(void *self, const ce_image *image, int hot_x, int hot_y);
    ce_result (*set_cursor_confined)(void *self, bool confined);
    void (*get_monitors)(void *self, ce_monitors *monitors);
    ce_result (*open_url)(void *self, const char *url);
    ce_result (*show_message)(void *self, const ce_message_desc *message, bool *accepted);
    /** Optional. Called when the game starts text input or moves its caret, which is in framebuffer
     * pixels. A NULL `desc` turns text input off, which is also the initial state. In that case,
     * discard any uncommitted text and send an empty CE_EVENT_COMPOSITION. */
    ce_result (*set_text_input)(void *self, const ce_text_input_desc *desc);
} ce_display_vtable;

/** A window, or a substitute for one. */
typedef struct ce_display {
    const ce_display_vtable *vtable;
    void *self;
} ce_display;

typedef enum ce_graphics_api {
    CE_GRAPHICS_NONE,
    CE_GRAPHICS_OPENGL
} ce_graphics_api;

typedef void (*ce_graphics_function)(void);

/** Where the game is drawn within a host's picture. The size of that area is the display's size. */
typedef struct ce_surface_place {
    uint32_t framebuffer; /**< An OpenGL framebuffer object, or zero for the window. */
    int left, bottom;     /**< In pixels from the bottom left of that framebuffer. */
    bool keep;            /**< Frames start from the existing content instead of from black. */
} ce_surface_place;

typedef struct ce_surface_vtable {
    const char *name;
    ce_graphics_api api;
    /** Optional. Makes the graphics context current on this thread, before the renderer starts. */
    ce_result (*attach)(void *self);
    /** Optional. Undoes `attach` after the renderer stops. It is called even if `attach` failed. */
    void (*detach)(void *self);
    /** Looks up a function of the graphics API. Required unless `api` is CE_GRAPHICS_NONE. */
    ce_graphics_function (*get_function)(void *self, const char *name);
    /** Shows what was drawn. It may block until the display is ready. */
    ce_result (*present)(void *self);
    /** Optional. */
    ce_result (*set_vsync)(void *self, bool vsync);
    /** Optional. Called before each draw to fill in `place`, which starts zeroed. */
    void (*get_place)(void *self, ce_surface_place *place);
    /** Optional. */
    void (*destroy)(void *self);
} ce_surface_vtable;

/** What the renderer draws on. */
typedef struct ce_surface {
    const ce_surface_vtable *vtable;
    void *self;
    /** The `self` of the display that this surface needs, or NULL if any will do. */
    const void *display;
    /** Set this if a host draws with the same graphics context. The renderer then restores all the
     * state that it changes. The graphics context must be current whenever the host calls the
     * runtime. */
    bool shared;
} ce_surface;

/** Where an input source sends its events. Any thread may push events, until the source's `stop`
 * returns. */
typedef struct ce_event_sink {
    /** Copies the event into the queue. If that is impossible, the run fails, so an event is never
     * dropped silently. */
    void (*push)(void *self, const ce_event *event);
    void *self;
} ce_event_sink;

/** The functions of an input source. Every entry is optional. */
typedef struct ce_input_source_vtable {
    const char *name;
    /** Starts sending events to `sink`. */
    ce_result (*start)(void *self, ce_event_sink sink);
    /** Called after each poll of the display, for a source that has to poll for its events. */
    ce_result (*poll)(void *self);
    /** Undoes `start`. It is called even if `start` failed. */
    void (*stop)(void *self);
    void (*destroy)(void *self);
    /** Adds gamepad mappings in SDL's format, one per line. Their syntax has already been
     * checked. */
    ce_result (*add_pad_mappings)(void *self, const char *lines);
    /** Runs a gamepad's motors for `duration_ns`, at strengths from 0 to 1. `stop` must stop the
     * motors. */
    void (*rumble)(void *self, uint32_t device, float heavy, float light, int64_t duration_ns);
} ce_input_source_vtable;

/** A source of input events. It must report a loss of window focus before any releases that result
 * from it, and a gamepad's connection before that gamepad's other events. It must not send keys
 * that an input method has consumed, or mouse events that the system synthesises from a touch. */
typedef struct ce_input_source {
    const ce_input_source_vtable *vtable;
    void *self;
    /** The `self` of the display that this source needs, or NULL if any will do. */
    const void *display;
    bool borrowed; /**< If set, the context does not destroy the source. */
} ce_input_source;

CE_EXTERN_C_END

#endif
