#include "common.h"

#include <ce/physics.h>

enum {
    COIN = 1
};

extern ce_physics *world;
extern ce_body crate;
extern ce_terrain chunk;
extern ce_character hero;
extern ce_texture texture;
extern ce_vec2 spawn;
extern float direction;
extern bool jump_pressed;
extern const ce_map_instance *level;
extern ce_scene *scene;
extern ce_node hero_node, crate_node;
