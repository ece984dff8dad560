#include "common.h"

#include <ce/physics.h>
#include <ce/scene.h>

extern ce_runtime *runtime;

void forward_events(void);
void draw_under(void);
void draw_over(void);
void swap_buffers(void);

extern bool size_changed, playing;
extern ce_physics *world;
extern ce_scene *scene;
extern ce_camera game_camera;
extern struct editor {
    int state;
    ce_snapshot *level;
    ce_camera camera;
} * editor;
