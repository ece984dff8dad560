/* One GLFW window, which is the display, the surface and the input source. */
#ifndef CEI_BACKEND_GLFW_WINDOW_H
#define CEI_BACKEND_GLFW_WINDOW_H

#include <ce/adapter/backends.h>

#include "base/warnings.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct cei_glfw_window {
    ce_allocator allocator;
    cei_warnings warnings;
    GLFWwindow *handle;
    uintptr_t creator;
    bool vsync;
    bool shown, focused;

    /* Kept by callbacks, because on X11 every query is a round trip to the server. */
    ce_display_state state;
    int width, height; /* In GLFW's screen coordinates. */
    bool moved;        /* Its refresh rate may have changed. */

    ce_region windowed;          /* Where it returns to from fullscreen, in the same coordinates. */
    int full_width, full_height; /* Its size when it was last fullscreen. */
    int monitor;                 /* For fullscreen, as in window.h. */
    int64_t refill_ns;     /* When it goes fullscreen again, on that monitor. Zero is never. */
    ce_window_style style; /* With its sizes in framebuffer pixels. */

    ce_cursor cursor_kind;
    GLFWcursor *cursor, *cursor_image;
    bool confined;
    bool grabbed; /* By us, where GLFW cannot confine the pointer. */

    ce_event_sink sink;            /* Set while input is started. */
    bool pointer_jumps;            /* Its next position does not follow from its last. */
    uint32_t layout[CE_KEY_COUNT]; /* As last sent. */
    int64_t layout_due_ns;
    struct cei_sdl_pads *pads;
    bool has_dropped; /* GLFW has sent files in this poll. */

    struct cei_selection *selection; /* From the first paste on X11. */
    struct cei_key_watch *key_watch; /* While input is started on X11. */
    struct cei_wayland *wayland;     /* On Wayland. */
    void *hold;                      /* While the user holds its frame on Windows. */

    ce_refresh_sink refresh; /* Set during a poll. */
} cei_glfw_window;

/* `desc` is resolved. It starts hidden. One that is not `to_show` serves only for its OpenGL
 * context. */
ce_result cei_window_create(const ce_context_desc *desc, bool to_show, cei_glfw_window **window);
void cei_window_destroy(void *self);

ce_result cei_window_make_current(const cei_glfw_window *window);
void cei_window_detach(void *self);
ce_graphics_function cei_window_get_function(void *self, const char *name);

/* Lets the game catch up from within a poll. Returns false if the run is stopping. */
bool cei_window_refresh(const cei_glfw_window *window);

/* Keeps the window system from stalling the game (win32.c) or ending it (connection.c). */
void cei_window_hook(cei_glfw_window *window);
void cei_window_unhook(cei_glfw_window *window);

/* Whether the X server has gone away. GLFW must then be left alone. */
bool cei_window_system_is_lost(void);

ce_result cei_window_set_title(void *self, const char *title);
ce_result cei_window_set_size(void *self, int pixel_width, int pixel_height);
ce_result cei_window_set_fullscreen(void *self, bool fullscreen);
ce_result cei_window_set_monitor(void *self, int monitor);
ce_result cei_window_set_style(void *self, const ce_window_style *style);
ce_result cei_window_set_maximized(void *self, bool maximized);
ce_result cei_window_set_icon(void *self, const ce_image *image);
ce_result cei_window_set_cursor(void *self, ce_cursor cursor);
ce_result cei_window_set_cursor_image(void *self, const ce_image *image, int hot_x, int hot_y);
ce_result cei_window_set_cursor_confined(void *self, bool confined);
void cei_window_get_monitors(void *self, ce_monitors *monitors);

/* Holds or frees the pointer as the focus comes and goes, where GLFW does not. */
void cei_window_keep_confined(cei_glfw_window *window);

/* Returns whether the pointer is now held within the window. It is never held but on X11. */
bool cei_window_grab_pointer(const cei_glfw_window *window, bool grab);

/* Not on Wayland. */
ce_result cei_window_get_clipboard(void *self, const char **text);

/* Frees what pasting has needed. If `ends_glfw`, it also sees to it that glfwTerminate() will not
 * wait for a clipboard manager that is frozen. */
void cei_window_leave_clipboard(cei_glfw_window *window, bool ends_glfw);

/* In GLFW's screen coordinates. Wayland does not tell the place. */
ce_region cei_window_get_area(const cei_glfw_window *window);

/* The monitor of that number, or else the one that the window is on when it has `area`. NULL if
 * there is none. */
GLFWmonitor *cei_window_find_monitor(const cei_glfw_window *window, int number, ce_region area);

/* Of the monitor that the window is on. Zero if it is unknown. */
float cei_window_refresh_rate(const cei_glfw_window *window);

/* Does nothing unless input is started. */
void cei_window_send(const cei_glfw_window *window, ce_event event);

/* These do nothing but on X11. */
ce_result cei_key_watch_start(cei_glfw_window *window);
void cei_key_watch_stop(cei_glfw_window *window);

/* Settles `repeat` in a key event of GLFW's that is about to be sent. */
void cei_key_watch_correct(cei_glfw_window *window, int scancode, ce_event *event);

/* Sends the releases that went to another program. */
void cei_key_watch_poll(cei_glfw_window *window);

/* Fails if GLFW would crash on the compositor that the environment names. */
ce_result cei_wayland_check_compositor(void);

/* Sets `window->wayland` if GLFW is on Wayland. The calls after it need that. */
ce_result cei_wayland_start(cei_glfw_window *window);
void cei_wayland_stop(struct cei_wayland *wayland);

/* After GLFW's poll. It fails once the compositor has gone. */
ce_result cei_wayland_poll(struct cei_wayland *wayland);

/* Swaps, and waits for the display as vsync would, but never for long. */
void cei_wayland_present(struct cei_wayland *wayland);

/* That the window came onto last. NULL if it is unknown. */
GLFWmonitor *cei_wayland_get_monitor(const struct cei_wayland *wayland);
bool cei_wayland_has_keymap(const struct cei_wayland *wayland);

ce_result cei_wayland_get_clipboard(struct cei_wayland *wayland, const char **text);
ce_result cei_wayland_set_clipboard(struct cei_wayland *wayland, const char *text);

extern const ce_input_source_vtable cei_window_input_vtable;

#endif
