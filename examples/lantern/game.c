#include "game.h"

#include "hud.h"
#include "menus.h"
#include "picture.h"

#include <ce/sound_asset.h>

static ce_result create_controls(ce_context *context, struct controls *controls) {
    const ce_action_desc run = {.name = "run",
                                .kind = CE_ACTION_AXIS,
                                .bindings = {{CE_KEY_LEFT, CE_DIRECTION_NEGATIVE},
                                             {CE_KEY_RIGHT, CE_DIRECTION_POSITIVE},
                                             {CE_KEY_A, CE_DIRECTION_NEGATIVE},
                                             {CE_KEY_D, CE_DIRECTION_POSITIVE},
                                             {CE_PAD_LEFT_STICK_LEFT, CE_DIRECTION_NEGATIVE},
                                             {CE_PAD_LEFT_STICK_RIGHT, CE_DIRECTION_POSITIVE},
                                             {CE_PAD_LEFT, CE_DIRECTION_NEGATIVE},
                                             {CE_PAD_RIGHT, CE_DIRECTION_POSITIVE}}};
    const ce_action_desc jump = {"jump", {CE_KEY_SPACE, CE_KEY_UP}, .pad = {CE_PAD_SOUTH}};
    const ce_action_desc dash = {"dash", {CE_KEY_X, CE_KEY_K}, .pad = {CE_PAD_WEST}};
    const ce_action_desc drop = {
        "drop", {CE_KEY_DOWN, CE_KEY_S}, .pad = {CE_PAD_LEFT_STICK_DOWN, CE_PAD_DOWN}};
    const ce_action_desc pause = {"pause", {CE_KEY_ESCAPE}, .pad = {CE_PAD_START}};
    CE_TRY(ce_action_create(context, &run, &controls->run));
    CE_TRY(ce_action_create(context, &jump, &controls->jump));
    CE_TRY(ce_action_create(context, &dash, &controls->dash));
    CE_TRY(ce_action_create(context, &drop, &controls->drop));
    return ce_action_create(context, &pause, &controls->pause);
}

static ce_result add_touch_controls(ce_context *context, const struct controls *controls) {
    CE_TRY(
        ce_touch_add_stick(context, &(ce_touch_stick_desc){controls->run, .down = controls->drop}));
    CE_TRY(ce_touch_add_button(context, &(ce_touch_button_desc){controls->jump, "A"}));
    CE_TRY(ce_touch_add_button(context, &(ce_touch_button_desc){controls->dash, "B"}));
    const ce_touch_button_desc pause = {controls->pause, .icon = CE_TOUCH_ICON_PAUSE,
                                        .position = {0, 30}, .radius = 22};
    return ce_touch_add_button(context, &pause);
}

/* For the signs: the control on the device that the player last used. */
static ce_label label_of(const ce_input *input, ce_action action) {
    const ce_label label =
        ce_action_current_control(input, action, CE_PLAYER_ANY, CE_DIRECTION_NONE).label;
    return label.text[0] ? label : (ce_label){"?"};
}

/* A full disk or a damaged save is no reason to end the game, but the player is told. */
static void report_trouble(struct game *game, ce_result result) {
    if (result != CE_OK) ce_copy_name(game->trouble, sizeof game->trouble, ce_error_message());
}

static bool is_paused(const struct game *game) {
    const bool in_options = game->screen == SCREEN_OPTIONS || game->screen == SCREEN_CONTROLS;
    return (in_options ? game->before_options : game->screen) == SCREEN_PAUSE;
}

static ce_result open_window(void *self, ce_context *context) {
    (void)self;
    return ce_window_set_fullscreen(context, progress_is_fullscreen(context));
}

static ce_result start(void *self, ce_context *context) {
    struct game *game = self;
    game->context = context;
    CE_TRY(create_controls(context, &game->controls));
    report_trouble(game, progress_load(&game->progress, context));
    CE_TRY(progress_create_saver(context, &game->saver));
    CE_TRY(ce_ui_create(context, &game->ui));
    CE_TRY(ce_audio_create(context, NULL, &game->media.audio));
    CE_TRY(ce_assets_create(context, NULL, &game->media.assets));
    /* These wait for their files, so they come before the other requests. */
    CE_TRY(ce_translations_create(game->media.assets, "words/{language}.po", "en", &game->words));
    CE_TRY(game_apply_language(game));
    CE_TRY(media_request(&game->media, context));
    return menus_apply_options(game);
}

ce_result game_enter(struct game *game, int level, enum screen screen) {
    struct level *fresh = NULL;
    const ce_result result = level_create(game->context, &game->media, level, &fresh);
    /* If an edit has left it unfit to play, the player stays where they are. */
    if (result != CE_OK) return game->level ? ce_report_problem(game->context, result) : result;
    level_destroy(game->level);
    game->level = fresh;
    game->level_number = level;
    game->tried_map = fresh->map;
    game->seconds_in_level = 0;
    game->screen = screen;
    return CE_OK;
}

