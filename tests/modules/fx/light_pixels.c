/* Lit passes on real OpenGL, against the manual's formulas and against rays that are traced here.
 */
#include "studio.h"

/* A white floor, a light and a caster, seen by up to two cameras. */
typedef struct setting {
    ce_light light;
    ce_outline caster;
    ce_lighting lighting;
    ce_camera cameras[2];
    ce_pose pose; /* Of a transform around both, if it has a scale. */
    int black_lights;
} setting;

static void paint_setting(ce_frame_writer *frame, void *data) {
    const setting *s = data;
    ce_lighting lighting = s->lighting;
    if (lighting.detail == 0) lighting.detail = 1;
    for (int i = 0; i < (s->cameras[1].zoom > 0 ? 2 : 1); i++) {
        const ce_pass_desc desc = {.camera = s->cameras[i].zoom > 0 ? &s->cameras[i] : NULL};
        ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, &desc, &lighting);
        studio_fill(pass, WHITE);
        if (s->pose.scale.x != 0) ce_pass_push_transform(pass, s->pose, NULL);
        for (int j = 0; j < s->black_lights; j++)
            ce_draw_light(pass, &(ce_light){{(float)(j % WIDTH), 5}, 200, BLACK});
        ce_draw_light(pass, &s->light);
        ce_draw_caster(pass, &s->caster);
    }
}

static size_t edge_count(const ce_outline *caster) {
    return caster->kind == CE_OUTLINE_POLYGON || caster->count == 0 ? caster->count
                                                                    : caster->count - 1;
}

static bool blocks(const ce_outline *caster, ce_vec2 from, ce_vec2 to) {
    if (caster->kind == CE_OUTLINE_CIRCLE)
        return ce_circle_overlaps_segment(caster->points[0], caster->radius, from, to);
    for (size_t i = 0; i < edge_count(caster); i++) {
        if (ce_segment_crosses(from, to, caster->points[i], caster->points[(i + 1) % caster->count],
                               NULL))
            return true;
    }
    return false;
}

/* Within the caster, which is convex, or closer to it than `margin`. */
static bool is_on(const ce_outline *caster, ce_vec2 point, float margin) {
    if (caster->kind == CE_OUTLINE_CIRCLE)
        return ce_vec2_distance(point, caster->points[0]) < caster->radius + margin;
    int sides = 0;
    for (size_t i = 0; i < edge_count(caster); i++) {
        const ce_vec2 a = caster->points[i], b = caster->points[(i + 1) % caster->count];
        if (ce_circle_overlaps_segment(point, margin, a, b)) return true;
        sides |= ce_vec2_cross(ce_vec2_subtract(b, a), ce_vec2_subtract(point, a)) > 0 ? 1 : 2;
    }
    return caster->kind == CE_OUTLINE_POLYGON && (sides == 1 || sides == 2);
}

/* The share of a round lamp that shows from a point. */
static double share_seen(const ce_outline *caster, ce_vec2 lamp, float size, ce_vec2 point) {
    enum {
        RAYS = 24
    };
    const ce_vec2 way = ce_vec2_normalize(ce_vec2_subtract(point, lamp));
    double seen = 0, total = 0;
    for (int i = 0; i < RAYS; i++) {
        const float across = (2 * (float)i + 1) / RAYS - 1;
        const ce_vec2 from = {lamp.x - way.y * across * size, lamp.y + way.x * across * size};
        total += sqrtf(1 - across * across);
        if (!blocks(caster, from, point)) seen += sqrtf(1 - across * across);
    }
    return seen / total;
}

typedef struct tally {
    int lit, penumbra, umbra;
} tally;

