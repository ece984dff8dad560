#include "backend/easel.h"

#include <math.h>

enum {
    CELL = 8,
    MARGIN = 1,
    SPACING = 1,
    SIDE = 2 * MARGIN + 3 * CELL + 2 * SPACING
};

/* Its cells have full green and no red, and all between them is magenta. */
static ce_sheet make_sheet(ce_filter filter) {
    ce_color pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        const bool between = x % (CELL + SPACING) == 0 || y % (CELL + SPACING) == 0;
        pixels[i] =
            between ? (ce_color){255, 0, 255, 255} : (ce_color){0, 255, (uint8_t)(i * 37), 255};
    }
    ce_sheet sheet;
    assert_ok(ce_sheet_create(rig.context, easel_texture(SIDE, SIDE, pixels, filter),
                              &(ce_sheet_desc){NULL, CELL, CELL, MARGIN, SPACING}, &sheet));
    return sheet;
}

typedef struct tiling {
    ce_sheet sheet;
    ce_camera camera;
} tiling;

static void paint_tiles(ce_frame_writer *frame, void *data) {
    const tiling *tiles = data;
    ce_pass *pass = ce_frame_begin_pass(
        frame, &(ce_pass_desc){.camera = &tiles->camera, .clear = true, .clear_color = RED});
    for (int i = 0; i < 24 * 24; i++) {
        const div_t at = div(i, 24);
        ce_sprite tile =
            ce_sprite_cell(tiles->sheet, i % 9,
                           (ce_vec2){(float)(at.rem - 12) * CELL, (float)(at.quot - 12) * CELL});
        tile.flip_x = i % 5 == 0;
        tile.flip_y = i % 7 == 0;
        ce_draw_sprite(pass, &tile);
    }
}

static void tiles_show_no_neighbour_and_no_gap_at_any_pan_or_zoom(void **state) {
    (void)state;
    static const float zooms[] = {0.5f, 0.63f, 0.75f, 1, 1.01f, 1.5f, 2, 2.37f, 3, 4, 4.54f};
    easel_begin(NULL);
    uint64_t seed = 1;
    for (ce_filter filter = CE_FILTER_NEAREST; filter <= CE_FILTER_MIPMAP; filter++) {
        tiling tiles = {make_sheet(filter), ce_camera_at((ce_vec2){0, 0})};
        for (size_t i = 0; i < 24 * CE_COUNT_OF(zooms); i++) {
            const float zoom = tiles.camera.zoom = zooms[i / 24];
            const float even = (float)(i % 8) / 8 / zoom;
            tiles.camera.position =
                i % 24 < 8 ? (ce_vec2){even, -even}
                           : (ce_vec2){easel_between(&seed, -9, 9), easel_between(&seed, -9, 9)};
            easel_show(paint_tiles, &tiles);
            for (int at = 0; at < 64 * 48; at++) {
                const ce_color pixel = easel_pixel(at % 64, at / 64);
                if (pixel.r != 0 || pixel.g != 255)
                    fail_msg("filter %d, zoom %g: (%d, %d) is %d %d %d", filter, zoom, at % 64,
                             at / 64, pixel.r, pixel.g, pixel.b);
            }
        }
    }
    rig_end();
}

static void paint_whole_then_part(ce_frame_writer *frame, void *data) {
    ce_sprite *sprites = data;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (int i = 0; i < 2; i++) ce_draw_sprite(pass, &sprites[i]);
}

static void a_part_keeps_within_its_source_in_a_batch_that_began_with_the_whole(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprites[2];
    sprites[0] = sprites[1] = ce_sprite_at(
        easel_texture(2, 1, (ce_color[]){GREEN, RED}, CE_FILTER_LINEAR), (ce_vec2){20, 20});
    sprites[1].source = (ce_region){0, 0, 1, 1};
    sprites[1].scale = (ce_vec2){20, 20};
    easel_show(paint_whole_then_part, sprites);
    easel_assert_block((ce_region){10, 10, 20, 20}, GREEN, BLACK);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).draw_calls, 1);
    rig_end();
}

static void paint_on_white(ce_frame_writer *frame, void *sprite) {
    ce_draw_sprite(ce_frame_begin_pass(frame, &(ce_pass_desc){.clear = true, .clear_color = WHITE}),
                   sprite);
}

static void a_scaled_white_sprite_on_white_has_no_dark_rim(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_color pixels[16] = {0};
    pixels[5] = pixels[6] = pixels[9] = WHITE;
    pixels[10] = (ce_color){255, 255, 255, 90};
    for (ce_filter filter = CE_FILTER_LINEAR; filter <= CE_FILTER_MIPMAP; filter++) {
        ce_sprite sprite =
            ce_sprite_at(easel_texture(4, 4, pixels, filter), (ce_vec2){30.3f, 20.6f});
        sprite.rotation = 0.4f;
        for (int i = 1; i < 30; i += 7) {
            sprite.scale = (ce_vec2){0.37f * (float)i, 0.37f * (float)i};
            easel_show(paint_on_white, &sprite);
            for (int at = 0; at < 64 * 48; at++) assert_pixel(at % 64, at / 64, WHITE, 1);
        }
        easel_show(easel_paint_sprite, &sprite);
        assert_true(easel_pixel(30, 18).r > 200);
    }
    rig_end();
}

