/** @file
 * Fonts: TrueType and OpenType files, and collections of them.
 *
 * Any thread may create or release them. A released handle is stale at once, and the layouts and
 * fonts that were made with it stay whole. In a style, the null handle is the built-in DejaVu Sans.
 *
 * Each grapheme takes the first font that has all of it: the font itself, its fallbacks, the
 * built-in font, then the system's fonts. An emoji takes the first such font that has colour. */
#ifndef CE_FONT_H
#define CE_FONT_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_font {
    uint64_t id;
} ce_font;

/** The most fallbacks that a font has, with those of its fallbacks. */
#define CE_FONT_FALLBACK_LIMIT 31

/** The most bytes of a font file. */
#define CE_FONT_SIZE_LIMIT ((size_t)256 << 20)

typedef struct ce_font_desc {
    const char *label; /**< Names it in errors. A file's path is the default. */
    int index;         /**< Which font of a collection, from 0. Not for ce_font_find(). */
    /** For ce_font_find() and for a variable font's file: up to 1000, where 400 is regular and 700
     * is bold. The default is 400 for the first, and the font's own for the second. */
    int weight;
    bool italic; /**< For the same two. */
    /** Tried in order, each with its own fallbacks, for what the font lacks. */
    const ce_font *fallbacks;
    size_t fallback_count;
} ce_font_desc;

/** Loads a font file. A relative path starts at the context's asset folder. A file that is damaged
 * or is no font is CE_ERROR_FORMAT. */
ce_result ce_font_load(ce_context *context, const char *path, const ce_font_desc *desc,
                       ce_font *font);

/** Copies the bytes of a font file. */
ce_result ce_font_decode(ce_context *context, const void *bytes, size_t size,
                         const ce_font_desc *desc, ce_font *font);

/** Opens the installed font of a family, such as "Noto Serif", that is nearest in weight and slant.
 * "sans-serif", "serif", "monospace" and "emoji" give the system's choice. Any other family that is
 * not installed is CE_ERROR_NOT_FOUND. */
ce_result ce_font_find(ce_context *context, const char *family, const ce_font_desc *desc,
                       ce_font *font);

/** Gives the font up. Releasing the null handle does nothing. */
ce_result ce_font_release(ce_context *context, ce_font font);

CE_EXTERN_C_END

#endif