/* Compares every other pixel of a camera's viewport. Shadows may be off by `blur` units. */
static void compare(const setting *s, const ce_camera *camera, float blur, tally *counts) {
    const ce_view view = {{(float)rig.picture.width, (float)rig.picture.height},
                          rig.picture.width,
                          rig.picture.height,
                          1};
    const ce_rect viewport = ce_camera_viewport(camera, &view);
    for_each_pixel(x, y) {
        if ((x + y) % 2 || y % 2 || !ce_rect_contains(viewport, middle_of(x, y))) continue;
        const ce_vec2 point = ce_camera_screen_to_world(camera, &view, middle_of(x, y));
        if (is_on(&s->caster, point, 3 * blur)) continue;
        double least = 1, most = 0;
        for (int i = 0; i < 4; i++) {
            const ce_vec2 near = {point.x + (i & 1 ? blur : -blur),
                                  point.y + (i & 2 ? blur : -blur)};
            const double seen = share_seen(&s->caster, s->light.position, s->light.size, near);
            least = fmin(least, seen);
            most = fmax(most, seen);
        }
        const double full =
            255 * falloff(ce_vec2_distance(point, s->light.position), s->light.radius);
        const double slack = 3 + (most > 0 && least < 1 ? 0.09 * full : 0);
        const int got = easel_pixel(x, y).r;
        if (got < least * full - slack || got > most * full + slack)
            fail_msg("(%d, %d) is %d, not from %.0f to %.0f", x, y, got, least * full, most * full);
        if (full > 30)
            ++*(least == 1 ? &counts->lit : most == 0 ? &counts->umbra : &counts->penumbra);
    }
}

static void assert_traced(const setting *s, float blur) {
    const ce_camera screen = ce_camera_screen();
    tally counts = {0};
    compare(s, s->cameras[0].zoom > 0 ? &s->cameras[0] : &screen, blur, &counts);
    assert_true(counts.lit > 20 && counts.umbra > 20 && counts.penumbra > 20);
}

static const ce_vec2 crate[] = {{60, 38}, {74, 38}, {74, 58}, {60, 58}};
static const setting room = {{{30, 44}, 220, {255, 255, 255, 255}, .size = 4}, {crate, 4}};

static void a_light_adds_to_the_ambient_and_bends_past_white(void **state) {
    (void)state;
    setting s = {{{50.5f, 40.5f}, 45, {255, 128, 0, 255}}, .lighting.ambient = {0, 20, 40, 255}};
    studio_show(paint_setting, &s);
    for_each_pixel(x, y) {
        const double light = falloff(hypot(x - 50, y - 40), 45);
        assert_pixel(x, y, ((ce_color){grey(light).r, (uint8_t)lround(20 + 128 * light), 40}), 2);
    }
    assert_true(cost.passes == 3 && cost.draws == 3);

    s.light = (ce_light){{50.5f, 40.5f}, 45, {255, 255, 255, 64}, .boost = 1};
    s.lighting.ambient = BLACK;
    studio_show(paint_setting, &s);
    assert_pixel(50, 40, grey(0.5), 2);
}

static void paint_layers(ce_frame_writer *frame, void *lighting) {
    studio_fill(ce_frame_begin_pass(frame, NULL), BLUE);
    ce_pass *lit = ce_fx_begin_lit_pass(fx, frame, &(ce_pass_desc){.sort = CE_SORT_Y}, lighting);
    ce_draw_rectangle(lit, (ce_rect){0, 0, 64, 96}, &(ce_shape_style){grey(0.4)});
    ce_draw_light(lit, &(ce_light){{64, 20}, 4000, WHITE, .boost = 3});
    ce_draw_rectangle(ce_frame_begin_pass(frame, NULL), (ce_rect){0, 80, 128, 16},
                      &(ce_shape_style){GREEN});
}

static void only_the_lit_pass_is_lit_and_haze_shows_beside_it(void **state) {
    (void)state;
    const double sum = studio_has_floats() ? 4 : 2;
    studio_show(paint_layers, NULL);
    assert_pixel(30, 20, grey(0.4 * (2 - 1 / sum)), 2);
    assert_pixel(90, 20, BLUE, 0);
    assert_pixel(30, 90, GREEN, 0);
    studio_show(paint_layers, &(ce_lighting){.haze = 0.2f});
    const uint8_t haze = grey(0.2 * (2 - 1 / sum)).r;
    assert_pixel(90, 20, ((ce_color){haze, haze, 255}), 2);
}

