/* Whatever shares a batch looks as it does alone. */
#include "backend/easel.h"

#include <GL/glcorearb.h>

enum {
    TEXTURES = 24,
    THINGS = 160,
    KINDS = 12
};

static struct {
    ce_texture textures[TEXTURES];
    ce_material material;
    uint64_t seed;
    bool apart; /* Each thing has a pass of its own. */
    ce_sort sort;
} mix;

static bool one_in(uint64_t *seed, uint32_t count) {
    return test_random(seed, count) == 0;
}

static ce_vec2 any_place(uint64_t *seed) {
    const float x = easel_between(seed, 0, 64);
    return (ce_vec2){x, easel_between(seed, 0, 48)};
}

static void draw_sprite(ce_pass *pass, uint64_t *seed, const ce_shape_style *like, ce_vec2 at,
                        uint32_t kind) {
    ce_sprite sprite = ce_sprite_at(mix.textures[test_random(seed, TEXTURES)], at);
    sprite.tint = like->color;
    sprite.blend = like->blend;
    sprite.material = like->material;
    sprite.rotation = like->rotation;
    sprite.flip_x = one_in(seed, 2);
    ce_sprite_moved_from(&sprite, ce_vec2_subtract(at, like->moved));
    if (one_in(seed, 9)) sprite.previous.scale.x = 2;
    if (one_in(seed, 3)) sprite.origin.y = 1;
    if (one_in(seed, 3)) sprite.source = (ce_region){1, 2, 5, 4};
    if (one_in(seed, 3)) sprite.flash = easel_any_color(seed);
    const ce_parameter amount = ce_parameter_float("amount", easel_between(seed, 0, 1));
    if (kind == 0) {
        ce_draw_nine_slice(pass, &sprite, (ce_borders){1, 1, 1, 1}, (ce_rect){at.x, at.y, 9, 7});
    } else {
        ce_draw_sprite_with(pass, &sprite, &amount, sprite.material.id && kind > 1);
    }
}

static void draw_any(ce_pass *pass, uint64_t *seed) {
    const ce_vec2 at = any_place(seed), to = ce_vec2_lerp(at, any_place(seed), 0.3f);
    ce_shape_style style = {easel_any_color(seed)};
    if (one_in(seed, 3)) style.blend = CE_BLEND_ADD;
    if (one_in(seed, 60)) style.blend = (ce_blend)test_random(seed, CE_BLEND_SUBTRACT + 1);
    if (one_in(seed, 5)) style.material = mix.material;
    if (one_in(seed, 3)) style.stroke = easel_between(seed, 0.5f, 3);
    if (one_in(seed, 3)) style.rotation = easel_between(seed, -4, 4);
    if (one_in(seed, 5)) style.moved = (ce_vec2){3, -2};
    if (one_in(seed, 5)) style.gradient = CE_GRADIENT_RADIAL;
    ce_text_style text = {14, style.color, .blend = style.blend, .material = style.material,
                          .rotation = style.rotation};
    const ce_ribbon_point points[] = {{at, 5, style.color}, {to, 1, WHITE}};
    const uint32_t kind = test_random(seed, KINDS);
    if (kind < 5) draw_sprite(pass, seed, &style, at, kind);
    if (kind == 5) ce_draw_rectangle(pass, (ce_rect){at.x, at.y, 9.5f, 4}, &style);
    if (kind == 6) ce_draw_ellipse(pass, at, (ce_vec2){6, 3}, &style);
    if (kind == 7) ce_draw_line(pass, at, to, &style);
    if (kind == 8) ce_draw_sector(pass, at, 7, 0, 2, &style);
    if (kind == 9) ce_draw_text(pass, "Ab", at, &text);
    if (kind == 10) ce_draw_circle(pass, at, 4, &style);
    if (kind == 11)
        ce_draw_ribbon(pass,
                       &(ce_ribbon){points, 2, .texture = mix.textures[0], .blend = style.blend});
}

static void paint_mixture(ce_frame_writer *frame, void *data) {
    (void)data;
    uint64_t seed = mix.seed;
    ce_pass *pass = NULL;
    for (int i = 0; i < THINGS; i++) {
        if (!pass || mix.apart)
            pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.sort = mix.sort});
        const bool clipped = one_in(&seed, 3), transformed = one_in(&seed, 4),
                   masked = i % 80 == 50;
        const ce_vec2 corner = ce_vec2_scale(any_place(&seed), 0.4f);
        if (clipped) ce_pass_push_clip(pass, (ce_rect){corner.x, corner.y, 35, 25});
        if (transformed)
            ce_pass_push_transform(pass, (ce_pose){corner, 0.2f, {0.8f, 0.7f}},
                                   &(ce_pose){corner, 0, {1, 1}});
        if (masked) {
            ce_pass_begin_mask(pass);
            ce_draw_circle(pass, corner, 25, NULL);
            ce_pass_end_mask(pass, CE_MASK_OUTSIDE);
        }
        draw_any(pass, &seed);
        if (masked) ce_pass_pop_mask(pass);
        if (transformed) ce_pass_pop_transform(pass);
        if (clipped) ce_pass_pop_clip(pass);
    }
}

