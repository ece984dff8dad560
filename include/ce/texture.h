/** @file
 * Textures and sprite sheets, and the rules that all resources share.
 *
 * Any thread may create or release a resource. Creation copies its data and gives a handle that can
 * be drawn at once. A released handle is stale at once, and frames that hold it still draw it. The
 * end of the run frees whatever is left; after that, creating fails and releasing does nothing.
 *
 * Zero is the null handle. Other values depend on GPU timing: never sort by, hash or save them. */
#ifndef CE_TEXTURE_H
#define CE_TEXTURE_H

#include <ce/image.h>
#include <ce/math.h>

CE_EXTERN_C_BEGIN

typedef struct ce_texture {
    uint64_t id;
} ce_texture;

/** A texture cut into a grid of cells, numbered from 0 along the rows. */
typedef struct ce_sheet {
    uint64_t id;
} ce_sheet;

/** How something is shaded: see material.h. */
typedef struct ce_material {
    uint64_t id;
} ce_material;

typedef enum ce_filter {
    CE_FILTER_NEAREST, /**< Enlarged pixel art stays crisp. */
    CE_FILTER_LINEAR,  /**< Smooth, for photographs and painted art. */
    CE_FILTER_MIPMAP   /**< Smooth, also when it is drawn much smaller. */
} ce_filter;

/** What lies beyond a texture's edges. */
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
    const char *label; /**< Names it in errors. A file's path is the default. */
    ce_filter filter;
    ce_wrap wrap;
} ce_texture_desc;

typedef struct ce_sheet_desc {
    const char *label;           /**< Names it in errors. The texture's label is the default. */
    int cell_width, cell_height; /**< Zero is the whole width or height within the margins. */
    int margin;                  /**< Pixels before the first column and the first row. */
    int spacing;                 /**< Pixels between cells. */
    ce_material material;        /**< For sprites that have none. The sheet keeps it alive. */
} ce_sheet_desc;

typedef struct ce_sheet_info {
    int cell_width, cell_height;
    int columns, rows; /**< Whole cells only. */
} ce_sheet_info;

/** Loads an image file. A relative path starts at the context's asset folder, which by default is
 * the executable's. */
ce_result ce_texture_load(ce_context *context, const char *path, const ce_texture_desc *desc,
                          ce_texture *texture);

/** Decodes the bytes of an image file. */
ce_result ce_texture_decode(ce_context *context, const void *bytes, size_t size,
                            const ce_texture_desc *desc, ce_texture *texture);

/** Copies pixels. The image's allocator is not used. */
ce_result ce_texture_create(ce_context *context, const ce_image *image, const ce_texture_desc *desc,
                            ce_texture *texture);

/** Replaces the pixels from (`x`, `y`) on with a copy of `image`. The change shows from the next
 * frame that is published; those already published keep the old pixels while they are shown. */
ce_result ce_texture_update(ce_context *context, ce_texture texture, int x, int y,
                            const ce_image *image);

/** The size in pixels. That of a target which follows the window is zero. */
ce_result ce_texture_get_size(ce_context *context, ce_texture texture, ce_vec2 *size);

/** Gives the texture up. Releasing the null handle does nothing, so cleanup needs no checks. */
ce_result ce_texture_release(ce_context *context, ce_texture texture);

/** Cuts a texture into cells. The sheet keeps the texture alive, so that may be released. */
ce_result ce_sheet_create(ce_context *context, ce_texture texture, const ce_sheet_desc *desc,
                          ce_sheet *sheet);

/** Loads an image file as ce_texture_load() does with no descriptor, and cuts it into cells. */
ce_result ce_sheet_load(ce_context *context, const char *path, const ce_sheet_desc *desc,
                        ce_sheet *sheet);

ce_result ce_sheet_get_info(ce_context *context, ce_sheet sheet, ce_sheet_info *info);

/** Gives the sheet up. Releasing the null handle does nothing. */
ce_result ce_sheet_release(ce_context *context, ce_sheet sheet);

CE_EXTERN_C_END

#endif
