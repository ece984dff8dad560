/* OpenGL 3.3 has no first instance, so each batch points the attributes at its own records. */
#include "backend/gl/gl.h"

typedef struct attribute {
    GLint components;
    GLenum type;
    size_t offset;
} attribute;

/* As mesh_model.glsl has it. */
enum {
    FIRST_OF_OURS_IN_A_MESH = 8
};

/* By their location, and in their order in a record. */
static const struct {
    GLint words;
    GLenum type;
    uint32_t feature; /* That the records need to have it. */
} quad_attributes[] = {{4, GL_FLOAT, 0},
                       {4, GL_UNSIGNED_INT, 0},
                       {3, GL_FLOAT, CE_HAS_MOTION},
                       {4, GL_FLOAT, CE_HAS_STRETCH},
                       {3, GL_UNSIGNED_INT, CE_HAS_STYLES}};

void cei_gl_vertices_start(cei_gl *gl) {
    const cei_gl_api *api = &gl->api;
    api->GenVertexArrays(1, &gl->vertices.mesh_array);
    api->GenVertexArrays(1, &gl->vertices.quad_array);
    api->BindVertexArray(gl->vertices.quad_array);
    for (GLuint i = 0; i < CE_COUNT_OF(quad_attributes); i++) {
        api->EnableVertexAttribArray(i);
        api->VertexAttribDivisor(i, 1);
    }
}

void cei_gl_vertices_stop(cei_gl *gl) {
    gl->api.DeleteVertexArrays(1, &gl->vertices.mesh_array);
    gl->api.DeleteVertexArrays(1, &gl->vertices.quad_array);
    gl->vertices = (cei_gl_vertices){0};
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

/* A part that the records lack is pointed at their start, and the shader leaves it alone. */
static void draw_quads(const cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch) {
    const GLsizei stride = (GLsizei)batch->state.stride;
    const size_t start = bind_records(gl, canvas, batch);
    gl->api.BindVertexArray(gl->vertices.quad_array);
    size_t offset = 0;
    for (GLuint i = 0; i < CE_COUNT_OF(quad_attributes); i++) {
        const bool present = !(quad_attributes[i].feature & ~batch->features);
        const attribute format = {quad_attributes[i].words, quad_attributes[i].type,
                                  present ? offset : 0};
        point_attribute(&gl->api, i, format, stride, start);
        if (present) offset += (size_t)format.components * sizeof(uint32_t);
    }
    gl->api.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
}

/* This and the next return a bit for each location that they use. */
static uint32_t point_at_vertices(const cei_gl *gl, const cei_gl_canvas *canvas,
                                  const ce_batch *batch, const cei_gl_program *program) {
    const ce_batch_state *state = &batch->state;
    const ce_vertex_layout *layout =
        state->pipeline ? &state->pipeline->desc.layout : ce_vertex_layout_default();
    const GLsizei stride = (GLsizei)(state->geometry ? state->geometry->stride : state->stride);
    if (state->geometry)
        gl->api.BindBuffer(GL_ARRAY_BUFFER, cei_gl_buffer_of(state->geometry, false));
    const size_t start = state->geometry ? 0 : bind_records(gl, canvas, batch);
    uint32_t used = 0;
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT && layout->attributes[i].name; i++) {
        const ce_attribute *given = &layout->attributes[i];
        if (program->attributes[i] < 0) continue;
        const attribute format =
            given->format == CE_ATTRIBUTE_COLOR
                ? (attribute){4, GL_UNSIGNED_BYTE, given->offset}
                : (attribute){(GLint)given->format + 1, GL_FLOAT, given->offset};
        point_attribute(&gl->api, (GLuint)program->attributes[i], format, stride, start);
        used |= 1u << program->attributes[i];
    }
    if (!(batch->features & CE_HAS_MOTION) || (used >> FIRST_OF_OURS_IN_A_MESH & 1)) return used;
    point_attribute(&gl->api, FIRST_OF_OURS_IN_A_MESH, (attribute){3, GL_FLOAT, layout->stride},
                    stride, start);
    return used | 1u << FIRST_OF_OURS_IN_A_MESH;
}

/* A linker gives the locations of those that a shader does not use to the game's own. */
static uint32_t point_at_instances(const cei_gl *gl, const cei_gl_canvas *canvas,
                                   const ce_batch *batch, uint32_t taken) {
    const size_t start = bind_records(gl, canvas, batch);
    uint32_t used = 0;
    for (GLuint i = 0; i < 8; i++) {
        const GLuint location = FIRST_OF_OURS_IN_A_MESH + i;
        const attribute format = {4, i < 7 ? GL_FLOAT : GL_UNSIGNED_BYTE, 4 * sizeof(float) * i};
        if (taken >> location & 1) continue;
        point_attribute(&gl->api, location, format, sizeof(ce_instance_record), start);
        used |= 1u << location;
    }
    return used;
}

static void enable_locations(cei_gl *gl, uint32_t enabled, uint32_t instanced) {
    cei_gl_vertices *vertices = &gl->vertices;
    for (GLuint i = 0; i < 32; i++) {
        if ((enabled ^ vertices->enabled) >> i & 1)
            (enabled >> i & 1 ? gl->api.EnableVertexAttribArray
                              : gl->api.DisableVertexAttribArray)(i);
        if ((instanced ^ vertices->instanced) >> i & 1)
            gl->api.VertexAttribDivisor(i, instanced >> i & 1);
    }
    vertices->enabled = enabled;
    vertices->instanced = instanced;
}

static void draw_mesh(cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch,
                      const cei_gl_program *program) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP,
                                   GL_POINTS};
    const ce_batch_state *state = &batch->state;
    const GLenum mode = modes[state->topology];
    gl->api.BindVertexArray(gl->vertices.mesh_array);
    const uint32_t own = point_at_vertices(gl, canvas, batch, program);
    const uint32_t instanced =
        state->kind == CE_BATCH_INSTANCES ? point_at_instances(gl, canvas, batch, own) : 0;
    enable_locations(gl, own | instanced, instanced);
    if (!state->geometry) {
        gl->api.DrawArrays(mode, 0, (GLsizei)batch->count);
    } else if (state->geometry->index_count == 0) {
        gl->api.DrawArraysInstanced(mode, (GLint)state->range_first, (GLsizei)state->range_count,
                                    (GLsizei)batch->count);
    } else {
        gl->api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, cei_gl_buffer_of(state->geometry, true));
        gl->api.DrawElementsInstanced(
            mode, (GLsizei)state->range_count, GL_UNSIGNED_INT,
            cei_gl_object((uint64_t)state->range_first * sizeof(uint32_t)), (GLsizei)batch->count);
    }
}

void cei_gl_draw_vertices(cei_gl *gl, const cei_gl_canvas *canvas, const ce_batch *batch,
                          const cei_gl_program *program) {
    if (batch->state.kind <= CE_BATCH_COVERS) {
        draw_quads(gl, canvas, batch);
    } else {
        draw_mesh(gl, canvas, batch, program);
    }
}
