/* Textures and sheets in the resource table. Any thread may call all of it. */
#ifndef CEI_RESOURCE_TEXTURE_H
#define CEI_RESOURCE_TEXTURE_H

#include "resource/resources.h"

/* How the payload of both types begins. A texture is a grid of one cell. */
typedef struct cei_grid {
    const char *label;
    const ce_texture_view *texture;
    ce_sheet_info info;
    int margin, spacing;
} cei_grid;

extern const cei_resource_type cei_texture_type;
extern const cei_resource_type cei_sheet_type;

/* Takes the label, size, format and filter from `shape`. RGBA `pixels` have straight alpha, and
 * NULL gives a transparent texture. */
ce_result cei_texture_create(cei_resources *resources, const ce_texture_view *shape,
                             const uint8_t *pixels, ce_texture *texture);

/* Replaces a region with rows that lie `pitch` bytes apart. Frames that are already published see
 * the change, so write only where none of them draws from. */
ce_result cei_texture_write(cei_resources *resources, ce_texture texture, ce_region region,
                            const uint8_t *pixels, size_t pitch);

ce_result cei_sheet_create(cei_table *table, ce_texture texture, const ce_sheet_desc *desc,
                           ce_sheet *sheet);

ce_result cei_grid_get_info(cei_table *table, const cei_resource_type *type, uint64_t handle,
                            ce_sheet_info *info);

/* Whether `region` is not empty and lies within `width` by `height`. */
static inline bool cei_region_fits(ce_region region, int width, int height) {
    return region.x >= 0 && region.y >= 0 && region.width > 0 && region.height > 0 &&
           region.width <= width - region.x && region.height <= height - region.y;
}

#endif
