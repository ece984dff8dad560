/* Effects from JSON files, and pictures that a store reloads. */
#include "modules/fx/particle_stage.h"

/* With a ' for each ", which spares the escapes. */
static void put_json(const char *name, const char *text) {
    char copy[1024];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
    depot_put(name, copy);
}

static ce_particle_effect load(ce_assets *group, const char *name) {
    ce_particle_effect effect;
    act(ce_particles_load_effect(particles, group, name, &effect));
    return effect;
}

static void a_file_gives_the_same_picture_as_a_struct(void) {
    put_json("all.json",
             "// Every key.\n"
             "[{'count': 30, 'rate': 40, 'delay_seconds': 0.1, 'duration_seconds': 0.5,"
             " 'repeat_seconds': 0.2, 'life_seconds': [0.5, 2], 'shape': 'ring', 'extent': [9, 4],"
             " 'offset': {'x': 3, 'y': -2}, 'direction': [1, -1], 'spread_degrees': 90,"
             " 'speed': [20, 60], 'inherit': 0.5, 'gravity': [0, 30], 'drag': 1, 'sway': 2,"
             " 'sway_seconds': 0.5, 'rotation_degrees': [0, 180], 'spin_degrees': 90,"
             " 'faces_motion': true, 'size': [3, 6], 'scales': [1, 2, 0], 'scale_ease': 'in',"
             " 'colors': ['#f00', '#00ff0080'], 'color_ease': 'out', 'fade_in': 0.25,"
             " 'fade_out': 0.75, 'brightness': 2, 'blend': 'add', 'look': 'square',"
             " 'trail_seconds': 0.2, 'layer': 2},\n"
             " {'local': true, 'colors': '#00f', 'speed': 30, 'size': 20},]");
    const ce_particle_desc parts[] = {
        {.count = 30,
         .rate = 40,
         .delay_seconds = 0.1f,
         .duration_seconds = 0.5f,
         .repeat_seconds = 0.2f,
         .life_seconds = {0.5f, 2},
         .shape = CE_PARTICLE_RING,
         .extent = {9, 4},
         .offset = {3, -2},
         .direction = {1, -1},
         .spread = CE_PI / 2,
         .speed = {20, 60},
         .inherit = 0.5f,
         .gravity = {0, 30},
         .drag = 1,
         .sway = 2,
         .sway_seconds = 0.5f,
         .rotation = {0, CE_PI},
         .spin = {CE_PI / 2},
         .faces_motion = true,
         .size = {3, 6},
         .scales = (float[]){1, 2, 0},
         .scale_count = 3,
         .scale_ease = CE_EASE_IN,
         .colors = (ce_color[]){RED, {0, 255, 0, 128}},
         .color_count = 2,
         .color_ease = CE_EASE_OUT,
         .fade_in = 0.25f,
         .fade_out = 0.75f,
         .brightness = 2,
         .blend = CE_BLEND_ADD,
         .look = CE_PARTICLE_SQUARE,
         .trail_seconds = 0.2f,
         .layer = 2},
        {.local = true, .colors = &BLUE, .color_count = 1, .speed = {30}, .size = {20}}};
    ce_particle_effect effects[2] = {load(assets, "all.json")};
    assert_int_equal(load(assets, "./all.json").id, effects[0].id);
    act(ce_particles_add_effect(particles, parts, 2, &effects[1]));
    act(ce_assets_wait(assets));
    ce_snapshot *start;
    const ce_snapshot_part part = ce_snapshot_of_particles(particles);
    act(ce_snapshot_create(rig.context, &part, 1, &start));
    act(ce_snapshot_save(start));
    ce_color *first = NULL;
    for (int i = 0; i < 2; i++) {
        act(ce_snapshot_restore(start));
        const ce_emitter emitter = stage_emitter(effects[i], (ce_emit_desc){.position = {30, 60}});
        for (int step = 0; step < 7; step++) {
            act(ce_emitter_move(particles, emitter, (ce_vec2){30 + 4 * (float)step, 60}));
            stage_show(1);
        }
        assert_true(stage_count_lit() > 1000);
        if (!first) first = easel_keep();
    }
    easel_assert_same(first, 1);
    free(first);
}

