#include "common.h"

#include <ce/assets.h>

typedef struct game {
    ce_assets *assets, *level;
    ce_texture hero;
    ce_asset map, fox, talk;
    ce_map_instance *instance;
    ce_clip_cursor cursor;
    ce_vec2 position;
} game;
typedef struct talk talk;

extern game *g;
extern ce_map_draw_desc desc;

void draw_bar(ce_pass *pass, float fraction);
ce_result parse_dialogue(const ce_bytes *text, void **value);
void destroy_dialogue(ce_context *owner, void *value);
