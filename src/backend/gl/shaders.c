#include "backend/gl/gl.h"

#include "backend/gl/compile_log.h"
#include "backend/gl/conversions.h"
#include "resource/parameter.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Static_assert(CE_QUAD_TEXTURE_MASK == 7 && CE_QUAD_ADDS == 8 && CE_QUAD_SHADED == 16 &&
                   CE_QUAD_KIND_SHIFT == 5 && CE_QUAD_ANGLE_SHIFT == 8 && CE_QUAD_RIBBON == 6 &&
                   CE_ROWS_IN_A_LINE == 2048 && CE_STYLE_WORD_SHIFT == 24,
               "the shaders spell these out");

extern const unsigned char cei_quad_vertex_shader[], cei_quad_fragment_shader[];
extern const unsigned char cei_mesh_vertex_shader[], cei_mesh_fragment_shader[];
extern const unsigned char cei_quad_prelude[], cei_mask_prelude[];
extern const unsigned char cei_mesh_prelude[], cei_mesh_model_prelude[];

const char *const cei_gl_uniform_names[CEI_GL_UNIFORMS] = {
    "ce_to_clip", "ce_viewport", "ce_window",     "ce_layout",    "ce_style",
    "ce_slots",   "ce_textures", "ce_rows",       "ce_edges",     "ce_is_mask",
    "ce_back",    "ce_mask",     "ce_mask_scale", "ce_mask_bias", "ce_mask_origin",
    "ce_model",   "ce_view",     "ce_projection", "ce_texture"};

enum {
    LOG_SIZE = 8192
};

/* What is written for one variant. The most is 16 names of 63 bytes, twice. */
typedef struct written_glsl {
    char text[4096];
    size_t length;
} written_glsl;

CE_PRINTF(2, 3) static void write_glsl(written_glsl *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    to->length +=
        (size_t)vsnprintf(to->text + to->length, sizeof to->text - to->length, format, arguments);
    va_end(arguments);
}

/* A shader is its head, our files, the tail, and then the user's text with a trailer, if any. */
typedef struct shader_parts {
    GLenum kind;
    written_glsl head;
    const unsigned char *files[3];
    written_glsl tail;
    const ce_shader *user;
    const char *trailer;
} shader_parts;

static void write_head(const cei_gl_api *api, cei_gl_variant variant, bool custom,
                       shader_parts *parts) {
    static const struct {
        const char *name;
        uint32_t bit;
    } features[] = {{"MOTION", CE_HAS_MOTION},     {"STRETCH", CE_HAS_STRETCH},
                    {"SPRITES", CE_HAS_SPRITES},   {"SHAPES", CE_HAS_SHAPES},
                    {"CORNERS", CE_HAS_CORNERS},   {"CUTS", CE_HAS_CUTS},
                    {"OUTLINES", CE_HAS_OUTLINES}, {"ACCENTS", CE_HAS_ACCENTS},
                    {"CLIPS", CE_HAS_CLIPS},       {"TRANSFORMS", CE_HAS_TRANSFORMS},
                    {"UNSHADED", CE_HAS_UNSHADED}, {"COLORS", CEI_GL_COLORS},
                    {"GLYPHS", CEI_GL_GLYPHS},     {"SMOOTH", CEI_GL_SMOOTH},
                    {"MIPMAPS", CEI_GL_MIPMAPS},   {"MASKED", CEI_GL_MASKED}};
    written_glsl *head = &parts->head;
    write_glsl(head, "%s",
               api->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                         "precision highp sampler2D;\n"
                       : "#version 330 core\n");
    write_glsl(head,
               "#define CE_TEXTURES %u\n#define CE_CUSTOM %d\n#define CE_VARYING %s\n"
               "#define CE_INSTANCED %d\n#define CE_SHIFTED %d\n",
               (unsigned)variant.textures, custom, parts->kind == GL_VERTEX_SHADER ? "out" : "in",
               (variant.features & CEI_GL_INSTANCED) != 0, (variant.features & CE_HAS_MOTION) != 0);
    for (size_t i = 0; i < CE_COUNT_OF(features); i++)
        write_glsl(head, "const bool CE_%s = %s;\n", features[i].name,
                   variant.features & features[i].bit ? "true" : "false");
}