static void a_cone_is_full_in_its_core_and_ends_at_its_edge(void **state) {
    (void)state;
    const setting s = {{{20, 20}, 160, WHITE, .cone = 1, .direction = 0.6f}};
    studio_show(paint_setting, &s);
    int fading = 0;
    for_each_pixel(x, y) {
        const double off = fabs(atan2(y - 19.5, x - 19.5) - 0.6);
        const ce_color full = grey(falloff(hypot(x - 19.5, y - 19.5), 160));
        if (off < 0.32) assert_pixel(x, y, full, 2);
        if (off > 0.5) assert_pixel(x, y, BLACK, 1);
        if (off < 0.40 || off > 0.44) continue;
        assert_in_range(easel_pixel(x, y).r, full.r / 4, full.r * 4 / 5 + 1);
        fading++;
    }
    assert_true(fading > 100);
}

static ce_camera any_camera(uint64_t *seed, int kind) {
    ce_camera camera = ce_camera_at((ce_vec2){easel_between(seed, 3040, 3090), -2000});
    if (kind == 1) camera.rotation = easel_between(seed, -3, 3);
    if (kind == 2) camera.zoom = easel_between(seed, 0.8f, 2);
    if (kind == 3) camera.resolution = (ce_vec2){100, 50};
    if (kind == 4) {
        camera.resolution = (ce_vec2){60, 44};
        camera.whole_scale = true;
    }
    return camera;
}

static void shadows_match_traced_rays_for_every_shape_and_camera(void **state) {
    (void)state;
    uint64_t seed = 7;
    tally counts = {0};
    for (int round = 0; round < 30; round++) {
        setting s = {.cameras = {any_camera(&seed, round % 5)}};
        const ce_vec2 middle = s.cameras[0].position;
        const ce_vec2 way = ce_vec2_from_angle(easel_between(&seed, -3, 3));
        s.light =
            (ce_light){ce_vec2_add(middle, ce_vec2_scale(way, easel_between(&seed, 28, 80))),
                       easel_between(&seed, 120, 260), WHITE, .size = easel_between(&seed, 1, 6)};
        ce_vec2 points[6];
        const size_t count = round % 3 == 0 ? 1 : round % 3 == 1 ? 2 : 3 + test_random(&seed, 4);
        const float start = easel_between(&seed, 0, 6), turn = round % 2 ? 2 * CE_PI : -2 * CE_PI;
        for (size_t i = 0; i < count; i++)
            points[i] = ce_vec2_add(middle, ce_vec2_rotate((ce_vec2){count > 1 ? 13 : 0, 0},
                                                           start + turn * (float)i / (float)count));
        s.caster = (ce_outline){points, count,
                                count == 1   ? CE_OUTLINE_CIRCLE
                                : count == 2 ? CE_OUTLINE_LINE
                                             : CE_OUTLINE_POLYGON,
                                10};
        studio_show(paint_setting, &s);
        compare(&s, &s.cameras[0], round % 5 == 1 ? 1.6f : 1.1f, &counts);
    }
    assert_true(counts.lit > 5000 && counts.umbra > 2000 && counts.penumbra > 2000);
}

static int count_between(int x, int least, int most) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        count += easel_pixel(x, y).r > least && easel_pixel(x, y).r < most;
    return count;
}

static void a_penumbra_widens_with_distance_and_has_no_bands(void **state) {
    (void)state;
    const ce_vec2 wall[] = {{40, 48}, {40, 500}};
    const setting s = {{{10, 48}, 3000, WHITE, .size = 8}, {wall, 2, CE_OUTLINE_LINE}};
    studio_show(paint_setting, &s);
    assert_in_range(count_between(44, 10, 240), 1, 5);
    assert_in_range(count_between(124, 10, 240), 32, 45);
    for (int y = 34; y < 62; y++)
        assert_in_range(easel_pixel(124, y).r - easel_pixel(124, y + 1).r, 3, 11);
}

static void a_wall_has_a_lit_face_and_lets_nothing_through(void **state) {
    (void)state;
    ce_vec2 wall[] = {{60, -900}, {110, -900}, {110, 900}, {60, 900}};
    setting s = {{{30, 48}, 3000, WHITE, .size = 3}, {wall, 4}, {.wall_depth = 20}};
    studio_show(paint_setting, &s);
    assert_pixel(61, 48, WHITE, 6);
    assert_pixel(69, 48, grey(0.53), 8);
    for (int x = 81; x < WIDTH; x++) assert_pixel(x, 48, BLACK, 0);

    /* Thinner than the light reaches, and with the lamp ever closer. */
    wall[1].x = wall[2].x = 64;
    for (int i = 0; i < 6; i++) {
        s.light.position.x = 59.9f - (float)(i * i);
        studio_show(paint_setting, &s);
        assert_true(easel_pixel(62, 48).r > 160);
        for_each_pixel(x, y) if (x > 65) assert_pixel(x, y, BLACK, 1);
    }
}

