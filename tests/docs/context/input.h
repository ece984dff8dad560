#include "common.h"

extern float x;
extern ce_vec2 velocity;
extern ce_action jump, move, save, pause, action;
extern ce_focus menu, listener;
extern ce_action_info info;
extern size_t index;
void spawn(int player);
extern ce_camera camera;
