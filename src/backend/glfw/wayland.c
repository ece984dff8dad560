#include "backend/glfw/wayland.h"

#include "os/pipe.h"

#include <ce/clock.h>
#include <ce/memory.h>

#include <stdlib.h>

/* A window for which the compositor wants no frame in this time is out of sight. */
#define PATIENCE_NS (100 * CE_MILLISECOND)

/* Declared here, because a GLFW that is built for X11 alone lacks them. */
__attribute__((weak)) wl_proxy *glfwGetWaylandDisplay(void);
__attribute__((weak)) wl_proxy *glfwGetWaylandWindow(GLFWwindow *handle);
__attribute__((weak)) wl_proxy *glfwGetWaylandMonitor(GLFWmonitor *monitor);

static bool find(cei_library *library, const char *name, void *function) {
    const cei_library_function found = cei_library_find(library, name);
    memcpy(function, &found, sizeof found);
    return found != NULL;
}

static ce_result load(cei_libwayland *lib) {
    cei_library *library = lib->library = cei_library_open("libwayland-client.so.0");
    if (library && find(library, "wl_proxy_marshal_flags", &lib->marshal) &&
        find(library, "wl_proxy_add_dispatcher", &lib->add_dispatcher) &&
        find(library, "wl_proxy_get_listener", &lib->get_listener) &&
        find(library, "wl_proxy_get_version", &lib->get_version) &&
        find(library, "wl_proxy_destroy", &lib->destroy) &&
        find(library, "wl_display_connect", &lib->connect) &&
        find(library, "wl_display_disconnect", &lib->disconnect) &&
        find(library, "wl_display_roundtrip", &lib->roundtrip) &&
        find(library, "wl_display_flush", &lib->flush) &&
        find(library, "wl_display_get_error", &lib->get_error))
        return CE_OK;
    return ce_fail(CE_ERROR_PLATFORM, "a window on Wayland needs libwayland-client 1.20 or later");
}

const struct wl_interface *cei_wayland_interface(const cei_wayland *wayland, const char *name) {
    const struct wl_interface *interface = NULL;
    find(wayland->lib.library, name, &interface);
    return interface;
}

void cei_wayland_forget(const cei_wayland *wayland, wl_proxy **proxy) {
    if (*proxy) wayland->lib.destroy(*proxy);
    *proxy = NULL;
}

/* Makes an object by a request that has no other argument. */
static wl_proxy *create(cei_wayland *wayland, wl_proxy *parent, uint32_t opcode,
                        const char *interface) {
    return cei_wayland_listen(
        wayland, wayland->lib.marshal(parent, opcode, cei_wayland_interface(wayland, interface), 1,
                                      0, NULL));
}

static void bind_global(cei_wayland *wayland, uint32_t number, const char *name) {
    const struct {
        wl_proxy **proxy;
        const struct wl_interface *interface;
    } wanted[] = {{&wayland->seat, cei_wayland_interface(wayland, "wl_seat_interface")},
                  {&wayland->data_manager,
                   cei_wayland_interface(wayland, "wl_data_device_manager_interface")}};
    for (size_t i = 0; i < CE_COUNT_OF(wanted); i++) {
        if (*wanted[i].proxy || strcmp(name, wanted[i].interface->name) != 0) continue;
        *wanted[i].proxy = cei_wayland_listen(
            wayland, wayland->lib.marshal(wayland->registry, WL_REGISTRY_BIND, wanted[i].interface,
                                          1, 0, number, name, 1, NULL));
    }
}

static void follow_device(cei_wayland *wayland, wl_proxy **device, bool exists, uint32_t opcode,
                          const char *interface) {
    if (!exists) cei_wayland_forget(wayland, device);
    if (exists && !*device) *device = create(wayland, wayland->seat, opcode, interface);
}

static void handle_seat(cei_wayland *wayland, cei_wayland_event event) {
    const union wl_argument *arguments = event.arguments;
    if (cei_wayland_is(event, wayland->seat, "capabilities")) {
        follow_device(wayland, &wayland->keyboard, arguments[0].u & WL_SEAT_CAPABILITY_KEYBOARD,
                      WL_SEAT_GET_KEYBOARD, "wl_keyboard_interface");
        follow_device(wayland, &wayland->pointer, arguments[0].u & WL_SEAT_CAPABILITY_POINTER,
                      WL_SEAT_GET_POINTER, "wl_pointer_interface");
    } else if (cei_wayland_is(event, wayland->keyboard, "keymap")) {
        /* GLFW asked first, so it has this keymap by now. */
        wayland->has_keymap |= arguments[0].u == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1;
        cei_pipe_close(arguments[1].h);
    } else if (cei_wayland_is(event, wayland->keyboard, "enter") ||
               cei_wayland_is(event, wayland->keyboard, "key") ||
               cei_wayland_is(event, wayland->pointer, "button")) {
        wayland->serial = arguments[0].u;
    }
}

static int dispatch(const void *self, void *source, uint32_t opcode,
                    const struct wl_message *message, union wl_argument *arguments) {
    (void)opcode;
    cei_wayland *wayland = (cei_wayland *)self;
    const cei_wayland_event event = {source, message->name, arguments};
    if (cei_wayland_is(event, wayland->registry, "global")) {
        bind_global(wayland, arguments[0].u, arguments[1].s);
    } else if (source == wayland->frame) {
        cei_wayland_forget(wayland, &wayland->frame);
    } else if (wayland->window) {
        handle_seat(wayland, event);
        if (wayland->data) cei_wayland_data_handle(wayland, event);
    }
    return 0;
}

wl_proxy *cei_wayland_listen(cei_wayland *wayland, wl_proxy *proxy) {
    if (proxy) wayland->lib.add_dispatcher(proxy, dispatch, wayland, NULL);
    return proxy;
}

