#include "backend/glfw/window.h"

#include "backend/resolve.h"
#include "base/check.h"
#include "os/desktop.h"
#include "os/thread_id.h"

#include <ce/clock.h>

#include <stdlib.h>

/* GLFW is one for the process. The last of our windows ends it, unless a host started it. */
static int window_count;
static bool started_by_host;

static ce_result fail_glfw(ce_result result, const char *what) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return ce_fail(result, "%s: %s", what, cause ? cause : "GLFW gave no reason");
}

static ce_result fail_lost(void) {
    return ce_fail(CE_ERROR_PLATFORM, "the connection to the X server was lost");
}

static ce_result init_glfw(void) {
    return glfwInit() ? CE_OK
                      : fail_glfw(CE_ERROR_PLATFORM, "found no display to open a window on");
}

/* XWayland comes first, because there the desktop draws the window's frame, and the game can place
 * the window and give it an icon. */
static ce_result start_glfw(void) {
#ifdef GLFW_PLATFORM_WAYLAND
    if (glfwPlatformSupported(GLFW_PLATFORM_WAYLAND)) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        ce_result result = init_glfw();
        if (result != CE_OK && (getenv("WAYLAND_DISPLAY") || getenv("WAYLAND_SOCKET"))) {
            glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_WAYLAND);
            result = cei_wayland_check_compositor();
            if (result == CE_OK) result = init_glfw();
        }
        glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
        return result;
    }
#endif
    return init_glfw();
}

static ce_result acquire_glfw(void) {
    if (cei_window_system_is_lost()) return fail_lost();
    if (window_count == 0) {
        started_by_host = glfwGetTimerFrequency() != 0;
        if (!started_by_host) CE_TRY(start_glfw());
    }
    window_count++;
    return CE_OK;
}

static void release_glfw(void) {
    if (--window_count == 0 && !started_by_host) glfwTerminate();
}

static cei_glfw_window *window_of(GLFWwindow *handle) {
    return glfwGetWindowUserPointer(handle);
}

static void on_position(GLFWwindow *handle, int x, int y) {
    (void)x, (void)y;
    window_of(handle)->moved = true;
}

static void on_size(GLFWwindow *handle, int width, int height) {
    window_of(handle)->width = width;
    window_of(handle)->height = height;
    window_of(handle)->moved = true;
}

static void on_framebuffer_size(GLFWwindow *handle, int width, int height) {
    window_of(handle)->state.pixel_width = width;
    window_of(handle)->state.pixel_height = height;
}

static void on_scale(GLFWwindow *handle, float x, float y) {
    (void)y;
    window_of(handle)->state.scale = x;
}

static void on_iconify(GLFWwindow *handle, int iconified) {
    window_of(handle)->state.minimized = iconified;
}

static void on_close(GLFWwindow *handle) {
    window_of(handle)->state.close_requested = true;
}

/* GLFW calls this before it makes up releases for all that is down. Whoever changes a monitor's
 * mode leaves the window to do it, and comes back. */
static void on_focus(GLFWwindow *handle, int focused) {
    window_of(handle)->moved |= focused != 0;
    window_of(handle)->focused = focused;
    cei_window_send(window_of(handle), (ce_event){.type = CE_EVENT_WINDOW_FOCUS, .down = focused});
}

bool cei_window_refresh(const cei_glfw_window *window) {
    return !window->refresh.refresh ||
           window->refresh.refresh(window->refresh.self, &window->state);
}

/* Wayland never holds a poll up, and presenting there handles events itself. */
static void on_refresh(GLFWwindow *handle) {
    if (!window_of(handle)->wayland) cei_window_refresh(window_of(handle));
}

static void watch(cei_glfw_window *window) {
    GLFWwindow *handle = window->handle;
    glfwSetWindowUserPointer(handle, window);
    glfwSetWindowPosCallback(handle, on_position);
    glfwSetWindowSizeCallback(handle, on_size);
    glfwSetFramebufferSizeCallback(handle, on_framebuffer_size);
    glfwSetWindowContentScaleCallback(handle, on_scale);
    glfwSetWindowIconifyCallback(handle, on_iconify);
    glfwSetWindowCloseCallback(handle, on_close);
    glfwSetWindowFocusCallback(handle, on_focus);
    glfwSetWindowRefreshCallback(handle, on_refresh);

    glfwGetWindowSize(handle, &window->width, &window->height);
    glfwGetFramebufferSize(handle, &window->state.pixel_width, &window->state.pixel_height);
    glfwGetWindowContentScale(handle, &window->state.scale, NULL);
    window->state.refresh_rate = cei_window_refresh_rate(window);
}

