/** @file
 * Pipelines and materials. A pipeline is a GLSL program with its fixed render state. A material
 * supplies the values for a pipeline's parameters. See texture.h for the rules that all resources
 * share, and docs/rendering.md for what shaders can use. */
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
    /** For meshes. Give both a vertex and a fragment shader, each with a `main`, or give
     * neither. */
    CE_PIPELINE_MESH
} ce_pipeline_kind;

typedef enum ce_blend {
    CE_BLEND_ALPHA,
    CE_BLEND_OPAQUE, /**< Replaces the destination, including its alpha. */
    CE_BLEND_ADD,    /**< Adds to the destination. Leaves its alpha unchanged. */
    /** Multiplies the destination, and leaves its alpha unchanged. Transparent pixels have no
     * effect. */
    CE_BLEND_MULTIPLY,
    /** Lightens like CE_BLEND_ADD, but never past white. Leaves the destination's alpha
     * unchanged. */
    CE_BLEND_SCREEN,
    CE_BLEND_SUBTRACT /**< Subtracts from the destination. Leaves its alpha unchanged. */
} ce_blend;

typedef enum ce_topology {
    CE_TOPOLOGY_TRIANGLES,
    CE_TOPOLOGY_TRIANGLE_STRIP,
    CE_TOPOLOGY_LINES, /**< One pixel wide. */
    CE_TOPOLOGY_LINE_STRIP,
    CE_TOPOLOGY_POINTS
} ce_topology;

/** How a pipeline uses the depth buffer. A fragment passes the test if it is no further away than
 * the stored depth. */
typedef enum ce_depth {
    CE_DEPTH_NONE,
    CE_DEPTH_TEST,
    CE_DEPTH_TEST_AND_WRITE
} ce_depth;

/** Which faces are culled. A triangle's front is the side from which its vertices appear
 * anticlockwise. */
typedef enum ce_cull {
    CE_CULL_NONE,
    CE_CULL_BACK,
    CE_CULL_FRONT
} ce_cull;

/** Shader source in GLSL 3.30 or GLSL ES 3.00, of up to 1 MiB. The #version line is optional. All
 * zero selects the built-in shader. */
typedef struct ce_shader {
    /** The file to read, which is found in the same way as a texture's file. If `text` is set, this
     * is only a name for error messages. */
    const char *path;
    const char *text;
    int line; /**< If `text` is set, the line of `path` on which the text starts. */
} ce_shader;

/** Initialises a ce_shader from a string, so that compile errors point to this place in the C
 * source. */
#define CE_SHADER_TEXT(text) \
    { __FILE__, text, __LINE__ }

typedef struct ce_pipeline_desc {
    /** The pipeline's name in error messages. The default is the fragment shader's path. */
    const char *label;
    ce_pipeline_kind kind;
    ce_shader fragment;
    ce_blend blend;
    ce_depth depth; /**< Needs a pass with a depth buffer. */

    /** `vertex`, `layout`, `topology` and `cull` are for meshes only. */
    ce_shader vertex;
    ce_vertex_layout layout;
    ce_topology topology;
    ce_cull cull;

    /** The pipeline's contract: a list of every uniform that the shaders declare, with its type and
     * its default value. */
    const ce_parameter *parameters;
    size_t parameter_count;
} ce_pipeline_desc;

typedef struct ce_material_desc {
    /** The material's name in error messages. The default is the pipeline's label. */
    const char *label;
    ce_pipeline pipeline; /**< Null selects the built-in pipeline, for both sprites and meshes. */
    /** How to sample the sprite's or the mesh's own texture. NULL uses that texture's sampler. */
    const ce_sampler *sampler;
    const ce_parameter *parameters;
    size_t parameter_count;
} ce_material_desc;

/** Creates a pipeline. On the platform thread it compiles the shaders at once, and a compile error
 * is returned with its file and line. If you call it from anywhere else, the platform thread
 * compiles them later and reports a compile error as a problem. The built-in shader is then used
 * instead, except that a pipeline with a custom vertex layout draws nothing. */
ce_result ce_pipeline_create(ce_context *context, const ce_pipeline_desc *desc,
                             ce_pipeline *pipeline);

/** Releases a pipeline. Does nothing for the null handle. */
ce_result ce_pipeline_release(ce_context *context, ce_pipeline pipeline);

/** Creates a material. The material keeps its pipeline and its textures alive, so you may release
 * those. */
ce_result ce_material_create(ce_context *context, const ce_material_desc *desc,
                             ce_material *material);

/** Changes some of a material's values. If it fails, none of them change. Later draws use the new
 * values, and earlier draws keep the old ones. It allocates memory, so give a value that changes in
 * every frame to the pass or the draw instead. */
ce_result ce_material_set(ce_context *context, ce_material material, const ce_parameter *parameters,
                          size_t count);

/** Releases a material. Does nothing for the null handle. */
ce_result ce_material_release(ce_context *context, ce_material material);

CE_EXTERN_C_END

#endif
