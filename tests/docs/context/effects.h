#include "common.h"

#include <ce/fx.h>

extern ce_fx *fx;
extern bool paused;
extern float amount, progress;
extern ce_vec2 player;

void draw_title(ce_frame_writer *into);
ce_pass *draw_level(ce_frame_writer *into);
