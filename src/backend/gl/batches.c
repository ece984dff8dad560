#include "backend/gl/gl.h"

#include <string.h>

typedef struct attribute {
    GLint components;
    GLenum type;
    size_t offset;
} attribute;

#define SPRITE(member) offsetof(ce_moving_sprite_record, member)
#define SHAPE(member) offsetof(ce_shape_record, member)

/* By their location in the shader. Still sprites have the first four. */
static const attribute sprite_attributes[] = {
    {4, GL_FLOAT, SPRITE(now.position)},     {4, GL_UNSIGNED_SHORT, SPRITE(now.source)},
    {4, GL_UNSIGNED_BYTE, SPRITE(now.tint)}, {1, GL_UNSIGNED_INT, SPRITE(now.bits)},
    {4, GL_FLOAT, SPRITE(back_position)},    {3, GL_FLOAT, SPRITE(pivot)},
};
static const attribute shape_attributes[] = {{4, GL_FLOAT, SHAPE(center)},
                                             {4, GL_FLOAT, SHAPE(axis)},
                                             {2, GL_FLOAT, SHAPE(radius)},
                                             {4, GL_UNSIGNED_BYTE, SHAPE(color)}};

static const struct {
    const attribute *attributes;
    GLuint count;
} quads[CE_BATCH_VERTICES] = {
    [CE_BATCH_SPRITES] = {sprite_attributes, 4},
    [CE_BATCH_MOVING_SPRITES] = {sprite_attributes, CE_COUNT_OF(sprite_attributes)},
    [CE_BATCH_COVERS] = {sprite_attributes, 4},
    [CE_BATCH_SHAPES] = {shape_attributes, CE_COUNT_OF(shape_attributes)},
};

/* What the last batch of a pass left set. */
typedef struct brush {
    const cei_gl_program *program;
    const ce_batch *batch;
} brush;

void cei_gl_batches_start(cei_gl *gl) {
    const cei_gl_api *api = &gl->api;
    api->GenVertexArrays(CE_COUNT_OF(gl->vertex_arrays), gl->vertex_arrays);
    for (size_t kind = 0; kind < CE_COUNT_OF(quads); kind++) {
        api->BindVertexArray(gl->vertex_arrays[kind]);
        for (GLuint i = 0; i < quads[kind].count; i++) {
            api->EnableVertexAttribArray(i);
            api->VertexAttribDivisor(i, 1);
        }
    }
}

void cei_gl_batches_stop(cei_gl *gl) {
    gl->api.DeleteVertexArrays(CE_COUNT_OF(gl->vertex_arrays), gl->vertex_arrays);
    gl->mesh_attributes = 0;
}

static void set_switch(const cei_gl_api *api, GLenum which, bool on) {
    (on ? api->Enable : api->Disable)(which);
}

