/* What GLFW does not see of the keyboard on X11. It takes the first auto-repeat of a key that went
 * down in another window for a press, and it misses a release while another program has grabbed the
 * keyboard. The server tells which keys are down each time that the keyboard comes back, so this
 * follows the window's events on a connection of its own. */
#include "backend/glfw/x11.h"

#include <ce/memory.h>

#include <X11/XKBlib.h>

typedef enum key_state {
    KEY_UP,
    KEY_PRESSED,
    KEY_FOUND_DOWN, /* With no press. */
    KEY_FOUND_UP    /* With no release. */
} key_state;

enum {
    FIRST_CODE = 8,
    CODE_COUNT = 256
};

typedef struct cei_key_watch {
    Display *display;
    struct watched_key {
        key_state state;
        bool repeated; /* While it was found down, and GLFW has yet to report that. */
        ce_key sent;   /* As down, or none. */
    } keys[CODE_COUNT];
} cei_key_watch;

static bool is_down(const char bits[CODE_COUNT / 8], int code) {
    return (unsigned char)bits[code / 8] >> code % 8 & 1;
}

static void take_keymap(cei_key_watch *watch, const char bits[CODE_COUNT / 8]) {
    for (int code = FIRST_CODE; code < CODE_COUNT; code++) {
        key_state *state = &watch->keys[code].state;
        if (!is_down(bits, code)) {
            *state = KEY_FOUND_UP;
        } else if (*state != KEY_PRESSED) {
            *state = KEY_FOUND_DOWN;
        }
    }
}

static void take_event(cei_key_watch *watch, const XEvent *event) {
    if (event->type == KeymapNotify) {
        take_keymap(watch, event->xkeymap.key_vector);
    } else if (event->type == FocusOut) {
        for (int code = 0; code < CODE_COUNT; code++) watch->keys[code].state = KEY_UP;
    } else if (event->type == KeyPress || event->type == KeyRelease) {
        struct watched_key *key = &watch->keys[event->xkey.keycode % CODE_COUNT];
        if (event->type == KeyRelease) {
            key->state = KEY_UP;
        } else if (key->state == KEY_FOUND_DOWN) {
            key->repeated = true;
        } else {
            key->state = KEY_PRESSED;
        }
    }
}

/* Stops after a press of `code`, so as not to get ahead of GLFW. No key has the code zero. */
static void catch_up(cei_key_watch *watch, int code) {
    while (XPending(watch->display)) {
        XEvent event;
        XNextEvent(watch->display, &event);
        take_event(watch, &event);
        if (event.type == KeyPress && (int)event.xkey.keycode == code) return;
    }
}

ce_result cei_key_watch_start(cei_glfw_window *window) {
    if (!cei_glfw_display()) return CE_OK;
    Display *display = cei_x11_connect();
    if (!display) return ce_fail(CE_ERROR_PLATFORM, "cannot reach the X server for the keyboard");
    window->key_watch = ce_allocate(&window->allocator, sizeof *window->key_watch);
    if (!window->key_watch) {
        XCloseDisplay(display);
        return CE_ERROR_MEMORY;
    }
    window->key_watch->display = display;
    XkbSetDetectableAutoRepeat(display, True, NULL);
    /* Before selecting, so that no press that is still to be read counts as found down. */
    char bits[CODE_COUNT / 8];
    XQueryKeymap(display, bits);
    for (int code = FIRST_CODE; code < CODE_COUNT; code++) {
        if (is_down(bits, code)) window->key_watch->keys[code].state = KEY_FOUND_DOWN;
    }
    XSelectInput(display, glfwGetX11Window(window->handle),
                 KeyPressMask | KeyReleaseMask | KeymapStateMask | FocusChangeMask);
    XSync(display, False);
    return CE_OK;
}

void cei_key_watch_stop(cei_glfw_window *window) {
    if (!window->key_watch) return;
    XCloseDisplay(window->key_watch->display);
    ce_free(&window->allocator, window->key_watch);
    window->key_watch = NULL;
}

void cei_key_watch_correct(cei_glfw_window *window, int scancode, ce_event *event) {
    cei_key_watch *watch = window->key_watch;
    if (!watch || (unsigned)scancode >= CODE_COUNT) return;
    struct watched_key *key = &watch->keys[scancode];
    if (event->down) {
        XSync(watch->display, False); /* Now this connection has the event too. */
        catch_up(watch, scancode);
        event->repeat = key->sent || key->repeated;
        key->repeated = false;
    }
    key->sent = event->down ? event->key : CE_KEY_NONE;
}

void cei_key_watch_poll(cei_glfw_window *window) {
    cei_key_watch *watch = window->key_watch;
    if (!watch) return;
    catch_up(watch, 0);
    for (struct watched_key *key = watch->keys; key < watch->keys + CODE_COUNT; key++) {
        if (!key->sent || key->state != KEY_FOUND_UP) continue;
        cei_window_send(window, (ce_event){.type = CE_EVENT_KEY, .key = key->sent});
        key->sent = CE_KEY_NONE;
    }
}
