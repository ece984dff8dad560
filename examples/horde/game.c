/* The hooks, and the way from screen to screen. */
#include "game.h"

#include <string.h>

void game_fade_to(struct game *game, enum screen screen) {
    const ce_tween_step steps[] = {ce_tween_float(0, 1, 0.4, CE_EASE_SINE),
                                   ce_tween_send(EVENT_ENTER),
                                   ce_tween_float(1, 0, 0.6, CE_EASE_SINE)};
    game->fade = ce_tween_play(game->tweens, &(ce_tween_desc){steps, 3, .real_time = true});
    game->next_screen = screen;
}

void game_slow_down(struct game *game, float scale, double seconds) {
    const ce_tween_step step = ce_tween_float(scale, 1, seconds, CE_EASE_IN);
    game->slow_motion = ce_tween_play(game->tweens, &(ce_tween_desc){&step, 1, .real_time = true});
}

/* Starts a new night. The title has one too, as its backdrop. */
static void enter(struct game *game, enum screen screen) {
    struct night *night = memset(&game->night, 0, sizeof *night);
    const ce_map *map = ce_map_instance_get_map(game->map);
    const ce_map_object *start = ce_map_find_object(map, "Start");
    game->screen = screen;
    night->hero_count = screen == PLAY && game->two_players ? 2 : 1;
    for (size_t i = 0; i < night->hero_count; i++) {
        const float width = 1.0f / night->hero_count;
        const ce_vec2 at = ce_vec2_add(start ? start->position : (ce_vec2){0}, (ce_vec2){i * 24});
        const ce_camera camera = {.resolution = {640 * width, 360},
                                  .fit = CE_FIT_EXPAND,
                                  .viewport = {i * width, 0, width, 1}};
        night->heroes[i] = (struct hero){at, at, {1, 0}, .rig = {camera, {0}, 0.12f, map->bounds}};
    }
    ce_particles_clear(game->particles);
    const ce_map_layer *props = ce_map_find_layer(map, "Props");
    for (size_t i = 0; props && i < props->object_count; i++) {
        const ce_emit_desc flame = {props->objects[i].position, .warm_start = true};
        if (ce_properties_get_bool(&props->objects[i].properties, "fire", false))
            ce_emitter_create(game->particles, game->fire, &flame, NULL);
    }
    if (screen == PLAY && !game->starts_full) return;
    night->waves_begun = (int)ce_data_count(game->tuning, "waves");
    const ce_data *last = ce_data_at(game->tuning, "waves", night->waves_begun - 1);
    night->seconds = tuned(last, "start");
    for (int i = 0; screen == PLAY && i < POWER_COUNT; i++)
        night->ranks[i] = (int)tuned(tuned_power(game, i), "ranks");
    const int count = screen == TITLE ? 700 : (int)tuned(last, "enemies");
    enemies_spawn(game, last, count, screen == TITLE ? 190 : 100);
}

static ce_result start(void *self, ce_context *context) {
    struct game *game = self;
    game->context = context;
    game->random.state = ce_context_get_seed(context);
    CE_TRY(ce_audio_create(context, NULL, &game->audio));
    CE_TRY(ce_particles_create(context, NULL, &game->particles));
    CE_TRY(ce_assets_create(context, NULL, &game->assets));
    CE_TRY(media_load(game));
    CE_TRY(ce_asset_follow_map(game->assets, game->level, &game->map));
    CE_TRY(ce_nav_create_from_map(context, game->map, &(ce_nav_map_desc){"Walls"}, &game->nav));
    CE_TRY(ce_flow_create(context, NULL, &game->flow));
    CE_TRY(ce_crowd_create(context, NULL, &game->crowd));
    CE_TRY(ce_spatial_create(context, NULL, &game->grid));
    CE_TRY(ce_fx_create(context, &game->fx));
    CE_TRY(ce_tweens_create(context, NULL, &game->tweens));
    ce_timer_start(game->tweens, &(ce_timer_desc){0.2, EVENT_ROUTE, CE_TWEEN_FOREVER});
    ce_timer_start(game->tweens, &(ce_timer_desc){0.1, EVENT_WISPS, CE_TWEEN_FOREVER});
    ce_timer_start(game->tweens, &(ce_timer_desc){3, EVENT_NOVA, CE_TWEEN_FOREVER});
    enter(game, TITLE);
    CE_TRY(heroes_create_controls(context, game));
    return menus_create(game);
}

static ce_result follow_edits(struct game *game) {
    const bool had_tuning = game->tuning;
    game->tuning = ce_asset_get_data(game->assets, game->tuning_file);
    if (game->tuning && !had_tuning) enter(game, game->starts_full ? PLAY : TITLE);
    for (int i = 0; i < POWER_COUNT; i++) {
        const ce_data *power = tuned_power(game, i);
        game->powers[i] = tuned(power, "start") + tuned(power, "step") * game->night.ranks[i];
    }
    return ce_asset_follow_map(game->assets, game->level, &game->map);
}

static ce_result handle(struct game *game, enum event event) {
    if (event == EVENT_ENTER) enter(game, game->next_screen);
    if ((event == EVENT_ENTER || event == EVENT_WISPS) && game->screen != TITLE)
        CE_TRY(picture_paint_minimap(game));
    ce_vec2 goals[2];
    size_t count = 0;
    for (size_t i = 0; game->screen == PLAY && i < game->night.hero_count; i++) {
        if (game->night.heroes[i].is_down) continue;
        weapons_pulse(game, &game->night.heroes[i], event);
        goals[count++] = game->night.heroes[i].position;
    }
    if (event != EVENT_ROUTE || count == 0) return CE_OK;
    return ce_flow_update(game->flow, game->nav, goals, count);
}

static ce_result update(void *self, ce_tick *tick) {
    struct game *game = self;
    game->time_ns = tick->time_ns;
    CE_TRY(follow_edits(game));
    if (tick->delta_ns > 0 && game->screen != TITLE) {
        CE_TRY(enemies_update(game, tick));
        weapons_update(game, tick->delta_seconds);
        heroes_update(game, tick);
    }
    for (ce_tween_event due; ce_tweens_next_event(game->tweens, &due);)
        CE_TRY(handle(game, due.event));
    for (size_t i = 0; i < game->night.hero_count; i++)
        ce_camera_rig_follow(&game->night.heroes[i].rig, tick, game->night.heroes[i].position);
    ce_tick_hash(tick, &game->random, sizeof game->random);

    const bool is_away = !ce_input_window_focused(tick->input);
    if (game->screen == PLAY && (is_away || ce_action_pressed(tick->input, game->pause)))
        game->screen = PAUSE;
    CE_TRY(ce_ui_update(game->ui, tick, menus_describe, game));
    if (ce_ui_get_cues(game->ui)) media_cue(game, GEM, (ce_vec2){0}, 0);
    if (game->quits) ce_tick_stop(tick);
    const bool paused = game->screen == PAUSE || game->screen == CARDS;
    game->blur = ce_approach(game->blur, paused, 5 * tick->real_delta_seconds);
    ce_bus_set_low_pass(game->audio, CE_BUS_MUSIC, game->screen == PLAY ? 0 : 600, 0.3f);
    ce_music_play(game->audio, ce_asset_get_sound(game->assets, game->music), 1, NULL);
    ce_game_clock_set_scale(game->context, ce_tween_get_float(game->tweens, game->slow_motion, 1));
    return ce_game_clock_set_paused(game->context, paused);
}

const ce_game_vtable game_hooks = {NULL, start, update, picture_draw};
