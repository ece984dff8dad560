/* Playing one of several takes. What it must remember is kept in the sounds, so that a variation is
 * a plain value which the game can write at the call. */
#include "calls.h"

#include <limits.h>

enum {
    TAKE_LIMIT = CE_COUNT_OF(((ce_variation *)0)->sounds)
};

static ce_result check_variation(const ce_variation *variation) {
    CE_TRY(cei_audio_check_range("spread in semitones", variation->semitones, 0, 24));
    CE_TRY(cei_audio_check_range("share to be quieter by", variation->quieter, 0, 1));
    CE_TRY(cei_audio_check_range("most voices", variation->max_voices, 0, INT_MAX));
    return cei_audio_check_range("minimum interval", variation->min_interval_seconds, 0, 3600);
}

/* NULL if it has none, or the last was too recent. */
static ce_sound *choose(ce_audio *audio, const ce_variation *variation) {
    const ce_sound *last = NULL;
    for (int i = 0; i < TAKE_LIMIT; i++) {
        const ce_sound *sound = variation->sounds[i];
        if (!sound || sound->varied_by != audio->names.table.first_range) continue;
        if (sound->varied_serial > (last ? last->varied_serial : 0)) last = sound;
    }
    /* A float of 0.1 is a little more than ten steps of 10 ms. */
    const int64_t interval_ns = cei_seconds_to_ns(variation->min_interval_seconds * 0.9999f);
    if (last && audio->simulated_ns - last->varied_ns < interval_ns) return NULL;

    const ce_sound *others[TAKE_LIMIT];
    int count = 0;
    for (int i = 0; i < TAKE_LIMIT; i++) {
        if (variation->sounds[i] && variation->sounds[i] != last)
            others[count++] = variation->sounds[i];
    }
    return (ce_sound *)(count ? others[ce_random_below(&audio->random, count)] : last);
}

static bool is_take(const ce_variation *variation, const cei_voice *voice) {
    for (int i = 0; voice->live && !voice->stopping && i < TAKE_LIMIT; i++) {
        if (variation->sounds[i] == voice->sound) return true;
    }
    return false;
}

/* Returns false once there is room for one more. */
static bool stop_oldest(ce_audio *audio, const ce_variation *variation) {
    cei_voice *oldest = NULL;
    int count = 0;
    for (int i = 0; i < audio->record_count; i++) {
        cei_voice *voice = &audio->voices[i];
        if (!is_take(variation, voice)) continue;
        count++;
        if (!oldest || voice->serial < oldest->serial) oldest = voice;
    }
    if (!oldest || count < variation->max_voices) return false;
    cei_voice_stop(audio, oldest, 0);
    return true;
}

/* By its series, because exp2f() differs between systems and a pitch decides when a voice ends. */
static float pitch_of(float semitones) {
    const float exponent = semitones / 12 * 0.69314718f;
    float pitch = 1;
    for (int term = 12; term > 0; term--) pitch = 1 + pitch * exponent / (float)term;
    return pitch;
}

static ce_voice play(ce_audio *audio, const ce_variation *variation, ce_voice_desc desc) {
    ce_sound *sound = choose(audio, variation);
    if (!sound) return (ce_voice){0};
    const float factor = pitch_of(ce_random_between(&audio->random, -1, 1) * variation->semitones);
    desc.pitch = fminf(fmaxf(desc.pitch * factor, CEI_LOWEST_PITCH), CEI_HIGHEST_PITCH);
    desc.volume *= 1 - ce_random_between(&audio->random, 0, variation->quieter);

    while (variation->max_voices && stop_oldest(audio, variation)) continue;
    const ce_voice voice = cei_voice_start(audio, sound, &desc);
    if (voice.id) {
        sound->varied_by = audio->names.table.first_range;
        sound->varied_serial = audio->serial;
        sound->varied_ns = audio->simulated_ns;
    }
    return voice;
}

ce_result ce_sound_play_varied(ce_audio *audio, const ce_variation *variation,
                               const ce_voice_desc *desc, ce_voice *voice) {
    if (voice) *voice = (ce_voice){0};
    CEI_REQUIRE(audio);
    CEI_REQUIRE(variation);
    const ce_voice_desc given = desc ? *desc : ce_voice_desc_default();
    CEI_AUDIO_TRY(audio, check_variation(variation));
    CEI_AUDIO_TRY(audio, cei_audio_check_desc(&given));
    ce_mutex_lock(&audio->mutex);
    const ce_voice started = play(audio, variation, given);
    if (voice) *voice = started;
    return cei_audio_unlock(audio);
}
