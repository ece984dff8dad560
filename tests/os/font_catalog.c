/* What fontconfig and DirectWrite must both do. It needs the DejaVu and Noto fonts. */
#include "os/font_catalog.h"
#include "support/test.h"

static cei_font_catalog *catalog;

static bool keep_first(void *path, const cei_font_file *font) {
    return ce_path_join("", font->path, path) == CE_OK;
}

static ce_path match(cei_font_wish wish) {
    ce_path path = {""};
    assert_ok(cei_font_catalog_match(catalog, &wish, (cei_font_taker){keep_first, &path}));
    return path;
}

static ce_path cover(uint32_t character) {
    ce_path path = {""};
    const cei_font_need need = {"", false, &character, 1};
    assert_ok(cei_font_catalog_cover(catalog, &need, (cei_font_taker){keep_first, &path}));
    return path;
}

static void assert_file(ce_path path, const char *name) {
    assert_contains(path.text, name);
    assert_int_not_equal(ce_file_get_stamp(path.text), 0);
}

static void a_family_gives_its_nearest_font(void **state) {
    assert_file(match((cei_font_wish){"Noto Serif", CEI_FAMILY_NAMED, 400}), "Serif-Regular.ttf");
    assert_file(match((cei_font_wish){"noto serif", CEI_FAMILY_NAMED, 1000, true}),
                "Serif-BoldItalic.ttf");
    assert_file(match((cei_font_wish){"monospace", CEI_FAMILY_MONOSPACE, 400}), "");
    const ce_path none = match((cei_font_wish){"No Such Family", CEI_FAMILY_NAMED, 400});
    assert_string_equal(none.text, "");
}

static void a_character_gives_a_font_that_has_it(void **state) {
    assert_file(cover(0x0E01), "Thai");
    assert_file(cover(0x65E5), "CJK");
    assert_file(cover(0x13000), "Hieroglyphs");
    const ce_path none = cover(0xEFFF0);
    assert_string_equal(none.text, "");
}

static int create(void **state) {
    return cei_font_catalog_create(NULL, &catalog) != CE_OK || !catalog;
}

static int destroy(void **state) {
    cei_font_catalog_destroy(catalog);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_family_gives_its_nearest_font),
        cmocka_unit_test(a_character_gives_a_font_that_has_it),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
