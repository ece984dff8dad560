#include "common.h"

#include <ce/gameplay.h>

extern ce_scene *scene;
extern ce_tweens *tweens;
extern ce_node door, chest;
extern ce_tween cooldown;
extern bool wants_to_dash;
extern struct enemy { ce_tween flash; } * enemy;

ce_result spawn_enemy(void);
