#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

#include <jansson.h>
#include <unicode/ubrk.h>
#include <unicode/utext.h>

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define NOTO "/usr/share/fonts/truetype/noto/"

static ce_path saved(const char *text) {
    const ce_path path = test_scratch_path("sample.txt");
    assert_ok(ce_file_write(path.text, text, strlen(text)));
    return path;
}

static json_t *load_json(const ce_path *path) {
    json_error_t error;
    json_t *document = json_load_file(path->text, 0, &error);
    if (!document) fail_msg("%s: %s", path->text, error.text);
    return document;
}

/* It runs with no display. NULL is the page of many scripts. */
static json_t *view_as_json(const char *text, const char *width, const char *font) {
    const ce_path input = saved(text ? text : "");
    process view = process_start((command){
        .arguments = text ? WORDS(TEXT_VIEW, input.text, "--json", "--width", width, "--font", font)
                          : WORDS(TEXT_VIEW, "--json"),
        .environment = WORDS("DISPLAY", "WAYLAND_DISPLAY")});
    const outcome result = process_finish(&view);
    assert_string_equal(result.errors, "");
    assert_int_equal(result.exit_code, 0);
    const ce_path output = process_output_path(&view);
    return load_json(&output);
}

static long number_of(const json_t *object, const char *name) {
    assert_true(json_is_integer(json_object_get(object, name)));
    return (long)json_integer_value(json_object_get(object, name));
}

/* Each line's start, and its clusters from the left. Libraries may group a grapheme's glyphs
 * differently and put trailing spaces elsewhere, so spaces and repeats are left out. */
typedef struct outline {
    char text[4096];
    size_t length;
    long last;
} outline;

static void add_line(outline *to, long start) {
    to->length += (size_t)sprintf(to->text + to->length, "\n%ld:", start);
    to->last = -1;
}

static long start_of_grapheme(const char *text, long offset) {
    UErrorCode status = U_ZERO_ERROR;
    UText *utf8 = utext_openUTF8(NULL, text, -1, &status);
    UBreakIterator *graphemes = ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
    ubrk_setUText(graphemes, utf8, &status);
    assert_true(U_SUCCESS(status));
    const long start = ubrk_isBoundary(graphemes, (int32_t)offset)
                           ? offset
                           : ubrk_preceding(graphemes, (int32_t)offset);
    ubrk_close(graphemes);
    utext_close(utf8);
    return start;
}

static void add_cluster(outline *to, const char *text, long cluster) {
    if (cluster == to->last || text[cluster] == ' ') return;
    to->length += (size_t)sprintf(to->text + to->length, " %ld", cluster);
    to->last = cluster;
}

static outline our_outline(const char *text, const char *width, const char *font) {
    outline made = {0};
    json_t *document = view_as_json(text, width, font), *line = NULL, *glyph = NULL;
    size_t i = 0, k = 0;
    json_array_foreach(json_object_get(document, "lines"), i, line) {
        add_line(&made, number_of(line, "start"));
        json_array_foreach(json_object_get(line, "glyphs"), k, glyph) {
            assert_true(json_is_false(json_object_get(glyph, "missing")));
            add_cluster(&made, text, number_of(glyph, "cluster"));
        }
    }
    json_decref(document);
    return made;
}

static outline pango_outline(const char *text, const char *width, const char *family) {
    const ce_path input = saved(text), output = test_scratch_path("pango.json");
    const ce_path picture = test_scratch_path("pango.png");
    const outcome result = process_run((command){
        .arguments = WORDS("pango-view", "-q", "--pixels", "--hinting=none", "--hint-metrics=off",
                           "--subpixel-positions", "--font", family, "--width", width,
                           "--serialize-to", output.text, "-o", picture.text, input.text),
        .environment = WORDS("LC_ALL=C.UTF-8")});
    if (result.exit_code != 0) fail_msg("pango-view failed: %s", result.errors);
    outline made = {0};
    json_t *document = load_json(&output), *line = NULL, *run = NULL, *glyph = NULL;
    size_t i = 0, j = 0, k = 0;
    json_array_foreach(json_object_get(json_object_get(document, "output"), "lines"), i, line) {
        add_line(&made, number_of(line, "start-index"));
        json_array_foreach(json_object_get(line, "runs"), j, run) {
            json_array_foreach(json_object_get(run, "glyphs"), k, glyph) {
                const long cluster = number_of(run, "offset") + number_of(glyph, "log-cluster");
                add_cluster(&made, text, start_of_grapheme(text, cluster));
            }
        }
    }
    json_decref(document);
    return made;
}

