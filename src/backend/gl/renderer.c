#include "backend/gl/gl.h"

#include "base/check.h"
#include "runtime/context.h"

ce_result cei_gl_check(const cei_gl *gl, const char *what, const char *label) {
    const GLenum error = gl->api.GetError();
    if (error == GL_NO_ERROR) return CE_OK;
    if (error == GL_OUT_OF_MEMORY)
        return ce_fail(CE_ERROR_GRAPHICS, "%s %s: the GPU is out of memory", what, label);
    return ce_fail(CE_ERROR_GRAPHICS, "%s %s: OpenGL error 0x%04X", what, label, error);
}

static void GLAD_API_PTR log_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                           GLsizei length, const GLchar *message,
                                           const void *user) {
    (void)source, (void)id, (void)length;
    if (severity == GL_DEBUG_SEVERITY_NOTIFICATION) return;
    ce_log(user, type == GL_DEBUG_TYPE_ERROR ? CE_LOG_ERROR : CE_LOG_WARNING, "OpenGL: %s",
           message);
}

static GLADapiproc load_function(void *user, const char *name) {
    const ce_surface *surface = user;
    return surface->vtable->get_function(surface->self, name);
}

static ce_result start(void *self, const ce_surface *surface, ce_renderer_limits *limits) {
    cei_gl *gl = self;
    const GladGLContext *api = &gl->api;
    gl->surface = *surface;
    const int version = gladLoadGLContextUserPtr(&gl->api, load_function, &gl->surface);
    if (version == 0) return ce_fail(CE_ERROR_GRAPHICS, "the surface has no OpenGL context");
    if (!api->VERSION_3_3)
        return ce_fail(CE_ERROR_GRAPHICS, "Cadence needs OpenGL 3.3, and the driver offers %s",
                       (const char *)api->GetString(GL_VERSION));
    gl->loaded = true;
    ce_log(&gl->logger, CE_LOG_INFO, "OpenGL %s on %s, with %s uploads",
           (const char *)api->GetString(GL_VERSION), (const char *)api->GetString(GL_RENDERER),
           api->ARB_buffer_storage ? "persistent" : "plain");
    /* A context has one debug callback, which on a shared one is the host's. */
    gl->debug &= api->KHR_debug && !surface->shared;
    if (gl->debug) {
        api->Enable(GL_DEBUG_OUTPUT);
        api->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        api->DebugMessageCallback(log_debug_message, &gl->logger);
    }
    api->GetIntegerv(GL_MAX_TEXTURE_SIZE, &limits->max_texture_side);
    cei_gl_enter(gl);
    ce_result result = cei_gl_sprites_start(gl);
    if (result == CE_OK) result = cei_gl_check(gl, "setting up", "OpenGL");
    return cei_gl_leave(gl, result);
}

static void stop(void *self) {
    cei_gl *gl = self;
    if (!gl->loaded) return;
    cei_gl_enter(gl);
    cei_gl_sprites_stop(gl);
    cei_gl_stream_stop(gl);
    cei_gl_leave(gl, CE_OK);
    if (gl->debug) gl->api.DebugMessageCallback(NULL, NULL);
    gl->loaded = false;
}

static void clear(const GladGLContext *api, ce_color color) {
    api->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1);
    api->Clear(GL_COLOR_BUFFER_BIT);
}

static bool clears_everything(const ce_frame_view *frame, const ce_pass_view *pass) {
    return pass->clear && pass->viewport.width == frame->pixel_width &&
           pass->viewport.height == frame->pixel_height;
}

static ce_result draw_into(cei_gl *gl, ce_surface_place place, const ce_frame_view *frame,
                           ce_draw_cost *cost) {
    const GladGLContext *api = &gl->api;
    CE_TRY(ce_frame_view_check(frame, gl));
    CE_TRY(cei_gl_stream_begin(gl, frame, cost));
    api->BindFramebuffer(GL_FRAMEBUFFER, place.framebuffer);
    cei_gl_reset_drawing(api);
    api->Enable(GL_BLEND);
    api->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    api->Enable(GL_SCISSOR_TEST);
    api->Scissor(place.left, place.bottom, frame->pixel_width, frame->pixel_height);
    if (!place.keep && (frame->pass_count == 0 || !clears_everything(frame, &frame->passes[0])))
        clear(api, (ce_color){0, 0, 0, 255});

    size_t offset = 0;
    for (size_t i = 0; i < frame->pass_count; i++) {
        const ce_pass_view *pass = &frame->passes[i];
        const ce_region area = pass->viewport;
        const GLint bottom = place.bottom + frame->pixel_height - area.y - area.height;
        api->Viewport(place.left + area.x, bottom, area.width, area.height);
        api->Scissor(place.left + area.x, bottom, area.width, area.height);
        if (pass->clear) clear(api, pass->clear_color);
        cei_gl_sprites_draw(gl, pass, frame->fraction, &offset);
        cost->draw_calls += pass->batch_count;
    }
    CE_TRY(cei_gl_stream_end(gl));
    return cei_gl_check(gl, "playing back", "a frame");
}

