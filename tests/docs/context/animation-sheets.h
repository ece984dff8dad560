#include "common.h"

#include <ce/assets.h>

extern struct {
    const ce_animation_sheet *sheet;
    const ce_clip *walk;
} * g;
extern struct {
    ce_clip_cursor cursor;
    ce_vec2 position;
    bool left;
} * fox;
extern const ce_animation_sheet *sheet;
extern const ce_clip *walk, *bite;
extern unsigned flips;
extern ce_texture texture;

void play_footstep(void);
void hurt(ce_vec2 position, ce_rect area);
