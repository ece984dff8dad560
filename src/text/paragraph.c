#include "text/paragraph.h"

#include <hb.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <string.h>

enum {
    REPLACEMENT = 0xFFFD,

    /* ICU takes quadratic time over brackets that stay open. So it is given this many at a time,
     * with a margin of text on each side for context. */
    BRACKETS_AT_ONCE = 256,
    BIDI_MARGIN = 128,

    /* HarfBuzz takes quadratic time over a pile of marks, so long runs are cut. The longer a run
     * gets, the worse the place that will do. */
    CUT_AT_SPACE = 512,
    CUT_AT_BASE = 768,
    CUT_ANYWHERE = 1024
};

void cei_paragraph_deinit(cei_paragraph *paragraph) {
    if (paragraph->bidi) ubidi_close(paragraph->bidi);
    cei_free(paragraph->allocator, paragraph->units.items);
    cei_free(paragraph->allocator, paragraph->offsets.items);
    cei_free(paragraph->allocator, paragraph->levels.items);
    cei_free(paragraph->allocator, paragraph->runs.items);
    cei_free(paragraph->allocator, paragraph->run_levels.items);
    cei_free(paragraph->allocator, paragraph->order.items);
}

static bool is_line_end(UChar32 character) {
    const int32_t kind = u_getIntPropertyValue(character, UCHAR_LINE_BREAK);
    return kind == U_LB_LINE_FEED || kind == U_LB_CARRIAGE_RETURN || kind == U_LB_NEXT_LINE ||
           kind == U_LB_MANDATORY_BREAK;
}

static UChar32 next_utf8(const char *utf8, int32_t length, int32_t *offset) {
    UChar32 character = 0;
    U8_NEXT_OR_FFFD((const uint8_t *)utf8, *offset, length, character);
    return character;
}

static ce_result append(cei_paragraph *paragraph, UChar32 character, int32_t offset) {
    size_t count = paragraph->units.count;
    CE_TRY(CEI_RESERVE(paragraph->allocator, &paragraph->units, count + U16_MAX_LENGTH));
    CE_TRY(CEI_RESERVE(paragraph->allocator, &paragraph->offsets, count + U16_MAX_LENGTH));
    paragraph->offsets.items[count] = paragraph->offsets.items[count + 1] = (uint32_t)offset;
    U16_APPEND_UNSAFE(paragraph->units.items, count, character);
    paragraph->units.count = paragraph->offsets.count = count;
    return CE_OK;
}

static ce_result decode(cei_paragraph *paragraph, const char *utf8, int32_t length,
                        int32_t *offset) {
    while (*offset < length) {
        const int32_t start = *offset;
        UChar32 character = next_utf8(utf8, length, offset);
        if (is_line_end(character)) {
            if (character == '\r' && *offset < length && utf8[*offset] == '\n') ++*offset;
            paragraph->has_line_end = true;
            break;
        }
        if (character != '\t' && u_isISOControl(character)) character = REPLACEMENT;
        CE_TRY(append(paragraph, character, start));
    }
    return CE_OK;
}

/* Where the text that ICU may take at once ends. */
static int32_t end_of_piece(const uint16_t *units, int32_t start, int32_t length) {
    if (length - start <= BRACKETS_AT_ONCE) return length;
    int brackets = 0;
    for (int32_t i = start; i < length; i++) {
        brackets += u_getIntPropertyValue(units[i], UCHAR_BIDI_PAIRED_BRACKET_TYPE) == U_BPT_OPEN;
        if (brackets > BRACKETS_AT_ONCE) return i;
    }
    return length;
}

