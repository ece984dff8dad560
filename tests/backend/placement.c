/* Transforms, viewports and masks. */
#include "backend/easel.h"

#include <math.h>

static const ce_rect everywhere = {-999, -999, 9999, 9999};
static ce_texture white;

typedef enum square_kind {
    SPRITE,
    RECTANGLE,
    POLYGON,
    MESH,
    RIBBON,
    CLIP,
    SQUARE_KINDS
} square_kind;

/* From (0, 0) to (4, 2), in red. */
static void draw_square(ce_pass *pass, square_kind kind) {
    const ce_shape_style red = {RED};
    ce_sprite sprite = ce_sprite_at(white, (ce_vec2){2, 1});
    sprite.scale = (ce_vec2){4, 2};
    sprite.tint = RED;
    const ce_vertex vertices[] = {{{0, 0}, .color = RED},
                                  {{4, 0}, .color = RED},
                                  {{0, 2}, .color = RED},
                                  {{4, 2}, .color = RED}};
    if (kind == SPRITE) ce_draw_sprite(pass, &sprite);
    if (kind == RECTANGLE) ce_draw_rectangle(pass, (ce_rect){0, 0, 4, 2}, &red);
    if (kind == POLYGON)
        ce_draw_polygon(pass, (ce_vec2[]){{0, 0}, {4, 0}, {4, 2}, {0, 2}}, 4, &red);
    if (kind == MESH)
        ce_draw_mesh(pass, &(ce_mesh){{0}, vertices, 4, (uint32_t[]){0, 1, 2, 2, 1, 3}, 6});
    if (kind == RIBBON)
        ce_draw_ribbon(pass,
                       &(ce_ribbon){(ce_ribbon_point[]){{{0, 1}, 2, RED}, {{4, 1}, 2, RED}}, 2});
    if (kind != CLIP) return;
    ce_pass_push_clip(pass, (ce_rect){0, 0, 4, 2});
    ce_draw_rectangle(pass, (ce_rect){-9, -9, 30, 30}, &red);
    ce_pass_pop_clip(pass);
}

static void paint_arm(ce_frame_writer *frame, void *kind) {
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    ce_pass_push_transform(pass, (ce_pose){{40, 12}, CE_PI / 2 + 1, {3, 3}},
                           &(ce_pose){{20, 4}, CE_PI / 2 - 1, {3, 3}});
    ce_pass_push_transform(pass, (ce_pose){{5, 0}, 0, {1, -1}}, NULL);
    draw_square(pass, *(const square_kind *)kind);
    ce_pass_pop_transform(pass);
    ce_pass_pop_transform(pass);
}

/* A chord between the two poses would pass much closer to the shoulder. */
static void nested_transforms_place_every_draw_and_interpolate_along_arcs(void **state) {
    (void)state;
    easel_begin_interpolating(NULL);
    white = rig_texture(1, 1, WHITE);
    for (square_kind kind = 0; kind < SQUARE_KINDS; kind++) {
        easel_show_halfway(paint_arm, &kind);
        easel_assert_block((ce_region){30, 23, 6, 12}, RED, BLACK);
    }
    rig_end();
}

static void paint_sorted(ce_frame_writer *frame, void *data) {
    (void)data;
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.sort = CE_SORT_Y});
    ce_pass_push_transform(pass, (ce_pose){{0, 20}, 0, {1, 1}}, NULL);
    ce_draw_rectangle(pass, (ce_rect){0, -20, 9, 21}, &(ce_shape_style){RED});
    ce_pass_pop_transform(pass);
    ce_draw_rectangle(pass, (ce_rect){0, 0, 9, 20}, &(ce_shape_style){GREEN});
}

static void draws_sort_by_where_their_transform_puts_them(void **state) {
    (void)state;
    easel_begin(NULL);
    easel_show(paint_sorted, NULL);
    easel_assert_block((ce_region){0, 0, 9, 21}, RED, BLACK);
    rig_end();
}

