/* Rumble on its way from the game to the input source. Any thread may make these calls. */
#ifndef CEI_INPUT_MOTORS_H
#define CEI_INPUT_MOTORS_H

#include <ce/adapter/platform.h>
#include <ce/input.h>
#include <ce/thread.h>

typedef struct cei_motor {
    int player; /* Zero while its seat has no pad that may rumble. */
    uint32_t device;
    float heavy, light;
    int64_t duration_ns; /* Zero once it has been stopped. */
    bool changed;
} cei_motor;

/* Initialise the mutex of a zeroed one. */
typedef struct cei_motors {
    ce_mutex mutex;
    cei_motor seats[CE_PLAYER_LIMIT];
} cei_motors;

/* Learns who has which pad, and stops them while the window lacks the keyboard. */
void cei_motors_follow(cei_motors *motors, const ce_input *input);

void cei_motors_run(cei_motors *motors, int player, float heavy, float light, int64_t duration_ns);

/* Hands on what has changed. Platform's. */
void cei_motors_send(cei_motors *motors, const ce_input_source *source);

#endif
