#include "channel.h"

#include <math.h>
#include <string.h>

static bool make_objects(cei_channel *channel) {
    alGetError();
    alGenSources(1, &channel->source);
    if (alGetError() != AL_NO_ERROR) return false;
    alGenBuffers(CEI_PIECE_COUNT, channel->buffers);
    if (alGetError() != AL_NO_ERROR) {
        cei_channel_deinit(channel);
        return false;
    }
    alSourcef(channel->source, AL_ROLLOFF_FACTOR, 0);
    alSourcef(channel->source, AL_MAX_GAIN, CE_VOLUME_LIMIT);
    return true;
}

static int64_t read_stream(cei_channel *channel, int16_t *samples, int64_t count) {
    cei_decoder *decoder = &channel->decoder;
    const ce_sound *sound = channel->sound;
    if (!decoder->file && cei_decoder_open(decoder, sound->file, &sound->container) != CE_OK)
        return 0;
    if (channel->decoder_frame != channel->frame && !cei_decoder_seek(decoder, channel->frame))
        return 0;
    const int64_t got = cei_decoder_read(decoder, samples, count);
    channel->decoder_frame = channel->frame + got;
    return got;
}

/* Reads on through the loop, and returns fewer frames only at the end. */
static int64_t read_frames(cei_channel *channel, int16_t *samples, int64_t wanted) {
    const ce_sound *sound = channel->sound;
    const int channels = sound->info.channels;
    const int64_t end = channel->loop ? sound->info.loop_end : sound->info.frame_count;
    int64_t done = 0;
    while (done < wanted) {
        if (channel->loop && channel->frame >= end) channel->frame = sound->info.loop_start;
        int64_t count = end - channel->frame < wanted - done ? end - channel->frame : wanted - done;
        if (count <= 0) break;
        int16_t *to = samples + done * channels;
        if (sound->file)
            count = read_stream(channel, to, count);
        else
            memcpy(to, sound->samples.items + channel->frame * channels,
                   (size_t)(count * channels) * sizeof *to);
        if (!count) break;
        channel->frame += count;
        done += count;
    }
    return done;
}

/* Over 5 ms, for a start in the middle of a wave. */
static void soften_start(int16_t *samples, int64_t frame_count, const ce_sound_info *info) {
    const int length = info->rate / 200;
    for (int i = 0; i < length * info->channels && i < frame_count * info->channels; i++)
        samples[i] = (int16_t)(samples[i] * (i / info->channels) / length);
}

/* A higher pitch uses pieces up faster, so it gets longer ones. */
static int piece_length(const cei_channel *channel) {
    const ce_sound_info *info = &channel->sound->info;
    const int length = info->rate / CEI_PIECES_PER_SECOND * (int)ceilf(channel->mix.pitch);
    const int most = CEI_PIECE_SAMPLE_LIMIT / info->channels;
    return length < most ? length : most;
}

/* Returns how many pieces are left to play. */
static int feed(cei_channel *channel, int16_t *scratch) {
    const ce_sound_info *info = &channel->sound->info;
    ALint played = 0, queued = 0;
    ALuint spent[CEI_PIECE_COUNT];
    if (channel->pieces) alGetSourcei(channel->source, AL_BUFFERS_PROCESSED, &played);
    if (played) alSourceUnqueueBuffers(channel->source, played, spent);
    alGetSourcei(channel->source, AL_BUFFERS_QUEUED, &queued);

    for (; queued < CEI_PIECE_COUNT && !channel->drained; queued++) {
        const bool starts_within = !channel->pieces && channel->frame;
        const int64_t wanted = piece_length(channel);
        const int64_t count = read_frames(channel, scratch, wanted);
        channel->drained = count < wanted;
        if (!count) break;
        if (starts_within) soften_start(scratch, count, info);
        const ALuint buffer = channel->buffers[channel->pieces++ % CEI_PIECE_COUNT];
        alBufferData(buffer, info->channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16, scratch,
                     (ALsizei)(count * info->channels) * (ALsizei)sizeof *scratch, info->rate);
        alSourceQueueBuffers(channel->source, 1, &buffer);
    }
    return queued;
}

