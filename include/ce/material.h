/** @file
 * Pipelines, which are a GLSL program with its fixed state, and materials, which give one its
 * values. texture.h gives the rules that all resources share, and docs/rendering.md what shaders
 * can use. */
#ifndef CE_MATERIAL_H
#define CE_MATERIAL_H

#include <ce/geometry.h>
#include <ce/parameter.h>

CE_EXTERN_C_BEGIN

typedef struct ce_pipeline {
    uint64_t id;
} ce_pipeline;

typedef enum ce_pipeline_kind {
    /** For sprites, covers, text and shapes. Its fragment shader defines `vec4 shade()`. */
    CE_PIPELINE_SPRITE,
    /** For meshes. It has both shaders, each with a `main`, or neither. */
    CE_PIPELINE_MESH
} ce_pipeline_kind;

typedef enum ce_blend {
    CE_BLEND_ALPHA,
    CE_BLEND_OPAQUE,   /**< Replaces what is there, alpha too. */
    CE_BLEND_ADD,      /**< Leaves alpha as it is. */
    CE_BLEND_MULTIPLY, /**< The same. Transparent pixels change nothing. */
    CE_BLEND_SCREEN,   /**< Lightens as adding does, but never past white. Leaves alpha. */
    CE_BLEND_SUBTRACT  /**< Takes its colour from what is there. Leaves alpha. */
} ce_blend;

typedef enum ce_topology {
    CE_TOPOLOGY_TRIANGLES,
    CE_TOPOLOGY_TRIANGLE_STRIP,
    CE_TOPOLOGY_LINES, /**< One pixel wide. */
    CE_TOPOLOGY_LINE_STRIP,
    CE_TOPOLOGY_POINTS
} ce_topology;

/** The test passes what is no further away than what is there. */
typedef enum ce_depth {
    CE_DEPTH_NONE,
    CE_DEPTH_TEST,
    CE_DEPTH_TEST_AND_WRITE
} ce_depth;

/** A triangle's front is the side on which its vertices appear anticlockwise. */
typedef enum ce_cull {
    CE_CULL_NONE,
    CE_CULL_BACK,
    CE_CULL_FRONT
} ce_cull;

/** GLSL 3.30 or GLSL ES 3.00, up to 1 MiB. A #version line is optional. All zero is the built-in
 * shader. */
typedef struct ce_shader {
    /** The file that is read, found as a texture's is. With `text`, only a name for errors. */
    const char *path;
    const char *text;
    int line; /**< With `text`: the line of that file on which it starts. */
} ce_shader;

/** Initialises a ce_shader from a string, with errors that name this place in the C source. */
#define CE_SHADER_TEXT(text) \
    { __FILE__, text, __LINE__ }

typedef struct ce_pipeline_desc {
    const char *label; /**< Names it in errors. The fragment shader's path is the default. */
    ce_pipeline_kind kind;
    ce_shader fragment;
    ce_blend blend;
    ce_depth depth; /**< Needs a pass with a depth buffer. */

    /** For meshes only. */
    ce_shader vertex;
    ce_vertex_layout layout;
    ce_topology topology;
    ce_cull cull;

    /** The contract: every uniform that the shaders declare, with its type and its default. */
    const ce_parameter *parameters;
    size_t parameter_count;
} ce_pipeline_desc;

typedef struct ce_material_desc {
    const char *label;    /**< Names it in errors. The pipeline's label is the default. */
    ce_pipeline pipeline; /**< Null is the built-in one, for sprites and meshes alike. */
    /** For the sprite's or the mesh's own texture. NULL is that texture's. */
    const ce_sampler *sampler;
    const ce_parameter *parameters;
    size_t parameter_count;
} ce_material_desc;

/** On the platform owner it compiles at once, and returns an error that names the file and the
 * line. Elsewhere platform compiles it later, and reports such an error as a problem. The built-in
 * shader then takes its place, and with a vertex layout of its own it draws nothing. */
ce_result ce_pipeline_create(ce_context *context, const ce_pipeline_desc *desc,
                             ce_pipeline *pipeline);
ce_result ce_pipeline_release(ce_context *context, ce_pipeline pipeline);

/** The material keeps its pipeline and its textures alive, so those may be released. */
ce_result ce_material_create(ce_context *context, const ce_material_desc *desc,
                             ce_material *material);

/** Makes a new generation with these values changed, all or none. Later draws use it, and earlier
 * ones keep theirs. It allocates, so a value that changes in every frame is better given to the
 * pass or the draw. */
ce_result ce_material_set(ce_context *context, ce_material material, const ce_parameter *parameters,
                          size_t count);

ce_result ce_material_release(ce_context *context, ce_material material);

CE_EXTERN_C_END

#endif
