#include "backend/gl/gl.h"

#include "base/memory.h"

#include <string.h>

enum {
    NAME_SIZE = 128
};

static const GLenum uniform_types[] = {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4,
                                       GL_INT,   GL_FLOAT_MAT4, GL_SAMPLER_2D};

static bool is_ours(const ce_pipeline_desc *desc, const char *name) {
    static const char *const ours[][5] = {
        [CE_PIPELINE_SPRITE] = {"ce_to_clip", "ce_viewport", "ce_back", "ce_sizes[0]",
                                "ce_textures[0]"},
        [CE_PIPELINE_MESH] = {"ce_model", "ce_view", "ce_projection", "ce_texture", ""}};
    for (size_t i = 0; i < CE_COUNT_OF(ours[0]); i++) {
        const char *own = ours[desc->kind][i];
        /* Drivers may leave the index of an array out. */
        if (strcmp(own, name) == 0 ||
            (strncmp(own, name, strlen(name)) == 0 && own[strlen(name)] == '['))
            return true;
    }
    return strncmp(name, "gl_", 3) == 0;
}

static ce_result check_uniform(const ce_pipeline_desc *desc, const char *name, GLenum type) {
    if (strncmp(name, "ce_", 3) == 0)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the engine has no uniform '%s' here, and no parameter may start with ce_",
                       name);
    if (strpbrk(name, "[."))
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the uniform '%s' is in an array or a struct, which no parameter can be",
                       name);
    for (size_t i = 0; i < desc->parameter_count; i++) {
        const ce_parameter_type declared = desc->parameters[i].type;
        if (strcmp(desc->parameters[i].name, name) != 0) continue;
        if (type == uniform_types[declared] || (type == GL_BOOL && declared == CE_PARAMETER_INT))
            return CE_OK;
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the uniform '%s' has another type in the shader than in the parameters",
                       name);
    }
    return ce_fail(CE_ERROR_ARGUMENT, "the uniform '%s' is not among the parameters", name);
}

static ce_result check_uniforms(const cei_gl_api *api, const ce_pipeline_desc *desc,
                                cei_gl_program *program) {
    GLint count = 0;
    api->GetProgramiv(program->object, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    if (count > 0)
        return ce_fail(CE_ERROR_ARGUMENT, "it has a uniform block, which no parameter can fill");
    api->GetProgramiv(program->object, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[NAME_SIZE] = "";
        GLenum type = 0;
        api->GetActiveUniform(program->object, i, sizeof name, NULL, &(GLint){0}, &type, name);
        if (!is_ours(desc, name)) CE_TRY(check_uniform(desc, name, type));
    }
    for (size_t i = 0; i < desc->parameter_count; i++)
        program->parameters[i] = api->GetUniformLocation(program->object, desc->parameters[i].name);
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

static ce_result build(const cei_gl *gl, const ce_pipeline_desc *desc, cei_gl_pipeline *pipeline) {
    if (desc->kind == CE_PIPELINE_MESH) {
        cei_gl_program *program = &pipeline->programs[0][0];
        CE_TRY(cei_gl_build_mesh_program(gl, desc, program));
        CE_TRY(check_attributes(&gl->api, &desc->layout, program));
        return check_uniforms(&gl->api, desc, program);
    }
    for (int i = 0; i < 4; i++) {
        cei_gl_program *program = &pipeline->programs[i / 2][i % 2];
        CE_TRY(cei_gl_build_sprite_program(
            gl, (cei_gl_sprite_variant){i / 2, true, .textures = i % 2 ? CE_BATCH_TEXTURES : 1},
            desc, program));
        CE_TRY(check_uniforms(&gl->api, desc, program));
    }
    return CE_OK;
}

void cei_gl_delete_programs(const cei_gl *gl, const cei_gl_pipeline *pipeline) {
    for (int i = 0; i < 4; i++) gl->api.DeleteProgram(pipeline->programs[i / 2][i % 2].object);
}

/* The object of a pipeline with the built-in shaders is zero. */
ce_result cei_gl_create_pipeline(void *self, const ce_pipeline_view *pipeline, uint64_t *object) {
    cei_gl *gl = self;
    *object = 0;
    if (!pipeline->desc.fragment.text) return CE_OK;
    cei_gl_pipeline *created = ce_allocate(&gl->allocator, sizeof *created);
    if (!created) return CE_ERROR_MEMORY;
    cei_gl_enter(gl);
    /* The driver would log a mistake in the shader, which the error tells already. */
    if (gl->debug) gl->api.Disable(GL_DEBUG_OUTPUT);
    const ce_result result = build(gl, &pipeline->desc, created);
    if (gl->debug) gl->api.Enable(GL_DEBUG_OUTPUT);
    if (result == CE_OK) {
        *object = (uintptr_t)created;
        return cei_gl_leave(gl, CE_OK);
    }
    cei_gl_delete_programs(gl, created);
    ce_free(&gl->allocator, created);
    cei_gl_leave(gl, result);
    if (result == CE_ERROR_FORMAT) return result;
    return ce_fail(result, "the pipeline '%s': %s", pipeline->desc.label, ce_error_message());
}

void cei_gl_destroy_pipeline(void *self, const ce_pipeline_view *pipeline) {
    const cei_gl *gl = self;
    cei_gl_pipeline *destroyed = cei_gl_object(pipeline->object);
    if (destroyed) cei_gl_delete_programs(gl, destroyed);
    ce_free(&gl->allocator, destroyed);
}
