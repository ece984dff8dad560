#include "backend/gl/gl.h"

#include "render/pass.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>

#include <stdio.h>
#include <string.h>

_Static_assert(CE_BATCH_TEXTURES == 1 << (CEI_GL_TEXTURE_TIERS - 1), "the last tier holds a batch");
_Static_assert(CE_RECORD_TEXTURE_MASK == 7 && CE_RECORD_SMOOTH == 8 && CE_RECORD_ANGLE_SHIFT == 8,
               "sprite.vert.glsl spells these out");

/* In pixels: more than a rasteriser rounds away, and too little to see. */
#define NUDGE (1.0f / 64)

extern const unsigned char cei_sprite_vertex_shader[];
extern const unsigned char cei_sprite_fragment_shader[];

typedef struct attribute {
    GLint components;
    GLenum type;
    GLboolean normalized;
    size_t offset;
} attribute;

#define AT(member) offsetof(ce_moving_sprite_record, member)

/* By their location in the shader. Still records have the first four. */
static const attribute attributes[] = {
    {4, GL_FLOAT, GL_FALSE, AT(now.position)},    {4, GL_UNSIGNED_SHORT, GL_FALSE, AT(now.source)},
    {4, GL_UNSIGNED_BYTE, GL_TRUE, AT(now.tint)}, {1, GL_UNSIGNED_INT, GL_FALSE, AT(now.bits)},
    {4, GL_FLOAT, GL_FALSE, AT(back_position)},   {3, GL_FLOAT, GL_FALSE, AT(pivot)},
};

static GLuint attribute_count(bool moving) {
    return moving ? CE_COUNT_OF(attributes) : 4;
}

static ce_result attach_shader(const GladGLContext *api, GLuint program, GLenum kind,
                               const char *prefix, const unsigned char *source) {
    const GLuint shader = api->CreateShader(kind);
    api->ShaderSource(shader, 2, (const char *[]){prefix, (const char *)source}, NULL);
    api->CompileShader(shader);
    GLint compiled = GL_FALSE;
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[CE_MESSAGE_SIZE] = "";
    if (!compiled) api->GetShaderInfoLog(shader, sizeof log, NULL, log);
    api->AttachShader(program, shader);
    api->DeleteShader(shader);
    return compiled ? CE_OK : ce_fail(CE_ERROR_GRAPHICS, "compiling a sprite shader: %s", log);
}

static ce_result build_program(const GladGLContext *api, cei_gl_program *program, bool moving,
                               int textures) {
    char prefix[128];
    snprintf(prefix, sizeof prefix, "#version 330 core\n#define MOVING %d\n#define TEXTURES %d\n",
             moving, textures);
    const GLuint object = program->object = api->CreateProgram();
    CE_TRY(attach_shader(api, object, GL_VERTEX_SHADER, prefix, cei_sprite_vertex_shader));
    CE_TRY(attach_shader(api, object, GL_FRAGMENT_SHADER, prefix, cei_sprite_fragment_shader));
    api->LinkProgram(object);
    GLint linked = GL_FALSE;
    api->GetProgramiv(object, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[CE_MESSAGE_SIZE] = "";
        api->GetProgramInfoLog(object, sizeof log, NULL, log);
        return ce_fail(CE_ERROR_GRAPHICS, "linking a sprite program: %s", log);
    }
    program->world_to_clip = api->GetUniformLocation(object, "u_world_to_clip");
    program->nudge = api->GetUniformLocation(object, "u_nudge");
    program->texel = api->GetUniformLocation(object, "u_texel");
    program->back = api->GetUniformLocation(object, "u_back");
    static const GLint units[CE_BATCH_TEXTURES] = {0, 1, 2, 3, 4, 5, 6, 7};
    api->UseProgram(object);
    api->Uniform1iv(api->GetUniformLocation(object, "u_textures"), textures, units);
    return CE_OK;
}

