#include "common.h"

extern ce_color gold, red;
extern ce_vec2 centre, *points;
extern size_t count;
extern ce_sprite panel, sprite, *sprites;
extern ce_rect area;
extern ce_camera camera;
extern ce_texture scene;
extern ce_material blur;
