/* Feeds every scene call odd values, and assets that load late, fail and change. The run goes on.
 */
#include "modules/assets/depot.h"
#include "support/odd.h"

#include <ce/scene.h>

enum {
    NODES = 12
};

static struct stage {
    uint64_t seed;
    ce_scene *scene;
    ce_node nodes[NODES];
    ce_texture textures[3];
    ce_sheet sheets[3];
    ce_font font;
    ce_geometry geometry;
    ce_asset sheet, map, broken_map;
    ce_map_instance *instance;
    ce_follower *follower;
    ce_animation *animation;
    size_t drawn;
} stage;

#define SEED (&stage.seed)
#define PICK(count) test_random(SEED, count)

static ce_result init(void *self, ce_context *context) {
    (void)self;
    static const char *const names[] = {"art/tiles.tga", "missing.tga", "broken.tga"};
    for (size_t i = 0; i < CE_COUNT_OF(names); i++) {
        CE_TRY(ce_assets_load_texture(assets, names[i], NULL, &stage.textures[i]));
        CE_TRY(ce_sheet_create(context, stage.textures[i], &(ce_sheet_desc){.cell_width = 4},
                               &stage.sheets[i]));
    }
    CE_TRY(ce_assets_load_font(assets, "missing.ttf", NULL, &stage.font));
    CE_TRY(ce_assets_load_sheet(assets, "fox.json", NULL, &stage.sheet));
    CE_TRY(ce_assets_load_map(assets, "map.tmx", NULL, &stage.map));
    CE_TRY(ce_assets_load_map(assets, "broken.tga", NULL, &stage.broken_map));
    const ce_vertex corners[] = {{{0, 0}}, {{9, 0}}, {{9, 9}}};
    CE_TRY(ce_geometry_create(context, &(ce_geometry_desc){.vertices = corners, .vertex_count = 3},
                              &stage.geometry));
    CE_TRY(ce_scene_create(context, &(ce_scene_desc){(float)PICK(2)}, &stage.scene));
    return ce_follower_create(stage.scene, NULL, &stage.follower);
}

static ce_pose odd_pose(void) {
    const ce_vec2 position = odd_vec2(SEED), scale = odd_vec2(SEED);
    return (ce_pose){position, odd_float(SEED), scale};
}

static ce_sprite odd_sprite(void) {
    ce_sprite sprite = ce_sprite_at(stage.textures[PICK(3)], odd_vec2(SEED));
    if (PICK(2)) sprite = ce_sprite_cell(stage.sheets[PICK(3)], 0, sprite.position);
    if (PICK(2)) sprite.cell = odd_int(SEED);
    if (PICK(2)) sprite.scale = odd_vec2(SEED);
    if (PICK(4) == 0) sprite.origin = odd_vec2(SEED);
    if (PICK(4) == 0) sprite.source = (ce_region){odd_int(SEED), 0, odd_int(SEED), 2};
    return sprite;
}

static ce_result draw_custom(void *self, ce_pass *pass, const ce_node_drawing *drawing) {
    (void)self;
    return ce_draw_circle(pass, drawing->pose.position, drawing->pose.scale.x, NULL);
}

static void set_content(ce_node node) {
    const ce_sprite sprite = odd_sprite();
    ce_text_style style = ce_text_style_default();
    style.font = stage.font;
    float *const values[] = {&style.size, &style.width, &style.outline, &style.origin.x,
                             &style.shadow_offset.y};
    *values[PICK(CE_COUNT_OF(values))] = odd_float(SEED);
    const ce_node_mesh mesh = {stage.geometry, (size_t)odd_int(SEED), .bounds = odd_rect(SEED)};
    const ce_node_custom custom = {draw_custom, .bounds = odd_rect(SEED)};
    const ce_node_content contents[] = {{.sprite = &sprite},
                                        {.text = &(ce_node_text){"odd", &style}},
                                        {.mesh = &mesh},
                                        {.custom = &custom},
                                        {.map = &(ce_node_map){stage.instance}}};
    const ce_node_content *content = &contents[PICK(CE_COUNT_OF(contents))];
    const ce_node_level levels[] = {{*content, odd_float(SEED)}, {{.sprite = &sprite}}};
    switch (PICK(4)) {
    case 0:
        ce_node_set_levels(stage.scene, node, levels, 1 + PICK(2));
        break;
    case 1:
        ce_node_set_sprite(stage.scene, node, &sprite);
        break;
    case 2:
        ce_node_set_text(stage.scene, node, "odd", &style);
        break;
    default:
        ce_node_set_content(stage.scene, node, content);
    }
}