static void a_caster_does_not_trap_its_own_light_or_stop_one_without_shadows(void **state) {
    (void)state;
    setting s = room;
    s.light.no_shadows = true;
    studio_show(paint_setting, &s);
    assert_pixel(100, 48, grey(falloff(hypot(70.5, 4.5), 220)), 2);
    s = room;
    s.light.position = (ce_vec2){66, 48};
    const ce_vec2 center = {67, 48};
    for (int i = 0; i < 2; i++) {
        if (i) s.caster = (ce_outline){&center, 1, CE_OUTLINE_CIRCLE, 9};
        studio_show(paint_setting, &s);
        for_each_pixel(x, y) assert_pixel(x, y, grey(falloff(hypot(x - 65.5, y - 47.5), 220)), 2);
    }
}

static void what_is_out_of_view_still_lights_and_shades(void **state) {
    (void)state;
    const ce_vec2 far[] = {{-90, 40}, {-70, 40}, {-70, 56}, {-90, 56}};
    const setting s = {{{-200, 48}, 900, WHITE, .size = 5}, {far, 4}};
    studio_show(paint_setting, &s);
    assert_traced(&s, 1);
}

static void both_halves_of_a_split_screen_are_lit_at_any_size(void **state) {
    (void)state;
    setting s = room;
    s.lighting.detail = 0.5f;
    for (int i = 0; i < 2; i++) {
        s.cameras[i] = ce_camera_at((ce_vec2){i ? 85 : 95, 48});
        s.cameras[i].viewport = (ce_rect){0.5f * (float)i, 0, 0.5f, 1};
    }
    s.cameras[1].rotation = 2;
    const ce_display_state before = rig.display;
    for (int size = 0; size < 2; size++) {
        if (size) {
            rig.display.pixel_width = 111;
            rig.display.pixel_height = 83;
            studio_show(NULL, NULL);
        }
        studio_show(paint_setting, &s);
        assert_int_equal(rig.picture.width, size ? 111 : WIDTH);
        for (int i = 0; i < 2; i++) {
            tally counts = {0};
            compare(&s, &s.cameras[i], 4, &counts);
            assert_true(counts.lit > 20 && counts.umbra > 20);
        }
    }
    rig.display = before;
    studio_show(NULL, NULL);
}

static void lights_casters_and_the_camera_are_interpolated(void **state) {
    (void)state;
    setting halfway = room;
    halfway.cameras[0] = ce_camera_at((ce_vec2){64, 48});
    halfway.light.cone = 1.6f;
    studio_show(paint_setting, &halfway);
    ce_color *expected = easel_keep();

    setting s = halfway;
    ce_vec2 now[4], before[4];
    for (int i = 0; i < 4; i++) {
        now[i] = ce_vec2_add(crate[i], (ce_vec2){4, -9});
        before[i] = ce_vec2_add(crate[i], (ce_vec2){-4, 9});
    }
    s.caster = (ce_outline){now, 4, .previous_points = before};
    s.light.position.y += 10;
    s.light.moved.y = 20;
    s.light.direction = 0.3f;
    s.light.turned = 0.6f;
    s.cameras[0].position.x -= 2;
    ce_camera_remember(&s.cameras[0]);
    s.cameras[0].position.x += 4;
    studio_show(paint_setting, &s);
    easel_assert_same(expected, 4);
    free(expected);
}

static void a_transform_carries_lights_and_casters(void **state) {
    (void)state;
    setting s = room;
    s.pose = (ce_pose){{7, -5}, 0.7f, {-2, 2}};
    ce_vec2 points[4];
    for (int i = 0; i < 4; i++) points[i] = ce_pose_unapply(s.pose, crate[i]);
    s.caster.points = points;
    s.light = (ce_light){ce_pose_unapply(s.pose, room.light.position), 110, WHITE, .size = 2};
    studio_show(paint_setting, &s);
    assert_traced(&room, 1);
}

