#include "mixer.h"

#include "limiter.h"

#include <math.h>
#include <string.h>

/* A voice that waited longer than this for a device skips what it has missed. */
#define LATE_NS (CE_SECOND / 4)

/* A slot goes round these in order. Its channel is the renderer's in the middle two. */
typedef enum slot_stage {
    SLOT_IDLE,
    SLOT_POSTED,
    SLOT_PLAYING,
    SLOT_FINISHED
} slot_stage;

typedef struct slot {
    atomic_int stage;
    cei_channel channel;

    /* The feeder's. */
    cei_voice *voice; /* NULL while it is free. Reading what it points to needs the mutex. */
    const ce_sound *sound;
    bool loop;
    int64_t first_frame;
    cei_mix next;

    cei_mix posted; /* For whichever half has set `exchanging`. */
    cei_mix mix;    /* The renderer's. */
} slot;

struct cei_mixer {
    /* The mixes of all slots change hands together, so voices that start together stay together. */
    atomic_bool exchanging;
    atomic_uint underruns; /* That the feeder has yet to count. */

    /* The renderer's. */
    cei_limiter limiter;
    cei_block block;
    size_t frames_left; /* At the end of `block`. */

    int slot_count;
    slot slots[];
};

cei_mixer *cei_mixer_create(const ce_allocator *allocator, int channel_count) {
    cei_mixer *mixer = ce_allocate(allocator, sizeof *mixer + (size_t)channel_count * sizeof(slot));
    if (mixer) mixer->slot_count = channel_count;
    return mixer;
}

static void assign(slot *s, cei_voice *voice, int64_t now_ns) {
    const bool is_late = now_ns - voice->began_ns > LATE_NS;
    const double first = voice->desc.start_seconds * voice->sound->info.rate;
    s->voice = voice;
    s->sound = voice->sound;
    s->loop = voice->desc.loop;
    s->first_frame = llround(is_late ? voice->frame : first);
    if (s->first_frame > s->sound->info.frame_count) s->first_frame = s->sound->info.frame_count;
    voice->wanted = false;
    voice->mixed = true;
}

static void read_voices(ce_audio *audio) {
    cei_mixer *mixer = audio->mixer;
    ce_mutex_lock(&audio->mutex);
    const int64_t now_ns = cei_audio_now(audio);
    int next = 0;
    for (int i = 0; i < mixer->slot_count; i++) {
        slot *s = &mixer->slots[i];
        for (; !s->voice && next < audio->record_count; next++)
            if (audio->voices[next].wanted) assign(s, &audio->voices[next], now_ns);
        if (s->voice) s->next = cei_voice_get_mix(audio, s->voice, now_ns);
    }
    audio->stats.underruns += atomic_exchange(&mixer->underruns, 0);
    ce_mutex_unlock(&audio->mutex);
}

static void release(ce_audio *audio, slot *s, bool goes_on) {
    cei_source_close(&s->channel.source);
    cei_voice *voice = s->voice;
    s->voice = NULL;
    s->stage = SLOT_IDLE;
    ce_mutex_lock(&audio->mutex);
    voice->mixed = false;
    voice->wanted = goes_on && voice->live;
    cei_voice_settle(voice);
    ce_mutex_unlock(&audio->mutex);
}

static void post_mixes(cei_mixer *mixer) {
    while (atomic_exchange(&mixer->exchanging, true)) ce_time_sleep(CE_MILLISECOND / 10);
    for (int i = 0; i < mixer->slot_count; i++) {
        slot *s = &mixer->slots[i];
        if (!s->voice) continue;
        s->posted = s->next;
        if (s->stage == SLOT_IDLE) s->stage = SLOT_POSTED;
    }
    mixer->exchanging = false;
}

bool cei_mixer_feed(ce_audio *audio) {
    cei_mixer *mixer = audio->mixer;
    for (int i = 0; i < mixer->slot_count; i++)
        if (mixer->slots[i].stage == SLOT_FINISHED) release(audio, &mixer->slots[i], false);
    read_voices(audio);

    bool busy = false;
    for (int i = 0; i < mixer->slot_count; i++) {
        slot *s = &mixer->slots[i];
        if (!s->voice) continue;
        busy = true;
        if (s->stage != SLOT_IDLE ||
            cei_channel_open(&s->channel, s->sound, s->loop, s->first_frame))
            cei_source_decode_ahead(&s->channel.source);
        else
            release(audio, s, false);
    }
    post_mixes(mixer);
    return busy;
}

/* If the feeder is posting just now, the mixes of the last block do for one more. */
static void take_mixes(cei_mixer *mixer) {
    if (atomic_exchange(&mixer->exchanging, true)) return;
    for (int i = 0; i < mixer->slot_count; i++) {
        slot *s = &mixer->slots[i];
        if (s->stage == SLOT_POSTED) s->stage = SLOT_PLAYING;
        if (s->stage == SLOT_PLAYING) s->mix = s->posted;
    }
    mixer->exchanging = false;
}

static void mix_block(cei_mixer *mixer) {
    take_mixes(mixer);
    memset(&mixer->block, 0, sizeof mixer->block);
    for (int i = 0; i < mixer->slot_count; i++) {
        slot *s = &mixer->slots[i];
        if (s->stage != SLOT_PLAYING) continue;
        const bool was_starved = s->channel.source.starved;
        const bool goes_on = cei_channel_mix(&s->channel, s->mix, &mixer->block);
        if (s->channel.source.starved && !was_starved) mixer->underruns++;
        if (!goes_on) s->stage = SLOT_FINISHED;
    }
    cei_limiter_apply(&mixer->limiter, &mixer->block);
    mixer->frames_left = CEI_BLOCK_FRAMES;
}

void cei_mixer_render(cei_mixer *mixer, float *samples, size_t frame_count) {
    while (frame_count) {
        if (!mixer->frames_left) mix_block(mixer);
        const size_t count = frame_count < mixer->frames_left ? frame_count : mixer->frames_left;
        memcpy(samples, &mixer->block.frames[CEI_BLOCK_FRAMES - mixer->frames_left],
               count * sizeof *mixer->block.frames);
        samples += 2 * count;
        frame_count -= count;
        mixer->frames_left -= count;
    }
}

size_t cei_mixer_get_frames_left(const cei_mixer *mixer) {
    return mixer->frames_left;
}

void cei_mixer_attach(ce_audio *audio) {
    ce_mutex_lock(&audio->mutex);
    audio->stats.has_device = true;
    audio->stats.devices++;
    ce_mutex_unlock(&audio->mutex);
}

void cei_mixer_detach(ce_audio *audio) {
    cei_mixer *mixer = audio->mixer;
    for (int i = 0; i < mixer->slot_count; i++) {
        slot *s = &mixer->slots[i];
        if (s->voice) release(audio, s, s->stage != SLOT_FINISHED);
    }
    mixer->frames_left = 0;
    ce_mutex_lock(&audio->mutex);
    audio->stats.has_device = false;
    ce_mutex_unlock(&audio->mutex);
}
