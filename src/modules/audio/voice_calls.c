/* The calls that start and control voices. */
#include "calls.h"

#include <limits.h>

ce_voice_desc ce_voice_desc_default(void) {
    return (ce_voice_desc){.volume = 1, .pitch = 1, .range = 1000};
}

ce_result ce_sound_play(ce_audio *audio, const ce_sound *sound, const ce_voice_desc *desc,
                        ce_voice *voice) {
    if (voice) *voice = (ce_voice){0};
    CEI_REQUIRE(audio);
    const ce_voice_desc given = desc ? *desc : ce_voice_desc_default();
    CEI_AUDIO_TRY(audio, cei_audio_check_desc(&given));
    if (!sound) return CE_OK;
    ce_mutex_lock(&audio->mutex);
    const ce_voice started = cei_voice_start(audio, sound, &given);
    ce_mutex_unlock(&audio->mutex);
    if (voice) *voice = started;
    return CE_OK;
}

/* The music, or else the newest voice that loops `sound` on its bus. NULL if there is none. */
static cei_voice *find_loop(ce_audio *audio, const ce_sound *sound) {
    cei_voice *found = NULL;
    for (int i = 0; i < audio->record_count; i++) {
        cei_voice *v = &audio->voices[i];
        if (!v->live || v->stopping || v->sound != sound || v->desc.bus != CE_BUS_MUSIC ||
            !v->desc.loop)
            continue;
        if (v->is_music) return v;
        if (!found || v->serial > found->serial) found = v;
    }
    return found;
}

ce_result ce_music_play(ce_audio *audio, const ce_sound *sound, float fade_seconds,
                        ce_voice *voice) {
    if (voice) *voice = (ce_voice){0};
    CEI_REQUIRE(audio);
    CEI_AUDIO_TRY(audio, cei_audio_check_fade(fade_seconds));
    ce_voice_desc desc = ce_voice_desc_default();
    desc.bus = CE_BUS_MUSIC;
    desc.loop = true;
    desc.priority = INT_MAX;
    desc.fade_in_seconds = fade_seconds;
    ce_mutex_lock(&audio->mutex);
    cei_voice *music = find_loop(audio, sound);
    for (int i = 0; i < audio->record_count; i++) {
        cei_voice *v = &audio->voices[i];
        if (v->is_music && v != music) cei_voice_stop(audio, v, cei_seconds_to_ns(fade_seconds));
    }
    if (sound && !music) music = cei_voice_find(audio, cei_voice_start(audio, sound, &desc));
    if (music) music->is_music = true;
    if (music && voice) *voice = music->handle;
    return cei_audio_unlock(audio);
}

ce_result ce_voice_stop(ce_audio *audio, ce_voice voice, float fade_seconds) {
    cei_voice *v = NULL;
    CEI_AUDIO_TRY(audio, cei_audio_check_fade(fade_seconds));
    CE_TRY(cei_audio_lock_voice(audio, voice, &v));
    if (v) cei_voice_stop(audio, v, cei_seconds_to_ns(fade_seconds));
    return cei_audio_unlock(audio);
}

ce_result ce_voice_set_volume(ce_audio *audio, ce_voice voice, float volume, float fade_seconds) {
    cei_voice *v = NULL;
    CEI_AUDIO_TRY(audio, cei_audio_check_volume(volume, fade_seconds));
    CE_TRY(cei_audio_lock_voice(audio, voice, &v));
    if (!v) return cei_audio_unlock(audio);
    v->desc.volume = volume;
    cei_ramp_aim(&v->volume, volume, cei_audio_now(audio), cei_seconds_to_ns(fade_seconds));
    return cei_audio_unlock(audio);
}

ce_result ce_voice_set_pitch(ce_audio *audio, ce_voice voice, float pitch) {
    cei_voice *v = NULL;
    CEI_AUDIO_TRY(audio, cei_audio_check_pitch(pitch));
    CE_TRY(cei_audio_lock_voice(audio, voice, &v));
    if (v) v->desc.pitch = pitch;
    return cei_audio_unlock(audio);
}

ce_result ce_voice_set_pan(ce_audio *audio, ce_voice voice, float pan) {
    cei_voice *v = NULL;
    CEI_AUDIO_TRY(audio, cei_audio_check_pan(pan));
    CE_TRY(cei_audio_lock_voice(audio, voice, &v));
    if (v) v->desc.pan = pan;
    return cei_audio_unlock(audio);
}

ce_result ce_voice_set_position(ce_audio *audio, ce_voice voice, ce_vec2 position) {
    cei_voice *v = NULL;
    CEI_AUDIO_TRY(audio, cei_audio_check_position(position));
    CE_TRY(cei_audio_lock_voice(audio, voice, &v));
    if (!v) return cei_audio_unlock(audio);
    v->desc.has_position = true;
    v->desc.position = position;
    return cei_audio_unlock(audio);
}

ce_result ce_voice_set_paused(ce_audio *audio, ce_voice voice, bool paused) {
    cei_voice *v = NULL;
    CE_TRY(cei_audio_lock_voice(audio, voice, &v));
    if (v) v->paused = paused;
    return cei_audio_unlock(audio);
}

ce_result ce_voice_seek(ce_audio *audio, ce_voice voice, double seconds) {
    cei_voice *v = NULL;
    CEI_AUDIO_TRY(audio, cei_audio_check_range("place to seek", seconds, 0, CEI_LONGEST_SECONDS));
    CE_TRY(cei_audio_lock_voice(audio, voice, &v));
    const bool is_stream = v && v->sound->queue;
    if (v && !is_stream) cei_voice_seek(audio, v, seconds);
    cei_audio_unlock(audio);
    if (!is_stream) return CE_OK;
    return cei_audio_report(audio,
                            ce_fail(CE_ERROR_STATE, "a voice of ce_stream_play() cannot seek"));
}

bool ce_voice_is_playing(ce_audio *audio, ce_voice voice) {
    if (!audio) return false;
    ce_mutex_lock(&audio->mutex);
    const bool plays = cei_voice_find(audio, voice) != NULL;
    cei_audio_unlock(audio);
    return plays;
}

double ce_voice_get_seconds(ce_audio *audio, ce_voice voice) {
    cei_voice *v = NULL;
    if (cei_audio_lock_voice(audio, voice, &v) != CE_OK) return 0;
    const double seconds = v ? v->frame / v->sound->info.rate : 0;
    cei_audio_unlock(audio);
    return seconds;
}

ce_result ce_audio_set_listener(ce_audio *audio, ce_vec2 position) {
    CEI_REQUIRE(audio);
    CEI_AUDIO_TRY(audio, cei_audio_check_position(position));
    ce_mutex_lock(&audio->mutex);
    audio->listener = position;
    return cei_audio_unlock(audio);
}