/* It fills only what the pass's camera says can be seen. */
static void paint_bounds(ce_frame_writer *frame, void *pose) {
    const ce_camera camera = ce_camera_at((ce_vec2){70, -30});
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera});
    ce_pass_push_transform(pass, *(const ce_pose *)pose, NULL);
    const ce_rect seen = ce_camera_bounds(ce_pass_get_camera(pass), ce_pass_get_view(pass));
    const ce_vec2 scale = ((const ce_pose *)pose)->scale;
    const float most = 100 / fminf(fabsf(scale.x), fabsf(scale.y));
    ce_draw_rectangle(pass, seen, &(ce_shape_style){seen.height < 1.5f * most ? GREEN : RED});
}

static void the_pass_s_camera_tells_what_shows_under_a_transform(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_pose poses[] = {{{500, 9}, 0, {2, 2}}, {{-90, 9}, 1, {0.3f, 0.3f}}, {{9, 300}, 2, {-3, 1}}};
    for (size_t i = 0; i < CE_COUNT_OF(poses); i++) {
        easel_show(paint_bounds, &poses[i]);
        easel_assert_block((ce_region){0, 0, 64, 48}, GREEN, GREEN);
    }
    rig_end();
}

typedef struct label {
    ce_text_style style;
    ce_vec2 position;
    const ce_pose *within;
} label;

static void paint_label(ce_frame_writer *frame, void *data) {
    const label *shown = data;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    if (shown->within) ce_pass_push_transform(pass, *shown->within, NULL);
    ce_draw_textf(pass, shown->position, &shown->style, "%s%d", "F", 7);
}

static void text_turns_and_scales_and_stays_sharp_at_a_lasting_scale(void **state) {
    (void)state;
    easel_begin(NULL);
    label shown = {ce_text_style_default(), {10, 6}};
    shown.style.size = 24;
    easel_show(paint_label, &shown);
    ce_color *upright = easel_keep();
    shown.style.size = 16;
    shown.style.scale = 1.5f;
    easel_show(paint_label, &shown);
    easel_assert_same(upright, 0);
    easel_show(paint_label,
               (&(label){{.size = 12, .color = WHITE}, {1, 1}, &(ce_pose){{8.3f, 4}, 0, {2, 2}}}));
    easel_assert_same(upright, 0);

    shown.position = (ce_vec2){40, 10};
    shown.style.rotation = CE_PI / 2;
    easel_show(paint_label, &shown);
    int ink = 0;
    for (int at = 0; at < 32 * 32; at++) {
        const ce_color expected = upright[(6 + at / 32) * 64 + 10 + at % 32];
        assert_pixel(39 - at / 32, 10 + at % 32, expected, 2);
        ink += expected.r > 200;
    }
    assert_true(ink > 50);
    shown.style.scale = 0;
    easel_show(paint_label, &shown);
    easel_assert_block((ce_region){0}, BLACK, BLACK);
    free(upright);
    rig_end();
}

static ce_result count_writes(void *count, const char *call) {
    *(int *)count += strcmp(call, "write_texture") == 0;
    return CE_OK;
}

static void a_number_that_pops_is_rasterised_at_a_few_sizes(void **state) {
    (void)state;
    int writes = 0;
    easel_begin(&(rig_desc){.on_call = count_writes, .game = &writes});
    label shown = {ce_text_style_default(), {32, 24}};
    for (int i = 0; i < 100; i++) {
        shown.style.scale = 1 + (float)i / 101;
        easel_show(paint_label, &shown);
    }
    assert_int_equal(writes, 2 * 3);
    rig_end();
}

static ce_camera views[2];

static void paint_views(ce_frame_writer *frame, void *target) {
    const ce_texture through = *(const ce_texture *)target;
    ce_pass *left = ce_frame_begin_pass(
        frame, &(ce_pass_desc){
                   .camera = &views[0], .clear = true, .clear_color = BLUE, .target = through});
    ce_draw_rectangle(left, (ce_rect){98, 99, 4, 2}, &(ce_shape_style){RED});
    ce_pass *right =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &views[1], .target = through});
    ce_pass_push_transform(right, (ce_pose){{9, 9}, 1, {3, 3}}, NULL);
    ce_draw_cover(right, white, (ce_material){0}, NULL, 0);
    if (through.id)
        ce_draw_cover(ce_frame_begin_pass(frame, NULL), through, (ce_material){0}, NULL, 0);
}

