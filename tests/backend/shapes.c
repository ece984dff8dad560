/* Each shape against the share of every pixel that lies inside it, counted from many samples. */
#include "backend/easel.h"

#include <math.h>

typedef enum figure_kind {
    RECTANGLE,
    CIRCLE,
    LINE,
    POLYGON,
    POLYLINE,
    ELLIPSE,
    ARC,
    SECTOR
} figure_kind;

typedef struct figure {
    figure_kind kind;
    ce_rect box; /* A circle's centre and radius; a line's two ends. */
    ce_shape_style style;
    const ce_vec2 *points;
    size_t count;
    float zoom;
    float from, to;
} figure;

static void paint(ce_frame_writer *frame, void *data) {
    const figure *f = data;
    ce_camera camera = ce_camera_screen();
    camera.zoom = f->zoom;
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera});
    const ce_vec2 first = {f->box.x, f->box.y};
    if (f->kind == RECTANGLE) ce_draw_rectangle(pass, f->box, &f->style);
    if (f->kind == CIRCLE) ce_draw_circle(pass, first, f->box.width, &f->style);
    if (f->kind == LINE)
        ce_draw_line(pass, first, (ce_vec2){f->box.width, f->box.height}, &f->style);
    if (f->kind == ELLIPSE)
        ce_draw_ellipse(pass, first, (ce_vec2){f->box.width, f->box.height}, &f->style);
    if (f->kind == ARC) ce_draw_arc(pass, first, f->box.width, f->from, f->to, &f->style);
    if (f->kind == SECTOR) ce_draw_sector(pass, first, f->box.width, f->from, f->to, &f->style);
    if (f->kind == POLYGON) ce_draw_polygon(pass, f->points, f->count, &f->style);
    if (f->kind == POLYLINE) ce_draw_polyline(pass, f->points, f->count, &f->style);
}

static bool in_rounded(ce_rect box, double inset, double radius, double x, double y) {
    radius = fmax(radius - inset, 0);
    const double across = fabs(x - box.x - box.width / 2) - (box.width / 2 - inset - radius);
    const double down = fabs(y - box.y - box.height / 2) - (box.height / 2 - inset - radius);
    return hypot(fmax(across, 0), fmax(down, 0)) <= radius;
}

static bool in_line(const figure *f, double x, double y) {
    const double dx = f->box.width - f->box.x, dy = f->box.height - f->box.y;
    const double along = ((x - f->box.x) * dx + (y - f->box.y) * dy) / (dx * dx + dy * dy);
    const double nearest = fmin(fmax(along, 0), 1);
    return (f->style.radius > 0 || along == nearest) &&
           hypot(x - f->box.x - nearest * dx, y - f->box.y - nearest * dy) <= f->style.stroke / 2;
}

