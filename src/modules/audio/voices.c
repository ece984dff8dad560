/* The voices as the game knows them: when they end, and which gives way at the limit. */
#include "queue.h"
#include "state.h"

#include <math.h>

/* The speakers lag behind simulation, so a sound may take this much longer to play out. */
#define GRACE_NS (CE_SECOND / 2)

cei_voice *cei_voice_find(ce_audio *audio, ce_voice handle) {
    const cei_voice_name *name = CEI_SLOT_FIND(&audio->names, handle.id);
    return name ? name->voice : NULL;
}

int64_t cei_audio_now(const ce_audio *audio) {
    return audio->output == CE_AUDIO_OUTPUT_DEVICE ? ce_time_now() : audio->rendered_ns;
}

void cei_audio_wake(ce_audio *audio) {
    audio->has_news = true;
    ce_condition_broadcast(&audio->wake);
}

float cei_ramp_at(const cei_ramp *ramp, int64_t now_ns) {
    if (now_ns >= ramp->end_ns) return ramp->to;
    if (now_ns <= ramp->start_ns) return ramp->from;
    const float part = (float)(now_ns - ramp->start_ns) / (float)(ramp->end_ns - ramp->start_ns);
    return ramp->from + (ramp->to - ramp->from) * part;
}

void cei_ramp_aim(cei_ramp *ramp, float to, int64_t now_ns, int64_t duration_ns) {
    /* Asking again in each update must not keep a fade from arriving. */
    if (to == ramp->to && now_ns + duration_ns >= ramp->end_ns) return;
    *ramp = (cei_ramp){cei_ramp_at(ramp, now_ns), to, now_ns, now_ns + duration_ns};
}

/* Full within a tenth of the range, and from there down to nothing along a parabola. */
static float gain_at_distance(const ce_audio *audio, const ce_voice_desc *desc) {
    if (!desc->has_position) return 1;
    const double x = (double)desc->position.x - audio->listener.x;
    const double y = (double)desc->position.y - audio->listener.y;
    const double nearness = fmin(1, fmax(0, (1 - sqrt(x * x + y * y) / desc->range) / 0.9));
    return (float)(nearness * nearness);
}

static float speed_of(const ce_audio *audio, const cei_voice *voice) {
    const bool follows =
        audio->buses[0].follows_game_clock || audio->buses[voice->desc.bus + 1].follows_game_clock;
    return follows ? audio->game_speed : 1;
}

static float pitch_of(const ce_audio *audio, const cei_voice *voice) {
    float pitch = voice->desc.pitch * speed_of(audio, voice) * audio->buses[0].pitch;
    if (voice->desc.bus != CE_BUS_MASTER) pitch *= audio->buses[voice->desc.bus + 1].pitch;
    return fminf(fmaxf(pitch, CEI_LOWEST_PITCH), CEI_HIGHEST_PITCH);
}

double cei_voice_get_speed(const ce_audio *audio, const cei_voice *voice) {
    return (double)pitch_of(audio, voice) * voice->sound->info.rate / CEI_MIX_RATE;
}

static bool is_paused(const ce_audio *audio, const cei_voice *voice) {
    return voice->paused || audio->buses[0].paused || audio->buses[voice->desc.bus + 1].paused ||
           speed_of(audio, voice) == 0;
}

static bool has_faded_out(const cei_voice *voice, int64_t now_ns) {
    return voice->envelope.to == 0 && now_ns >= voice->envelope.end_ns;
}

cei_mix cei_voice_get_mix(const ce_audio *audio, const cei_voice *voice, int64_t now_ns) {
    const ce_voice_desc *desc = &voice->desc;
    const float gain = cei_ramp_at(&voice->volume, now_ns) * cei_ramp_at(&voice->envelope, now_ns);
    float pan = desc->pan;
    if (desc->has_position) pan += 2 * (desc->position.x - audio->listener.x) / desc->range;
    return (cei_mix){.bus = desc->bus,
                     .gain = gain * gain_at_distance(audio, desc),
                     .pitch = pitch_of(audio, voice),
                     .pan = fminf(1, fmaxf(-1, pan)),
                     .paused = is_paused(audio, voice),
                     .over = audio->quitting || has_faded_out(voice, now_ns)};
}

void cei_voice_settle(cei_voice *voice) {
    if (voice->live || voice->wanted || voice->mixed) return;
    cei_sound_let_go(voice->sound);
    *voice = (cei_voice){0};
}

