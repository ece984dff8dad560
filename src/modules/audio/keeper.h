/* A sound server that hangs makes opening and closing a device hang. So those are done by a keeper:
 * a thread that has one device, shares nothing with the game, and can be left behind. */
#ifndef CEI_AUDIO_KEEPER_H
#define CEI_AUDIO_KEEPER_H

#include "mixer.h"

typedef struct cei_keeper cei_keeper;

typedef enum cei_keeper_stage {
    CEI_KEEPER_OPENING,
    CEI_KEEPER_OPEN,
    CEI_KEEPER_SUPERSEDED, /* Its device is open, but another keeper would find a better one. */
    CEI_KEEPER_DONE        /* It found no device, or has closed it. */
} cei_keeper_stage;

typedef struct cei_keeper_status {
    cei_keeper_stage stage;
    int64_t delay_ns; /* From the mixer to the speakers. */
    int64_t frames;   /* That the device has asked for. */
} cei_keeper_status;

/* Its device runs the mixer's renderer until cei_keeper_mute(). NULL if it could not start. */
cei_keeper *cei_keeper_start(cei_mixer *mixer);
cei_keeper_status cei_keeper_poll(cei_keeper *keeper);

/* Once this returns, the device never touches the mixer again. */
void cei_keeper_mute(cei_keeper *keeper);

/* Has a muted keeper close its device and free itself. False if it was left behind before that. */
bool cei_keeper_dismiss(cei_keeper *keeper);

#endif
