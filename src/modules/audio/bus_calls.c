/* The calls that control buses and their effects. */
#include "calls.h"
#include "mixer.h"

cei_bus_mix cei_bus_get_mix(const cei_bus *bus, int64_t now_ns) {
    const float low_pass = cei_ramp_at(&bus->low_pass, now_ns);
    const float high_pass = cei_ramp_at(&bus->high_pass, now_ns);
    cei_bus_mix mix = bus->mix;
    mix.gain = cei_ramp_at(&bus->volume, now_ns);
    mix.low_pass_hertz = low_pass != 0 ? CEI_HIGHEST_HERTZ * exp2f(low_pass) : 0;
    mix.high_pass_hertz = high_pass != 0 ? CEI_LOWEST_HERTZ * exp2f(high_pass) : 0;
    mix.echo.volume = cei_ramp_at(&bus->echo, now_ns);
    mix.reverb.volume = cei_ramp_at(&bus->reverb, now_ns);
    return mix;
}

static void fade(const ce_audio *audio, cei_ramp *ramp, float to, float seconds) {
    cei_ramp_aim(ramp, to, cei_audio_now(audio), cei_seconds_to_ns(seconds));
}

ce_result ce_bus_set_volume(ce_audio *audio, int bus, float volume, float fade_seconds) {
    CEI_AUDIO_TRY(audio, cei_audio_check_volume(volume, fade_seconds));
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    fade(audio, &audio->buses[bus + 1].volume, volume, fade_seconds);
    return cei_audio_unlock(audio);
}

float ce_bus_get_volume(ce_audio *audio, int bus) {
    if (cei_audio_check_bus(bus) != CE_OK || cei_audio_lock_bus(audio, bus) != CE_OK) return 0;
    const float volume = audio->buses[bus + 1].volume.to;
    cei_audio_unlock(audio);
    return volume;
}

ce_result ce_bus_set_paused(ce_audio *audio, int bus, bool paused) {
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    audio->buses[bus + 1].paused = paused;
    return cei_audio_unlock(audio);
}

ce_result ce_bus_follow_game_clock(ce_audio *audio, int bus, bool follows) {
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    audio->buses[bus + 1].follows_game_clock = follows;
    return cei_audio_unlock(audio);
}

ce_result ce_bus_stop(ce_audio *audio, int bus, float fade_seconds) {
    CEI_AUDIO_TRY(audio, cei_audio_check_fade(fade_seconds));
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    for (int i = 0; i < audio->record_count; i++) {
        cei_voice *v = &audio->voices[i];
        if (v->sound && (bus == CE_BUS_MASTER || v->desc.bus == bus))
            cei_voice_stop(audio, v, cei_seconds_to_ns(fade_seconds));
    }
    return cei_audio_unlock(audio);
}

ce_result ce_bus_set_pitch(ce_audio *audio, int bus, float pitch) {
    CEI_AUDIO_TRY(audio, cei_audio_check_pitch(pitch));
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    audio->buses[bus + 1].pitch = pitch;
    return cei_audio_unlock(audio);
}

static ce_result check_filter(float hertz, float fade_seconds) {
    if (hertz != 0)
        CE_TRY(cei_audio_check_range("cutoff", hertz, CEI_LOWEST_HERTZ, CEI_HIGHEST_HERTZ));
    return cei_audio_check_fade(fade_seconds);
}

static float octaves_from(float off_hertz, float hertz) {
    return hertz != 0 ? log2f(hertz / off_hertz) : 0;
}

ce_result ce_bus_set_low_pass(ce_audio *audio, int bus, float hertz, float fade_seconds) {
    CEI_AUDIO_TRY(audio, check_filter(hertz, fade_seconds));
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    fade(audio, &audio->buses[bus + 1].low_pass, octaves_from(CEI_HIGHEST_HERTZ, hertz),
         fade_seconds);
    return cei_audio_unlock(audio);
}

ce_result ce_bus_set_high_pass(ce_audio *audio, int bus, float hertz, float fade_seconds) {
    CEI_AUDIO_TRY(audio, check_filter(hertz, fade_seconds));
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    fade(audio, &audio->buses[bus + 1].high_pass, octaves_from(CEI_LOWEST_HERTZ, hertz),
         fade_seconds);
    return cei_audio_unlock(audio);
}

