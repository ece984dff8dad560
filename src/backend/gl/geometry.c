#include "backend/gl/gl.h"

ce_result cei_gl_create_geometry(void *self, const ce_geometry_view *geometry, const void *vertices,
                                 const void *indices, uint64_t *object) {
    cei_gl *gl = self;
    const cei_gl_api *api = &gl->api;
    const GLsizeiptr vertex_size = (GLsizeiptr)(geometry->vertex_count * geometry->stride);
    const GLsizeiptr index_size = (GLsizeiptr)(geometry->index_count * sizeof(uint32_t));
    GLuint buffer = 0;
    cei_gl_enter(gl);
    api->GenBuffers(1, &buffer);
    api->BindBuffer(GL_ARRAY_BUFFER, buffer);
    api->BufferData(GL_ARRAY_BUFFER, vertex_size + index_size, NULL, GL_STATIC_DRAW);
    api->BufferSubData(GL_ARRAY_BUFFER, 0, vertex_size, vertices);
    if (index_size > 0) api->BufferSubData(GL_ARRAY_BUFFER, vertex_size, index_size, indices);
    const ce_result result = cei_gl_check(gl, "creating the geometry", geometry->label);
    if (result == CE_OK) {
        *object = buffer;
    } else {
        api->DeleteBuffers(1, &buffer);
    }
    return cei_gl_leave(gl, result);
}

void cei_gl_destroy_geometry(void *self, const ce_geometry_view *geometry) {
    ((const cei_gl *)self)->api.DeleteBuffers(1, &(GLuint){(GLuint)geometry->object});
}
