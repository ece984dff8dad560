/** @file
 * What the player is hearing right now. Part of ce::audio.
 *
 * These values follow the sound device instead of simulated time, so they count as input: each call
 * is recorded, and a replay returns the same value. Call these from `update` or a step service.
 * They return 0 for NULL. */
#ifndef CE_SPEAKERS_H
#define CE_SPEAKERS_H

#include <ce/audio/voice.h>
#include <ce/runtime.h>

CE_EXTERN_C_BEGIN

/** Returns the playback time at the speakers, counted from when `audio` was created. It advances
 * smoothly, keeps going while the game stalls, and never goes backwards. With no device it follows
 * real time, and with CE_AUDIO_OUTPUT_NONE it follows the ticks' real deltas. */
double ce_audio_get_clock_seconds(ce_audio *audio, ce_tick *tick);

/** Returns the position in the voice's sound that the speakers are playing, or 0 once the voice has
 * ended. With no device it equals ce_voice_get_seconds(). */
double ce_voice_get_heard_seconds(ce_audio *audio, ce_voice voice, ce_tick *tick);

/** Returns the bus's peak amplitude, after its effects and its volume. Like a level meter, the
 * value halves every 50 ms, so that no update misses a short sound. With no device it is 0. */
float ce_bus_get_level(ce_audio *audio, int bus, ce_tick *tick);

CE_EXTERN_C_END

#endif
