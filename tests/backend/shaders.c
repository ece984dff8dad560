/* A game's shaders: reading them, and what is said when they are wrong. */
#include "backend/easel.h"
#include "support/scratch.h"

static ce_result try_pipeline(const ce_pipeline_desc *desc) {
    ce_pipeline pipeline;
    const ce_result result = ce_pipeline_create(rig.context, desc, &pipeline);
    assert_int_equal(pipeline.id != 0, result == CE_OK);
    return result;
}

static ce_shader write_shader(const char *text, size_t size) {
    static ce_path path;
    path = test_scratch_path("glow.frag");
    assert_ok(ce_file_write(path.text, text, size ? size : strlen(text)));
    return (ce_shader){path.text};
}

static void a_compile_error_names_the_file_and_the_line(void **state) {
    (void)state;
    static const char *const files[] = {
        "// Glow\n\nvec4 shade() {\n    return oops;\n}\n",
        "\xEF\xBB\xBF#version 330 core\r\n\r\nvec4 shade() {\r\n    return oops;\r\n}",
        "/* caf\xE9 */\r # version 330\rvec4 shade() {\r\treturn oops;\r}",
    };
    easel_begin(NULL);
    for (size_t i = 0; i < CE_COUNT_OF(files); i++) {
        assert_fails(try_pipeline(&(ce_pipeline_desc){.fragment = write_shader(files[i], 0)}),
                     CE_ERROR_FORMAT, "glow.frag:4: ");
        assert_contains(ce_error_message(), "oops");
    }
    const ce_shader inline_text = CE_SHADER_TEXT("vec4 shade() { return oops; }");
    char place[64];
    snprintf(place, sizeof place, "shaders.c:%d: ", __LINE__ - 2);
    assert_fails(try_pipeline(&(ce_pipeline_desc){.fragment = inline_text}), CE_ERROR_FORMAT,
                 place);
    const ce_pipeline_desc mesh = {.kind = CE_PIPELINE_MESH,
                                   .vertex = {"cube.vert", "\nvoid main() { oops; }"},
                                   .fragment = inline_text};
    assert_fails(try_pipeline(&mesh), CE_ERROR_FORMAT, "cube.vert:2: ");
    rig_end();
}

static void a_file_draws_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        "vec4 shade() { return vec4(0, 1, 0, 1); } // no line end",
        "\xEF\xBB\xBF#version 330 core // ours\r\n// \xC3\xA9\r\nvec4 shade() {\r\nreturn vec4(0, "
        "1, 0, 1);\r\n}\r\n",
        "// old\r#define GREEN vec4(0, 1, 0, 1)\rvec4 shade() { return GREEN; }\r",
    };
    easel_begin(NULL);
    ce_sprite sprite = ce_sprite_at(rig_texture(2, 2, RED), (ce_vec2){1, 1});
    for (size_t i = 0; i < CE_COUNT_OF(files); i++) {
        sprite.material =
            easel_material(&(ce_pipeline_desc){.fragment = write_shader(files[i], 0)});
        easel_show(easel_paint_sprite, &sprite);
        easel_assert_block((ce_region){0, 0, 2, 2}, GREEN, BLACK);
    }
    assert_fails(try_pipeline(&(ce_pipeline_desc){.fragment = write_shader("\xFF\xFEv\0e\0", 6)}),
                 CE_ERROR_FORMAT, "UTF-8");
    assert_fails(try_pipeline(&(ce_pipeline_desc){.fragment.path = "absent.frag"}),
                 CE_ERROR_NOT_FOUND, "absent.frag");
    rig_end();
}

static void a_global_may_start_from_what_the_engine_gives(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprite = ce_sprite_at(rig_texture(2, 2, WHITE), (ce_vec2){1, 1});
    sprite.tint = GREEN;
    /* GLSL ES takes only constants there. */
    if (!easel_is_on_es())
        sprite.material = easel_material(
            &(ce_pipeline_desc){.fragment.text = "vec4 color = ce_sample(ce_uv) * ce_tint;\n"
                                                 "vec4 shade() { return color; }"});
    easel_show(easel_paint_sprite, &sprite);
    easel_assert_block((ce_region){0, 0, 2, 2}, GREEN, BLACK);
    rig_end();
}

