/* Loads the assets, plays their sounds and effects, and reads the tuning. */
#include "game.h"

#include <stdio.h>

ce_result media_load(struct game *game) {
    static const char *const cues[CUE_COUNT] = {"shoot", "hit",   "kill",  "fall", "gem", "hurt",
                                                "dash",  "blast", "level", "roar", "dawn"};
    ce_assets *assets = game->assets;
    /* There is no game without the level. All the rest may arrive late, or never. */
    CE_TRY(ce_assets_load_map(assets, "abbey.ldtk", NULL, &game->level));
    CE_TRY(ce_assets_wait(assets));
    CE_TRY(ce_assets_load_data(assets, game->tuning_path, NULL, &game->tuning_file));
    CE_TRY(ce_assets_load_sheet(assets, "art/sprites.aseprite", NULL, &game->sprites));
    CE_TRY(ce_assets_load_texture(assets, "art/title.aseprite", NULL, &game->title));
    CE_TRY(ce_assets_load_texture(assets, "art/skins.aseprite", NULL, &game->skins));
    const ce_font_asset_desc letters = {.grid = {9, 11, .proportional = true}};
    const ce_font_asset_desc digits = {.grid = {5, 7, .characters = "0123456789"}};
    CE_TRY(ce_assets_load_font(assets, "art/font.aseprite", &letters, &game->font));
    CE_TRY(ce_assets_load_font(assets, "art/digits.aseprite", &digits, &game->digits));
    for (int i = 0; i < CUE_COUNT; i++) {
        char path[64];
        snprintf(path, sizeof path, "sounds/%s.ogg", cues[i]);
        CE_TRY(ce_assets_load_sound(assets, path, NULL, &game->sounds[i]));
        if (i == SHOOT) continue; /* It is only a sound. */
        snprintf(path, sizeof path, "effects/%s.json", cues[i]);
        CE_TRY(ce_particles_load_effect(game->particles, assets, path, &game->effects[i]));
    }
    CE_TRY(ce_particles_load_effect(game->particles, assets, "effects/fire.json", &game->fire));
    const ce_sound_desc streamed = {.stream = true};
    return ce_assets_load_sound(assets, "sounds/night.ogg", &streamed, &game->music);
}

/* With a scale of zero, it plays only the sound. */
void media_cue(struct game *game, enum cue cue, ce_vec2 position, float scale) {
    const ce_sound *sound = ce_asset_get_sound(game->assets, game->sounds[cue]);
    ce_sound_play_varied(game->audio, &(ce_variation){{sound}, 1, 0.3f, 4, 0.06f}, NULL, NULL);
    const ce_emit_desc burst = {position, .scale = scale};
    if (scale > 0) ce_particles_burst_with(game->particles, game->effects[cue], &burst);
}

/* A missing or bad value is logged with its line. A bad one keeps what it was before the edit. */
float tuned(const ce_data *data, const char *name) {
    return ce_data_get_float_within(ce_data_require(data, name), NULL, 0, 0, 16384);
}

const ce_data *tuned_power(const struct game *game, enum power power) {
    static const char *const names[POWER_COUNT] = {"bolts", "damage", "rate",   "pierce", "wisps",
                                                   "nova",  "speed",  "health", "magnet"};
    return ce_data_require(ce_data_require(game->tuning, "powers"), names[power]);
}