static void end_life(ce_audio *audio, cei_voice *voice) {
    if (!voice->live) return;
    audio->stats.voices--;
    cei_slot_remove(&audio->names.table, cei_slot_index(voice->handle.id));
    voice->live = false;
    if (voice->sound->queue) cei_callback_set(&voice->sound->queue->fill, NULL, NULL);
}

void cei_voice_stop(ce_audio *audio, cei_voice *voice, int64_t fade_ns) {
    cei_ramp_aim(&voice->envelope, 0, cei_audio_now(audio), fade_ns);
    if (!voice->stopping || fade_ns < voice->stop_in_ns) voice->stop_in_ns = fade_ns;
    voice->stopping = true;
    if (fade_ns) return;
    end_life(audio, voice);
    voice->wanted = false;
    cei_voice_settle(voice);
}

double cei_voice_wrap(const cei_voice *voice, double frame) {
    const ce_sound_info *info = &voice->sound->info;
    const double start = (double)info->loop_start, end = (double)info->loop_end;
    return voice->desc.loop && frame >= end ? start + fmod(frame - start, end - start) : frame;
}

/* Brings `frame` back within a loop. False if it is past the end of a sound that has none. */
static bool wrap(cei_voice *voice) {
    voice->frame = cei_voice_wrap(voice, voice->frame);
    return voice->frame < (double)voice->sound->info.frame_count;
}

static void play_for(const ce_audio *audio, cei_voice *voice, int64_t delta_ns) {
    voice->start_in_ns -= delta_ns;
    if (voice->start_in_ns >= 0) return;
    voice->frame -=
        (double)voice->start_in_ns * voice->sound->info.rate * pitch_of(audio, voice) / CE_SECOND;
    voice->start_in_ns = 0;
}

/* The game's own samples last only as far as it has written them. With no device to take them, they
 * go by in simulated time. Returns whether the voice goes on. */
static bool follow_queue(const ce_audio *audio, cei_voice *voice) {
    cei_queue *queue = voice->sound->queue;
    if (!queue || !queue->capacity) return true;
    voice->frame = fmin(voice->frame, (double)queue->offered);
    const double left = (double)queue->offered - voice->frame;
    if (!voice->mixed && !audio->stats.has_device) cei_queue_skip(queue, llround(left));
    return left > 0 || !queue->closed;
}

static void advance(ce_audio *audio, cei_voice *voice, int64_t delta_ns, int64_t now_ns) {
    const bool paused = is_paused(audio, voice);
    if (paused || pitch_of(audio, voice) != voice->start_pitch) voice->start_frame = 0;
    if (!paused) play_for(audio, voice, delta_ns);
    if (voice->stopping) voice->stop_in_ns -= delta_ns;
    if (follow_queue(audio, voice) && wrap(voice) && (!voice->stopping || voice->stop_in_ns > 0))
        return;
    end_life(audio, voice);
    if (voice->stopping) return;
    const float level = cei_ramp_at(&voice->envelope, now_ns);
    voice->envelope = (cei_ramp){level, 0, now_ns + GRACE_NS, now_ns + GRACE_NS};
}

void cei_voices_advance(ce_audio *audio, int64_t delta_ns) {
    const int64_t now_ns = cei_audio_now(audio);
    for (int i = 0; i < audio->record_count; i++) {
        cei_voice *voice = &audio->voices[i];
        if (!voice->sound) continue;
        if (voice->live) advance(audio, voice, delta_ns, now_ns);
        if (has_faded_out(voice, now_ns)) voice->wanted = false;
        cei_voice_settle(voice);
    }
}

/* How much of it there is still to hear. Buses are left out: they are the player's settings. */
static double weigh(const ce_audio *audio, const cei_voice *voice) {
    const double played = voice->frame / (double)voice->sound->info.frame_count;
    return voice->desc.volume * gain_at_distance(audio, &voice->desc) *
           (voice->desc.loop ? 1 : 1 - played);
}

static bool matters_less(const ce_audio *audio, const cei_voice *a, const cei_voice *b) {
    if (a->desc.priority != b->desc.priority) return a->desc.priority < b->desc.priority;
    if (a->stopping != b->stopping) return a->stopping;
    if (a->desc.loop != b->desc.loop) return b->desc.loop; /* Nothing would restart a loop. */
    const double first = weigh(audio, a), second = weigh(audio, b);
    return first != second ? first < second : a->serial < b->serial;
}