/* Their tiles take twice what the largest atlas holds. */
static void many_large_lights_share_the_atlas_at_less_detail(void **state) {
    (void)state;
    setting s = room;
    s.black_lights = 700;
    studio_show(paint_setting, &s);
    assert_traced(&s, 3);
    assert_int_equal(cost.passes, 4);
    assert_in_range(cost.draws, 4, 6);
}

typedef struct slab {
    ce_sprite sprite;
    bool lit;
} slab;

static void paint_slab(ce_frame_writer *frame, void *data) {
    const slab *s = data;
    ce_pass *pass = s->lit ? ce_fx_begin_lit_pass(fx, frame, NULL, &(ce_lighting){grey(0.1)})
                           : ce_frame_begin_pass(frame, NULL);
    ce_draw_sprite(pass, &s->sprite);
    if (!s->lit) return;
    ce_draw_light(pass, &(ce_light){{164.5f, 48.5f}, 4000, {200, 0, 0, 255}, .height = 100});
    ce_draw_light(pass, &(ce_light){{64.5f, -51.5f}, 4000, {0, 0, 200, 255}, .height = 100});
}

/* Red light comes from the right, and blue from above. */
static void a_normal_map_catches_each_light_by_its_slope_however_it_is_turned(void **state) {
    (void)state;
    slab s = {ce_sprite_at(easel_texture(1, 1, &(ce_color){128, 128, 128, 255}, CE_FILTER_NEAREST),
                           (ce_vec2){64, 48}),
              true};
    s.sprite.scale = (ce_vec2){40, 30};
    const ce_color tilted = {191, 159, 233, 255};
    assert_ok(ce_fx_create_normal_material(fx, easel_texture(1, 1, &tilted, CE_FILTER_NEAREST),
                                           &s.sprite.material));
    for (int i = 0; i < 8; i++) {
        s.sprite.flip_x = i & 1;
        s.sprite.flip_y = i & 2;
        s.sprite.rotation = i & 4 ? 2 : 0;
        studio_show(paint_slab, &s);
        const ce_vec2 slope = ce_vec2_rotate(
            (ce_vec2){i & 1 ? -0.5f : 0.5f, i & 2 ? 0.25f : -0.25f}, s.sprite.rotation);
        const double slant = 2 * 100 / hypot(100, 2 * 100), lamp = 200 / 255.0;
        const ce_color expected = {grey(0.5 * (0.1 + lamp * (0.827 + slant * slope.x))).r,
                                   grey(0.05).g,
                                   grey(0.5 * (0.1 + lamp * (0.827 - slant * slope.y))).b};
        assert_pixel(64, 48, expected, 3);
    }
    s.lit = false;
    studio_show(paint_slab, &s);
    assert_pixel(64, 48, grey(0.5), 1);
}

static void paint_into_target(ce_frame_writer *frame, void *target) {
    const ce_pass_desc desc = {
        .clear = true, .clear_color = WHITE, .target = *(ce_texture *)target};
    ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, &desc, &(ce_lighting){.detail = 1});
    ce_draw_light(pass, &room.light);
    ce_draw_caster_rectangle(pass, (ce_rect){60, 38, 14, 20});
    ce_draw_cover(ce_frame_begin_pass(frame, NULL), desc.target, (ce_material){0}, NULL, 0);
}

static void a_lit_pass_can_write_a_target(void **state) {
    (void)state;
    const ce_target_desc descs[] = {{.width = WIDTH, .height = HEIGHT}, {.scale = 1.5f}};
    for (size_t i = 0; i < CE_COUNT_OF(descs); i++) {
        ce_texture target;
        assert_ok(ce_target_create(rig.context, &descs[i], &target));
        studio_show(paint_into_target, &target);
        assert_traced(&room, 1.2f);
    }
}

static ce_result draw_lamps(void *data, ce_pass *pass, size_t begin, size_t end) {
    (void)data;
    for (size_t i = begin; i < end; i++) {
        const ce_vec2 at = {(float)(i % 16 * 8), (float)(i - i % 16) * 0.75f};
        ce_draw_light(pass, &(ce_light){at, 16, grey(0.2)});
        ce_draw_caster_circle(pass, (ce_vec2){at.x + 4, at.y + 4}, 2);
    }
    return CE_OK;
}

