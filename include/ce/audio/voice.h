/** @file
 * Voices, which are playing sounds, and the buses that group them. Part of ce::audio.
 *
 * These functions never wait for the device, and are callable from any thread. However, a replay
 * repeats only the calls made on the simulation thread outside `prepare_render_frame`. Their
 * results follow simulated time, so they are the same with any device or none.
 *
 * A volume multiplies the amplitude, and is from 0 to CE_VOLUME_LIMIT. A fade lasts from 0 to 3600
 * seconds, and even a fade of 0 makes no click.
 *
 * You need not check the results. A call that is given a value out of range, or a voice of another
 * ce_audio, changes nothing. It returns the error, and also reports it as ce_report_problem()
 * does. */
#ifndef CE_VOICE_H
#define CE_VOICE_H

#include <ce/math.h>
#include <ce/sound.h>

CE_EXTERN_C_BEGIN

/** The mixer. Create it with ce_audio_create(). */
typedef struct ce_audio ce_audio;

/** A handle to a playing sound. Zero is the null handle. Calls on the null handle, or on a voice
 * that has ended, do nothing. You need not release a voice. */
typedef struct ce_voice {
    uint64_t id;
} ce_voice;

#define CE_VOLUME_LIMIT 16

/** A callback that fills or changes `frame_count` frames of interleaved floats, left first. It runs
 * on the sound device's thread, or inside ce_audio_render(), so it must not wait, lock, allocate or
 * call ce::audio. It is never called if there is no output, and the calls stop before
 * deinit_simulation runs. */
typedef void (*ce_sample_function)(void *self, float *samples, size_t frame_count);

/** A bus is a number below CE_BUS_LIMIT. */
enum {
    CE_BUS_MASTER = -1, /**< All other buses play through this one. */
    CE_BUS_EFFECTS,
    CE_BUS_MUSIC,
    CE_BUS_CUSTOM, /**< The first bus that is free for the game's own use. */
    CE_BUS_LIMIT = 32
};

/** How to play a sound. Start from ce_voice_desc_default(). */
typedef struct ce_voice_desc {
    float volume;
    float pitch; /**< Multiplies the speed, from 1/16 to 8. A pitch of 2 is an octave up. */
    float pan;   /**< From -1 (left) to 1 (right). */
    int bus;
    bool loop;
    int priority; /**< At the voice limit, a voice never replaces one of higher priority. */
    float fade_in_seconds;
    double start_seconds; /**< Where in the sound to start. */
    /** Makes the voice quieter with its distance from the listener, and pans it to the side that it
     * is on. */
    bool has_position;
    ce_vec2 position;
    float range; /**< The distance at which the voice becomes silent. */
    /** Starts the voice on the exact sample at which ce_audio_get_clock_seconds() reaches this
     * value. If that is too soon, the voice starts partway through and stays in time. Pausing
     * delays the start. Zero starts it at once. */
    double at_clock_seconds;
} ce_voice_desc;

/** Returns the default options: a volume and pitch of 1, CE_BUS_EFFECTS, and a range of 1000. */
ce_voice_desc ce_voice_desc_default(void);

/** Plays a sound on a new voice. `desc` and `voice` may be NULL. The call succeeds and sets `voice`
 * to null if `sound` is NULL, as a sound that is still loading is, or if the voice limit is reached
 * and every playing voice is more important. */
ce_result ce_sound_play(ce_audio *audio, const ce_sound *sound, const ce_voice_desc *desc,
                        ce_voice *voice);

/** Several recordings of one effect, such as a footstep, and how to vary them on each play. */
typedef struct ce_variation {
    const ce_sound *sounds[16]; /**< NULL entries are skipped. */
    float semitones;            /**< The pitch goes up or down by at most this, from 0 to 24. */
    float quieter;              /**< The volume drops by at most this fraction, from 0 to 1. */
    /** When this many voices are playing these sounds, a new one replaces the oldest. Zero means no
     * limit. */
    int max_voices;
    /** No voice starts until this long after a variation last played one of these sounds. */
    float min_interval_seconds;
} ce_variation;

