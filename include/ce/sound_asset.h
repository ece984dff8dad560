/** @file
 * Sounds in the asset store. Only a game that includes this links ce::assets beside ce::audio.
 * asset_store.h says who may call. */
#ifndef CE_SOUND_ASSET_H
#define CE_SOUND_ASSET_H

#include <ce/assets/asset_store.h>
#include <ce/sound.h>

CE_EXTERN_C_BEGIN

/** Its values are sounds. Its options are the fields of a ce_sound_desc as three int64_t. */
extern const ce_asset_kind ce_sound_asset_kind;

/** `desc` may be NULL. Voices play on when the asset is released or reloaded. */
static inline ce_result ce_assets_load_sound(ce_assets *assets, const char *path,
                                             const ce_sound_desc *desc, ce_asset *sound) {
    const int64_t options[3] = {desc && desc->stream, desc ? desc->loop_start : 0,
                                desc ? desc->loop_end : 0};
    return ce_assets_load(assets, &ce_sound_asset_kind, path, options, sizeof options, sound);
}

/** The latest version. It is NULL, which plays as silence, while pending and if it failed. */
static inline const ce_sound *ce_asset_get_sound(const ce_assets *assets, ce_asset sound) {
    return (const ce_sound *)ce_asset_get(assets, &ce_sound_asset_kind, sound);
}

CE_EXTERN_C_END

#endif