static void bind_globals(cei_wayland *wayland) {
    wayland->registry =
        create(wayland, wayland->display, WL_DISPLAY_GET_REGISTRY, "wl_registry_interface");
    wayland->lib.roundtrip(wayland->display);
}

static void forget_all(cei_wayland *wayland) {
    wl_proxy **all[] = {&wayland->frame, &wayland->keyboard,     &wayland->pointer,
                        &wayland->seat,  &wayland->data_manager, &wayland->registry};
    for (size_t i = 0; i < CE_COUNT_OF(all); i++) cei_wayland_forget(wayland, all[i]);
}

ce_result cei_wayland_check_compositor(void) {
    cei_wayland wayland = {0};
    CE_TRY(load(&wayland.lib));
    /* A socket that is handed down serves only one connection. */
    wayland.display = getenv("WAYLAND_SOCKET") ? NULL : wayland.lib.connect(NULL);
    if (!wayland.display) return CE_OK;
    bind_globals(&wayland);
    const bool has_seat = wayland.seat != NULL;
    forget_all(&wayland);
    wayland.lib.disconnect(wayland.display);
    if (has_seat) return CE_OK;
    return ce_fail(CE_ERROR_PLATFORM,
                   "cannot open a window: the Wayland compositor has no seat for input");
}

/* An object of libwayland starts with its interface and its listener. */
static const void **listener_of(wl_proxy *proxy) {
    return (const void **)proxy + 1;
}

static cei_wayland *note_output(struct wl_surface *surface, const void *output, bool shows) {
    cei_wayland *wayland = (cei_wayland *)*listener_of((wl_proxy *)surface);
    const void *outputs[CE_COUNT_OF(wayland->outputs)] = {shows ? output : NULL};
    size_t count = shows;
    for (size_t i = 0; i < CE_COUNT_OF(outputs) && count < CE_COUNT_OF(outputs); i++) {
        if (wayland->outputs[i] != output) outputs[count++] = wayland->outputs[i];
    }
    memcpy(wayland->outputs, outputs, sizeof outputs);
    wayland->window->moved = true;
    return wayland;
}

static void on_enter(void *self, struct wl_surface *surface, struct wl_output *output) {
    note_output(surface, output, true)->glfw_listener->enter(self, surface, output);
}

static void on_leave(void *self, struct wl_surface *surface, struct wl_output *output) {
    note_output(surface, output, false)->glfw_listener->leave(self, surface, output);
}

/* A surface tells which outputs show it, but only to its one listener, and GLFW keeps that to
 * itself. libwayland has no call to replace a listener, so ours is written in GLFW's place, once
 * that has been found where it should be. From version 6 a surface has further events. */
static void watch_outputs(cei_wayland *wayland) {
    const void *listener = wayland->lib.get_listener(wayland->surface);
    if (*listener_of(wayland->surface) != listener ||
        wayland->lib.get_version(wayland->surface) >= 6)
        return;
    wayland->glfw_listener = listener;
    wayland->listener = (struct wl_surface_listener){.enter = on_enter, .leave = on_leave};
    *listener_of(wayland->surface) = &wayland->listener;
}

ce_result cei_wayland_start(cei_glfw_window *window) {
    wl_proxy *display = glfwGetWaylandDisplay ? glfwGetWaylandDisplay() : NULL;
    glfwGetError(NULL);
    if (!display) return CE_OK;
    cei_wayland *wayland = window->wayland = ce_allocate(&window->allocator, sizeof *wayland);
    if (!wayland) return CE_ERROR_MEMORY;
    wayland->window = window;
    wayland->display = display;
    wayland->surface = glfwGetWaylandWindow(window->handle);
    CE_TRY(load(&wayland->lib));
    watch_outputs(wayland);
    bind_globals(wayland);
    return cei_wayland_data_start(wayland);
}

void cei_wayland_stop(cei_wayland *wayland) {
    if (wayland->glfw_listener) *listener_of(wayland->surface) = wayland->glfw_listener;
    if (wayland->data) cei_wayland_data_stop(wayland);
    forget_all(wayland);
    ce_free(&wayland->window->allocator, wayland);
}

ce_result cei_wayland_poll(cei_wayland *wayland) {
    if (wayland->data) cei_wayland_data_poll(wayland);
    if (!wayland->lib.get_error(wayland->display)) return CE_OK;
    return ce_fail(CE_ERROR_PLATFORM, "the connection to the Wayland compositor was lost");
}

/* While the window is out of sight its last request stays unanswered. Nothing waits then, and the
 * runtime's own cap paces the frames. */
void cei_wayland_present(cei_wayland *wayland) {
    wl_proxy *surface = wayland->surface;
    const bool waits = wayland->window->vsync && !wayland->frame;
    if (waits) wayland->frame = create(wayland, surface, WL_SURFACE_FRAME, "wl_callback_interface");
    glfwSwapBuffers(wayland->window->handle);
    const int64_t deadline = ce_time_now() + PATIENCE_NS;
    for (int64_t left = PATIENCE_NS; waits && wayland->frame && left > 0;
         left = deadline - ce_time_now())
        glfwWaitEventsTimeout((double)left / CE_SECOND);
}

GLFWmonitor *cei_wayland_get_monitor(const cei_wayland *wayland) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (size_t output = 0; output < CE_COUNT_OF(wayland->outputs); output++) {
        for (int i = 0; i < count; i++) {
            if (glfwGetWaylandMonitor(monitors[i]) == wayland->outputs[output]) return monitors[i];
        }
    }
    return NULL;
}

bool cei_wayland_has_keymap(const cei_wayland *wayland) {
    return wayland->has_keymap;
}
