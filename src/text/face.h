/* One font of a font file in memory. Shaping uses the design's own unhinted metrics, so one layout
 * serves every size. */
#ifndef CEI_TEXT_FACE_H
#define CEI_TEXT_FACE_H

#include <ce/file.h>
#include <ce/font.h>
#include <ce/math.h>

#include "text/color_paint.h"

struct hb_font_t;

/* Lengths are in ems. Any thread may read it and shape with it. */
typedef struct cei_face {
    struct hb_font_t *shaper;
    double unit;            /* One step of the positions that `shaper` gives. */
    double ascent, descent; /* Each with half of the gap between lines. */
    double space_width;
    cei_paints paints;
    bool colored;
    bool installed;         /* It is the system's, so the game is not to blame for its faults. */
    uint8_t latin[256 / 8]; /* A bit for each of the first characters that it has. */

    cei_rasterizer *rasterizer; /* Under the text system's mutex. */
    ce_bytes content;           /* The file, if the face owns it. */

    /* These belong to cei_fonts. */
    uint32_t id; /* Never used again in its context. */
    size_t holders;
    struct cei_face *next, **link;

    char label[];
} cei_face;

/* Each of these borrows `allocator`. */

/* The font that is compiled into the library. */
ce_result cei_face_open_default(const ce_allocator *allocator, cei_face **face);

/* Takes `content` over, also when it fails. `desc` has a label, and its fallbacks do not count. */
ce_result cei_face_open(const ce_allocator *allocator, ce_bytes content, const ce_font_desc *desc,
                        cei_face **face);

/* Maps a file of the system. `index` is fontconfig's, so it may name a variable font's instance. */
ce_result cei_face_open_installed(const ce_allocator *allocator, const char *path, int index,
                                  cei_face **face);

void cei_face_close(const ce_allocator *allocator, cei_face *face);

/* Zero, the glyph that shows a box, if it lacks the character. */
uint32_t cei_face_glyph(const cei_face *face, uint32_t character);

/* The box around a glyph's ink, from its pen and with y down. It is a generous guess if the font
 * does not say. */
ce_rect cei_face_ink(const cei_face *face, uint32_t glyph);

static inline bool cei_face_has(const cei_face *face, uint32_t character) {
    if (character < 256) return face->latin[character / 8] >> character % 8 & 1;
    return cei_face_glyph(face, character) != 0;
}

static inline bool cei_face_has_all(const cei_face *face, const uint32_t *characters,
                                    size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!cei_face_has(face, characters[i])) return false;
    return true;
}

#endif
