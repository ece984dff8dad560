#include "common.h"

#include <ce/assets.h>
#include <ce/audio.h>

typedef struct game {
    ce_audio *audio;
    ce_assets *assets;
    ce_sound *jump, *theme, *engine, *step[3];
    ce_asset song;
    ce_voice motor, music, video;
    ce_vec2 camera_centre;
    struct {
        ce_vec2 position;
        float speed;
    } car;
} game;

extern game *g;
extern ce_audio *audio;
extern float slider;
extern bool menu_is_open;
const float *next_packet(void);
