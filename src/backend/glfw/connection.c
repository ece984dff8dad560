/* When the X server goes away, Xlib prints a line and calls exit(), and nothing would be saved.
 * With both of these handlers it returns instead, and every later call on that connection fails. */
#include "backend/glfw/x11.h"

#include <stdatomic.h>

static atomic_bool lost;
static int hooked_count;
static XIOErrorHandler replaced;

/* For a connection of the host's, Xlib goes on to end the process as before. */
static int on_error(Display *display) {
    (void)display;
    return 0;
}

static void on_loss(Display *display, void *unused) {
    (void)display, (void)unused;
    lost = true;
}

Display *cei_x11_connect(void) {
    Display *display = XOpenDisplay(XDisplayString(cei_glfw_display()));
    if (display) XSetIOErrorExitHandler(display, on_loss, NULL);
    return display;
}

void cei_window_hook(cei_glfw_window *window) {
    (void)window;
    Display *display = cei_glfw_display();
    if (!display || hooked_count++ > 0) return;
    replaced = XSetIOErrorHandler(on_error);
    XSetIOErrorExitHandler(display, on_loss, NULL);
}

void cei_window_unhook(cei_glfw_window *window) {
    (void)window;
    Display *display = cei_glfw_display();
    if (!display || --hooked_count > 0 || lost) return;
    XSetIOErrorHandler(replaced);
    XSetIOErrorExitHandler(display, NULL, NULL);
}

bool cei_window_grab_pointer(const cei_glfw_window *window, bool grab) {
    Display *display = cei_glfw_display();
    if (!display) return false;
    const Window handle = glfwGetX11Window(window->handle);
    if (grab)
        return XGrabPointer(display, handle, True,
                            ButtonPressMask | ButtonReleaseMask | PointerMotionMask, GrabModeAsync,
                            GrabModeAsync, handle, None, CurrentTime) == GrabSuccess;
    XUngrabPointer(display, CurrentTime);
    XFlush(display);
    return false;
}

bool cei_window_system_is_lost(void) {
    return lost;
}