static void make_animation(void) {
    const ce_keyframe keys[] = {{0, odd_float(SEED), (ce_ease)PICK(8)},
                                {odd_float(SEED), odd_float(SEED)}};
    const ce_track track = {NULL, (ce_track_channel)PICK(7), keys, 2};
    const ce_animation_desc desc = {"odd",        &track,          1, &(ce_animation_cue){0, "cue"},
                                    PICK(4) == 0, .loops = PICK(2)};
    const ce_animation_sheet *sheet = ce_asset_get_sheet(assets, stage.sheet);
    ce_animation *made = NULL;
    if (sheet && PICK(2)) {
        const ce_clip_animation_desc clip = {&sheet->clips[0], .travel.distance = odd_vec2(SEED)};
        ce_animation_create_clip(stage.scene, &clip, &made);
    } else {
        ce_animation_create(stage.scene, &desc, &made);
    }
    if (!made) return;
    ce_animation_release(stage.animation);
    stage.animation = made;
}

static void place(ce_scene *scene, ce_node node) {
    const ce_pose pose = odd_pose();
    switch (PICK(7)) {
    case 0:
        ce_node_set_pose(scene, node, pose);
        break;
    case 1:
        ce_node_set_position(scene, node, pose.position);
        break;
    case 2:
        ce_node_set_rotation(scene, node, pose.rotation);
        break;
    case 3:
        ce_node_set_scale(scene, node, pose.scale);
        break;
    case 4:
        ce_node_move(scene, node, pose.position);
        break;
    case 5:
        ce_node_teleport(scene, node, pose.position);
        break;
    default:
        ce_node_drive(
            scene, node,
            &(ce_drive){pose.position, pose.scale, pose.rotation, 0, PICK(2), odd_float(SEED)});
        ce_node_drive(scene, node, NULL);
    }
}

static void follow(ce_node node) {
    ce_follower_desc desc = {node, .camera = odd_camera(SEED)};
    if (PICK(3) == 0) desc.offset = odd_vec2(SEED);
    if (PICK(3) == 0) desc.dead_zone = odd_vec2(SEED);
    if (PICK(3) == 0) desc.lag_seconds = odd_float(SEED);
    if (PICK(3) == 0) desc.bounds = odd_rect(SEED);
    ce_follower_set(stage.follower, &desc);
}

static ce_result move_node(void *self, ce_node node, ce_vec2 travel, const ce_tick *tick) {
    (void)self, (void)tick;
    ce_node_move(stage.scene, node, travel);
    return CE_OK;
}

/* What the scene has let in is fit to compute with. */
static void look_at(ce_scene *scene, ce_node node) {
    ce_pose local, world, shown, previous;
    assert_ok(ce_node_get_pose(scene, node, &local));
    assert_true(isfinite(local.position.x) && isfinite(local.rotation) && isfinite(local.scale.y));
    assert_ok(ce_node_get_world_pose(scene, node, &world));
    assert_ok(ce_node_get_shown_pose(scene, node, &shown, &previous));
    assert_ok(ce_node_get_info(scene, node, &(ce_node_info){0}));
    assert_ok(ce_node_get_play_info(scene, node, &(ce_play_info){0}));
    ce_node found;
    assert_int_not_equal(ce_node_find(scene, node, "no/such", &found), CE_OK);
    const ce_ease ease = (ce_ease)odd_int(SEED);
    ce_ease_apply(ease, odd_float(SEED));
}

