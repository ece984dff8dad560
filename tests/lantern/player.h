/* Plays Lantern through key or touch events alone, and looks at the game between steps as a player
 * would. Places are the map's columns and rows: x is the middle of a column, and y the top of a
 * row. */
#ifndef TEST_LANTERN_PLAYER_H
#define TEST_LANTERN_PLAYER_H

#include "lantern/game.h"
#include "support/rig.h"

extern struct game game;

/* Makes choose() and the hero's moves use fingers. player_begin() clears it. */
extern bool by_touch;

/* Runs until loading has ended. `saves` names a scratch folder, and `assets` may be NULL. */
void player_begin(rig_desc desc, const char *saves, const char *assets);

void tap(ce_control control);
void tap_screen(ce_vec2 place);

/* Goes down the open menu to the control with that label, and presses Enter. */
void choose(const char *label);

/* From the title, with no save. */
void start_as(const char *name);

/* All that follow fail if the hero is hurt, or takes too long. */

/* Passes `x` at full speed, and dashes through beetles and rubble. */
void run_past(float x);
void stand_at(float x);

/* These steer for `x` until the hero has landed. */
void fall_to(float x);
void jump_to(float x);
void dash_to(float x); /* A jump, with a dash near the top of each arc. */

/* Until a thing of the kind comes by that place. */
void wait_for(enum kind kind, float x, float y);

/* Pushes to the right until the hero gets no further. */
void push(void);

#endif
