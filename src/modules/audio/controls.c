/* The calls of voice.h: each checks its arguments, then changes the shared state. */
#include "base/check.h"
#include "state.h"

#include <ce/context.h>

#include <float.h>
#include <limits.h>
#include <math.h>

static ce_result check_range(const char *name, double value, double min, double max) {
    if (value >= min && value <= max) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the %s is %g, not from %g to %g", name, value, min, max);
}

static ce_result check_fade(float seconds) {
    return check_range("length of a fade", seconds, 0, 3600);
}

static ce_result check_volume(float volume, float fade_seconds) {
    CE_TRY(check_range("volume", volume, 0, CE_VOLUME_LIMIT));
    return check_fade(fade_seconds);
}

static ce_result check_pitch(float pitch) {
    return check_range("pitch", pitch, CEI_LOWEST_PITCH, CEI_HIGHEST_PITCH);
}

static ce_result check_pan(float pan) {
    return check_range("pan", pan, -1, 1);
}

static ce_result check_bus(int bus) {
    return check_range("bus", bus, CE_BUS_MASTER, CE_BUS_LIMIT - 1);
}

static ce_result check_position(ce_vec2 position) {
    if (isfinite(position.x) && isfinite(position.y)) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the position (%g, %g) is not finite", position.x,
                   position.y);
}

