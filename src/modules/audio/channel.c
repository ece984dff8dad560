#include "channel.h"

#include "static_miniaudio.h"

#include <math.h>
#include <string.h>

typedef struct resampler {
    ma_linear_resampler linear;
    uint64_t heap[4]; /* With no filter, it holds two frames. */
} resampler;
_Static_assert(sizeof(resampler) <= sizeof((cei_channel *)0)->resampler, "too little room");

static resampler *resampler_of(cei_channel *channel) {
    return (resampler *)channel->resampler;
}

bool cei_channel_open(cei_channel *channel, const ce_sound *sound, bool loop, int64_t frame) {
    *channel = (cei_channel){.starts_at_once = frame == 0, .pitch = 1};
    ma_linear_resampler_config config = ma_linear_resampler_config_init(
        ma_format_f32, (ma_uint32)sound->info.channels, (ma_uint32)sound->info.rate, CEI_MIX_RATE);
    config.lpfOrder = 0; /* The filter does not bear a pitch that moves. */
    resampler *r = resampler_of(channel);
    size_t heap_size;
    if (ma_linear_resampler_get_heap_size(&config, &heap_size) != MA_SUCCESS ||
        heap_size > sizeof r->heap ||
        ma_linear_resampler_init_preallocated(&config, r->heap, &r->linear) != MA_SUCCESS)
        return false;
    r->linear.inTimeInt++; /* Or it would begin with a frame of silence, and be late by that. */
    return cei_source_open(&channel->source, sound, loop, frame);
}

/* miniaudio reduces the ratio, and rounds its place between two frames to the new denominator. That
 * clicks if the denominator is small, so we give it a ratio that cannot be reduced. */
static void set_pitch(cei_channel *channel, float pitch) {
    const ma_uint32 prime = 65521; /* Its square fits in 32 bits, as miniaudio needs. */
    const double ratio = (double)pitch * channel->source.sound->info.rate / CEI_MIX_RATE;
    ma_uint32 steps = (ma_uint32)llround(ratio * prime);
    if (steps % prime == 0) steps++;
    ma_linear_resampler_set_rate(&resampler_of(channel)->linear, steps, prime);
    channel->pitch = pitch;
}

static void resample(cei_channel *channel, float *samples, int64_t frame_count) {
    enum {
        PIECE = 512
    };
    ma_linear_resampler *linear = &resampler_of(channel)->linear;
    const ma_uint64 channels = (ma_uint64)channel->source.sound->info.channels;
    for (ma_uint64 done = 0, made; done < (ma_uint64)frame_count; done += made) {
        float piece[2 * PIECE];
        ma_uint64 needed = 0;
        made = (ma_uint64)frame_count - done;
        ma_linear_resampler_get_required_input_frame_count(linear, made, &needed);
        if (needed > PIECE) needed = PIECE;
        cei_source_read(&channel->source, piece, (int)needed);
        ma_linear_resampler_process_pcm_frames(linear, piece, &needed, samples + done * channels,
                                               &made);
    }
}

/* Shares `gain` between the speakers at constant power. `side` is from 0, the left, to 1. */
static void place(float speakers[2], float gain, float side) {
    const float quarter_turn = 1.5707964f;
    speakers[0] = gain * sinf(quarter_turn * (1 - side));
    speakers[1] = gain * sinf(quarter_turn * side);
}

/* Panning a stereo sound moves its far channel over to the near one. */
static cei_gains find_gains(cei_mix mix, int channels) {
    const float gain = fminf(mix.gain, CE_VOLUME_LIMIT);
    cei_gains gains = {0};
    place(gains.of[0], gain, channels == 1 ? (mix.pan + 1) / 2 : fmaxf(mix.pan, 0));
    if (channels == 2) place(gains.of[1], gain, 1 + fminf(mix.pan, 0));
    return gains;
}

static void add(cei_block *block, const float *samples, int channels, cei_gains from,
                cei_gains to) {
    for (int channel = 0; channel < channels; channel++) {
        for (int speaker = 0; speaker < 2; speaker++) {
            const float start = from.of[channel][speaker];
            const float step = (to.of[channel][speaker] - start) / CEI_BLOCK_FRAMES;
            if (start == 0 && step == 0) continue;
            for (int i = 0; i < CEI_BLOCK_FRAMES; i++)
                block->frames[i][speaker] +=
                    samples[i * channels + channel] * (start + step * (float)(i + 1));
        }
    }
}

/* Its next block, of which the lead's part is silence. */
static void read_block(cei_channel *channel, float samples[2 * CEI_BLOCK_FRAMES]) {
    while (channel->lead < 0) {
        const int64_t count = -channel->lead < CEI_BLOCK_FRAMES ? -channel->lead : CEI_BLOCK_FRAMES;
        resample(channel, samples, count);
        channel->lead += count;
        channel->starts_at_once = false;
    }
    const int64_t silent = channel->lead < CEI_BLOCK_FRAMES ? channel->lead : CEI_BLOCK_FRAMES;
    const int64_t offset = silent * channel->source.sound->info.channels;
    memset(samples, 0, sizeof *samples * (size_t)offset);
    resample(channel, samples + offset, CEI_BLOCK_FRAMES - silent);
    channel->lead -= silent;
}

bool cei_channel_mix(cei_channel *channel, cei_mix mix, cei_block *block) {
    /* One that halts plays a last block, in which it fades to nothing. */
    const bool halts = mix.over || mix.paused;
    if (halts && !channel->sounding) return !mix.over;
    const int channels = channel->source.sound->info.channels;
    const cei_gains gains = halts ? (cei_gains){0} : find_gains(mix, channels);
    if (mix.pitch != channel->pitch) set_pitch(channel, mix.pitch);

    float samples[2 * CEI_BLOCK_FRAMES];
    const bool waits = channel->lead >= CEI_BLOCK_FRAMES;
    read_block(channel, samples);
    if (!waits) {
        add(block, samples, channels, channel->starts_at_once ? gains : channel->gains, gains);
        channel->gains = gains;
        channel->starts_at_once = false;
    }
    channel->sounding = !halts;
    return !mix.over && !channel->source.ended;
}
