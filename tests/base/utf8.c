#include "base/utf8.h"

#include "support/test.h"

#define BAD "\xEF\xBF\xBD"

static void every_character_comes_back_and_nothing_else_does(void **state) {
    for (uint32_t code = 0; code < CEI_NOT_UTF8 + 16; code++) {
        char text[CEI_UTF8_LONGEST];
        const size_t size = cei_utf8_encode(code, text);
        uint32_t character = 0;
        assert_int_equal(cei_utf8_decode(text, size, &character), size);
        assert_int_equal(character, cei_is_character(code) ? code : CEI_REPLACEMENT);
        if (size > 1) assert_false(cei_utf8_is_valid(text, size - 1));
    }
}

/* As section 3.9 of the Unicode Standard recommends. */
static void each_longest_start_of_a_character_becomes_one_replacement(void **state) {
    static const char *const cases[][2] = {{"aé日😀", "aé日😀"},
                                           {"caf\xE9!", "caf" BAD "!"},
                                           {"\x80\xBF", BAD BAD},
                                           {"\xC0\xAF", BAD BAD},
                                           {"\xE0\x9F\xBF", BAD BAD BAD},
                                           {"\xED\xA0\x80", BAD BAD BAD},
                                           {"\xF0\x8F\xBF\xBF", BAD BAD BAD BAD},
                                           {"\xF4\x90\x80\x80", BAD BAD BAD BAD},
                                           {"\xF5\x80\xFF", BAD BAD BAD},
                                           {"\xF0\x9F\x98\xE6\x97z", BAD BAD "z"},
                                           {"z\xF0\x9F\x98", "z" BAD}};
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const size_t length = strlen(cases[i][0]);
        char mended[32] = "";
        assert_int_equal(cei_utf8_mend(cases[i][0], length, NULL), strlen(cases[i][1]));
        cei_utf8_mend(cases[i][0], length, mended);
        assert_string_equal(mended, cases[i][1]);
        assert_int_equal(cei_utf8_is_valid(cases[i][0], length), i == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_comes_back_and_nothing_else_does),
        cmocka_unit_test(each_longest_start_of_a_character_becomes_one_replacement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
