/* PulseAudio servers of the test's own, whose outputs are null sinks, and a recorder for those. */
#ifndef TEST_PROGRAMS_SOUND_SERVER_H
#define TEST_PROGRAMS_SOUND_SERVER_H

#include "programs/process.h"

typedef enum server_role {
    SERVER_DEFAULT,     /* The one that PulseAudio's clients find. */
    SERVER_BEHIND_ALSA, /* The one that ALSA's default device plays on. */
    SERVER_COUNT
} server_role;

/* Points PulseAudio and ALSA at those two alone. Call it before any thread starts. */
void servers_take_over(void);

/* It has no sink at first. */
void server_start(server_role role);
void server_add_sink(server_role role, const char *sink);
void server_command(server_role role, const char *command, const char *argument);
int server_count_streams(server_role role);
void server_signal(server_role role, int signal);
void server_kill(server_role role);

/* Records a sink from now on, in place of any earlier recording. */
void recorder_start(server_role role, const char *sink);

/* The recording, as pairs of floats at 48 kHz. */
ce_path recorder_path(void);

/* Ends the recorder and the servers. */
void servers_end(void);

#endif
