/** @file
 * Loading fonts. Cadence reads TrueType, OpenType and WOFF files, and bitmap fonts as BMFont, BDF,
 * PCF, OTB or a grid of glyphs in an image. The format is detected from the file's content.
 *
 * Any thread may create or release a font. A released handle becomes stale at once, but the layouts
 * and fonts that were made with it keep working. In a text style, the null handle means the
 * built-in DejaVu Sans.
 *
 * Each grapheme is drawn with the first font that covers all of it. The order is the font itself,
 * its fallbacks, the built-in font, and then the system's fonts. An emoji uses the first of those
 * fonts that has it in colour.
 *
 * A pixel font is not smoothed. It is laid out on its own pixel grid, and enlarged like a pixel art
 * sprite. Its pixels are all the same size when the style's size, times the camera's scale, is a
 * whole multiple of its `pixel_size`, so round a menu's text sizes to such a multiple. The one
 * exception is text that is smaller on the screen than `pixel_size`, which is smoothed so that no
 * stroke disappears. */
#ifndef CE_FONT_H
#define CE_FONT_H

#include <ce/file.h>

CE_EXTERN_C_BEGIN

typedef struct ce_font {
    uint64_t id;
} ce_font;

/** The maximum number of fallbacks in a font, including the fallbacks of its fallbacks. */
#define CE_FONT_FALLBACK_LIMIT 31

/** The maximum size of a font file, in bytes. */
#define CE_FONT_SIZE_LIMIT ((size_t)256 << 20)

/** The limits of a bitmap font. Exceeding one gives CE_ERROR_LIMIT. */
enum {
    CE_BITMAP_FONT_GLYPH_LIMIT = 65000,
    CE_BITMAP_FONT_KERNING_LIMIT = 1 << 20,
    CE_BITMAP_FONT_PAGE_LIMIT = 256,
    CE_BITMAP_FONT_PAGE_PIXEL_LIMIT = 1 << 28,  /**< The total over all pages. */
    CE_BITMAP_FONT_GLYPH_PIXEL_LIMIT = 1 << 26, /**< The total over all glyphs. */
    CE_BITMAP_FONT_SIDE_LIMIT = 1024            /**< The longest side of a glyph. */
};

/** The maximum pixels per em of a pixel font or a bitmap font. */
#define CE_FONT_PIXEL_SIZE_LIMIT 512

/** Set `pixel_size` to this to draw a font smoothly, even if it looks like a pixel font. */
#define CE_FONT_SMOOTH (-1)

/** Describes how to cut an image into glyphs. Cells are counted row by row, and the height of a
 * cell is one em. */
typedef struct ce_font_grid {
    int cell_width, cell_height; /**< Required if the font file is an image. */
    int margin, spacing;         /**< As in ce_sheet_desc. */
    /** The characters in UTF-8, one for each cell. A line break skips to the next row. The default
     * is ASCII, starting with the space. */
    const char *characters;
    /** The cell of the first character. Use 32 if the image starts at character code 0. */
    int first_cell;
    /** The number of pixel rows in a cell that lie above the baseline. By default the baseline is
     * at the bottom of the font's "H". */
    int baseline;
    /** Makes each glyph as wide as its visible pixels plus one, instead of as wide as its cell. */
    bool proportional;
} ce_font_grid;

typedef struct ce_font_desc {
    const char *label; /**< The font's name in error messages. The default is the file's path. */
    int index; /**< Selects a font in a collection, from 0. ce_font_find() does not use it. */
    /** The weight, up to 1000, where 400 is regular and 700 is bold. It applies to ce_font_find(),
     * where the default is 400, and to a variable font file, where the default is the font's own
     * weight. */
    int weight;
    bool italic; /**< Like `weight`, this applies to ce_font_find() and to a variable font file. */
    /** The fonts to try, in order, for characters that this font lacks. Each brings its own
     * fallbacks. */
    const ce_font *fallbacks;
    size_t fallback_count;

    /** Draws the font and its fallbacks without smoothing, as a pixel font with this many pixels
     * per em. If it is zero, a font that is made of square pixels is detected automatically. A
     * bitmap font keeps its own size. An OTB file uses the nearest size that it contains, or its
     * smallest size by default. */
    int pixel_size;
    /** The font for bold spans. Without one, bold uses a variable font's weight axis or thickens
     * the strokes. */
    ce_font bold;
    ce_font_grid grid; /**< Used if the font file is an image. */
    /** If set, every file, such as the pages of a BMFont, is read through this function instead of
     * from the asset folder. Pass the `read` and `self` of a ce_file_source. */
    ce_result (*read)(void *self, const ce_allocator *allocator, const char *path, size_t limit,
                      ce_bytes *bytes);
    void *self;
} ce_font_desc;

/** Loads a font file and any pages that it refers to. A relative path starts in the context's asset
 * folder. Returns CE_ERROR_FORMAT if the file is damaged or is not a font. */
ce_result ce_font_load(ce_context *context, const char *path, const ce_font_desc *desc,
                       ce_font *font);

/** Creates a font from the bytes of a font file, which are copied. Nothing is read from the disk,
 * so a BMFont needs `read` to load its pages. The pages' paths start in the folder of `label`. */
ce_result ce_font_decode(ce_context *context, const void *bytes, size_t size,
                         const ce_font_desc *desc, ce_font *font);

/** Opens an installed font by its family, such as "Noto Serif", choosing the nearest weight and
 * slant. The families "sans-serif", "serif", "monospace" and "emoji" select the system's own
 * choice. Returns CE_ERROR_NOT_FOUND if any other family is not installed. */
ce_result ce_font_find(ce_context *context, const char *family, const ce_font_desc *desc,
                       ce_font *font);

typedef enum ce_built_in_font {
    CE_FONT_SANS, /**< DejaVu Sans, which the null handle also selects. */
    CE_FONT_PIXEL /**< A pixel font for the Latin alphabets of Europe, including their accents. */
} ce_built_in_font;

/** The `pixel_size` of CE_FONT_PIXEL, which is also its line height. Its capitals are 7 pixels
 * high. */
#define CE_PIXEL_FONT_SIZE 12

/** Opens a font that is built into the library. `desc` may be NULL. */
ce_result ce_font_built_in(ce_context *context, ce_built_in_font which, const ce_font_desc *desc,
                           ce_font *font);

typedef struct ce_font_info {
    int pixel_size; /**< The pixels per em of a pixel font, or zero for any other font. */
    /** The text size at which one pixel of a pixel font or a bitmap font covers one unit. It is
     * zero for any other font. */
    int natural_size;
} ce_font_info;

/** Gets information about a font. The result is all zero for the null handle, and for a font that
 * is still loading. */
ce_result ce_font_get_info(ce_context *context, ce_font font, ce_font_info *info);

/** Releases a font. Does nothing for the null handle. */
ce_result ce_font_release(ce_context *context, ce_font font);

CE_EXTERN_C_END

#endif
