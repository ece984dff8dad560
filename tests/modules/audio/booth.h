/* A run with a ce_audio, sounds to play in it, and ears for what comes out. */
#ifndef TEST_AUDIO_BOOTH_H
#define TEST_AUDIO_BOOTH_H

#include "support/rig.h"

#include <ce/audio.h>

#include <math.h>

enum {
    RATE = CE_AUDIO_LOOPBACK_RATE,
    MS = RATE / 1000,
    LEFT = 0,
    RIGHT = 1
};

extern ce_audio *audio;

/* With steps of 10 ms. It fills in the hooks that make and destroy `audio`. */
rig_desc booth_desc(ce_audio_desc desc);
void booth_begin(ce_audio_desc desc);
void booth_begin_loopback(void);
/* With a loopback output, and an update. */
void booth_begin_game(ce_result (*update)(void *self, ce_tick *tick), void *game);
/* Also destroys the sounds that were kept. */
void booth_end(void);
ce_sound *keep(ce_sound *sound);

/* A sine wave of amplitude 0.5. The right channel is `right_hertz`, and at 0 there is none. */
typedef struct tone {
    double hertz, right_hertz;
    int frames, rate; /* The default rate is RATE. */
} tone;

float tone_at(tone t, int64_t frame, int channel);
ce_sound *make_tone(tone t);

/* Plays with the default descriptor, changed by assignments to `d`. */
#define play_with(sound, voice, changes)                   \
    do {                                                   \
        ce_voice_desc d = ce_voice_desc_default();         \
        changes;                                           \
        assert_ok(ce_sound_play(audio, sound, &d, voice)); \
    } while (0)

/* All that has been heard since the booth began. */
extern float tape[8 * RATE][2];
extern int tape_length;

/* Adds to the tape with no update, and returns the frame that it began at. */
int listen_for(int milliseconds);

/* Lets a change arrive, then listens to whole waves. */
int settle(void);

/* A hundredth of what cutting a tone off would make. */
#define SMOOTH 0.005

/* Each measures the tape from a frame to its end. */
double level_of(int channel, int from); /* The amplitude of a sine wave as loud. */
double hertz_of(int channel, int from);
double part_of(int channel, int from, double hertz); /* The amplitude at one frequency. */
/* The most that a sample strays from what the two before foretell for a wave of `hertz`. */
double jump_of(int channel, int from, double hertz);

#endif
