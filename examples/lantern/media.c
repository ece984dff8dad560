#include "media.h"

#include <ce/sound_asset.h>

#include <stdio.h>

struct request {
    ce_assets *assets;
    ce_path path;
};

static const char *path_of(struct request *r, const char *kind, const char *name, const char *end) {
    snprintf(r->path.text, sizeof r->path.text, "%s/%s.%s", kind, name, end);
    return r->path.text;
}

static ce_result request_sounds(struct media *media, struct request *r) {
    static const char *const names[SOUND_COUNT] = {"jump", "land",   "step",   "dash",  "firefly",
                                                   "wisp", "lamp",   "spring", "stomp", "rubble",
                                                   "hurt", "beacon", "click"};
    for (int i = 0; i < SOUND_COUNT; i++)
        CE_TRY(ce_assets_load_sound(r->assets, path_of(r, "sounds", names[i], "ogg"), NULL,
                                    &media->sounds[i]));
    return CE_OK;
}

static ce_result request_levels(struct media *media, struct request *r) {
    static const char *const names[LEVEL_COUNT] = {"wood", "cave", "coast"};
    for (int i = 0; i < LEVEL_COUNT; i++) {
        CE_TRY(ce_assets_load_map(r->assets, path_of(r, "levels", names[i], "tmx"), NULL,
                                  &media->maps[i]));
        CE_TRY(ce_assets_load_sound(r->assets, path_of(r, "sounds", names[i], "ogg"),
                                    &(ce_sound_desc){.stream = true}, &media->music[i]));
    }
    return CE_OK;
}

ce_result media_request(struct media *media, ce_context *context) {
    struct request r = {media->assets};
    CE_TRY(
        ce_assets_load_sheet(r.assets, path_of(&r, "sprites", "hero", "json"), NULL, &media->hero));
    CE_TRY(ce_assets_load_sheet(r.assets, path_of(&r, "sprites", "things", "json"), NULL,
                                &media->things));

#ifdef JAPANESE_FONT
    /* The build puts it beside the executable, so it is not among the sources that --assets names.
     * Otherwise its path is relative, or a recording would replay only from this folder. */
    path_of(&r, "fonts", "japanese", "ttc");
    if (ce_context_has_hot_reload(context)) {
        ce_path beside;
        CE_TRY(ce_path_executable_folder(&beside));
        CE_TRY(ce_path_join(beside.text, JAPANESE_FONT, &r.path));
    }
    CE_TRY(ce_assets_load_font(r.assets, r.path.text, NULL, &media->japanese));
#endif
    CE_TRY(ce_fx_create(context, &media->fx));
    CE_TRY(ce_target_create(context, &(ce_target_desc){"stage", VIEW_WIDTH, VIEW_HEIGHT},
                            &media->stage));
    CE_TRY(request_levels(media, &r));
    return request_sounds(media, &r);
}

static bool is_ready(const struct media *media, ce_asset asset) {
    return ce_asset_get_info(media->assets, asset).state == CE_ASSET_READY;
}

bool media_is_playable(const struct media *media) {
    bool ready = is_ready(media, media->hero) && is_ready(media, media->things);
    for (int i = 0; i < LEVEL_COUNT; i++) ready &= is_ready(media, media->maps[i]);
    return ready;
}

void media_play(const struct media *media, enum sound sound, float pitch) {
    ce_voice_desc voice = ce_voice_desc_default();
    voice.pitch = pitch;
    ce_sound_play(media->audio, ce_asset_get_sound(media->assets, media->sounds[sound]), &voice,
                  NULL);
}
