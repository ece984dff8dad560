/** @file
 * The part of a renderer that makes and deletes resources. Only adapters need this.
 *
 * A view stays at one address until its resource is destroyed. Its `owner` is the `self` of the
 * renderer that created it, and its `object` is what that gave. */
#ifndef CE_PROVIDER_H
#define CE_PROVIDER_H

#include <ce/material.h>

CE_EXTERN_C_BEGIN

typedef enum ce_pixel_format {
    CE_PIXEL_RGBA,      /**< Four bytes: sRGB, premultiplied by alpha. */
    CE_PIXEL_COVERAGE,  /**< One byte, which is read as all four channels. */
    CE_PIXEL_HIGH_RANGE /**< Held as 16-bit floats, and written and read back as CE_PIXEL_RGBA. */
} ce_pixel_format;

typedef struct ce_texture_view {
    const char *label;
    int width, height;
    ce_pixel_format format;
    ce_filter filter;
    ce_wrap wrap;
    const void *owner;
    uint64_t object;
    bool filled_later; /**< Every pixel is written before it is used. */
} ce_texture_view;

typedef struct ce_geometry_view {
    const char *label;
    size_t stride, vertex_count, index_count;
    const void *owner;
    uint64_t object;
} ce_geometry_view;

/** The most rows that the packed parameters of one draw take. */
#define CE_PACKED_ROW_LIMIT 4

typedef struct ce_pipeline_view {
    /** With its defaults filled in. A shader's `text` is NULL if it is the built-in one, and has no
     * #version line. Only the names, types and lengths of the parameters count. */
    ce_pipeline_desc desc;
    const void *owner;
    uint64_t object;
    /** For each parameter: -1 if it is a uniform, or else its first word in the rows that a
     * ce_quad_style names. It does not cross a row. The fragment shader's `text` no longer declares
     * those, so the renderer does. */
    int8_t packed[CE_PARAMETER_LIMIT];
    uint32_t packed_rows;
} ce_pipeline_view;

/** Counts of draws, by which resources are kept until the GPU is past them. */
typedef struct ce_gpu_progress {
    uint64_t submitted;
    uint64_t completed;
} ce_gpu_progress;

/** Called by the platform owner between the renderer's `start` and `stop`. Data is borrowed for the
 * call. Pixels are rows with no padding, top row first. Each resource that was created is destroyed
 * once. */
typedef struct ce_provider_vtable {
    /** NULL `pixels` are transparent, or anything if the texture is `filled_later`. */
    ce_result (*create_texture)(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object);
    ce_result (*write_texture)(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels);
    void (*destroy_texture)(void *self, const ce_texture_view *texture);
    /** Never blocks. */
    ce_result (*get_progress)(void *self, ce_gpu_progress *progress);
    ce_result (*create_geometry)(void *self, const ce_geometry_view *geometry, const void *vertices,
                                 const void *indices, uint64_t *object);
    void (*destroy_geometry)(void *self, const ce_geometry_view *geometry);
    ce_result (*create_pipeline)(void *self, const ce_pipeline_view *pipeline, uint64_t *object);
    void (*destroy_pipeline)(void *self, const ce_pipeline_view *pipeline);
    /** Optional. Replaces `size` bytes of the vertices or of the indices, from `offset` on. */
    ce_result (*write_geometry)(void *self, const ce_geometry_view *geometry, bool indices,
                                size_t offset, size_t size, const void *bytes);
    /** Optional. Copies all of `from` to (`x`, `y`) of `to`. Both are CE_PIXEL_RGBA. With it, small
     * textures are gathered on shared pages, so that more of them fit in a batch. */
    ce_result (*copy_texture)(void *self, const ce_texture_view *from, const ce_texture_view *to,
                              int x, int y);
} ce_provider_vtable;

/** The layout of ce_vertex. */
const ce_vertex_layout *ce_vertex_layout_default(void);

CE_EXTERN_C_END

#endif
