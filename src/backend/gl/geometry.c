#include "backend/gl/gl.h"

/* Which buffer holds the indices is part of a vertex array, so one of ours is bound first. */
static GLenum bind(const cei_gl *gl, GLuint buffer, bool indices) {
    const GLenum target = indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    if (indices) gl->api.BindVertexArray(gl->vertices.mesh_array);
    gl->api.BindBuffer(target, buffer);
    return target;
}

static GLuint make_buffer(const cei_gl *gl, bool indices, size_t size, const void *bytes) {
    GLuint buffer = 0;
    if (size == 0) return 0;
    gl->api.GenBuffers(1, &buffer);
    gl->api.BufferData(bind(gl, buffer, indices), (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

ce_result cei_gl_create_geometry(void *self, const ce_geometry_view *geometry, const void *vertices,
                                 const void *indices, uint64_t *object) {
    cei_gl *gl = self;
    cei_gl_enter(gl);
    GLuint buffers[2];
    buffers[0] = make_buffer(gl, false, geometry->vertex_count * geometry->stride, vertices);
    buffers[1] = make_buffer(gl, true, geometry->index_count * sizeof(uint32_t), indices);
    const ce_result result = cei_gl_check(gl, "creating the geometry", geometry->label);
    if (result == CE_OK) {
        *object = (uint64_t)buffers[1] << 32 | buffers[0];
    } else {
        gl->api.DeleteBuffers(2, buffers);
    }
    return cei_gl_leave(gl, result);
}

/* An error here shows in the next draw's check, as one in writing a texture does. */
ce_result cei_gl_write_geometry(void *self, const ce_geometry_view *geometry, bool indices,
                                size_t offset, size_t size, const void *bytes) {
    cei_gl *gl = self;
    cei_gl_enter(gl);
    gl->api.BufferSubData(bind(gl, cei_gl_buffer_of(geometry, indices), indices), (GLintptr)offset,
                          (GLsizeiptr)size, bytes);
    return cei_gl_leave(gl, CE_OK);
}

void cei_gl_destroy_geometry(void *self, const ce_geometry_view *geometry) {
    const GLuint buffers[] = {cei_gl_buffer_of(geometry, false), cei_gl_buffer_of(geometry, true)};
    ((const cei_gl *)self)->api.DeleteBuffers(2, buffers);
}