static void order_and_breaks_are_those_of_pango(void **state) {
    (void)state;
    static const struct {
        const char *family, *font, *text;
    } samples[] = {
        {"DejaVu Sans 20", DEJAVU,
         "ركض الثعلب إلى المنارة (Level 3) ووجد 25 نجمة، ثم ضغط على [Enter] ليبدأ المرحلة ٤٢."},
        {"DejaVu Sans 20", DEJAVU,
         "השועל רץ אל המגדלור (Level 3 of 12) ומצא 25 כוכבים, ואז לחץ על [Enter] כדי להתחיל."},
        {"DejaVu Sans 20", DEJAVU,
         "The sign says (ברוכים הבאים אל האי 2) and then أهلا وسهلا, twice."},
        {"Noto Sans Devanagari 20", NOTO "NotoSansDevanagari-Regular.ttf",
         "लोमड़ी किनारे तक दौड़ी और उसे द्वीप पर पाँच सितारे मिले, फिर वह घर लौट गई।"},
        {"Noto Sans Thai 20", NOTO "NotoSansThai-Regular.ttf",
         "แมวกินปลาที่ทะเลแล้ววิ่งกลับบ้านไปนอนดูดาวกับเพื่อน"},
        {"Noto Sans CJK JP 20", "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
         "狐狸跑到灯塔前，说：「我找到了五颗星星！」キツネは、「星を見た。」と言いました。"},
        {"DejaVu Sans 20", DEJAVU,
         "\U0001F468\u200D\U0001F469\u200D\U0001F467\u200D\U0001F466"
         "\U0001F469\U0001F3FD\u200D\U0001F680\U0001F1E7\U0001F1F7\U0001F1EF\U0001F1F5"
         "\U0001F468\u200D\U0001F468\u200D\U0001F466\U0001F3F3\uFE0F\u200D\U0001F308"
         "\U0001F44D\U0001F3FF\U0001F469\u200D\U0001F469\u200D\U0001F467\U0001F1F0\U0001F1EA"},
    };
    static const char *const widths[] = {"135", "190", "330"};
    for (size_t i = 0; i < CE_COUNT_OF(samples) * CE_COUNT_OF(widths); i++) {
        const size_t which = i / CE_COUNT_OF(widths);
        const char *text = samples[which].text, *width = widths[i % CE_COUNT_OF(widths)];
        const outline ours = our_outline(text, width, samples[which].font);
        const outline theirs = pango_outline(text, width, samples[which].family);
        assert_string_equal(ours.text, theirs.text);
    }
}

static void json_gives_ranges_widths_and_glyphs(void **state) {
    (void)state;
    const ce_path path = saved("12  \r\n\xFF\U0010FFFD\n");
    const outcome result = process_run(
        (command){.arguments = WORDS(TEXT_VIEW, path.text, "--json", "--font-size", "2048")});
    assert_int_equal(result.exit_code, 0);
    assert_string_equal(result.output,
                        "{\"lines\":[{\"start\":0,\"end\":6,\"width\":2606.000,\"glyphs\":["
                        "{\"cluster\":0,\"x\":0.000,\"missing\":false},"
                        "{\"cluster\":1,\"x\":1303.000,\"missing\":false},"
                        "{\"cluster\":2,\"x\":2606.000,\"missing\":false},"
                        "{\"cluster\":3,\"x\":3257.000,\"missing\":false}]},\n"
                        "{\"start\":6,\"end\":12,\"width\":3329.000,\"glyphs\":["
                        "{\"cluster\":6,\"x\":0.000,\"missing\":false},"
                        "{\"cluster\":7,\"x\":2100.000,\"missing\":true}]}]}\n");
}

