/** @file
 * Images in main memory: decoding PNG, JPEG, GIF, BMP, TGA and Aseprite files, editing pixels, and
 * saving PNG files. These functions are callable from any thread. */
#ifndef CE_IMAGE_H
#define CE_IMAGE_H

#include <ce/allocator.h>
#include <ce/math.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** The maximum width and height of an image or a texture, in pixels. */
#define CE_IMAGE_MAX_SIDE 16384

/** The maximum size of an image file, in bytes. The largest image takes 1 GiB uncompressed. */
#define CE_IMAGE_FILE_LIMIT (1280 << 20)

/** An image as rows of RGBA bytes, top row first, with no padding. The colours are sRGB with
 * straight alpha. */
typedef struct ce_image {
    int width, height;
    uint8_t *pixels;
    /** The allocator that owns the pixels, if a function in this header made the image. */
    ce_allocator allocator;
} ce_image;

/** Decodes the bytes of an image file, and detects the format from the content. `label` names the
 * data in error messages, and may be NULL. EXIF orientation is applied, but colour profiles and
 * gamma are not. An animated PNG gives its still image, and a GIF or an Aseprite file gives its
 * first frame.
 *
 * Returns CE_ERROR_FORMAT if the data is damaged, truncated or in another format. Returns
 * CE_ERROR_LIMIT if a side is over CE_IMAGE_MAX_SIDE, the data is over 1280 MiB, or another limit
 * in docs/images.md is exceeded. On failure, `image` is zeroed. */
ce_result ce_image_decode(const ce_allocator *allocator, const void *bytes, size_t size,
                          const char *label, ce_image *image);

/** Reads a file and decodes it with ce_image_decode(). A relative path starts in the working
 * directory, so use ce_asset_read_image() for the asset folder. Returns CE_ERROR_NOT_FOUND if the
 * file does not exist. */
ce_result ce_image_load(const ce_allocator *allocator, const char *path, ce_image *image);

/** Saves an image as an RGBA PNG file, atomically like ce_file_write(). Working memory comes from
 * the image's allocator. */
ce_result ce_image_save_png(const ce_image *image, const char *path);

/* Making and editing images. ce_image_create(), ce_image_crop() and ce_image_scale() each make a
 * new image, which you free with ce_image_free(). On failure the new image is zeroed. A side of
 * zero or less gives CE_ERROR_ARGUMENT, and a side over CE_IMAGE_MAX_SIDE gives CE_ERROR_LIMIT. */

/** Creates an image that is filled with one colour. `allocator` may be NULL. */
ce_result ce_image_create(const ce_allocator *allocator, int width, int height, ce_color color,
                          ce_image *image);

/** Creates a copy of a region of `source`, using the source's allocator. Any part of the region
 * that lies outside the source is transparent. A region that is all zero copies the whole source.
 */
ce_result ce_image_crop(const ce_image *source, ce_region region, ce_image *image);

typedef enum ce_image_filter {
    /** Blends neighbouring pixels, weighted by their alpha. When shrinking, every source pixel
     * contributes. */
    CE_IMAGE_SMOOTH,
    CE_IMAGE_NEAREST /**< For pixel art. */
} ce_image_filter;

/** Creates a resized copy of `source`, using the source's allocator. */
ce_result ce_image_scale(const ce_image *source, int width, int height, ce_image_filter filter,
                         ce_image *image);

typedef enum ce_blit {
    CE_BLIT_OVER,   /**< Blends the source over the existing pixels, using the source's alpha. */
    CE_BLIT_REPLACE /**< Copies the pixels, including their alpha. */
} ce_blit;

/** Draws a region of `source` onto `image`, with the region's top left corner at (x, y). A region
 * that is all zero means the whole source. Pixels outside either image are skipped. `source` and
 * `image` may be the same image. */
ce_result ce_image_blit(ce_image *image, int x, int y, const ce_image *source, ce_region region,
                        ce_blit how);

/** Frees an image that a function in this header made, and zeroes it. It is safe to free a zeroed
 * image again. */
void ce_image_free(ce_image *image);

CE_EXTERN_C_END

#endif
