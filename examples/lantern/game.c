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

/* A full disk or a damaged save is no reason to end the game, but the player is told. */
static void report_trouble(struct game *game, ce_result result) {
    if (result != CE_OK) ce_copy_name(game->trouble, sizeof game->trouble, ce_error_message());
}

static bool is_paused(const struct game *game) {
    const bool in_options = game->screen == SCREEN_OPTIONS || game->screen == SCREEN_CONTROLS;
    return (in_options ? game->before_options : game->screen) == SCREEN_PAUSE;
}

static ce_result steer(void *self, ce_tick *tick) {
    struct game *game = self;
    if (!game->level) return CE_OK;
    const bool interrupted = ce_action_pressed(tick->input, game->controls.pause) ||
                             !ce_input_window_focused(tick->input);
    if (game->screen == SCREEN_PLAY && !game->level->won && interrupted)
        game->screen = SCREEN_PAUSE;
    CE_TRY(level_set_paused(game->level, is_paused(game)));
    return is_paused(game) ? CE_OK : hero_steer(game->level, &game->controls, tick);
}

static ce_result start(void *self, ce_context *context) {
    struct game *game = self;
    game->context = context;
    CE_TRY(create_controls(context, &game->controls));
    report_trouble(game, progress_load(&game->progress, context, game->save_folder.text));
    CE_TRY(ce_ui_create(context, &game->ui));
    CE_TRY(ce_audio_create(context, NULL, &game->media.audio));
    CE_TRY(media_request(&game->media, context, game->asset_folder.text));
    CE_TRY(menus_apply_options(game));
    return ce_service_attach(context, &(ce_service_desc){"steering", 0, game, .step = steer}, NULL);
}

ce_result game_enter(struct game *game, int level, enum screen screen) {
    struct level *fresh = NULL;
    CE_TRY(level_create(game->context, &game->media, level, &fresh));
    level_destroy(game->level);
    game->level = fresh;
    game->level_number = level;
    game->revision = media_revision(&game->media, level);
    game->seconds_in_level = 0;
    game->screen = screen;
    return CE_OK;
}

/* An edit that leaves the level unfit to play is logged, and the old one plays on. */
static ce_result follow_edits(struct game *game) {
    const uint32_t revision = media_revision(&game->media, game->level_number);
    if (revision == game->revision || game->level->won) return CE_OK;
    game->revision = revision;
    struct level *old = game->level, *fresh = NULL;
    if (level_create(game->context, &game->media, game->level_number, &fresh) != CE_OK) {
        ce_log(ce_context_get_logger(game->context), CE_LOG_WARNING, "%s", ce_error_message());
        return CE_OK;
    }
    game->level = fresh;
    const ce_result result = level_continue(fresh, old);
    level_destroy(old);
    return result;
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
    sparks_update(&level->sparks, is_paused(game) ? 0 : tick->delta_seconds);
    if (!is_paused(game)) {
        const bool had_won = level->won;
        CE_TRY(level_update(level, tick));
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

static ce_result update(void *self, ce_tick *tick) {
    struct game *game = self;
    if (game->screen == SCREEN_LOADING) {
        if (ce_assets_get_progress(game->media.assets).pending > 0) return CE_OK;
        /* Nothing is left to wait for. This ends the run with the cause if a file was bad. */
        CE_TRY(ce_assets_wait(game->media.assets));
        CE_TRY(game_enter(game, 0, SCREEN_TITLE));
    }
    game->device = ce_input_last_device(tick->input);
    CE_TRY(play(game, tick));
    CE_TRY(ce_ui_update(game->ui, tick, menus_describe, game));
    const unsigned cues = ce_ui_get_cues(game->ui);
    if (cues) CE_TRY(media_play(&game->media, SOUND_CLICK, cues & CE_UI_CUE_ACTIVATE ? 1.5f : 1));
    if (game->unsaved && game->screen != SCREEN_OPTIONS) {
        game->unsaved = false;
        report_trouble(game, progress_save(&game->progress, game->context, game->save_folder.text));
    }
    if (game->quits) ce_tick_stop(tick);
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const struct game *game = self;
    if (game->level) CE_TRY(picture_draw(game->level, frame));
    hud_draw(game, frame);
    return ce_ui_draw(game->ui, frame);
}

static ce_result finish(void *self, ce_context *context) {
    struct game *game = self;
    level_destroy(game->level);
    game->level = NULL;
    ce_ui_destroy(game->ui);
    CE_TRY(ce_audio_destroy(game->media.audio));
    return game->unsaved ? progress_save(&game->progress, context, game->save_folder.text) : CE_OK;
}

const ce_game_vtable game_hooks = {.init_simulation = start,
                                   .update = update,
                                   .prepare_render_frame = prepare,
                                   .deinit_simulation = finish};