/* NULL shows the page of many scripts. */
static ce_image screenshot_of(const char *text, const char *mode) {
    const ce_path shot = test_scratch_path("view.png"), path = saved(text ? text : "");
    assert_quiet_success(process_run(
        (command){.arguments = WORDS(TEXT_VIEW, "--headless", "--size", "700x700", "--ticks", "2",
                                     mode, "--screenshot", shot.text, text ? path.text : NULL)}));
    return picture_load(shot.text);
}

/* Frees both. */
static int difference(ce_image first, ce_image second) {
    const int pixels = picture_difference(&first, &second);
    ce_image_free(&first);
    ce_image_free(&second);
    return pixels;
}

static void a_file_as_windows_saves_it_looks_the_same(void **state) {
    (void)state;
    assert_int_equal(difference(screenshot_of("שלום!\nhello", "--fixed"),
                                screenshot_of("\uFEFFשלום!\r\nhello\r\n", "--fixed")),
                     0);
    assert_true(difference(screenshot_of("hello", "--fixed"), screenshot_of("", "--fixed")) > 100);
}

static void the_page_of_many_scripts_is_whole_and_the_same_in_both_run_modes(void **state) {
    (void)state;
    assert_int_equal(
        difference(screenshot_of(NULL, "--fixed"), screenshot_of(NULL, "--concurrent")), 0);
    json_t *document = view_as_json(NULL, NULL, NULL);
    char *text = json_dumps(document, JSON_COMPACT);
    assert_contains(text, "\"missing\":false");
    assert_null(strstr(text, "\"missing\":true"));
    free(text);
    json_decref(document);
}

static void with_no_system_fonts_the_rest_of_the_text_still_shows(void **state) {
    (void)state;
    if (test_on_windows) skip(); /* Only fontconfig can be told where to look. */
    const ce_path config = test_scratch_path("fonts.conf"), path = saved("灯a");
    assert_ok(ce_file_write(config.text, "<fontconfig/>", strlen("<fontconfig/>")));
    char setting[sizeof config.text + 32];
    snprintf(setting, sizeof setting, "FONTCONFIG_FILE=%s", config.text);
    const outcome result = process_run((command){.arguments = WORDS(TEXT_VIEW, path.text, "--json"),
                                                 .environment = WORDS(setting)});
    assert_int_equal(result.exit_code, 0);
    assert_contains(result.output, "\"missing\":true},{\"cluster\":3,");
}

static void assert_refused(const char *const *arguments, int exit_code, const char *cause) {
    const outcome result = process_run((command){.arguments = arguments});
    assert_int_equal(result.exit_code, exit_code);
    assert_string_equal(result.output, "");
    assert_contains(result.errors, cause);
}

static void bad_input_names_its_cause(void **state) {
    (void)state;
    const ce_path path = saved("no font");
    assert_refused(WORDS(TEXT_VIEW, "/no/such.txt", "--json"), 1, "/no/such.txt");
    assert_refused(WORDS(TEXT_VIEW, path.text, "--json", "--font", path.text), 1,
                   "sample.txt': it is not a TrueType or OpenType font");
    assert_refused(WORDS(TEXT_VIEW, path.text, "--json", "--width", "-1"), 2, "--width");
    assert_refused(WORDS(TEXT_VIEW, NOTO "NotoColorEmoji.ttf", "--json"), 1,
                   "the limit is 8388608");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_and_breaks_are_those_of_pango),
        cmocka_unit_test(json_gives_ranges_widths_and_glyphs),
        cmocka_unit_test(a_file_as_windows_saves_it_looks_the_same),
        cmocka_unit_test(the_page_of_many_scripts_is_whole_and_the_same_in_both_run_modes),
        cmocka_unit_test(with_no_system_fonts_the_rest_of_the_text_still_shows),
        cmocka_unit_test(bad_input_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
