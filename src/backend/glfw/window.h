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

    ce_event_sink sink;
} cei_window;

extern const ce_input_source_vtable cei_window_input_vtable;

#endif
