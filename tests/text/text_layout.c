/* Right-to-left letters are named, so that an editor cannot reorder what these tests expect. */
#include "text/stage.h"

#include <hb.h>
#include <locale.h>
#include <math.h>

#define ALEF "\u05D0"
#define BET "\u05D1"
#define GIMEL "\u05D2"
#define QAMATS "\u05B8"
#define ARABIC_ALEF "\u0627"
#define BEH "\u0628"
#define LAM "\u0644"
#define ARABIC_ONE "\u0661"
#define ARABIC_TWO "\u0662"
#define BEH_ALONE BEH
#define BEH_FINAL "\uFE90"
#define BEH_INITIAL "\uFE91"
#define BEH_MEDIAL "\uFE92"
#define LAM_ALEF "\uFEFB"
#define JOINER "\u200D"
#define NON_JOINER "\u200C"
#define BOM "\uFEFF"
#define REPLACEMENT "\uFFFD"

/* DejaVu Sans, in ems. */
#define LINE_HEIGHT (2384.0 / 2048)
#define TAB (8 * 651.0 / 2048)

/* From left to right, `text` shows the font's own glyphs for the characters of `shown`. */
static void assert_shows(stage *s, const char *text, const char *shown) {
    const cei_layout layout = stage_lay_out(s, text);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, shown, -1, 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, &count);
    if (layout.glyph_count != count) fail_msg("'%s' has %d glyphs", text, (int)layout.glyph_count);
    for (unsigned i = 0; i < count; i++) {
        hb_codepoint_t id = 0;
        assert_true(hb_font_get_nominal_glyph(s->text->fonts.built_in->shaper,
                                              characters[i].codepoint, &id));
        if (layout.glyphs[i].id != id)
            fail_msg("glyph %u of '%s' is not U+%04X", i, text, characters[i].codepoint);
        if (i > 0 && layout.line_count == 1)
            assert_true(layout.glyphs[i].x > layout.glyphs[i - 1].x);
    }
    hb_buffer_destroy(buffer);
}

static ce_vec2 size_of(stage *s, const char *text) {
    const ce_text_style em = style_of_size(1);
    ce_vec2 size;
    assert_ok(cei_text_measure(s->text, text, &em, &size));
    return size;
}

static void mixed_directions_are_in_display_order(void **state) {
    stage *s = *state;
    assert_shows(s, ALEF BET GIMEL, GIMEL BET ALEF);
    assert_shows(s, "ab " ALEF BET " cd", "ab " BET ALEF " cd");
    assert_shows(s, "a " ALEF " 12 " BET " z", "a " BET " 12 " ALEF " z");
    assert_shows(s, ALEF " 1.5% " BET, BET " 1.5% " ALEF);
    assert_shows(s, BEH " " ARABIC_ONE ARABIC_TWO, ARABIC_ONE ARABIC_TWO " " BEH_ALONE);
    assert_shows(s, "a " ALEF " " BEH BEH " z", "a " BEH_FINAL BEH_INITIAL " " ALEF " z");
}

static void the_first_letter_sets_the_direction(void **state) {
    stage *s = *state;
    assert_shows(s, "ab " ALEF BET "!", "ab " BET ALEF "!");
    assert_shows(s, ALEF BET " ab!", "!ab " BET ALEF);
    assert_shows(s, "12 " ALEF " ab", "ab " ALEF " 12");
    assert_shows(s, "\u200Fab!", "!ab");
    assert_shows(s, "\u2067" ALEF "!\u2069 ab!", "!" ALEF " ab!");
}

static void brackets_are_paired_and_mirrored(void **state) {
    stage *s = *state;
    assert_shows(s, ALEF " (" BET GIMEL "]", "[" GIMEL BET ") " ALEF);
    assert_shows(s, ALEF " ab(c)", "ab(c) " ALEF);
    assert_shows(s, "a " ALEF "(" BET ") z", "a (" BET ")" ALEF " z");
}

static void arabic_letters_join(void **state) {
    stage *s = *state;
    assert_shows(s, BEH BEH BEH, BEH_FINAL BEH_MEDIAL BEH_INITIAL);
    assert_shows(s, LAM ARABIC_ALEF, LAM_ALEF);
    assert_shows(s, BEH NON_JOINER BEH, BEH_ALONE BEH_ALONE);
    assert_shows(s, BEH JOINER, BEH_INITIAL);
    assert_shows(s, "a" JOINER BEH, "a" BEH_FINAL);
    assert_shows(s, ALEF BEH BEH, BEH_FINAL BEH_INITIAL ALEF);
}

