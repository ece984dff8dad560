/* Makes OpenAL's sources follow the voices. One thread uses it at a time, without the mutex and
 * with the device's context current. */
#ifndef CEI_AUDIO_MIXER_H
#define CEI_AUDIO_MIXER_H

#include "channel.h"

/* A loopback output mixes this many frames at a time, however many it is asked for. */
enum {
    CEI_LOOPBACK_BLOCK = 240
};

typedef struct cei_mixer {
    cei_device device;
    ALCint64SOFT device_ns;
    int16_t scratch[CEI_PIECE_SAMPLE_LIMIT];
    float block[2 * CEI_LOOPBACK_BLOCK];
    size_t frames_left; /* At the end of `block`. */
    int channel_count;
    cei_channel channels[];
} cei_mixer;

/* Returns whether any channel is in use. */
bool cei_mixer_update(ce_audio *audio);

/* Takes up the device, which is open. */
void cei_mixer_attach(ce_audio *audio, cei_device device);

/* Lets go of it. Voices that are still live will go on with the next one. */
void cei_mixer_detach(ce_audio *audio);

#endif