static GLFWwindow *create_window(const ce_context_desc *desc, bool to_show, bool es) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
#ifdef __APPLE__
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, !es); /* It has no other core profile. */
#endif
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, desc->debug_graphics);
    glfwWindowHint(GLFW_DEPTH_BITS, 24);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    if (desc->app_id) {
        glfwWindowHintString(GLFW_X11_CLASS_NAME, desc->app_id);
        glfwWindowHintString(GLFW_X11_INSTANCE_NAME, desc->app_id);
#ifdef GLFW_WAYLAND_APP_ID
        glfwWindowHintString(GLFW_WAYLAND_APP_ID, desc->app_id);
#endif
    }
    return glfwCreateWindow(to_show ? desc->width : 1, to_show ? desc->height : 1, desc->title,
                            NULL, NULL);
}

static ce_result open_window(cei_glfw_window *window, const ce_context_desc *desc, bool to_show) {
    for (int es = desc->opengl_es; es < 2 && !window->handle; es++)
        window->handle = create_window(desc, to_show, es);
    if (!window->handle)
        return fail_glfw(CE_ERROR_GRAPHICS,
                         "cannot open a window with OpenGL 3.3 or OpenGL ES 3.0");
    glfwDefaultWindowHints();
    cei_window_hook(window);
    CE_TRY(cei_wayland_start(window));
    watch(window);
    return CE_OK;
}

static void show(void *self) {
    cei_glfw_window *window = self;
    if (!window->shown) glfwShowWindow(window->handle);
    window->shown = window->moved = true;
}

static ce_result poll_display(void *self, ce_refresh_sink sink, ce_display_state *state) {
    cei_glfw_window *window = self;
    window->refresh = sink;
    glfwPollEvents();
    window->refresh = (ce_refresh_sink){0};
    if (cei_window_system_is_lost()) return fail_lost();
    if (window->wayland) CE_TRY(cei_wayland_poll(window->wayland));
    if (window->refill_ns && ce_time_now() >= window->refill_ns)
        cei_window_set_fullscreen(window, true);
    cei_window_keep_confined(window);
    if (window->moved) window->state.refresh_rate = cei_window_refresh_rate(window);
    window->moved = false;
    *state = window->state;
    window->state.close_requested = false;
    return CE_OK;
}

static void close_window(cei_glfw_window *window) {
    cei_window_leave_clipboard(window, window_count == 1 && !started_by_host);
    if (window->wayland) cei_wayland_stop(window->wayland);
    if (window->handle) cei_window_unhook(window);
    /* GLFW and the graphics driver would wait for the server's answers, or read them unchecked. */
    if (cei_window_system_is_lost()) return;
    if (window->handle) glfwDestroyWindow(window->handle);
    if (window->cursor) glfwDestroyCursor(window->cursor);
    if (window->cursor_image) glfwDestroyCursor(window->cursor_image);
    release_glfw();
}

void cei_window_destroy(void *self) {
    cei_glfw_window *window = self;
    close_window(window);
    ce_free(&window->allocator, window);
}

ce_result cei_window_create(const ce_context_desc *desc, bool to_show, cei_glfw_window **window) {
    CE_TRY(acquire_glfw());
    cei_glfw_window *made = ce_allocate(&desc->allocator, sizeof *made);
    if (!made) {
        release_glfw();
        return CE_ERROR_MEMORY;
    }
    made->allocator = desc->allocator;
    made->warnings.logger = desc->logger;
    made->creator = cei_thread_id();
    made->vsync = !desc->no_vsync;
    const ce_result result = open_window(made, desc, to_show);
    if (result == CE_OK) {
        *window = made;
    } else {
        cei_window_destroy(made);
    }
    return result;
}

ce_result cei_window_make_current(const cei_glfw_window *window) {
    glfwMakeContextCurrent(window->handle);
    if (glfwGetCurrentContext() == window->handle) return CE_OK;
    return fail_glfw(CE_ERROR_GRAPHICS, "cannot make the OpenGL context current");
}

