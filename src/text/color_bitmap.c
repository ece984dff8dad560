#include "text/color_bitmap.h"

#include <math.h>

cei_bitmap cei_color_bitmap_scaled(const cei_bitmap *source, double scale) {
    const int left = (int)floor(source->left * scale), top = (int)floor(source->top * scale);
    const int width = (int)ceil((source->left + source->width) * scale) - left;
    const int height = (int)ceil((source->top + source->height) * scale) - top;
    return (cei_bitmap){NULL, 4 * (size_t)width, width, height, left, top, true};
}

/* The stretch of source pixels that one new pixel averages. It is never less than a pixel wide,
 * which makes enlarging bilinear. */
typedef struct footprint {
    double from, to;
    int first, end; /* The pixels of the source that it touches. */
} footprint;

static footprint footprint_of(int pixel, double scale, int source_corner, int source_size) {
    const double centre = (pixel + 0.5) / scale - source_corner;
    const double reach = fmax(0.5 / scale, 0.5);
    return (footprint){centre - reach, centre + reach, (int)fmax(floor(centre - reach), 0),
                       (int)fmin(ceil(centre + reach), source_size)};
}

static double weight_of(const footprint *area, int pixel) {
    const double from = pixel > area->from ? pixel : area->from;
    const double to = pixel + 1 < area->to ? pixel + 1 : area->to;
    return (to - from) / (area->to - area->from);
}

static void average(const cei_bitmap *source, const footprint *across, const footprint *down,
                    uint8_t *rgba) {
    double bgra[4] = {0};
    for (int y = down->first; y < down->end; y++) {
        const uint8_t *row = source->pixels + (size_t)y * source->pitch;
        for (int x = across->first; x < across->end; x++) {
            const double weight = weight_of(across, x) * weight_of(down, y);
            for (int i = 0; i < 4; i++) bgra[i] += weight * row[4 * x + i];
        }
    }
    for (int i = 0; i < 3; i++)
        rgba[i] = (uint8_t)(bgra[3] > 0 ? fmin(255 * bgra[2 - i] / bgra[3] + 0.5, 255) : 0);
    rgba[3] = (uint8_t)fmin(bgra[3] + 0.5, 255);
}

void cei_color_bitmap_fill(const cei_bitmap *source, double scale, uint8_t *pixels) {
    const cei_bitmap scaled = cei_color_bitmap_scaled(source, scale);
    for (int y = 0; y < scaled.height; y++) {
        const footprint down = footprint_of(scaled.top + y, scale, source->top, source->height);
        for (int x = 0; x < scaled.width; x++, pixels += 4) {
            const footprint across =
                footprint_of(scaled.left + x, scale, source->left, source->width);
            average(source, &across, &down, pixels);
        }
    }
}
