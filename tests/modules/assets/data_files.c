#include "modules/assets/listener.h"

#include <math.h>

/* With a ' for each ". */
static const char sample[] =
    "// Tuning\n"
    "{ /* of the\n"
    "     hero */ 'hero': {'speed': 120.5, 'lives': 3e0, 'flies': true, // at first\n"
    "  'name': 'Nùr // \\u00e9 /* \\n', 'pet': null,},\n"
    "  'data': [1, 2,],\n"
    "  'waves': [{'count': 4}, null, {'count' /**/ : 9, 'at': [[1, 2]]}],\n"
    "  'lines': {'intro.1': 'Hello', 'intro': {'2': 'Bye'}, '[x]': 'Box'},\n"
    "} // The end";

static const ce_data *root;

static ce_result try_shelved(void) {
    return ce_data_load(shelf.context, "data\\a.json", &(ce_data_desc){shelf_source}, &root);
}

static ce_result try_text(const char *text) {
    shelf_put_json("data/a.json", "%s", text);
    return try_shelved();
}

/* The log has that one line since it was last asked. */
#define assert_heard(line)                                    \
    do {                                                      \
        assert_string_equal(heard, "data/a.json:" line "\n"); \
        heard[0] = '\0';                                      \
    } while (0)

static void a_file_reads_the_same_with_any_line_ends_and_a_mark(void **state) {
    const char *ends[] = {"\n", "\r\n", "\r"};
    for (int i = 0; i < 6; i++) {
        char *text = text_replace(sample, "\n", ends[i % 3]);
        shelf_put_json("data/a.json", "%s%s", i < 3 ? "" : "\xEF\xBB\xBF", text);
        free(text);
        assert_ok(try_shelved());
        assert_near(ce_data_get_float(root, "hero.speed", 0), 120.5, 0);
        assert_int_equal(ce_data_get_int(root, "hero.lives", 0), 3);
        assert_true(ce_data_get_bool(root, "hero.flies", false));
        assert_string_equal(ce_data_get_text(root, "hero.name", ""), "Nùr // é /* \n");
        assert_near(ce_data_get_double(root, "data[1]", 0), 2, 0);
        assert_int_equal(ce_data_get_int(root, "waves[2].at[0][1]", 0), 2);
        assert_string_equal(ce_data_get_text(root, "lines.intro.1", ""), "Hello");
        assert_string_equal(ce_data_get_text(root, "lines.intro.2", ""), "Bye");
        assert_string_equal(ce_data_get_text(ce_data_find(root, "lines"), "[x]", ""), "Box");
        assert_string_equal(heard, "");
        ce_data_report(root, "waves[2].count", "is %c", 'a' + i);
        assert_contains(heard, "data/a.json:6: 'waves[2].count' is ");
        heard[0] = '\0';
        if (i % 2) ce_data_destroy(root);
    }
}

static void what_is_missing_gives_the_fallback_in_silence(void **state) {
    assert_ok(try_text(sample));
    const char *paths[] = {"villain", "villain.speed", "hero.pet",       "hero.pet.age",
                           "her",     "data[2]",       "waves[1].count", "data[4294967296]"};
    for (size_t i = 0; i < CE_COUNT_OF(paths); i++) {
        assert_int_equal(ce_data_get_int(root, paths[i], 7), 7);
        assert_null(ce_data_find(root, paths[i]));
        assert_null(ce_data_first(root, paths[i]));
    }
    assert_int_equal(ce_data_get_int(NULL, "hero.lives", 7), 7);
    assert_null(ce_data_require(NULL, "hero"));
    assert_string_equal(heard, "");
    assert_null(ce_data_require(ce_data_find(root, "waves[0]"), "kind"));
    assert_heard("6: 'waves[0]' lacks 'kind'");
}