/** Plays one of the variation's sounds at random, as ce_sound_play() does, and never the same one
 * twice in a row. The choice follows from the context's seed, so a replay repeats it. */
ce_result ce_sound_play_varied(ce_audio *audio, const ce_variation *variation,
                               const ce_voice_desc *desc, ce_voice *voice);

/** Loops `sound` on CE_BUS_MUSIC at the highest priority, and crossfades to it from the sound of
 * the previous call. Other voices on that bus keep playing. If `sound` is already looping there it
 * does not restart, so you may call this in every update. A NULL `sound` fades to silence. `voice`
 * may be NULL. */
ce_result ce_music_play(ce_audio *audio, const ce_sound *sound, float fade_seconds,
                        ce_voice *voice);

/** Fades a voice out and ends it. A second call can only make it end sooner. */
ce_result ce_voice_stop(ce_audio *audio, ce_voice voice, float fade_seconds);

/** Fades a voice to a new volume. */
ce_result ce_voice_set_volume(ce_audio *audio, ce_voice voice, float volume, float fade_seconds);

/** Sets a voice's pitch, from 1/16 to 8. */
ce_result ce_voice_set_pitch(ce_audio *audio, ce_voice voice, float pitch);

/** Sets a voice's pan, from -1 (left) to 1 (right). */
ce_result ce_voice_set_pan(ce_audio *audio, ce_voice voice, float pan);
/** Sets a voice's position, and turns on its `has_position`. */
ce_result ce_voice_set_position(ce_audio *audio, ce_voice voice, ce_vec2 position);
/** Pauses or resumes a voice. Fades continue while it is paused. */
ce_result ce_voice_set_paused(ce_audio *audio, ce_voice voice, bool paused);

/** Jumps to a position in the voice's sound, without a click. Seeking past the end ends a voice
 * that does not loop. A voice from ce_stream_play() cannot seek. */
ce_result ce_voice_seek(ce_audio *audio, ce_voice voice, double seconds);

/** Returns true until the voice ends, including while it waits to start, is paused or is fading
 * out. */
bool ce_voice_is_playing(ce_audio *audio, ce_voice voice);

/** Returns the voice's position in its sound by simulated time, or 0 once it has ended. For the
 * position that the speakers are playing, call ce_voice_get_heard_seconds(). */
double ce_voice_get_seconds(ce_audio *audio, ce_voice voice);

/** Fades a bus to a new volume. A bus starts at volume 1. */
ce_result ce_bus_set_volume(ce_audio *audio, int bus, float volume, float fade_seconds);
/** Returns the volume that was last set, or 0 if there is no such bus. */
float ce_bus_get_volume(ce_audio *audio, int bus);
/** Sets a factor for the pitch of all voices on a bus. The product is clamped to the range of a
 * pitch. A bus starts at 1. */
ce_result ce_bus_set_pitch(ce_audio *audio, int bus, float pitch);
/** Pauses or resumes all voices on a bus, including voices that are played later. On resuming, the
 * voices that have not begun yet all start on the same sample. */
ce_result ce_bus_set_paused(ce_audio *audio, int bus, bool paused);
/** Sets whether a bus follows the game clock. If it does, its voices pause with the clock, and
 * their pitch is multiplied by the clock's scale and clamped to the range of a pitch. Fades stay in
 * real time. No bus follows the clock at first. */
ce_result ce_bus_follow_game_clock(ce_audio *audio, int bus, bool follows);
/** Fades out and stops the voices that are on a bus now. */
ce_result ce_bus_stop(ce_audio *audio, int bus, float fade_seconds);

/** Sets the position from which voices are heard, usually the camera's centre. It starts at (0,
 * 0). */
ce_result ce_audio_set_listener(ce_audio *audio, ce_vec2 position);

CE_EXTERN_C_END

#endif
