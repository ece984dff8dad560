/** @file
 * Pixels in main memory: decoding PNG, JPEG, BMP and TGA, and saving PNG. Any thread. */
#ifndef CE_IMAGE_H
#define CE_IMAGE_H

#include <ce/allocator.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** The most pixels along one side of an image or a texture. */
#define CE_IMAGE_MAX_SIDE 16384

/** Rows of RGBA bytes, top row first, with no padding: sRGB with straight alpha. */
typedef struct ce_image {
    int width, height;
    uint8_t *pixels;
    ce_allocator allocator; /**< Owns the pixels of a decoded image. */
} ce_image;

/** Decodes a file's bytes, whose content tells the format. `label` names them in errors and may be
 * NULL. On failure `image` is zeroed. */
ce_result ce_image_decode(const ce_allocator *allocator, const void *bytes, size_t size,
                          const char *label, ce_image *image);

/** Reads and decodes a file. A relative path starts at the working directory. */
ce_result ce_image_load(const ce_allocator *allocator, const char *path, ce_image *image);

/** Saves a PNG file in the way of ce_file_write(). */
ce_result ce_image_save_png(const ce_image *image, const char *path);

/** Frees a decoded image and zeroes it. A zeroed image may be freed again. */
void ce_image_free(ce_image *image);

CE_EXTERN_C_END

#endif
