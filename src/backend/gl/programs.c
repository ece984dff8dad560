#include "backend/gl/gl.h"

#include "backend/gl/compile_log.h"

#include <stdio.h>
#include <string.h>

_Static_assert(CE_BATCH_TEXTURES == 1 << (CEI_GL_TEXTURE_TIERS - 1), "the last tier holds a batch");
_Static_assert(CE_RECORD_TEXTURE_MASK == 7 && CE_RECORD_SMOOTH == 8 && CE_RECORD_MIPMAPPED == 16 &&
                   CE_RECORD_WRAPS == 32 && CE_RECORD_ANGLE_SHIFT == 8,
               "sprite.vert.glsl spells these out");

extern const unsigned char cei_sprite_vertex_shader[], cei_sprite_fragment_shader[];
extern const unsigned char cei_shape_vertex_shader[], cei_shape_fragment_shader[];
extern const unsigned char cei_mesh_vertex_shader[], cei_mesh_fragment_shader[];
extern const unsigned char cei_mesh_prelude[];

enum {
    LOG_SIZE = 8192
};

/* A shader is the version, these in order, and then the user's text, if there is any. */
typedef struct stage {
    const char *defines;
    const unsigned char *prelude, *body;
    const ce_shader *user;
} stage;

/* A linker's line may be one of ours. */
static ce_result fail_build(const char *log, const ce_shader *user, bool linking) {
    const cei_gl_complaint complaint = cei_gl_first_complaint(log);
    if (!user)
        return ce_fail(CE_ERROR_GRAPHICS, "building a built-in shader: %.*s", complaint.length,
                       complaint.text);
    if (complaint.line == 0 || linking)
        return ce_fail(CE_ERROR_FORMAT, "%s: %.*s", user->path, complaint.length, complaint.text);
    return ce_fail(CE_ERROR_FORMAT, "%s:%ld: %.*s", user->path, complaint.line, complaint.length,
                   complaint.text);
}

static ce_result attach_shader(const cei_gl_api *api, GLuint program, GLenum kind, stage from) {
    char line[32];
    snprintf(line, sizeof line, "\n#line %d\n", from.user ? from.user->line : 1);
    const char *const parts[] = {"#version 330 core\n",
                                 from.defines ? from.defines : "",
                                 from.prelude ? (const char *)from.prelude : "",
                                 from.body ? (const char *)from.body : "",
                                 line,
                                 from.user ? from.user->text : ""};
    const GLuint shader = api->CreateShader(kind);
    api->ShaderSource(shader, CE_COUNT_OF(parts), parts, NULL);
    api->CompileShader(shader);
    GLint compiled = GL_FALSE;
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[LOG_SIZE] = "";
    if (!compiled) api->GetShaderInfoLog(shader, sizeof log, NULL, log);
    api->AttachShader(program, shader);
    api->DeleteShader(shader);
    return compiled ? CE_OK : fail_build(log, from.user, false);
}

static ce_result build(const cei_gl_api *api, stage vertex, stage fragment,
                       cei_gl_program *program) {
    const GLuint object = program->object = api->CreateProgram();
    CE_TRY(attach_shader(api, object, GL_VERTEX_SHADER, vertex));
    CE_TRY(attach_shader(api, object, GL_FRAGMENT_SHADER, fragment));
    api->LinkProgram(object);
    GLint linked = GL_FALSE;
    api->GetProgramiv(object, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        api->GetProgramInfoLog(object, sizeof log, NULL, log);
        return fail_build(log, fragment.user, true);
    }
    const struct {
        GLint *location;
        const char *name;
    } uniforms[] = {{&program->to_clip, "ce_to_clip"},   {&program->model, "ce_model"},
                    {&program->view, "ce_view"},         {&program->projection, "ce_projection"},
                    {&program->viewport, "ce_viewport"}, {&program->back, "ce_back"},
                    {&program->sizes, "ce_sizes"},       {&program->hard, "ce_hard"}};
    for (size_t i = 0; i < CE_COUNT_OF(uniforms); i++)
        *uniforms[i].location = api->GetUniformLocation(object, uniforms[i].name);
    return CE_OK;
}

ce_result cei_gl_build_sprite_program(const cei_gl *gl, cei_gl_sprite_variant variant,
                                      const ce_pipeline_desc *user, cei_gl_program *program) {
    static const GLint units[CE_BATCH_TEXTURES] = {0, 1, 2, 3, 4, 5, 6, 7};
    const cei_gl_api *api = &gl->api;
    char defines[160];
    snprintf(defines, sizeof defines,
             "#define CE_MOVING %d\n#define CE_MIPMAPS %d\n#define CE_TEXTURES %d\n"
             "#define CE_WHOLE %d\n#define CE_CUSTOM %d\n",
             variant.moving, variant.mipmaps, variant.textures, variant.whole, user != NULL);
    CE_TRY(build(api, (stage){defines, .body = cei_sprite_vertex_shader},
                 (stage){defines, NULL, cei_sprite_fragment_shader, user ? &user->fragment : NULL},
                 program));
    api->UseProgram(program->object);
    api->Uniform1iv(api->GetUniformLocation(program->object, "ce_textures"), variant.textures,
                    units);
    /* Otherwise NVIDIA compiles it again for the next clear. */
    api->UseProgram(0);
    return CE_OK;
}

