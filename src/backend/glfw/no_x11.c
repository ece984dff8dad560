/* In place of what X11 needs, on other systems and in a build without Xlib. */
#include "backend/glfw/window.h"

ce_result cei_window_get_clipboard(void *self, const char **text) {
    *text = glfwGetClipboardString(((const cei_glfw_window *)self)->handle);
    return CE_OK;
}

void cei_window_leave_clipboard(cei_glfw_window *window, bool ends_glfw) {
    (void)window, (void)ends_glfw;
}

ce_result cei_key_watch_start(cei_glfw_window *window) {
    (void)window;
    return CE_OK;
}

void cei_key_watch_stop(cei_glfw_window *window) {
    (void)window;
}

void cei_key_watch_correct(cei_glfw_window *window, int scancode, ce_event *event) {
    (void)window, (void)scancode, (void)event;
}

void cei_key_watch_poll(cei_glfw_window *window) {
    (void)window;
}

bool cei_window_grab_pointer(const cei_glfw_window *window, bool grab) {
    (void)window, (void)grab;
    return false;
}

bool cei_window_system_is_lost(void) {
    return false;
}

#ifndef _WIN32
void cei_window_hook(cei_glfw_window *window) {
    (void)window;
}

void cei_window_unhook(cei_glfw_window *window) {
    (void)window;
}
#endif
