/* Glyph bitmaps, packed on shelves in pages of coverage.
 *
 * No texel is written twice, so a published frame never sees a change. Room comes back only by
 * releasing whole pages, which live on for as long as a frame pins them. */
#ifndef CEI_TEXT_ATLAS_H
#define CEI_TEXT_ATLAS_H

#include "resource/resources.h"
#include "text/glyph_table.h"

enum {
    CEI_PAGE_SIDE = 1024, /* Every OpenGL 3.3 driver takes this. */
    CEI_SPARE_PAGES = 8,  /* Kept beyond those that recent frames account for. */
    CEI_PAGE_LIMIT = 256,
    CEI_SHELF_STEP = 4 /* The height of a shelf is a multiple of it. */
};

typedef struct cei_page {
    ce_texture texture; /* Null while the page is not in use. */
    uint32_t frame;     /* The last that drew from it. */
    uint32_t area;      /* The texels which that frame drew. */
} cei_page;

/* A row of glyphs, filled from the left. */
typedef struct cei_shelf {
    uint16_t page, y;
    uint16_t room; /* At its right. */
} cei_shelf;

/* Set `resources` in a zeroed one. */
typedef struct cei_atlas {
    cei_resources *resources;
    cei_glyph_table table;
    cei_page pages[CEI_PAGE_LIMIT];
    size_t page_count;
    uint16_t newest, room; /* The page where new shelves go, and the rows left at its bottom. */
    cei_shelf shelves[CEI_PAGE_SIDE / CEI_SHELF_STEP + 1]; /* The open one of each height. */

    uint32_t frame;
    size_t area;        /* The texels that this frame has drawn. */
    size_t recent_area; /* The most that a frame drew, fading with time. */
} cei_atlas;

void cei_atlas_deinit(cei_atlas *atlas);

/* Releases the least useful pages if there are far more than recent frames needed. */
void cei_atlas_begin_frame(cei_atlas *atlas);

/* Both count the glyph as drawn in this frame. It is valid until the next add or frame. */
const cei_atlas_glyph *cei_atlas_find(cei_atlas *atlas, cei_glyph_key key);
ce_result cei_atlas_add(cei_atlas *atlas, cei_glyph_key key, const cei_bitmap *bitmap,
                        const cei_atlas_glyph **glyph);

#endif