static void an_edit_changes_live_particles_and_a_bad_one_changes_nothing(void) {
    depot_put_image("fx/spark.tga", 8, RED);
    put_json("fx/hit.json", "{'count': 1, 'life_seconds': 3600, 'texture': 'spark.tga'}");
    ce_assets *level;
    act(ce_assets_create_group(assets, &level));
    const ce_particle_effect hit = load(level, "fx/hit.json");
    assert_int_equal(ce_assets_get_progress(level).pending, 1);
    stage_emitter(hit, (ce_emit_desc){.position = {20, 20}});
    depot_enter();
    ce_assets_destroy_group(level);
    depot_leave(CE_OK);
    stage_show(2);
    easel_assert_block((ce_region){16, 16, 8, 8}, RED, BLACK);

    depot_put_image("fx/spark.tga", 12, GREEN);
    test_await((stage_show(1), easel_matches(20, 20, GREEN, 0)));
    easel_assert_block((ce_region){14, 14, 12, 12}, GREEN, BLACK);

    put_json("fx/hit.json", "{'life_seconds': 3600, 'texture': 'spark.tga', 'cell': [6, 4]}");
    test_await((stage_show(1), stage_count_lit() != 144));
    easel_assert_block((ce_region){17, 18, 6, 4}, GREEN, BLACK);

    rig.expects_complaints = true;
    put_json("fx/hit.json", "{'life_seconds': 3600, 'sise': 40}");
    test_await((stage_show(1), rig.complaints > 0));
    easel_assert_block((ce_region){17, 18, 6, 4}, GREEN, BLACK);
}

static void effects_follow_a_stores_sheets_and_textures(void) {
    depot_put_image("fox.tga", 8, RED);
    depot_put_sheet("fox.json", "run");
    put_json("puff.json", "{'count': 1, 'life_seconds': 3600, 'sheet': 'fox.json', 'clip': 'run'}");
    ce_asset sheet;
    act(ce_assets_load_sheet(assets, "fox.json", NULL, &sheet));
    const ce_particle_effect from_file = load(assets, "puff.json");
    act(ce_assets_wait(assets));
    const ce_texture texture = depot_texture(assets, "fox.tga");
    const ce_clip *clip = ce_animation_sheet_find_clip(ce_asset_get_sheet(assets, sheet), "run");
    const ce_particle_effect effects[] = {
        from_file, stage_effect((ce_particle_desc){1, .life_seconds = {3600}, .clip = clip}),
        stage_effect((ce_particle_desc){1, .life_seconds = {3600}, .texture = texture})};
    for (int i = 0; i < 3; i++)
        act(ce_particles_burst(particles, effects[i], (ce_vec2){20 + 30 * (float)i, 20}));
    act(ce_asset_release(assets, sheet));
    act(ce_asset_release(assets, ce_asset_of(texture.id)));
    stage_show(2);
    assert_int_equal(stage_count_lit(), 3 * 64);
    depot_put_image("fox.tga", 10, BLUE);
    for (int i = 0; i < 3; i++)
        test_await((stage_show(1), easel_matches(20 + 30 * i, 20, BLUE, 0)));
    assert_int_equal(stage_count_lit(), 64 + 64 + 100);
}

/* These share a run, since compiling the shaders takes longest. */
static void files_are_drawn_and_reloaded(void **state) {
    stage_begin((rig_desc){.opengl = true}, NULL);
    a_file_gives_the_same_picture_as_a_struct();
    act(ce_particles_clear(particles));
    effects_follow_a_stores_sheets_and_textures();
    act(ce_particles_clear(particles));
    an_edit_changes_live_particles_and_a_bad_one_changes_nothing();
    rig_end();
}

