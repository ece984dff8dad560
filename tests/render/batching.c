/* What games mix takes few draw calls, and the statistics say why it takes any more. */
#include "support/rig.h"

typedef enum scene_kind {
    UNITS,
    SHADED_UNITS,
    FLASH,
    TEXTURES,
    PANELS,
    GLOW,
    SHAPES,
    SHADOWS,
    SCENES
} scene_kind;

static struct {
    scene_kind kind;
    ce_sort sort;
    bool moves;
    ce_texture textures[64];
    ce_material glow, flash, masked;
} scene;

static void draw_thing(ce_pass *pass, int index, ce_vec2 at) {
    const scene_kind kind = scene.kind;
    const ce_shape_style style = {ce_color_hex(0x804020), .moved = {scene.moves, 0}};
    const ce_rect bar = {at.x - 6, at.y - 8, 12, 2};
    const ce_parameter amount = ce_parameter_float("amount", (float)(index % 97) / 97);
    ce_sprite body = ce_sprite_at(scene.textures[kind == TEXTURES ? index % 64 : 0], at);
    ce_sprite_moved_from(&body, ce_vec2_subtract(at, style.moved));
    if (kind == FLASH || kind == SHADED_UNITS) body.material = scene.flash;
    if (kind == SHADOWS) ce_draw_ellipse(pass, at, (ce_vec2){6, 2}, &style);
    if (kind == PANELS) ce_pass_push_clip(pass, bar);
    if (kind != PANELS && kind != SHAPES)
        ce_draw_sprite_with(pass, &body, &amount, body.material.id != 0);
    if (kind <= SHADED_UNITS) ce_draw_rectangle(pass, bar, &style);
    if (kind <= SHADED_UNITS || kind == PANELS) {
        ce_draw_rectangle(pass, bar, &style);
        ce_draw_textf(pass, at, NULL, "Orc %d", index % 50);
    }
    if (kind == PANELS) ce_pass_pop_clip(pass);
    body.material = scene.glow;
    if (kind == GLOW) ce_draw_sprite(pass, &body);
    if (kind != SHAPES) return;
    ce_draw_circle(pass, at, 4, &style);
    ce_draw_line(pass, at, (ce_vec2){0, 0}, &style);
    ce_draw_polygon(pass, (ce_vec2[]){at, {at.x + 5, at.y}, {at.x, at.y + 5}}, 3, &style);
}

static ce_result prepare_scene(void *game, ce_frame_writer *frame) {
    (void)game;
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.sort = scene.sort});
    uint64_t seed = 1;
    for (int i = 0; i < 3000; i++)
        draw_thing(pass, i, (ce_vec2){(float)(i % 64), (float)test_random(&seed, 4800) / 100});
    return CE_OK;
}

static ce_material material_of(ce_pipeline_desc desc) {
    ce_material_desc material = {0};
    assert_ok(ce_pipeline_create(rig.context, &desc, &material.pipeline));
    ce_material made;
    assert_ok(ce_material_create(rig.context, &material, &made));
    return made;
}

static void begin(ce_result (*prepare)(void *, ce_frame_writer *)) {
    rig_begin(&(rig_desc){.context.strict = true,
                          .runtime.timing.mode = CE_TIMING_FIXED,
                          .hooks.prepare_render_frame = prepare});
    for (size_t i = 0; i < CE_COUNT_OF(scene.textures); i++)
        scene.textures[i] = rig_texture(32, 32, ce_color_hex(0));
    const ce_parameter contract[] = {ce_parameter_float("amount", 0),
                                     ce_parameter_texture("mask", scene.textures[0], NULL)};
    scene.glow = material_of((ce_pipeline_desc){.blend = CE_BLEND_ADD});
    const ce_shader shader = {.text =
                                  "uniform float amount; vec4 shade() { return vec4(amount); }"};
    scene.flash = material_of(
        (ce_pipeline_desc){.fragment = shader, .parameters = contract, .parameter_count = 1});
    scene.masked = material_of(
        (ce_pipeline_desc){.fragment = shader, .parameters = contract, .parameter_count = 2});
}

