#include "device.h"

#define CEI_MINIAUDIO_DEVICES
#include "static_miniaudio.h"

#include <ce/clock.h>
#include <ce/memory.h>

#include <stdarg.h>

struct cei_device {
    ma_context context;
    ma_device output;
    cei_device_fill *fill;
    void *self;
};

#ifdef MA_HAS_PULSEAUDIO
/* Each connection that miniaudio fails to make leaks a file descriptor, and we try for as long as
 * the game runs. So it is asked only once this has got through. */
static bool server_answers(void) {
    const ma_handle library = ma_dlopen(NULL, "libpulse.so.0");
    if (!library) return false;
#define PULSE(name) ((ma_pa_##name##_proc)ma_dlsym(NULL, library, "pa_" #name))
    ma_pa_mainloop *loop = PULSE(mainloop_new)();
    ma_pa_context *link = loop ? PULSE(context_new)(PULSE(mainloop_get_api)(loop), NULL) : NULL;
    bool answers = false;
    if (link && PULSE(context_connect)(link, NULL, MA_PA_CONTEXT_NOAUTOSPAWN, NULL) >= 0) {
        while (PULSE(context_get_state)(link) < MA_PA_CONTEXT_READY)
            if (PULSE(mainloop_iterate)(loop, 1, NULL) < 0) break;
        answers = PULSE(context_get_state)(link) == MA_PA_CONTEXT_READY;
        PULSE(context_disconnect)(link);
    }
    if (link) PULSE(context_unref)(link);
    if (loop) PULSE(mainloop_free)(loop);
#undef PULSE
    ma_dlclose(NULL, library);
    return answers;
}
#else
static bool server_answers(void) {
    return false;
}
#endif

typedef void alsa_listener(const char *file, int line, const char *function, int error,
                           const char *format, va_list arguments);

static void ignore_complaint(const char *file, int line, const char *function, int error,
                             const char *format, va_list arguments) {
    (void)file, (void)line, (void)function, (void)error, (void)format, (void)arguments;
}

/* ALSA prints a screen of complaints at each try that fails. This stops them for this thread alone.
 * The library stays loaded, because unloading it leaks the settings that it has read. */
static bool load_alsa_quietly(void) {
    if (!ma_is_backend_enabled(ma_backend_alsa)) return false;
    const ma_handle library = ma_dlopen(NULL, "libasound.so.2");
    const ma_proc listen = library ? ma_dlsym(NULL, library, "snd_lib_error_set_local") : NULL;
    if (listen) ((alsa_listener * (*)(alsa_listener *)) listen)(ignore_complaint);
    return library != NULL;
}

static ma_backend choose_backend(void) {
    if (server_answers()) return ma_backend_pulseaudio;
    if (load_alsa_quietly()) return ma_backend_alsa;
    return ma_is_backend_enabled(ma_backend_wasapi) ? ma_backend_wasapi : ma_backend_coreaudio;
}

/* miniaudio also leaks its connection to a server that has no output. */
static bool lacks_outputs(ma_context *context) {
    ma_uint32 count = 0;
    return context->backend == ma_backend_pulseaudio &&
           (ma_context_get_devices(context, NULL, &count, NULL, NULL) != MA_SUCCESS || !count);
}

static void on_data(ma_device *output, void *samples, const void *input, ma_uint32 frame_count) {
    (void)input;
    const cei_device *device = output->pUserData;
    device->fill(device->self, samples, frame_count);
}

static bool start_output(cei_device *device, int rate) {
    /* With no name given, PulseAudio and miniaudio's WASAPI backend follow the default as it
     * changes. But on ALSA miniaudio would go on to take the hardware from all other programs. */
    static const ma_device_id alsa_default = {.alsa = "default"};
    ma_device_config config = ma_device_config_init(ma_device_type_playback);
    if (device->context.backend == ma_backend_alsa) config.playback.pDeviceID = &alsa_default;
    config.playback.format = ma_format_f32;
    config.playback.channels = 2;
    config.sampleRate = (ma_uint32)rate;
    config.noFixedSizedCallback = true;
    config.dataCallback = on_data;
    config.pUserData = device;
    config.pulse.pStreamNamePlayback = "Game";
    config.wasapi.usage = ma_wasapi_usage_games;
    if (ma_device_init(&device->context, &config, &device->output) != MA_SUCCESS) return false;
    if (ma_device_start(&device->output) == MA_SUCCESS) return true;
    ma_device_uninit(&device->output);
    return false;
}

cei_device *cei_device_open(int rate, cei_device_fill *fill, void *self) {
    cei_device *device = ce_allocate(NULL, sizeof *device);
    if (!device) return NULL;
    device->fill = fill;
    device->self = self;
    const ma_backend backend = choose_backend();
    if (ma_context_init(&backend, 1, NULL, &device->context) == MA_SUCCESS) {
        if (!lacks_outputs(&device->context) && start_output(device, rate)) return device;
        ma_context_uninit(&device->context);
    }
    ce_free(NULL, device);
    return NULL;
}

void cei_device_close(cei_device *device) {
    ma_device_stop(&device->output); /* Only this wakes a thread that waits for a dead server. */
    ma_device_uninit(&device->output);
    ma_context_uninit(&device->context);
    ce_free(NULL, device);
}

int64_t cei_device_get_delay_ns(const cei_device *device) {
    const ma_device *output = &device->output;
    /* PulseAudio keeps only one of its periods filled. */
    const int64_t periods =
        device->context.backend == ma_backend_pulseaudio ? 1 : output->playback.internalPeriods;
    const int64_t frames = periods * output->playback.internalPeriodSizeInFrames;
    return frames * CE_SECOND / output->playback.internalSampleRate;
}

bool cei_device_is_superseded(const cei_device *device) {
    return device->context.backend == ma_backend_alsa && server_answers();
}
