/** @file
 * Vertices that stay on the GPU. texture.h gives the rules that all resources share. */
#ifndef CE_GEOMETRY_H
#define CE_GEOMETRY_H

#include <ce/math.h>
#include <ce/matrix.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_geometry {
    uint64_t id;
} ce_geometry;

/** The vertex of the default layout. Shaders see `in vec3 position`, `in vec2 uv` and
 * `in vec4 color`, which has straight alpha. */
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
    CE_ATTRIBUTE_COLOR /**< Four bytes, seen as a vec4 from 0 to 1. */
} ce_attribute_format;

#define CE_ATTRIBUTE_LIMIT 8

typedef struct ce_attribute {
    const char *name; /**< As in the vertex shader. NULL ends the list. */
    ce_attribute_format format;
    size_t offset; /**< A multiple of 4. */
} ce_attribute;

/** All zero is the layout of ce_vertex. */
typedef struct ce_vertex_layout {
    size_t stride; /**< A multiple of 4, up to 256. */
    ce_attribute attributes[CE_ATTRIBUTE_LIMIT];
} ce_vertex_layout;

/** Vertices and indices may each take up to 1 GiB. */
typedef struct ce_geometry_desc {
    const char *label; /**< Names it in errors. */
    ce_vertex_layout layout;
    const void *vertices;
    size_t vertex_count;
    const uint32_t *indices; /**< NULL takes the vertices in order. */
    size_t index_count;
} ce_geometry_desc;

ce_result ce_geometry_create(ce_context *context, const ce_geometry_desc *desc,
                             ce_geometry *geometry);

/** Replaces `count` vertices from `first` on. The change shows as ce_texture_update() does. */
ce_result ce_geometry_update(ce_context *context, ce_geometry geometry, size_t first,
                             const void *vertices, size_t count);

/** The same for its indices. */
ce_result ce_geometry_update_indices(ce_context *context, ce_geometry geometry, size_t first,
                                     const uint32_t *indices, size_t count);

ce_result ce_geometry_release(ce_context *context, ce_geometry geometry);

CE_EXTERN_C_END

#endif