static void a_shader_must_keep_to_its_contract(void **state) {
    (void)state;
    easel_begin(NULL);
    const ce_parameter amount = ce_parameter_float("amount", 1);
    ce_pipeline_desc desc = {"glow", .parameters = &amount, .parameter_count = 1};
    desc.fragment.text = "uniform float amuont; vec4 shade() { return vec4(amuont); }";
    assert_fails(try_pipeline(&desc), CE_ERROR_ARGUMENT,
                 "'glow': the uniform 'amuont' is not among");
    desc.fragment.text = "uniform vec4 amount; vec4 shade() { return amount; }";
    assert_fails(try_pipeline(&desc), CE_ERROR_ARGUMENT, "'amount' has another type");
    desc.fragment.text = "uniform float amount[2]; vec4 shade() { return vec4(amount[1]); }";
    assert_fails(try_pipeline(&desc), CE_ERROR_ARGUMENT, "array");
    desc.fragment.text = "uniform float ce_time; vec4 shade() { return vec4(ce_time); }";
    assert_fails(try_pipeline(&desc), CE_ERROR_ARGUMENT, "no uniform 'ce_time'");
    desc.fragment.text = "vec4 shine() { return vec4(1); }";
    assert_fails(try_pipeline(&desc), CE_ERROR_FORMAT, "shade");
    desc.kind = CE_PIPELINE_MESH;
    desc.vertex.text = "in vec4 normal; void main() { gl_Position = normal; }";
    desc.fragment.text = "out vec4 color; void main() { color = vec4(1); }";
    assert_fails(try_pipeline(&desc), CE_ERROR_ARGUMENT, "input 'normal' is not in the layout");
    easel_show(NULL, NULL);
    rig_end();
}

static void paint_with_bad_shader(ce_frame_writer *frame, void *data) {
    (void)frame, (void)data;
    ce_pipeline_create(rig.context,
                       &(ce_pipeline_desc){.fragment = {"late.frag", "float x = oops;"}},
                       &(ce_pipeline){0});
}

/* A sprite, and over it a triangle with a layout of its own. Neither's shader compiles. */
static void paint_with_late_mistakes(ce_frame_writer *frame, void *sprite) {
    ce_pipeline_desc desc = {.fragment = {"late.frag", "float x = oops;"}};
    ce_material_desc material = {0};
    ce_sprite drawn = *(ce_sprite *)sprite;
    ce_pipeline_create(rig.context, &desc, &material.pipeline);
    ce_material_create(rig.context, &material, &drawn.material);
    desc.kind = CE_PIPELINE_MESH;
    desc.vertex = (ce_shader){"late.vert", "float y = oops;"};
    desc.layout = (ce_vertex_layout){8, {{"place", CE_ATTRIBUTE_VEC2}}};
    ce_mesh mesh = {.vertices = (ce_vec2[]){{0, 0}, {99, 0}, {0, 99}}, .vertex_count = 3};
    ce_pipeline_create(rig.context, &desc, &material.pipeline);
    ce_material_create(rig.context, &material, &mesh.material);
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    ce_draw_mesh(pass, &mesh);
    ce_draw_sprite(pass, &drawn);
    ce_draw_mesh(pass, &mesh);
}

static void a_shader_that_fails_later_gives_way_to_the_built_in_one_or_nothing(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    rig.expects_complaints = true;
    ce_sprite sprite = ce_sprite_at(rig_texture(4, 4, RED), (ce_vec2){12, 12});
    for (int i = 0; i < 2; i++) {
        easel_show(paint_with_late_mistakes, &sprite);
        easel_assert_block((ce_region){10, 10, 4, 4}, RED, BLACK);
    }
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 4);
    assert_int_equal(rig.complaints, 2);
    rig_end();
}

static void an_error_in_a_pipeline_from_simulation_ends_a_strict_run(void **state) {
    easel_begin(&(rig_desc){.context.strict = true, .runtime.mode = test_mode(state)});
    assert_fails(easel_try(paint_with_bad_shader, NULL), CE_ERROR_FORMAT, "late.frag:1: ");
    easel_end_failed(CE_ERROR_FORMAT);
}

static ce_result try_sprite_shader(const char *text) {
    return ce_pipeline_create(rig.context, &(ce_pipeline_desc){.fragment = {"theirs.fs", text}},
                              &(ce_pipeline){0});
}

static void a_shader_from_another_engine_is_told_what_to_change(void **state) {
    (void)state;
    easel_begin(NULL);
    assert_fails(try_sprite_shader("#version 330\nin vec4 tint;\nout vec4 color;\n"
                                   "void main() { color = tint; }"),
                 CE_ERROR_FORMAT, "theirs.fs:4: a sprite's shader has no main()");
    assert_fails(try_sprite_shader("\nin vec2 at;\nvec4 shade() { return ce_sample(at); }"),
                 CE_ERROR_FORMAT, "theirs.fs:2: nothing sets the input `at`");
    assert_ok(try_sprite_shader("#ifdef ALONE\nin vec4 c;\nvoid main() {}\n#endif\n// main()\n"
                                "vec4 same(in vec4 c) { return c; }\n"
                                "vec4 shade() { return same(ce_tint); }"));
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compile_error_names_the_file_and_the_line),
        cmocka_unit_test(a_file_draws_the_same_however_it_was_saved),
        cmocka_unit_test(a_global_may_start_from_what_the_engine_gives),
        cmocka_unit_test(a_shader_must_keep_to_its_contract),
        in_both_modes(a_shader_that_fails_later_gives_way_to_the_built_in_one_or_nothing),
        in_both_modes(an_error_in_a_pipeline_from_simulation_ends_a_strict_run),
        cmocka_unit_test(a_shader_from_another_engine_is_told_what_to_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
