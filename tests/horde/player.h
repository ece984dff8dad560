/* A scripted player of Horde. It looks at the game's state, and acts only through input. */
#ifndef TEST_HORDE_PLAYER_H
#define TEST_HORDE_PLAYER_H

#include "horde/game.h"
#include "support/test.h"

#include <ce/testing.h>

extern struct game game;
extern ce_test test;

/* Runs the game up to its title, on the null renderer. Set the flags in `game` first. */
void player_begin(ce_app_desc app, const char *tuning_path);
/* Ends the run, which must have had no failure, and clears `game` and `test`. */
void player_end(void);

void step(int updates);
void tap(ce_control control);
/* Presses a menu's button, counted from the one that has the focus, and waits for any fade. */
void choose(int button);

/* Plays on gamepads for a tenth of a second, or picks a card. */
void play_a_moment(void);
/* Picks a card without looking at it if `is_blind`, and otherwise the most useful one. */
void pick_a_card(bool is_blind);

/* Of the whole night: every enemy, bolt, pickup and hero. */
uint64_t hash_night(void);

#endif