static void a_very_long_word_joins_throughout(void **state) {
    char *word = repeated("", BEH, 6000);
    char *shown = repeated(BEH_FINAL, BEH_MEDIAL, 9000);
    memcpy(shown + 9000 - 3, BEH_INITIAL, sizeof BEH_INITIAL);
    assert_shows(*state, word, shown);
    free(word);
    free(shown);
}

static void a_line_of_many_brackets_keeps_its_order(void **state) {
    char *text = repeated("z ", ALEF "(" BET ") ", 2 + 7 * 1000);
    char *shown = repeated("z ", "(" BET ")" ALEF " ", 2 + 7 * 1000);
    assert_shows(*state, text, shown);
    free(text);
    free(shown);
}

static void pairs_are_kerned_and_ligatures_form(void **state) {
    stage *s = *state;
    assert_near(size_of(s, "A").x, 1401.0 / 2048, 1e-6);
    assert_near(size_of(s, "AV").x, (1401.0 + 1401 - 131) / 2048, 1e-6);
    assert_near(size_of(s, "\u0416AV").x, size_of(s, "\u0416").x + size_of(s, "AV").x, 1e-6);
    assert_shows(s, "office", "o\uFB03ce");
}

static void marks_sit_on_their_base(void **state) {
    stage *s = *state;
    assert_shows(s, "e\u0301", "\u00E9");
    assert_near(size_of(s, "Q\u0301").x, size_of(s, "Q").x, 0);
    assert_near(size_of(s, BET QAMATS).x, size_of(s, BET).x, 0);
    const cei_layout layout = stage_lay_out(s, "Q\u0301");
    assert_int_equal(layout.glyph_count, 2);
    assert_int_equal(layout.glyphs[1].cluster, 0);
    assert_true(layout.glyphs[1].offset.y < -0.1f);
}

static void every_line_end_starts_one_line(void **state) {
    stage *s = *state;
    const char *const two_lines[] = {"ab\nc", "ab\r\nc", "ab\rc", "ab\u2028c", "ab\u2029c", "ab\n"};
    for (size_t i = 0; i < CE_COUNT_OF(two_lines); i++) {
        assert_near(size_of(s, two_lines[i]).x, size_of(s, "ab").x, 0);
        assert_near(size_of(s, two_lines[i]).y, 2 * LINE_HEIGHT, 1e-6);
    }
    assert_near(size_of(s, "a\n\rb").y, 3 * LINE_HEIGHT, 1e-6);
    assert_near(size_of(s, "").x, 0, 0);
    assert_near(size_of(s, "").y, LINE_HEIGHT, 1e-6);
}

static void each_line_has_its_own_direction(void **state) {
    const char *text = "long line!\n" ALEF "!\na";
    assert_shows(*state, text, "long line!!" ALEF "a");
    const cei_layout layout = stage_lay_out(*state, text);
    assert_near(layout.lines[0].left, 0, 0);
    assert_near(layout.lines[1].left + layout.lines[1].width, layout.size.x, 1e-6);
    assert_near(layout.lines[2].left, 0, 0);
    assert_shows(*state,
                 ALEF "\u2028"
                      "a!",
                 ALEF "!a");
}

static void tabs_advance_to_stops_from_the_start_of_the_line(void **state) {
    stage *s = *state;
    assert_near(stage_lay_out(s, "\tx").glyphs[0].x, TAB, 1e-6);
    assert_near(stage_lay_out(s, "ab\tx").glyphs[2].x, TAB, 1e-6);
    assert_near(stage_lay_out(s, "ab\t\tx").glyphs[2].x, 2 * TAB, 1e-6);
    assert_near(stage_lay_out(s, "mmm\tx").glyphs[3].x, 2 * TAB, 1e-6);
    const cei_layout layout = stage_lay_out(s, ALEF "\t" BET);
    assert_near(layout.glyphs[0].x, 0, 0);
    assert_near(layout.size.x, TAB + size_of(s, BET).x, 1e-6);
}

