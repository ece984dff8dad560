/* Turns glyphs into coverage, with FreeType. */
#ifndef CEI_TEXT_RASTERIZER_H
#define CEI_TEXT_RASTERIZER_H

#include <ce/allocator.h>

#include "text/font.h"

enum {
    CEI_SUBPIXELS = 4 /* The steps in a pixel, for the size and the shift of a glyph. */
};

/* All that decides a glyph's pixels. */
typedef struct cei_glyph_key {
    uint32_t id;
    uint16_t size;  /* The em in subpixels, one pixel at least. */
    uint16_t shift; /* To the right, in subpixels. */
} cei_glyph_key;

typedef struct cei_bitmap {
    const uint8_t *pixels; /* Top row first. */
    size_t pitch;
    int width, height; /* Zero for a glyph with no ink. */
    int left, top;     /* Its corner, from the pen. y points down. */
} cei_bitmap;

typedef struct cei_rasterizer cei_rasterizer;

/* It borrows `allocator` and the font's bytes. FreeType starts with the first glyph. */
ce_result cei_rasterizer_create(const ce_allocator *allocator, const cei_font *font,
                                cei_rasterizer **rasterizer);

/* NULL does nothing. */
void cei_rasterizer_destroy(cei_rasterizer *rasterizer);

/* `bitmap` is valid until the next call. */
ce_result cei_rasterize(cei_rasterizer *rasterizer, cei_glyph_key key, cei_bitmap *bitmap);

#endif
