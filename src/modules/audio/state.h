/* What the game and the mixer's feeder share, under one mutex that is only held for moments.
 *
 * A voice has two lives. For the game it is `live`, by simulated time alone. For the mixer it is
 * `wanted` or `mixed`, by the output's time. Nothing that the mixer writes reaches the first. The
 * mixer reads states and not commands, so there is no queue to fill up while a device is stuck. */
#ifndef CEI_AUDIO_STATE_H
#define CEI_AUDIO_STATE_H

#include "base/slot_table.h"
#include "content.h"

#include <ce/audio.h>
#include <ce/clock.h>
#include <ce/log.h>
#include <ce/service.h>
#include <ce/thread.h>

/* For each voice of the limit, the mixer has a second channel for one that is dying away. The
 * records are enough for those and the live ones, so a new voice always finds one. */
enum {
    CEI_CHANNELS_PER_VOICE = 2,
    CEI_RECORDS_PER_VOICE = 3
};

#define CEI_LOWEST_PITCH (1 / 16.0f)
#define CEI_HIGHEST_PITCH 8.0f

/* A value that moves in a straight line, by the output's time. */
typedef struct cei_ramp {
    float from, to;
    int64_t start_ns, end_ns;
} cei_ramp;

typedef struct cei_voice {
    ce_sound *sound;    /* NULL in a free record. */
    uint64_t serial;    /* A later voice has a higher one. */
    ce_voice handle;    /* It names the voice only while that is live. */
    ce_voice_desc desc; /* As the game last set it. */
    bool paused;

    bool live, stopping;
    double frame;
    int64_t stop_in_ns;

    bool wanted, mixed;
    int64_t began_ns;
    cei_ramp volume;
    cei_ramp envelope; /* The fade in or out. The voice is over when it has come down to 0. */
} cei_voice;

/* A live voice has one of these. */
typedef struct cei_voice_name {
    uint64_t handle;
    cei_voice *voice;
} cei_voice_name;

typedef struct cei_bus {
    cei_ramp volume;
    bool paused, follows_game_clock;
} cei_bus;

struct ce_audio {
    ce_context *context;
    ce_allocator allocator;
    ce_logger logger;
    ce_service service;
    ce_cleanup cleanup;
    ce_audio_output output;
    int voice_limit, record_count;
    struct cei_mixer *mixer; /* NULL with no output. */
    ce_thread thread;
    bool has_thread;

    ce_mutex mutex;
    ce_condition wake;
    bool has_news, quitting;
    int64_t rendered_ns; /* The time of a loopback output. */
    uint64_t serial;
    CEI_SLOT_TABLE(cei_voice_name) names; /* With room for `voice_limit` from the start. */
    ce_vec2 listener;
    float game_speed;                /* Of the game clock in the latest update. */
    cei_bus buses[CE_BUS_LIMIT + 1]; /* The master comes first. */
    ce_audio_stats stats;
    cei_voice voices[];
};

/* What a voice should sound like. */
typedef struct cei_mix {
    float gain, pitch, pan;
    bool paused, over;
} cei_mix;

float cei_ramp_at(const cei_ramp *ramp, int64_t now_ns);
void cei_ramp_aim(cei_ramp *ramp, float to, int64_t now_ns, int64_t duration_ns);

/* All below need the mutex. */

int64_t cei_audio_now(const ce_audio *audio);

/* NULL unless it is live. */
cei_voice *cei_voice_find(ce_audio *audio, ce_voice handle);

/* The null voice if there is no room. `desc` is valid. */
ce_voice cei_voice_start(ce_audio *audio, const ce_sound *sound, const ce_voice_desc *desc);
void cei_voice_stop(ce_audio *audio, cei_voice *voice, int64_t fade_ns);
void cei_voices_advance(ce_audio *audio, int64_t delta_ns);
cei_mix cei_voice_get_mix(const ce_audio *audio, const cei_voice *voice, int64_t now_ns);

/* Frees the record if both its lives have ended. */
void cei_voice_settle(cei_voice *voice);

/* The thread of CE_AUDIO_OUTPUT_DEVICE, until `quitting`. It takes the mutex itself. */
void cei_speaker_run(void *self);

static inline int64_t cei_seconds_to_ns(float seconds) {
    return (int64_t)((double)seconds * CE_SECOND);
}

#endif