static void arrays_and_objects_are_walked_in_the_files_order(void **state) {
    assert_ok(try_text(sample));
    char names[64] = "";
    for (const ce_data *member = ce_data_first(root, NULL); member; member = ce_data_next(member))
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s ",
                 ce_data_get_name(member));
    assert_string_equal(names, "hero data waves lines ");
    int counts = 0;
    for (const ce_data *wave = ce_data_first(root, "waves"); wave; wave = ce_data_next(wave))
        counts = counts * 10 + ce_data_get_int(wave, "count", 1);
    assert_int_equal(counts, 419);
    assert_int_equal(ce_data_count(root, "waves"), 3);
    assert_int_equal(ce_data_get_type(ce_data_at(root, "waves", 2), "at"), CE_DATA_ARRAY);
    assert_null(ce_data_at(root, "waves", 3));
    assert_null(ce_data_next(root));
    assert_ok(try_text("[[], 5]"));
    assert_int_equal(ce_data_count(root, "[0]"), 0);
    assert_int_equal(ce_data_get_int(root, "[1]", 0), 5);
    assert_string_equal(heard, "");
}

static void vectors_ranges_colours_choices_and_files_are_read(void **state) {
    assert_ok(try_text("{'a': [3, -4], 'b': {'y': 2, 'x': 1}, 'c': 0.1, 'd': {'min': 1, 'max': 2},"
                       "'e': [1, 2, 3, 4], 'f': ['#ff8000', '#FF800040', 'f80', '#f804'],"
                       "'g': 'ring', 'h': 'elastic', 'i': '..\\\\art/spark.png', 'j': ''}"));
    assert_point(ce_data_get_vec2(root, "a", (ce_vec2){0}), 3, -4);
    assert_point(ce_data_get_vec2(root, "b", (ce_vec2){0}), 1, 2);
    const ce_data_range none = {0}, ranges[] = {ce_data_get_range(root, "c", none),
                                                ce_data_get_range(root, "d", none)};
    assert_memory_equal(ranges, ((float[]){0.1f, 0.1f, 1, 2}), sizeof ranges);
    assert_near(ce_data_get_float_within(root, "c", 5, 0.1f, INFINITY), 0.1f, 0);
    const ce_rect rect = ce_data_get_rect(root, "e", (ce_rect){0});
    assert_memory_equal(&rect, ((float[]){1, 2, 3, 4}), sizeof rect);
    const ce_color colors[] = {
        {255, 128, 0, 255}, {255, 128, 0, 64}, {255, 136, 0, 255}, {255, 136, 0, 68}};
    for (size_t i = 0; i < CE_COUNT_OF(colors); i++) {
        const ce_color color = ce_data_get_color(ce_data_at(root, "f", i), NULL, (ce_color){0});
        assert_memory_equal(&color, &colors[i], sizeof color);
    }
    assert_int_equal(ce_data_get_choice(root, "g", 0, "point, rings,ring"), 2);
    assert_int_equal(ce_data_get_ease(root, "h", CE_EASE_IN), CE_EASE_ELASTIC);
    ce_path file;
    assert_true(ce_data_get_file(root, "i", &file));
    assert_string_equal(file.text, "art/spark.png");
    assert_false(ce_data_get_file(root, "j", &file));
    assert_string_equal(heard, "");
}

