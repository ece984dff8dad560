#include "text/stage.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <math.h>

#define ALEF "\u05D0"
#define BET "\u05D1"
#define SOFT_HYPHEN "\u00AD"

/* Each of the font's digits is this wide at a size of 20. */
#define DIGIT (20 * 1303.0f / 2048)
#define SPACE (20 * 651.0f / 2048)

static ce_text_style of_width(float width) {
    ce_text_style style = ce_text_style_default();
    style.width = width;
    return style;
}

/* `lines` is the text with a bar after each line but the last. */
static cei_layout assert_lines(stage *s, ce_text_style style, const char *lines) {
    char text[512], got[1024], *end = text;
    for (const char *next = lines; *next; next++)
        if (*next != '|') *end++ = *next;
    *end = 0;
    const cei_layout layout = stage_set(s, text, &style);
    end = got;
    for (const cei_line *line = layout.lines; line < layout.lines + layout.line_count; line++)
        end += sprintf(end, "%.*s|", (int)(line->end - line->start), text + line->start);
    end[-1] = 0;
    assert_string_equal(got, lines);
    return layout;
}

static bool shows(const cei_layout *layout, size_t glyph, uint32_t character) {
    return layout->glyphs[glyph].id == cei_face_glyph(face_of(layout, glyph), character);
}

static void lines_take_whole_words_and_their_trailing_spaces(void **state) {
    assert_lines(*state, of_width(5 * DIGIT), "11 22   |333 |4444 |5");
    assert_near(stage_line(*state, 0).box.width, 4 * DIGIT + SPACE, 1e-4);
    assert_lines(*state, of_width(70), "well-|known");
    assert_lines(*state, of_width(5 * DIGIT), "1 |22\u00A033");
    assert_lines(*state, of_width(3 * DIGIT), "11\u200B|22\r\n|\n|3\u2028|");
}

static void a_word_that_cannot_fit_is_cut_between_graphemes(void **state) {
    assert_lines(*state, of_width(3 * DIGIT), "1 |222|333|4 5");
    assert_lines(*state, of_width(1),
                 "\uFEFFe\u0301|\U0001F1EF\U0001F1F5|\U0001F469\u200D\U0001F467");
    const cei_layout cut = assert_lines(*state, of_width(1), "f|i");
    assert_true(shows(&cut, 0, 'f') && shows(&cut, 1, 'i'));
}

static void japanese_wraps_between_phrases_if_its_tag_asks(void **state) {
    ce_text_style style = of_width(150);
    style.language = "ja-u-lw-phrase";
    assert_lines(*state, style, "明日は|東京タワーへ|行きましょう。");
}

static void thai_wraps_between_its_words(void **state) {
    assert_lines(*state, of_width(75), "แมวกิน|ปลาที่|ทะเล");
}

static void chinese_and_japanese_punctuation_stays_with_its_word(void **state) {
    assert_lines(*state, of_width(61), "狐狸|说：|「星星|多！」");
    ce_text_style japanese = of_width(61);
    japanese.language = "ja";
    assert_lines(*state, japanese, "星星|だ。|「光」");
}

static void a_soft_hyphen_shows_only_where_the_line_breaks(void **state) {
    cei_layout layout =
        assert_lines(*state, of_width(4 * DIGIT), "111" SOFT_HYPHEN "|22" SOFT_HYPHEN "3");
    assert_int_equal(layout.glyph_count, 7);
    assert_true(shows(&layout, 3, '-'));
    assert_lines(*state, of_width(3 * DIGIT), "1" SOFT_HYPHEN "|22" SOFT_HYPHEN "|33");
}

static void each_line_is_reordered_by_itself(void **state) {
    const cei_layout layout = assert_lines(*state, of_width(58), "abc " ALEF " |" BET BET " de");
    assert_int_equal(layout.glyphs[4].cluster, 4);
    assert_int_equal(layout.glyphs[5].cluster, 6); /* The space hangs at the paragraph's end. */
    assert_int_equal(layout.glyphs[6].cluster, 9);
}

