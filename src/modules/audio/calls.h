/* What the public calls share. Each checks its arguments, and then changes the state. */
#ifndef CEI_AUDIO_CALLS_H
#define CEI_AUDIO_CALLS_H

#include "base/check.h"
#include "base/error.h"
#include "state.h"

#define CEI_LONGEST_SECONDS 1e9

ce_result cei_audio_check_range(const char *name, double value, double min, double max);
ce_result cei_audio_check_fade(float seconds);
ce_result cei_audio_check_volume(float volume, float fade_seconds);
ce_result cei_audio_check_pitch(float pitch);
ce_result cei_audio_check_pan(float pan);
ce_result cei_audio_check_bus(int bus);
ce_result cei_audio_check_position(ce_vec2 position);
ce_result cei_audio_check_desc(const ce_voice_desc *desc);

/* Every mistake is a problem, so that the call needs no check and no sound ends a game. Returns
 * `checked`. */
ce_result cei_audio_report(const ce_audio *audio, ce_result checked);

/* CE_TRY for a check of a public call's arguments, which it reports with the call's name. */
#define CEI_AUDIO_TRY(audio, check) CE_TRY(cei_audio_report(audio, cei_blame_call(__func__, check)))

/* These take the mutex if they succeed. `voice` is NULL if that has ended. The second does not
 * report a bad bus. */
ce_result cei_audio_lock_voice(ce_audio *audio, ce_voice handle, cei_voice **voice);
ce_result cei_audio_lock_bus(ce_audio *audio, int bus);

/* Returns CE_OK. */
ce_result cei_audio_unlock(ce_audio *audio);

#endif