static void a_bad_value_names_its_file_line_and_path_once(void **state) {
    assert_ok(try_text("{'a': [{'b':\n'12'}], 'half': 1.5,\n'huge': 1e999, 'big': 1e39,\n"
                       "'v': [1,\n'2'], 'w': [3, 2], 'x': {'x': 1}, 'y': [1, 2, 3]}"));
    for (int i = 0; i < 2; i++) assert_near(ce_data_get_float(root, "a[0].b", 7), 7, 0);
    assert_heard("2: 'a[0].b' is \"12\", and must be a number");
    assert_int_equal(ce_data_get_int(root, "half", 7), 7);
    assert_heard("2: 'half' is 1.5, and must be a whole number");
    assert_near(ce_data_get_float_within(root, "half", 7, 0, 1), 7, 0);
    assert_heard("2: 'half' is 1.5, and must be a number from 0 to 1");
    assert_int_equal(ce_data_get_int(root, "half.b", 7), 7);
    assert_heard("2: 'half' is 1.5, and must be an object");
    assert_int_equal(ce_data_count(root, "half"), 0);
    assert_heard("2: 'half' is 1.5, and must be an array or an object");
    assert_string_equal(ce_data_get_text(root, "half", "-"), "-");
    assert_heard("2: 'half' is 1.5, and must be text in double quotes");
    assert_int_equal(ce_data_get_int(root, "big", 7), 7);
    assert_heard("3: 'big' is 1e39, and must be a whole number from -2147483648 to 2147483647");
    assert_point(ce_data_get_vec2(root, "v", (ce_vec2){7, 8}), 7, 8);
    assert_heard("5: 'v[1]' is \"2\", and must be a number");
    assert_point(ce_data_get_vec2(root, "x", (ce_vec2){7, 8}), 7, 8);
    assert_heard("5: 'x' lacks 'y'");
    assert_point(ce_data_get_vec2(root, "y", (ce_vec2){7, 8}), 7, 8);
    assert_heard("5: 'y' is an array of 3, and must be [x, y]");
    assert_near(ce_data_get_range(root, "w", (ce_data_range){7, 8}).max, 8, 0);
    assert_heard("5: 'w' has its min above its max");
    assert_int_equal(ce_data_get_color(root, "a[0].b", (ce_color){7}).r, 7);
    assert_heard(
        "2: 'a[0].b' is \"12\", and must be a colour such as \"#RRGGBB\" or \"#RRGGBBAA\"");
    assert_int_equal(ce_data_get_choice(root, "a[0].b", 7, "on, off"), 7);
    assert_heard("2: 'a[0].b' is \"12\", and must be one of: on, off");
    assert_true(ce_data_get_bool(root, NULL, true));
    assert_heard("1: the file is an object, and must be true or false");
    assert_null(ce_data_find(root, "a[-1]"));
    assert_heard("1: 'a' is asked for '[-1]', which is no index such as [2]");
    assert_near(ce_data_get_float(root, "big", 7), 7, 0);
    assert_near(ce_data_get_double(root, "huge", 7), 7, 0);
    assert_contains(heard, "'huge' is 1e999");
}

static void a_name_that_is_repeated_or_never_read_is_reported(void **state) {
    assert_ok(try_text("{'$schema': '', 'a': {'b': 1},\n'c': [{'sped': 2}],\n'a': {'d': 3}}"));
    assert_heard("3: 'a' is given again, so line 1 is not used");
    assert_int_equal(ce_data_count(root, NULL), 3);
    assert_int_equal(ce_data_get_int(root, "a.b", 0) + ce_data_get_int(root, "a.d", 0), 3);
    assert_int_equal(ce_data_get_int(ce_data_first(root, "c"), "speed", 7), 7);
    ce_data_report_unread(root);
    assert_heard("2: 'c[0].sped' is never read; is it misspelt?");
}

static ce_result read_rate(void *rate, const ce_data *emitter) {
    *(int *)rate = ce_data_get_int_within(emitter, "rate", 1, 0, 100);
    ce_data_report_unread(emitter);
    return *(int *)rate == 13 ? ce_fail(CE_ERROR_FAILED, "unlucky") : CE_OK;
}

static ce_result try_checked(const char *text, int *rate) {
    shelf_put_json("a.json", "%s", text);
    return ce_data_load(shelf.context, "a.json", &(ce_data_desc){shelf_source, read_rate, rate},
                        NULL);
}

