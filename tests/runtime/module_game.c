#include "runtime/module_game.h"

#include "support/scratch.h"
#include "support/test.h"

static ce_path map_path, sparks_path;

static ce_path write_text(const char *name, const char *text) {
    const ce_path path = test_scratch_path(name);
    assert_ok(ce_file_write(path.text, text, strlen(text)));
    return path;
}

void module_game_write_files(void) {
    uint8_t pixels[8 * 8 * 4] = {0};
    assert_ok(ce_image_save_png(&(ce_image){8, 8, pixels}, test_scratch_path("tile.png").text));
    sparks_path = write_text("sparks.json", "{\"count\": 4, \"speed\": [10, 20]}");
    map_path = write_text(
        "level.tmx",
        "<map orientation='orthogonal' width='3' height='3' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
        "<image source='tile.png' width='8' height='8'/></tileset>"
        "<layer id='1' name='Walls' width='3' height='3'><properties>"
        "<property name='solid' type='bool' value='true'/></properties>"
        "<data encoding='csv'>0,0,0,0,1,0,0,0,0</data></layer></map>");
}

static ce_result create_modules(module_game *game, ce_context *context) {
    CE_TRY(ce_assets_create(context, NULL, &game->assets));
    CE_TRY(ce_scene_create(context, NULL, &game->scene));
    CE_TRY(ce_physics_create(context, NULL, &game->physics));
    CE_TRY(ce_audio_create(context, &(ce_audio_desc){.voice_limit = 2}, &game->audio));
    CE_TRY(ce_ui_create(context, &game->ui));
    CE_TRY(ce_fx_create(context, &game->fx));
    CE_TRY(ce_particles_create(context, NULL, &game->particles));
    CE_TRY(ce_tweens_create(context, &(ce_tweens_desc){game->scene}, &game->tweens));
    CE_TRY(ce_flow_create(context, NULL, &game->flow));
    CE_TRY(ce_crowd_create(context, NULL, &game->crowd));
    return ce_spatial_create(context, NULL, &game->spatial);
}

ce_result module_game_init(module_game *game, ce_context *context) {
    CE_TRY(create_modules(game, context));
    CE_TRY(ce_assets_load_map(game->assets, map_path.text, NULL, &game->map));
    CE_TRY(
        ce_particles_load_effect(game->particles, game->assets, sparks_path.text, &game->sparks));
    if (game->waits) CE_TRY(ce_assets_wait(game->assets));
    CE_TRY(ce_emitter_create(game->particles, game->sparks, NULL, NULL));
    CE_TRY(ce_sound_create(context, &(ce_samples){(const float[64]){1}, 64}, NULL, &game->beep));
    CE_TRY(ce_node_create(game->scene, NULL, &game->hero));
    CE_TRY(ce_node_set_text(game->scene, game->hero, "a", NULL));
    const ce_body_desc crate = {.position = {4, 4}, .collider.shape = ce_physics_box(2, 2)};
    CE_TRY(ce_body_create(game->physics, &crate, NULL));
    for (size_t i = 0; i < CE_COUNT_OF(game->agents); i++)
        game->agents[i] = (ce_agent){{3, 3}, .radius = 2, .speed = 50};
    const ce_snapshot_part parts[] = {
        ce_snapshot_of_scene(game->scene), ce_snapshot_of_physics(game->physics),
        ce_snapshot_of_particles(game->particles), ce_snapshot_of_tweens(game->tweens),
        ce_snapshot_of_flow(game->flow)};
    return ce_snapshot_create(context, parts, CE_COUNT_OF(parts), &game->snapshot);
}

static ce_result chase(module_game *game, ce_tick *tick) {
    CE_TRY(ce_asset_follow_map(game->assets, game->map, &game->level));
    if (!game->level) return CE_OK;
    if (!game->nav)
        CE_TRY(ce_nav_create_from_map(tick->context, game->level, &(ce_nav_map_desc){"Walls"},
                                      &game->nav));
    const ce_vec2 goal = {20, 20};
    ce_vec2 points[8];
    CE_TRY(ce_nav_find_path(game->nav, &(ce_nav_path_desc){{3, 3}, goal}, points,
                            CE_COUNT_OF(points), &(ce_nav_path){0}));
    CE_TRY(ce_flow_update(game->flow, game->nav, &goal, 1));
    const size_t count = CE_COUNT_OF(game->agents), stride = sizeof *game->agents;
    CE_TRY(ce_crowd_step(game->crowd, game->agents, count, stride, game->nav, game->flow,
                         tick->delta_seconds));
    return ce_spatial_build(game->spatial, &game->agents[0].position, count, stride);
}

static ce_result describe_menu(void *self, ce_ui *ui) {
    (void)self;
    ce_ui_begin_hud(ui, "score", CE_UI_TOP_START);
    ce_ui_label(ui, "a");
    ce_ui_end(ui);
    return CE_OK;
}

ce_result module_game_update(module_game *game, ce_tick *tick) {
    CE_TRY(chase(game, tick));
    ce_tween_start(game->tweens, ce_tween_position(game->hero, (ce_vec2){9, 9}, 1, CE_EASE_OUT));
    ce_particles_burst(game->particles, game->sparks, (ce_vec2){5, 5});
    CE_TRY(ce_sound_play(game->audio, game->beep, NULL, NULL));
    CE_TRY(ce_camera_rig_follow(&game->rig, tick, game->agents[0].position));
    CE_TRY(tick->index % 2 ? ce_snapshot_restore(game->snapshot)
                           : ce_snapshot_save(game->snapshot));
    return ce_ui_update(game->ui, tick, describe_menu, game);
}

ce_result module_game_draw(module_game *game, ce_frame_writer *frame) {
    ce_pass *pass = ce_fx_begin_lit_pass(game->fx, frame, NULL, NULL);
    if (game->level) {
        ce_draw_map(pass, game->level, NULL);
        ce_draw_casters(pass, ce_map_outlines(game->level, "Walls", NULL));
    }
    ce_draw_scene(pass, game->scene, NULL);
    ce_draw_particles(pass, game->particles);
    ce_draw_casters(pass, ce_physics_outlines(game->physics, 0));
    ce_draw_light(pass, &(ce_light){{20, 2}, 30, {255, 255, 255, 255}});
    ce_fx_bloom(game->fx, pass, 1, NULL);
    ce_fx_fade(game->fx, pass, 0.5f, NULL);
    return ce_ui_draw(game->ui, frame);
}

/* Each goes before what was made from it. */
ce_result module_game_deinit(module_game *game) {
    if (!game->tidies) return CE_OK;
    ce_map_instance_destroy(game->level);
    ce_sound_release(game->beep);
    CE_TRY(ce_scene_destroy(game->scene));
    CE_TRY(ce_physics_destroy(game->physics));
    CE_TRY(ce_audio_destroy(game->audio));
    ce_ui_destroy(game->ui);
    CE_TRY(ce_fx_destroy(game->fx));
    CE_TRY(ce_particles_destroy(game->particles));
    CE_TRY(ce_tweens_destroy(game->tweens));
    ce_nav_destroy(game->nav);
    ce_flow_destroy(game->flow);
    ce_crowd_destroy(game->crowd);
    ce_spatial_destroy(game->spatial);
    ce_snapshot_destroy(game->snapshot);
    return CE_OK;
}
