/* The thread that plays on a real device, and finds another when that one is lost. */
#include "mixer.h"

#define BUSY_PAUSE_NS (5 * CE_MILLISECOND)
#define IDLE_PAUSE_NS (250 * CE_MILLISECOND)
#define FIRST_RETRY_NS (250 * CE_MILLISECOND)
#define LAST_RETRY_NS (4 * CE_SECOND)
#define FADE_OUT_LIMIT_NS CE_SECOND

/* Sleeps, and returns false if it is time to quit. */
static bool rest(ce_audio *audio, int64_t duration_ns, bool until_news) {
    const int64_t end_ns = ce_time_now() + duration_ns;
    ce_mutex_lock(&audio->mutex);
    while (!audio->quitting && !(until_news && audio->has_news) && ce_time_now() < end_ns)
        ce_condition_wait(&audio->wake, &audio->mutex, end_ns - ce_time_now());
    audio->has_news = false;
    const bool goes_on = !audio->quitting;
    ce_mutex_unlock(&audio->mutex);
    return goes_on;
}

static bool is_connected(cei_device device) {
    ALCint connected = 0;
    alcGetIntegerv(device.handle, ALC_CONNECTED, 1, &connected);
    return connected;
}

/* Returns true if the device was lost, and false on quitting. */
static bool play(ce_audio *audio, cei_device device) {
    alcSetThreadContext(device.context);
    cei_mixer_attach(audio, device);
    bool goes_on = true;
    while (goes_on && is_connected(device))
        goes_on = rest(audio, cei_mixer_update(audio) ? BUSY_PAUSE_NS : IDLE_PAUSE_NS, true);

    const int64_t end_ns = ce_time_now() + FADE_OUT_LIMIT_NS;
    while (is_connected(device) && cei_mixer_update(audio) && ce_time_now() < end_ns)
        ce_time_sleep(BUSY_PAUSE_NS);
    cei_mixer_detach(audio);
    alcSetThreadContext(NULL);
    return goes_on;
}

typedef enum outcome {
    NO_DEVICE,
    DEVICE_LOST,
    QUITTING
} outcome;

static outcome use_device(ce_audio *audio) {
    cei_keeper *keeper = cei_keeper_start(audio->mixer->channel_count);
    if (!keeper) return NO_DEVICE;
    cei_device device;
    cei_keeper_stage stage;
    do stage = cei_keeper_poll(keeper, &device);
    while (stage == CEI_KEEPER_OPENING && rest(audio, BUSY_PAUSE_NS, false));

    outcome result = stage == CEI_KEEPER_DONE ? NO_DEVICE : QUITTING;
    if (stage == CEI_KEEPER_OPEN && play(audio, device)) result = DEVICE_LOST;
    if (!cei_keeper_dismiss(keeper))
        ce_log(&audio->logger, CE_LOG_WARNING,
               "the sound device does not answer, and is left open");
    return result;
}

void cei_speaker_run(void *self) {
    ce_audio *audio = self;
    outcome result = use_device(audio);
    /* It does not look again: ALSA prints a screen of complaints at each try. */
    if (result == NO_DEVICE)
        ce_log(&audio->logger, CE_LOG_WARNING, "there is no sound device, so the game is silent");
    if (result != DEVICE_LOST) return;

    /* A device that is lost again as soon as it opens is not news. */
    bool is_news = true;
    for (int64_t pause_ns = FIRST_RETRY_NS; result != QUITTING;) {
        if (is_news)
            ce_log(&audio->logger, CE_LOG_WARNING,
                   "the sound device was lost, so the game is silent until one opens");
        if (!rest(audio, pause_ns, false)) return;
        const int64_t start_ns = ce_time_now();
        result = use_device(audio);
        is_news = result == DEVICE_LOST && ce_time_now() - start_ns > LAST_RETRY_NS;
        if (pause_ns < LAST_RETRY_NS) pause_ns *= 2;
        if (is_news) pause_ns = FIRST_RETRY_NS;
    }
}
