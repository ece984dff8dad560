/* One GLFW window, which is the display, the surface and the input source. */
#ifndef CEI_BACKEND_GLFW_WINDOW_H
#define CEI_BACKEND_GLFW_WINDOW_H

#include <ce/backends.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct cei_window {
    ce_allocator allocator;
    GLFWwindow *handle;
    uintptr_t creator;
    bool vsync;

    /* Kept by callbacks, because on X11 every query is a round trip to the server. */
    ce_display_state state;
    int width, height; /* In GLFW's screen coordinates. */

    ce_region windowed;          /* Where it returns to from fullscreen, in the same coordinates. */
    int full_width, full_height; /* Its size when it was last fullscreen. */
    ce_cursor cursor_kind;
    GLFWcursor *cursor;

    ce_event_sink sink;
    ce_refresh_sink refresh; /* Set during a poll. */
} cei_window;

ce_result cei_window_set_title(void *self, const char *title);
ce_result cei_window_set_size(void *self, int pixel_width, int pixel_height);
ce_result cei_window_set_fullscreen(void *self, bool fullscreen);
ce_result cei_window_set_cursor(void *self, ce_cursor cursor);

extern const ce_input_source_vtable cei_window_input_vtable;

#endif