static ce_result draw(void *self, const ce_frame_view *frame, ce_draw_cost *cost) {
    cei_gl *gl = self;
    ce_surface_place place = {0};
    if (gl->surface.vtable->get_place) gl->surface.vtable->get_place(gl->surface.self, &place);
    cei_gl_enter(gl);
    return cei_gl_leave(gl, draw_into(gl, place, frame, cost));
}

/* OpenGL gives the bottom row first. */
static void flip_and_make_opaque(uint8_t *pixels, size_t row, size_t rows) {
    for (size_t y = 0; y < rows / 2; y++) {
        uint8_t *upper = pixels + y * row;
        uint8_t *lower = pixels + (rows - 1 - y) * row;
        for (size_t x = 0; x < row; x++) {
            const uint8_t kept = upper[x];
            upper[x] = lower[x];
            lower[x] = kept;
        }
    }
    for (size_t i = 3; i < row * rows; i += 4) pixels[i] = 255;
}

static ce_result draw_and_read(cei_gl *gl, GLuint framebuffer, const ce_frame_view *frame,
                               uint8_t *pixels) {
    const GladGLContext *api = &gl->api;
    CE_TRY(cei_gl_check(gl, "allocating", "the picture"));
    CE_TRY(
        draw_into(gl, (ce_surface_place){.framebuffer = framebuffer}, frame, &(ce_draw_cost){0}));
    cei_gl_reset_pixel_store(api);
    api->ReadPixels(0, 0, frame->pixel_width, frame->pixel_height, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels);
    flip_and_make_opaque(pixels, (size_t)frame->pixel_width * 4, (size_t)frame->pixel_height);
    return cei_gl_check(gl, "reading", "the picture");
}

/* Off screen, because the pixels of a covered or minimised window are undefined. */
static ce_result capture(void *self, const ce_frame_view *frame, uint8_t *pixels) {
    cei_gl *gl = self;
    const GladGLContext *api = &gl->api;
    GLuint color = 0;
    GLuint framebuffer = 0;
    cei_gl_enter(gl);
    api->GenRenderbuffers(1, &color);
    api->BindRenderbuffer(GL_RENDERBUFFER, color);
    api->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, frame->pixel_width, frame->pixel_height);
    api->GenFramebuffers(1, &framebuffer);
    api->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    api->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    const ce_result result = draw_and_read(gl, framebuffer, frame, pixels);
    api->DeleteFramebuffers(1, &framebuffer);
    api->DeleteRenderbuffers(1, &color);
    return cei_gl_leave(gl, result);
}

static ce_result finish(void *self) {
    cei_gl *gl = self;
    /* The fences come first because they can time out, which glFinish can't. */
    CE_TRY(cei_gl_stream_wait(gl, 0));
    gl->api.Finish();
    return CE_OK;
}

static ce_result get_progress(void *self, ce_gpu_progress *progress) {
    cei_gl *gl = self;
    CE_TRY(cei_gl_stream_poll(gl));
    *progress = gl->stream.progress;
    return CE_OK;
}

static void destroy(void *self) {
    cei_free(&((cei_gl *)self)->allocator, self);
}

static const ce_renderer_vtable vtable = {
    .name = "OpenGL",
    .api = CE_GRAPHICS_OPENGL,
    .start = start,
    .stop = stop,
    .draw = draw,
    .capture = capture,
    .finish = finish,
    .provider = {cei_gl_create_texture, cei_gl_write_texture, cei_gl_destroy_texture, get_progress},
    .destroy = destroy,
};

ce_result ce_adapters_add_opengl(const ce_context_desc *desc, ce_adapters *adapters) {
    CEI_REQUIRE(adapters);
    if (adapters->renderer.vtable)
        return ce_fail(CE_ERROR_ARGUMENT, "the adapters already have a renderer");
    ce_context_desc resolved;
    CE_TRY(cei_context_desc_resolve(desc, &resolved));
    cei_gl *gl = cei_allocate(&resolved.allocator, sizeof *gl);
    if (!gl) return CE_ERROR_MEMORY;
    gl->allocator = resolved.allocator;
    gl->logger = resolved.logger;
    gl->debug = resolved.debug_graphics;
    gl->stream.depth = resolved.frames_in_flight;
    adapters->renderer = (ce_renderer){&vtable, gl};
    return CE_OK;
}