static void a_mistake_names_its_file_line_and_path(void **state) {
    const char *const cases[][2] = {
        {"{'count': 5,\n'sped': 3}", "bad.json:2: 'sped' is never read; is it misspelt?"},
        {"[{},\n\n{'drag': -1}]", "bad.json:3: '[1].drag' is -1, and must be a number from 0"},
        {"{'spread': 1}", "'spread' is never read"},
        {"{'spread_degrees': 361}", "from 0 to 360"},
        {"{'life_seconds': [-1, 2]}", "'life_seconds' must be from 0 to 3600"},
        {"{'speed': [9, 1]}", "'speed' has its min above its max"},
        {"{'colors': ['#fff', 'red']}", "'colors[1]' is \"red\", and must be a colour"},
        {"{'scales': [1, null]}", "'scales' has a null among its items"},
        {"{'blend': 'multiply'}", "one of: alpha, add"},
        {"[{}, {}, {}, {}, {}, {}, {}, {}, {}]", "has 9 items, and may have 8"},
        {"[5]", "'[0]' must be an object"},
        {"{'texture': 'none.png'}", "bad.json:1: 'texture' cannot be loaded"},
        {"{'texture': 'fox.tga', 'cell': [0, 2]}", "'cell' must be a width and a height"},
        {"{'texture': 'fox.tga', 'cell': [9, 9]}", "smaller than 'cell'"},
        {"{'texture': 'fox.tga', 'sheet': 'fox.json'}", "cannot be used together"},
        {"{'sheet': 'fox.json', 'clip': 'walk'}", "'clip' is no clip of fox.json"},
        {"{'clip': 'run'}", "'clip' needs a 'sheet'"},
        {"{'count' 5}", "bad.json:1: expected a colon"}};
    depot_put_image("fox.tga", 8, RED);
    depot_put_sheet("fox.json", "run");
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        put_json("bad.json", cases[i][0]);
        stage_begin((rig_desc){0}, NULL);
        rig.expects_complaints = true;
        const ce_particle_effect effect = load(assets, "bad.json");
        assert_fails(as_simulation(ce_assets_wait(assets)), CE_ERROR_FORMAT, cases[i][1]);
        act(ce_particles_burst(particles, effect, (ce_vec2){0, 0}));
        stage_emitter(effect, (ce_emit_desc){0});
        rig_step(2);
        assert_int_equal(ce_particles_count(particles), 0);
        rig_end();
    }
}

/* The store is gone by then, and the system has yet to see that its file has loaded. */
static void a_burst_after_the_run_does_not_touch_the_store(void **state) {
    put_json("late.json", "{'count': 3}");
    stage_begin((rig_desc){0}, NULL);
    const ce_particle_effect effect = load(assets, "late.json");
    act(ce_assets_wait(assets));
    assert_ok(ce_runtime_end(rig.runtime));
    assert_ok(ce_particles_burst(particles, effect, (ce_vec2){0, 0}));
    assert_ok(ce_particles_advance(particles, CE_MILLISECOND));
    assert_ok(ce_particles_destroy(particles));
    rig_destroy();
}

static void a_texture_that_the_game_released_survives_other_loads(void **state) {
    stage_begin((rig_desc){0}, NULL);
    const ce_texture texture = rig_texture(4, 4, RED);
    const ce_particle_effect effect = stage_effect((ce_particle_desc){.texture = texture});
    assert_ok(ce_texture_release(rig.context, texture));
    put_json("other.json", "{}");
    load(assets, "other.json");
    rig_step(3);
    act(ce_particles_burst(particles, effect, (ce_vec2){0, 0}));
    assert_int_equal(ce_particles_count(particles), 16);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_drawn_and_reloaded),
        cmocka_unit_test(a_mistake_names_its_file_line_and_path),
        cmocka_unit_test(a_burst_after_the_run_does_not_touch_the_store),
        cmocka_unit_test(a_texture_that_the_game_released_survives_other_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
