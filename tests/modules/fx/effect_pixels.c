/* Screen effects on real OpenGL, against the manual's formulas. */
#include "studio.h"

#include <ce/pass_extension.h>

#define CLAY ((ce_color){180, 100, 60, 255})

typedef void (*effect)(ce_pass *pass);

/* What the effects of the test take. */
static float amount;
static ce_grade grade;
static ce_fade fade;

/* Clay, with a HUD in the bottom right corner. */
static void paint_clay(ce_frame_writer *frame, void *apply) {
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.clear = true, .clear_color = CLAY});
    (*(effect *)apply)(pass);
    ce_draw_rectangle(ce_frame_begin_pass(frame, NULL), (ce_rect){120, 92, 8, 4},
                      &(ce_shape_style){GREEN});
}

static void show(effect apply) {
    studio_show(paint_clay, &apply);
    assert_pixel(123, 94, GREEN, 0);
}

static bool is_hud(int x, int y) {
    return x >= 119 && y >= 91;
}

static void apply_grade(ce_pass *pass) {
    ce_fx_grade(fx, pass, &grade);
}

static ce_color graded(ce_color color, ce_grade by) {
    double rgb[] = {color.r / 255.0, color.g / 255.0, color.b / 255.0};
    for (int i = 0; i < 3; i++)
        rgb[i] = (rgb[i] * pow(2, by.exposure) - 0.5) * (1 + by.contrast) + 0.5;
    const double luma = 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
    const double tint[] = {by.tint.r / 255.0, by.tint.g / 255.0, by.tint.b / 255.0};
    for (int i = 0; i < 3; i++)
        rgb[i] =
            (luma + (rgb[i] - luma) * (1 + by.saturation)) * (1 + (tint[i] - 1) * by.tint.a / 255);
    return (ce_color){grey(rgb[0]).r, grey(rgb[1]).r, grey(rgb[2]).r, 255};
}

static void a_grade_applies_its_members_in_order(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 12; i++) {
        grade = (ce_grade){easel_between(&seed, -1, 1), easel_between(&seed, -1, 1),
                           easel_between(&seed, -1, 1), easel_any_color(&seed)};
        show(apply_grade);
        assert_pixel(40, 30, graded(CLAY, grade), 1);
    }
}

static void a_lookup_table_maps_colours(void **state) {
    (void)state;
    ce_color table[4][16];
    for (int i = 0; i < 64; i++) {
        const int red = i % 4, blue = i % 16 / 4, green = i / 16;
        table[green][i % 16] =
            (ce_color){(uint8_t)(85 * blue), (uint8_t)(255 - 85 * red), (uint8_t)(85 * green), 255};
    }
    grade = (ce_grade){.lut = easel_texture(16, 4, table[0], CE_FILTER_NEAREST), .lut_amount = 1};
    show(apply_grade);
    assert_pixel(40, 30, ((ce_color){60, 75, 100}), 2);
    grade.lut_amount = 0.5f;
    show(apply_grade);
    assert_pixel(40, 30, ((ce_color){120, 88, 80}), 2);

    const int complaints = rig.complaints;
    rig.expects_complaints = true;
    grade.lut = easel_texture(8, 4, table[0], CE_FILTER_NEAREST);
    show(apply_grade);
    assert_pixel(40, 30, CLAY, 0);
    assert_int_equal(rig.complaints, complaints + 1);
}

static void apply_vignette(ce_pass *pass) {
    ce_fx_vignette(fx, pass, 1, BLUE);
}

static void a_vignette_leaves_the_middle_and_fills_the_corners_smoothly(void **state) {
    (void)state;
    show(apply_vignette);
    assert_pixel(64, 48, CLAY, 0);
    assert_pixel(0, 0, BLUE, 3);
    assert_pixel(127, 0, BLUE, 3);
    assert_pixel(0, 95, BLUE, 3);
    for (int x = 0; x < 64; x++)
        assert_in_range(easel_pixel(x + 1, 30).r - easel_pixel(x, 30).r + 3, 0, 10);
    assert_true(cost.passes == 3 && cost.draws == 2);
}

static void apply_fade(ce_pass *pass) {
    ce_fx_fade(fx, pass, amount, &fade);
}

static void every_fade_goes_from_nothing_to_everything(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        fade = (ce_fade){(ce_fade_kind)(i % 3), BLUE, .direction = (float)i,
                         .center = &(ce_vec2){10, 70}, .softness = i % 4 < 2 ? 0 : 0.3f};
        amount = i % 2 ? 0.9999f : 0.0001f;
        show(apply_fade);
        for_each_pixel(x, y) if (!is_hud(x, y)) assert_pixel(x, y, i % 2 ? BLUE : CLAY, 2);
    }
}