static void alignment_follows_the_paragraphs_direction(void **state) {
    ce_text_style style = of_width(100);
    for (int align = CE_TEXT_ALIGN_START; align <= CE_TEXT_ALIGN_END; align++) {
        style.align = (ce_text_align)align;
        assert_near(stage_set(*state, "11  \n" ALEF "  ", &style).size.x * 20, 100, 1e-4);
        const ce_rect latin = stage_line(*state, 0).box, hebrew = stage_line(*state, 1).box;
        assert_near(latin.x, (100 - latin.width) * align / 2, 1e-4);
        assert_near(hebrew.x, (100 - hebrew.width) * (2 - align) / 2, 1e-4);
    }
    style.shrink = true;
    assert_near(stage_set(*state, "1\n111", &style).size.x * 20, 3 * DIGIT, 1e-4);
    assert_near(stage_line(*state, 0).box.x, 2 * DIGIT, 1e-4);
}

static void justified_lines_grow_evenly_at_their_spaces_or_else_their_breaks(void **state) {
    ce_text_style style = of_width(70);
    style.align = CE_TEXT_ALIGN_JUSTIFY;
    cei_layout layout = assert_lines(*state, style, "1 2 3 |44 5\n|6 7");
    assert_near(layout.glyphs[2].x * 20, (70 - DIGIT) / 2, 1e-4);
    assert_near(layout.glyphs[4].x * 20, 70 - DIGIT, 1e-4);
    assert_near(stage_line(*state, 1).box.width, 3 * DIGIT + SPACE, 1e-4);
    layout = assert_lines(*state, style, "狐狸跑|到");
    assert_near(layout.glyphs[1].x * 20, 25, 1e-4);
    layout = assert_lines(*state, style, ALEF " " BET " |" ALEF ALEF ALEF);
    assert_near(layout.lines[0].left + layout.glyphs[1].x, 0, 1e-5);
    assert_near(layout.cells[3].right * 20, 70, 1e-4);
}

static void a_set_line_height_ignores_fallback_fonts(void **state) {
    ce_text_style style = ce_text_style_default();
    stage_set(*state, "a\n灯", &style);
    assert_true(stage_line(*state, 1).box.height >= stage_line(*state, 0).box.height);
    style.line_height = 2;
    assert_near(stage_set(*state, "a\n灯\n", &style).size.y, 6, 1e-5);
    assert_near(stage_line(*state, 1).baseline - stage_line(*state, 0).baseline, 40, 1e-4);
}

static void the_line_limit_ends_in_an_ellipsis_that_fits(void **state) {
    ce_text_style style = of_width(5 * DIGIT + 1);
    style.max_lines = 2;
    cei_layout layout = assert_lines(*state, style, "1111 |2 33333 4\n5");
    assert_true(layout.truncated && shows(&layout, layout.glyph_count - 1, 0x2026));
    assert_int_equal(layout.lines[1].shown_end, strlen("1111 2 33"));
    assert_false(assert_lines(*state, style, "1111 |2222\n").truncated);
    assert_true(assert_lines(*state, style, "1\n|2\n3").truncated);
    layout = assert_lines(*state, style, "1\n|" ALEF ALEF ALEF ALEF ALEF ALEF ALEF);
    assert_true(shows(&layout, 1, 0x2026));
}