static void create_assets(void) {
    uint64_t seed = 1;
    for (int i = 0; i < TEXTURES; i++) {
        ce_color pixels[8 * 8];
        for (size_t j = 0; j < CE_COUNT_OF(pixels); j++) pixels[j] = easel_any_color(&seed);
        mix.textures[i] = easel_texture(8, 8, pixels, i % 4 ? CE_FILTER_NEAREST : CE_FILTER_LINEAR);
    }
    const ce_parameter amount = ce_parameter_float("amount", 0.5f);
    mix.material = easel_material(&(ce_pipeline_desc){
        .fragment.text =
            "uniform float amount; vec4 shade() { vec4 own = ce_sample(ce_uv) * ce_tint;"
            "return mix(own, own.gbra, amount); }",
        .parameters = &amount,
        .parameter_count = 1});
}

static uint64_t count_calls_of(bool apart, ce_sort sort) {
    const uint64_t before = ce_runtime_get_stats(rig.runtime).draw_calls;
    mix.apart = apart;
    mix.sort = sort;
    easel_show_halfway(paint_mixture, NULL);
    return (ce_runtime_get_stats(rig.runtime).draw_calls - before) / 2;
}

static void compare_mixtures(void) {
    create_assets();
    for (mix.seed = 1; mix.seed <= 3; mix.seed++) {
        assert_true(count_calls_of(true, CE_SORT_NONE) >= THINGS);
        ce_color *alone = easel_keep();
        for (ce_sort sort = CE_SORT_NONE; sort <= CE_SORT_LAYER; sort++) {
            assert_in_range(count_calls_of(false, sort), 1, THINGS / 4);
            easel_assert_same(alone, 1);
        }
        free(alone);
    }
    rig_end();
}

static PFNGLGETSTRINGPROC real_get_string;

static const GLubyte *APIENTRY name_a_gpu(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"A GPU" : real_get_string(name);
}

static ce_graphics_function replace_get_string(const char *name, ce_graphics_function real) {
    if (strcmp(name, "glGetString") != 0) return real;
    real_get_string = (PFNGLGETSTRINGPROC)real;
    return (ce_graphics_function)name_a_gpu;
}

/* With the programs that a GPU gets, of which there are few to compile. */
static void random_mixtures_give_the_same_pixels_batched_as_one_at_a_time(void **state) {
    (void)state;
    easel_begin_interpolating(&(rig_desc){.replace_gl = replace_get_string});
    compare_mixtures();
}

static void paint_row(ce_frame_writer *frame, void *data) {
    (void)data;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (int i = 0; i < 2 * TEXTURES; i++) {
        const ce_sprite sprite =
            ce_sprite_at(mix.textures[i % TEXTURES], (ce_vec2){(float)i + 1, 1});
        ce_draw_sprite(pass, &sprite);
    }
}

static void a_copy_in_the_sprite_atlas_follows_its_texture_and_goes_with_it(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < TEXTURES; i++)
            mix.textures[i] = rig_texture(2, 2, (ce_color){(uint8_t)i, (uint8_t)round, 0, 255});
        easel_show(paint_row, NULL);
        assert_int_equal(rig.textures, TEXTURES + 1);
        assert_ok(ce_texture_update(rig.context, mix.textures[3], 0, 0,
                                    &(ce_image){1, 1, (uint8_t *)&GREEN}));
        ce_pass *pass = NULL;
        assert_ok(ce_paint_begin(rig.context, mix.textures[5], NULL, &pass));
        ce_draw_rectangle(pass, (ce_rect){0, 0, 1, 1}, &(ce_shape_style){BLUE});
        assert_ok(ce_paint_end(pass));
        easel_show(paint_row, NULL);
        for (int x = 0; x < 2 * TEXTURES; x++) {
            const ce_color own = {(uint8_t)(x % TEXTURES), (uint8_t)round, 0, 255};
            assert_pixel(x, 0, x % TEXTURES == 3 ? GREEN : x % TEXTURES == 5 ? BLUE : own, 0);
        }
        for (int i = 0; i < TEXTURES; i++)
            assert_ok(ce_texture_release(rig.context, mix.textures[i]));
        for (int i = 0; i < 8; i++) easel_show(NULL, NULL);
        assert_int_equal(rig.textures, 0);
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_mixtures_give_the_same_pixels_batched_as_one_at_a_time),
        in_both_modes(a_copy_in_the_sprite_atlas_follows_its_texture_and_goes_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
