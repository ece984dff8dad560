/* Turns the glyphs of one face into bitmaps, with FreeType. */
#ifndef CEI_TEXT_RASTERIZER_H
#define CEI_TEXT_RASTERIZER_H

#include <ce/allocator.h>

#include "text/sfnt.h"

enum {
    CEI_SUBPIXELS = 4, /* The steps in a pixel, for the size, shift and outline of a glyph. */
    CEI_LARGEST_EM = 512,
    CEI_LARGEST_BITMAP_SIDE = 8190,
    CEI_LARGEST_BITMAP_AREA = 1 << 23
};

/* All that decides a glyph's pixels in one face. Lengths are in subpixels. */
typedef struct cei_glyph_shape {
    uint16_t id;
    uint16_t size;    /* The em, one pixel at least. */
    uint16_t shift;   /* To the right. */
    uint16_t outline; /* How far the shape is grown. A glyph in colour then has no ink. */
} cei_glyph_shape;

typedef struct cei_bitmap {
    const uint8_t *pixels; /* Top row first. */
    size_t pitch;
    int width, height; /* Zero for a glyph with no ink. */
    int left, top;     /* Its corner, from the pen. y points down. */
    bool colored;      /* RGBA with straight alpha, in place of coverage. */
} cei_bitmap;

typedef struct cei_rasterizer cei_rasterizer;

/* One font of a file, and the settings of a variable font's axes. */
typedef struct cei_font_choice {
    int index;
    struct {
        uint32_t tag;
        float value;
    } axes[2];
    unsigned axis_count;
} cei_font_choice;

/* It borrows `allocator` and the file. */
ce_result cei_rasterizer_create(const ce_allocator *allocator, cei_sfnt file,
                                cei_font_choice choice, cei_rasterizer **rasterizer);

/* NULL does nothing. */
void cei_rasterizer_destroy(cei_rasterizer *rasterizer);

/* Has FreeType open the font now, to learn if it can. Otherwise it does with the first glyph. */
ce_result cei_rasterizer_start(cei_rasterizer *rasterizer);

/* `bitmap` is valid until the next call. A damaged glyph is CE_ERROR_FORMAT. */
ce_result cei_rasterize(cei_rasterizer *rasterizer, cei_glyph_shape shape, cei_bitmap *bitmap);

#endif
