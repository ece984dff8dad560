#include "text/stage.h"

#include <hb.h>

#define ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static const ce_vec2 corner = {0, 0};
static stage_picture first, second;

enum {
    BUDGET_IN_PAGES = 8
};

static void set_budget(stage *s) {
    /* Large glyphs are rasterised only if they are in view. */
    s->view = (ce_view){{16000, 400}, 16000, 400, 1, false};
    assert_ok(
        ce_text_set_atlas(s->context, &(ce_text_atlas_desc){.budget = BUDGET_IN_PAGES << 20}));
}

static void draw_sizes(ce_pass *pass, int from, int to) {
    for (int size = from; size < to; size++) {
        const ce_text_style style = style_of_size((float)size);
        assert_ok(ce_draw_text(pass, ALPHABET, corner, &style));
    }
}

static void texts_share_their_glyphs(void **state) {
    stage *s = *state;
    stage_show(s, NULL, "abba", corner, 200);
    stage_show(s, NULL, "baa", (ce_vec2){17.3f, 5.9f}, 200);
    assert_int_equal(s->writes, 2);
    assert_int_equal(s->textures, 1);
}

static void the_atlas_grows_by_pages_and_every_glyph_keeps_a_clear_border(void **state) {
    stage *s = *state;
    draw_sizes(stage_begin(s, NULL), 4, 80);
    assert_ok(stage_end(s));
    assert_in_range(s->textures, 4, 8);
    assert_int_equal(s->frame.sprites, 76 * 62);
    for (size_t i = 0; i < s->frame.sprites; i++) {
        const stage_glyph glyph = stage_glyph_at(s, i);
        const ce_region source = glyph.source;
        int inside = 0, border = 0;
        for (int y = 0; y < source.height; y++) {
            for (int x = 0; x < source.width; x++) {
                const bool edge = !x || !y || x == source.width - 1 || y == source.height - 1;
                *(edge ? &border : &inside) += stage_ink_at(&glyph, x, y);
            }
        }
        assert_int_equal(border, 0);
        assert_true(inside > 0);
    }
}

static void an_animated_size_stays_within_the_budget(void **state) {
    stage *s = *state;
    set_budget(s);
    for (int i = 0; i < 1500; i++) {
        stage_show(s, NULL, "Game over", corner, 10 + (float)(i * 7 % 1000) / 4);
        assert_true(s->textures <= BUDGET_IN_PAGES);
    }
    assert_true(s->writes > 5000);
    assert_true(s->heap.peak_bytes < 4 << 20);
}

/* Each lasting label is born on another page, among glyphs that are never drawn again. */
static void lasting_glyphs_do_not_hold_a_page_each(void **state) {
    stage *s = *state;
    set_budget(s);
    for (int i = 0; i < 120; i++) {
        ce_pass *pass = stage_begin(s, NULL);
        for (int label = 0; label <= i; label++) {
            const ce_text_style style = style_of_size(8 + (float)label / 4);
            assert_ok(ce_draw_text(pass, "x", corner, &style));
        }
        draw_sizes(pass, 130 + i, 131 + i);
        assert_ok(stage_end(s));
        assert_true(s->textures <= BUDGET_IN_PAGES + 10);
    }
}

static void zooming_in_rasterises_only_the_glyphs_in_view(void **state) {
    stage *s = *state;
    ce_text_style style = ce_text_style_default();
    style.outline = 2;
    ce_camera camera = ce_camera_at((ce_vec2){200, 200});
    for (int zoom = 7; zoom <= 41; zoom += 2) {
        camera.zoom = (float)zoom;
        const int writes = s->writes;
        ce_pass *pass = stage_begin(s, &camera);
        for (uint32_t line = 0; line < 40; line++) {
            char text[128] = {0};
            char *end = text;
            for (uint32_t i = 0; i < 20; i++) end = append_character(end, 0x4E00 + 20 * line + i);
            assert_ok(ce_draw_text(pass, text, (ce_vec2){0, (float)line * 24}, &style));
        }
        assert_ok(stage_end(s));
        /* The view is at most 3 glyphs by 2, and each has an outline. */
        assert_in_range(s->frame.sprites, 1, 2 * 4 * 3);
        assert_true(s->writes - writes <= 2 * 4 * 3);
    }
    assert_int_equal(s->resources->problems->count, 0);
}