ce_result cei_gl_build_mesh_program(const cei_gl *gl, const ce_pipeline_desc *user,
                                    cei_gl_program *program) {
    const stage vertex = {NULL, cei_mesh_prelude, user ? NULL : cei_mesh_vertex_shader,
                          user ? &user->vertex : NULL};
    const stage fragment = {NULL, cei_mesh_prelude, user ? NULL : cei_mesh_fragment_shader,
                            user ? &user->fragment : NULL};
    CE_TRY(build(&gl->api, vertex, fragment, program));
    const ce_vertex_layout *layout = user ? &user->layout : ce_vertex_layout_default();
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT && layout->attributes[i].name; i++)
        program->attributes[i] =
            gl->api.GetAttribLocation(program->object, layout->attributes[i].name);
    program->sizes_points = user && strstr(user->vertex.text, "gl_PointSize");
    return CE_OK;
}

/* They are built now, since building one in the middle of a game would drop a frame. */
ce_result cei_gl_programs_start(cei_gl *gl) {
    cei_gl_programs *programs = &gl->programs;
    for (int moving = 0; moving < 2; moving++) {
        for (int tier = 0; tier < CEI_GL_TEXTURE_TIERS; tier++)
            CE_TRY(cei_gl_build_sprite_program(
                gl, (cei_gl_sprite_variant){moving, .textures = 1 << tier}, NULL,
                &programs->sprites[moving][tier]));
        for (int many = 0; many < 2; many++)
            CE_TRY(cei_gl_build_sprite_program(
                gl, (cei_gl_sprite_variant){moving, false, many ? CE_BATCH_TEXTURES : 1, true},
                NULL, &programs->whole.programs[moving][many]));
    }
    CE_TRY(build(&gl->api, (stage){.body = cei_shape_vertex_shader},
                 (stage){.body = cei_shape_fragment_shader}, &programs->shapes));
    return cei_gl_build_mesh_program(gl, NULL, &programs->meshes);
}

void cei_gl_programs_stop(cei_gl *gl) {
    cei_gl_programs *programs = &gl->programs;
    gl->api.UseProgram(0);
    for (int moving = 0; moving < 2; moving++) {
        for (int tier = 0; tier < CEI_GL_TEXTURE_TIERS; tier++)
            gl->api.DeleteProgram(programs->sprites[moving][tier].object);
    }
    cei_gl_delete_programs(gl, &programs->whole);
    cei_gl_delete_programs(gl, &programs->mipmapped);
    gl->api.DeleteProgram(programs->shapes.object);
    gl->api.DeleteProgram(programs->meshes.object);
    *programs = (cei_gl_programs){0};
}

static bool has_mipmaps(const ce_batch *batch) {
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        if (batch->textures[i].sampler.filter == CE_FILTER_MIPMAP) return true;
    }
    return false;
}

ce_result cei_gl_find_program(cei_gl *gl, const ce_batch *batch, const cei_gl_program **program,
                              uint32_t *units) {
    const ce_batch_state *state = &batch->state;
    const cei_gl_pipeline *own = state->pipeline ? cei_gl_object(state->pipeline->object) : NULL;
    if (state->kind >= CE_BATCH_SHAPES) {
        *units = state->kind != CE_BATCH_SHAPES;
        *program = !*units ? &gl->programs.shapes
                   : own   ? &own->programs[0][0]
                           : &gl->programs.meshes;
        return CE_OK;
    }
    const bool moving = state->kind == CE_BATCH_MOVING_SPRITES;
    if (!own && !has_mipmaps(batch)) {
        int tier = 0;
        while (1u << tier < batch->texture_count) tier++;
        *units = 1u << tier;
        const bool whole = batch->whole_textures && (*units == 1 || *units == CE_BATCH_TEXTURES);
        *program = whole ? &gl->programs.whole.programs[moving][tier > 0]
                         : &gl->programs.sprites[moving][tier];
        return CE_OK;
    }
    const bool many = batch->texture_count > 1;
    cei_gl_program *mipmapped = &gl->programs.mipmapped.programs[moving][many];
    *units = many ? CE_BATCH_TEXTURES : 1;
    *program = own ? &own->programs[moving][many] : mipmapped;
    if ((*program)->object) return CE_OK;
    return cei_gl_build_sprite_program(
        gl, (cei_gl_sprite_variant){moving, true, .textures = (int)*units}, NULL, mipmapped);
}
