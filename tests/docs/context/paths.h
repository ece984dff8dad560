#include "common.h"

#include <ce/gameplay.h>

extern ce_map_instance *instance;
extern ce_nav *nav;
extern ce_flow *flow;
extern ce_crowd *crowd;
extern ce_spatial *grid;
extern struct enemy {
    ce_agent agent;
    int health;
} * enemies;
extern size_t count;
extern ce_vec2 spawn_point, player, guard, stick, bullet_from, bullet_to;
