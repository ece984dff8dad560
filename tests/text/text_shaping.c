/* Text that is shaped from known pieces, or in parts, against one call of HarfBuzz for all of it.
 */
#include "text/stage.h"

#include <hb.h>

static void assert_as_harfbuzz(stage *s, const char *text, const ce_text_style *style) {
    const cei_layout layout = stage_set(s, text, style);
    if (!text[0]) return;
    assert_int_equal(layout.look_count, 1);
    const cei_face *face = face_of(&layout, 0);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_buffer_set_language(buffer, hb_language_from_string(style->language, -1));
    hb_shape(face->shaper, buffer, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    if (layout.glyph_count != count) fail_msg("'%s' has %d glyphs", text, (int)layout.glyph_count);
    double x = 0;
    for (unsigned i = 0; i < count; i++) {
        const cei_glyph *glyph = &layout.glyphs[i];
        if (glyph->id != glyphs[i].codepoint || glyph->cluster != glyphs[i].cluster)
            fail_msg("glyph %u of '%s' differs in %s", i, text, face->label);
        assert_near(glyph->x, x, 1e-6 * (1 + x));
        assert_near(glyph->offset.x, places[i].x_offset * face->unit, 1e-6);
        assert_near(glyph->offset.y, -places[i].y_offset * face->unit, 1e-6);
        x += places[i].x_advance * face->unit;
    }
    hb_buffer_destroy(buffer);
}

/* Returns the share of the texts that needed no shaping. None ends in a space, which is set apart.
 */
static double compare_random_texts(stage *s, ce_font font, const char *language,
                                   const char *const *parts, size_t part_count) {
    const ce_text_style style = {.size = 1, .font = font, .language = language};
    const int rounds = 6000;
    uint64_t seed = 4;
    int pieced = 0;
    for (int round = 0; round < rounds; round++) {
        char text[128];
        random_text(&seed, parts, part_count, 12, text);
        for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';)
            text[--length] = 0;
        const uint64_t before = s->text->work.shaped_units;
        assert_as_harfbuzz(s, text, &style);
        pieced += text[0] && s->text->work.shaped_units == before;
    }
    return (double)pieced / rounds;
}

static void pieced_text_has_exactly_the_glyphs_of_full_shaping(void **state) {
    static const char *const latin[] = {"f", "f", "i", "l", "A", "V", "T",
                                        "o", " ", "1", "7", ".", "é"};
    static const char *const cyrillic[] = {"Г", "б", "д", "У", "А", " ", ",", "1"};
    static const char *const japanese[] = {"ト", "ノ", "ー", "、", "「", "」", "ア", "―"};
    const char *const fonts[] = {DEJAVU_FOLDER "DejaVuSans.ttf", DEJAVU_FOLDER "DejaVuSerif.ttf",
                                 NOTO_FOLDER "NotoSans-Regular.ttf",
                                 NOTO_FOLDER "NotoSerif-Italic.ttf"};
    for (size_t i = 0; i < CE_COUNT_OF(fonts); i++) {
        const ce_font font = stage_font(*state, fonts[i]);
        assert_true(compare_random_texts(*state, font, "en", latin, CE_COUNT_OF(latin)) > 0.1);
        assert_true(compare_random_texts(*state, font, "tr", latin, CE_COUNT_OF(latin)) > 0.1);
        assert_true(compare_random_texts(*state, font, "sr", cyrillic, CE_COUNT_OF(cyrillic)) >
                    0.1);
    }
    compare_random_texts(*state, stage_font(*state, CJK_FONTS), "ja", japanese,
                         CE_COUNT_OF(japanese));
}

/* In "xyz" the "x" becomes a "y". HarfBuzz flags nothing where that rule fails, as in "xyy". */
static void a_chained_rule_over_several_glyphs_is_not_pieced_wrongly(void **state) {
    static const char *const letters[] = {"x", "y", "z"};
    const uint16_t x = (uint16_t)stage_lay_out(*state, "x").glyphs[0].id;
    /* clang-format off */
    const uint16_t substitution[] = {
        1, 0, 10, 30, 44,                                /* The header. */
        1, 0x4446, 0x4C54, 8, 4, 0, 0, 0xFFFF, 1, 0,     /* The script DFLT. */
        1, 0x6361, 0x6C74, 8, 0, 1, 0,                   /* The feature calt. */
        2, 6, 52,                                        /* The lookups. */
        6, 0, 1, 8, 3, 0, 3, 20, 26, 32, 0, 1, 0, 1,     /* The chained rule, */
        1, 1, x, 1, 1, x + 1, 1, 1, x + 2,               /* and its input. */
        1, 0, 1, 8, 1, 6, 1, 1, 1, x};                   /* The change. */
    /* clang-format on */
    const font_table tables[] = {
        {"GSUB", substitution, CE_COUNT_OF(substitution)}, {"GPOS"}, {"kern"}};
    const ce_text_style style = {.size = 1,
                                 .font = stage_altered_font(*state, tables, CE_COUNT_OF(tables))};
    assert_int_equal(stage_set(*state, "xyz", &style).glyphs[0].id, x + 1);
    compare_random_texts(*state, style.font, "en", letters, CE_COUNT_OF(letters));
}

static void a_label_with_a_changing_number_soon_needs_no_shaping(void **state) {
    stage *s = *state;
    const ce_text_style style = {.size = 16, .language = "en"};
    for (int i = 0; i < 5000; i++) {
        char text[48];
        snprintf(text, sizeof text, "Goblin archer hit for %d", i * 7919 % 1000000);
        assert_as_harfbuzz(s, text, &style);
    }
    assert_in_range(s->text->work.shaped_units, 1, 100 * 28);
}

static void pieces_stay_right_when_their_table_fills_up(void **state) {
    stage *s = *state;
    const ce_text_style style = {.size = 1, .language = "ru"};
    uint64_t seed = 5;
    for (int round = 0; round < 2000; round++) {
        char text[128], *end = text;
        for (int i = 0; i < 20; i++) end = append_character(end, 0x400 + test_random(&seed, 128));
        assert_as_harfbuzz(s, text, &style);
        assert_as_harfbuzz(s, text, &style);
    }
    assert_in_range(s->text->work.shaped_units, 1900 * 20, 2100 * 20);
}

static void a_long_run_has_no_seams(void **state) {
    static const char *const latin[] = {"f", "i", "A", "V", "T", "o", "A V", "Q\u0301"};
    static const char *const arabic[] = {"\u0644", "\u0627", "\u0628", "\u0628\u064E",
                                         "\u0647 \u0645"};
    static char text[32768];
    const ce_text_style style = {.size = 1, .language = "und"};
    uint64_t seed = 6;
    for (int round = 0; round < 20; round++) {
        random_text(&seed, latin, CE_COUNT_OF(latin), 6000, text);
        assert_as_harfbuzz(*state, text, &style);
        random_text(&seed, arabic, CE_COUNT_OF(arabic), 6000, text);
        assert_as_harfbuzz(*state, text, &style);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(pieced_text_has_exactly_the_glyphs_of_full_shaping),
        stage_test(a_chained_rule_over_several_glyphs_is_not_pieced_wrongly),
        stage_test(a_label_with_a_changing_number_soon_needs_no_shaping),
        stage_test(pieces_stay_right_when_their_table_fills_up),
        stage_test(a_long_run_has_no_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
