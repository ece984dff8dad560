#include "common.h"

#include <ce/inspector.h>

extern ce_imgui *gui;
extern ce_inspector *inspector;
extern float speed;
extern ce_texture view;
extern ce_scene *scene;
extern ce_physics *world;
extern ce_assets *assets;
extern struct game { int state; } * game;
