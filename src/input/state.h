/* The input that an update sees. It is a function of the events alone, and the simulation
 * owner's. */
#ifndef CEI_INPUT_STATE_H
#define CEI_INPUT_STATE_H

#include "input/actions.h"

typedef struct cei_switch {
    bool held, pressed, released;
} cei_switch;

struct ce_input {
    cei_switch controls[CEI_CONTROL_COUNT];
    cei_switch actions[CE_ACTION_LIMIT];
    cei_bindings bindings;
    ce_vec2 pointer, wheel;
    const ce_event *events;
    size_t event_count;
};

/* Forgets the last update's edges and plays `events` in order. It borrows them, and removes those
 * that change nothing, so that downs and ups always alternate. */
void cei_input_advance(ce_input *input, ce_event *events, size_t count);

#endif
