/* Changing a GLFW window. These are requests that a window manager may refuse, so none of them
 * fails the run. */
#include "backend/glfw/window.h"

#include <ce/clock.h>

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

static void fill(cei_glfw_window *window, GLFWmonitor *monitor) {
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode) return;
    window->full_width = mode->width;
    window->full_height = mode->height;
    /* X11 shows a window before it makes it fullscreen, so it should have that size by then. */
    if (!window->shown && !window->wayland)
        glfwSetWindowSize(window->handle, mode->width, mode->height);
    glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                         mode->refreshRate);
    window->moved = true;
}

ce_result cei_window_set_fullscreen(void *self, bool fullscreen) {
    cei_glfw_window *window = self;
    ce_region *windowed = &window->windowed;
    if (fullscreen && ce_time_now() < window->refill_ns) return CE_OK; /* It is on its way. */
    window->refill_ns = 0;
    if (fullscreen == (glfwGetWindowMonitor(window->handle) != NULL)) return CE_OK;
    if (!fullscreen) {
        glfwSetWindowMonitor(window->handle, NULL, windowed->x, windowed->y, windowed->width,
                             windowed->height, GLFW_DONT_CARE);
        return CE_OK;
    }
    const ce_region now = cei_window_get_area(window);
    /* Just after leaving fullscreen, the window manager may not yet have shrunk the window. */
    if (now.width != window->full_width || now.height != window->full_height) *windowed = now;
    fill(window, cei_window_find_monitor(window, window->monitor, *windowed));
    return CE_OK;
}

ce_result cei_window_set_monitor(void *self, int monitor) {
    cei_glfw_window *window = self;
    window->monitor = monitor;
    const GLFWmonitor *filled = glfwGetWindowMonitor(window->handle);
    GLFWmonitor *chosen =
        filled ? cei_window_find_monitor(window, monitor, window->windowed) : NULL;
    if (chosen == filled) return CE_OK;
    if (!window->wayland) {
        fill(window, chosen);
        return CE_OK;
    }
    /* GLFW would leave fullscreen and enter it again at once, after which Sway keeps it small. */
    cei_window_set_fullscreen(window, false);
    window->refill_ns = ce_time_now() + 200 * CE_MILLISECOND;
    return CE_OK;
}

ce_result cei_window_set_style(void *self, const ce_window_style *style) {
    cei_glfw_window *window = self;
    const ce_window_style old = window->style;
    window->style = *style;
    if (style->borderless != old.borderless)
        glfwSetWindowAttrib(window->handle, GLFW_DECORATED, !style->borderless);
    if (style->fixed_size != old.fixed_size)
        glfwSetWindowAttrib(window->handle, GLFW_RESIZABLE, !style->fixed_size);
    /* GLFW keeps the limits of a fixed window for later, and does not apply them then by itself. */
    if (style->min_width != old.min_width || style->min_height != old.min_height ||
        style->fixed_size != old.fixed_size)
        glfwSetWindowSizeLimits(window->handle, to_screen_units(window, style->min_width),
                                to_screen_units(window, style->min_height), GLFW_DONT_CARE,
                                GLFW_DONT_CARE);
    return CE_OK;
}

ce_result cei_window_set_maximized(void *self, bool maximized) {
    GLFWwindow *handle = ((const cei_glfw_window *)self)->handle;
    if (glfwGetWindowMonitor(handle)) return CE_OK;
    if (maximized) {
        glfwMaximizeWindow(handle);
    } else if (glfwGetWindowAttrib(handle, GLFW_MAXIMIZED)) {
        glfwRestoreWindow(handle);
    }
    return CE_OK;
}

ce_result cei_window_set_icon(void *self, const ce_image *image) {
    const cei_glfw_window *window = self;
    if (!window->wayland)
        glfwSetWindowIcon(window->handle, 1,
                          &(GLFWimage){image->width, image->height, image->pixels});
    return CE_OK;
}
