/* The pictures, levels and sounds, all from the asset store. */
#ifndef LANTERN_MEDIA_H
#define LANTERN_MEDIA_H

#include <ce/assets.h>
#include <ce/audio.h>
#include <ce/ce.h>
#include <ce/fx.h>

enum {
    VIEW_WIDTH = 384,
    VIEW_HEIGHT = 216,
    LEVEL_COUNT = 3
};

enum sound {
    SOUND_JUMP,
    SOUND_LAND,
    SOUND_STEP,
    SOUND_DASH,
    SOUND_FIREFLY,
    SOUND_WISP,
    SOUND_LAMP,
    SOUND_SPRING,
    SOUND_STOMP,
    SOUND_RUBBLE,
    SOUND_HURT,
    SOUND_BEACON,
    SOUND_CLICK,
    SOUND_COUNT
};

struct media {
    ce_assets *assets;
    ce_audio *audio;
    ce_asset hero, things, maps[LEVEL_COUNT], music[LEVEL_COUNT], sounds[SOUND_COUNT];
    ce_font japanese; /* Null if the build found none. */
    ce_fx *fx;
    ce_texture stage; /* A target. */
};

/* Asks for everything, and waits for nothing. */
ce_result media_request(struct media *media, ce_context *context);

/* The game can do without a sound or a font, but not without a sheet or a level. */
bool media_is_playable(const struct media *media);

void media_play(const struct media *media, enum sound sound, float pitch);

#endif