static void bad_utf8_is_replaced_and_loses_nothing_else(void **state) {
    stage *s = *state;
    assert_shows(s, "x\xFFy", "x" REPLACEMENT "y");
    assert_shows(s, "x\xE2\x82y", "x" REPLACEMENT "y");
    assert_shows(s, "x\xF0\x9F", "x" REPLACEMENT);
    assert_shows(s, "\xC0\xAFy", REPLACEMENT REPLACEMENT "y");
    assert_shows(s, "\xED\xA0\x80y", REPLACEMENT REPLACEMENT REPLACEMENT "y");
    assert_shows(s, "x\x1By", "x" REPLACEMENT "y");
    assert_int_equal(stage_retain(s, "x\0y", 3, NULL).glyph_count, 3);
    assert_int_equal(stage_lay_out(s, "x\xE2\x82y").glyphs[2].cluster, 3);
}

static void a_missing_glyph_is_a_visible_box(void **state) {
    stage *s = *state;
    const cei_layout layout = stage_lay_out(s, "x\u6F22\U00020000y");
    assert_int_equal(layout.glyph_count, 4);
    assert_int_equal(layout.glyphs[1].id, 0);
    assert_int_equal(layout.glyphs[2].id, 0);
    assert_int_equal(layout.glyphs[3].cluster, 8);
    stage_show(s, NULL, "\U0010FFFD", (ce_vec2){0, 0}, 20);
    assert_true(stage_glyph_at(s, 0).source.height > 10);
}

static void a_byte_order_mark_is_invisible(void **state) {
    stage *s = *state;
    assert_shows(s, BOM "ab", "ab");
    assert_shows(s, BOM ALEF "!", "!" ALEF);
    assert_shows(s, BOM, "");
    assert_near(size_of(s, BOM "ab").x, size_of(s, "ab").x, 0);
}

/* German has no forms of its own, so the test asks whether any language reaches HarfBuzz. */
static void the_locale_gives_shaping_no_language(void **state) {
    stage *s = *state;
    test_use_german_locale(LC_ALL);
    assert_shows(s, "\u0431", "\u0431");
    assert_null(hb_buffer_get_language(s->text->idle->shaper.buffer));
    assert_non_null(setlocale(LC_ALL, "C"));
}

static void a_long_text_is_laid_out_whatever_it_holds(void **state) {
    const struct {
        const char *head, *unit;
        uint32_t glyphs;
    } texts[] = {{"", "x", 1 << 18},
                 {"", "\n", 0},
                 {ALEF "x", "(", (1 << 18) - 1},
                 {"xx", "\u0301", (1 << 17) + 1},
                 {"x", "y" ALEF, (1 << 18) / 3 * 2 + 1}};
    for (size_t i = 0; i < CE_COUNT_OF(texts); i++) {
        char *text = repeated(texts[i].head, texts[i].unit, 1 << 18);
        assert_int_equal(stage_lay_out(*state, text).glyph_count, texts[i].glyphs);
        free(text);
    }
}

static void random_text_keeps_each_letter_once(void **state) {
    static const char *const parts[] = {
        "x",    ALEF,   BEH,      "1",      " ",      "(",      ")",      "\t",         "\n",  "\r",
        "\xD7", JOINER, "\u0301", "\u202E", "\u202C", "\u2066", "\u2069", "\U0001F600", "\x1C"};
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char text[256];
        int balance = 0;
        random_text(&seed, parts, CE_COUNT_OF(parts), 60, text);
        const cei_layout layout = stage_lay_out(*state, text);
        for (uint32_t i = 0; i < layout.glyph_count; i++) {
            assert_true(layout.glyphs[i].cluster < strlen(text));
            assert_true(fabsf(layout.glyphs[i].x) <= layout.size.x + 1);
        }
        hb_codepoint_t x = 0;
        hb_font_get_nominal_glyph(((stage *)*state)->text->fonts.built_in->shaper, 'x', &x);
        for (uint32_t i = 0; i < layout.glyph_count; i++) balance += layout.glyphs[i].id == x;
        for (const char *letter = text; *letter; letter++) balance -= *letter == 'x';
        assert_int_equal(balance, 0);
    }
}

