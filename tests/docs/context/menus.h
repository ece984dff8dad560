#include "common.h"

#include <ce/ui.h>
#include <stdio.h>

typedef struct game {
    ce_context *context;
    ce_ui *ui;
    bool paused, quits;
    float volume;
    int blip;
    ce_action move;
    char name[64];
} game;

extern game *g;
extern ce_ui *ui;
extern const char *path;

void play(game *self, int sound);
void start(game *self);
