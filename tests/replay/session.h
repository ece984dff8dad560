/* Recording a game on the rig, and replaying it. */
#ifndef TEST_REPLAY_SESSION_H
#define TEST_REPLAY_SESSION_H

#include "support/rig.h"
#include "support/scratch.h"

/* The file that all of these use. */
const char *session_path(void);

ce_bytes session_load(void);

/* Leaves the rig's transcript empty, and its run created but not begun. */
ce_result session_create_recording(rig_desc desc);
ce_result session_create_replay(rig_desc desc);

/* Creates and begins. */
void session_record(rig_desc desc);

/* Runs a whole replay, and destroys the rig. */
ce_result session_replay(rig_desc desc);

/* What the game has noted of all it saw, in order. Simulation adds to it. */
extern char transcript[1 << 17];
void transcribe(const char *format, ...) CE_PRINTF(1, 2);

/* A game that transcribes its seed, views, requests to close, times and input, and vetoes closing.
 */
extern const ce_game_vtable witness;

/* Begins a recording of the witness and plays it at random, with stalls, for `steps` steps. */
void session_record_at_random(ce_run_mode mode, uint64_t seed, int steps);

ce_event random_event(uint64_t *seed);

#endif
