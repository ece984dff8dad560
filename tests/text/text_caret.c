#include "text/stage.h"

#include <math.h>

#define ALEF "\u05D0"
#define BET "\u05D1"
#define GIMEL "\u05D2"
#define FAMILY "\U0001F469\u200D\U0001F467"
#define DIGIT (20 * 1303.0f / 2048)

static ce_text_caret_info info_at(stage *s, size_t offset, bool trailing) {
    ce_text_caret_info info;
    assert_ok(
        ce_text_layout_get_caret(s->context, s->layout, (ce_text_caret){offset, trailing}, &info));
    return info;
}

static ce_text_caret hit(stage *s, float x, float y) {
    ce_text_caret caret;
    assert_ok(ce_text_layout_hit(s->context, s->layout, (ce_vec2){x, y}, &caret));
    return caret;
}

static ce_text_caret moved(stage *s, ce_text_caret caret, ce_text_move move) {
    assert_ok(ce_text_layout_move(s->context, s->layout, move, &caret));
    return caret;
}

/* `offsets` lists where the caret goes, until it stays. */
static void assert_walk(stage *s, size_t from, ce_text_move move, const char *offsets) {
    char walked[256] = "", *end = walked;
    for (ce_text_caret caret = {from, false}; end < walked + 200;) {
        const ce_text_caret next = moved(s, caret, move);
        const ce_text_caret_info a = info_at(s, caret.offset, caret.trailing);
        const ce_text_caret_info b = info_at(s, next.offset, next.trailing);
        if (next.offset == caret.offset && a.line == b.line && a.box.x == b.box.x) break;
        end += sprintf(end, "%s%zu", end > walked ? " " : "", next.offset);
        caret = next;
    }
    assert_string_equal(walked, offsets);
}

static void a_point_hits_the_nearer_edge_of_its_grapheme(void **state) {
    stage *s = *state;
    stage_set(s, "123\n\n45", NULL);
    assert_int_equal(hit(s, 1.4f * DIGIT, 5).offset, 1);
    assert_int_equal(hit(s, 1.6f * DIGIT, 5).offset, 2);
    assert_int_equal(hit(s, -50, -50).offset, 0);
    assert_int_equal(hit(s, 500, 5).offset, 3);
    assert_int_equal(hit(s, 500, 30).offset, 4);
    assert_int_equal(hit(s, INFINITY, INFINITY).offset, 7);
    const ce_text_caret_info info = info_at(s, 6, false);
    assert_int_equal(info.line, 2);
    assert_near(info.box.x, DIGIT, 1e-4);
    assert_near(info.box.y, 2 * info.box.height, 1e-4);
}

static void an_offset_has_two_places_at_a_wrap_and_where_the_direction_changes(void **state) {
    stage *s = *state;
    ce_text_style style = ce_text_style_default();
    const cei_layout layout = stage_set(s, "1a" ALEF BET, &style);
    assert_near(info_at(s, 2, false).box.x, layout.size.x * 20, 1e-4);
    assert_true(info_at(s, 2, false).right_to_left);
    assert_near(info_at(s, 2, true).box.x, info_at(s, 6, true).box.x, 1e-4);
    style.width = 3 * DIGIT;
    stage_set(s, "11 22", &style);
    assert_int_equal(info_at(s, 3, true).line, 0);
    assert_int_equal(info_at(s, 3, false).line, 1);
}

static void an_empty_line_has_its_caret_where_its_text_would_start(void **state) {
    ce_text_style style = ce_text_style_default();
    style.width = 100;
    style.direction = CE_TEXT_DIRECTION_RIGHT_TO_LEFT;
    stage_set(*state, "", &style);
    assert_near(info_at(*state, 0, true).box.x, 100, 1e-4);
    assert_int_equal(hit(*state, 3, 3).offset, 0);
    stage_set(*state, "1\r\n", NULL);
    assert_int_equal(info_at(*state, 3, true).line, 1);
    assert_near(info_at(*state, 2, false).box.x, DIGIT, 1e-4);
}

static void a_ligature_has_a_caret_between_its_letters(void **state) {
    const cei_layout layout = stage_set(*state, "ffi", NULL);
    assert_int_equal(layout.glyph_count, 1);
    assert_near(info_at(*state, 1, false).box.x, layout.size.x * 20 / 3, 1e-4);
}

