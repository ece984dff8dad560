#include "backend/glfw/window.h"

#include "backend/resolve.h"
#include "base/check.h"
#include "os/thread_id.h"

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

static ce_result acquire_glfw(void) {
    if (cei_window_system_is_lost()) return fail_lost();
    if (window_count == 0) {
        started_by_host = glfwGetTimerFrequency() != 0;
        if (!glfwInit())
            return fail_glfw(CE_ERROR_PLATFORM, "found no display to open a window on");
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
    cei_window_send(window_of(handle), (ce_event){.type = CE_EVENT_WINDOW_FOCUS, .down = focused});
}

bool cei_window_refresh(const cei_glfw_window *window) {
    return !window->refresh.refresh ||
           window->refresh.refresh(window->refresh.self, &window->state);
}

static void on_refresh(GLFWwindow *handle) {
    cei_window_refresh(window_of(handle));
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

static GLFWwindow *create_window(const ce_context_desc *desc, bool shown, bool es) {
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
    glfwWindowHint(GLFW_VISIBLE, shown);
    return glfwCreateWindow(shown ? desc->width : 1, shown ? desc->height : 1, desc->title, NULL,
                            NULL);
}

static ce_result open_window(cei_glfw_window *window, const ce_context_desc *desc, bool shown) {
    for (int es = desc->opengl_es; es < 2 && !window->handle; es++)
        window->handle = create_window(desc, shown, es);
    if (!window->handle)
        return fail_glfw(CE_ERROR_GRAPHICS,
                         "cannot open a window with OpenGL 3.3 or OpenGL ES 3.0");
    glfwDefaultWindowHints();
    cei_window_hook(window);
    watch(window);
    return CE_OK;
}

static ce_result poll_display(void *self, ce_refresh_sink sink, ce_display_state *state) {
    cei_glfw_window *window = self;
    window->refresh = sink;
    glfwPollEvents();
    window->refresh = (ce_refresh_sink){0};
    if (cei_window_system_is_lost()) return fail_lost();
    if (window->moved) window->state.refresh_rate = cei_window_refresh_rate(window);
    window->moved = false;
    *state = window->state;
    window->state.close_requested = false;
    return CE_OK;
}

static void close_window(cei_glfw_window *window) {
    cei_window_leave_clipboard(window, window_count == 1 && !started_by_host);
    if (window->handle) cei_window_unhook(window);
    /* GLFW and the graphics driver would wait for the server's answers, or read them unchecked. */
    if (cei_window_system_is_lost()) return;
    if (window->handle) glfwDestroyWindow(window->handle);
    if (window->cursor) glfwDestroyCursor(window->cursor);
    release_glfw();
}

void cei_window_destroy(void *self) {
    cei_glfw_window *window = self;
    close_window(window);
    ce_free(&window->allocator, window);
}

ce_result cei_window_create(const ce_context_desc *desc, bool shown, cei_glfw_window **window) {
    CE_TRY(acquire_glfw());
    cei_glfw_window *made = ce_allocate(&desc->allocator, sizeof *made);
    if (!made) {
        release_glfw();
        return CE_ERROR_MEMORY;
    }
    made->allocator = desc->allocator;
    made->logger = desc->logger;
    made->creator = cei_thread_id();
    made->vsync = !desc->no_vsync;
    const ce_result result = open_window(made, desc, shown);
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

static ce_result attach(void *self) {
    const cei_glfw_window *window = self;
    if (window->creator != cei_thread_id())
        return ce_fail(CE_ERROR_THREAD, "a window must be run on the thread that created it");
    CE_TRY(cei_window_make_current(window));
    glfwSwapInterval(window->vsync);
    return CE_OK;
}

void cei_window_detach(void *self) {
    (void)self;
    if (!cei_window_system_is_lost()) glfwMakeContextCurrent(NULL);
}

ce_graphics_function cei_window_get_function(void *self, const char *name) {
    (void)self;
    return glfwGetProcAddress(name);
}

static ce_result present(void *self) {
    if (!cei_window_system_is_lost()) glfwSwapBuffers(((const cei_glfw_window *)self)->handle);
    return CE_OK;
}

static ce_result set_vsync(void *self, bool vsync) {
    (void)self;
    glfwSwapInterval(vsync);
    return CE_OK;
}

static const ce_display_vtable display_vtable = {
    .name = "GLFW",
    .poll = poll_display,
    .set_title = cei_window_set_title,
    .set_size = cei_window_set_size,
    .set_fullscreen = cei_window_set_fullscreen,
    .set_cursor = cei_window_set_cursor,
    .destroy = cei_window_destroy,
    .get_clipboard = cei_window_get_clipboard,
    .set_clipboard = cei_window_set_clipboard,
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
