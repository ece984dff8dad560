/** @file
 * What the player hears just now. Part of ce::audio.
 *
 * These follow the sound device and not simulated time, so they are inputs: each call is recorded,
 * and a replay gives the same value. Call them from `update` or a step service. They give 0 for
 * NULL. */
#ifndef CE_SPEAKERS_H
#define CE_SPEAKERS_H

#include <ce/audio/voice.h>
#include <ce/runtime.h>

CE_EXTERN_C_BEGIN

/** The time at the speakers, from 0 when `audio` was created. It moves smoothly, goes on through a
 * stall of the game and never goes back. With no device it keeps to real time, and with
 * CE_AUDIO_OUTPUT_NONE to the ticks' real deltas. */
double ce_audio_get_clock_seconds(ce_audio *audio, ce_tick *tick);

/** The place in its sound that the speakers are playing, or 0 once the voice has ended. With no
 * device it is ce_voice_get_seconds(). */
double ce_voice_get_heard_seconds(ce_audio *audio, ce_voice voice, ce_tick *tick);

/** The bus's peak amplitude after its effects and its volume. It falls by half in 50 ms, as a
 * meter does, so no update misses a short sound. With no device it is 0. */
float ce_bus_get_level(ce_audio *audio, int bus, ce_tick *tick);

CE_EXTERN_C_END

#endif
