/* OpenGL with no display: an EGL pixel buffer stands in for the window. */
#include <ce/adapter/backends.h>

#include "backend/resolve.h"
#include "base/check.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

typedef struct egl_target {
    ce_allocator allocator;
    int width, height;
    bool es;
    /* The process shares one display for a device, perhaps with a host, so it is never
     * terminated. */
    EGLDisplay display;
    EGLConfig config;
    EGLContext context;
    EGLSurface surface;
} egl_target;

static ce_result fail_egl(const char *what) {
    return ce_fail(CE_ERROR_GRAPHICS, "%s (EGL error 0x%04X)", what, (unsigned)eglGetError());
}

static void close_target(egl_target *target) {
    if (target->surface) eglDestroySurface(target->display, target->surface);
    if (target->context) eglDestroyContext(target->display, target->context);
    target->surface = EGL_NO_SURFACE;
    target->context = EGL_NO_CONTEXT;
}

static ce_result create_surface(egl_target *target, int width, int height) {
    const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(target->display, target->config, size);
    if (!surface) return fail_egl("the graphics driver refused a picture of that size");
    /* One that is current lives on until it no longer is. */
    if (target->surface) eglDestroySurface(target->display, target->surface);
    target->surface = surface;
    target->width = width;
    target->height = height;
    return CE_OK;
}

static bool bind_api(const egl_target *target) {
    return eglBindAPI(target->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
}

static ce_result open_target(egl_target *target, bool debug) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             target->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_NONE};
    EGLConfig configs[256];
    EGLint count = 0;
    if (!eglChooseConfig(target->display, wanted, configs, (EGLint)CE_COUNT_OF(configs), &count))
        count = 0;
    /* EGL lists deeper colour first. */
    EGLConfig config = NULL;
    for (EGLint i = 0, red = 0; i < count && !config; i++) {
        if (eglGetConfigAttrib(target->display, configs[i], EGL_RED_SIZE, &red) && red == 8)
            config = configs[i];
    }
    if (!config || !bind_api(target))
        return fail_egl("the graphics driver offers no OpenGL without a display");

    // clang-format off
    const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, target->es ? 0 : 3,
        EGL_CONTEXT_OPENGL_DEBUG, debug,
        /* OpenGL ES has no profiles, so its list ends here. */
        target->es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    // clang-format on
    target->context = eglCreateContext(target->display, config, EGL_NO_CONTEXT, version);
    if (!target->context)
        return fail_egl("the graphics driver offers neither OpenGL 3.3 nor OpenGL ES 3.0");
    target->config = config;
    return create_surface(target, target->width, target->height);
}

/* Mesa has the surfaceless platform, and NVIDIA the devices. */
static ce_result open_first_that_works(egl_target *target, bool debug) {
    EGLDeviceEXT devices[16];
    EGLint device_count = 0;
    ce_result result = CE_ERROR_NOT_FOUND;
    for (EGLint i = -1; i < device_count; i++) {
        target->display = i < 0 ? eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)
                                : eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (target->display && eglInitialize(target->display, NULL, NULL)) {
            result = open_target(target, debug);
            if (result == CE_OK) return CE_OK;
            close_target(target);
        }
        if (i >= 0) continue;
        const PFNEGLQUERYDEVICESEXTPROC query =
            (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
        if (!query || !query((EGLint)CE_COUNT_OF(devices), devices, &device_count)) break;
    }
    if (result != CE_ERROR_NOT_FOUND) return result;
    return ce_fail(CE_ERROR_GRAPHICS, "found no EGL driver for OpenGL without a display");
}

static ce_result poll_display(void *self, ce_refresh_sink sink, ce_display_state *state) {
    (void)sink;
    const egl_target *target = self;
    state->pixel_width = target->width;
    state->pixel_height = target->height;
    return CE_OK;
}

static void destroy(void *self) {
    egl_target *target = self;
    close_target(target);
    ce_free(&target->allocator, target);
}

static ce_result attach(void *self) {
    const egl_target *target = self;
    if (bind_api(target) &&
        eglMakeCurrent(target->display, target->surface, target->surface, target->context))
        return CE_OK;
    return fail_egl("cannot make the OpenGL context current");
}

static ce_result set_size(void *self, int pixel_width, int pixel_height) {
    CE_TRY(create_surface(self, pixel_width, pixel_height));
    return attach(self);
}

static void detach(void *self) {
    const egl_target *target = self;
    eglMakeCurrent(target->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

static ce_graphics_function get_function(void *self, const char *name) {
    (void)self;
    return eglGetProcAddress(name);
}

/* A pixel buffer has nowhere to show, and the renderer's fences pace it. */
static ce_result present(void *self) {
    (void)self;
    return CE_OK;
}

static const ce_display_vtable display_vtable = {
    .name = "EGL", .poll = poll_display, .set_size = set_size, .destroy = destroy};

static const ce_surface_vtable surface_vtable = {
    .name = "EGL",
    .api = CE_GRAPHICS_OPENGL,
    .attach = attach,
    .detach = detach,
    .get_function = get_function,
    .present = present,
};

ce_result ce_adapters_add_egl(const ce_context_desc *desc, ce_adapters *adapters) {
    CEI_REQUIRE(adapters);
    ce_context_desc resolved;
    CE_TRY(cei_resolve_for_display(desc, adapters, &resolved));
    egl_target *target = ce_allocate(&resolved.allocator, sizeof *target);
    if (!target) return CE_ERROR_MEMORY;
    target->allocator = resolved.allocator;
    target->width = resolved.width;
    target->height = resolved.height;
    ce_result result = CE_ERROR_GRAPHICS;
    for (int es = resolved.opengl_es; es < 2 && result != CE_OK; es++) {
        target->es = es;
        result = open_first_that_works(target, resolved.debug_graphics);
    }
    if (result != CE_OK) {
        destroy(target);
        return result;
    }
    adapters->display = (ce_display){&display_vtable, target};
    adapters->surface = (ce_surface){&surface_vtable, target, target, false};
    return CE_OK;
}

ce_result ce_adapters_add_headless(const ce_context_desc *desc, ce_adapters *adapters) {
    return ce_adapters_add_egl(desc, adapters);
}