static void a_fade_a_wipe_and_an_iris_cover_their_share(void **state) {
    (void)state;
    amount = 0.25f;
    fade = (ce_fade){.color = BLUE};
    show(apply_fade);
    assert_pixel(40, 30, ((ce_color){135, 75, 109}), 3);

    fade = (ce_fade){CE_FADE_WIPE, .direction = -CE_PI / 2};
    show(apply_fade);
    for_each_pixel(x, y) {
        if (!is_hud(x, y) && abs(y - 72) > 1) assert_pixel(x, y, y > 72 ? BLACK : CLAY, 0);
    }

    /* The farthest corner is 100 pixels from the centre. */
    amount = 0.7f;
    const ce_vec2 center = {48, 36};
    fade = (ce_fade){CE_FADE_IRIS, .center = &center};
    show(apply_fade);
    for_each_pixel(x, y) {
        const float outside = ce_vec2_distance(middle_of(x, y), center) - 30;
        if (!is_hud(x, y) && fabsf(outside) > 1) assert_pixel(x, y, outside > 0 ? BLACK : CLAY, 0);
    }
}

static void paint_two_screens(ce_frame_writer *frame, void *data) {
    (void)data;
    ce_pass *old = ce_frame_begin_pass(frame, NULL);
    ce_draw_rectangle(old, (ce_rect){0, 0, 128, 48}, &(ce_shape_style){RED});
    ce_fx_grade(fx, old, &(ce_grade){.exposure = -1});
    fade.picture = ce_fx_capture(fx, frame);
    ce_pass *next = ce_frame_begin_pass(frame, NULL);
    ce_draw_rectangle(next, (ce_rect){0, 24, 128, 72}, &(ce_shape_style){BLUE});
    ce_fx_fade(fx, next, amount, &fade);
}

static void one_screen_fades_or_wipes_into_another(void **state) {
    (void)state;
    amount = 0.5f;
    fade = (ce_fade){0};
    studio_show(paint_two_screens, NULL);
    assert_pixel(40, 10, ((ce_color){64, 0, 0}), 3);
    assert_pixel(40, 30, ((ce_color){64, 0, 128}), 3);
    assert_pixel(40, 70, ((ce_color){0, 0, 128}), 3);
    fade.kind = CE_FADE_WIPE;
    studio_show(paint_two_screens, NULL);
    assert_pixel(60, 30, ((ce_color){128, 0, 0}), 1);
    assert_pixel(68, 30, BLUE, 0);
    assert_pixel(68, 10, BLACK, 0);
    amount = 0;
    studio_show(paint_two_screens, NULL);
    assert_true(cost.passes == 1 && cost.draws == 1);
}

static void apply_blur(ce_pass *pass) {
    ce_draw_rectangle(pass, (ce_rect){64, -8, 99, 120}, &(ce_shape_style){BLACK});
    ce_fx_blur(fx, pass, amount);
}

static void a_blur_turns_an_edge_into_the_normal_curve(void **state) {
    (void)state;
    static const float radii[] = {2, 5, 6.5f, 11, 17, 30};
    for (size_t i = 0; i < CE_COUNT_OF(radii); i++) {
        amount = radii[i];
        show(apply_blur);
        for (int x = 0; x < WIDTH; x++)
            assert_near(easel_pixel(x, 40).r, 90 * erfc((x - 63.5) / (amount / 2) / sqrt(2)), 4);
    }
}

static void apply_bloom(ce_pass *pass) {
    for (int i = 0; i < (int)amount; i++)
        ce_draw_rectangle(pass, (ce_rect){60, 44, 8, 8},
                          &(ce_shape_style){BLUE, .blend = CE_BLEND_ADD});
    ce_fx_bloom(fx, pass, 1, &(ce_bloom){.threshold = 0.75f});
}

static double glow_outside_the_square(void) {
    double sum = 0;
    for_each_pixel(x, y) {
        if (!is_hud(x, y) && (x < 60 || x >= 68 || y < 44 || y >= 52))
            sum += easel_pixel(x, y).b - CLAY.b;
    }
    return sum;
}

