#include "common.h"

#include <ce/physics.h>
#include <ce/scene.h>

enum {
    RING = 9
};

extern struct game {
    struct {
        ce_random random;
    } state;
    ce_snapshot *checkpoint;
} * game;
extern ce_physics *world;
extern ce_scene *scene;
extern ce_snapshot *before[RING];
extern bool reached_flag, died;
extern int wrong_tick, now;
extern int64_t step_ns;

ce_result obey_input(struct game *game, int tick);