static ce_result settle_echo(ce_echo *echo, float fade_seconds) {
    if (echo->delay_seconds == 0) echo->delay_seconds = 0.25f;
    CE_TRY(cei_audio_check_range("echo's delay", echo->delay_seconds, 0.001f,
                                 CEI_LONGEST_ECHO_SECONDS));
    CE_TRY(cei_audio_check_range("echo's feedback", echo->feedback, 0, 0.99f));
    return cei_audio_check_volume(echo->volume, fade_seconds);
}

/* An effect that is fading out keeps its other settings. */
ce_result ce_bus_set_echo(ce_audio *audio, int bus, const ce_echo *echo, float fade_seconds) {
    ce_echo given = echo ? *echo : (ce_echo){0};
    CEI_AUDIO_TRY(audio, settle_echo(&given, fade_seconds));
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    cei_bus *b = &audio->buses[bus + 1];
    const bool is_needed = given.volume > 0 && audio->mixer;
    if (is_needed && !b->mix.echo_state)
        b->mix.echo_state = ce_allocate(&audio->allocator, sizeof(cei_echo));
    const bool has_failed = is_needed && !b->mix.echo_state;
    if (is_needed) b->mix.echo = given;
    fade(audio, &b->echo, given.volume, fade_seconds);
    cei_audio_unlock(audio);
    return has_failed ? CE_ERROR_MEMORY : CE_OK;
}

static ce_result settle_reverb(ce_reverb *reverb, float fade_seconds) {
    if (reverb->decay_seconds == 0) reverb->decay_seconds = 1.5f;
    if (reverb->damping_hertz == 0) reverb->damping_hertz = 6000;
    CE_TRY(cei_audio_check_range("reverb's decay", reverb->decay_seconds, 0.1f, 30));
    CE_TRY(
        cei_audio_check_range("reverb's damping", reverb->damping_hertz, 200, CEI_HIGHEST_HERTZ));
    return cei_audio_check_volume(reverb->volume, fade_seconds);
}

ce_result ce_bus_set_reverb(ce_audio *audio, int bus, const ce_reverb *reverb, float fade_seconds) {
    ce_reverb given = reverb ? *reverb : (ce_reverb){0};
    CEI_AUDIO_TRY(audio, settle_reverb(&given, fade_seconds));
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    cei_bus *b = &audio->buses[bus + 1];
    const bool is_needed = given.volume > 0 && audio->mixer;
    if (is_needed && !b->mix.reverb_state)
        b->mix.reverb_state = ce_allocate(&audio->allocator, sizeof(cei_reverb));
    const bool has_failed = is_needed && !b->mix.reverb_state;
    if (is_needed) b->mix.reverb = given;
    fade(audio, &b->reverb, given.volume, fade_seconds);
    cei_audio_unlock(audio);
    return has_failed ? CE_ERROR_MEMORY : CE_OK;
}

ce_result ce_bus_set_effect(ce_audio *audio, int bus, ce_sample_function effect, void *self) {
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    if (audio->mixer)
        cei_callback_set(&cei_mixer_get_strip(audio->mixer, bus)->effect, effect, self);
    audio->buses[bus + 1].mix.has_effect = effect != NULL;
    cei_audio_wake(audio);
    return cei_audio_unlock(audio);
}

static ce_result check_duck(int bus, int under, float volume, float fade_seconds) {
    CE_TRY(cei_audio_check_range("bus to duck", bus, 0, CE_BUS_LIMIT - 1));
    CE_TRY(cei_audio_check_range("bus to duck under", under, 0, CE_BUS_LIMIT - 1));
    if (bus == under) return ce_fail(CE_ERROR_ARGUMENT, "the bus %d cannot duck under itself", bus);
    CE_TRY(cei_audio_check_range("ducked volume", volume, 0, 1));
    return cei_audio_check_fade(fade_seconds);
}

ce_result ce_bus_duck(ce_audio *audio, int bus, int under, float volume, float fade_seconds) {
    CEI_AUDIO_TRY(audio, check_duck(bus, under, volume, fade_seconds));
    CEI_AUDIO_TRY(audio, cei_audio_lock_bus(audio, bus));
    audio->buses[bus + 1].mix.ducks[under] = (struct cei_duck){1 - volume, fade_seconds};
    return cei_audio_unlock(audio);
}
