/* A machine without fontconfig. This takes the place of the library's own loader. */
#include "os/library.h"
#include "support/test.h"

static int attempts;

cei_library *cei_library_open(const char *name) {
    attempts += strstr(name, "fontconfig") != NULL;
    return NULL;
}

cei_library_function cei_library_find(cei_library *library, const char *name) {
    return NULL;
}

static ce_result init(void *game, ce_context *context) {
    ce_font font;
    assert_fails(ce_font_find(context, "serif", NULL, &font), CE_ERROR_NOT_FOUND, "fontconfig");
    return CE_OK;
}

static ce_result prepare(void *game, ce_frame_writer *frame) {
    ce_draw_text(ce_frame_begin_pass(frame, NULL), "日本語 🙂", (ce_vec2){0, 0}, NULL);
    return CE_OK;
}

static void text_is_drawn_with_the_fonts_that_there_are(void **state) {
    const ce_app_desc app = {.context = {CE_BACKEND_NULL, .strict = true}, .runtime.tick_limit = 3};
    const ce_game_vtable hooks = {.init_simulation = init, .prepare_render_frame = prepare};
    assert_int_equal(ce_main(0, NULL, &app, &hooks, NULL), 0);
    assert_int_equal(attempts, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_drawn_with_the_fonts_that_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