static void three_thousand_things_take_at_most_16_calls_and_allocate_nothing(void **state) {
    (void)state;
    begin(prepare_scene);
    for (int i = 0; i < 4 * SCENES; i++) {
        scene.kind = (scene_kind)(i / 4);
        scene.sort = i & 1 ? CE_SORT_Y : CE_SORT_NONE;
        scene.moves = i & 2;
        for (int step = 0; step < 4; step++) {
            const uint64_t before = ce_runtime_get_stats(rig.runtime).draw_calls;
            const long long requests = rig.heap.requests;
            rig_step(1);
            const uint64_t calls = ce_runtime_get_stats(rig.runtime).draw_calls - before;
            if (calls < 1 || calls > 16) fail_msg("case %d takes %d calls", i, (int)calls);
            if (step == 3) assert_int_equal(rig.heap.requests, requests);
        }
    }
    rig_end();
}

static ce_result prepare_equal_parameters(void *game, ce_frame_writer *frame) {
    (void)game;
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.sort = CE_SORT_Y});
    for (int i = 0; i < 3000; i++) {
        const ce_parameter mask = ce_parameter_texture("mask", scene.textures[i % 3], NULL);
        ce_sprite sprite = ce_sprite_at(scene.textures[0], (ce_vec2){0, (float)(i % 3)});
        sprite.material = scene.masked;
        ce_draw_sprite_with(pass, &sprite, &mask, 1);
    }
    return CE_OK;
}

static void sorting_brings_equal_parameters_together(void **state) {
    (void)state;
    begin(prepare_equal_parameters);
    rig_step(1);
    const ce_stats stats = ce_runtime_get_stats(rig.runtime);
    assert_int_equal(stats.draw_calls, 3);
    assert_int_equal(stats.batch_breaks[CE_BREAK_PARAMETERS], 2);
    rig_end();
}

static ce_batch_break wanted;

static ce_result prepare_break(void *game, ce_frame_writer *frame) {
    (void)game;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    ce_sprite sprite = ce_sprite_at(scene.textures[0], (ce_vec2){0, 0});
    const ce_parameter amount = ce_parameter_float("amount", 1);
    if (wanted == CE_BREAK_PARAMETERS) sprite.material = scene.flash;
    for (int i = 0; i < (wanted == CE_BREAK_MEMORY ? 20000 : CE_BATCH_TEXTURES); i++) {
        if (wanted == CE_BREAK_TEXTURES) sprite.texture = scene.textures[i];
        ce_draw_sprite(pass, &sprite);
    }
    sprite.texture = scene.textures[9];
    if (wanted == CE_BREAK_BLEND) sprite.blend = CE_BLEND_SCREEN;
    if (wanted == CE_BREAK_SHADER) sprite.material = scene.flash;
    if (wanted == CE_BREAK_MOTION) ce_sprite_moved_from(&sprite, (ce_vec2){1, 1});
    if (wanted == CE_BREAK_PLACEMENT) ce_pass_push_clip(pass, (ce_rect){0, 0, 1, 1});
    if (wanted == CE_BREAK_MASK) {
        ce_pass_begin_mask(pass);
        ce_pass_end_mask(pass, CE_MASK_OUTSIDE);
    }
    if (wanted == CE_BREAK_KIND) return ce_draw_circle(pass, sprite.position, 1, NULL);
    if (wanted == CE_BREAK_MESH)
        return ce_draw_cover(pass, sprite.texture, sprite.material, NULL, 0);
    return ce_draw_sprite_with(pass, &sprite, &amount, wanted == CE_BREAK_PARAMETERS);
}

static void each_break_is_counted_by_its_cause(void **state) {
    (void)state;
    for (wanted = 0; wanted < CE_BREAK_COUNT; wanted++) {
        begin(prepare_break);
        rig_step(1);
        const ce_stats stats = ce_runtime_get_stats(rig.runtime);
        assert_int_equal(stats.draw_calls, 2);
        for (ce_batch_break cause = 0; cause < CE_BREAK_COUNT; cause++)
            assert_int_equal(stats.batch_breaks[cause], cause == wanted);
        rig_end();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_thousand_things_take_at_most_16_calls_and_allocate_nothing),
        cmocka_unit_test(sorting_brings_equal_parameters_together),
        cmocka_unit_test(each_break_is_counted_by_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
