/** @file
 * Effects on a bus, including the master bus. Part of ce::audio. The rules in voice.h apply.
 *
 * A bus applies its high-pass filter, its low-pass filter, the game's custom effect, its echo, its
 * reverb and its volume, in that order. All effects are off at first. */
#ifndef CE_EFFECTS_H
#define CE_EFFECTS_H

#include <ce/audio/voice.h>

CE_EXTERN_C_BEGIN

/** Sets a filter that cuts the frequencies above `hertz` (low-pass) or below it (high-pass), by 12
 * dB per octave. `hertz` is from 10 to 20,000, or zero to turn the filter off. A fade sweeps the
 * cutoff evenly through the octaves. */
ce_result ce_bus_set_low_pass(ce_audio *audio, int bus, float hertz, float fade_seconds);
ce_result ce_bus_set_high_pass(ce_audio *audio, int bus, float hertz, float fade_seconds);

typedef struct ce_echo {
    float volume;        /**< The volume of the first repeat. Zero turns the echo off. */
    float delay_seconds; /**< From 0.001 to 2. The default is 0.25. */
    /** The volume of each further repeat relative to the one before, up to 0.99. */
    float feedback;
} ce_echo;

/** Sets a bus's echo, or turns it off if `echo` is NULL. The fade applies to the echo's volume. A
 * bus's first echo allocates 750 KiB. */
ce_result ce_bus_set_echo(ce_audio *audio, int bus, const ce_echo *echo, float fade_seconds);

typedef struct ce_reverb {
    /** At 1, the reverb is about as loud as the sound itself. Zero turns it off. */
    float volume;
    float decay_seconds; /**< The time to fall by 60 dB, from 0.1 to 30. The default is 1.5. */
    /** Frequencies above this die away sooner. From 200 to 20,000. The default is 6,000. */
    float damping_hertz;
} ce_reverb;

/** Sets a bus's reverb, or turns it off if `reverb` is NULL. The fade applies to the reverb's
 * volume. A bus's first reverb allocates 200 KiB. */
ce_result ce_bus_set_reverb(ce_audio *audio, int bus, const ce_reverb *reverb, float fade_seconds);

/** Sets a custom effect, or removes it if `effect` is NULL. The effect changes the bus's samples in
 * place, as 48 kHz stereo, and runs even while the bus is silent. Once this returns, the previous
 * effect is not running and is never called again. */
ce_result ce_bus_set_effect(ce_audio *audio, int bus, ce_sample_function effect, void *self);

/** Lowers `bus` to `volume`, from 0 to 1, whenever the bus `under` is audible, for example to lower
 * music during speech. The volume drops within 50 ms. After 250 ms of quiet it comes back over
 * `fade_seconds`. A bus that is ducked under several buses takes the lowest volume. A `volume` of 1
 * turns the ducking off. Neither bus may be the master. */
ce_result ce_bus_duck(ce_audio *audio, int bus, int under, float volume, float fade_seconds);

CE_EXTERN_C_END

#endif