/* Packed parameters reach the game's shader as varyings with the names of its uniforms. */
static void write_packed(const ce_pipeline_view *user, shader_parts *parts) {
    const size_t count = user ? user->desc.parameter_count : 0;
    for (size_t i = 0; i < count; i++) {
        const ce_parameter *parameter = &user->desc.parameters[i];
        if (user->packed[i] >= 0)
            write_glsl(&parts->tail, "flat CE_VARYING %s %s;\n",
                       cei_parameter_type_name(parameter->type), parameter->name);
    }
    if (parts->kind != GL_VERTEX_SHADER) return;
    write_glsl(&parts->tail, "void ce_pass_values(uvec3 ce_own) {\n");
    for (size_t i = 0; i < count; i++) {
        const ce_parameter *parameter = &user->desc.parameters[i];
        const int word = (int)user->packed[i];
        if (word >= 0)
            write_glsl(&parts->tail, "%s = %s(ce_values(ce_own, %du).%.*s);\n", parameter->name,
                       parameter->type == CE_PARAMETER_INT ? "int" : "uintBitsToFloat", word / 4,
                       (int)cei_parameter_words(parameter->type), &"xyzw"[word % 4]);
    }
    write_glsl(&parts->tail, "}\n");
}

static void choose_for_quads(const ce_pipeline_view *user, shader_parts *parts) {
    const bool is_vertex = parts->kind == GL_VERTEX_SHADER;
    parts->files[0] = cei_quad_prelude;
    parts->files[1] = is_vertex ? cei_quad_vertex_shader : cei_mask_prelude;
    parts->files[2] = is_vertex ? NULL : cei_quad_fragment_shader;
    parts->user = user && !is_vertex ? &user->desc.fragment : NULL;
    write_packed(user, parts);
}

/* Where a game's `main` needs more done, it gets another name, and ours calls it. */
static void choose_for_mesh(const cei_gl_api *api, const ce_pipeline_view *user,
                            cei_gl_variant variant, shader_parts *parts) {
    const bool is_vertex = parts->kind == GL_VERTEX_SHADER;
    parts->files[0] = cei_mesh_prelude;
    parts->files[1] = is_vertex ? cei_mesh_model_prelude : cei_mask_prelude;
    if (!user) {
        parts->files[2] = is_vertex ? cei_mesh_vertex_shader : cei_mesh_fragment_shader;
        return;
    }
    parts->user = is_vertex ? &user->desc.vertex : &user->desc.fragment;
    if (is_vertex && api->es && user->desc.topology == CE_TOPOLOGY_POINTS)
        parts->trailer = "\n#undef main\nvoid main() { gl_PointSize = 1.0; ce_main(); }\n";
    if (!is_vertex && (variant.features & CEI_GL_MASKED))
        parts->trailer =
            "\n#undef main\nvoid main() { ce_main(); if (ce_masked() < 0.5) discard; }\n";
    if (parts->trailer) write_glsl(&parts->tail, "#define main ce_main\n");
}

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

static ce_result compile(const cei_gl_api *api, GLuint program, const shader_parts *parts,
                         const char *user_text) {
    const char *const texts[] = {parts->head.text,
                                 (const char *)parts->files[0],
                                 (const char *)parts->files[1],
                                 parts->files[2] ? (const char *)parts->files[2] : "",
                                 parts->tail.text,
                                 user_text,
                                 parts->trailer ? parts->trailer : ""};
    const GLuint shader = api->CreateShader(parts->kind);
    api->ShaderSource(shader, CE_COUNT_OF(texts), texts, NULL);
    api->CompileShader(shader);
    GLint compiled = GL_FALSE;
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[LOG_SIZE] = "";
    if (!compiled) api->GetShaderInfoLog(shader, sizeof log, NULL, log);
    api->AttachShader(program, shader);
    api->DeleteShader(shader);
    return compiled ? CE_OK : fail_build(log, parts->user, false);
}