static void set_fixed_state(const cei_gl_api *api, const ce_batch_state *state,
                            const cei_gl_program *program) {
    static const GLenum factors[][4] = {
        [CE_BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [CE_BLEND_OPAQUE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        [CE_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
        [CE_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    };
    const GLenum *blend = factors[state->blend];
    const ce_depth depth = state->pipeline ? state->pipeline->desc.depth : CE_DEPTH_NONE;
    const ce_cull cull = state->pipeline ? state->pipeline->desc.cull : CE_CULL_NONE;
    set_switch(api, GL_BLEND, state->blend != CE_BLEND_OPAQUE);
    api->BlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
    set_switch(api, GL_DEPTH_TEST, depth != CE_DEPTH_NONE);
    api->DepthMask(depth != CE_DEPTH_TEST);
    set_switch(api, GL_CULL_FACE, cull != CE_CULL_NONE);
    api->CullFace(cull == CE_CULL_FRONT ? GL_FRONT : GL_BACK);
    set_switch(api, GL_PROGRAM_POINT_SIZE, program->sizes_points);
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
    api->UniformMatrix4fv(program->to_clip, 1, GL_FALSE, to_clip.m);
    api->UniformMatrix4fv(program->view, 1, GL_FALSE, view.m);
    api->UniformMatrix4fv(program->projection, 1, GL_FALSE, projection.m);
    api->Uniform2f(program->viewport, (float)pass->viewport.width / 2,
                   down * (float)pass->viewport.height / 2);
    api->Uniform1f(program->back, 1 - canvas->fraction);
}

static void set_parameters(cei_gl *gl, const ce_batch_state *state, const cei_gl_program *program) {
    const cei_gl_api *api = &gl->api;
    const PFNGLUNIFORM1FVPROC set_floats[] = {api->Uniform1fv, api->Uniform2fv, api->Uniform3fv,
                                              api->Uniform4fv};
    GLuint unit = CE_BATCH_TEXTURES;
    for (size_t i = 0; i < state->pipeline->desc.parameter_count; i++) {
        const ce_parameter_type type = state->pipeline->desc.parameters[i].type;
        const ce_value *value = &state->values[i];
        const GLint location = program->parameters[i];
        if (location < 0) continue;
        if (type == CE_PARAMETER_TEXTURE) {
            cei_gl_bind_texture(gl, unit, value->binding);
            api->Uniform1i(location, (GLint)unit++);
        } else if (type == CE_PARAMETER_MAT4) {
            api->UniformMatrix4fv(location, 1, GL_FALSE, value->floats);
        } else if (type == CE_PARAMETER_INT) {
            api->Uniform1i(location, value->integer);
        } else {
            set_floats[type](location, 1, value->floats);
        }
    }
}

/* Units that the program has and the batch does not use get its first texture: drivers warn of a
 * sampler with none. */
static void set_textures(cei_gl *gl, const ce_batch *batch, const cei_gl_program *program,
                         uint32_t units) {
    GLfloat sizes[CE_BATCH_TEXTURES][2];
    for (uint32_t i = 0; i < units; i++) {
        const ce_texture_binding binding = batch->textures[i < batch->texture_count ? i : 0];
        cei_gl_bind_texture(gl, i, binding);
        sizes[i][0] = binding.texture ? (float)binding.texture->width : 1;
        sizes[i][1] = binding.texture ? (float)binding.texture->height : 1;
    }
    if (units > 0) gl->api.Uniform2fv(program->sizes, (GLsizei)units, sizes[0]);
}

static bool same_textures(const ce_batch *a, const ce_batch *b) {
    return a->texture_count == b->texture_count &&
           memcmp(a->textures, b->textures, a->texture_count * sizeof *a->textures) == 0;
}

static ce_result set_state(cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch,
                           brush *last) {
    const cei_gl_api *api = &gl->api;
    const ce_batch_state *state = &batch->state;
    const ce_batch_state *before = last->batch ? &last->batch->state : NULL;
    const cei_gl_program *program = NULL;
    uint32_t units = 0;
    CE_TRY(cei_gl_find_program(gl, batch, &program, &units));
    const bool anew = !before || program != last->program || state->kind != before->kind;
    if (anew) {
        api->UseProgram(program->object);
        api->BindVertexArray(
            gl->vertex_arrays[state->kind < CE_BATCH_VERTICES ? state->kind : CE_BATCH_VERTICES]);
        set_matrices(api, canvas, state->kind, program);
    }
    if (anew || state->blend != before->blend || state->pipeline != before->pipeline) {
        set_fixed_state(api, state, program);
        api->Uniform1i(program->hard, state->blend == CE_BLEND_OPAQUE);
    }
    if (state->clip != (before ? before->clip : NULL))
        cei_gl_scissor(gl, canvas, state->clip ? *state->clip : canvas->pass->viewport);
    if (anew || state->model != before->model) {
        const ce_mat4 model = state->model ? *state->model : ce_mat4_identity();
        api->UniformMatrix4fv(program->model, 1, GL_FALSE, model.m);
    }
    if (state->values && state->pipeline && state->pipeline->object &&
        (anew || state->values != before->values))
        set_parameters(gl, state, program);
    if (anew || !same_textures(batch, last->batch)) set_textures(gl, batch, program, units);
    *last = (brush){program, batch};
    return CE_OK;
}

static void point_attribute(const cei_gl_api *api, GLuint location, attribute format,
                            GLsizei stride, size_t start) {
    const void *pointer = cei_gl_object(start + format.offset);
    if (format.type == GL_UNSIGNED_INT) {
        api->VertexAttribIPointer(location, format.components, format.type, stride, pointer);
    } else {
        api->VertexAttribPointer(location, format.components, format.type,
                                 format.type == GL_UNSIGNED_BYTE, stride, pointer);
    }
}

/* Binds the buffer, and returns where in it the batch's records start. */
static size_t bind_records(const cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch) {
    const ce_block *block = batch->block;
    gl->api.BindBuffer(GL_ARRAY_BUFFER, block->object ? (GLuint)block->object : canvas->records);
    return (block->object ? 0 : block->start) + batch->first;
}

/* OpenGL 3.3 has no first instance, so each batch points the attributes at its own records. */
static void draw_quads(const cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch) {
    const size_t start = bind_records(gl, canvas, batch);
    const ce_batch_kind kind = batch->state.kind;
    for (GLuint i = 0; i < quads[kind].count; i++)
        point_attribute(&gl->api, i, quads[kind].attributes[i], (GLsizei)batch->state.stride,
                        start);
    gl->api.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
}

static void point_at_vertices(cei_gl *gl, const ce_batch_state *state,
                              const cei_gl_program *program, size_t start) {
    const ce_vertex_layout *layout =
        state->pipeline ? &state->pipeline->desc.layout : ce_vertex_layout_default();
    uint32_t enabled = 0;
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT && layout->attributes[i].name; i++) {
        const ce_attribute *given = &layout->attributes[i];
        if (program->attributes[i] < 0) continue;
        const attribute format =
            given->format == CE_ATTRIBUTE_COLOR
                ? (attribute){4, GL_UNSIGNED_BYTE, given->offset}
                : (attribute){(GLint)given->format + 1, GL_FLOAT, given->offset};
        point_attribute(&gl->api, (GLuint)program->attributes[i], format, (GLsizei)state->stride,
                        start);
        enabled |= 1u << program->attributes[i];
    }
    for (GLuint i = 0; i < 32; i++) {
        if ((enabled ^ gl->mesh_attributes) >> i & 1)
            (enabled >> i & 1 ? gl->api.EnableVertexAttribArray
                              : gl->api.DisableVertexAttribArray)(i);
    }
    gl->mesh_attributes = enabled;
}

static void draw_mesh(cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch,
                      const cei_gl_program *program) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP,
                                   GL_POINTS};
    const GLenum mode = modes[batch->state.topology];
    const ce_geometry_view *geometry = batch->state.geometry;
    if (geometry) gl->api.BindBuffer(GL_ARRAY_BUFFER, (GLuint)geometry->object);
    point_at_vertices(gl, &batch->state, program, geometry ? 0 : bind_records(gl, canvas, batch));
    if (!geometry || geometry->index_count == 0) {
        gl->api.DrawArrays(mode, geometry ? (GLint)batch->first : 0, (GLsizei)batch->count);
        return;
    }
    const size_t start =
        geometry->vertex_count * geometry->stride + batch->first * sizeof(uint32_t);
    gl->api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, (GLuint)geometry->object);
    gl->api.DrawElements(mode, (GLsizei)batch->count, GL_UNSIGNED_INT, cei_gl_object(start));
}

ce_result cei_gl_draw_batches(cei_gl *gl, const cei_gl_canvas *canvas) {
    brush last = {0};
    for (size_t i = 0; i < canvas->pass->batch_count; i++) {
        const ce_batch *batch = &canvas->pass->batches[i];
        CE_TRY(set_state(gl, canvas, batch, &last));
        if (batch->state.kind < CE_BATCH_VERTICES) {
            draw_quads(gl, canvas, batch);
        } else {
            draw_mesh(gl, canvas, batch, last.program);
        }
    }
    return CE_OK;
}