static bool in_polygon(const figure *f, double x, double y) {
    bool inside = false;
    for (size_t i = 0; i < f->count; i++) {
        const ce_vec2 a = f->points[i], b = f->points[(i + 1) % f->count];
        if ((a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

static bool in_ellipse(ce_rect box, double inset, double x, double y) {
    return hypot((x - box.x) / (box.width - inset), (y - box.y) / (box.height - inset)) <= 1;
}

static bool in_arc(const figure *f, double x, double y) {
    const double away = hypot(x - f->box.x, y - f->box.y) - f->box.width;
    const double turn = atan2(y - f->box.y, x - f->box.x) - fminf(f->from, f->to);
    return fmod(turn + 4 * CE_PI, 2 * CE_PI) <= fabsf(f->to - f->from) &&
           (f->kind == SECTOR ? away <= 0 : fabs(away) <= f->style.stroke / 2);
}

static bool contains(const figure *f, double x, double y) {
    if (f->style.rotation != 0) {
        const ce_vec2 center = {f->box.x + (f->kind == RECTANGLE ? f->box.width / 2 : 0),
                                f->box.y + (f->kind == RECTANGLE ? f->box.height / 2 : 0)};
        const ce_vec2 own =
            ce_vec2_rotate((ce_vec2){(float)x - center.x, (float)y - center.y}, -f->style.rotation);
        x = center.x + own.x, y = center.y + own.y;
    }
    if (f->kind == ELLIPSE)
        return in_ellipse(f->box, 0, x, y) &&
               !(f->style.stroke > 0 && in_ellipse(f->box, f->style.stroke, x, y));
    if (f->kind >= ARC) return in_arc(f, x, y);
    if (f->kind == LINE) return in_line(f, x, y);
    if (f->kind == POLYGON) return in_polygon(f, x, y);
    const float r = f->kind == CIRCLE ? f->box.width : f->style.radius;
    const ce_rect box =
        f->kind == CIRCLE ? (ce_rect){f->box.x - r, f->box.y - r, 2 * r, 2 * r} : f->box;
    return in_rounded(box, 0, r, x, y) &&
           !(f->style.stroke > 0 && in_rounded(box, f->style.stroke, r, x, y));
}

/* Such a shape lets through a power of what it would if it covered all of the pixel. */
static bool seals(const figure *f) {
    const bool is_tile = f->kind == RECTANGLE && f->style.radius == 0 && f->box.width >= 2;
    return f->style.stroke == 0 && (is_tile || f->kind == POLYGON || f->kind == SECTOR);
}

/* It is half transparent, so that a pixel which is covered twice shows. */
static void assert_covers(figure drawn, const figure *like, int tolerance) {
    drawn.style.color = (ce_color){255, 255, 255, 128};
    if (drawn.zoom == 0) drawn.zoom = 1;
    easel_show(paint, &drawn);
    double expected_ink = 0, ink = 0;
    for (int at = 0; at < 64 * 48; at++) {
        const div_t pixel = div(at, 64);
        int inside = 0;
        for (int i = 0; i < 64; i++) {
            const div_t sample = div(i, 8);
            inside +=
                contains(like ? like : &drawn, (pixel.rem + (sample.rem + 0.5) / 8) / drawn.zoom,
                         (pixel.quot + (sample.quot + 0.5) / 8) / drawn.zoom);
        }
        const uint8_t grey =
            (uint8_t)(seals(&drawn) ? lround(255 * (1 - pow(127.0 / 255, inside / 64.0)))
                                    : 2L * inside);
        assert_pixel(pixel.rem, pixel.quot, ((ce_color){grey, grey, grey, 255}), tolerance);
        expected_ink += grey;
        ink += easel_pixel(pixel.rem, pixel.quot).r;
    }
    assert_true(expected_ink > 0);
    assert_near(ink / expected_ink, 1, 0.03);
}

static void upright_rectangles_cover_exactly_their_share(void **state) {
    (void)state;
    easel_begin(NULL);
    assert_covers((figure){RECTANGLE, {3, 4, 20, 10}}, NULL, 0);
    assert_covers((figure){RECTANGLE, {3.25f, 4.5f, 20.125f, 10}}, NULL, 1);
    assert_covers((figure){RECTANGLE, {3.25f, 4, 0.25f, 30}}, NULL, 1);
    assert_covers((figure){RECTANGLE, {3, 4, 20, 10}, {.stroke = 1.5f}, .zoom = 2.5f}, NULL, 1);
    rig_end();
}

static void round_and_slanted_shapes_have_smooth_edges(void **state) {
    (void)state;
    easel_begin(NULL);
    assert_covers((figure){RECTANGLE, {3, 4.5f, 50, 30}, {.radius = 9}}, NULL, 14);
    assert_covers((figure){RECTANGLE, {3, 4, 50, 30}, {.radius = 9, .stroke = 3}}, NULL, 14);
    assert_covers((figure){CIRCLE, {30.3f, 22.6f, 17}}, NULL, 14);
    assert_covers((figure){CIRCLE, {100, 90, 70}, {.stroke = 8}, .zoom = 0.25f}, NULL, 14);
    assert_covers((figure){LINE, {5, 6, 55, 37}, {.stroke = 1}}, NULL, 22);
    assert_covers((figure){LINE, {50, 9, 12, 37}, {.stroke = 7, .radius = 99}}, NULL, 14);
    rig_end();
}

static void ellipses_arcs_sectors_and_turned_rectangles_cover_their_share(void **state) {
    (void)state;
    easel_begin(NULL);
    assert_covers((figure){RECTANGLE, {12, 14, 40, 20}, {.rotation = 0.4f}}, NULL, 14);
    assert_covers((figure){ELLIPSE, {31.3f, 23.6f, 27, 11}}, NULL, 14);
    assert_covers((figure){ELLIPSE, {31, 23, 24, 9}, {.stroke = 2, .rotation = -7}}, NULL, 16);
    assert_covers((figure){ARC, {30, 24, 18}, {.stroke = 5}, .from = 2.5f, .to = -1}, NULL, 32);
    assert_covers((figure){ARC, {30, 24, 18}, {.stroke = 3}, .to = 99}, NULL, 24);
    assert_covers((figure){SECTOR, {30, 24, 20}, .from = 0.5f, .to = 5}, NULL, 32);
    rig_end();
}

static void polygons_fill_once_whichever_way_they_wind(void **state) {
    (void)state;
    ce_vec2 comb[] = {{4, 4},  {16, 4}, {16, 4},  {18, 30}, {30, 28}, {31, 6},
                      {45, 6}, {58, 6}, {56, 44}, {30, 40}, {4, 44},  {4, 4}};
    easel_begin(NULL);
    for (int round = 0; round < 2; round++) {
        assert_covers((figure){POLYGON, .points = comb, .count = CE_COUNT_OF(comb)}, NULL, 32);
        for (size_t i = 0; i < CE_COUNT_OF(comb); i++) comb[i].x = 63.5f - comb[i].x;
    }
    const ce_vec2 box[] = {{10, 10}, {40, 10}, {40, 30}, {10, 30}};
    assert_covers((figure){POLYGON, .points = box, .count = 4}, NULL, 0);
    assert_covers((figure){POLYGON, .style.stroke = 4, .points = box, .count = 4},
                  &(figure){RECTANGLE, {8, 8, 34, 24}, {.stroke = 4}}, 0);
    const ce_vec2 hook[] = {{10, 8}, {42, 8}, {42, 30}, {38, 30}, {38, 12}, {10, 12}};
    assert_covers((figure){POLYLINE, .style.stroke = 4, .points = box, .count = 3},
                  &(figure){POLYGON, .points = hook, .count = 6}, 0);
    rig_end();
}

static double total_ink(int *brightest) {
    double ink = 0;
    *brightest = 0;
    for (int at = 0; at < 64 * 48; at++) {
        const int red = easel_pixel(at % 64, at / 64).r;
        ink += red / 255.0;
        if (*brightest < red) *brightest = red;
    }
    return ink;
}

static void sharp_turns_and_tiny_steps_of_a_stroke_blend_once(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_vec2 drag[50];
    uint64_t seed = 1;
    for (size_t i = 0; i < CE_COUNT_OF(drag); i++)
        drag[i] =
            (ce_vec2){(float)(6 + i), (float)(20 + (i > 8 && i < 40) * test_random(&seed, 2))};
    const ce_vec2 turns[] = {{-20, 8}, {58, 22}, {-20, 38}, {58, 22}, {-20, 8}};
    const figure figures[] = {{.points = drag, .count = CE_COUNT_OF(drag)},
                              {.points = turns, .count = 3},
                              {.points = turns + 2, .count = 3}};
    for (size_t i = 0; i < CE_COUNT_OF(figures); i++) {
        easel_show(paint, (&(figure){POLYLINE,
                                     {0},
                                     {{255, 255, 255, 128}, 10},
                                     figures[i].points,
                                     figures[i].count,
                                     1}));
        int brightest = 0;
        assert_true(total_ink(&brightest) > 240);
        assert_in_range(brightest, 127, 129);
    }
    rig_end();
}

static void a_polygon_thinner_than_a_pixel_has_only_its_own_ink(void **state) {
    (void)state;
    easel_begin(NULL);
    const ce_vec2 sizes[] = {{0.5f, 0.5f}, {20, 0.2f}, {20, 0.05f}, {0.8f, 30}};
    for (size_t i = 0; i < CE_COUNT_OF(sizes); i++) {
        const ce_vec2 size = sizes[i];
        const ce_vec2 box[] = {{9.3f, 9.2f},
                               {9.3f + size.x, 9.2f},
                               {9.3f + size.x, 9.2f + size.y},
                               {9.3f, 9.2f + size.y}};
        easel_show(paint, (&(figure){POLYGON, {0}, {WHITE}, box, 4, 1}));
        assert_near(total_ink(&(int){0}) / (size.x * size.y), 1, 0.2);
    }
    rig_end();
}

typedef struct tiling {
    ce_camera camera;
    ce_shape_style style;
    bool as_polygons;
} tiling;

static void paint_tiling(ce_frame_writer *frame, void *data) {
    const tiling *tiles = data;
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &tiles->camera});
    for (int i = 0; i < 20 * 20; i++) {
        const div_t at = div(i, 20);
        const float x = (float)(at.rem - 10) * 8, y = (float)(at.quot - 10) * 8;
        const ce_vec2 corners[] = {{x, y}, {x + 8, y}, {x + 8, y + 8}, {x, y + 8}, {x, y}};
        if (!tiles->as_polygons) ce_draw_rectangle(pass, (ce_rect){x, y, 8, 8}, &tiles->style);
        for (size_t half = 0; tiles->as_polygons && half < 2; half++)
            ce_draw_polygon(pass, corners + 2 * half, 3, &tiles->style);
    }
}

static void shapes_that_touch_leave_no_seam_or_hole(void **state) {
    (void)state;
    easel_begin(NULL);
    uint64_t seed = 1;
    for (int i = 0; i < 60; i++) {
        const bool translucent = i % 5 == 4;
        tiling tiles = {ce_camera_at((ce_vec2){easel_between(&seed, -4, 4), i < 5 ? 0.5f : 1.3f}),
                        {{255, 255, 255, translucent ? 128 : 255},
                         .blend = i % 5 / 2 == 1 ? CE_BLEND_OPAQUE : CE_BLEND_ALPHA},
                        i % 5 % 2};
        tiles.camera.zoom = i < 5 ? 1 : easel_between(&seed, 0.7f, 3);
        if (i >= 30 && !translucent) tiles.camera.rotation = easel_between(&seed, 0, 6);
        easel_show(paint_tiling, &tiles);
        const uint8_t grey = translucent ? 128 : 255;
        for (int at = 0; at < 64 * 48; at++)
            assert_pixel(at % 64, at / 64, ((ce_color){grey, grey, grey}), 2);
    }
    rig_end();
}

static void a_gradient_runs_down_right_or_outwards(void **state) {
    (void)state;
    easel_begin(NULL);
    const ce_vec2 box[] = {{10, 4}, {50, 4}, {50, 44}, {10, 44}};
    for (int i = 0; i < 6; i++) {
        const ce_gradient gradient = (ce_gradient)(1 + i / 2);
        const ce_shape_style style = {RED, .gradient = gradient,
                                      .gradient_color = {0, 0, 255, 255}};
        easel_show(paint,
                   (&(figure){i % 2 ? POLYGON : RECTANGLE, {10, 4, 40, 40}, style, box, 4, 1}));
        for (int at = 0; at < 40 * 40; at++) {
            const div_t pixel = div(at, 40);
            const double x = (pixel.rem + 0.5) / 40, y = (pixel.quot + 0.5) / 40;
            const double along = gradient == CE_GRADIENT_DOWN    ? y
                                 : gradient == CE_GRADIENT_RIGHT ? x
                                                                 : hypot(2 * x - 1, 2 * y - 1);
            const uint8_t blue = (uint8_t)lround(255 * fmin(along, 1));
            assert_pixel(10 + pixel.rem, 4 + pixel.quot, ((ce_color){255 - blue, 0, blue}), 1);
        }
    }
    rig_end();
}

static void dashes_follow_lines_corners_and_outlines(void **state) {
    (void)state;
    easel_begin(NULL);
    figure dashed = {
        LINE, {2, 9, 60, 9}, {WHITE, 2, .dash = 5, .gap = 3, .dash_offset = -7}, .zoom = 1};
    easel_show(paint, &dashed);
    for (int x = 0; x < 64; x++)
        assert_pixel(x, 8, x >= 2 && x < 60 && (x + 5) % 8 < 5 ? WHITE : BLACK, 0);
    dashed.style.radius = 1;
    easel_show(paint, &dashed);
    assert_pixel(5, 8, WHITE, 0);
    assert_in_range(easel_pixel(8, 8).r, 150, 240);
    assert_pixel(9, 8, BLACK, 0);

    /* The outline runs through the middle of the stroke, from its top left corner. */
    easel_show(paint, (&(figure){RECTANGLE, {9, 9, 22, 12}, {WHITE, 2, .dash = 8}, .zoom = 1}));
    for (int x = 11; x < 29; x++) assert_pixel(x, 9, (x - 10) % 16 < 8 ? WHITE : BLACK, 0);
    for (int y = 9; y < 19; y++) assert_pixel(30, y, y < 14 ? WHITE : BLACK, 0);
    /* Its centre is as far from the origin as its last corner is from its first. */
    easel_show(paint, (&(figure){RECTANGLE, {-21, 4, 42, 12}, {WHITE, 2, .dash = 999}, .zoom = 1}));
    for (int x = 0; x < 20; x++) assert_pixel(x, 15, WHITE, 0);
    easel_show(paint, (&(figure){CIRCLE, {30, 24, 20}, {WHITE, 4, .dash = 2 * CE_PI}, .zoom = 1}));
    assert_near(total_ink(&(int){0}), CE_PI * 18 * 4, 3);
    rig_end();
}

static const ce_vec2 bends[] = {{4, 40}, {16, 6}, {40, 42}, {60, 10}};

static void paint_curve(ce_frame_writer *frame, void *is_spline) {
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    const ce_shape_style style = {WHITE, .stroke = 3};
    if (is_spline) ce_draw_spline(pass, bends, 4, &style);
    if (!is_spline) ce_draw_bezier(pass, bends[0], bends[1], bends[2], bends[3], &style);
}

static void curves_pass_where_they_should(void **state) {
    (void)state;
    easel_begin(NULL);
    easel_show(paint_curve, NULL);
    double length = 0;
    ce_vec2 last = bends[0];
    for (int i = 1; i <= 100; i++) {
        const double t = i / 100.0, s = 1 - t;
        const double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        ce_vec2 at = {0, 0};
        for (int j = 0; j < 4; j++)
            at = ce_vec2_add(at, ce_vec2_scale(bends[j], (float)weights[j]));
        if (i > 2 && i < 98) assert_pixel((int)at.x, (int)at.y, WHITE, 0);
        length += ce_vec2_distance(last, at);
        last = at;
    }
    assert_near(total_ink(&(int){0}), 3 * length, 3);
    easel_show(paint_curve, "spline");
    for (int i = 1; i < 3; i++) assert_pixel((int)bends[i].x, (int)bends[i].y, WHITE, 0);
    /* Halfway between two points, Catmull-Rom weighs the four by -1, 9, 9 and -1 sixteenths. */
    assert_pixel(27, 23, WHITE, 0);
    assert_pixel(9, 21, WHITE, 0);
    rig_end();
}

static void paint_tiled(ce_frame_writer *frame, void *sprite) {
    ce_draw_nine_slice_tiled(ce_frame_begin_pass(frame, NULL), sprite, (ce_borders){1, 1, 1, 1},
                             (ce_rect){5, 6, 48, 30});
}

static void a_tiled_nine_slice_repeats_its_edges_and_its_middle(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_color pixels[25];
    for (int i = 0; i < 25; i++) pixels[i] = (ce_color){(uint8_t)(10 * i), 200, 0, 255};
    ce_sprite sprite =
        ce_sprite_at(easel_texture(5, 5, pixels, CE_FILTER_NEAREST), (ce_vec2){0, 0});
    sprite.scale = (ce_vec2){2, 2};
    easel_show(paint_tiled, &sprite);
    for (int at = 0; at < 48 * 30; at++) {
        const int x = at % 48 / 2, y = at / 48 / 2;
        const int column = x == 0 ? 0 : x == 23 ? 4 : 1 + (x - 1) % 3;
        const int row = y == 0 ? 0 : y == 14 ? 4 : 1 + (y - 1) % 3;
        assert_pixel(5 + at % 48, 6 + at / 48, pixels[5 * row + column], 0);
    }
    rig_end();
}

static void paint_nine_slice(ce_frame_writer *frame, void *sprite) {
    ce_draw_nine_slice(ce_frame_begin_pass(frame, NULL), sprite, (ce_borders){1, 1, 1, 1},
                       (ce_rect){5, 6, 50, 31});
}

static void a_nine_slice_keeps_its_corners_and_stretches_the_rest(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_color pixels[9];
    for (int i = 0; i < 9; i++) pixels[i] = (ce_color){(uint8_t)(20 * i), 200, 0, 255};
    ce_sprite sprite = ce_sprite_at(easel_texture(3, 3, pixels, CE_FILTER_LINEAR), (ce_vec2){0, 0});
    sprite.scale = (ce_vec2){4, 3};
    easel_show(paint_nine_slice, &sprite);
    for (int at = 0; at < 64 * 48; at++) {
        const int x = at % 64 - 5, y = at / 64 - 6;
        const bool inside = x >= 0 && x < 50 && y >= 0 && y < 31;
        assert_pixel(at % 64, at / 64,
                     inside ? pixels[(x >= 4) + (x >= 46) + 3 * ((y >= 3) + (y >= 28))] : BLACK, 0);
    }
    rig_end();
}

static void paint_clipped(ce_frame_writer *frame, void *target) {
    ce_camera camera = ce_camera_screen();
    camera.zoom = 2;
    camera.position = (ce_vec2){-1, 0};
    const ce_texture *through = target;
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera, .target = *through});
    const ce_rect all = {-99, -99, 999, 999};
    ce_pass_push_clip(pass, (ce_rect){2, 3, 10, 10});
    ce_draw_rectangle(pass, all, &(ce_shape_style){RED});
    ce_pass_push_clip(pass, (ce_rect){8, -5, 99, 10});
    ce_draw_rectangle(pass, all, &(ce_shape_style){GREEN});
    ce_pass_push_clip(pass, (ce_rect){20, 20, 5, 5});
    ce_draw_rectangle(pass, all, NULL);
    for (int i = 0; i < 3; i++) ce_pass_pop_clip(pass);
    ce_draw_rectangle(pass, (ce_rect){20, 20, 1, 1}, &(ce_shape_style){BLUE});
    if (through->id)
        ce_draw_cover(ce_frame_begin_pass(frame, NULL), *through, (ce_material){0}, NULL, 0);
}

