#include "programs/screen.h"

#include "support/test.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>

static process server;
static Display *display;
static Window window;

/* A window may vanish between two requests. The second then fails, which must not end the test. */
static int ignore_error(Display *connection, XErrorEvent *error) {
    (void)connection;
    (void)error;
    return 0;
}

int desktop_start(void **state) {
    (void)state;
    char screen[32];
    snprintf(screen, sizeof screen, "%dx%dx24", SCREEN_SIDE, SCREEN_SIDE);
    server = process_start((command){.arguments = WORDS("Xvfb", "-displayfd", "1", "-screen", "0",
                                                        screen, "-nolisten", "tcp", "-noreset")});
    char name[16] = ":";
    for (const double deadline = deadline_start(); !strchr(name, '\n');) {
        process_assert_running(&server);
        deadline_rest(deadline, "Xvfb to start");
        ce_copy_name(name + 1, sizeof name - 1, process_peek(&server).output);
    }
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
    setenv("XDG_SESSION_TYPE", "x11", 1);
    unsetenv("WAYLAND_DISPLAY");
    /* SDL would use the buses of the real desktop, and libdbus leaks when it finds none. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    XSetErrorHandler(ignore_error);
    display = XOpenDisplay(name);
    assert_non_null(display);
    return 0;
}

int desktop_stop(void **state) {
    (void)state;
    if (display) XCloseDisplay(display);
    if (server.id <= 0) return -1;
    process_signal(&server, SIGTERM); /* So that it removes its socket. */
    return process_finish(&server).exit_code;
}

bool screen_find_window(void) {
    Window root = None;
    Window parent = None;
    Window *children = NULL;
    unsigned count = 0;
    assert_true(XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count));
    window = None;
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes attributes;
        if (XGetWindowAttributes(display, children[i], &attributes) &&
            attributes.map_state == IsViewable)
            window = children[i];
    }
    XFree(children);
    return window != None;
}

void screen_focus_window(void) {
    XMoveWindow(display, window, 0, 0);
    XSetInputFocus(display, window, RevertToPointerRoot, CurrentTime);
    XSync(display, False);
}

void screen_read_window(ce_image *picture) {
    XWindowAttributes attributes;
    assert_true(XGetWindowAttributes(display, window, &attributes));
    XImage *image = XGetImage(display, window, 0, 0, (unsigned)attributes.width,
                              (unsigned)attributes.height, AllPlanes, ZPixmap);
    assert_non_null(image);
    picture->width = image->width;
    picture->height = image->height;
    ce_color *next = (ce_color *)picture->pixels;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            *next++ = ce_color_hex((uint32_t)XGetPixel(image, x, y));
    XDestroyImage(image);
}

void screen_resize_window(int width, int height) {
    XResizeWindow(display, window, (unsigned)width, (unsigned)height);
    XSync(display, False);
}

void desktop_close_window(void) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    assert_true(XSendEvent(display, window, False, NoEventMask, &event));
    XSync(display, False);
}