static void spans_change_font_size_and_colour(void **state) {
    stage *s = *state;
    const ce_text_span spans[] = {
        {1, 2, .scale = 2},
        {2, 3, .font = stage_font(s, DEJAVU_FOLDER "DejaVuSans-Bold.ttf")},
        {4, 5, .has_color = true, .color = {1, 2, 3, 200}}};
    ce_text_style style = ce_text_style_default();
    const float plain = stage_set(s, "111AV", &style).lines[0].height;
    const float kerned = stage_set(s, "AV", &style).glyphs[1].x;
    style.spans = spans;
    style.span_count = CE_COUNT_OF(spans);
    style.color = (ce_color){9, 9, 9, 128};
    const cei_layout layout = stage_set(s, "111AV", &style);
    assert_near(layout.glyphs[2].x * 20, 3 * DIGIT, 1e-4);
    assert_near(layout.lines[0].height, 2 * plain, 1e-5);
    assert_contains(face_of(&layout, 2)->label, "Bold");
    assert_near(layout.glyphs[4].x - layout.glyphs[3].x, kerned, 1e-5);

    assert_ok(ce_draw_text(stage_begin(s, NULL), "111AV", (ce_vec2){0, 0}, &style));
    assert_ok(stage_end(s));
    const stage_glyph before = stage_glyph_at(s, 3), within = stage_glyph_at(s, 4);
    assert_memory_equal(&before.tint, &style.color, 4);
    assert_memory_equal(&within.tint, "\x01\x02\x03\x64", 4);
    assert_near(stage_glyph_at(s, 1).pixels.height - 2,
                2 * (stage_glyph_at(s, 0).pixels.height - 2), 2);
}

/* The graphemes come from an iterator of the test's own, over the UTF-8. */
static void assert_sound(const cei_layout *layout, const char *text, UBreakIterator *graphemes,
                         const ce_text_style *style) {
    uint32_t covered = 0;
    for (const cei_line *line = layout->lines; line < layout->lines + layout->line_count; line++) {
        assert_int_equal(line->start, covered);
        assert_true(line->end > line->start || line->end == strlen(text));
        assert_true(ubrk_isBoundary(graphemes, (int32_t)line->end));
        covered = line->end;
        int wide_cells = 0;
        for (size_t i = line->first_cell; i < line->first_cell + line->cell_count; i++) {
            const cei_cell *cell = &layout->cells[i];
            wide_cells +=
                cell->right > cell->left && cell->right > 1e-4 && cell->left < line->width - 1e-4;
            if (i > line->first_cell)
                assert_near(cell->left, cell[-1].right,
                            layout->truncated || strstr(text, SOFT_HYPHEN) ? 2 : 1e-4);
        }
        if (line->width * style->size > style->width + 1e-3) assert_true(wide_cells <= 1);
        for (size_t i = line->first_glyph; i < line->first_glyph + line->glyph_count; i++) {
            assert_in_range(layout->glyphs[i].cluster, line->start, line->end);
            assert_true(ubrk_isBoundary(graphemes, (int32_t)layout->glyphs[i].cluster));
        }
    }
    assert_int_equal(covered, strlen(text));
}

static void at_every_width_each_byte_is_in_one_line_and_no_grapheme_is_split(void **state) {
    stage *s = *state;
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *graphemes = ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
    uint64_t seed = 7;
    for (int round = 0; round < 300; round++) {
        char text[512];
        random_hard_text(&seed, 30, text);
        UText utf8 = UTEXT_INITIALIZER;
        ubrk_setUText(graphemes, utext_openUTF8(&utf8, text, -1, &status), &status);
        assert_true(U_SUCCESS(status));
        ce_text_style style = style_of_size(8);
        style.align = (ce_text_align)test_random(&seed, 4);
        style.max_lines = round % 4 == 0 ? 2 : 0;
        const int widest = (int)(stage_set(s, text, &style).size.x * style.size);
        for (int width = 1; width <= widest + 1; width++) {
            style.width = (float)width;
            const cei_layout layout = stage_set(s, text, &style);
            assert_sound(&layout, text, graphemes, &style);
            ce_vec2 size;
            assert_ok(ce_text_measure(s->context, text, &style, &size));
            assert_near(size.x, layout.size.x * style.size, 0);
            assert_near(size.y, layout.size.y * style.size, 0);
        }
        utext_close(&utf8);
    }
    ubrk_close(graphemes);
}