static void a_ramp_comes_out_unchanged(void **state) {
    (void)state;
    easel_begin(&(rig_desc){.context = {.width = 256, .height = 2}});
    ce_color ramp[512];
    for (int i = 0; i < 512; i++)
        ramp[i] =
            (ce_color){(uint8_t)i, (uint8_t)(255 - i), (uint8_t)(i < 256 ? i * 7 : i * 255), 255};
    for (ce_filter filter = CE_FILTER_NEAREST; filter <= CE_FILTER_MIPMAP; filter++) {
        ce_sprite sprite = ce_sprite_at(easel_texture(256, 2, ramp, filter), (ce_vec2){128, 1});
        easel_show(easel_paint_sprite, &sprite);
        easel_assert_same(ramp, 0);
        const ce_texture sources[] = {sprite.texture, {0}};
        for (size_t i = 0; i < 2; i++) {
            ce_readback readback;
            ce_image image;
            assert_ok(ce_readback_create(rig.context, sources[i], (ce_region){0}, &readback));
            assert_ok(ce_readback_get_image(rig.context, readback, &image));
            assert_memory_equal(image.pixels, ramp, sizeof ramp);
            ce_image_free(&image);
        }
    }
    rig_end();
}

static void a_linear_filter_mixes_texels_by_their_distance(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprite = ce_sprite_at(
        easel_texture(2, 1, (ce_color[]){BLACK, WHITE}, CE_FILTER_NEAREST), (ce_vec2){32, 8});
    sprite.scale = (ce_vec2){32, 16};
    assert_ok(ce_material_create(rig.context,
                                 &(ce_material_desc){.sampler = &(ce_sampler){CE_FILTER_LINEAR}},
                                 &sprite.material));
    easel_show(easel_paint_sprite, &sprite);
    for (int x = 0; x < 64; x++) {
        const uint8_t grey = (uint8_t)lround(255 * fmin(fmax((x + 0.5 - 16) / 32, 0), 1));
        assert_pixel(x, 5, ((ce_color){grey, grey, grey, 255}), 1);
    }
    rig_end();
}

static void mipmaps_average_a_fine_pattern_and_follow_updates(void **state) {
    (void)state;
    easel_begin(NULL);
    static ce_color pixels[64 * 64];
    for (int i = 0; i < 64 * 64; i++) pixels[i] = i % 4 == 0 ? WHITE : BLACK;
    ce_sprite sprite =
        ce_sprite_at(easel_texture(64, 64, pixels, CE_FILTER_MIPMAP), (ce_vec2){20, 20});
    sprite.scale = (ce_vec2){0.125f, 0.125f};
    easel_show(easel_paint_sprite, &sprite);
    for (int x = 16; x < 24; x++) assert_pixel(x, 20, ((ce_color){64, 64, 64, 255}), 1);
    for (int i = 0; i < 64 * 64; i++) pixels[i] = GREEN;
    assert_ok(ce_texture_update(rig.context, sprite.texture, 0, 0,
                                &(ce_image){64, 64, (uint8_t *)pixels}));
    easel_show(easel_paint_sprite, &sprite);
    easel_assert_block((ce_region){16, 16, 8, 8}, GREEN, BLACK);
    rig_end();
}

static void a_source_past_the_edge_repeats_or_mirrors(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_color pixels[] = {RED, GREEN, BLUE};
    for (ce_wrap wrap = CE_WRAP_REPEAT; wrap <= CE_WRAP_MIRROR; wrap++) {
        ce_sprite sprite = ce_sprite_at((ce_texture){0}, (ce_vec2){32, 2});
        assert_ok(ce_texture_create(rig.context, &(ce_image){3, 1, (uint8_t *)pixels},
                                    &(ce_texture_desc){.wrap = wrap}, &sprite.texture));
        sprite.source = (ce_region){-6002, 7, 64, 4};
        easel_show(easel_paint_sprite, &sprite);
        for (int x = 0; x < 64; x++) {
            const int place = (x + 4) % 6;
            assert_pixel(x, 3, pixels[wrap == CE_WRAP_MIRROR && place >= 3 ? 5 - place : place % 3],
                         0);
        }
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_show_no_neighbour_and_no_gap_at_any_pan_or_zoom),
        cmocka_unit_test(a_part_keeps_within_its_source_in_a_batch_that_began_with_the_whole),
        cmocka_unit_test(a_scaled_white_sprite_on_white_has_no_dark_rim),
        cmocka_unit_test(a_ramp_comes_out_unchanged),
        cmocka_unit_test(a_linear_filter_mixes_texels_by_their_distance),
        cmocka_unit_test(mipmaps_average_a_fine_pattern_and_follow_updates),
        cmocka_unit_test(a_source_past_the_edge_repeats_or_mirrors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