static void measuring_refuses_what_is_out_of_range(void **state) {
    cei_text *text = ((stage *)*state)->text;
    ce_vec2 size;
    ce_text_style style = style_of_size(-1);
    assert_fails(cei_text_measure(text, "a", &style, &size), CE_ERROR_ARGUMENT, "size is -1");
    style.size = NAN;
    assert_fails(cei_text_measure(text, "a", &style, &size), CE_ERROR_ARGUMENT, "size is nan");
    style.size = 1000001;
    assert_fails(cei_text_measure(text, "a", &style, &size), CE_ERROR_LIMIT, "limit is 1000000");
    assert_fails(cei_text_measure(text, NULL, NULL, &size), CE_ERROR_ARGUMENT, "text is NULL");
    assert_fails(cei_text_measure(text, "a", NULL, NULL), CE_ERROR_ARGUMENT, "is NULL");
    char *longer = repeated("", "x", CE_TEXT_LENGTH_LIMIT + 1);
    assert_fails(cei_text_measure(text, longer, NULL, &size), CE_ERROR_LIMIT, "8388609 bytes");
    free(longer);
}

static void markup_and_formats_are_plain_text(void **state) {
    assert_shows(*state, "<b>%s%n{0}&amp;\\n[b]", "<b>%s%n{0}&amp;\\n[b]");
}

static void a_set_direction_overrides_the_first_letter(void **state) {
    ce_text_style style = style_of_size(1);
    style.direction = CE_TEXT_DIRECTION_RIGHT_TO_LEFT;
    assert_int_equal(stage_set(*state, "ab!", &style).glyphs[0].cluster, 2);
    style.direction = CE_TEXT_DIRECTION_LEFT_TO_RIGHT;
    assert_int_equal(stage_set(*state, ALEF "!", &style).glyphs[0].cluster, 0);
}

static void the_language_chooses_letter_forms(void **state) {
    ce_text_style style = style_of_size(1);
    style.language = "ru";
    const uint32_t russian = stage_set(*state, "\u0431", &style).glyphs[0].id;
    style.language = "sr-Cyrl";
    assert_int_not_equal(stage_set(*state, "\u0431", &style).glyphs[0].id, russian);
}

static void a_wrong_style_is_refused_by_name(void **state) {
    ce_context *context = ((stage *)*state)->context;
    const ce_text_span crossed[] = {{.end = 2}, {.start = 1, .end = 3}};
    const struct {
        ce_text_style style;
        const char *message;
    } cases[] = {
        {{.width = -1}, "width is -1"},
        {{.line_height = NAN}, "line_height is nan"},
        {{.max_lines = -1}, "max_lines is -1"},
        {{.align = (ce_text_align)9}, "align, 9,"},
        {{.direction = (ce_text_direction)9}, "direction, 9,"},
        {{.language = "en US"}, "'en US' is not a tag"},
        {{.outline = -1}, "outline is -1"},
        {{.shadow_offset = {INFINITY, 0}}, "shadow_offset"},
        {{.span_count = 1}, "spans are NULL"},
        {{.spans = crossed, .span_count = 2}, "span 1: it starts at 1"},
        {{.spans = &(ce_text_span){.end = 4}, .span_count = 1}, "text's 3 bytes"},
        {{.spans = &(ce_text_span){.scale = 101}, .span_count = 1}, "scale is 101"},
    };
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        ce_text_layout layout = {1};
        assert_fails(ce_text_layout_create(context, "abc", 3, &cases[i].style, &layout),
                     CE_ERROR_ARGUMENT, cases[i].message);
        assert_int_equal(layout.id, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(mixed_directions_are_in_display_order),
        stage_test(the_first_letter_sets_the_direction),
        stage_test(brackets_are_paired_and_mirrored),
        stage_test(arabic_letters_join),
        stage_test(a_very_long_word_joins_throughout),
        stage_test(a_line_of_many_brackets_keeps_its_order),
        stage_test(pairs_are_kerned_and_ligatures_form),
        stage_test(marks_sit_on_their_base),
        stage_test(every_line_end_starts_one_line),
        stage_test(each_line_has_its_own_direction),
        stage_test(tabs_advance_to_stops_from_the_start_of_the_line),
        stage_test(bad_utf8_is_replaced_and_loses_nothing_else),
        stage_test(a_missing_glyph_is_a_visible_box),
        stage_test(a_byte_order_mark_is_invisible),
        stage_test(the_locale_gives_shaping_no_language),
        stage_test(a_long_text_is_laid_out_whatever_it_holds),
        stage_test(random_text_keeps_each_letter_once),
        stage_test(measuring_refuses_what_is_out_of_range),
        stage_test(markup_and_formats_are_plain_text),
        stage_test(a_set_direction_overrides_the_first_letter),
        stage_test(the_language_chooses_letter_forms),
        stage_test(a_wrong_style_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
