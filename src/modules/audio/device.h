/* The system's default output, through miniaudio. Any of these calls may hang for as long as a
 * sound server does. One thread makes all of them for a device. */
#ifndef CEI_AUDIO_DEVICE_H
#define CEI_AUDIO_DEVICE_H

#include <ce/base.h>

typedef struct cei_device cei_device;

/* Called on the device's own thread for stereo frames, which start out silent. */
typedef void cei_device_fill(void *self, float *samples, size_t frame_count);

/* Opens and starts it. NULL if there is none. Its memory is the C library's. */
cei_device *cei_device_open(int rate, cei_device_fill *fill, void *self);
void cei_device_close(cei_device *device);

/* About how long it takes for a frame to be heard. */
int64_t cei_device_get_delay_ns(const cei_device *device);

/* Whether it was opened for lack of a sound server, and one has started since. */
bool cei_device_is_superseded(const cei_device *device);

#endif
