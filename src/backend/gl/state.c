/* OpenGL's global state: setting all that we rely on, and giving a host its own back. */
#include "backend/gl/gl.h"

/* Each of these would change our pictures if it were left on. OpenGL ES has only the first. */
enum {
    ES_SWITCHES = 10
};
static const GLenum switches[CEI_GL_SWITCHES] = {
    GL_BLEND,
    GL_DEPTH_TEST,
    GL_STENCIL_TEST,
    GL_SCISSOR_TEST,
    GL_CULL_FACE,
    GL_DITHER,
    GL_RASTERIZER_DISCARD,
    GL_POLYGON_OFFSET_FILL,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_FRAMEBUFFER_SRGB,
    GL_COLOR_LOGIC_OP,
    GL_DEPTH_CLAMP,
    GL_PRIMITIVE_RESTART,
    GL_POLYGON_SMOOTH,
    GL_LINE_SMOOTH,
    GL_SAMPLE_MASK,
    GL_PROGRAM_POINT_SIZE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
};

/* The two alignments come first. */
static const GLenum pixel_stores[CEI_GL_PIXEL_STORES] = {
    GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH,  GL_UNPACK_ROW_LENGTH,
    GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS,
};

static const struct {
    GLenum target, binding;
} buffers[CEI_GL_BUFFER_TARGETS] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
};

static const GLenum blend_names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                     GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                     GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

void cei_gl_reset_pixel_store(const cei_gl_api *api) {
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t i = 0; i < CEI_GL_PIXEL_STORES; i++) api->PixelStorei(pixel_stores[i], i < 2);
}

static size_t count_switches(const cei_gl_api *api) {
    return api->es ? ES_SWITCHES : CEI_GL_SWITCHES;
}

/* What the two kinds of OpenGL set in different ways, or only the desktop's has. */
static void set_particulars(const cei_gl_api *api, const cei_gl_state *state) {
    if (api->es) {
        api->ClearDepthf((GLfloat)state->clear_depth);
        api->DepthRangef((GLfloat)state->depth_range[0], (GLfloat)state->depth_range[1]);
        return;
    }
    api->ClearDepth(state->clear_depth);
    api->DepthRange(state->depth_range[0], state->depth_range[1]);
    api->PointSize(state->point_size);
    api->ProvokingVertex(state->provoking_vertex);
    api->PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, (GLint)state->point_origin);
    api->PolygonMode(GL_FRONT_AND_BACK, state->polygon_mode);
}

void cei_gl_reset_drawing(const cei_gl_api *api) {
    static const cei_gl_state ours = {.clear_depth = 1,
                                      .depth_range = {0, 1},
                                      .point_size = 1,
                                      .provoking_vertex = GL_LAST_VERTEX_CONVENTION,
                                      .point_origin = GL_UPPER_LEFT,
                                      .polygon_mode = GL_FILL};
    for (size_t i = 0; i < count_switches(api); i++) api->Disable(switches[i]);
    api->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    api->FrontFace(GL_CCW);
    api->LineWidth(1);
    api->DepthFunc(GL_LEQUAL);
    api->DepthMask(GL_TRUE);
    api->BlendEquation(GL_FUNC_ADD);
    set_particulars(api, &ours);
}

static GLuint get_name(const cei_gl_api *api, GLenum what) {
    /* The polygon mode is two values on some drivers. */
    GLint values[2] = {0};
    api->GetIntegerv(what, values);
    return (GLuint)values[0];
}

