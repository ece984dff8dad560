/* The conformance files of Unicode 15.0, through retained layouts. Each version of ICU follows its
 * own version of the rules for breaks, so a layout may differ from a file just where ICU itself
 * does. */
#include "text/stage.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

enum {
    LONGEST = 256 /* The characters of a case. */
};

typedef struct sample {
    char text[4 * LONGEST];
    size_t length, count;
    size_t offsets[LONGEST + 1];
    uint32_t characters[LONGEST];
} sample;

/* The cases of a file, and the lines where the layout disagrees. */
typedef struct report {
    FILE *file;
    char line[4096];
    int number, cases, deviations;
    char failures[8192];
} report;

static report open_report(const char *path) {
    const report opened = {.file = fopen(path, "rb")};
    if (!opened.file) fail_msg("cannot read %s: install unicode-data", path);
    return opened;
}

static bool next_line(report *r) {
    while (fgets(r->line, sizeof r->line, r->file)) {
        r->number++;
        r->line[strcspn(r->line, "#\n")] = 0;
        if (r->line[0]) return true;
    }
    fclose(r->file);
    return false;
}

static void count_case(report *r, bool passed) {
    const size_t used = strlen(r->failures);
    r->cases++;
    if (!passed) snprintf(r->failures + used, sizeof r->failures - used, "%d ", r->number);
}

static void add_character(sample *to, uint32_t character) {
    to->characters[to->count] = character;
    to->offsets[to->count++] = to->length;
    to->length = (size_t)(append_character(to->text + to->length, character) - to->text);
    to->offsets[to->count] = to->length;
}

/* Reads "÷ 0020 × 0308 ÷". `breaks` has an item before each character. */
static void read_breaks(char *line, sample *read, bool *breaks) {
    *read = (sample){0};
    char *rest = NULL;
    for (char *word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        if (strcmp(word, "÷") == 0 || strcmp(word, "×") == 0) {
            breaks[read->count] = strcmp(word, "÷") == 0;
        } else {
            add_character(read, (uint32_t)strtoul(word, NULL, 16));
        }
    }
}

/* Where ICU breaks the text when it is asked directly. Returns whether that changed `breaks`. */
static bool adopt_icus_breaks(const sample *read, UBreakIteratorType type, bool *breaks) {
    UErrorCode status = U_ZERO_ERROR;
    UText *text = utext_openUTF8(NULL, read->text, (int64_t)read->length, &status);
    UBreakIterator *iterator = ubrk_open(type, "", NULL, 0, &status);
    ubrk_setUText(iterator, text, &status);
    assert_true(U_SUCCESS(status));
    bool changed = false;
    for (size_t i = 1; i < read->count; i++) {
        const bool is_break = ubrk_isBoundary(iterator, (int32_t)read->offsets[i]);
        changed |= is_break != breaks[i];
        breaks[i] = is_break;
    }
    ubrk_close(iterator);
    utext_close(text);
    return changed;
}

static bool breaks_at(const cei_layout *layout, const sample *read, unsigned stop,
                      const bool *breaks) {
    for (size_t i = 1; i < read->count; i++) {
        const unsigned found = layout->stops[read->offsets[i]];
        const bool wanted = breaks[i] && (stop == CEI_STOP_GRAPHEME || found & CEI_STOP_GRAPHEME);
        if (wanted != ((found & stop) != 0)) return false;
    }
    return true;
}

/* A line never breaks inside a grapheme, though the rules for lines alone would after a space. */
static report run_breaks(stage *s, const char *path, unsigned stop) {
    const ce_text_style style = {.size = 1, .width = 1000, .no_system_fonts = true};
    report r = open_report(path);
    while (next_line(&r)) {
        sample read;
        bool breaks[LONGEST + 1] = {0};
        read_breaks(r.line, &read, breaks);
        const cei_layout layout = stage_retain(s, read.text, read.length, &style);
        bool passed = breaks_at(&layout, &read, stop, breaks);
        if (!passed) {
            r.deviations++;
            passed = adopt_icus_breaks(&read, stop == CEI_STOP_BREAK ? UBRK_LINE : UBRK_CHARACTER,
                                       breaks) &&
                     breaks_at(&layout, &read, stop, breaks);
        }
        count_case(&r, passed);
    }
    assert_in_range(r.deviations, 0, r.cases / 100);
    return r;
}

static void graphemes_are_unicodes_but_for_icus_newer_rules(void **state) {
    const report r =
        run_breaks(*state, UNICODE_FOLDER "auxiliary/GraphemeBreakTest.txt", CEI_STOP_GRAPHEME);
    assert_string_equal(r.failures, "");
    assert_int_equal(r.cases, 602);
}

static void line_breaks_are_unicodes_but_for_icus_tailoring(void **state) {
    const report r =
        run_breaks(*state, UNICODE_FOLDER "auxiliary/LineBreakTest.txt", CEI_STOP_BREAK);
    assert_string_equal(r.failures, "");
    assert_int_equal(r.cases, 7654);
}

/* `order` lists the characters that are shown, from the left. A mark goes with its base, so only
 * the first character of each grapheme is compared. */
