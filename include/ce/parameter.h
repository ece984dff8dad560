/** @file
 * Named, typed values for a shader's uniforms. Any thread may call all of it. */
#ifndef CE_PARAMETER_H
#define CE_PARAMETER_H

#include <ce/matrix.h>
#include <ce/texture.h>

CE_EXTERN_C_BEGIN

typedef enum ce_parameter_type {
    CE_PARAMETER_FLOAT,
    CE_PARAMETER_VEC2,
    CE_PARAMETER_VEC3,
    CE_PARAMETER_VEC4,
    CE_PARAMETER_INT,
    CE_PARAMETER_MAT4,
    CE_PARAMETER_TEXTURE /**< A sampler2D, with (0, 0) at the top left. */
} ce_parameter_type;

/** The most parameters in a pipeline or a pass, and the most textures among a pipeline's. */
#define CE_PARAMETER_LIMIT 32
#define CE_TEXTURE_PARAMETER_LIMIT 8

/** The most elements in an array. A GPU may have room for fewer, and then refuses the shader. */
#define CE_ARRAY_PARAMETER_LIMIT 1024

/** Make it with one of the functions below. Whatever takes it copies it, name and all. */
typedef struct ce_parameter {
    /** From 1 to 63 bytes. Those that start with "ce_" are the engine's, and are refused. */
    const char *name;
    ce_parameter_type type;
    bool required; /**< In a pipeline: it has no default. */
    bool has_sampler;
    float floats[16];
    int32_t integer;
    ce_texture texture;
    ce_sampler sampler; /**< In place of the texture's own. */
    uint32_t length;    /**< Of an array, and else zero. */
    const void *elements;
} ce_parameter;

ce_parameter ce_parameter_float(const char *name, float value);
ce_parameter ce_parameter_vec2(const char *name, ce_vec2 value);
ce_parameter ce_parameter_vec3(const char *name, ce_vec3 value);
ce_parameter ce_parameter_vec4(const char *name, float x, float y, float z, float w);
ce_parameter ce_parameter_int(const char *name, int32_t value);
ce_parameter ce_parameter_mat4(const char *name, ce_mat4 value);

/** A vec4, premultiplied as all colours in shaders are. */
ce_parameter ce_parameter_color(const char *name, ce_color value);

/** `sampler` may be NULL for the texture's own. */
ce_parameter ce_parameter_texture(const char *name, ce_texture texture, const ce_sampler *sampler);

/** An array of any type but textures. `elements` are floats with no gaps, or else int32_t, and are
 * borrowed until the parameter is copied. NULL is all zeros. In a pipeline, `length` is that of the
 * uniform. Elsewhere it may be less, and the rest are then zero. */
ce_parameter ce_parameter_array(const char *name, ce_parameter_type type, const void *elements,
                                size_t length);

/** For a pipeline's contract: the pass, the material or the draw must give it. */
ce_parameter ce_parameter_required(const char *name, ce_parameter_type type);

CE_EXTERN_C_END

#endif