static ce_result attach_shader(const cei_gl *gl, GLenum kind, const ce_pipeline_view *user,
                               const cei_gl_program *program) {
    shader_parts parts = {.kind = kind};
    write_head(&gl->api, program->variant, user != NULL, &parts);
    if (program->variant.features & CEI_GL_MESH) {
        choose_for_mesh(&gl->api, user, program->variant, &parts);
    } else {
        choose_for_quads(user, &parts);
    }
    if (!user || !parts.user) return compile(&gl->api, program->object, &parts, "");
    write_glsl(&parts.tail, "#line %d\n", parts.user->line);
    char *converted = NULL;
    if (gl->api.es)
        CE_TRY(
            cei_glsl_spell_conversions(&gl->allocator, parts.user->text, &user->desc, &converted));
    const ce_result result =
        compile(&gl->api, program->object, &parts, converted ? converted : parts.user->text);
    ce_free(&gl->allocator, converted);
    return result;
}

static ce_result link_program(const cei_gl *gl, const ce_pipeline_view *user,
                              const cei_gl_program *program) {
    const cei_gl_api *api = &gl->api;
    CE_TRY(attach_shader(gl, GL_VERTEX_SHADER, user, program));
    CE_TRY(attach_shader(gl, GL_FRAGMENT_SHADER, user, program));
    api->LinkProgram(program->object);
    GLint linked = GL_FALSE;
    api->GetProgramiv(program->object, GL_LINK_STATUS, &linked);
    if (linked) return CE_OK;
    char log[LOG_SIZE] = "";
    api->GetProgramInfoLog(program->object, sizeof log, NULL, log);
    return fail_build(log, user ? &user->desc.fragment : NULL, true);
}

static void find_locations(const cei_gl_api *api, const ce_pipeline_view *user,
                           cei_gl_program *program) {
    static const GLint units[CE_BATCH_TEXTURES] = {0, 1, 2, 3, 4, 5, 6, 7};
    const GLuint object = program->object;
    for (size_t i = 0; i < CEI_GL_UNIFORMS; i++)
        program->uniforms[i] = api->GetUniformLocation(object, cei_gl_uniform_names[i]);
    for (size_t i = 0; user && i < user->desc.parameter_count; i++)
        program->parameters[i] = api->GetUniformLocation(object, user->desc.parameters[i].name);
    const ce_vertex_layout *layout = user ? &user->desc.layout : ce_vertex_layout_default();
    for (size_t i = 0; i < CE_ATTRIBUTE_LIMIT && layout->attributes[i].name; i++)
        program->attributes[i] = api->GetAttribLocation(object, layout->attributes[i].name);
    program->sizes_points =
        user && user->desc.vertex.text && strstr(user->desc.vertex.text, "gl_PointSize");
    api->UseProgram(object);
    api->Uniform1iv(program->uniforms[CEI_GL_TEXTURES], (GLsizei)program->variant.textures, units);
    api->Uniform1i(program->uniforms[CEI_GL_ROWS], CEI_GL_ROWS_UNIT);
    api->Uniform1i(program->uniforms[CEI_GL_MASK], CEI_GL_MASK_UNIT);
    /* Otherwise NVIDIA compiles it again for the next clear. */
    api->UseProgram(0);
}

ce_result cei_gl_build_program(const cei_gl *gl, const ce_pipeline_view *user,
                               cei_gl_program *program) {
    program->object = gl->api.CreateProgram();
    /* The driver would log a mistake in the shader, which the error tells already. */
    if (gl->debug) gl->api.Disable(GL_DEBUG_OUTPUT);
    const ce_result result = link_program(gl, user, program);
    if (gl->debug) gl->api.Enable(GL_DEBUG_OUTPUT);
    if (result == CE_OK) {
        find_locations(&gl->api, user, program);
    } else {
        gl->api.DeleteProgram(program->object);
        program->object = 0;
    }
    return result;
}
