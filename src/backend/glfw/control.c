/* Changing a GLFW window. These are requests that a window manager may refuse, so none of them
 * fails the run. */
#include "backend/glfw/window.h"

#include <math.h>

ce_result cei_window_set_title(void *self, const char *title) {
    glfwSetWindowTitle(((const cei_glfw_window *)self)->handle, title);
    return CE_OK;
}

static int to_screen_units(const cei_glfw_window *window, int pixels) {
    if (window->width <= 0 || window->state.pixel_width <= 0) return pixels;
    return (int)fmax(1, round((double)pixels * window->width / window->state.pixel_width));
}

ce_result cei_window_set_size(void *self, int pixel_width, int pixel_height) {
    cei_glfw_window *window = self;
    window->windowed.width = to_screen_units(window, pixel_width);
    window->windowed.height = to_screen_units(window, pixel_height);
    if (!glfwGetWindowMonitor(window->handle))
        glfwSetWindowSize(window->handle, window->windowed.width, window->windowed.height);
    return CE_OK;
}

/* The one under the middle of `area`, or else the primary one. NULL if there is none. */
static GLFWmonitor *monitor_of(ce_region area) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const int x = area.x + area.width / 2 - left;
        const int y = area.y + area.height / 2 - top;
        if (mode && x >= 0 && x < mode->width && y >= 0 && y < mode->height) return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static ce_region area_of(const cei_glfw_window *window) {
    ce_region area = {0};
    glfwGetWindowPos(window->handle, &area.x, &area.y);
    glfwGetWindowSize(window->handle, &area.width, &area.height);
    return area;
}

float cei_window_refresh_rate(const cei_glfw_window *window) {
    GLFWmonitor *monitor = glfwGetWindowMonitor(window->handle);
    if (!monitor) monitor = monitor_of(area_of(window));
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return mode ? (float)mode->refreshRate : 0;
}

ce_result cei_window_set_fullscreen(void *self, bool fullscreen) {
    cei_glfw_window *window = self;
    ce_region *windowed = &window->windowed;
    if (fullscreen == (glfwGetWindowMonitor(window->handle) != NULL)) return CE_OK;
    if (!fullscreen) {
        glfwSetWindowMonitor(window->handle, NULL, windowed->x, windowed->y, windowed->width,
                             windowed->height, GLFW_DONT_CARE);
        return CE_OK;
    }
    const ce_region now = area_of(window);
    /* Just after leaving fullscreen, the window manager may not yet have shrunk the window. */
    if (now.width != window->full_width || now.height != window->full_height) *windowed = now;
    GLFWmonitor *monitor = monitor_of(*windowed);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode) return CE_OK;
    window->full_width = mode->width;
    window->full_height = mode->height;
    glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                         mode->refreshRate);
    return CE_OK;
}

ce_result cei_window_set_cursor(void *self, ce_cursor cursor) {
    static const int shapes[CE_CURSOR_CAPTURED + 1] = {
        [CE_CURSOR_TEXT] = GLFW_IBEAM_CURSOR,
        [CE_CURSOR_HAND] = GLFW_HAND_CURSOR,
        [CE_CURSOR_CROSSHAIR] = GLFW_CROSSHAIR_CURSOR,
        [CE_CURSOR_RESIZE_HORIZONTAL] = GLFW_HRESIZE_CURSOR,
        [CE_CURSOR_RESIZE_VERTICAL] = GLFW_VRESIZE_CURSOR,
    };
    cei_glfw_window *window = self;
    if (cursor == window->cursor_kind) return CE_OK;
    window->pointer_jumps |= window->cursor_kind == CE_CURSOR_CAPTURED;
    window->cursor_kind = cursor;
    GLFWcursor *old = window->cursor;
    window->cursor = shapes[cursor] ? glfwCreateStandardCursor(shapes[cursor]) : NULL;
    glfwSetCursor(window->handle, window->cursor);
    if (old) glfwDestroyCursor(old);
    glfwSetInputMode(window->handle, GLFW_CURSOR,
                     cursor == CE_CURSOR_CAPTURED ? GLFW_CURSOR_DISABLED
                     : cursor == CE_CURSOR_HIDDEN ? GLFW_CURSOR_HIDDEN
                                                  : GLFW_CURSOR_NORMAL);
    return CE_OK;
}

ce_result cei_window_set_clipboard(void *self, const char *text) {
    glfwSetClipboardString(((const cei_glfw_window *)self)->handle, text);
    return CE_OK;
}
