#include "mixer.h"

#include <math.h>

/* A voice that waited longer than this for a device skips what it has missed. */
#define LATE_NS (CE_SECOND / 4)

static void assign(cei_channel *channel, cei_voice *voice, int64_t now_ns) {
    const bool is_late = now_ns - voice->began_ns > LATE_NS;
    const double first = voice->desc.start_seconds * voice->sound->info.rate;
    channel->voice = voice;
    channel->sound = voice->sound;
    channel->loop = voice->desc.loop;
    channel->frame = llround(is_late ? voice->frame : first);
    voice->wanted = false;
    voice->mixed = true;
}

static void read_voices(ce_audio *audio) {
    cei_mixer *mixer = audio->mixer;
    ce_mutex_lock(&audio->mutex);
    const int64_t now_ns = cei_audio_now(audio);
    int next = 0;
    for (int i = 0; i < mixer->channel_count; i++) {
        cei_channel *channel = &mixer->channels[i];
        for (; !channel->voice && next < audio->record_count; next++)
            if (audio->voices[next].wanted) assign(channel, &audio->voices[next], now_ns);
        if (channel->voice) channel->mix = cei_voice_get_mix(audio, channel->voice, now_ns);
    }
    ce_mutex_unlock(&audio->mutex);
}

static void release(ce_audio *audio, cei_channel *channel, bool goes_on) {
    cei_channel_clear(channel);
    cei_voice *voice = channel->voice;
    channel->voice = NULL;
    ce_mutex_lock(&audio->mutex);
    voice->mixed = false;
    voice->wanted = goes_on && voice->live;
    cei_voice_settle(voice);
    ce_mutex_unlock(&audio->mutex);
}

bool cei_mixer_update(ce_audio *audio) {
    cei_mixer *mixer = audio->mixer;
    const ALCint64SOFT before_ns = mixer->device_ns;
    alcGetInteger64vSOFT(mixer->device.handle, ALC_DEVICE_CLOCK_SOFT, 1, &mixer->device_ns);
    read_voices(audio);

    ALuint starting[CEI_CHANNELS_PER_VOICE * CE_VOICE_LIMIT];
    int start_count = 0;
    unsigned underruns = 0;
    bool busy = false;
    for (int i = 0; i < mixer->channel_count; i++) {
        cei_channel *channel = &mixer->channels[i];
        if (!channel->voice) continue;
        busy = true;
        const cei_channel_need need =
            cei_channel_update(channel, mixer->device_ns != before_ns, mixer->scratch);
        if (need == CEI_CHANNEL_RELEASE)
            release(audio, channel, false);
        else if (need != CEI_CHANNEL_NOTHING)
            starting[start_count++] = channel->source;
        underruns += need == CEI_CHANNEL_RESTART;
    }
    if (start_count) alSourcePlayv(start_count, starting);
    ce_mutex_lock(&audio->mutex);
    audio->stats.underruns += underruns;
    ce_mutex_unlock(&audio->mutex);
    return busy;
}

void cei_mixer_attach(ce_audio *audio, cei_device device) {
    audio->mixer->device = device;
    ce_mutex_lock(&audio->mutex);
    audio->stats.has_device = true;
    audio->stats.devices++;
    ce_mutex_unlock(&audio->mutex);
}

void cei_mixer_detach(ce_audio *audio) {
    cei_mixer *mixer = audio->mixer;
    for (int i = 0; i < mixer->channel_count; i++) {
        if (mixer->channels[i].voice) release(audio, &mixer->channels[i], true);
        cei_channel_deinit(&mixer->channels[i]);
    }
    mixer->device = (cei_device){0};
    ce_mutex_lock(&audio->mutex);
    audio->stats.has_device = false;
    ce_mutex_unlock(&audio->mutex);
}