static void the_caret_moves_by_whole_graphemes(void **state) {
    stage_set(*state, "e\u0301" FAMILY "\r\n\xFFx", NULL);
    assert_walk(*state, 0, CE_TEXT_MOVE_NEXT, "3 14 16 17 18");
    assert_walk(*state, 18, CE_TEXT_MOVE_PREVIOUS, "17 16 14 3 0");
    assert_walk(*state, 7, CE_TEXT_MOVE_PREVIOUS, "0");
}

static void arrows_follow_the_screen(void **state) {
    stage_set(*state, "a" ALEF BET "b\nc", NULL);
    assert_walk(*state, 0, CE_TEXT_MOVE_RIGHT, "1 3 1 6 7 8");
    assert_walk(*state, 8, CE_TEXT_MOVE_LEFT, "7 6 5 3 5 0");
    stage_set(*state, ALEF "12\n" BET, NULL);
    assert_walk(*state, 0, CE_TEXT_MOVE_LEFT, "2 3 2 5 7");
}

static void the_caret_moves_by_words_in_any_script(void **state) {
    stage *s = *state;
    stage_set(s, "It's 3.5, ok?\nแมวกินปลา " FAMILY, NULL);
    assert_walk(s, 0, CE_TEXT_MOVE_NEXT_WORD, "4 8 12 23 32 41 53");
    assert_walk(s, 53, CE_TEXT_MOVE_PREVIOUS_WORD, "42 32 23 14 10 5 0");
    size_t start = 0, end = 0;
    assert_ok(
        ce_text_layout_get_word(s->context, s->layout, (ce_text_caret){8, true}, &start, &end));
    assert_true(start == 5 && end == 8);
    assert_ok(
        ce_text_layout_get_word(s->context, s->layout, (ce_text_caret){8, false}, &start, &end));
    assert_true(start == 8 && end == 10);
    stage_set(s, ALEF BET " " GIMEL, NULL);
    assert_walk(s, 0, CE_TEXT_MOVE_WORD_LEFT, "4 7");
    assert_walk(s, 7, CE_TEXT_MOVE_WORD_RIGHT, "5 0");
}

static void the_caret_moves_by_lines(void **state) {
    stage *s = *state;
    ce_text_style style = ce_text_style_default();
    style.width = 4 * DIGIT;
    stage_set(s, "1111 2222\r\n3", &style);
    assert_walk(s, 2, CE_TEXT_MOVE_DOWN, "7 12");
    assert_walk(s, 12, CE_TEXT_MOVE_UP, "6 1");
    assert_walk(s, 1, CE_TEXT_MOVE_LINE_END, "5");
    assert_walk(s, 6, CE_TEXT_MOVE_LINE_END, "9");
    assert_int_equal(moved(s, (ce_text_caret){5, true}, CE_TEXT_MOVE_LINE_START).offset, 0);
}

static void a_selection_across_directions_has_a_box_for_each_part(void **state) {
    stage *s = *state;
    stage_set(s, "ab" ALEF BET GIMEL "\ncd", NULL);
    ce_rect boxes[3];
    size_t count = 0;
    assert_ok(ce_text_layout_get_selection(s->context, s->layout, 4, 1, boxes, 3, &count));
    assert_int_equal(count, 2);
    assert_near(boxes[0].x, info_at(s, 1, false).box.x, 1e-4);
    assert_near(boxes[0].x + boxes[0].width, info_at(s, 2, true).box.x, 1e-4);
    assert_near(boxes[1].x, info_at(s, 4, true).box.x, 1e-4);
    assert_near(boxes[1].x + boxes[1].width, stage_line(s, 0).box.width, 1e-4);
    assert_ok(ce_text_layout_get_selection(s->context, s->layout, 0, 11, NULL, 0, &count));
    assert_int_equal(count, 2);
    assert_ok(ce_text_layout_get_selection(s->context, s->layout, 4, 4, boxes, 3, &count));
    assert_int_equal(count, 0);
}

static void a_caret_in_hidden_text_shows_before_the_ellipsis(void **state) {
    ce_text_style style = ce_text_style_default();
    style.max_lines = 1;
    stage_set(*state, "12\n3e\u0301", &style);
    assert_near(info_at(*state, 7, true).box.x, 2 * DIGIT, 1e-4);
    assert_walk(*state, 0, CE_TEXT_MOVE_NEXT, "1 2 3 4 7");
}

