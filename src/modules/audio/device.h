/* Opening and closing OpenAL's devices. The process's current context is never touched: each user
 * makes ours current for its own thread alone. */
#ifndef CEI_AUDIO_DEVICE_H
#define CEI_AUDIO_DEVICE_H

#include <ce/result.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

typedef struct cei_device {
    ALCdevice *handle;
    ALCcontext *context;
} cei_device;

/* False if there is none, and `device` is then all zero. */
bool cei_device_open(cei_device *device, bool loopback, int source_count);
void cei_device_close(cei_device *device);

/* A sound server that hangs makes opening and closing hang. So a keeper, which is a thread that
 * does only those two, has the real device, and can be left behind. */
typedef struct cei_keeper cei_keeper;

typedef enum cei_keeper_stage {
    CEI_KEEPER_OPENING,
    CEI_KEEPER_OPEN,
    CEI_KEEPER_DONE /* It found no device, or has closed it. */
} cei_keeper_stage;

/* NULL if it could not start. */
cei_keeper *cei_keeper_start(int source_count);
cei_keeper_stage cei_keeper_poll(cei_keeper *keeper, cei_device *device);

/* Has it close the device and free itself. False if it was left behind before it had. */
bool cei_keeper_dismiss(cei_keeper *keeper);

#endif
