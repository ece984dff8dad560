/** @file
 * Vertex and index buffers that stay on the GPU. See texture.h for the rules that all resources
 * share. */
#ifndef CE_GEOMETRY_H
#define CE_GEOMETRY_H

#include <ce/math.h>
#include <ce/matrix.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_geometry {
    uint64_t id;
} ce_geometry;

/** A vertex in the default layout. Shaders receive it as `in vec3 position`, `in vec2 uv` and
 * `in vec4 color`. The colour has straight alpha. */
typedef struct ce_vertex {
    ce_vec3 position;
    ce_vec2 uv;
    ce_color color;
} ce_vertex;

typedef enum ce_attribute_format {
    CE_ATTRIBUTE_FLOAT,
    CE_ATTRIBUTE_VEC2,
    CE_ATTRIBUTE_VEC3,
    CE_ATTRIBUTE_VEC4,
    CE_ATTRIBUTE_COLOR /**< Four bytes, which the shader receives as a vec4 from 0 to 1. */
} ce_attribute_format;

#define CE_ATTRIBUTE_LIMIT 8

typedef struct ce_attribute {
    const char *name; /**< The attribute's name in the vertex shader. NULL ends the list. */
    ce_attribute_format format;
    size_t offset; /**< Must be a multiple of 4. */
} ce_attribute;

/** Describes the attributes of a vertex. All zero means the layout of ce_vertex. */
typedef struct ce_vertex_layout {
    size_t stride; /**< Must be a multiple of 4, up to 256. */
    ce_attribute attributes[CE_ATTRIBUTE_LIMIT];
} ce_vertex_layout;

/** Describes geometry. The vertices and the indices may each take up to 1 GiB. */
typedef struct ce_geometry_desc {
    const char *label; /**< The geometry's name in error messages. */
    ce_vertex_layout layout;
    const void *vertices;
    size_t vertex_count;
    const uint32_t *indices; /**< If NULL, the vertices are used in order. */
    size_t index_count;
} ce_geometry_desc;

/** Creates geometry from a copy of the descriptor's vertices and indices. */
ce_result ce_geometry_create(ce_context *context, const ce_geometry_desc *desc,
                             ce_geometry *geometry);

/** Replaces `count` vertices, starting at `first`. The change becomes visible in the same way as
 * with ce_texture_update(). */
ce_result ce_geometry_update(ce_context *context, ce_geometry geometry, size_t first,
                             const void *vertices, size_t count);

/** Replaces `count` indices, starting at `first`, in the same way as ce_geometry_update(). */
ce_result ce_geometry_update_indices(ce_context *context, ce_geometry geometry, size_t first,
                                     const uint32_t *indices, size_t count);

/** Releases geometry. Does nothing for the null handle. */
ce_result ce_geometry_release(ce_context *context, ce_geometry geometry);

CE_EXTERN_C_END

#endif
