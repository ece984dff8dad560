/* The renderer's side of a bus, like a strip of a mixing desk: the sum of its voices, its effects,
 * its volume and its meter. A bus that is silent costs next to nothing. */
#ifndef CEI_AUDIO_STRIP_H
#define CEI_AUDIO_STRIP_H

#include "callback.h"
#include "effects.h"

/* The master comes first, so a bus's is at its number plus one. */
enum {
    CEI_STRIP_COUNT = CE_BUS_LIMIT + 1
};

/* What a bus should sound like. */
typedef struct cei_bus_mix {
    float gain;
    float low_pass_hertz, high_pass_hertz; /* Zero is off. */
    ce_echo echo;
    ce_reverb reverb;
    cei_echo *echo_state; /* These two are NULL until they are first needed, and then stay. */
    cei_reverb *reverb_state;
    bool has_effect;
    struct cei_duck {
        float depth, fade_seconds;
    } ducks[CE_BUS_LIMIT]; /* Under each other bus. */
} cei_bus_mix;

/* All zero is at rest. Other threads may use the first two members. */
typedef struct cei_strip {
    cei_callback effect;
    _Atomic float level;

    cei_block block;
    bool has_input; /* In this block. */
    int ringing;    /* For how many more blocks its effects may have something left to play. */
    int audible;    /* For how many more blocks it keeps others ducked. */
    float gain, ducked, recovery;
    cei_filter low_pass, high_pass;
} cei_strip;

/* The block to add sound to. */
cei_block *cei_strip_open(cei_strip *strip);

/* Moves the strip's ducking on by one block, given all the strips. */
void cei_strip_duck(cei_strip *strip, const cei_bus_mix *mix, const cei_strip *strips);

/* Finishes the block. Returns NULL for silence. */
cei_block *cei_strip_close(cei_strip *strip, const cei_bus_mix *mix);

#endif
