/* Finding things in pictures by their colours. */
#ifndef TEST_PROGRAMS_PICTURE_H
#define TEST_PROGRAMS_PICTURE_H

#include <ce/ce.h>

/* Colours that only one thing in First Game's art has. */
enum {
    COLOR_FOX = 0xffab57, /* Its forehead, which shows from every side. */
    COLOR_SIGN = 0xc98f55,
    COLOR_STAR = 0x9c5433,
    COLOR_PANEL = 0x2b2545
};

/* The sign's colour spans this many pixels of the art. */
enum {
    SIGN_WIDTH = 14,
    SIGN_HEIGHT = 3
};

/* Free it with ce_image_free(). */
ce_image picture_load(const char *path);

uint32_t picture_color_at(const ce_image *picture, int x, int y);

/* The smallest region with all pixels of the colour 0xRRGGBB. All zero if there are none. */
ce_region picture_find(const ce_image *picture, uint32_t color);

int picture_count(const ce_image *picture, ce_region region, uint32_t color);

uint64_t picture_hash(const ce_image *picture, ce_region region);

/* How many pixels differ between two pictures of one size. */
int picture_difference(const ce_image *first, const ce_image *second);

#endif
