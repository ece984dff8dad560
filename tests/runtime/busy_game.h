/* A short game that uses resources, text, jobs, dispatch, services and the window, and checks every
 * call as a careful author would. */
#ifndef TEST_RUNTIME_BUSY_GAME_H
#define TEST_RUNTIME_BUSY_GAME_H

#include "runtime/module_game.h"
#include "support/rig.h"

typedef struct busy_game {
    /* Comes at the end of each hook, service and piece of work, and gives its result. */
    ce_result (*reach)(const char *place);
    module_game *modules; /* NULL for the core alone. */
    ce_texture texture;
    ce_sheet sheet;
    uint64_t whole_frames; /* Whose hook came to its end. */
    ce_texture target, canvas;
    ce_material material;
    ce_geometry geometry;
    ce_action action;
    ce_group group;
    atomic_int undisposed;
    int frames, partial_frames; /* That were drawn. */
} busy_game;

rig_desc busy_game_describe(busy_game *game, ce_run_mode mode);

#endif
