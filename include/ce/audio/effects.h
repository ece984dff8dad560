/** @file
 * Effects on a bus, the master included. Part of ce::audio, with the rules of voice.h.
 *
 * A bus's sound goes through its high-pass filter, its low-pass filter, the game's own effect, its
 * echo and its reverb, and then gets its volume. A bus starts with all of them off. */
#ifndef CE_EFFECTS_H
#define CE_EFFECTS_H

#include <ce/audio/voice.h>

CE_EXTERN_C_BEGIN

/** Cuts what is above or below `hertz`, by 12 dB an octave. `hertz` is from 10 to 20,000, or zero
 * for off. A fade sweeps it evenly through the octaves. */
ce_result ce_bus_set_low_pass(ce_audio *audio, int bus, float hertz, float fade_seconds);
ce_result ce_bus_set_high_pass(ce_audio *audio, int bus, float hertz, float fade_seconds);

typedef struct ce_echo {
    float volume;        /**< Of the first repeat. Zero is off. */
    float delay_seconds; /**< From 0.001 to 2. The default is 0.25. */
    float feedback;      /**< Each further repeat is this much of the one before, up to 0.99. */
} ce_echo;

/** The fade is of its volume. NULL is off. A bus's first echo allocates 750 KiB. */
ce_result ce_bus_set_echo(ce_audio *audio, int bus, const ce_echo *echo, float fade_seconds);

typedef struct ce_reverb {
    float volume;        /**< At 1 it is about as loud as the sound itself. Zero is off. */
    float decay_seconds; /**< Until it is 60 dB down, from 0.1 to 30. The default is 1.5. */
    /** What is higher dies away sooner. From 200 to 20,000, and 6,000 by default. */
    float damping_hertz;
} ce_reverb;

/** The fade is of its volume. NULL is off. A bus's first reverb allocates 200 KiB. */
ce_result ce_bus_set_reverb(ce_audio *audio, int bus, const ce_reverb *reverb, float fade_seconds);

/** Has `effect` change the bus's sound in place, as 48 kHz stereo, even while that is silence. NULL
 * is none. Once this returns, the effect that it replaces is not running and never runs again. */
ce_result ce_bus_set_effect(ce_audio *audio, int bus, ce_sample_function effect, void *self);

/** Turns `bus` down to `volume`, from 0 to 1, whenever the bus `under` can be heard, as music is
 * under speech. It goes down within 50 ms. After 250 ms of quiet it comes back over `fade_seconds`.
 * Under several buses it takes the lowest volume. A `volume` of 1 ends this. Neither may be the
 * master. */
ce_result ce_bus_duck(ce_audio *audio, int bus, int under, float volume, float fade_seconds);

CE_EXTERN_C_END

#endif