static void a_check_turns_its_first_bad_read_into_the_loads_failure(void **state) {
    int rate = 0;
    const long long live = shelf.heap.live_bytes;
    assert_ok(try_checked("{'rate': 20}", &rate));
    assert_int_equal(rate, 20);
    assert_fails(try_checked("{'life': 1,\n'rate': 200}", &rate), CE_ERROR_FORMAT,
                 "a.json:2: 'rate' is 200, and must be a whole number from 0 to 100");
    assert_fails(try_checked("{'rat': 2}", &rate), CE_ERROR_FORMAT, "'rat' is never read");
    assert_fails(try_checked("{'rate': 13}", &rate), CE_ERROR_FAILED, "unlucky");
    assert_int_equal(shelf.heap.live_bytes, live);
    assert_string_equal(heard, "");
}

static void a_damaged_file_is_refused_with_its_line_and_cause(void **state) {
    const char *cases[][2] = {
        {"", "a.json:1: the file is empty"},
        {"// Soon\n", "a.json:2: the file ends before a value"},
        {"{'a': 1\n'b': 2}", "a.json:2: expected a comma or '}', and found `\"b\": 2}`"},
        {"{'a': 'b,\n'c': 'd'}", "a.json:1: a string lacks its closing quote"},
        {"{\n/* a\n}", "a.json:2: a comment has no end"},
        {"[1,,]", "expected a value, and found `,]`"},
        {"{,}", "expected a name in double quotes"},
        {"{a: 1}", "expected a name in double quotes, and found `a: 1}`"},
        {"[5.]", "expected a value, and found `5.]`"},
        {"[True]", "found `True]`"},
        {"[1,\xC2\xA0 2]", "the invisible character U+00A0"},
        {"['C:\\Users']", "a string has a bad escape"},
        {"[\n'caf\xE9']", "a.json:2: a string is not UTF-8"},
        {"{}\n{}", "a.json:2: expected the end of the file"},
        {"<a/>", "found `<a/>`"},
        {"\xFF\xFE{.}.", "UTF-16"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:12\nsize 3\n", "Git LFS pointer"}};
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        assert_fails(try_text(cases[i][0]), CE_ERROR_FORMAT, cases[i][1]);
        assert_null(root);
    }
}

static void a_file_past_a_limit_is_refused(void **state) {
    char *text = calloc(1, CE_DATA_BYTE_LIMIT + 1);
    memset(text, '[', CE_DOCUMENT_DEPTH_LIMIT);
    memset(text + CE_DOCUMENT_DEPTH_LIMIT, ']', CE_DOCUMENT_DEPTH_LIMIT);
    assert_ok(try_text(text));
    while (ce_data_first(root, NULL)) root = ce_data_first(root, NULL);
    ce_data_report(root, NULL, "is deep");
    assert_contains(heard, "a.json:1: '..[0][0]");
    text[CE_DOCUMENT_DEPTH_LIMIT] = '[';
    assert_fails(try_text(text), CE_ERROR_LIMIT, "nests more than 128 deep");
    shelf_put_bytes("data/a.json", text, CE_DATA_BYTE_LIMIT + 1);
    assert_fails(try_shelved(), CE_ERROR_LIMIT, "a.json");
    free(text);
}

static void a_lack_of_memory_at_any_point_is_clean(void **state) {
    shelf_put_json("data/a.json", "%s", sample);
    assert_true(shelf_refuse_in_turn(try_shelved) > 5);
    assert_int_equal(ce_data_get_int(root, "waves[2].count", 0), 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        with_listener(a_file_reads_the_same_with_any_line_ends_and_a_mark),
        with_listener(what_is_missing_gives_the_fallback_in_silence),
        with_listener(arrays_and_objects_are_walked_in_the_files_order),
        with_listener(vectors_ranges_colours_choices_and_files_are_read),
        with_listener(a_bad_value_names_its_file_line_and_path_once),
        with_listener(a_name_that_is_repeated_or_never_read_is_reported),
        with_listener(a_check_turns_its_first_bad_read_into_the_loads_failure),
        with_listener(a_damaged_file_is_refused_with_its_line_and_cause),
        with_listener(a_file_past_a_limit_is_refused),
        with_listener(a_lack_of_memory_at_any_point_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
