/** @file
 * Named, typed values for a shader's uniforms. These functions are callable from any thread. */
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

/** The maximum number of parameters in a pipeline or a pass, and the maximum number of a pipeline's
 * parameters that may be textures. */
#define CE_PARAMETER_LIMIT 32
#define CE_TEXTURE_PARAMETER_LIMIT 8

/** The maximum number of elements in an array. A GPU may have room for fewer, in which case it
 * refuses the shader. */
#define CE_ARRAY_PARAMETER_LIMIT 1024

/** A value for a uniform. Make one with a ce_parameter_ function. Any function that takes a
 * parameter copies it, including its name. */
typedef struct ce_parameter {
    /** From 1 to 63 bytes. Names that start with "ce_" are reserved for the engine, and are
     * refused. */
    const char *name;
    ce_parameter_type type;
    bool required; /**< In a pipeline, this means that the parameter has no default. */
    bool has_sampler;
    float floats[16];
    int32_t integer;
    ce_texture texture;
    ce_sampler sampler; /**< Overrides the texture's own sampler. */
    uint32_t length;    /**< The number of elements in an array, and otherwise zero. */
    const void *elements;
} ce_parameter;

/** Each of these returns a parameter of the type that the function is named after. */
ce_parameter ce_parameter_float(const char *name, float value);
ce_parameter ce_parameter_vec2(const char *name, ce_vec2 value);
ce_parameter ce_parameter_vec3(const char *name, ce_vec3 value);
ce_parameter ce_parameter_vec4(const char *name, float x, float y, float z, float w);
ce_parameter ce_parameter_int(const char *name, int32_t value);
ce_parameter ce_parameter_mat4(const char *name, ce_mat4 value);

/** Returns a vec4 parameter for a colour. It is premultiplied by alpha, like all colours in
 * shaders. */
ce_parameter ce_parameter_color(const char *name, ce_color value);

/** Returns a texture parameter. If `sampler` is NULL, the texture's own sampler is used. */
ce_parameter ce_parameter_texture(const char *name, ce_texture texture, const ce_sampler *sampler);

/** Returns an array parameter of any type except textures. `elements` points to tightly packed
 * floats, or to int32_t values for an array of ints, and is borrowed until the parameter is copied.
 * NULL means all zeros. In a pipeline, `length` must be the length of the uniform. Elsewhere it may
 * be less, and the remaining elements are then zero. */
ce_parameter ce_parameter_array(const char *name, ce_parameter_type type, const void *elements,
                                size_t length);

/** Returns a parameter with no default, for a pipeline's contract. The pass, the material or the
 * draw must supply its value. */
ce_parameter ce_parameter_required(const char *name, ce_parameter_type type);

CE_EXTERN_C_END

#endif
