/* Objects of our own on GLFW's connection to the compositor, for what GLFW does not tell or would
 * wait for without end. GLFW's poll dispatches their events. libwayland is opened at run time, so
 * only the types and the opcodes of its header are used. */
#ifndef CEI_BACKEND_GLFW_WAYLAND_H
#define CEI_BACKEND_GLFW_WAYLAND_H

#include "backend/glfw/window.h"
#include "os/library.h"

#include <string.h>
#include <wayland-client.h>

typedef struct wl_proxy wl_proxy;

typedef struct cei_libwayland {
    cei_library *library;
    wl_proxy *(*marshal)(wl_proxy *, uint32_t opcode, const struct wl_interface *, uint32_t version,
                         uint32_t flags, ...);
    int (*add_dispatcher)(wl_proxy *, wl_dispatcher_func_t, const void *, void *);
    const void *(*get_listener)(wl_proxy *);
    uint32_t (*get_version)(wl_proxy *);
    void (*destroy)(wl_proxy *);
    wl_proxy *(*connect)(const char *);
    void (*disconnect)(wl_proxy *);
    int (*roundtrip)(wl_proxy *);
    int (*flush)(wl_proxy *);
    int (*get_error)(wl_proxy *);
} cei_libwayland;

typedef struct cei_wayland {
    struct wl_surface_listener listener; /* First, so that the surface leads here. */
    const struct wl_surface_listener *glfw_listener;
    const void *outputs[8]; /* That show the window, the latest first. */

    cei_libwayland lib;
    cei_glfw_window *window;     /* NULL while a compositor is only being checked. */
    wl_proxy *display, *surface; /* GLFW's. */
    wl_proxy *registry, *seat, *keyboard, *pointer, *data_manager;
    bool has_keymap;
    uint32_t serial; /* Of the latest key or click, which a copy must name. */

    wl_proxy *frame; /* Until the compositor wants the next frame. */

    struct cei_wayland_data *data; /* NULL if the compositor has no clipboard. */
} cei_wayland;

/* An event of one of our objects. */
typedef struct cei_wayland_event {
    wl_proxy *source;
    const char *name;
    const union wl_argument *arguments;
} cei_wayland_event;

static inline bool cei_wayland_is(cei_wayland_event event, const wl_proxy *source,
                                  const char *name) {
    return event.source == source && strcmp(event.name, name) == 0;
}

/* One of libwayland's own, such as "wl_seat_interface". */
const struct wl_interface *cei_wayland_interface(const cei_wayland *wayland, const char *name);

/* Takes the events of `proxy`, which may be NULL, and returns it. */
wl_proxy *cei_wayland_listen(cei_wayland *wayland, wl_proxy *proxy);

/* Forgets the object, if there is one. */
void cei_wayland_forget(const cei_wayland *wayland, wl_proxy **proxy);

/* wayland_data.c: the clipboard, and dropped files. */
ce_result cei_wayland_data_start(cei_wayland *wayland);
void cei_wayland_data_stop(cei_wayland *wayland);
void cei_wayland_data_handle(cei_wayland *wayland, cei_wayland_event event);
void cei_wayland_data_poll(cei_wayland *wayland);

#endif
