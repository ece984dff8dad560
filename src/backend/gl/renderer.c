#include "backend/gl/gl.h"

#include "base/check.h"
#include "context/context.h"

#include <stdio.h>
#include <string.h>

static void GLAD_API_PTR log_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                           GLsizei length, const GLchar *message,
                                           const void *user) {
    (void)source, (void)id, (void)length;
    if (severity == GL_DEBUG_SEVERITY_NOTIFICATION) return;
    char line[CE_MESSAGE_SIZE];
    snprintf(line, sizeof line, "OpenGL: %s", message);
    cei_log_once((cei_warnings *)user, type == GL_DEBUG_TYPE_ERROR ? CE_LOG_ERROR : CE_LOG_WARNING,
                 line);
}

static ce_result start(void *self, const ce_surface *surface, ce_renderer_limits *limits) {
    cei_gl *gl = self;
    const cei_gl_api *api = &gl->api;
    gl->surface = *surface;
    CE_TRY(cei_gl_api_load(&gl->api, surface));
    gl->loaded = true;
    const char *device = cei_gl_api_name_device(api);
    gl->in_software =
        strstr(device, "llvmpipe") || strstr(device, "softpipe") || strstr(device, "SwiftShader");
    ce_log(&gl->warnings.logger, CE_LOG_INFO, "%s%s on %s, with %s uploads",
           api->es ? "" : "OpenGL ", (const char *)api->GetString(GL_VERSION), device,
           api->BufferStorage ? "persistent" : "plain");
    /* A context has one debug callback, which on a shared one is the host's. */
    gl->debug &= api->DebugMessageCallback && !surface->shared;
    if (gl->debug) {
        api->Enable(GL_DEBUG_OUTPUT);
        api->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        api->DebugMessageCallback(log_debug_message, &gl->warnings);
    }
    api->GetIntegerv(GL_MAX_TEXTURE_SIZE, &limits->max_texture_side);
    cei_gl_enter(gl);
    limits->lends_blocks = api->BufferStorage != NULL;
    cei_gl_textures_start(gl);
    cei_gl_vertices_start(gl);
    cei_gl_timers_start(gl);
    ce_result result = cei_gl_programs_build(gl, NULL, &gl->built_in);
    if (result == CE_OK) result = cei_gl_check(gl, "setting up", "OpenGL");
    return cei_gl_leave(gl, result);
}

static void stop(void *self) {
    cei_gl *gl = self;
    if (!gl->loaded) return;
    cei_gl_enter(gl);
    cei_gl_forget_picture(gl);
    gl->api.UseProgram(0);
    cei_gl_programs_delete(gl, &gl->built_in);
    cei_gl_masks_stop(gl);
    cei_gl_rows_stop(gl);
    cei_gl_timers_stop(gl);
    cei_gl_vertices_stop(gl);
    cei_gl_textures_stop(gl);
    cei_gl_stream_stop(gl);
    cei_gl_leave(gl, CE_OK);
    if (gl->debug) gl->api.DebugMessageCallback(NULL, NULL);
    gl->loaded = false;
}

static ce_surface_place find_place(const cei_gl *gl) {
    ce_surface_place place = {0};
    if (gl->surface.vtable->get_place) gl->surface.vtable->get_place(gl->surface.self, &place);
    return place;
}

static ce_result draw_on(cei_gl *gl, const cei_gl_screen *screen, const ce_frame_view *frame,
                         ce_draw_cost *cost) {
    GLuint records = 0;
    cei_gl_forget_picture(gl);
    CE_TRY(cei_gl_stream_begin(gl, frame, cost, &records));
    CE_TRY(cei_gl_play(gl, frame, screen, records, cei_gl_timer_begin(gl, frame->serial)));
    cost->draw_calls += ce_frame_view_count_batches(frame);
    CE_TRY(cei_gl_stream_end(gl));
    /* A browser prints errors by itself, and asking for them would stall every frame. */
    return gl->api.web ? CE_OK : cei_gl_check(gl, "playing back", "a frame");
}

static ce_result draw(void *self, const ce_frame_view *frame, ce_draw_cost *cost) {
    cei_gl *gl = self;
    const cei_gl_screen screen = {.place = find_place(gl)};
    cei_gl_enter(gl);
    return cei_gl_leave(gl, draw_on(gl, &screen, frame, cost));
}

/* An error here shows in the next draw's check, as one in writing a texture does. */
static ce_result paint(void *self, const ce_frame_view *frame, ce_draw_cost *cost) {
    cei_gl *gl = self;
    cost->draw_calls += ce_frame_view_count_batches(frame);
    cei_gl_enter(gl);
    return cei_gl_leave(gl, cei_gl_play(gl, frame, NULL, cei_gl_stream_painting(gl, frame), NULL));
}

static void hand_over(void *self, const ce_frame_view *frame) {
    cei_gl *gl = self;
    const ce_surface_place place = find_place(gl);
    cei_gl_hand_over(gl, place.framebuffer);
    gl->api.Viewport(place.left, place.bottom, frame->pixel_width, frame->pixel_height);
}

static ce_result finish(void *self) {
    cei_gl *gl = self;
    cei_gl_forget_picture(gl);
    /* The fences come first because they can time out, which glFinish can't. */
    CE_TRY(cei_gl_stream_wait(gl, 0));
    gl->api.Finish();
    gl->finishes++;
    return CE_OK;
}

static ce_result get_progress(void *self, ce_gpu_progress *progress) {
    cei_gl *gl = self;
    CE_TRY(cei_gl_stream_poll(gl));
    *progress = gl->stream.progress;
    return CE_OK;
}

static void destroy(void *self) {
    ce_free(&((cei_gl *)self)->allocator, self);
}

static const ce_renderer_vtable vtable = {
    .name = "OpenGL",
    .api = CE_GRAPHICS_OPENGL,
    .start = start,
    .stop = stop,
    .draw = draw,
    .paint = paint,
    .finish = finish,
    .provider = {cei_gl_create_texture, cei_gl_write_texture, cei_gl_destroy_texture, get_progress,
                 cei_gl_create_geometry, cei_gl_destroy_geometry, cei_gl_create_pipeline,
                 cei_gl_destroy_pipeline, cei_gl_write_geometry, cei_gl_copy_texture},
    .lend_block = cei_gl_lend_block,
    .destroy_block = cei_gl_destroy_block,
    .begin_read = cei_gl_begin_read,
    .poll_read = cei_gl_poll_read,
    .destroy_read = cei_gl_destroy_read,
    .hand_over = hand_over,
    .take_back = cei_gl_take_back,
    .take_time = cei_gl_take_time,
    .destroy = destroy,
};

ce_result ce_adapters_add_opengl(const ce_context_desc *desc, ce_adapters *adapters) {
    CEI_REQUIRE(adapters);
    if (adapters->renderer.vtable)
        return ce_fail(CE_ERROR_ARGUMENT, "the adapters already have a renderer");
    ce_context_desc resolved;
    CE_TRY(cei_context_desc_resolve(desc, &resolved));
    cei_gl *gl = ce_allocate(&resolved.allocator, sizeof *gl);
    if (!gl) return CE_ERROR_MEMORY;
    gl->allocator = resolved.allocator;
    gl->warnings.logger = resolved.logger;
    gl->debug = resolved.debug_graphics;
    gl->stream.depth = resolved.frames_in_flight;
    adapters->renderer = (ce_renderer){&vtable, gl};
    return CE_OK;
}