static bool is_in_order(stage *s, const sample *read, ce_text_direction direction,
                        const char *order) {
    const ce_text_style style = {.size = 1, .direction = direction, .no_system_fonts = true};
    const cei_layout layout = stage_retain(s, read->text, read->length, &style);
    size_t expected[LONGEST] = {0}, count = 0;
    bool listed[4 * LONGEST] = {0};
    for (char *end = NULL;; order = end) {
        const size_t index = strtoul(order, &end, 10);
        if (end == order) break;
        const size_t offset = read->offsets[index];
        if (!(layout.stops[offset] & CEI_STOP_GRAPHEME) || offset >= layout.lines[0].shown_end)
            continue;
        expected[count++] = offset;
        listed[offset] = true;
    }
    size_t matched = 0;
    for (size_t i = 0; i < layout.cell_count; i++)
        if (listed[layout.cells[i].start] && layout.cells[i].start != expected[matched++])
            return false;
    return matched == count;
}

static void characters_are_in_unicodes_order_but_for_icus_deviations(void **state) {
    static const ce_text_direction directions[] = {
        CE_TEXT_DIRECTION_LEFT_TO_RIGHT, CE_TEXT_DIRECTION_RIGHT_TO_LEFT, CE_TEXT_DIRECTION_AUTO};
    report r = open_report(UNICODE_FOLDER "BidiCharacterTest.txt");
    while (next_line(&r)) {
        sample read = {0};
        char *field = r.line;
        while (*field != ';') add_character(&read, (uint32_t)strtoul(field, &field, 16));
        const bool ordered =
            is_in_order(*state, &read, directions[field[1] - '0'], strrchr(field, ';') + 1);
        count_case(&r, ordered && stage_line(*state, 0).right_to_left == (field[3] == '1'));
    }
    assert_string_equal(
        r.failures,
        "59 60 61 62 "                                     /* Overrides around isolates. */
        "65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 " /* Overrides around paired brackets. */
        "120 ");                                           /* Brackets nested more than 63 deep. */
    assert_int_equal(r.cases, 91707);
}

/* One character of each bidi class, in the order of ICU's numbers. */
static uint32_t character_of_class(const char *name) {
    static const uint32_t examples[] = {'a',    0x05D0, '1',    '+',    '$',    0x0661,
                                        ',',    0x2029, '\t',   ' ',    '!',    0x202A,
                                        0x202D, 0x0628, 0x202B, 0x202E, 0x202C, 0x0301,
                                        0x2060, 0x2068, 0x2066, 0x2067, 0x2069};
    const int32_t class = u_getPropertyValueEnum(UCHAR_BIDI_CLASS, name);
    assert_in_range(class, 0, CE_COUNT_OF(examples) - 1);
    assert_int_equal(u_charDirection((UChar32)examples[class]), class);
    return examples[class];
}

#if defined(NDEBUG)
#define CLASS_STRIDE 1
#else
#define CLASS_STRIDE 11 /* The builds with checks are slow, and take a sample. */
#endif

static void every_short_sequence_of_bidi_classes_is_in_unicodes_order(void **state) {
    report r = open_report(UNICODE_FOLDER "BidiTest.txt");
    char order[sizeof r.line] = "";
    while (next_line(&r)) {
        if (strncmp(r.line, "@Reorder:", 9) == 0) memcpy(order, r.line + 9, strlen(r.line + 9) + 1);
        char *directions = strchr(r.line, ';'), *rest = NULL;
        if (!directions || r.number % CLASS_STRIDE != 0) continue;
        *directions++ = 0;
        sample read = {0};
        for (char *name = strtok_r(r.line, " \t", &rest); name; name = strtok_r(NULL, " \t", &rest))
            add_character(&read, character_of_class(name));
        for (unsigned direction = 0; direction < 3; direction++)
            if (strtoul(directions, NULL, 16) >> direction & 1)
                count_case(&r, is_in_order(*state, &read, (ce_text_direction)direction, order));
    }
    assert_string_equal(r.failures, "");
    assert_in_range(r.cases * CLASS_STRIDE, 760000, 780000);
}

static void every_emoji_is_one_grapheme_and_one_glyph_in_colour(void **state) {
    report r = open_report(UNICODE_FOLDER "emoji/emoji-test.txt");
    while (next_line(&r)) {
        if (!strstr(r.line, "; fully-qualified")) continue;
        sample read = {0};
        for (char *field = r.line; field[strspn(field, " ")] != ';';)
            add_character(&read, (uint32_t)strtoul(field, &field, 16));
        const cei_layout layout = stage_set(*state, read.text, NULL);
        count_case(&r, layout.cell_count == 1 && layout.glyph_count == 1 &&
                           layout.glyphs[0].id != 0 && face_of(&layout, 0)->colored);
    }
    assert_string_equal(r.failures, "");
    assert_int_equal(r.cases, 3655);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(graphemes_are_unicodes_but_for_icus_newer_rules),
        stage_test(line_breaks_are_unicodes_but_for_icus_tailoring),
        stage_test(characters_are_in_unicodes_order_but_for_icus_deviations),
        stage_test(every_short_sequence_of_bidi_classes_is_in_unicodes_order),
        stage_test(every_emoji_is_one_grapheme_and_one_glyph_in_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
