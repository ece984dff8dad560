/* Shapes short text from the pieces of text that was shaped before.
 *
 * HarfBuzz flags each cluster boundary that a rule of the font looked across. Between two unflagged
 * boundaries lies a piece whose glyphs owe nothing to its surroundings, so text that is made of
 * such pieces alone has exactly their glyphs. A piece is kept with the character that followed it,
 * and one from the start or the end of a text is only used there. */
#ifndef CEI_TEXT_PIECES_H
#define CEI_TEXT_PIECES_H

#include <ce/allocator.h>

#include "text/face.h"

struct hb_language_impl_t;

enum {
    CEI_PIECES_LONGEST_TEXT = 128, /* In units. */
    CEI_PIECES_MOST_GLYPHS = 2 * CEI_PIECES_LONGEST_TEXT
};

/* A glyph as HarfBuzz gives it, in the font's units. */
typedef struct cei_shaped_glyph {
    uint16_t id;
    uint16_t flags;  /* An hb_glyph_flags_t. */
    int32_t cluster; /* A unit of the paragraph. */
    int32_t advance, x_offset, y_offset;
} cei_shaped_glyph;

/* All that decides the glyphs of left-to-right text, beside its characters. */
typedef struct cei_piece_kind {
    const cei_face *face;
    uint32_t script;
    const struct hb_language_impl_t *language;
} cei_piece_kind;

typedef struct cei_pieces cei_pieces;

/* It is of a fixed size, and forgets everything when it is full. Free it with ce_free(). */
cei_pieces *cei_pieces_create(const ce_allocator *allocator);

/* Chooses the kind of text that the two calls below work on. False if it may not be pieced. */
bool cei_pieces_choose(cei_pieces *pieces, cei_piece_kind kind);

/* Both take the units from `start` to `end`, of which none is CEI_COMPLEX. */

/* Writes up to CEI_PIECES_MOST_GLYPHS and returns their count, or zero if a piece is unknown. */
size_t cei_pieces_assemble(const cei_pieces *pieces, const uint16_t *units, int32_t start,
                           int32_t end, cei_shaped_glyph *glyphs);

void cei_pieces_learn(cei_pieces *pieces, const uint16_t *units, int32_t start, int32_t end,
                      const cei_shaped_glyph *glyphs, size_t count);

#endif
