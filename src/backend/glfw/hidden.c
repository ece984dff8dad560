/* Headless OpenGL where there is no EGL. A window that is never shown lends its context. Its own
 * pixels are undefined, so the picture goes to a framebuffer object. */
#include "backend/glfw/window.h"

#include "backend/resolve.h"
#include "base/check.h"

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

enum {
    RENDERBUFFER = 0x8D41,
    FRAMEBUFFER = 0x8D40,
    COLOR_ATTACHMENT = 0x8CE0,
    DEPTH_ATTACHMENT = 0x8D00,
    RGBA8 = 0x8058,
    DEPTH24 = 0x81A6
};

typedef void(GL_CALL *gl_generate)(int count, unsigned *names);
typedef void(GL_CALL *gl_bind)(unsigned target, unsigned name);
typedef void(GL_CALL *gl_store)(unsigned target, unsigned format, int width, int height);
typedef void(GL_CALL *gl_attach)(unsigned target, unsigned point, unsigned kind, unsigned name);
typedef unsigned(GL_CALL *gl_get_error)(void);

typedef struct hidden_target {
    cei_glfw_window *window;
    int width, height;
    unsigned framebuffer, buffers[2]; /* They end with the context. */
} hidden_target;

static ce_result set_size(void *self, int pixel_width, int pixel_height) {
    hidden_target *target = self;
    const unsigned formats[] = {RGBA8, DEPTH24};
    for (size_t i = 0; i < CE_COUNT_OF(formats); i++) {
        ((gl_bind)glfwGetProcAddress("glBindRenderbuffer"))(RENDERBUFFER, target->buffers[i]);
        ((gl_store)glfwGetProcAddress("glRenderbufferStorage"))(RENDERBUFFER, formats[i],
                                                                pixel_width, pixel_height);
    }
    if (((gl_get_error)glfwGetProcAddress("glGetError"))() != 0)
        return ce_fail(CE_ERROR_GRAPHICS, "the graphics driver refused a picture of that size");
    target->width = pixel_width;
    target->height = pixel_height;
    return CE_OK;
}

static ce_result attach(void *self) {
    hidden_target *target = self;
    CE_TRY(cei_window_make_current(target->window));
    if (target->framebuffer) return CE_OK;
    ((gl_generate)glfwGetProcAddress("glGenRenderbuffers"))(2, target->buffers);
    CE_TRY(set_size(target, target->width, target->height));
    ((gl_generate)glfwGetProcAddress("glGenFramebuffers"))(1, &target->framebuffer);
    ((gl_bind)glfwGetProcAddress("glBindFramebuffer"))(FRAMEBUFFER, target->framebuffer);
    const gl_attach attach_buffer = (gl_attach)glfwGetProcAddress("glFramebufferRenderbuffer");
    attach_buffer(FRAMEBUFFER, COLOR_ATTACHMENT, RENDERBUFFER, target->buffers[0]);
    attach_buffer(FRAMEBUFFER, DEPTH_ATTACHMENT, RENDERBUFFER, target->buffers[1]);
    return CE_OK;
}

/* Even a hidden window must answer the system's messages. */
static ce_result poll_display(void *self, ce_refresh_sink sink, ce_display_state *state) {
    (void)sink;
    const hidden_target *target = self;
    glfwPollEvents();
    state->pixel_width = target->width;
    state->pixel_height = target->height;
    return CE_OK;
}

/* It has nowhere to show, and the renderer's fences pace it. */
static ce_result present(void *self) {
    (void)self;
    return CE_OK;
}

static void get_place(void *self, ce_surface_place *place) {
    place->framebuffer = ((const hidden_target *)self)->framebuffer;
}

static void destroy(void *self) {
    hidden_target *target = self;
    cei_glfw_window *window = target->window;
    ce_free(&window->allocator, target);
    cei_window_destroy(window);
}

static const ce_display_vtable display_vtable = {
    .name = "hidden window", .poll = poll_display, .set_size = set_size, .destroy = destroy};

static const ce_surface_vtable surface_vtable = {
    .name = "hidden window",
    .api = CE_GRAPHICS_OPENGL,
    .attach = attach,
    .detach = cei_window_detach,
    .get_function = cei_window_get_function,
    .present = present,
    .get_place = get_place,
};

ce_result ce_adapters_add_headless(const ce_context_desc *desc, ce_adapters *adapters) {
    CEI_REQUIRE(adapters);
    ce_context_desc resolved;
    CE_TRY(cei_resolve_for_display(desc, adapters, &resolved));
    cei_glfw_window *window = NULL;
    CE_TRY(cei_window_create(&resolved, false, &window));
    hidden_target *target = ce_allocate(&resolved.allocator, sizeof *target);
    if (!target) {
        cei_window_destroy(window);
        return CE_ERROR_MEMORY;
    }
    *target = (hidden_target){.window = window, .width = resolved.width, .height = resolved.height};
    adapters->display = (ce_display){&display_vtable, target};
    adapters->surface = (ce_surface){&surface_vtable, target, target, false};
    return CE_OK;
}

ce_result ce_adapters_add_egl(const ce_context_desc *desc, ce_adapters *adapters) {
    (void)desc, (void)adapters;
    return ce_fail(CE_ERROR_PLATFORM, "this system has no EGL: use ce_adapters_add_headless()");
}
