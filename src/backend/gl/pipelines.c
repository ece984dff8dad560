#include "backend/gl/gl.h"

#include <string.h>

enum {
    NAME_SIZE = 128
};

static const GLenum uniform_types[] = {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4,
                                       GL_INT,   GL_FLOAT_MAT4, GL_SAMPLER_2D};

static bool is_ours(const ce_pipeline_desc *desc, const char *name) {
    const bool is_mesh = desc->kind == CE_PIPELINE_MESH;
    for (size_t i = is_mesh ? CEI_GL_BACK : 0; i < (is_mesh ? CEI_GL_UNIFORMS : CEI_GL_MODEL);
         i++) {
        if (strcmp(cei_gl_uniform_names[i], name) == 0) return true;
    }
    return strncmp(name, "gl_", 3) == 0;
}

/* `length` is zero unless it is an array. A driver may leave out the elements that are not used. */
static ce_result check_uniform(const ce_pipeline_desc *desc, const char *name, GLenum type,
                               GLint length) {
    if (strncmp(name, "ce_", 3) == 0)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the engine has no uniform '%s' here, and no parameter may start with ce_",
                       name);
    if (strchr(name, '.'))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the uniform '%s' is in a struct, which no parameter can be", name);
    for (size_t i = 0; i < desc->parameter_count; i++) {
        const ce_parameter *declared = &desc->parameters[i];
        if (strcmp(declared->name, name) != 0) continue;
        if (type != uniform_types[declared->type] &&
            !(type == GL_BOOL && declared->type == CE_PARAMETER_INT))
            return ce_fail(CE_ERROR_ARGUMENT,
                           "the uniform '%s' has another type in the shader than in the parameters",
                           name);
        if ((uint32_t)length <= declared->length && (length > 0 || declared->length <= 1))
            return CE_OK;
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the uniform '%s' has %d array elements in the shader, and %d in the "
                       "parameters",
                       name, (int)length, (int)declared->length);
    }
    return ce_fail(CE_ERROR_ARGUMENT, "the uniform '%s' is not among the parameters", name);
}

static ce_result check_uniforms(const cei_gl_api *api, const ce_pipeline_desc *desc,
                                const cei_gl_program *program) {
    GLint count = 0;
    api->GetProgramiv(program->object, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    if (count > 0)
        return ce_fail(CE_ERROR_ARGUMENT, "it has a uniform block, which no parameter can fill");
    api->GetProgramiv(program->object, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[NAME_SIZE] = "";
        GLenum type = 0;
        GLint length = 0;
        api->GetActiveUniform(program->object, i, sizeof name, NULL, &length, &type, name);
        /* Drivers may leave the index of an array out. */
        char *index = strchr(name, '.') ? NULL : strchr(name, '[');
        if (index) *index = 0;
        if (!is_ours(desc, name))
            CE_TRY(check_uniform(desc, name, type, index || length > 1 ? length : 0));
    }
    return CE_OK;
}

static ce_result check_attributes(const cei_gl_api *api, const ce_vertex_layout *layout,
                                  const cei_gl_program *program) {
    GLint count = 0;
    api->GetProgramiv(program->object, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[NAME_SIZE] = "";
        GLenum type = 0;
        api->GetActiveAttrib(program->object, i, sizeof name, NULL, &(GLint){0}, &type, name);
        if (strncmp(name, "gl_", 3) == 0) continue;
        bool found = false;
        for (size_t j = 0; j < CE_ATTRIBUTE_LIMIT && layout->attributes[j].name; j++)
            found |= strcmp(layout->attributes[j].name, name) == 0;
        if (!found)
            return ce_fail(CE_ERROR_ARGUMENT, "the vertex shader's input '%s' is not in the layout",
                           name);
        if (type != GL_FLOAT && type != GL_FLOAT_VEC2 && type != GL_FLOAT_VEC3 &&
            type != GL_FLOAT_VEC4)
            return ce_fail(CE_ERROR_ARGUMENT,
                           "the vertex shader's input '%s' must be a float or a vector of them",
                           name);
    }
    return CE_OK;
}

static ce_result build(cei_gl *gl, const ce_pipeline_view *user, cei_gl_pipeline *pipeline) {
    CE_TRY(cei_gl_programs_build(gl, user, pipeline));
    const cei_gl_program *program = &pipeline->programs.items[pipeline->programs.count - 1];
    if (user->desc.kind == CE_PIPELINE_MESH)
        CE_TRY(check_attributes(&gl->api, &user->desc.layout, program));
    return check_uniforms(&gl->api, &user->desc, program);
}

/* The object of a pipeline with the built-in shaders is zero. */
ce_result cei_gl_create_pipeline(void *self, const ce_pipeline_view *pipeline, uint64_t *object) {
    cei_gl *gl = self;
    *object = 0;
    if (!pipeline->desc.fragment.text) return CE_OK;
    cei_gl_pipeline *created = ce_allocate(&gl->allocator, sizeof *created);
    if (!created) return CE_ERROR_MEMORY;
    cei_gl_enter(gl);
    const ce_result result = build(gl, pipeline, created);
    if (result == CE_OK) {
        *object = (uintptr_t)created;
        return cei_gl_leave(gl, CE_OK);
    }
    cei_gl_programs_delete(gl, created);
    ce_free(&gl->allocator, created);
    cei_gl_leave(gl, result);
    if (result == CE_ERROR_FORMAT) return result;
    return ce_fail(result, "the pipeline '%s': %s", pipeline->desc.label, ce_error_message());
}

void cei_gl_destroy_pipeline(void *self, const ce_pipeline_view *pipeline) {
    const cei_gl *gl = self;
    cei_gl_pipeline *destroyed = cei_gl_object(pipeline->object);
    if (destroyed) cei_gl_programs_delete(gl, destroyed);
    ce_free(&gl->allocator, destroyed);
}
