#include "programs/picture.h"

#include "support/test.h"

#include <ce/testing.h>

ce_image picture_load(const char *path) {
    ce_image picture;
    assert_ok(ce_image_load(NULL, path, &picture));
    return picture;
}

uint32_t picture_color_at(const ce_image *picture, int x, int y) {
    const uint8_t *pixel = picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

ce_region picture_find(const ce_image *picture, uint32_t color) {
    int left = picture->width;
    int right = -1;
    int top = -1;
    int bottom = -1;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            if (picture_color_at(picture, x, y) != color) continue;
            if (x < left) left = x;
            if (x > right) right = x;
            if (top < 0) top = y;
            bottom = y;
        }
    }
    return top < 0 ? (ce_region){0} : (ce_region){left, top, right - left + 1, bottom - top + 1};
}

static void assert_within(const ce_image *picture, ce_region region) {
    assert_true(region.x >= 0 && region.x + region.width <= picture->width);
    assert_true(region.y >= 0 && region.y + region.height <= picture->height);
}

int picture_count(const ce_image *picture, ce_region region, uint32_t color) {
    assert_within(picture, region);
    int count = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            count += picture_color_at(picture, x, y) == color;
    return count;
}

uint64_t picture_hash(const ce_image *picture, ce_region region) {
    assert_within(picture, region);
    uint64_t hash = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            hash = hash * 1099511628211U + picture_color_at(picture, x, y);
    return hash;
}

int picture_difference(const ce_image *first, const ce_image *second) {
    ce_image_difference difference;
    assert_ok(ce_image_compare(first, second, 0, &difference));
    return difference.pixels;
}