static void clips_nest_and_follow_the_camera(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_texture target = {0};
    for (int round = 0; round < 2; round++) {
        easel_show(paint_clipped, &target);
        for (int at = 0; at < 64 * 48; at++) {
            const int x = at % 64 / 2 - 1, y = at / 64 / 2;
            const bool outer = x >= 2 && x < 12 && y >= 3 && y < 13;
            assert_pixel(at % 64, at / 64,
                         outer && x >= 8 && y < 5 ? GREEN
                         : outer                  ? RED
                         : x == 20 && y == 20     ? BLUE
                                                  : BLACK,
                         0);
        }
        assert_ok(ce_target_create(rig.context, NULL, &target));
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(upright_rectangles_cover_exactly_their_share),
        cmocka_unit_test(round_and_slanted_shapes_have_smooth_edges),
        cmocka_unit_test(ellipses_arcs_sectors_and_turned_rectangles_cover_their_share),
        cmocka_unit_test(shapes_that_touch_leave_no_seam_or_hole),
        cmocka_unit_test(a_gradient_runs_down_right_or_outwards),
        cmocka_unit_test(dashes_follow_lines_corners_and_outlines),
        cmocka_unit_test(curves_pass_where_they_should),
        cmocka_unit_test(a_tiled_nine_slice_repeats_its_edges_and_its_middle),
        cmocka_unit_test(polygons_fill_once_whichever_way_they_wind),
        cmocka_unit_test(sharp_turns_and_tiny_steps_of_a_stroke_blend_once),
        cmocka_unit_test(a_polygon_thinner_than_a_pixel_has_only_its_own_ink),
        cmocka_unit_test(a_nine_slice_keeps_its_corners_and_stretches_the_rest),
        cmocka_unit_test(clips_nest_and_follow_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