static ce_result resolve_levels(cei_paragraph *paragraph) {
    const uint16_t *units = paragraph->units.items;
    const int32_t length = (int32_t)paragraph->units.count;
    CE_TRY(CEI_RESERVE(paragraph->allocator, &paragraph->levels, paragraph->units.count));
    paragraph->levels.count = paragraph->units.count;
    if (!paragraph->bidi) paragraph->bidi = ubidi_open();
    if (!paragraph->bidi) return ce_fail(CE_ERROR_MEMORY, "out of memory for ordering text");

    UBiDiLevel base = UBIDI_DEFAULT_LTR;
    for (int32_t start = 0, end = 0; start < length; start = end) {
        end = end_of_piece(units, start, length);
        const int32_t from = start > BIDI_MARGIN ? start - BIDI_MARGIN : 0;
        const int32_t to = length - end > BIDI_MARGIN ? end + BIDI_MARGIN : length;
        UErrorCode status = U_ZERO_ERROR;
        ubidi_setPara(paragraph->bidi, units + from, to - from, base, NULL, &status);
        const UBiDiLevel *levels = ubidi_getLevels(paragraph->bidi, &status);
        if (U_FAILURE(status))
            return ce_fail(CE_ERROR_MEMORY, "ICU could not order text: %s", u_errorName(status));
        memcpy(paragraph->levels.items + start, levels + (start - from), (size_t)(end - start));
        base = ubidi_getParaLevel(paragraph->bidi);
    }
    paragraph->right_to_left = base & 1;
    return CE_OK;
}

/* Decoding leaves no surrogate unpaired. */
static UChar32 character_at(const uint16_t *units) {
    return U16_IS_LEAD(units[0]) ? U16_GET_SUPPLEMENTARY(units[0], units[1]) : units[0];
}

static bool is_mark(UChar32 character) {
    return U_GET_GC_MASK(character) & U_GC_M_MASK;
}

/* HB_SCRIPT_COMMON for a character that goes with its neighbours. */
static hb_script_t script_of(UChar32 character) {
    const hb_script_t script =
        hb_unicode_script(hb_unicode_funcs_get_default(), (hb_codepoint_t)character);
    const bool own = script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN;
    return own && !is_mark(character) ? script : HB_SCRIPT_COMMON;
}

static bool should_cut(int32_t run_length, UChar32 next) {
    return run_length >= CUT_ANYWHERE || (run_length >= CUT_AT_BASE && !is_mark(next)) ||
           (run_length >= CUT_AT_SPACE && next == ' ');
}

static cei_run run_from(const cei_paragraph *paragraph, int32_t start) {
    const uint16_t *units = paragraph->units.items;
    const int32_t length = (int32_t)paragraph->units.count;
    cei_run run = {start, start, HB_SCRIPT_COMMON, paragraph->levels.items[start]};
    if (units[start] == '\t') return (cei_run){start, start + 1, run.script, run.level};

    while (run.end < length && paragraph->levels.items[run.end] == run.level) {
        const UChar32 character = character_at(units + run.end);
        if (character == '\t' || should_cut(run.end - start, character)) break;
        const hb_script_t script = script_of(character);
        if (run.script == HB_SCRIPT_COMMON) run.script = script;
        if (script != HB_SCRIPT_COMMON && script != run.script) break;
        run.end += U16_LENGTH(character);
    }
    return run;
}

ce_result cei_paragraph_read(cei_paragraph *paragraph, const char *utf8, int32_t length,
                             int32_t *offset) {
    paragraph->units.count = paragraph->offsets.count = 0;
    paragraph->levels.count = paragraph->runs.count = 0;
    paragraph->right_to_left = paragraph->has_line_end = false;
    CE_TRY(decode(paragraph, utf8, length, offset));
    if (paragraph->units.count == 0) return CE_OK;

    CE_TRY(resolve_levels(paragraph));
    for (int32_t start = 0; start < (int32_t)paragraph->units.count;) {
        CE_TRY(CEI_RESERVE(paragraph->allocator, &paragraph->runs, paragraph->runs.count + 1));
        const cei_run run = run_from(paragraph, start);
        paragraph->runs.items[paragraph->runs.count++] = run;
        start = run.end;
    }
    return CE_OK;
}

ce_result cei_paragraph_order(cei_paragraph *paragraph, size_t first, size_t count,
                              const int32_t **order) {
    CE_TRY(CEI_RESERVE(paragraph->allocator, &paragraph->run_levels, count));
    CE_TRY(CEI_RESERVE(paragraph->allocator, &paragraph->order, count));
    for (size_t i = 0; i < count; i++)
        paragraph->run_levels.items[i] = paragraph->runs.items[first + i].level;
    if (count > 0)
        ubidi_reorderVisual(paragraph->run_levels.items, (int32_t)count, paragraph->order.items);
    *order = paragraph->order.items;
    return CE_OK;
}
