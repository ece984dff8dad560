/** @file
 * Loading sounds through the asset store. A game that uses ce::audio needs to link ce::assets only
 * if it includes this header. The thread rules of asset_store.h apply. */
#ifndef CE_SOUND_ASSET_H
#define CE_SOUND_ASSET_H

#include <ce/assets/asset_store.h>
#include <ce/sound.h>

CE_EXTERN_C_BEGIN

/** The asset kind for sounds. Its values are ce_sound objects, and its options are the members of a
 * ce_sound_desc as three int64_t values. */
extern const ce_asset_kind ce_sound_asset_kind;

/** Starts loading a sound in the background. `desc` may be NULL. Voices keep playing when the asset
 * is released or reloaded. */
static inline ce_result ce_assets_load_sound(ce_assets *assets, const char *path,
                                             const ce_sound_desc *desc, ce_asset *sound) {
    const int64_t options[3] = {desc && desc->stream, desc ? desc->loop_start : 0,
                                desc ? desc->loop_end : 0};
    return ce_assets_load(assets, &ce_sound_asset_kind, path, options, sizeof options, sound);
}

/** Returns the latest version of the sound. Returns NULL, which plays as silence, while the sound
 * is loading or if it failed to load. */
static inline const ce_sound *ce_asset_get_sound(const ce_assets *assets, ce_asset sound) {
    return (const ce_sound *)ce_asset_get(assets, &ce_sound_asset_kind, sound);
}

CE_EXTERN_C_END

#endif