static void save_bindings(const cei_gl_api *api, cei_gl_state *state) {
    state->draw_framebuffer = get_name(api, GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = get_name(api, GL_READ_FRAMEBUFFER_BINDING);
    state->renderbuffer = get_name(api, GL_RENDERBUFFER_BINDING);
    state->program = get_name(api, GL_CURRENT_PROGRAM);
    state->vertex_array = get_name(api, GL_VERTEX_ARRAY_BINDING);
    state->active_unit = get_name(api, GL_ACTIVE_TEXTURE);
    for (size_t i = 0; i < CEI_GL_BUFFER_TARGETS; i++)
        state->buffers[i] = get_name(api, buffers[i].binding);
    for (GLuint unit = 0; unit < CEI_GL_UNITS; unit++) {
        api->ActiveTexture(GL_TEXTURE0 + unit);
        state->textures[unit] = get_name(api, GL_TEXTURE_BINDING_2D);
        state->samplers[unit] = get_name(api, GL_SAMPLER_BINDING);
    }
}

static void restore_bindings(const cei_gl_api *api, const cei_gl_state *state) {
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    api->BindRenderbuffer(GL_RENDERBUFFER, state->renderbuffer);
    /* A program that the host deleted while it was in use went away when we used ours. */
    api->UseProgram(api->IsProgram(state->program) ? state->program : 0);
    api->BindVertexArray(state->vertex_array);
    for (size_t i = 0; i < CEI_GL_BUFFER_TARGETS; i++)
        api->BindBuffer(buffers[i].target, state->buffers[i]);
    for (GLuint unit = 0; unit < CEI_GL_UNITS; unit++) {
        api->ActiveTexture(GL_TEXTURE0 + unit);
        api->BindTexture(GL_TEXTURE_2D, state->textures[unit]);
        api->BindSampler(unit, state->samplers[unit]);
    }
    api->ActiveTexture(state->active_unit);
}

static void save_particulars(const cei_gl_api *api, cei_gl_state *state) {
    if (api->es) {
        GLfloat depths[3] = {0};
        api->GetFloatv(GL_DEPTH_CLEAR_VALUE, &depths[0]);
        api->GetFloatv(GL_DEPTH_RANGE, &depths[1]);
        state->clear_depth = depths[0];
        state->depth_range[0] = depths[1];
        state->depth_range[1] = depths[2];
        return;
    }
    api->GetDoublev(GL_DEPTH_CLEAR_VALUE, &state->clear_depth);
    api->GetDoublev(GL_DEPTH_RANGE, state->depth_range);
    api->GetFloatv(GL_POINT_SIZE, &state->point_size);
    state->provoking_vertex = get_name(api, GL_PROVOKING_VERTEX);
    state->point_origin = get_name(api, GL_POINT_SPRITE_COORD_ORIGIN);
    state->polygon_mode = get_name(api, GL_POLYGON_MODE);
}

static void save_values(const cei_gl_api *api, cei_gl_state *state) {
    for (size_t i = 0; i < count_switches(api); i++)
        state->switches[i] = api->IsEnabled(switches[i]);
    for (size_t i = 0; i < CEI_GL_PIXEL_STORES; i++)
        api->GetIntegerv(pixel_stores[i], &state->pixel_stores[i]);
    for (size_t i = 0; i < CE_COUNT_OF(blend_names); i++)
        state->blend[i] = get_name(api, blend_names[i]);
    api->GetIntegerv(GL_VIEWPORT, state->viewport);
    api->GetIntegerv(GL_SCISSOR_BOX, state->scissor);
    api->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    api->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    api->GetFloatv(GL_COLOR_CLEAR_VALUE, state->clear_color);
    api->GetFloatv(GL_LINE_WIDTH, &state->line_width);
    state->depth_test = get_name(api, GL_DEPTH_FUNC);
    state->culled_face = get_name(api, GL_CULL_FACE_MODE);
    state->front_face = get_name(api, GL_FRONT_FACE);
    save_particulars(api, state);
}

static void restore_values(const cei_gl_api *api, const cei_gl_state *state) {
    for (size_t i = 0; i < count_switches(api); i++)
        (state->switches[i] ? api->Enable : api->Disable)(switches[i]);
    for (size_t i = 0; i < CEI_GL_PIXEL_STORES; i++)
        api->PixelStorei(pixel_stores[i], state->pixel_stores[i]);
    const GLenum *blend = state->blend;
    api->BlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
    api->BlendEquationSeparate(blend[4], blend[5]);
    api->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    api->Scissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    const GLboolean *mask = state->color_mask;
    api->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    api->DepthMask(state->depth_mask);
    const GLfloat *color = state->clear_color;
    api->ClearColor(color[0], color[1], color[2], color[3]);
    api->LineWidth(state->line_width);
    api->DepthFunc(state->depth_test);
    api->CullFace(state->culled_face);
    api->FrontFace(state->front_face);
    set_particulars(api, state);
}

ce_result cei_gl_check(const cei_gl *gl, const char *what, const char *label) {
    const GLenum error = gl->api.GetError();
    if (error == GL_NO_ERROR) return CE_OK;
    if (error == GL_OUT_OF_MEMORY)
        return ce_fail(CE_ERROR_GRAPHICS, "%s %s: the GPU is out of memory", what, label);
    return ce_fail(CE_ERROR_GRAPHICS, "%s %s: OpenGL error 0x%04X", what, label, error);
}

/* Errors that are not ours must not end the run. A lost context may give them without end. */
static void pass_over_errors(cei_gl *gl, const char *culprit) {
    for (int i = 0; i < 8; i++) {
        const GLenum error = gl->api.GetError();
        if (error == GL_NO_ERROR) return;
        cei_warn(&gl->warnings, "%s left the OpenGL error 0x%04X", culprit, error);
    }
}

static void save(const cei_gl *gl, cei_gl_state *state) {
    save_bindings(&gl->api, state);
    save_values(&gl->api, state);
}

static void restore(const cei_gl *gl, const cei_gl_state *state) {
    restore_bindings(&gl->api, state);
    restore_values(&gl->api, state);
}

void cei_gl_enter(cei_gl *gl) {
    if (!gl->surface.shared && !gl->handed_over) return;
    pass_over_errors(gl, gl->handed_over ? "the game" : "the host");
    save(gl, &gl->host_state);
}

ce_result cei_gl_leave(const cei_gl *gl, ce_result result) {
    if (gl->surface.shared || gl->handed_over) restore(gl, &gl->host_state);
    return result;
}

/* Nothing of ours stays bound, so that the game's calls can change none of our objects. */
void cei_gl_hand_over(cei_gl *gl, GLuint framebuffer) {
    const cei_gl_api *api = &gl->api;
    if (gl->surface.shared) save(gl, &gl->state_before_handing_over);
    gl->handed_over = true;
    restore_bindings(api, &(cei_gl_state){framebuffer, framebuffer, .active_unit = GL_TEXTURE0});
    gl->handed_framebuffer = framebuffer;
    gl->handed_draw_buffer = get_name(api, GL_DRAW_BUFFER0);
    cei_gl_reset_drawing(api);
    cei_gl_reset_pixel_store(api);
    api->PixelStorei(GL_PACK_ALIGNMENT, 4);
    api->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void cei_gl_take_back(void *self) {
    cei_gl *gl = self;
    gl->handed_over = false;
    pass_over_errors(gl, "the game");
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, gl->handed_framebuffer);
    const bool changed = get_name(&gl->api, GL_DRAW_BUFFER0) != gl->handed_draw_buffer;
    if (changed && gl->api.es) gl->api.DrawBuffers(1, &gl->handed_draw_buffer);
    if (changed && !gl->api.es) gl->api.DrawBuffer(gl->handed_draw_buffer);
    if (gl->surface.shared) restore(gl, &gl->state_before_handing_over);
}
