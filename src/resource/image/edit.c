#include "base/check.h"
#include "base/memory.h"
#include "resource/image/pixels.h"

#include <math.h>
#include <string.h>

static ce_result check_size(int width, int height) {
    if (width > 0 && height > 0 && width <= CE_IMAGE_MAX_SIDE && height <= CE_IMAGE_MAX_SIDE)
        return CE_OK;
    return ce_fail(width > 0 && height > 0 ? CE_ERROR_LIMIT : CE_ERROR_ARGUMENT,
                   "an image cannot have %dx%d pixels: a side is from 1 to %d", width, height,
                   CE_IMAGE_MAX_SIDE);
}

static ce_result check_image(const ce_image *image) {
    CEI_REQUIRE(image);
    CEI_REQUIRE(image->pixels);
    return check_size(image->width, image->height);
}

ce_result ce_image_create(const ce_allocator *allocator, int width, int height, ce_color color,
                          ce_image *image) {
    CEI_REQUIRE(image);
    ce_image made = {width, height, NULL, allocator ? *allocator : (ce_allocator){0}};
    *image = (ce_image){0};
    CE_TRY(check_size(width, height));
    CE_TRY(cei_image_allocate(&made));
    for (size_t i = 0; i < cei_image_pixel_count(&made); i++)
        cei_image_pixel(&made, 0, 0)[i] = color;
    *image = made;
    return CE_OK;
}

/* Makes a transparent image that is to be filled from `source`. */
static ce_result create_for(const ce_image *source, int width, int height, ce_image *image) {
    CEI_REQUIRE(image);
    if (image == source)
        return ce_fail(CE_ERROR_ARGUMENT, "the new image cannot be its own source");
    *image = (ce_image){0};
    CE_TRY(check_image(source));
    return ce_image_create(&source->allocator, width, height, (ce_color){0}, image);
}

static ce_region or_whole(ce_region region, const ce_image *source) {
    const bool is_zero = (region.x | region.y | region.width | region.height) == 0;
    return is_zero ? (ce_region){0, 0, source->width, source->height} : region;
}

ce_result ce_image_crop(const ce_image *source, ce_region region, ce_image *image) {
    if (source) region = or_whole(region, source);
    CE_TRY(create_for(source, region.width, region.height, image));
    return ce_image_blit(image, 0, 0, source, region, CE_BLIT_REPLACE);
}

/* The pixels along one side of the source that make one of the result. Their weights fall evenly
 * from the centre, to zero at `reach`. */
typedef struct scale_window {
    double center, reach;
    int first, last;
} scale_window;

static scale_window window_of(int index, int size, int source_size) {
    const double step = (double)source_size / size;
    const double center = (index + 0.5) * step - 0.5, reach = fmax(step, 1);
    return (scale_window){center, reach, (int)fmax(floor(center - reach) + 1, 0),
                          (int)fmin(ceil(center + reach) - 1, source_size - 1)};
}

static double weight_in(scale_window window, int index) {
    return window.reach - fabs(index - window.center);
}

static ce_color mean_of(const ce_image *source, scale_window across, scale_window down) {
    double r = 0, g = 0, b = 0, alpha = 0, weights = 0;
    for (int y = down.first; y <= down.last; y++) {
        for (int x = across.first; x <= across.last; x++) {
            const ce_color color = *cei_image_pixel(source, x, y);
            const double weight = weight_in(across, x) * weight_in(down, y);
            const double ink = weight * color.a;
            r += ink * color.r;
            g += ink * color.g;
            b += ink * color.b;
            alpha += ink;
            weights += weight;
        }
    }
    if (alpha == 0) return (ce_color){0};
    return (ce_color){(uint8_t)lrint(r / alpha), (uint8_t)lrint(g / alpha),
                      (uint8_t)lrint(b / alpha), (uint8_t)lrint(alpha / weights)};
}

ce_result ce_image_scale(const ce_image *source, int width, int height, ce_image_filter filter,
                         ce_image *image) {
    CE_TRY(create_for(source, width, height, image));
    for (int y = 0; y < height; y++) {
        const scale_window down = window_of(y, height, source->height);
        const int nearest_y = (2 * y + 1) * source->height / (2 * height);
        for (int x = 0; x < width; x++) {
            *cei_image_pixel(image, x, y) =
                filter == CE_IMAGE_NEAREST
                    ? *cei_image_pixel(source, (2 * x + 1) * source->width / (2 * width), nearest_y)
                    : mean_of(source, window_of(x, width, source->width), down);
        }
    }
    return CE_OK;
}

/* One side of a blit, cut to both images. It is empty if its length is zero or less. */
typedef struct blit_side {
    int64_t to, from, length;
} blit_side;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static blit_side cut_blit(int to, int size, int from, int source_size, int length) {
    const int64_t skipped = -least(least(to, from), 0);
    const int64_t end = least(length, least((int64_t)size - to, (int64_t)source_size - from));
    return (blit_side){to + skipped, from + skipped, end - skipped};
}

static ce_color over(ce_color top, ce_color under) {
    return ce_color_lerp(under, (ce_color){top.r, top.g, top.b, 255}, (float)top.a / 255);
}

ce_result ce_image_blit(ce_image *image, int x, int y, const ce_image *source, ce_region region,
                        ce_blit how) {
    CE_TRY(check_image(image));
    CE_TRY(check_image(source));
    region = or_whole(region, source);
    const blit_side across = cut_blit(x, image->width, region.x, source->width, region.width);
    const blit_side down = cut_blit(y, image->height, region.y, source->height, region.height);
    /* Within one image, each pixel is read before it is written. */
    for (int64_t i = 0; i < down.length && across.length > 0; i++) {
        const int64_t row = down.to > down.from ? down.length - 1 - i : i;
        ce_color *to = cei_image_pixel(image, across.to, down.to + row);
        const ce_color *from = cei_image_pixel(source, across.from, down.from + row);
        if (how == CE_BLIT_REPLACE) {
            memmove(to, from, (size_t)across.length * sizeof *to);
            continue;
        }
        for (int64_t j = 0; j < across.length; j++) {
            const int64_t column = across.to > across.from ? across.length - 1 - j : j;
            to[column] = over(from[column], to[column]);
        }
    }
    return CE_OK;
}