static void a_line_wraps_at_the_last_break_that_fits(void **state) {
    static const char *const words[] = {"1 ", "22 ", "333-x", "4444  ", "\u05D0\u05D1 ",
                                        "灯", "。"};
    uint64_t seed = 8;
    for (int round = 0; round < 500; round++) {
        char text[256];
        random_text(&seed, words, CE_COUNT_OF(words), 20, text);
        ce_text_style style = of_width(150 + (float)test_random(&seed, 100));
        const cei_layout layout = stage_set(*state, text, &style);
        for (const cei_line *line = layout.lines; line + 1 < layout.lines + layout.line_count;
             line++) {
            assert_true(layout.stops[line->end] & CEI_STOP_BREAK);
            size_t next = line->end + 1;
            while (!(layout.stops[next] & CEI_STOP_BREAK)) next++;
            while (text[next - 1] == ' ') next--;
            char longer[256];
            snprintf(longer, sizeof longer, "%.*s", (int)(next - line->start), text + line->start);
            ce_vec2 size;
            assert_ok(ce_text_measure(((stage *)*state)->context, longer, NULL, &size));
            assert_true(size.x > style.width);
        }
    }
}

static void text_fits_the_width_that_was_measured_for_it(void **state) {
    static const char *const words[] = {"office ", "AV", "Wavy, ", "\u05D0\u05D1 ", "灯", "\t1"};
    uint64_t seed = 9;
    for (int round = 0; round < 1000; round++) {
        char text[256];
        random_text(&seed, words, CE_COUNT_OF(words), 20, text);
        ce_text_style style = style_of_size(5 + (float)test_random(&seed, 999) / 37);
        stage_set(*state, text, &style);
        style.width = stage_line(*state, 0).box.width;
        assert_int_equal(stage_set(*state, text, &style).line_count, 1);
    }
}

static void work_and_memory_are_linear_in_a_long_paragraph_or_word(void **state) {
    const struct {
        const char *unit;
        size_t length;
    } texts[] = {{"Wavy office " ALEF BET " (12) ", 1000000},
                 {"AVffi", 100000},
                 {"\u0644\u0627\u0628", 100000},
                 {"แมวกินปลา", 100000},
                 {"\u0301", 100000},
                 {"1" SOFT_HYPHEN, 100000}};
    for (size_t i = 0; i < CE_COUNT_OF(texts); i++) {
        stage *s = stage_create();
        char *text = repeated("", texts[i].unit, texts[i].length);
        const ce_text_style style = of_width(300);
        const cei_layout layout = stage_set(s, text, &style);
        assert_true(layout.size.x * 20 <= 300.001f || i == 4);
        assert_in_range(s->text->work.shaped_units, texts[i].length / 8, 4 * texts[i].length);
        assert_in_range(s->text->work.scanned_units, texts[i].length / 4, 3 * texts[i].length);
        assert_in_range(s->heap.peak_bytes, 1, 200 * texts[i].length);
        free(text);
        stage_destroy(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(lines_take_whole_words_and_their_trailing_spaces),
        stage_test(a_word_that_cannot_fit_is_cut_between_graphemes),
        stage_test(japanese_wraps_between_phrases_if_its_tag_asks),
        stage_test(thai_wraps_between_its_words),
        stage_test(chinese_and_japanese_punctuation_stays_with_its_word),
        stage_test(a_soft_hyphen_shows_only_where_the_line_breaks),
        stage_test(each_line_is_reordered_by_itself),
        stage_test(alignment_follows_the_paragraphs_direction),
        stage_test(justified_lines_grow_evenly_at_their_spaces_or_else_their_breaks),
        stage_test(a_set_line_height_ignores_fallback_fonts),
        stage_test(the_line_limit_ends_in_an_ellipsis_that_fits),
        stage_test(spans_change_font_size_and_colour),
        stage_test(at_every_width_each_byte_is_in_one_line_and_no_grapheme_is_split),
        stage_test(a_line_wraps_at_the_last_break_that_fits),
        stage_test(text_fits_the_width_that_was_measured_for_it),
        stage_test(work_and_memory_are_linear_in_a_long_paragraph_or_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
