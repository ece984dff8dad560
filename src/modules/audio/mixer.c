#include "mixer.h"

#include "limiter.h"
#include "queue.h"

#include <math.h>
#include <string.h>

/* A voice that waited longer than this for a device skips what it has missed. */
#define LATE_NS (CE_SECOND / 4)

/* A device that asks for frames this much later than it used to has dropped out. */
#define DROPOUT_NS (CE_SECOND / 10)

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
    cei_progress progress;

    /* The feeder's. */
    cei_voice *voice; /* NULL while it is free. Reading what it points to needs the mutex. */
    const ce_sound *sound;
    bool loop;
    int64_t first_frame;
    int64_t start_frame; /* The mixer's, or below zero for at once. The renderer reads it. */
    cei_mix next;

    cei_mix posted; /* For whichever half has set `exchanging`. */
    cei_mix mix;    /* The renderer's. */
} slot;

struct cei_mixer {
    /* The mixes of all slots change hands together, so voices that start together stay together. */
    atomic_bool exchanging;
    atomic_uint underruns; /* That the feeder has yet to count. */
    atomic_bool ringing;   /* A bus sounds, if only by its effects. */
    _Atomic int64_t rendered;
    _Atomic int64_t origin_ns; /* When a device that kept time would have asked for frame 0. */

    bool is_muted; /* The feeder's. */

    /* The buses' mixes go the way of a slot's. */
    cei_bus_mix next[CEI_STRIP_COUNT], posted[CEI_STRIP_COUNT], mixes[CEI_STRIP_COUNT];

    /* The renderer's. */
    cei_strip strips[CEI_STRIP_COUNT];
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

/* Sets the slot's start, and returns the frame of the sound that is due then. */
static double find_start(const ce_audio *audio, slot *s, int64_t now_ns) {
    const cei_voice *voice = s->voice;
    const int64_t rendered = audio->mixer->rendered;
    const double first = voice->desc.start_seconds * voice->sound->info.rate;
    if (voice->start_frame) {
        const int64_t due = voice->start_frame - audio->clock.offset;
        s->start_frame = due > rendered ? due : rendered;
        const double missed = (double)(s->start_frame - due) * cei_voice_get_speed(audio, voice);
        return cei_voice_wrap(voice, first + missed);
    }
    const double wait = (double)voice->start_in_ns / CE_SECOND * CEI_MIX_RATE;
    s->start_frame = wait > 0 ? rendered + llround(wait) : -1;
    return now_ns - voice->began_ns > LATE_NS ? voice->frame : first;
}

static void assign(const ce_audio *audio, slot *s, cei_voice *voice, int64_t now_ns) {
    s->voice = voice;
    s->sound = voice->sound;
    s->loop = voice->desc.loop;
    s->first_frame = llround(find_start(audio, s, now_ns));
    if (s->first_frame > s->sound->info.frame_count) s->first_frame = s->sound->info.frame_count;
    if (s->sound->queue) s->first_frame = s->sound->queue->taken;
    s->progress.at = s->progress.played = 0;
    voice->progress = &s->progress;
    voice->first_frame = s->first_frame;
    voice->heard_frame = (double)s->first_frame;
    voice->wanted = false;
    voice->mixed = true;
}

static void read_state(ce_audio *audio) {
    cei_mixer *mixer = audio->mixer;
    ce_mutex_lock(&audio->mutex);
    const int64_t now_ns = cei_audio_now(audio);
    int next = 0;
    bool has_voices = false;
    for (int i = 0; i < mixer->slot_count; i++) {
        slot *s = &mixer->slots[i];
        for (; !s->voice && next < audio->record_count; next++)
            if (audio->voices[next].wanted) assign(audio, s, &audio->voices[next], now_ns);
        if (s->voice) s->next = cei_voice_get_mix(audio, s->voice, now_ns);
        has_voices |= s->voice != NULL;
    }
    for (int i = 0; i < CEI_STRIP_COUNT; i++)
        mixer->next[i] = cei_bus_get_mix(&audio->buses[i], now_ns);
    /* At the end the voices fade out first, and then what the effects still play. */
    mixer->is_muted = audio->quitting && !has_voices;
    if (mixer->is_muted) mixer->next[0].gain = 0;
    audio->stats.underruns += atomic_exchange(&mixer->underruns, 0);
    ce_mutex_unlock(&audio->mutex);
}

static void release(ce_audio *audio, slot *s, bool goes_on) {
    cei_source_close(&s->channel.source);
    cei_voice *voice = s->voice;
    s->voice = NULL;
    s->stage = SLOT_IDLE;
    ce_mutex_lock(&audio->mutex);
    if (!goes_on) voice->heard_frame = (double)(voice->first_frame + s->progress.played);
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
    memcpy(mixer->posted, mixer->next, sizeof mixer->posted);
    mixer->exchanging = false;
}

bool cei_mixer_feed(ce_audio *audio) {
    cei_mixer *mixer = audio->mixer;
    for (int i = 0; i < mixer->slot_count; i++)
        if (mixer->slots[i].stage == SLOT_FINISHED) release(audio, &mixer->slots[i], false);
    const bool was_muted = mixer->is_muted;
    read_state(audio);

    bool busy = mixer->ringing && !was_muted;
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
        if (s->stage == SLOT_POSTED) {
            s->stage = SLOT_PLAYING;
            if (s->start_frame >= 0) s->channel.lead = s->start_frame - mixer->rendered;
        }
        if (s->stage == SLOT_PLAYING) s->mix = s->posted;
    }
    memcpy(mixer->mixes, mixer->posted, sizeof mixer->mixes);
    mixer->exchanging = false;
}

