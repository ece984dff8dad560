/* The calls of stream.h. Such a voice loops a sound of its own that is too long ever to end. */
#include "calls.h"
#include "queue.h"

#include <ce/replay.h>

#define ENDLESS (INT64_C(1) << 52)

static ce_result settle_stream(ce_stream_desc *stream) {
    if (!stream->channels) stream->channels = 1;
    if (!stream->rate) stream->rate = 48000;
    if (stream->buffer_seconds == 0) stream->buffer_seconds = 0.1f;
    const ce_sound_info info = {.channels = stream->channels, .rate = stream->rate};
    const ce_result result = cei_sound_check_format(&info, CE_ERROR_ARGUMENT);
    if (result != CE_OK) return ce_fail(result, "ce_stream_play: %s", ce_error_message());
    return cei_audio_check_range("stream's buffer", stream->buffer_seconds, 0, 10);
}

static ce_sound *make_sound(const ce_allocator *allocator, const ce_stream_desc *stream) {
    ce_sound *sound = ce_allocate(allocator, sizeof *sound);
    if (!sound) return NULL;
    atomic_init(&sound->references, 1);
    sound->allocator = *allocator;
    sound->info = (ce_sound_info){stream->channels, stream->rate, ENDLESS, .loop_end = ENDLESS};
    sound->queue = cei_queue_create(allocator, stream);
    if (sound->queue) return sound;
    cei_sound_let_go(sound);
    return NULL;
}

ce_result ce_stream_play(ce_audio *audio, const ce_stream_desc *stream, const ce_voice_desc *desc,
                         ce_voice *voice) {
    CEI_REQUIRE(voice);
    *voice = (ce_voice){0};
    CEI_REQUIRE(audio);
    ce_stream_desc format = stream ? *stream : (ce_stream_desc){0};
    CEI_AUDIO_TRY(audio, settle_stream(&format));
    ce_voice_desc given = desc ? *desc : ce_voice_desc_default();
    given.loop = true;
    given.start_seconds = 0;
    ce_sound *sound = make_sound(&audio->allocator, &format);
    if (!sound) return CE_ERROR_MEMORY;
    const ce_result result = ce_sound_play(audio, sound, &given, voice);
    cei_sound_let_go(sound);
    return result;
}

/* As cei_audio_lock_voice(). */
static ce_result lock_queue(ce_audio *audio, ce_voice handle, cei_queue **queue) {
    cei_voice *voice = NULL;
    CE_TRY(cei_audio_lock_voice(audio, handle, &voice));
    *queue = voice ? voice->sound->queue : NULL;
    if (!voice || (*queue && (*queue)->capacity)) return CE_OK;
    cei_audio_unlock(audio);
    return cei_audio_report(
        audio, ce_fail(CE_ERROR_ARGUMENT, "the voice is not a stream that the game writes"));
}

size_t ce_stream_get_room(ce_audio *audio, ce_voice voice, ce_tick *tick) {
    cei_queue *queue = NULL;
    if (!tick || lock_queue(audio, voice, &queue) != CE_OK) return 0;
    const int64_t target = queue && !queue->closed ? queue->target : 0;
    int64_t room = target ? target - (queue->written - queue->taken) : 0;
    cei_audio_unlock(audio);
    if (ce_replay_value(tick, "ce stream", &room, sizeof room) != CE_OK) return 0;
    return (size_t)(room < 0 ? 0 : room > target ? target : room);
}

ce_result ce_stream_write(ce_audio *audio, ce_voice voice, const float *samples,
                          size_t frame_count) {
    if (frame_count) CEI_REQUIRE(samples);
    cei_queue *queue = NULL;
    CE_TRY(lock_queue(audio, voice, &queue));
    if (queue && !queue->closed && !cei_queue_write(queue, samples, frame_count))
        audio->stats.overruns++;
    return cei_audio_unlock(audio);
}

ce_result ce_stream_end(ce_audio *audio, ce_voice voice) {
    cei_queue *queue = NULL;
    CE_TRY(lock_queue(audio, voice, &queue));
    if (queue) queue->closed = true;
    return cei_audio_unlock(audio);
}