static bool make_room(ce_audio *audio, cei_voice *newcomer) {
    if (audio->stats.voices < audio->voice_limit) return true;
    cei_voice *least = newcomer;
    for (int i = 0; i < audio->record_count; i++) {
        cei_voice *voice = &audio->voices[i];
        if (voice->live && matters_less(audio, voice, least)) least = voice;
    }
    if (least == newcomer) {
        audio->stats.voices_refused++;
        return false;
    }
    audio->stats.voices_stolen++;
    cei_voice_stop(audio, least, 0);
    return true;
}

/* With none free, it takes that of a voice which ended before the mixer came to it. */
static cei_voice *take_record(ce_audio *audio) {
    cei_voice *unheard = audio->voices;
    for (int i = 0; i < audio->record_count; i++) {
        cei_voice *voice = &audio->voices[i];
        if (!voice->sound) return voice;
        if (!voice->live && !voice->mixed) unheard = voice;
    }
    cei_sound_let_go(unheard->sound);
    return unheard;
}

/* Takes the voice's start from the audio clock. Returns false if it would be over by now. */
static bool schedule(const ce_audio *audio, cei_voice *voice) {
    const double at_seconds = voice->desc.at_clock_seconds;
    if (at_seconds == 0) return true;
    voice->start_frame = llround((at_seconds + audio->clock.replay_shift_seconds) * CEI_MIX_RATE);
    voice->start_pitch = pitch_of(audio, voice);
    voice->start_in_ns = llround((at_seconds - audio->clock.told_seconds) * CE_SECOND);
    if (voice->desc.fade_in_seconds > 0) {
        voice->envelope.start_ns += voice->start_in_ns;
        voice->envelope.end_ns += voice->start_in_ns;
    }
    play_for(audio, voice, 0);
    return wrap(voice);
}

/* Returns false if that is past its end. */
static bool begin_at(const ce_audio *audio, cei_voice *voice, double seconds) {
    voice->frame = round(seconds * voice->sound->info.rate);
    if (!wrap(voice)) return false;
    voice->desc.start_seconds = voice->frame / voice->sound->info.rate;
    voice->heard_frame = voice->frame;
    voice->wanted = audio->mixer != NULL;
    voice->began_ns = cei_audio_now(audio);
    return true;
}

static void settle_in(ce_audio *audio, const cei_voice *voice, cei_voice_name *name) {
    name->voice = take_record(audio);
    *name->voice = *voice;
    name->voice->handle.id = name->handle;
    cei_audio_wake(audio);
}

ce_voice cei_voice_start(ce_audio *audio, const ce_sound *sound, const ce_voice_desc *desc) {
    const int64_t now_ns = cei_audio_now(audio);
    cei_voice voice = {
        .sound = (ce_sound *)sound,
        .serial = ++audio->serial,
        .desc = *desc,
        .live = true,
        .volume = {.to = desc->volume},
        .envelope = {0, 1, now_ns, now_ns + cei_seconds_to_ns(desc->fade_in_seconds)}};
    if (!begin_at(audio, &voice, desc->start_seconds) || !schedule(audio, &voice) ||
        !make_room(audio, &voice) ||
        cei_slot_reserve(&audio->names.table, &audio->allocator, sizeof(cei_voice_name)) != CE_OK)
        return (ce_voice){0};
    cei_sound_retain(sound);
    cei_voice_name *name = &audio->names.items[cei_slot_add(&audio->names.table)];
    settle_in(audio, &voice, name);
    audio->stats.voices++;
    return name->voice->handle;
}

/* It moves to a new record, so the mixer fades over from the old place as between two voices. */
void cei_voice_seek(ce_audio *audio, cei_voice *voice, double seconds) {
    cei_voice moved = *voice;
    moved.mixed = false;
    if (moved.start_in_ns == 0) moved.start_frame = 0;
    if (!begin_at(audio, &moved, seconds)) {
        cei_voice_stop(audio, voice, 0);
        return;
    }
    cei_sound_retain(moved.sound);
    voice->live = false;
    cei_voice_stop(audio, voice, 0);
    settle_in(audio, &moved, &audio->names.items[cei_slot_index(moved.handle.id)]);
}