static void a_viewport_holds_clears_covers_and_the_world(void **state) {
    (void)state;
    easel_begin(NULL);
    white = rig_texture(1, 1, WHITE);
    views[0] = views[1] = ce_camera_at((ce_vec2){100, 100});
    views[0].viewport = (ce_rect){-1, 0.25f, 1.5f, 0.5f};
    views[1].viewport = (ce_rect){0.5f, 0, 0.25f, 0.5f};
    ce_texture target = {0};
    for (int round = 0; round < 2; round++) {
        easel_show(paint_views, &target);
        for (int at = 0; at < 64 * 48; at++) {
            const ce_vec2 pixel = {(float)(at % 64), floorf((float)at / 64)};
            assert_pixel(at % 64, at / 64,
                         ce_rect_contains((ce_rect){14, 23, 4, 2}, pixel)    ? RED
                         : ce_rect_contains((ce_rect){0, 12, 32, 24}, pixel) ? BLUE
                         : ce_rect_contains((ce_rect){32, 0, 16, 24}, pixel) ? WHITE
                                                                             : BLACK,
                         0);
        }
        assert_ok(ce_target_create(rig.context, NULL, &target));
    }
    const ce_view view = {{64, 48}, 64, 48, 1};
    const ce_vec2 under = ce_camera_screen_to_world(&views[1], &view, (ce_vec2){41, 10});
    assert_true(under.x == 101 && under.y == 98);
    views[0].viewport.width = views[1].viewport.height = 0;
    easel_show(paint_views, &target);
    easel_assert_block((ce_region){0}, BLACK, BLACK);
    rig_end();
}

typedef struct masking {
    ce_pass_desc pass;
    ce_material mesh_material;
} masking;

static ce_result draw_masked(void *data, ce_pass *pass, size_t begin, size_t end) {
    (void)begin, (void)end;
    const ce_vertex vertices[] = {
        {{0, 40}, .color = BLUE}, {{999, 40}, .color = BLUE}, {{0, 999}, .color = BLUE}};
    ce_pass_begin_mask(pass);
    ce_draw_rectangle(pass, (ce_rect){20, 0, 10, 48}, NULL);
    ce_pass_end_mask(pass, CE_MASK_OUTSIDE);
    ce_pass_set_layer(pass, 2);
    ce_draw_rectangle(pass, (ce_rect){0, 20, 64, 20}, &(ce_shape_style){GREEN});
    ce_draw_mesh(pass, &(ce_mesh){{0}, vertices, 3, .material = ((masking *)data)->mesh_material});
    return ce_pass_pop_mask(pass);
}

static void paint_masks(ce_frame_writer *frame, void *data) {
    const masking *m = data;
    ce_pass *pass = ce_frame_begin_pass(frame, &m->pass);
    ce_pass_set_layer(pass, 9);
    ce_pass_begin_mask(pass);
    ce_draw_rectangle(pass, (ce_rect){10, 5, 30, 40}, NULL);
    ce_draw_rectangle(pass, (ce_rect){40, 5, 10, 10}, &(ce_shape_style){{0, 0, 0, 51}});
    ce_pass_end_mask(pass, CE_MASK_INSIDE);
    ce_pass_set_layer(pass, 1);
    ce_draw_rectangle(pass, everywhere, &(ce_shape_style){RED});
    ce_pass_record_parallel(pass, 1, draw_masked, data);
    ce_pass_pop_mask(pass);
    ce_draw_rectangle(pass, (ce_rect){60, 0, 4, 48}, NULL);
    if (m->pass.target.id)
        ce_draw_cover(ce_frame_begin_pass(frame, NULL), m->pass.target, (ce_material){0}, NULL, 0);
}