static void wrong_questions_are_refused(void **state) {
    stage *s = *state;
    stage_set(s, "ab", NULL);
    ce_text_caret caret = {3, false};
    assert_fails(ce_text_layout_move(s->context, s->layout, CE_TEXT_MOVE_NEXT, &caret),
                 CE_ERROR_ARGUMENT, "offset 3 is past the text's 2 bytes");
    assert_fails(ce_text_layout_move(s->context, s->layout, (ce_text_move)99, &caret),
                 CE_ERROR_ARGUMENT, "move, 99,");
    assert_fails(ce_text_layout_hit(s->context, s->layout, (ce_vec2){NAN, 0}, &caret),
                 CE_ERROR_ARGUMENT, "not a number");
    assert_fails(ce_text_layout_get_line(s->context, s->layout, 1, &(ce_text_line){0}),
                 CE_ERROR_ARGUMENT, "no line 1");
    assert_fails(ce_text_layout_get_glyph(s->context, s->layout, 0, 2, &(ce_text_glyph){0}),
                 CE_ERROR_ARGUMENT, "no glyph 2");
}

static void assert_hit_returns(stage *s, const cei_layout *layout, ce_text_caret caret) {
    const ce_text_caret_info info = info_at(s, caret.offset, caret.trailing);
    const ce_text_caret found = hit(s, info.box.x, info.box.y + info.box.height / 2);
    const ce_text_caret_info again = info_at(s, found.offset, found.trailing);
    assert_true(layout->stops[found.offset] & CEI_STOP_GRAPHEME);
    assert_int_equal(again.line, info.line);
    assert_near(again.box.x, info.box.x, 1e-3);
}

/* From the first line's starting edge, the onward arrow passes each grapheme and each line once. */
static void assert_arrows_cross_everything(stage *s, const cei_layout *layout) {
    ce_text_caret caret = hit(s, layout->lines[0].right_to_left ? INFINITY : -INFINITY, 0);
    for (size_t i = 0; i < layout->line_count; i++) {
        const cei_line *line = &layout->lines[i];
        for (size_t step = 0; step <= line->cell_count; step++) {
            assert_int_equal(info_at(s, caret.offset, caret.trailing).line, i);
            caret = moved(s, caret, line->right_to_left ? CE_TEXT_MOVE_LEFT : CE_TEXT_MOVE_RIGHT);
        }
    }
}

static void in_random_text_carets_hits_and_arrows_agree(void **state) {
    stage *s = *state;
    uint64_t seed = 10;
    for (int round = 0; round < 2000; round++) {
        char text[512];
        random_hard_text(&seed, 30, text);
        ce_text_style style = ce_text_style_default();
        style.width = (float)(test_random(&seed, 4) * 60);
        style.align = (ce_text_align)test_random(&seed, 4);
        const cei_layout layout = stage_set(s, text, &style);
        for (size_t offset = 0; offset <= strlen(text); offset++) {
            const ce_text_caret caret = {offset, test_random(&seed, 2)};
            assert_hit_returns(s, &layout, caret);
            const ce_text_move move = (ce_text_move)test_random(&seed, CE_TEXT_MOVE_LINE_END + 1);
            assert_true(layout.stops[moved(s, caret, move).offset] & CEI_STOP_GRAPHEME);
        }
        assert_arrows_cross_everything(s, &layout);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_point_hits_the_nearer_edge_of_its_grapheme),
        stage_test(an_offset_has_two_places_at_a_wrap_and_where_the_direction_changes),
        stage_test(an_empty_line_has_its_caret_where_its_text_would_start),
        stage_test(a_ligature_has_a_caret_between_its_letters),
        stage_test(the_caret_moves_by_whole_graphemes),
        stage_test(arrows_follow_the_screen),
        stage_test(the_caret_moves_by_words_in_any_script),
        stage_test(the_caret_moves_by_lines),
        stage_test(a_selection_across_directions_has_a_box_for_each_part),
        stage_test(a_caret_in_hidden_text_shows_before_the_ellipsis),
        stage_test(wrong_questions_are_refused),
        stage_test(in_random_text_carets_hits_and_arrows_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