static void leaving_large_glyphs_out_does_not_change_the_picture(void **state) {
    stage *s = *state;
    const ce_view small = s->view, large = {{9000, 9000}, 9000, 9000, 1, false};
    ce_text_style style = style_of_size(150);
    uint64_t seed = 3;
    uint64_t sprites[2] = {0};
    for (int i = 0; i < 200; i++) {
        style.outline = (float)test_random(&seed, 3) * 20;
        const ce_vec2 at = {500 - (float)test_random(&seed, 1400),
                            300 - (float)test_random(&seed, 700)};
        int seen_in_small = 0;
        for (int whole = 0; whole < 2; whole++) {
            s->view = whole ? large : small;
            ce_camera camera = ce_camera_screen();
            camera.position = whole ? (ce_vec2){-2000, -2000} : corner;
            assert_ok(ce_draw_text(stage_begin(s, &camera), "fjÅ gW_É\nQyÎ'j,W", at, &style));
            assert_ok(stage_end(s));
            int seen = 0;
            for (size_t j = 0; j < s->frame.sprites; j++) {
                const ce_rect box = stage_glyph_at(s, j).pixels;
                const float x = box.x + camera.position.x, y = box.y + camera.position.y;
                /* Its outermost texels are clear. */
                seen += x + 1.5f < STAGE_WIDTH && x + box.width > 1.5f && y + 1.5f < STAGE_HEIGHT &&
                        y + box.height > 1.5f;
            }
            if (whole) assert_int_equal(seen, seen_in_small);
            seen_in_small = seen;
            sprites[whole] += s->frame.sprites;
        }
    }
    assert_in_range(sprites[0], 200, sprites[1] / 3);
}

static void a_steady_frame_over_the_budget_is_rasterised_once(void **state) {
    stage *s = *state;
    set_budget(s);
    for (int i = 0; i < 300; i++) {
        ce_pass *pass = stage_begin(s, NULL);
        draw_sizes(pass, 236, 256);
        assert_ok(stage_end(s));
        assert_int_equal(s->writes, 20 * 62);
    }
    assert_true(s->textures > 3 * BUDGET_IN_PAGES);
}

static void pages_go_back_after_a_heavy_scene_and_its_frame_stays_intact(void **state) {
    stage *s = *state;
    set_budget(s);
    ce_pass *pass = stage_begin(s, NULL);
    draw_sizes(pass, 240, 256);
    assert_ok(stage_end(s));
    stage_paint(s, &first);
    const int pages = s->textures;

    cei_frame later = {0};
    cei_frame_init(&later, s->frame.tools, false);
    for (int i = 0; i < 20; i++) {
        assert_ok(cei_frame_begin(&later, ++s->serial, &s->view, false));
        assert_ok(ce_draw_text(ce_frame_begin_pass(&later, NULL), "Paused", corner, NULL));
        assert_ok(cei_frame_end(&later));
        cei_frame_recycle(&later, 0);
        stage_maintain(s);
    }
    cei_frame_deinit(&later);
    assert_true(s->textures >= pages);
    stage_paint(s, &second);
    assert_memory_equal(&first, &second, sizeof first);

    stage_show(s, NULL, "Paused", corner, 20);
    assert_true(s->textures <= BUDGET_IN_PAGES);

    draw_sizes(stage_begin(s, NULL), 240, 256);
    assert_ok(stage_end(s));
    stage_paint(s, &second);
    assert_memory_equal(&first, &second, sizeof first);
}

static ce_result fill_a_page(cei_atlas *atlas, uint32_t id) {
    static const uint8_t row[1022] = {1};
    const cei_bitmap bitmap = {.pixels = row, .width = 1022, .height = 1022};
    return cei_atlas_add(atlas, (cei_glyph_key){.glyph = id}, &bitmap);
}

