#include "common.h"

extern ce_vec2 player, previous_position;
extern ce_color sky;
extern ce_camera camera;
extern ce_sprite sprite;
extern ce_texture hero;
extern bool hit;
