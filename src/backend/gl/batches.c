#include "backend/gl/gl.h"

#include <string.h>

/* As quad.glsl and quad.vert.glsl have them. */
enum {
    EXACT_EDGES,
    SEALED_EDGES,
    HARD_EDGES,
    IS_SMOOTH = 1,
    IS_MIPMAPPED = 2,
    WRAPS = 4,
    IS_COVERAGE = 8
};

static void set_switch(const cei_gl_api *api, GLenum which, bool on) {
    (on ? api->Enable : api->Disable)(which);
}

/* What is drawn into a mask only makes it less transparent. */
static void set_blend(const cei_gl_api *api, ce_blend blend, bool is_mask) {
    static const GLenum factors[][4] = {
        [CE_BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [CE_BLEND_OPAQUE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        [CE_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        [CE_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
        [CE_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE},
        [CE_BLEND_SUBTRACT] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    };
    static const GLenum of_mask[] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
                                     GL_ONE_MINUS_SRC_ALPHA};
    const GLenum *chosen = is_mask ? of_mask : factors[blend];
    set_switch(api, GL_BLEND, is_mask || blend != CE_BLEND_OPAQUE);
    api->BlendFuncSeparate(chosen[0], chosen[1], chosen[2], chosen[3]);
    api->BlendEquationSeparate(blend == CE_BLEND_SUBTRACT && !is_mask ? GL_FUNC_REVERSE_SUBTRACT
                                                                      : GL_FUNC_ADD,
                               GL_FUNC_ADD);
}

static void set_fixed_state(const cei_gl_api *api, const cei_gl_canvas *canvas,
                            const ce_batch_state *state, const cei_gl_program *program) {
    const ce_depth depth = state->pipeline ? state->pipeline->desc.depth : CE_DEPTH_NONE;
    const ce_cull cull = state->pipeline ? state->pipeline->desc.cull : CE_CULL_NONE;
    set_blend(api, state->blend, canvas->is_mask);
    set_switch(api, GL_DEPTH_TEST, depth != CE_DEPTH_NONE);
    api->DepthMask(depth != CE_DEPTH_TEST);
    set_switch(api, GL_CULL_FACE, cull != CE_CULL_NONE);
    api->CullFace(cull == CE_CULL_FRONT ? GL_FRONT : GL_BACK);
    if (!api->es) set_switch(api, GL_PROGRAM_POINT_SIZE, program->sizes_points);
    api->Uniform1i(program->uniforms[CEI_GL_EDGES], state->blend == CE_BLEND_OPAQUE  ? HARD_EDGES
                                                    : state->blend == CE_BLEND_ALPHA ? SEALED_EDGES
                                                                                     : EXACT_EDGES);
}

static void set_matrices(const cei_gl_api *api, const cei_gl_canvas *canvas, ce_batch_kind kind,
                         const cei_gl_program *program) {
    static const ce_mat4 over_viewport = {
        {[0] = 2, [5] = -2, [10] = 1, [12] = -1, [13] = 1, [15] = 1}};
    const ce_pass_view *pass = canvas->pass;
    const float down = canvas->upside_down ? 1 : -1;
    const ce_mat4 view = kind == CE_BATCH_COVERS ? ce_mat4_identity() : pass->view;
    const ce_mat4 projection =
        ce_mat4_multiply(ce_mat4_scaling((ce_vec3){1, -down, 1}),
                         kind == CE_BATCH_COVERS ? over_viewport : pass->projection);
    const ce_mat4 to_clip = ce_mat4_multiply(projection, view);
    api->UniformMatrix4fv(program->uniforms[CEI_GL_TO_CLIP], 1, GL_FALSE, to_clip.m);
    api->UniformMatrix4fv(program->uniforms[CEI_GL_VIEW], 1, GL_FALSE, view.m);
    api->UniformMatrix4fv(program->uniforms[CEI_GL_PROJECTION], 1, GL_FALSE, projection.m);
    api->Uniform2f(program->uniforms[CEI_GL_VIEWPORT], (float)pass->viewport.width / 2,
                   down * (float)pass->viewport.height / 2);
    api->Uniform1i(program->uniforms[CEI_GL_IS_MASK], canvas->is_mask);
    api->Uniform1f(program->uniforms[CEI_GL_BACK], 1 - canvas->fraction);
    api->Uniform3f(program->uniforms[CEI_GL_WINDOW], (float)canvas->left,
                   (float)cei_gl_bottom_of(canvas, (ce_region){0}), down);
    api->Uniform2f(program->uniforms[CEI_GL_MASK_ORIGIN], (float)canvas->left,
                   (float)canvas->bottom);
}

static void set_mask(const cei_gl_api *api, const ce_mask *mask, const cei_gl_program *program) {
    GLfloat scale[CE_MASK_LIMIT] = {0}, bias[CE_MASK_LIMIT] = {1, 1, 1, 1};
    for (; mask; mask = mask->outer) {
        scale[mask->depth] = mask->inverted ? 1 : -1;
        bias[mask->depth] = mask->inverted ? 0 : 1;
    }
    api->Uniform4fv(program->uniforms[CEI_GL_MASK_SCALE], 1, scale);
    api->Uniform4fv(program->uniforms[CEI_GL_MASK_BIAS], 1, bias);
}

static void set_model(const cei_gl_api *api, const ce_batch_state *state,
                      const cei_gl_program *program) {
    ce_mat4 model = state->model ? *state->model : ce_mat4_identity();
    const ce_place *place = state->place;
    if (place) {
        const ce_mat4 transform = {{place->x_axis.x, place->x_axis.y, 0, 0, place->y_axis.x,
                                    place->y_axis.y, 0, 0, 0, 0, 1, 0, place->origin.x,
                                    place->origin.y, 0, 1}};
        model = ce_mat4_multiply(transform, model);
    }
    api->UniformMatrix4fv(program->uniforms[CEI_GL_MODEL], 1, GL_FALSE, model.m);
}

static void set_parameters(cei_gl *gl, const ce_batch_state *state, const cei_gl_program *program) {
    const cei_gl_api *api = &gl->api;
    const PFNGLUNIFORM1FVPROC set_floats[] = {api->Uniform1fv, api->Uniform2fv, api->Uniform3fv,
                                              api->Uniform4fv};
    GLuint unit = CE_BATCH_TEXTURES;
    for (size_t i = 0; i < state->pipeline->desc.parameter_count; i++) {
        const ce_parameter *declared = &state->pipeline->desc.parameters[i];
        const ce_value *value = &state->values[i];
        const void *elements = declared->length ? value->elements : value;
        const GLsizei count = declared->length ? (GLsizei)declared->length : 1;
        const GLint location = program->parameters[i];
        if (location < 0) continue;
        if (declared->type == CE_PARAMETER_TEXTURE) {
            cei_gl_bind_texture(gl, unit, value->binding);
            api->Uniform1i(location, (GLint)unit++);
        } else if (declared->type == CE_PARAMETER_MAT4) {
            api->UniformMatrix4fv(location, count, GL_FALSE, elements);
        } else if (declared->type == CE_PARAMETER_INT) {
            api->Uniform1iv(location, count, elements);
        } else {
            set_floats[declared->type](location, count, elements);
        }
    }
}

/* Units that the program has and the batch does not use get white: drivers warn of a sampler with
 * no texture. */
static void set_textures(cei_gl *gl, const ce_batch *batch, const cei_gl_program *program) {
    GLfloat slots[CE_BATCH_TEXTURES][3];
    for (uint32_t i = 0; i < program->variant.textures; i++) {
        const ce_texture_binding binding =
            i < batch->texture_count ? batch->textures[i] : (ce_texture_binding){0};
        const ce_texture_view *texture = binding.texture;
        cei_gl_bind_texture(gl, i, binding);
        slots[i][0] = texture ? (float)texture->width : 1;
        slots[i][1] = texture ? (float)texture->height : 1;
        slots[i][2] = (float)((binding.sampler.filter != CE_FILTER_NEAREST ? IS_SMOOTH : 0) |
                              (binding.sampler.filter == CE_FILTER_MIPMAP ? IS_MIPMAPPED : 0) |
                              (binding.sampler.wrap != CE_WRAP_CLAMP ? WRAPS : 0) |
                              (texture && texture->format == CE_PIXEL_COVERAGE ? IS_COVERAGE : 0));
    }
    gl->api.Uniform3fv(program->uniforms[CEI_GL_SLOTS], (GLsizei)program->variant.textures,
                       slots[0]);
}

static bool same_textures(const ce_batch *a, const ce_batch *b) {
    return a->texture_count == b->texture_count &&
           memcmp(a->textures, b->textures, a->texture_count * sizeof *a->textures) == 0;
}

static void set_style(const cei_gl_api *api, const ce_batch *batch, const cei_gl_program *program) {
    const ce_quad_style *style = &batch->style;
    api->Uniform3i(program->uniforms[CEI_GL_LAYOUT], (batch->features & CE_HAS_MOTION) != 0,
                   (batch->features & CE_HAS_STRETCH) != 0, (batch->features & CE_HAS_STYLES) != 0);
    api->Uniform3ui(program->uniforms[CEI_GL_STYLE], style->place, style->values, style->accent);
}

static ce_region scissor_of(const cei_gl_canvas *canvas, const ce_place *place) {
    if (!place) return canvas->pass->viewport;
    const uint16_t *clip = place->clip;
    return (ce_region){clip[0], clip[1], clip[2] - clip[0], clip[3] - clip[1]};
}

static void set_state(cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch,
                      const cei_gl_program *program, cei_gl_last_batch last) {
    const cei_gl_api *api = &gl->api;
    const ce_batch_state *state = &batch->state;
    const ce_batch_state *before = last.batch ? &last.batch->state : NULL;
    const bool anew = !before || program->object != last.program || state->kind != before->kind;
    if (anew) {
        api->UseProgram(program->object);
        set_matrices(api, canvas, state->kind, program);
    }
    if (anew || state->blend != before->blend || state->pipeline != before->pipeline)
        set_fixed_state(api, canvas, state, program);
    if (state->place != (before ? before->place : NULL))
        cei_gl_scissor(gl, canvas, scissor_of(canvas, state->place));
    if ((program->variant.features & CEI_GL_MASKED) && (anew || state->mask != before->mask))
        set_mask(api, state->mask, program);
    if (state->kind <= CE_BATCH_COVERS) {
        set_style(api, batch, program);
    } else if (anew || state->model != before->model || state->place != before->place) {
        set_model(api, state, program);
    }
    if (state->pipeline && state->pipeline->object && (anew || state->values != before->values))
        set_parameters(gl, state, program);
    if (anew || !same_textures(batch, last.batch)) set_textures(gl, batch, program);
}

ce_result cei_gl_draw_batch(cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch,
                            cei_gl_last_batch *last) {
    const cei_gl_program *program = NULL;
    CE_TRY(cei_gl_find_program(gl, batch, &program));
    if (!program) {
        /* Trying to build one has left none in use. */
        last->program = 0;
        return CE_OK;
    }
    set_state(gl, canvas, batch, program, *last);
    cei_gl_draw_vertices(gl, canvas, batch, program);
    *last = (cei_gl_last_batch){program->object, batch};
    return CE_OK;
}
