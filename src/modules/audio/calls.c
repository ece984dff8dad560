#include "calls.h"

#include <ce/context.h>

#include <float.h>

ce_result cei_audio_check_range(const char *name, double value, double min, double max) {
    if (value >= min && value <= max) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the %s is %g, not from %g to %g", name, value, min, max);
}

ce_result cei_audio_check_fade(float seconds) {
    return cei_audio_check_range("length of a fade", seconds, 0, 3600);
}

ce_result cei_audio_check_volume(float volume, float fade_seconds) {
    CE_TRY(cei_audio_check_range("volume", volume, 0, CE_VOLUME_LIMIT));
    return cei_audio_check_fade(fade_seconds);
}

ce_result cei_audio_check_pitch(float pitch) {
    return cei_audio_check_range("pitch", pitch, CEI_LOWEST_PITCH, CEI_HIGHEST_PITCH);
}

ce_result cei_audio_check_pan(float pan) {
    return cei_audio_check_range("pan", pan, -1, 1);
}

ce_result cei_audio_check_bus(int bus) {
    return cei_audio_check_range("bus", bus, CE_BUS_MASTER, CE_BUS_LIMIT - 1);
}

ce_result cei_audio_check_position(ce_vec2 position) {
    if (isfinite(position.x) && isfinite(position.y)) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the position (%g, %g) is not finite", position.x,
                   position.y);
}

ce_result cei_audio_check_desc(const ce_voice_desc *desc) {
    if (desc->pitch == 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the pitch is 0: start from ce_voice_desc_default()");
    CE_TRY(cei_audio_check_volume(desc->volume, desc->fade_in_seconds));
    CE_TRY(cei_audio_check_pitch(desc->pitch));
    CE_TRY(cei_audio_check_pan(desc->pan));
    CE_TRY(cei_audio_check_bus(desc->bus));
    CE_TRY(cei_audio_check_range("start", desc->start_seconds, 0, CEI_LONGEST_SECONDS));
    CE_TRY(
        cei_audio_check_range("time on the clock", desc->at_clock_seconds, 0, CEI_LONGEST_SECONDS));
    CE_TRY(cei_audio_check_range("range", desc->range, FLT_MIN, FLT_MAX));
    return cei_audio_check_position(desc->position);
}

ce_result cei_audio_report(const ce_audio *audio, ce_result checked) {
    if (audio) ce_report_problem(audio->context, checked);
    return checked;
}

ce_result cei_audio_lock_voice(ce_audio *audio, ce_voice handle, cei_voice **voice) {
    CEI_REQUIRE_AS(audio, "the voice's audio");
    ce_mutex_lock(&audio->mutex);
    *voice = cei_voice_find(audio, handle);
    if (*voice || !handle.id || !cei_slot_is_foreign(&audio->names.table, handle.id)) return CE_OK;
    ce_mutex_unlock(&audio->mutex);
    return cei_audio_report(audio,
                            ce_fail(CE_ERROR_FOREIGN_HANDLE, "the voice is of another ce_audio"));
}

ce_result cei_audio_unlock(ce_audio *audio) {
    ce_mutex_unlock(&audio->mutex);
    return CE_OK;
}

ce_result cei_audio_lock_bus(ce_audio *audio, int bus) {
    CEI_REQUIRE_AS(audio, "the bus's audio");
    CE_TRY(cei_audio_check_bus(bus));
    ce_mutex_lock(&audio->mutex);
    return CE_OK;
}
