#include "device.h"

#include <ce/audio.h>
#include <ce/clock.h>
#include <ce/memory.h>
#include <ce/thread.h>

#include <string.h>

#define PATIENCE_NS (2 * CE_SECOND)

/* OpenAL falls back on a device that plays nothing. */
static bool is_real(ALCdevice *handle) {
    const char *name = alcGetString(handle, ALC_ALL_DEVICES_SPECIFIER);
    return !name || strcmp(name, "No Output") != 0;
}

bool cei_device_open(cei_device *device, bool loopback, int source_count) {
    /* HRTF would colour the music, and blur left and right. A real device picks its own format. */
    const ALCint attributes[][2] = {{ALC_MONO_SOURCES, source_count},
                                    {ALC_HRTF_SOFT, ALC_FALSE},
                                    {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE},
                                    {loopback ? ALC_FREQUENCY : 0, CE_AUDIO_LOOPBACK_RATE},
                                    {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                    {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                    {0, 0}};
    *device = (cei_device){loopback ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL), NULL};
    if (device->handle && (loopback || is_real(device->handle)))
        device->context = alcCreateContext(device->handle, (const ALCint *)attributes);
    if (!device->context) cei_device_close(device);
    return device->context != NULL;
}

void cei_device_close(cei_device *device) {
    if (device->context) alcDestroyContext(device->context);
    if (device->handle) alcCloseDevice(device->handle);
    *device = (cei_device){0};
}

/* It may outlive the context and its allocator, so its memory is the C library's. */
struct cei_keeper {
    ce_thread thread;
    int source_count;
    ce_mutex mutex;
    ce_condition changed;
    cei_keeper_stage stage;
    cei_device device;
    bool dismissed, left_behind;
};

static void free_keeper(cei_keeper *keeper) {
    ce_condition_deinit(&keeper->changed);
    ce_mutex_deinit(&keeper->mutex);
    ce_free(NULL, keeper);
}

static void keep(void *self) {
    cei_keeper *keeper = self;
    cei_device device;
    if (cei_device_open(&device, false, keeper->source_count)) {
        ce_mutex_lock(&keeper->mutex);
        keeper->device = device;
        keeper->stage = CEI_KEEPER_OPEN;
        while (!keeper->dismissed) ce_condition_wait(&keeper->changed, &keeper->mutex, CE_FOREVER);
        ce_mutex_unlock(&keeper->mutex);
        cei_device_close(&device);
    }
    ce_mutex_lock(&keeper->mutex);
    keeper->stage = CEI_KEEPER_DONE;
    const bool left_behind = keeper->left_behind;
    ce_condition_broadcast(&keeper->changed);
    ce_mutex_unlock(&keeper->mutex);
    if (left_behind) free_keeper(keeper);
}

cei_keeper *cei_keeper_start(int source_count) {
    cei_keeper *keeper = ce_allocate(NULL, sizeof *keeper);
    if (!keeper) return NULL;
    keeper->source_count = source_count;
    ce_mutex_init(&keeper->mutex);
    ce_condition_init(&keeper->changed);
    if (ce_thread_start(&keeper->thread, "ce audio device", keep, keeper) == CE_OK) return keeper;
    free_keeper(keeper);
    return NULL;
}

cei_keeper_stage cei_keeper_poll(cei_keeper *keeper, cei_device *device) {
    ce_mutex_lock(&keeper->mutex);
    const cei_keeper_stage stage = keeper->stage;
    *device = keeper->device;
    ce_mutex_unlock(&keeper->mutex);
    return stage;
}

bool cei_keeper_dismiss(cei_keeper *keeper) {
    const int64_t end_ns = ce_time_now() + PATIENCE_NS;
    ce_mutex_lock(&keeper->mutex);
    keeper->dismissed = true;
    ce_condition_broadcast(&keeper->changed);
    while (keeper->stage != CEI_KEEPER_DONE && ce_time_now() < end_ns)
        ce_condition_wait(&keeper->changed, &keeper->mutex, end_ns - ce_time_now());
    const bool done = keeper->stage == CEI_KEEPER_DONE;
    keeper->left_behind = !done;
    if (!done) ce_thread_detach(&keeper->thread);
    ce_mutex_unlock(&keeper->mutex);
    if (!done) return false;
    ce_thread_join(&keeper->thread);
    free_keeper(keeper);
    return true;
}