/* On Wayland a swap that waits would do so for as long as the window is out of sight. */
static ce_result set_vsync(void *self, bool vsync) {
    cei_glfw_window *window = self;
    window->vsync = vsync;
    glfwSwapInterval(vsync && !window->wayland);
    return CE_OK;
}

static ce_result attach(void *self) {
    const cei_glfw_window *window = self;
    if (window->creator != cei_thread_id())
        return ce_fail(CE_ERROR_THREAD, "a window must be run on the thread that created it");
    CE_TRY(cei_window_make_current(window));
    return set_vsync(self, window->vsync);
}

void cei_window_detach(void *self) {
    (void)self;
    if (!cei_window_system_is_lost()) glfwMakeContextCurrent(NULL);
}

ce_graphics_function cei_window_get_function(void *self, const char *name) {
    (void)self;
    return glfwGetProcAddress(name);
}

/* A host that puts a display of its own in front of ours may not pass `show` on. */
static ce_result present(void *self) {
    cei_glfw_window *window = self;
    if (cei_window_system_is_lost()) return CE_OK;
    if (!window->shown) show(window);
    if (window->wayland) {
        cei_wayland_present(window->wayland);
    } else {
        glfwSwapBuffers(window->handle);
    }
    return CE_OK;
}

static ce_result get_clipboard(void *self, const char **text) {
    const cei_glfw_window *window = self;
    return window->wayland ? cei_wayland_get_clipboard(window->wayland, text)
                           : cei_window_get_clipboard(self, text);
}

static ce_result set_clipboard(void *self, const char *text) {
    const cei_glfw_window *window = self;
    if (window->wayland) return cei_wayland_set_clipboard(window->wayland, text);
    glfwSetClipboardString(window->handle, text);
    return CE_OK;
}

static ce_result open_url(void *self, const char *url) {
    (void)self;
    return cei_open_url(url);
}

/* The desktop offers to end a program whose window does not answer. */
static void stay_alive(void) {
    if (!cei_window_system_is_lost()) glfwPollEvents();
}

/* The player needs the pointer for the box. */
static ce_result show_message(void *self, const ce_message_desc *message, bool *accepted) {
    cei_glfw_window *window = self;
    const ce_refresh_sink refresh = window->refresh;
    window->refresh = (ce_refresh_sink){0};
    if (window->grabbed) window->grabbed = cei_window_grab_pointer(window, false);
    const ce_result result =
        cei_show_message(message->title, message->text, message->is_question, stay_alive, accepted);
    window->refresh = refresh;
    return result;
}

static const ce_display_vtable display_vtable = {
    .name = "GLFW",
    .poll = poll_display,
    .set_title = cei_window_set_title,
    .set_size = cei_window_set_size,
    .set_fullscreen = cei_window_set_fullscreen,
    .set_cursor = cei_window_set_cursor,
    .destroy = cei_window_destroy,
    .get_clipboard = get_clipboard,
    .set_clipboard = set_clipboard,
    .show = show,
    .set_monitor = cei_window_set_monitor,
    .set_style = cei_window_set_style,
    .set_maximized = cei_window_set_maximized,
    .set_icon = cei_window_set_icon,
    .set_cursor_image = cei_window_set_cursor_image,
    .set_cursor_confined = cei_window_set_cursor_confined,
    .get_monitors = cei_window_get_monitors,
    .open_url = open_url,
    .show_message = show_message,
};

static const ce_surface_vtable surface_vtable = {
    .name = "GLFW",
    .api = CE_GRAPHICS_OPENGL,
    .attach = attach,
    .detach = cei_window_detach,
    .get_function = cei_window_get_function,
    .present = present,
    .set_vsync = set_vsync,
};

ce_result ce_adapters_add_glfw(const ce_context_desc *desc, ce_adapters *adapters) {
    CEI_REQUIRE(adapters);
    ce_context_desc resolved;
    CE_TRY(cei_resolve_for_display(desc, adapters, &resolved));
    cei_glfw_window *window = NULL;
    CE_TRY(cei_window_create(&resolved, true, &window));
    adapters->display = (ce_display){&display_vtable, window};
    adapters->surface = (ce_surface){&surface_vtable, window, window, false};
    if (!adapters->input.vtable)
        adapters->input = (ce_input_source){&cei_window_input_vtable, window, window, false};
    return CE_OK;
}
