/** @file
 * The part of a renderer that creates and destroys resources. Only adapters need this.
 *
 * The view of a resource stays at the same address until the resource is destroyed. A view's
 * `owner` is the `self` of the renderer that created the resource, and its `object` is the value
 * that the renderer gave for it. */
#ifndef CE_PROVIDER_H
#define CE_PROVIDER_H

#include <ce/material.h>

CE_EXTERN_C_BEGIN

typedef enum ce_pixel_format {
    CE_PIXEL_RGBA,      /**< Four bytes: sRGB, premultiplied by alpha. */
    CE_PIXEL_COVERAGE,  /**< One byte, which is read as all four channels. */
    CE_PIXEL_HIGH_RANGE /**< Stored as 16-bit floats, but written and read back as CE_PIXEL_RGBA. */
} ce_pixel_format;

typedef struct ce_texture_view {
    const char *label;
    int width, height;
    ce_pixel_format format;
    ce_filter filter;
    ce_wrap wrap;
    const void *owner;
    uint64_t object;
    bool filled_later; /**< Every pixel will be written before the texture is used. */
} ce_texture_view;

typedef struct ce_geometry_view {
    const char *label;
    size_t stride, vertex_count, index_count;
    const void *owner;
    uint64_t object;
} ce_geometry_view;

/** The maximum number of rows that the packed parameters of one draw take. */
#define CE_PACKED_ROW_LIMIT 4

typedef struct ce_pipeline_view {
    /** The descriptor, with its defaults filled in. A shader's `text` has no #version line, and is
     * NULL for the built-in shader. Only the names, types and lengths of the parameters are
     * meaningful. */
    ce_pipeline_desc desc;
    const void *owner;
    uint64_t object;
    /** For each parameter, -1 if it is a uniform. Otherwise the parameter is packed, and this is
     * the index of its first word in the rows that a ce_quad_style refers to. A parameter never
     * spans two rows. The fragment shader's `text` no longer declares the packed parameters, so the
     * renderer must declare them. */
    int8_t packed[CE_PARAMETER_LIMIT];
    uint32_t packed_rows;
} ce_pipeline_view;

/** The numbers of draws that were submitted and completed. They are used to keep resources alive
 * until the GPU has finished with them. */
typedef struct ce_gpu_progress {
    uint64_t submitted;
    uint64_t completed;
} ce_gpu_progress;

/** A renderer's resource functions. The platform thread calls them between the renderer's `start`
 * and `stop`. Data is borrowed only during the call. Pixels are rows with no padding, top row
 * first. Each resource that was created is destroyed exactly once. */
typedef struct ce_provider_vtable {
    /** If `pixels` is NULL, the texture starts transparent, or with any content if it is
     * `filled_later`. */
    ce_result (*create_texture)(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object);
    ce_result (*write_texture)(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels);
    void (*destroy_texture)(void *self, const ce_texture_view *texture);
    /** Reports the GPU's progress. It must never block. */
    ce_result (*get_progress)(void *self, ce_gpu_progress *progress);
    ce_result (*create_geometry)(void *self, const ce_geometry_view *geometry, const void *vertices,
                                 const void *indices, uint64_t *object);
    void (*destroy_geometry)(void *self, const ce_geometry_view *geometry);
    ce_result (*create_pipeline)(void *self, const ce_pipeline_view *pipeline, uint64_t *object);
    void (*destroy_pipeline)(void *self, const ce_pipeline_view *pipeline);
    /** Optional. Replaces `size` bytes of the vertices or of the indices, starting at `offset`. */
    ce_result (*write_geometry)(void *self, const ce_geometry_view *geometry, bool indices,
                                size_t offset, size_t size, const void *bytes);
    /** Optional. Copies the whole of `from` to (`x`, `y`) in `to`. Both are CE_PIXEL_RGBA. If a
     * renderer has this function, small textures are packed into shared atlas pages, so that more
     * of them fit in a batch. */
    ce_result (*copy_texture)(void *self, const ce_texture_view *from, const ce_texture_view *to,
                              int x, int y);
} ce_provider_vtable;

/** Returns the layout of ce_vertex. */
const ce_vertex_layout *ce_vertex_layout_default(void);

CE_EXTERN_C_END

#endif