static ce_result check_desc(const ce_voice_desc *desc) {
    if (desc->pitch == 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the pitch is 0: start from ce_voice_desc_default()");
    CE_TRY(check_volume(desc->volume, desc->fade_in_seconds));
    CE_TRY(check_pitch(desc->pitch));
    CE_TRY(check_pan(desc->pan));
    CE_TRY(check_bus(desc->bus));
    CE_TRY(check_range("start", desc->start_seconds, 0, 1e9));
    CE_TRY(check_range("range", desc->range, FLT_MIN, FLT_MAX));
    return check_position(desc->position);
}

/* A value that the game may have computed is a problem, so that the call needs no check. */
static ce_result report(const ce_audio *audio, ce_result checked) {
    if (audio) ce_report_problem(audio->context, checked);
    return checked;
}

ce_voice_desc ce_voice_desc_default(void) {
    return (ce_voice_desc){.volume = 1, .pitch = 1, .range = 1000};
}

ce_result ce_sound_play(ce_audio *audio, const ce_sound *sound, const ce_voice_desc *desc,
                        ce_voice *voice) {
    if (voice) *voice = (ce_voice){0};
    CEI_REQUIRE(audio);
    const ce_voice_desc given = desc ? *desc : ce_voice_desc_default();
    CE_TRY(report(audio, check_desc(&given)));
    if (!sound) return CE_OK;
    ce_mutex_lock(&audio->mutex);
    const ce_voice started = cei_voice_start(audio, sound, &given);
    ce_mutex_unlock(&audio->mutex);
    if (voice) *voice = started;
    return CE_OK;
}

/* Stops the voices of a bus, but for the newest that loops `spared`, which it returns. */
static ce_voice stop_bus(ce_audio *audio, int bus, float fade_seconds, const ce_sound *spared) {
    const cei_voice *kept = NULL;
    for (int i = 0; i < audio->record_count; i++) {
        const cei_voice *v = &audio->voices[i];
        if (v->live && v->sound == spared && v->desc.bus == bus && v->desc.loop && !v->stopping &&
            (!kept || v->serial > kept->serial))
            kept = v;
    }
    for (int i = 0; i < audio->record_count; i++) {
        cei_voice *v = &audio->voices[i];
        if (v->sound && v != kept && (bus == CE_BUS_MASTER || v->desc.bus == bus))
            cei_voice_stop(audio, v, cei_seconds_to_ns(fade_seconds));
    }
    return kept ? kept->handle : (ce_voice){0};
}

ce_result ce_music_play(ce_audio *audio, const ce_sound *sound, float fade_seconds,
                        ce_voice *voice) {
    if (voice) *voice = (ce_voice){0};
    CEI_REQUIRE(audio);
    CE_TRY(report(audio, check_fade(fade_seconds)));
    ce_voice_desc desc = ce_voice_desc_default();
    desc.bus = CE_BUS_MUSIC;
    desc.loop = true;
    desc.priority = INT_MAX;
    desc.fade_in_seconds = fade_seconds;
    ce_mutex_lock(&audio->mutex);
    ce_voice music = stop_bus(audio, CE_BUS_MUSIC, fade_seconds, sound);
    if (sound && !music.id) music = cei_voice_start(audio, sound, &desc);
    ce_mutex_unlock(&audio->mutex);
    if (voice) *voice = music;
    return CE_OK;
}

/* Takes the mutex if it succeeds. `voice` is NULL if that has ended. */
static ce_result lock_voice(ce_audio *audio, ce_voice handle, cei_voice **voice) {
    CEI_REQUIRE_AS(audio, "the voice's audio");
    ce_mutex_lock(&audio->mutex);
    *voice = cei_voice_find(audio, handle);
    if (*voice || !handle.id || !cei_slot_is_foreign(&audio->names.table, handle.id)) return CE_OK;
    ce_mutex_unlock(&audio->mutex);
    return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the voice is of another ce_audio");
}

static ce_result unlock(ce_audio *audio) {
    ce_mutex_unlock(&audio->mutex);
    return CE_OK;
}

ce_result ce_voice_stop(ce_audio *audio, ce_voice voice, float fade_seconds) {
    cei_voice *v = NULL;
    CE_TRY(report(audio, check_fade(fade_seconds)));
    CE_TRY(lock_voice(audio, voice, &v));
    if (v) cei_voice_stop(audio, v, cei_seconds_to_ns(fade_seconds));
    return unlock(audio);
}

ce_result ce_voice_set_volume(ce_audio *audio, ce_voice voice, float volume, float fade_seconds) {
    cei_voice *v = NULL;
    CE_TRY(report(audio, check_volume(volume, fade_seconds)));
    CE_TRY(lock_voice(audio, voice, &v));
    if (!v) return unlock(audio);
    v->desc.volume = volume;
    cei_ramp_aim(&v->volume, volume, cei_audio_now(audio), cei_seconds_to_ns(fade_seconds));
    return unlock(audio);
}

ce_result ce_voice_set_pitch(ce_audio *audio, ce_voice voice, float pitch) {
    cei_voice *v = NULL;
    CE_TRY(report(audio, check_pitch(pitch)));
    CE_TRY(lock_voice(audio, voice, &v));
    if (v) v->desc.pitch = pitch;
    return unlock(audio);
}

ce_result ce_voice_set_pan(ce_audio *audio, ce_voice voice, float pan) {
    cei_voice *v = NULL;
    CE_TRY(report(audio, check_pan(pan)));
    CE_TRY(lock_voice(audio, voice, &v));
    if (v) v->desc.pan = pan;
    return unlock(audio);
}

ce_result ce_voice_set_position(ce_audio *audio, ce_voice voice, ce_vec2 position) {
    cei_voice *v = NULL;
    CE_TRY(report(audio, check_position(position)));
    CE_TRY(lock_voice(audio, voice, &v));
    if (!v) return unlock(audio);
    v->desc.has_position = true;
    v->desc.position = position;
    return unlock(audio);
}

ce_result ce_voice_set_paused(ce_audio *audio, ce_voice voice, bool paused) {
    cei_voice *v = NULL;
    CE_TRY(lock_voice(audio, voice, &v));
    if (v) v->paused = paused;
    return unlock(audio);
}

bool ce_voice_is_playing(ce_audio *audio, ce_voice voice) {
    cei_voice *v = NULL;
    if (lock_voice(audio, voice, &v) == CE_OK) unlock(audio);
    return v != NULL;
}

double ce_voice_get_seconds(ce_audio *audio, ce_voice voice) {
    cei_voice *v = NULL;
    if (lock_voice(audio, voice, &v) != CE_OK) return 0;
    const double seconds = v ? v->frame / v->sound->info.rate : 0;
    unlock(audio);
    return seconds;
}

/* Takes the mutex if it succeeds. */
static ce_result lock_bus(ce_audio *audio, int bus) {
    CEI_REQUIRE_AS(audio, "the bus's audio");
    CE_TRY(check_bus(bus));
    ce_mutex_lock(&audio->mutex);
    return CE_OK;
}

ce_result ce_bus_set_volume(ce_audio *audio, int bus, float volume, float fade_seconds) {
    CE_TRY(report(audio, check_volume(volume, fade_seconds)));
    CE_TRY(lock_bus(audio, bus));
    cei_ramp_aim(&audio->buses[bus + 1].volume, volume, cei_audio_now(audio),
                 cei_seconds_to_ns(fade_seconds));
    return unlock(audio);
}

float ce_bus_get_volume(ce_audio *audio, int bus) {
    if (lock_bus(audio, bus) != CE_OK) return 0;
    const float volume = audio->buses[bus + 1].volume.to;
    unlock(audio);
    return volume;
}

ce_result ce_bus_set_paused(ce_audio *audio, int bus, bool paused) {
    CE_TRY(lock_bus(audio, bus));
    audio->buses[bus + 1].paused = paused;
    return unlock(audio);
}

ce_result ce_bus_follow_game_clock(ce_audio *audio, int bus, bool follows) {
    CE_TRY(lock_bus(audio, bus));
    audio->buses[bus + 1].follows_game_clock = follows;
    return unlock(audio);
}

ce_result ce_bus_stop(ce_audio *audio, int bus, float fade_seconds) {
    CE_TRY(report(audio, check_fade(fade_seconds)));
    CE_TRY(lock_bus(audio, bus));
    stop_bus(audio, bus, fade_seconds, NULL);
    return unlock(audio);
}

ce_result ce_audio_set_listener(ce_audio *audio, ce_vec2 position) {
    CEI_REQUIRE(audio);
    CE_TRY(report(audio, check_position(position)));
    ce_mutex_lock(&audio->mutex);
    audio->listener = position;
    return unlock(audio);
}
