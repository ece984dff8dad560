#include "common.h"

#include <ce/assets.h>
#include <ce/fx.h>
#include <ce/physics.h>

extern ce_fx *fx;
extern ce_camera camera;
extern ce_map_instance *map;
extern ce_physics *physics;
extern ce_vec2 player, barrel;
extern ce_sprite bullet, sprite;
extern ce_texture stone_normals;
extern float aim;
