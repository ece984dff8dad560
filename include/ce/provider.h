/** @file
 * The part of a renderer that makes and deletes textures. Only adapters need this. */
#ifndef CE_PROVIDER_H
#define CE_PROVIDER_H

#include <ce/texture.h>

CE_EXTERN_C_BEGIN

typedef enum ce_pixel_format {
    CE_PIXEL_RGBA,    /**< Four bytes: sRGB, premultiplied by alpha. */
    CE_PIXEL_COVERAGE /**< One byte, which is read as all four channels. */
} ce_pixel_format;

/** A texture as a renderer sees it. It stays at one address until `destroy_texture`. */
typedef struct ce_texture_view {
    const char *label;
    int width, height;
    ce_pixel_format format;
    ce_filter filter;
    const void *owner; /**< The `self` of the renderer that created it. */
    uint64_t object;   /**< What that renderer's `create_texture` gave. */
} ce_texture_view;

/** Counts of draws, by which textures are kept until the GPU is past them. */
typedef struct ce_gpu_progress {
    uint64_t submitted;
    uint64_t completed;
} ce_gpu_progress;

/** Called by the platform owner between the renderer's `start` and `stop`. Pixels are rows with no
 * padding, top row first, borrowed for the call. */
typedef struct ce_provider_vtable {
    ce_result (*create_texture)(void *self, const ce_texture_view *texture, const void *pixels,
                                uint64_t *object);
    ce_result (*write_texture)(void *self, const ce_texture_view *texture, ce_region region,
                               const void *pixels);
    /** Called once for each texture that was created. */
    void (*destroy_texture)(void *self, const ce_texture_view *texture);
    /** Never blocks. */
    ce_result (*get_progress)(void *self, ce_gpu_progress *progress);
} ce_provider_vtable;

CE_EXTERN_C_END

#endif
