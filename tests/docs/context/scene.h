#include "common.h"

#include <ce/assets.h>
#include <ce/scene.h>

extern ce_scene *scene;
extern ce_node hero, node, root;
extern ce_follower *follower;
extern ce_animation *walk, *idle;
extern ce_texture texture;
extern ce_sprite tree, dot;
extern bool moving, left;
extern const ce_map *map;
extern ce_map_instance *town;
extern const ce_animation_sheet *sheet;