/* Sheets follow edits by themselves, but the map places the things. An edit that leaves the level
 * unfit to play is logged, and the old one plays on. */
static ce_result follow_edits(struct game *game) {
    const ce_map *map = ce_asset_get_map(game->media.assets, game->media.maps[game->level_number]);
    if (map == game->tried_map || game->level->won) return CE_OK;
    game->tried_map = map;
    /* The level's instance keeps the version that it plays. */
    ce_asset_drop_old_versions(game->media.assets, game->media.maps[game->level_number]);
    struct level *fresh = NULL;
    const ce_result result = level_create(game->context, &game->media, game->level_number, &fresh);
    if (result != CE_OK) return ce_report_problem(game->context, result);
    level_continue(fresh, game->level);
    level_destroy(game->level);
    game->level = fresh;
    return CE_OK;
}

static void keep_score(struct game *game) {
    uint32_t *best = &game->progress.best_ms[game->level_number];
    int *fireflies = &game->progress.fireflies[game->level_number];
    game->is_record = *best == 0 || game_milliseconds(game) < *best;
    if (game->is_record) *best = game_milliseconds(game);
    if (game->level->fireflies > *fireflies) *fireflies = game->level->fireflies;
    game->unsaved = true;
}

static ce_result play(struct game *game, ce_tick *tick) {
    CE_TRY(follow_edits(game));
    struct level *level = game->level;
    const bool interrupted = ce_action_pressed(tick->input, game->controls.pause) ||
                             !ce_input_window_focused(tick->input);
    if (game->screen == SCREEN_PLAY && !level->won && interrupted) game->screen = SCREEN_PAUSE;
    if (tick->delta_ns > 0) {
        const bool had_won = level->won;
        CE_TRY(level_update(level, &game->controls, tick));
        game->seconds_in_level += tick->delta_seconds;
        if (level->won && !had_won) keep_score(game);
        if (game->screen == SCREEN_PLAY && level->seconds_since_won > 2)
            game->screen = SCREEN_RESULT;
    }
    const uint64_t state[] = {ce_physics_hash(level->world), game->screen,
                              (uint64_t)level->fireflies};
    ce_tick_hash(tick, state, sizeof state);
    const struct media *media = &game->media;
    return ce_music_play(
        media->audio, ce_asset_get_sound(media->assets, media->music[game->level_number]), 1, NULL);
}

/* Controls that could not be saved are tried again with the next save. */
static ce_result save(struct game *game) {
    if (game->unsaved && game->controls_unsaved) {
        const ce_result result = progress_save_controls(game->context);
        game->controls_unsaved = result != CE_OK;
        report_trouble(game, result);
    }
    const bool unsaved = game->unsaved;
    game->unsaved = false;
    return unsaved ? progress_save(&game->progress, game->saver) : CE_OK;
}

/* The saver goes on trying, so the player is told only once. */
static void watch_saver(struct game *game) {
    const ce_saver_status status = ce_saver_get_status(game->saver);
    if (status.result != CE_OK && !game->saving_fails)
        ce_copy_name(game->trouble, sizeof game->trouble, status.message);
    game->saving_fails = status.result != CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    struct game *game = self;
    if (game->screen == SCREEN_LOADING) {
        if (ce_assets_get_progress(game->media.assets).pending > 0) return CE_OK;
        /* Nothing is left to wait for, so this only ends the run with the cause. */
        if (!media_is_playable(&game->media)) return ce_assets_wait(game->media.assets);
        CE_TRY(game_enter(game, 0, SCREEN_TITLE));
        CE_TRY(add_touch_controls(game->context, &game->controls));
    }
    game->jump_label = label_of(tick->input, game->controls.jump);
    game->dash_label = label_of(tick->input, game->controls.dash);
    CE_TRY(play(game, tick));
    CE_TRY(ce_ui_update(game->ui, tick, menus_describe, game));
    const unsigned cues = ce_ui_get_cues(game->ui);
    if (cues) media_play(&game->media, SOUND_CLICK, cues & CE_UI_CUE_ACTIVATE ? 1.5f : 1);
    if (game->screen != SCREEN_OPTIONS) report_trouble(game, save(game));
    watch_saver(game);
    if (game->quits) ce_tick_stop(tick);
    return ce_game_clock_set_paused(game->context, is_paused(game));
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const struct game *game = self;
    if (game->level) CE_TRY(picture_draw(game->level, game->seconds_in_level, frame));
    hud_draw(game, frame);
    return ce_ui_draw(game->ui, frame);
}

static ce_result finish(void *self, ce_context *context) {
    struct game *game = self;
    level_destroy(game->level);
    game->level = NULL;
    (void)context;
    game->unsaved |= game->controls_unsaved;
    CE_TRY(save(game));
    return ce_audio_destroy(game->media.audio);
}

const ce_game_vtable game_hooks = {.init_platform = open_window,
                                   .init_simulation = start,
                                   .update = update,
                                   .prepare_render_frame = prepare,
                                   .deinit_simulation = finish};
