/* Scales a colour glyph, which FreeType gives as premultiplied BGRA at the font's own size. */
#ifndef CEI_TEXT_COLOR_BITMAP_H
#define CEI_TEXT_COLOR_BITMAP_H

#include "text/rasterizer.h"

/* The size and the place of `source` once it is scaled about the pen. It has no pixels. */
cei_bitmap cei_color_bitmap_scaled(const cei_bitmap *source, double scale);

/* Writes the pixels of that bitmap, as RGBA with straight alpha. */
void cei_color_bitmap_fill(const cei_bitmap *source, double scale, uint8_t *pixels);

#endif
