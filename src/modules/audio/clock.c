/* The time at the speakers, and the calls of speakers.h. */
#include "calls.h"
#include "mixer.h"

#include <ce/replay.h>

/* A replay's sound may be this far from its place before it is moved, so that it is not uneven. */
#define REPLAY_SLACK_SECONDS 0.05

double cei_audio_read_clock(ce_audio *audio) {
    cei_audio_clock *clock = &audio->clock;
    if (audio->output == CE_AUDIO_OUTPUT_LOOPBACK)
        clock->frame = (double)cei_mixer_get_rendered_frames(audio->mixer);
    if (audio->output != CE_AUDIO_OUTPUT_DEVICE) return clock->frame;
    const int64_t now_ns = ce_time_now();
    if (audio->stats.has_device) {
        const double heard = cei_mixer_get_heard_frame(audio->mixer, now_ns, clock->delay_ns);
        clock->frame = fmax(clock->frame, (double)clock->offset + heard);
    } else {
        clock->frame += (double)(now_ns - clock->read_ns) / CE_SECOND * CEI_MIX_RATE;
    }
    clock->read_ns = now_ns;
    return clock->frame;
}

/* A replay that fails here ends with this update. */
static double tell(ce_tick *tick, const char *name, double value) {
    return ce_replay_value(tick, name, &value, sizeof value) == CE_OK ? value : 0;
}

double ce_audio_get_clock_seconds(ce_audio *audio, ce_tick *tick) {
    if (!audio || !tick) return 0;
    ce_mutex_lock(&audio->mutex);
    const double seconds = cei_audio_read_clock(audio) / CEI_MIX_RATE;
    ce_mutex_unlock(&audio->mutex);
    /* A recording may hold anything. */
    const double told = fmin(fmax(tell(tick, "ce audio clock", seconds), 0), CEI_LONGEST_SECONDS);

    ce_mutex_lock(&audio->mutex);
    cei_audio_clock *clock = &audio->clock;
    clock->told_seconds = told;
    if (fabs(seconds - told - clock->replay_shift_seconds) > REPLAY_SLACK_SECONDS)
        clock->replay_shift_seconds = seconds - told;
    ce_mutex_unlock(&audio->mutex);
    return told;
}

/* The renderer is ahead of the speakers, so this counts back from where that is. */
static double find_heard_frame(ce_audio *audio, cei_voice *voice) {
    if (!audio->stats.has_device) return voice->frame;
    const int64_t at = voice->mixed ? voice->progress->at : 0;
    const int64_t played = at ? voice->progress->played : 0;
    if (at && at == voice->progress->at) {
        const double ahead = (double)(at + audio->clock.offset) - cei_audio_read_clock(audio);
        const double unheard = fmax(ahead, 0) * cei_voice_get_speed(audio, voice);
        voice->heard_frame =
            fmax(voice->heard_frame, (double)(voice->first_frame + played) - unheard);
    }
    return cei_voice_wrap(voice, voice->heard_frame);
}

double ce_voice_get_heard_seconds(ce_audio *audio, ce_voice voice, ce_tick *tick) {
    cei_voice *v = NULL;
    if (!tick || cei_audio_lock_voice(audio, voice, &v) != CE_OK) return 0;
    const double seconds = v ? find_heard_frame(audio, v) / v->sound->info.rate : 0;
    cei_audio_unlock(audio);
    return tell(tick, "ce voice", seconds);
}

float ce_bus_get_level(ce_audio *audio, int bus, ce_tick *tick) {
    if (!tick ||
        cei_audio_report(audio, cei_blame_call(__func__, cei_audio_lock_bus(audio, bus))) != CE_OK)
        return 0;
    float level = audio->stats.has_device ? cei_mixer_get_strip(audio->mixer, bus)->level : 0;
    cei_audio_unlock(audio);
    return ce_replay_value(tick, "ce bus level", &level, sizeof level) == CE_OK ? level : 0;
}