static void only_a_single_frame_can_reach_the_limit(void **state) {
    stage *s = *state;
    set_budget(s);
    cei_atlas *atlas = &s->text->atlas;
    cei_atlas_begin_frame(atlas);
    for (uint32_t id = 0; id < BUDGET_IN_PAGES + 256; id++) assert_ok(fill_a_page(atlas, id));
    assert_fails(fill_a_page(atlas, 1000), CE_ERROR_LIMIT, "more than 256 MiB beyond");
    cei_atlas_begin_frame(atlas);
    cei_atlas_use_page(atlas, cei_glyph_table_find(&atlas->table, (cei_glyph_key){0})->page);
    assert_ok(fill_a_page(atlas, 1000));
    assert_non_null(cei_glyph_table_find(&atlas->table, (cei_glyph_key){0}));
    assert_null(cei_glyph_table_find(&atlas->table, (cei_glyph_key){.glyph = 1}));
}

static void every_glyph_of_the_font_can_be_drawn_and_outlined(void **state) {
    stage *s = *state;
    stage_show(s, NULL, "a", corner, 20);
    const cei_face *face = s->text->fonts.built_in;
    int unchanged = 0;
    for (uint32_t id = 0; id < hb_face_get_glyph_count(hb_font_get_face(face->shaper)); id++) {
        cei_bitmap plain, grown;
        cei_glyph_shape shape = {(uint16_t)id, 50 * CEI_SUBPIXELS};
        assert_ok(cei_rasterize(face->rasterizer, shape, &plain));
        shape.outline = 3 * CEI_SUBPIXELS;
        assert_ok(cei_rasterize(face->rasterizer, shape, &grown));
        assert_true(grown.width >= plain.width || plain.width <= 2);
        unchanged += plain.width > 2 && grown.width == plain.width;
    }
    assert_int_equal(unchanged, 2); /* Their outer contours run the wrong way round. */
}

static void glyphs_larger_than_a_page_draw_the_same(void **state) {
    stage *s = *state;
    stage_show(s, NULL, "g.\U0001F98A", corner, 120);
    stage_paint(s, &first);
    stage *small = stage_create();
    assert_ok(ce_text_set_atlas(small->context, &(ce_text_atlas_desc){.page_side = 32}));
    stage_show(small, NULL, "g.\U0001F98A", corner, 120);
    stage_paint(small, &second);
    assert_memory_equal(&first, &second, sizeof first);
    assert_int_equal(small->textures, 3);
    stage_destroy(small);
}

static void a_wrong_atlas_is_refused(void **state) {
    ce_context *context = ((stage *)*state)->context;
    assert_fails(ce_text_set_atlas(context, &(ce_text_atlas_desc){.page_side = 31}),
                 CE_ERROR_ARGUMENT, "page_side is 31");
    assert_fails(ce_text_set_atlas(context, &(ce_text_atlas_desc){.budget = SIZE_MAX}),
                 CE_ERROR_LIMIT, "1 GiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(texts_share_their_glyphs),
        stage_test(the_atlas_grows_by_pages_and_every_glyph_keeps_a_clear_border),
        stage_test(an_animated_size_stays_within_the_budget),
        stage_test(lasting_glyphs_do_not_hold_a_page_each),
        stage_test(zooming_in_rasterises_only_the_glyphs_in_view),
        stage_test(leaving_large_glyphs_out_does_not_change_the_picture),
        stage_test(a_steady_frame_over_the_budget_is_rasterised_once),
        stage_test(pages_go_back_after_a_heavy_scene_and_its_frame_stays_intact),
        stage_test(only_a_single_frame_can_reach_the_limit),
        stage_test(every_glyph_of_the_font_can_be_drawn_and_outlined),
        stage_test(glyphs_larger_than_a_page_draw_the_same),
        stage_test(a_wrong_atlas_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
