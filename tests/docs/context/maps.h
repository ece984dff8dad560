#include "common.h"

#include <ce/assets.h>
#include <string.h>

extern struct {
    const ce_map *map;
    ce_map_instance *town;
    ce_camera camera;
} * g;
extern const ce_map *map;
extern ce_map_instance *town;
extern const ce_map_layer *ground;
extern const ce_tile *rubble;
extern ce_camera camera;
extern ce_sprite hero;
extern ce_vec2 pointer;

void add_chest(ce_sprite sprite, int64_t gold);
