/* Makes sound from the voices, in two halves that may run on two threads or take turns on one.
 *
 * The feeder does all that can wait or take long: it reads the voices under the mutex, decodes
 * streams ahead, and frees what has ended. The renderer only computes. It takes no lock, allocates
 * nothing and never sees the ce_audio, so a device's callback can run it. */
#ifndef CEI_AUDIO_MIXER_H
#define CEI_AUDIO_MIXER_H

#include "channel.h"

typedef struct cei_mixer cei_mixer;

/* NULL without memory. Free it with ce_free(), after cei_mixer_detach(). */
cei_mixer *cei_mixer_create(const ce_allocator *allocator, int channel_count);

/* The feeder. Call it without the mutex. Returns whether anything sounds. */
bool cei_mixer_feed(ce_audio *audio);

/* The renderer. Writes stereo frames at CEI_MIX_RATE. */
void cei_mixer_render(cei_mixer *mixer, float *samples, size_t frame_count);

/* How many frames the renderer has left over from its last block. */
size_t cei_mixer_get_frames_left(const cei_mixer *mixer);

/* A device calls this after each render, which tells the mixer how its frames lie in real time. */
void cei_mixer_note_time(cei_mixer *mixer);

/* Any thread may call these three. The first gives the frame that is being heard, counting from the
 * first that was rendered. */
double cei_mixer_get_heard_frame(const cei_mixer *mixer, int64_t now_ns, int64_t delay_ns);
int64_t cei_mixer_get_rendered_frames(const cei_mixer *mixer);
cei_strip *cei_mixer_get_strip(cei_mixer *mixer, int bus);

/* The feeder calls these when an output begins to render, and once it no longer can. Voices that
 * are still live then go on with the next output. */
void cei_mixer_attach(ce_audio *audio, int64_t delay_ns);
void cei_mixer_detach(ce_audio *audio);

#endif
