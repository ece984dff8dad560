#include "resource/image/pixels.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

ce_result cei_image_set_size(ce_image *image, int64_t width, int64_t height) {
    if (width < 1 || height < 1)
        return ce_fail(CE_ERROR_FORMAT, "its header gives a size of %" PRId64 "x%" PRId64, width,
                       height);
    if (width > CE_IMAGE_MAX_SIDE || height > CE_IMAGE_MAX_SIDE)
        return ce_fail(CE_ERROR_LIMIT,
                       "it has %" PRId64 "x%" PRId64 " pixels, and the limit is %d a side", width,
                       height, CE_IMAGE_MAX_SIDE);
    image->width = (int)width;
    image->height = (int)height;
    return CE_OK;
}

ce_result cei_image_allocate(ce_image *image) {
    image->pixels = ce_resize(&image->allocator, NULL, 4 * cei_image_pixel_count(image));
    return image->pixels ? CE_OK : CE_ERROR_MEMORY;
}

ce_result cei_image_apply_palette(ce_image *image, const cei_palette *palette, unsigned shift) {
    const uint8_t *end = image->pixels + 4 * cei_image_pixel_count(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        const size_t index = (size_t)pixel[0] >> shift;
        if (index >= palette->count)
            return ce_fail(CE_ERROR_FORMAT, "a pixel has a colour that is not in the palette");
        memcpy(pixel, palette->colors[index], 4);
    }
    return CE_OK;
}

ce_result cei_image_orient(ce_image *image, cei_orientation orientation) {
    if (!orientation.mirror_x && !orientation.mirror_y && !orientation.transpose) return CE_OK;
    ce_image upright = *image;
    if (orientation.transpose) {
        upright.width = image->height;
        upright.height = image->width;
    }
    CE_TRY(cei_image_allocate(&upright));

    const size_t width = (size_t)image->width;
    const size_t height = (size_t)image->height;
    for (size_t y = 0; y < height; y++) {
        const size_t row = orientation.mirror_y ? height - 1 - y : y;
        for (size_t x = 0; x < width; x++) {
            const size_t column = orientation.mirror_x ? width - 1 - x : x;
            const size_t to = orientation.transpose ? column * height + row : row * width + column;
            memcpy(upright.pixels + 4 * to, image->pixels + 4 * (y * width + x), 4);
        }
    }
    ce_free(&image->allocator, image->pixels);
    *image = upright;
    return CE_OK;
}