static void meddle(ce_scene *scene, ce_node node, ce_node other) {
    switch (PICK(21)) {
    case 0:
        ce_node_destroy(scene, node);
        break;
    case 1:
        ce_node_set_parent(scene, node, other, (ce_node_keep)PICK(2));
        break;
    case 2:
        ce_node_set_order(scene, node, (ce_node_order){odd_int(SEED), PICK(2), odd_int(SEED)});
        break;
    case 3:
        ce_node_set_flips(scene, node, (unsigned)odd_int(SEED));
        break;
    case 4:
        ce_node_set_hidden(scene, node, PICK(4) == 0);
        break;
    case 5:
        make_animation();
        break;
    case 6:
        ce_node_play(scene, node, stage.animation,
                     &(ce_play_desc){odd_float(SEED), odd_float(SEED), PICK(2)});
        break;
    case 7:
        ce_node_set_speed(scene, node, odd_float(SEED));
        break;
    case 8:
        ce_node_stop(scene, node, odd_float(SEED));
        break;
    case 9:
        follow(node);
        break;
    case 10: {
        ce_node root;
        ce_scene_add_map(scene, stage.instance,
                         &(ce_scene_map_desc){node, odd_vec2(SEED), "ground", PICK(2)}, &root);
        break;
    }
    case 16:
        ce_node_set_mover(scene, node, PICK(2) ? &(ce_mover){move_node} : NULL);
        break;
    case 17:
        ce_follower_cut(stage.follower);
        break;
    case 18:
        ce_scene_set_paused(scene, PICK(4) == 0);
        break;
    case 19:
        ce_scene_advance(scene, (int64_t)odd_int(SEED) * (PICK(2) ? CE_SECOND : 1));
        break;
    case 20:
        look_at(scene, node);
        break;
    case 11:
    case 12:
    case 13:
        set_content(node);
        break;
    default:
        place(scene, node);
    }
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    CE_TRY(ce_asset_follow_map(assets, stage.map, &stage.instance));
    CE_TRY(ce_game_clock_set_scale(tick->context, PICK(4) ? 1 : odd_float(SEED)));
    for (int i = 0; i < 20; i++) {
        ce_node *node = &stage.nodes[PICK(NODES)], other = stage.nodes[PICK(NODES)];
        if (!ce_node_exists(stage.scene, other)) other.id = 0;
        if (ce_node_exists(stage.scene, *node)) {
            meddle(stage.scene, *node, other);
        } else {
            ce_node_create(stage.scene,
                           &(ce_node_desc){.parent = other, .position = odd_vec2(SEED)}, node);
        }
    }
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)self;
    const ce_camera cameras[] = {ce_follower_get_camera(stage.follower), odd_camera(SEED),
                                 ce_camera_screen()};
    ce_scene_counts counts = {0};
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &cameras[PICK(3)]});
    CE_TRY(ce_draw_scene(pass, stage.scene,
                         &(ce_scene_draw_desc){.no_culling = PICK(2), .counts = &counts}));
    stage.drawn += counts.drawn;

    ce_map_draw_desc desc = {.pose.position = odd_vec2(SEED), .sort_at_feet = true};
    desc.margin = odd_float(SEED);
    desc.pose.scale = odd_float(SEED);
    CE_TRY(ce_draw_map_asset(pass, stage.broken_map, NULL, &desc));
    CE_TRY(ce_draw_map_asset(pass, stage.map, stage.instance, &desc));
    if (!stage.instance) return CE_OK;
    const ce_map_layer *layer = ce_map_instance_get_map(stage.instance)->layers;
    return ce_draw_map_layer(pass, stage.instance, layer, &desc);
}

static uint64_t seeds = 12; /* An argument gives more. */

static void the_run_goes_on(void **state) {
    (void)state;
    const ce_color white = {255, 255, 255, 255};
    depot_put_map("map.tmx", "1,1");
    depot_put_sheet("fox.json", "run");
    depot_put_image("fox.tga", 8, white);
    depot_put("broken.tga", "no picture");
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        stage = (struct stage){seed};
        depot_put_image("art/tiles.tga", 16, white);
        depot_begin((rig_desc){.context = {.slow_assets = true, .seed = seed},
                               .runtime.timing.mode = CE_TIMING_FIXED,
                               .hooks = {.init_simulation = init,
                                         .update = update,
                                         .prepare_render_frame = prepare}},
                    &(ce_assets_desc){.hot_reload = true});
        rig.expects_complaints = true;
        rig_step(60);
        depot_put_image("art/tiles.tga", 8, white);
        depot_put_sheet("fox.json", seed % 2 ? "walk" : "run");
        rig_step(60);
        assert_true(stage.drawn > 0);
        assert_true(ce_runtime_get_stats(rig.runtime).problems > 0);
        rig_end();
    }
}

int main(int argc, char **argv) {
    if (argc > 1) seeds = strtoull(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_run_goes_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