static void bloom_spreads_only_what_is_bright_and_more_of_what_is_brighter(void **state) {
    (void)state;
    amount = 0;
    show(apply_bloom);
    for_each_pixel(x, y) if (!is_hud(x, y)) assert_pixel(x, y, CLAY, 1);

    amount = 1;
    show(apply_bloom);
    /* In 8 bits the square stops at white, which is only 68% of the way through the threshold. */
    const double square = 64 * (studio_has_floats() ? 255 + 60 : 255 * 0.68);
    const double once = glow_outside_the_square();
    assert_true(once > 0.3 * square && once < square);
    assert_true(easel_pixel(74, 48).b > CLAY.b + 4);
    for (int away = 0; away < 30; away++) {
        const int right = easel_pixel(68 + away, 48).b;
        assert_near(easel_pixel(59 - away, 48).b, right, 2);
        assert_near(easel_pixel(64, 52 + away).b, right, 2);
        assert_true(easel_pixel(69 + away, 48).b <= right + 1);
    }
    amount = 3;
    show(apply_bloom);
    assert_int_equal(glow_outside_the_square() > 2 * once, studio_has_floats());
}

static void fade_then_grade(ce_pass *pass) {
    ce_fx_fade(fx, pass, 0.5f, &(ce_fade){.color = BLUE});
    ce_fx_grade(fx, pass, &(ce_grade){.saturation = -1});
}

static void grade_then_fade(ce_pass *pass) {
    ce_fx_grade(fx, pass, &(ce_grade){.saturation = -1});
    ce_fx_fade(fx, pass, 0.5f, &(ce_fade){.color = BLUE});
}

static void effects_apply_in_the_order_of_the_calls(void **state) {
    (void)state;
    const ce_grade drained = {.saturation = -1};
    show(fade_then_grade);
    assert_pixel(40, 30, graded(ce_color_lerp(CLAY, BLUE, 0.5f), drained), 2);
    show(grade_then_fade);
    assert_pixel(40, 30, ce_color_lerp(graded(CLAY, drained), BLUE, 0.5f), 2);
}

static void apply_all(ce_pass *pass) {
    ce_fx_bloom(fx, pass, amount, NULL);
    ce_fx_blur(fx, pass, 0);
    ce_fx_grade(fx, pass, &(ce_grade){.contrast = amount});
    ce_fx_vignette(fx, pass, amount, BLACK);
    ce_fx_fade(fx, pass, amount, NULL);
}

static void effects_share_a_pass_and_cost_nothing_at_zero(void **state) {
    (void)state;
    amount = 0;
    show(apply_all);
    assert_true(cost.passes == 2 && cost.draws == 1);
    amount = 0.5f;
    show(apply_all);
    assert_int_equal(cost.draws, 1 + 7 + 1);
}

/* The left half is lit and white. Both passes are begun before either has an effect. */
static void paint_halves(ce_frame_writer *frame, void *has_backdrop) {
    if (*(const bool *)has_backdrop) studio_fill(ce_frame_begin_pass(frame, NULL), GREEN);
    ce_pass *halves[2];
    for (int i = 0; i < 2; i++) {
        ce_camera camera = ce_camera_screen();
        camera.viewport = (ce_rect){0.5f * (float)i, 0, 0.5f, 1};
        camera.resolution = (ce_vec2){32, 32};
        const ce_pass_desc desc = {
            .camera = &camera, .clear = true, .clear_color = i ? CLAY : WHITE};
        halves[i] = i ? ce_frame_begin_pass(frame, &desc)
                      : ce_fx_begin_lit_pass(fx, frame, &desc, &(ce_lighting){WHITE});
    }
    ce_fx_bloom(fx, halves[0], 1, NULL);
    ce_fx_blur(fx, halves[1], 12);
    ce_fx_grade(fx, halves[0], &(ce_grade){.tint = RED});
    ce_fx_fade(fx, halves[1], 0.5f, &(ce_fade){CE_FADE_WIPE, BLUE, .direction = CE_PI});
}

static void an_effect_keeps_to_its_own_viewport(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        const bool has_backdrop = i;
        studio_show(paint_halves, &has_backdrop);
        for_each_pixel(x, y) {
            const ce_color bars = has_backdrop ? GREEN : BLACK;
            const ce_color inside = x < 64 ? RED : x < 96 ? CLAY : BLUE;
            if (x != 95 && x != 96) assert_pixel(x, y, y < 16 || y >= 80 ? bars : inside, 1);
        }
    }
}

static void paint_minimap(ce_frame_writer *frame, void *target) {
    ce_pass *screen =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.clear = true, .clear_color = BLUE});
    ce_pass *map = ce_frame_begin_pass(frame, &(ce_pass_desc){.target = *(ce_texture *)target});
    ce_draw_rectangle(map, (ce_rect){0, 0, 16, 12}, &(ce_shape_style){CLAY});
    ce_fx_grade(fx, map, &(ce_grade){.contrast = -0.5f});
    ce_draw_cover(screen, *(ce_texture *)target, (ce_material){0}, NULL, 0);
}

