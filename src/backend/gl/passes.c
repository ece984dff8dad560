#include "backend/gl/gl.h"

/* Every pass clears its depth, so all textures share one buffer that is large enough for each.
 * WebGL needs it to be of the very same size. */
static void attach_depth(cei_gl *gl, int width, int height) {
    if (!gl->api.es && width < gl->depth_width) width = gl->depth_width;
    if (!gl->api.es && height < gl->depth_height) height = gl->depth_height;
    if (width != gl->depth_width || height != gl->depth_height) {
        gl->depth_width = width;
        gl->depth_height = height;
        gl->api.BindRenderbuffer(GL_RENDERBUFFER, gl->depth_buffer);
        gl->api.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, gl->depth_width,
                                    gl->depth_height);
    }
    gl->api.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                    gl->depth_buffer);
}

static void clear(const cei_gl *gl, const cei_gl_canvas *canvas, ce_region area, ce_color color) {
    const float alpha = (float)color.a / 255;
    cei_gl_scissor(gl, canvas, area);
    gl->api.ClearColor((float)color.r / 255 * alpha, (float)color.g / 255 * alpha,
                       (float)color.b / 255 * alpha, alpha);
    gl->api.Clear(GL_COLOR_BUFFER_BIT);
}

static bool clears_everything(const ce_pass_view *pass, int width, int height) {
    return pass->clear && pass->viewport.width == width && pass->viewport.height == height;
}

static void enter_target(cei_gl *gl, cei_gl_canvas *canvas) {
    const ce_pass_view *pass = canvas->pass;
    const ce_texture_view *target = pass->target;
    cei_gl_texture *texture = cei_gl_object(target->object);
    texture->has_mipmaps = false;
    canvas->upside_down = true;
    canvas->framebuffer = gl->framebuffer;
    canvas->width = target->width;
    canvas->height = target->height;
    cei_gl_attach(gl, texture->name);
    if (pass->depth) attach_depth(gl, target->width, target->height);
    if (pass->wipe && !clears_everything(pass, target->width, target->height))
        clear(gl, canvas, (ce_region){0, 0, target->width, target->height}, (ce_color){0, 0, 0, 0});
}

static ce_result check_depth(const cei_gl *gl, GLuint framebuffer, const ce_pass_view *pass) {
    GLint type = GL_NONE;
    gl->api.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER,
                                                framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH,
                                                GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    if (type != GL_NONE) return CE_OK;
    return ce_fail(CE_ERROR_GRAPHICS,
                   "the pass '%s' needs depth, and the surface has no depth buffer", pass->label);
}

/* `begun` says whether an earlier pass wrote it. */
static ce_result enter_screen(cei_gl *gl, const ce_frame_view *frame, const cei_gl_screen *screen,
                              bool begun, cei_gl_canvas *canvas) {
    const ce_pass_view *pass = canvas->pass;
    canvas->left = screen->place.left;
    canvas->bottom = screen->place.bottom;
    canvas->width = frame->pixel_width;
    canvas->height = frame->pixel_height;
    canvas->framebuffer = screen->texture ? gl->framebuffer : screen->place.framebuffer;
    if (screen->texture) {
        cei_gl_attach(gl, screen->texture);
        if (pass->depth) attach_depth(gl, frame->pixel_width, frame->pixel_height);
    } else {
        gl->api.BindFramebuffer(GL_FRAMEBUFFER, screen->place.framebuffer);
        if (pass->depth) CE_TRY(check_depth(gl, screen->place.framebuffer, pass));
    }
    if (!begun && !screen->place.keep &&
        !clears_everything(pass, frame->pixel_width, frame->pixel_height))
        clear(gl, canvas, (ce_region){0, 0, frame->pixel_width, frame->pixel_height},
              (ce_color){0, 0, 0, 255});
    return CE_OK;
}

static ce_result draw_pass(cei_gl *gl, const cei_gl_canvas *canvas) {
    const ce_pass_view *pass = canvas->pass;
    cei_gl_aim(gl, canvas);
    gl->api.FrontFace(canvas->upside_down ? GL_CW : GL_CCW);
    ce_color color = pass->clear_color;
    if (!pass->target) color.a = 255;
    if (pass->clear) clear(gl, canvas, pass->viewport, color);
    if (pass->depth) {
        gl->api.DepthMask(GL_TRUE);
        gl->api.Clear(GL_DEPTH_BUFFER_BIT);
    }
    return cei_gl_draw_batches(gl, canvas);
}

ce_result cei_gl_play(cei_gl *gl, const ce_frame_view *frame, const cei_gl_screen *screen,
                      GLuint records, cei_gl_timer *timer) {
    CE_TRY(ce_frame_view_check(frame, gl));
    CE_TRY(cei_gl_rows_upload(gl, frame, !screen));
    cei_gl_reset_drawing(&gl->api);
    gl->api.Enable(GL_SCISSOR_TEST);
    bool screen_begun = false;
    bool attached = false;
    for (size_t i = 0; i < frame->pass_count; i++) {
        cei_gl_canvas canvas = {&frame->passes[i], records, .fraction = frame->fraction};
        cei_gl_timer_mark(gl, timer, canvas.pass->label);
        if (canvas.pass->target) {
            enter_target(gl, &canvas);
            attached = true;
        } else if (screen) {
            CE_TRY(enter_screen(gl, frame, screen, screen_begun, &canvas));
            screen_begun = true;
        }
        CE_TRY(draw_pass(gl, &canvas));
    }
    cei_gl_timer_mark(gl, timer, NULL);
    /* A texture that stayed attached would outlive its deletion. */
    if (attached) cei_gl_attach(gl, 0);
    if (!screen || (screen_begun && !attached)) return CE_OK;
    return enter_screen(gl, frame, screen, screen_begun,
                        &(cei_gl_canvas){.pass = &(ce_pass_view){0}});
}