static void mix_slot(cei_mixer *mixer, slot *s) {
    const cei_source *source = &s->channel.source;
    const bool was_starved = source->starved;
    const bool goes_on =
        cei_channel_mix(&s->channel, s->mix, cei_strip_open(&mixer->strips[s->mix.bus + 1]));
    if (source->starved && !was_starved) mixer->underruns++;
    if (source->played != s->progress.played) {
        s->progress.at = 0;
        s->progress.played = source->played;
        s->progress.at = mixer->rendered + CEI_BLOCK_FRAMES;
    }
    if (!goes_on) s->stage = SLOT_FINISHED;
}

static void mix_bus(cei_mixer *mixer, int index) {
    cei_strip_duck(&mixer->strips[index], &mixer->mixes[index], mixer->strips);
    const cei_block *block = cei_strip_close(&mixer->strips[index], &mixer->mixes[index]);
    if (!block) return;
    cei_block *master = cei_strip_open(&mixer->strips[0]);
    for (int i = 0; i < CEI_BLOCK_FRAMES; i++) {
        master->frames[i][0] += block->frames[i][0];
        master->frames[i][1] += block->frames[i][1];
    }
}

static void mix_block(cei_mixer *mixer) {
    take_mixes(mixer);
    for (int i = 0; i < mixer->slot_count; i++)
        if (mixer->slots[i].stage == SLOT_PLAYING) mix_slot(mixer, &mixer->slots[i]);
    for (int i = 1; i < CEI_STRIP_COUNT; i++) mix_bus(mixer, i);
    const cei_block *master = cei_strip_close(&mixer->strips[0], &mixer->mixes[0]);
    mixer->ringing = master != NULL;
    mixer->block = master ? *master : (cei_block){0};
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
        mixer->rendered += (int64_t)count;
    }
}

size_t cei_mixer_get_frames_left(const cei_mixer *mixer) {
    return mixer->frames_left;
}

/* A device's call may come late but never early, so the earliest count most. The later ones pull
 * gently, which follows a device whose clock is slow. */
void cei_mixer_note_time(cei_mixer *mixer) {
    const int64_t origin_ns =
        ce_time_now() - llround((double)mixer->rendered / CEI_MIX_RATE * CE_SECOND);
    const int64_t late_ns = origin_ns - mixer->origin_ns;
    mixer->origin_ns += late_ns < 0 || late_ns > DROPOUT_NS ? late_ns : late_ns / 32;
}

double cei_mixer_get_heard_frame(const cei_mixer *mixer, int64_t now_ns, int64_t delay_ns) {
    const double seconds = (double)(now_ns - delay_ns - mixer->origin_ns) / CE_SECOND;
    return fmin(seconds * CEI_MIX_RATE, (double)mixer->rendered);
}

int64_t cei_mixer_get_rendered_frames(const cei_mixer *mixer) {
    return mixer->rendered;
}

cei_strip *cei_mixer_get_strip(cei_mixer *mixer, int bus) {
    return &mixer->strips[bus + 1];
}

void cei_mixer_attach(ce_audio *audio, int64_t delay_ns) {
    ce_mutex_lock(&audio->mutex);
    cei_audio_clock *clock = &audio->clock;
    if (audio->output == CE_AUDIO_OUTPUT_DEVICE) {
        cei_audio_read_clock(audio);
        clock->delay_ns = delay_ns;
        clock->offset = llround(clock->frame -
                                cei_mixer_get_heard_frame(audio->mixer, clock->read_ns, delay_ns));
    }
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
    cei_audio_read_clock(audio);
    audio->stats.has_device = false;
    ce_mutex_unlock(&audio->mutex);
}
