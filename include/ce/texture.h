/** @file
 * Textures and sprite sheets, and the rules that all resources share.
 *
 * Any thread may create or release a resource. Creating one copies its data, and gives a handle
 * that you can draw at once. A released handle becomes stale at once, but frames that already use
 * the resource still draw it. The end of the run frees any resources that are left. After that,
 * creating fails and releasing does nothing.
 *
 * Zero is the null handle. The values of other handles depend on GPU timing, so never sort by them,
 * hash them or save them. */
#ifndef CE_TEXTURE_H
#define CE_TEXTURE_H

#include <ce/image.h>
#include <ce/math.h>

CE_EXTERN_C_BEGIN

typedef struct ce_texture {
    uint64_t id;
} ce_texture;

/** A texture that is cut into a grid of cells. The cells are numbered from 0, row by row. */
typedef struct ce_sheet {
    uint64_t id;
} ce_sheet;

/** Describes how something is shaded. See material.h. */
typedef struct ce_material {
    uint64_t id;
} ce_material;

typedef enum ce_filter {
    CE_FILTER_NEAREST, /**< Enlarged pixel art stays crisp. */
    CE_FILTER_LINEAR,  /**< Smooth, for photographs and painted art. */
    CE_FILTER_MIPMAP   /**< Smooth, even when the texture is drawn much smaller. */
} ce_filter;

/** How a texture is sampled beyond its edges. */
typedef enum ce_wrap {
    CE_WRAP_CLAMP,
    CE_WRAP_REPEAT,
    CE_WRAP_MIRROR
} ce_wrap;

typedef struct ce_sampler {
    ce_filter filter;
    ce_wrap wrap;
} ce_sampler;

typedef struct ce_texture_desc {
    const char *label; /**< The texture's name in error messages. The default is the file's path. */
    ce_filter filter;
    ce_wrap wrap;
} ce_texture_desc;

typedef struct ce_sheet_desc {
    /** The sheet's name in error messages. The default is the texture's label. */
    const char *label;
    int cell_width, cell_height; /**< Zero means the whole width or height inside the margins. */
    int margin;                  /**< Pixels before the first column and the first row. */
    int spacing;                 /**< Pixels between cells. */
    /** The material for sprites that have none of their own. The sheet keeps it alive. */
    ce_material material;
} ce_sheet_desc;

typedef struct ce_sheet_info {
    int cell_width, cell_height;
    int columns, rows; /**< Only whole cells are counted. */
} ce_sheet_info;

/** Loads a texture from an image file. A relative path starts in the context's asset folder, which
 * by default is the executable's folder. */
ce_result ce_texture_load(ce_context *context, const char *path, const ce_texture_desc *desc,
                          ce_texture *texture);

/** Creates a texture from the bytes of an image file. */
ce_result ce_texture_decode(ce_context *context, const void *bytes, size_t size,
                            const ce_texture_desc *desc, ce_texture *texture);

/** Creates a texture from a copy of an image's pixels. The image's allocator is not used. */
ce_result ce_texture_create(ce_context *context, const ce_image *image, const ce_texture_desc *desc,
                            ce_texture *texture);

/** Copies `image` into the texture, with its top left corner at (`x`, `y`). The change is visible
 * from the next frame that is published. Frames that are already published keep the old pixels for
 * as long as they are shown. */
ce_result ce_texture_update(ce_context *context, ce_texture texture, int x, int y,
                            const ce_image *image);

/** Gets a texture's size in pixels. The size is zero for a target that follows the window. */
ce_result ce_texture_get_size(ce_context *context, ce_texture texture, ce_vec2 *size);

/** Releases a texture. It does nothing for the null handle, so cleanup code needs no checks. */
ce_result ce_texture_release(ce_context *context, ce_texture texture);

/** Creates a sheet by cutting a texture into cells. The sheet keeps the texture alive, so you may
 * release the texture. */
ce_result ce_sheet_create(ce_context *context, ce_texture texture, const ce_sheet_desc *desc,
                          ce_sheet *sheet);

/** Loads an image file and cuts it into cells. The texture is loaded as by ce_texture_load() with
 * no descriptor. */
ce_result ce_sheet_load(ce_context *context, const char *path, const ce_sheet_desc *desc,
                        ce_sheet *sheet);

/** Gets a sheet's cell size and its numbers of columns and rows. */
ce_result ce_sheet_get_info(ce_context *context, ce_sheet sheet, ce_sheet_info *info);

/** Releases a sheet. Does nothing for the null handle. */
ce_result ce_sheet_release(ce_context *context, ce_sheet sheet);

CE_EXTERN_C_END

#endif
