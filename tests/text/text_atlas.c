#include "text/stage.h"

#include <hb.h>

#define ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static const ce_vec2 corner = {0, 0};
static stage_picture first, second;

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
                *(edge ? &border : &inside) +=
                    glyph.page[(source.y + y) * CEI_PAGE_SIDE + source.x + x];
            }
        }
        assert_int_equal(border, 0);
        assert_true(inside > 0);
    }
}

static void an_animated_size_stays_within_a_few_pages(void **state) {
    stage *s = *state;
    for (int i = 0; i < 1500; i++) {
        stage_show(s, NULL, "Game over", corner, 10 + (float)(i * 7 % 1000) / 4);
        assert_true(s->textures <= CEI_SPARE_PAGES + 2);
    }
    assert_true(s->writes > 5000);
    assert_true(s->heap.peak_bytes < 4 << 20);
}

/* Each lasting label is born on another page, among glyphs that are never drawn again. */
static void lasting_glyphs_do_not_hold_a_page_each(void **state) {
    stage *s = *state;
    for (int i = 0; i < 120; i++) {
        ce_pass *pass = stage_begin(s, NULL);
        for (int label = 0; label <= i; label++) {
            const ce_text_style style = style_of_size(8 + (float)label / 4);
            assert_ok(ce_draw_text(pass, "x", corner, &style));
        }
        draw_sizes(pass, 130 + i, 131 + i);
        assert_ok(stage_end(s));
        assert_true(s->textures <= CEI_SPARE_PAGES + 10);
    }
}

static void a_steady_heavy_frame_is_rasterised_once(void **state) {
    stage *s = *state;
    for (int i = 0; i < 300; i++) {
        ce_pass *pass = stage_begin(s, NULL);
        /* A short pause must not cost it either. */
        draw_sizes(pass, 236, i % 50 < 30 ? 256 : 237);
        assert_ok(stage_end(s));
        assert_int_equal(s->writes, 20 * 62);
    }
    assert_true(s->textures > 3 * CEI_SPARE_PAGES);
}

static void pages_go_back_after_a_heavy_scene_and_its_frame_stays_intact(void **state) {
    stage *s = *state;
    ce_pass *pass = stage_begin(s, NULL);
    draw_sizes(pass, 240, 256);
    assert_ok(stage_end(s));
    stage_paint(s, &first);
    const int pages = s->textures;

    cei_frame later = {0};
    cei_frame_init(&later, &s->resources.table, s->text);
    for (int i = 0; i < 2000; i++) {
        assert_ok(cei_frame_begin(&later, ++s->serial, &s->view, false));
        assert_ok(ce_draw_text(ce_frame_begin_pass(&later, NULL), "Paused", corner, NULL));
        assert_ok(cei_frame_end(&later));
        cei_frame_recycle(&later);
        assert_ok(cei_resources_maintain(&s->resources));
    }
    cei_frame_deinit(&later);
    assert_true(s->textures >= pages);
    stage_paint(s, &second);
    assert_memory_equal(&first, &second, sizeof first);

    stage_show(s, NULL, "Paused", corner, 20);
    assert_true(s->textures <= CEI_SPARE_PAGES);

    draw_sizes(stage_begin(s, NULL), 240, 256);
    assert_ok(stage_end(s));
    stage_paint(s, &second);
    assert_memory_equal(&first, &second, sizeof first);
}

static ce_result fill_a_page(cei_atlas *atlas, uint32_t id) {
    static const uint8_t row[1000] = {1};
    const cei_atlas_glyph *glyph = NULL;
    const cei_bitmap bitmap = {.pixels = row, .width = 1000, .height = 1000};
    return cei_atlas_add(atlas, (cei_glyph_key){.id = id}, &bitmap, &glyph);
}

static void only_a_single_frame_can_reach_the_page_limit(void **state) {
    cei_atlas *atlas = &((stage *)*state)->text->atlas;
    cei_atlas_begin_frame(atlas);
    for (uint32_t id = 0; id < CEI_PAGE_LIMIT; id++) assert_ok(fill_a_page(atlas, id));
    assert_fails(fill_a_page(atlas, 1000), CE_ERROR_LIMIT, "more than 256 MiB");
    cei_atlas_begin_frame(atlas);
    assert_non_null(cei_atlas_find(atlas, (cei_glyph_key){.id = 0}));
    assert_ok(fill_a_page(atlas, 1000));
    assert_non_null(cei_atlas_find(atlas, (cei_glyph_key){.id = 0}));
    assert_null(cei_atlas_find(atlas, (cei_glyph_key){.id = 1}));
}

static void every_glyph_of_the_font_fits_at_the_largest_size(void **state) {
    stage *s = *state;
    stage_show(s, NULL, "a", corner, 20);
    for (uint32_t id = 0; id < hb_face_get_glyph_count(hb_font_get_face(s->text->font.shaper));
         id++) {
        cei_bitmap bitmap;
        const cei_glyph_key key = {id, 256 * CEI_SUBPIXELS, 0};
        assert_ok(cei_rasterize(s->text->rasterizer, key, &bitmap));
        assert_true(bitmap.width <= CEI_PAGE_SIDE - 2 && bitmap.height <= CEI_PAGE_SIDE - 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(texts_share_their_glyphs),
        stage_test(the_atlas_grows_by_pages_and_every_glyph_keeps_a_clear_border),
        stage_test(an_animated_size_stays_within_a_few_pages),
        stage_test(lasting_glyphs_do_not_hold_a_page_each),
        stage_test(a_steady_heavy_frame_is_rasterised_once),
        stage_test(pages_go_back_after_a_heavy_scene_and_its_frame_stays_intact),
        stage_test(only_a_single_frame_can_reach_the_page_limit),
        stage_test(every_glyph_of_the_font_fits_at_the_largest_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