/* All programs are built now, since building one in the middle of a game would drop a frame. */
ce_result cei_gl_sprites_start(cei_gl *gl) {
    const GladGLContext *api = &gl->api;
    api->GenVertexArrays(2, gl->sprites.vertex_arrays);
    for (int moving = 0; moving < 2; moving++) {
        for (int tier = 0; tier < CEI_GL_TEXTURE_TIERS; tier++)
            CE_TRY(build_program(api, &gl->sprites.programs[moving][tier], moving, 1 << tier));
        api->BindVertexArray(gl->sprites.vertex_arrays[moving]);
        for (GLuint i = 0; i < attribute_count(moving); i++) {
            api->EnableVertexAttribArray(i);
            api->VertexAttribDivisor(i, 1);
        }
    }
    return CE_OK;
}

void cei_gl_sprites_stop(cei_gl *gl) {
    gl->api.UseProgram(0);
    for (int moving = 0; moving < 2; moving++) {
        for (int tier = 0; tier < CEI_GL_TEXTURE_TIERS; tier++)
            gl->api.DeleteProgram(gl->sprites.programs[moving][tier].object);
    }
    gl->api.DeleteVertexArrays(2, gl->sprites.vertex_arrays);
    gl->sprites = (cei_gl_sprites){0};
}

/* OpenGL 3.3 has no first instance, so each batch points the attributes at its own records. */
static void point_at_records(const GladGLContext *api, bool moving, size_t offset) {
    const GLsizei stride = (GLsizei)cei_record_size(moving);
    for (GLuint i = 0; i < attribute_count(moving); i++) {
        const attribute *a = &attributes[i];
        const void *start = (const void *)(offset + a->offset); // NOLINT(performance-no-int-to-ptr)
        if (a->type == GL_UNSIGNED_INT) {
            api->VertexAttribIPointer(i, a->components, a->type, stride, start);
        } else {
            api->VertexAttribPointer(i, a->components, a->type, a->normalized, stride, start);
        }
    }
}

/* Units that the program has and the batch does not use get its first texture: drivers warn of a
 * sampler with none. */
static void bind_textures(const GladGLContext *api, const cei_gl_program *program,
                          const ce_sprite_batch *batch, uint32_t units) {
    GLfloat texels[CE_BATCH_TEXTURES][2];
    for (uint32_t i = 0; i < units; i++) {
        const ce_texture_view *texture = batch->textures[i < batch->texture_count ? i : 0];
        api->ActiveTexture(GL_TEXTURE0 + i);
        api->BindTexture(GL_TEXTURE_2D, (GLuint)texture->object);
        texels[i][0] = 1 / (float)texture->width;
        texels[i][1] = 1 / (float)texture->height;
    }
    api->Uniform2fv(program->texel, (GLsizei)units, texels[0]);
}

static void use_program(const GladGLContext *api, const cei_gl_program *program,
                        const ce_pass_view *pass, float fraction) {
    mat4 view;
    mat4 projection;
    mat4 world_to_clip;
    memcpy(view, pass->view, sizeof view);
    memcpy(projection, pass->projection, sizeof projection);
    glm_mat4_mul(projection, view, world_to_clip);
    api->UseProgram(program->object);
    api->UniformMatrix4fv(program->world_to_clip, 1, GL_FALSE, world_to_clip[0]);
    api->Uniform2f(program->nudge, -2 * NUDGE / (float)pass->viewport.width,
                   2 * NUDGE / (float)pass->viewport.height);
    api->Uniform1f(program->back, 1 - fraction);
}

void cei_gl_sprites_draw(const cei_gl *gl, const ce_pass_view *pass, float fraction,
                         size_t *offset) {
    const GladGLContext *api = &gl->api;
    const cei_gl_program *in_use = NULL;
    for (size_t i = 0; i < pass->batch_count; i++) {
        const ce_sprite_batch *batch = &pass->batches[i];
        int tier = 0;
        while (1u << tier < batch->texture_count) tier++;
        const cei_gl_program *program = &gl->sprites.programs[batch->moving][tier];
        if (program != in_use) {
            use_program(api, program, pass, fraction);
            api->BindVertexArray(gl->sprites.vertex_arrays[batch->moving]);
            in_use = program;
        }
        bind_textures(api, program, batch, 1u << tier);
        point_at_records(api, batch->moving, *offset);
        api->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
        *offset += batch->count * cei_record_size(batch->moving);
    }
}
