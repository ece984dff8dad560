#include "text/pieces.h"

#include "base/memory.h"
#include "text/lookups.h"

#include <hb.h>

#include <string.h>

enum {
    NODE_BITS = 14,
    NODE_COUNT = 1 << NODE_BITS,
    GLYPH_COUNT = NODE_COUNT / 2,
    KIND_COUNT = 64,
    END_OF_TEXT = 0 /* A control character, so no unit of the text. */
};

/* A trie over units, in a hash table. A node's name is its place, and roots are named past the
 * table's end. A piece is kept at the node of the unit that follows it. */
typedef struct node {
    uint32_t key; /* Its parent's name plus one, and its unit. Zero if the place is free. */
    uint16_t first_glyph, glyph_count;
} node;

typedef struct known_kind {
    uint32_t face_id, script;
    hb_language_t language;
    bool usable;
} known_kind;

struct cei_pieces {
    node nodes[NODE_COUNT];
    cei_shaped_glyph glyphs[GLYPH_COUNT]; /* Their clusters count from their piece's start. */
    known_kind kinds[KIND_COUNT];
    size_t node_count, glyph_count, kind_count;
    uint32_t root; /* Of the chosen kind's first pieces. The next name is that of its others. */
};

cei_pieces *cei_pieces_create(const ce_allocator *allocator) {
    return ce_allocate(allocator, sizeof(cei_pieces));
}

static void forget_pieces(cei_pieces *pieces) {
    memset(pieces->nodes, 0, sizeof pieces->nodes);
    pieces->node_count = pieces->glyph_count = 0;
}

/* The shapers of other scripts work on syllables or joining, beyond what the flags tell. */
static bool has_default_shaper(uint32_t script) {
    return script == HB_SCRIPT_LATIN || script == HB_SCRIPT_COMMON ||
           script == HB_SCRIPT_CYRILLIC || script == HB_SCRIPT_GREEK || script == HB_SCRIPT_HAN ||
           script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA;
}

static size_t find_kind(cei_pieces *pieces, cei_piece_kind kind) {
    for (size_t i = 0; i < pieces->kind_count; i++) {
        const known_kind *known = &pieces->kinds[i];
        if (known->face_id == kind.face->id && known->script == kind.script &&
            known->language == kind.language)
            return i;
    }
    if (pieces->kind_count == KIND_COUNT) {
        forget_pieces(pieces);
        pieces->kind_count = 0;
    }
    const hb_segment_properties_t properties = {.direction = HB_DIRECTION_LTR,
                                                .script = (hb_script_t)kind.script,
                                                .language = kind.language};
    pieces->kinds[pieces->kind_count] =
        (known_kind){kind.face->id, kind.script, kind.language,
                     cei_lookups_are_all_flagged(kind.face, &properties)};
    return pieces->kind_count++;
}

bool cei_pieces_choose(cei_pieces *pieces, cei_piece_kind kind) {
    if (!has_default_shaper(kind.script)) return false;
    const size_t index = find_kind(pieces, kind);
    pieces->root = (uint32_t)(NODE_COUNT + 2 * index);
    return pieces->kinds[index].usable;
}

static uint32_t key_of(uint32_t parent, const uint16_t *units, int32_t unit, int32_t end) {
    return (parent + 1) << 16 | (unit < end ? units[unit] : END_OF_TEXT);
}

/* The node's place, or the free one where it would go. */
static uint32_t place_of(const cei_pieces *pieces, uint32_t key) {
    uint32_t place = key * UINT32_C(0x9E3779B1) >> (32 - NODE_BITS);
    while (pieces->nodes[place].key != key && pieces->nodes[place].key != 0)
        place = (place + 1) % NODE_COUNT;
    return place;
}

size_t cei_pieces_assemble(const cei_pieces *pieces, const uint16_t *units, int32_t start,
                           int32_t end, cei_shaped_glyph *glyphs) {
    size_t count = 0;
    uint32_t name = pieces->root;
    for (int32_t unit = start; start < end;) {
        name = place_of(pieces, key_of(name, units, unit, end));
        const node *found = &pieces->nodes[name];
        if (found->key == 0 || count + found->glyph_count > CEI_PIECES_MOST_GLYPHS) return 0;
        if (found->glyph_count == 0) {
            unit++;
            continue;
        }
        for (size_t i = 0; i < found->glyph_count; i++) {
            glyphs[count] = pieces->glyphs[found->first_glyph + i];
            glyphs[count++].cluster += start;
        }
        start = unit;
        name = pieces->root + 1;
    }
    return count;
}

/* The node for the piece from `from` to `to`, in a text that ends at `end`. */
static node *add_path(cei_pieces *pieces, uint32_t name, const uint16_t *units, int32_t from,
                      int32_t to, int32_t end) {
    for (int32_t unit = from; unit <= to; unit++) {
        const uint32_t key = key_of(name, units, unit, end);
        name = place_of(pieces, key);
        pieces->node_count += pieces->nodes[name].key == 0;
        pieces->nodes[name].key = key;
    }
    return &pieces->nodes[name];
}

static bool starts_piece(const cei_shaped_glyph *glyph) {
    return glyph->cluster != glyph[-1].cluster && !(glyph->flags & HB_GLYPH_FLAG_UNSAFE_TO_CONCAT);
}

void cei_pieces_learn(cei_pieces *pieces, const uint16_t *units, int32_t start, int32_t end,
                      const cei_shaped_glyph *glyphs, size_t count) {
    if (count > CEI_PIECES_MOST_GLYPHS) return;
    if (pieces->node_count + 2 * (size_t)(end - start) > NODE_COUNT / 2 ||
        pieces->glyph_count + count > GLYPH_COUNT)
        forget_pieces(pieces);
    for (size_t first = 0, last = 1; first < count; first = last++) {
        while (last < count && !starts_piece(&glyphs[last])) last++;
        const int32_t to = last < count ? glyphs[last].cluster : end;
        node *piece = add_path(pieces, pieces->root + (first > 0), units, start, to, end);
        if (piece->glyph_count == 0) {
            piece->first_glyph = (uint16_t)pieces->glyph_count;
            piece->glyph_count = (uint16_t)(last - first);
            for (size_t i = first; i < last; i++) {
                pieces->glyphs[pieces->glyph_count] = glyphs[i];
                pieces->glyphs[pieces->glyph_count++].cluster -= start;
            }
        }
        start = to;
    }
}