static void an_effect_on_a_target_keeps_what_is_transparent(void **state) {
    (void)state;
    ce_texture target;
    assert_ok(ce_target_create(rig.context, &(ce_target_desc){.width = 32, .height = 24}, &target));
    studio_show(paint_minimap, &target);
    assert_pixel(30, 20, graded(CLAY, (ce_grade){.contrast = -0.5f}), 1);
    assert_pixel(30, 70, BLUE, 0);
    assert_pixel(100, 20, BLUE, 0);
}

static void grade_and_fade_to_a_picture(ce_pass *pass) {
    ce_fx_grade(fx, pass, &(ce_grade){.exposure = -1});
    ce_fx_fade(fx, pass, 0.5f, &fade);
}

static void a_picture_that_is_loading_leaves_out_only_its_fade(void **state) {
    (void)state;
    ce_proxy proxy;
    assert_ok(ce_proxy_create(rig.context, &(ce_proxy_desc){.kind = CE_PROXY_TEXTURE}, &proxy));
    fade = (ce_fade){.picture = {proxy.id}};
    show(grade_and_fade_to_a_picture);
    assert_pixel(40, 30, ((ce_color){90, 50, 30}), 1);
    const ce_texture blue = easel_texture(1, 1, &BLUE, CE_FILTER_NEAREST);
    assert_ok(ce_proxy_set(rig.context, proxy, CE_PROXY_READY, blue.id));
    show(grade_and_fade_to_a_picture);
    assert_pixel(40, 30, ((ce_color){45, 25, 143}), 3);
}

static void release_textures_at_once(ce_pass *pass) {
    ce_color reds[8];
    for (size_t i = 0; i < CE_COUNT_OF(reds); i++) reds[i] = RED;
    const ce_texture table = easel_texture(4, 2, reds, CE_FILTER_NEAREST);
    ce_fx_grade(fx, pass, &(ce_grade){.lut = table, .lut_amount = 1});
    assert_ok(ce_texture_release(rig.context, table));
    ce_fx_vignette(fx, pass, 1, BLACK);
    const ce_texture picture = easel_texture(1, 1, &BLUE, CE_FILTER_NEAREST);
    ce_fx_fade(fx, pass, 0.5f, &(ce_fade){.picture = picture});
    assert_ok(ce_texture_release(rig.context, picture));
}

static void a_texture_may_be_released_after_its_effect_as_after_any_draw(void **state) {
    (void)state;
    show(release_textures_at_once);
    assert_pixel(64, 48, ((ce_color){128, 0, 128}), 3);
    assert_pixel(0, 0, ((ce_color){0, 0, 128}), 4);
    assert_int_equal(cost.draws, 3);
}

/* As when a split screen closes. */
static void blur_a_view_with_no_width(ce_pass *pass) {
    ce_camera camera = ce_camera_screen();
    camera.viewport = (ce_rect){0.5f, 0, 0, 1};
    const ce_pass_desc desc = {.camera = &camera};
    ce_fx_blur(fx, ce_frame_begin_pass(ce_pass_get_frame(pass), &desc), 8);
}

static void an_effect_on_an_empty_viewport_changes_nothing(void **state) {
    (void)state;
    show(blur_a_view_with_no_width);
    for_each_pixel(x, y) if (!is_hud(x, y)) assert_pixel(x, y, CLAY, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grade_applies_its_members_in_order),
        cmocka_unit_test(a_vignette_leaves_the_middle_and_fills_the_corners_smoothly),
        cmocka_unit_test(every_fade_goes_from_nothing_to_everything),
        cmocka_unit_test(a_fade_a_wipe_and_an_iris_cover_their_share),
        cmocka_unit_test(one_screen_fades_or_wipes_into_another),
        cmocka_unit_test(a_blur_turns_an_edge_into_the_normal_curve),
        cmocka_unit_test(bloom_spreads_only_what_is_bright_and_more_of_what_is_brighter),
        cmocka_unit_test(effects_apply_in_the_order_of_the_calls),
        cmocka_unit_test(effects_share_a_pass_and_cost_nothing_at_zero),
        cmocka_unit_test(an_effect_keeps_to_its_own_viewport),
        cmocka_unit_test(an_effect_on_a_target_keeps_what_is_transparent),
        cmocka_unit_test(a_picture_that_is_loading_leaves_out_only_its_fade),
        cmocka_unit_test(an_effect_on_an_empty_viewport_changes_nothing),
        cmocka_unit_test(a_texture_may_be_released_after_its_effect_as_after_any_draw),
        cmocka_unit_test(a_lookup_table_maps_colours)};
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
