/* Textures and sheets in the resource table. Any thread may call all of it. */
#ifndef CEI_RESOURCE_TEXTURE_H
#define CEI_RESOURCE_TEXTURE_H

#include <ce/adapter/playback.h>

#include "resource/proxy.h"
#include "resource/resources.h"

/* How the payload of both types begins. A texture is a grid of one cell. */
typedef struct cei_grid {
    const char *label;
    const ce_texture_view *texture;
    ce_sheet_info info;
    int margin, spacing;
    cei_resource *material; /* A sheet's default, pinned by it, or NULL. */
    /* Of a sheet that is cut from a proxy, which it pins. It then has no texture, and of `info`
     * only the cell's size as it was asked for. */
    cei_resource *proxy;
} cei_grid;

typedef struct cei_texture {
    cei_grid grid;
    /* Of a target, the size, the owner and the object are platform's, which sets them for each
     * frame. */
    ce_texture_view view;
    bool is_target;
    atomic_bool batched; /* Its batch has not uploaded all of it. */
    float scale;         /* Of a target that follows the window, and else zero. */
    cei_atlas_copy copy;
    cei_resources *resources;
    cei_resource *entry; /* Its own. */
    char label[];
} cei_texture;

static inline cei_texture *cei_texture_of(const ce_texture_view *view) {
    return (cei_texture *)(void *)((char *)view - offsetof(cei_texture, view));
}

/* `sampler` may be NULL for the texture's own. */
static inline ce_texture_binding cei_binding_of(const ce_texture_view *texture,
                                                const ce_sampler *sampler) {
    return (ce_texture_binding){texture,
                                sampler ? *sampler : (ce_sampler){texture->filter, texture->wrap}};
}

ce_result cei_sampler_check(ce_sampler sampler);
ce_result cei_texture_check_size(const cei_resources *resources, const ce_texture_view *shape);
ce_result cei_texture_check_uploaded(const cei_texture *texture);

/* Crops each texture that is larger than the renderer allows, and reports it as a problem. Call it
 * on platform as soon as the renderer has started. */
void cei_textures_crop_to_limit(cei_resources *resources);

/* The same as cei_texture_create() with NULL pixels, but that it stages none. */
ce_result cei_canvas_create(cei_resources *resources, const ce_texture_view *shape,
                            ce_texture *texture);

/* With a `scale`, the size in `shape` is zero. */
ce_result cei_target_create(cei_resources *resources, const ce_texture_view *shape, float scale,
                            ce_texture *texture);

/* As ce_texture_update(). */
ce_result cei_texture_update(cei_resources *resources, ce_texture texture, ce_region region,
                             const uint8_t *pixels);

/* Gives a pinned texture a copy in the sprite atlas, unless it has one or cannot have one. */
ce_result cei_texture_add_to_atlas(cei_texture *texture);

/* Brings that copy up to date after a change to the pixels. Platform. */
ce_result cei_texture_refresh_copy(const cei_texture *texture);

extern const cei_resource_type cei_texture_type;
extern const cei_resource_type cei_sheet_type;

/* Takes the label, size, format and sampler from `shape`. RGBA `pixels` have straight alpha, and
 * NULL gives a transparent texture, which never waits in a batch. */
ce_result cei_texture_create(cei_resources *resources, const ce_texture_view *shape,
                             const uint8_t *pixels, ce_texture *texture);

/* Replaces a region with rows that lie `pitch` bytes apart. Frames that are already published see
 * the change, so write only where none of them draws from. */
ce_result cei_texture_write(cei_resources *resources, ce_texture texture, ce_region region,
                            const uint8_t *pixels, size_t pitch);

ce_result cei_sheet_create(cei_table *table, ce_texture texture, const ce_sheet_desc *desc,
                           ce_sheet *sheet);

/* The grid of such a sheet on one version of its texture. It has no columns if no cell fits. */
cei_grid cei_grid_recut(const cei_grid *sheet, const cei_grid *whole);

ce_result cei_grid_get_info(cei_table *table, const cei_resource_type *type, uint64_t handle,
                            ce_sheet_info *info);

/* Whether `region` is not empty and lies within `width` by `height`. */
static inline bool cei_region_fits(ce_region region, int width, int height) {
    return region.x >= 0 && region.y >= 0 && region.width > 0 && region.height > 0 &&
           region.width <= width - region.x && region.height <= height - region.y;
}

#endif