static void paint_lamps(ce_frame_writer *frame, void *in_parallel) {
    const ce_pass_desc desc = {.clear = true, .clear_color = WHITE};
    ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, &desc, NULL);
    ce_pass_push_transform(pass, (ce_pose){{3, 2}, 0.1f, {1, 1}}, NULL);
    if (in_parallel) {
        ce_pass_record_parallel(pass, 128, draw_lamps, NULL);
    } else {
        draw_lamps(NULL, pass, 0, 128);
    }
}

static void lights_and_casters_can_be_recorded_in_parallel(void **state) {
    (void)state;
    studio_show(paint_lamps, NULL);
    assert_true(easel_pixel(3, 2).r > 40);
    ce_color *expected = easel_keep();
    studio_show(paint_lamps, &(bool){true});
    easel_assert_same(expected, 2);
    free(expected);
}

/* Red marks where the crate is, and green is its light. */
static void paint_marked_shadow(ce_frame_writer *frame, void *data) {
    (void)data;
    const ce_pass_desc desc = {.clear = true, .clear_color = GREEN};
    ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, &desc, &(ce_lighting){RED, .detail = 1});
    ce_draw_rectangle(pass, (ce_rect){60, 0, 68, 48}, &(ce_shape_style){{255, 255, 0, 255}});
    ce_draw_light(pass, &(ce_light){{10, 48}, 4000, GREEN, .size = 0.1f, .moved = {0.01f, 0}});
    ce_draw_caster_segment(pass, (ce_vec2){60, -99}, (ce_vec2){60, 48});
}

/* Until a frame has been prepared for a new size, the last one is shown on it. */
static void shadows_stay_on_their_casters_while_the_window_is_resized(void **state) {
    (void)state;
    const ce_display_state before = rig.display;
    for (int step = 0; step < 6; step++) {
        if (step >= 2) rig.display.pixel_width -= 9;
        easel_show(paint_marked_shadow, NULL);
        if (step == 0) continue;
        int wall = 0, shadow = 0;
        for (int x = 0; x < rig.picture.width; x++) {
            wall += easel_pixel(x, 20).r < 128;
            shadow += easel_pixel(x, 20).g > 128;
        }
        assert_near(shadow, wall, 2);
    }
    rig.display = before;
    studio_show(NULL, NULL);
}

static void a_dense_screen_shows_the_same_light(void **state) {
    (void)state;
    setting s = room;
    s.cameras[0] = ce_camera_at((ce_vec2){64, 48});
    studio_show(paint_setting, &s);
    ce_color *expected = easel_keep();
    rig.display.scale = s.lighting.detail = 1.25f;
    s.cameras[0].zoom = 0.8f;
    studio_show(NULL, NULL);
    studio_show(paint_setting, &s);
    easel_assert_same(expected, 2);
    free(expected);
    rig.display.scale = 0;
    studio_show(NULL, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_light_adds_to_the_ambient_and_bends_past_white),
        cmocka_unit_test(only_the_lit_pass_is_lit_and_haze_shows_beside_it),
        cmocka_unit_test(a_cone_is_full_in_its_core_and_ends_at_its_edge),
        cmocka_unit_test(shadows_match_traced_rays_for_every_shape_and_camera),
        cmocka_unit_test(a_penumbra_widens_with_distance_and_has_no_bands),
        cmocka_unit_test(a_wall_has_a_lit_face_and_lets_nothing_through),
        cmocka_unit_test(a_caster_does_not_trap_its_own_light_or_stop_one_without_shadows),
        cmocka_unit_test(what_is_out_of_view_still_lights_and_shades),
        cmocka_unit_test(lights_casters_and_the_camera_are_interpolated),
        cmocka_unit_test(a_transform_carries_lights_and_casters),
        cmocka_unit_test(a_normal_map_catches_each_light_by_its_slope_however_it_is_turned),
        cmocka_unit_test(a_lit_pass_can_write_a_target),
        cmocka_unit_test(many_large_lights_share_the_atlas_at_less_detail),
        cmocka_unit_test(shadows_stay_on_their_casters_while_the_window_is_resized),
        cmocka_unit_test(a_dense_screen_shows_the_same_light),
        cmocka_unit_test(lights_and_casters_can_be_recorded_in_parallel),
        cmocka_unit_test(both_halves_of_a_split_screen_are_lit_at_any_size)};
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
