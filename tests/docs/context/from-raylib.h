#include "common.h"

extern ce_color red;
extern ce_texture texture;
extern ce_vec2 position;
extern ce_rect destination;