/* OpenAL has a mono source wholly in one speaker at 60 degrees, and a channel of a stereo one at
 * 30, counted the other way round. Panning moves the far channel over to the near one. */
static void apply_pan(const cei_channel *channel, float pan) {
    const float thirty_degrees = 0.5235988f, angle = 2 * thirty_degrees * pan;
    const float angles[] = {thirty_degrees - fmaxf(angle, 0), -thirty_degrees - fminf(angle, 0)};
    if (channel->sound->info.channels == 2)
        alSourcefv(channel->source, AL_STEREO_ANGLES, angles);
    else
        alSource3f(channel->source, AL_POSITION, sinf(angle), 0, -cosf(angle));
}

/* OpenAL glides to new gains within its next block. */
static void apply(cei_channel *channel, cei_mix mix) {
    const cei_mix old = channel->applied;
    const bool is_first = old.pitch == 0;
    if (is_first || mix.gain != old.gain) alSourcef(channel->source, AL_GAIN, mix.gain);
    if (is_first || mix.pitch != old.pitch) alSourcef(channel->source, AL_PITCH, mix.pitch);
    if (is_first || mix.pan != old.pan) apply_pan(channel, mix.pan);
    channel->applied = mix;
}

cei_channel_need cei_channel_update(cei_channel *channel, bool has_mixed,
                                    int16_t scratch[CEI_PIECE_SAMPLE_LIMIT]) {
    cei_mix mix = channel->mix;
    if (mix.over && !channel->running) return CEI_CHANNEL_RELEASE;
    if (!channel->source && !make_objects(channel)) return CEI_CHANNEL_RELEASE;
    ALint state = 0;
    alGetSourcei(channel->source, AL_SOURCE_STATE, &state);
    if (!feed(channel, scratch)) return CEI_CHANNEL_RELEASE;
    /* A stopped source would count the new pieces as played. */
    if (state == AL_STOPPED) alSourceRewind(channel->source);

    const bool halts = mix.over || mix.paused,
               halted = channel->applied.over || channel->applied.paused;
    if (halts) mix.gain = 0;
    apply(channel, mix);
    if (!halts) {
        channel->silent_blocks = 0;
        if (channel->running && state == AL_PLAYING) return CEI_CHANNEL_NOTHING;
        const bool ran_dry = channel->running;
        channel->running = true;
        return ran_dry ? CEI_CHANNEL_RESTART : CEI_CHANNEL_START;
    }

    /* Halting a source clicks unless it has glided to zero. The block that was under way then, and
     * one that ended just before, do not count. */
    if (halted && has_mixed && channel->running) channel->silent_blocks++;
    if (!channel->running || channel->silent_blocks < 3) return CEI_CHANNEL_NOTHING;
    if (mix.over) return CEI_CHANNEL_RELEASE;
    alSourcePause(channel->source);
    channel->running = false;
    return CEI_CHANNEL_NOTHING;
}

void cei_channel_clear(cei_channel *channel) {
    if (channel->source) {
        alSourceRewind(channel->source);
        alSourcei(channel->source, AL_BUFFER, 0);
    }
    cei_decoder_close(&channel->decoder);
    cei_channel cleared = {.source = channel->source, .voice = channel->voice};
    memcpy(cleared.buffers, channel->buffers, sizeof cleared.buffers);
    *channel = cleared;
}

void cei_channel_deinit(cei_channel *channel) {
    if (channel->source) alDeleteSources(1, &channel->source);
    if (channel->buffers[0]) alDeleteBuffers(CEI_PIECE_COUNT, channel->buffers);
    channel->source = 0;
    memset(channel->buffers, 0, sizeof channel->buffers);
}
