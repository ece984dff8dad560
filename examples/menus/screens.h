#ifndef SCREENS_H
#define SCREENS_H

#include <ce/ce.h>
#include <ce/ui.h>

typedef enum screen {
    SCREEN_TITLE,
    SCREEN_NAME,
    SCREEN_OPTIONS,
    SCREEN_PAUSE,
    SCREEN_PLAY
} screen;

typedef struct game {
    ce_context *context;
    ce_ui *ui;
    ce_action move, dash, pause;
    bool keeps_bindings;
    ce_path bindings_path;

    screen screen, before_options;
    bool asks_to_quit, quits;
    int language, color;
    float glow;
    bool fullscreen;
    char name[128];

    ce_vec2 position;
    double seconds;
} game;

/* Gives the menus the look of the game's language. */
ce_result screens_set_theme(game *g);

/* For ce_ui_update(). */
ce_result screens_describe(void *self, ce_ui *ui);

#endif