static void masks_nest_invert_and_keep_their_softness(void **state) {
    (void)state;
    easel_begin(NULL);
    masking m = {0};
    for (int round = 0; round < 3; round++) {
        easel_show(paint_masks, &m);
        for (int at = 0; at < 64 * 48; at++) {
            const int x = at % 64, y = at / 64;
            const bool outer = x >= 10 && x < 40 && y >= 5 && y < 45;
            const bool faint = x >= 40 && x < 50 && y >= 5 && y < 15;
            const ce_color within = y < 20 || (x >= 20 && x < 30) ? RED : y < 40 ? GREEN : BLUE;
            assert_pixel(x, y,
                         outer     ? within
                         : faint   ? (ce_color){51}
                         : x >= 60 ? WHITE
                                   : BLACK,
                         0);
        }
        m.pass.sort = CE_SORT_LAYER;
        if (round == 1) assert_ok(ce_target_create(rig.context, NULL, &m.pass.target));
        m.mesh_material = easel_material(&(ce_pipeline_desc){
            .kind = CE_PIPELINE_MESH,
            .vertex.text =
                "in vec3 position; void main() { gl_Position = ce_projection * ce_view * "
                "vec4(position, 1); }",
            .fragment.text = "out vec4 color; void main() { color = vec4(0, 0, 1, 1); }"});
    }
    rig_end();
}

static void paint_blended_mask(ce_frame_writer *frame, void *data) {
    const ce_sprite *sprite = data;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    ce_pass_begin_mask(pass);
    ce_draw_sprite(pass, sprite);
    ce_draw_rectangle(pass, (ce_rect){10, 0, 10, 10},
                      &(ce_shape_style){WHITE, .blend = sprite->blend});
    ce_pass_end_mask(pass, CE_MASK_INSIDE);
    ce_draw_rectangle(pass, everywhere, &(ce_shape_style){GREEN});
}

static void a_draw_s_alpha_makes_a_mask_whatever_its_blend(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprite = ce_sprite_at(rig_texture(10, 10, RED), (ce_vec2){5, 5});
    for (int flashes = 0; flashes < 2; flashes++) {
        sprite.flash.a = flashes ? 255 : 0;
        for (sprite.blend = CE_BLEND_ALPHA; sprite.blend <= CE_BLEND_SUBTRACT; sprite.blend++) {
            easel_show(paint_blended_mask, &sprite);
            easel_assert_block((ce_region){0, 0, 20, 10}, GREEN, BLACK);
        }
    }
    rig_end();
}

static void paint_deep_masks(ce_frame_writer *frame, void *data) {
    (void)data;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (int i = 1; i <= CE_MASK_LIMIT + 1; i++) {
        ce_pass_begin_mask(pass);
        ce_draw_rectangle(pass, (ce_rect){(float)i, 0, 20, 20},
                          &(ce_shape_style){RED, .moved = {4}});
        ce_pass_end_mask(pass, CE_MASK_INSIDE);
    }
    ce_draw_rectangle(pass, everywhere, &(ce_shape_style){GREEN, .blend = CE_BLEND_OPAQUE});
    for (int i = 0; i <= CE_MASK_LIMIT; i++) ce_pass_pop_mask(pass);
}

static void masks_interpolate_and_one_too_deep_confines_nothing(void **state) {
    (void)state;
    easel_begin_interpolating(NULL);
    rig.expects_complaints = true;
    easel_show_halfway(paint_deep_masks, NULL);
    easel_assert_block((ce_region){2, 0, 17, 20}, GREEN, BLACK);
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_transforms_place_every_draw_and_interpolate_along_arcs),
        cmocka_unit_test(draws_sort_by_where_their_transform_puts_them),
        cmocka_unit_test(the_pass_s_camera_tells_what_shows_under_a_transform),
        cmocka_unit_test(text_turns_and_scales_and_stays_sharp_at_a_lasting_scale),
        cmocka_unit_test(a_number_that_pops_is_rasterised_at_a_few_sizes),
        cmocka_unit_test(a_viewport_holds_clears_covers_and_the_world),
        cmocka_unit_test(masks_nest_invert_and_keep_their_softness),
        cmocka_unit_test(a_draw_s_alpha_makes_a_mask_whatever_its_blend),
        cmocka_unit_test(masks_interpolate_and_one_too_deep_confines_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
