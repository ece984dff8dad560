#include "keeper.h"

#include "device.h"

#define PATIENCE_NS (2 * CE_SECOND)
#define LOOK_AROUND_NS (2 * CE_SECOND)

/* The way from the device's thread to the mixer. */
typedef enum gate_state {
    GATE_OPEN,
    GATE_IN_USE,
    GATE_SHUT
} gate_state;

/* It may outlive the context and its allocator, so its memory is the C library's. */
struct cei_keeper {
    ce_thread thread;
    cei_mixer *mixer;
    atomic_int gate;
    _Atomic int64_t frames;

    ce_mutex mutex;
    ce_condition changed;
    cei_keeper_stage stage;
    int64_t delay_ns;
    bool dismissed, left_behind;
};

static bool leave_open_state(cei_keeper *keeper, gate_state next) {
    int expected = GATE_OPEN;
    return atomic_compare_exchange_strong(&keeper->gate, &expected, (int)next);
}

static void fill(void *self, float *samples, size_t frame_count) {
    cei_keeper *keeper = self;
    if (!leave_open_state(keeper, GATE_IN_USE)) return;
    cei_mixer_render(keeper->mixer, samples, frame_count);
    cei_mixer_note_time(keeper->mixer);
    keeper->frames += (int64_t)frame_count;
    keeper->gate = GATE_OPEN;
}

void cei_keeper_mute(cei_keeper *keeper) {
    while (!leave_open_state(keeper, GATE_SHUT)) ce_time_sleep(CE_MILLISECOND / 10);
}

static void free_keeper(cei_keeper *keeper) {
    ce_condition_deinit(&keeper->changed);
    ce_mutex_deinit(&keeper->mutex);
    ce_free(NULL, keeper);
}

static void wait_for_dismissal(cei_keeper *keeper, const cei_device *device) {
    ce_mutex_lock(&keeper->mutex);
    keeper->delay_ns = cei_device_get_delay_ns(device);
    keeper->stage = CEI_KEEPER_OPEN;
    while (!keeper->dismissed) {
        if (ce_condition_wait(&keeper->changed, &keeper->mutex, LOOK_AROUND_NS)) continue;
        ce_mutex_unlock(&keeper->mutex);
        const bool is_superseded = cei_device_is_superseded(device);
        ce_mutex_lock(&keeper->mutex);
        if (is_superseded) keeper->stage = CEI_KEEPER_SUPERSEDED;
    }
    ce_mutex_unlock(&keeper->mutex);
}

static void keep(void *self) {
    cei_keeper *keeper = self;
    cei_device *device = cei_device_open(CEI_MIX_RATE, fill, keeper);
    if (device) {
        wait_for_dismissal(keeper, device);
        cei_device_close(device);
    }
    ce_mutex_lock(&keeper->mutex);
    keeper->stage = CEI_KEEPER_DONE;
    const bool left_behind = keeper->left_behind;
    ce_condition_broadcast(&keeper->changed);
    ce_mutex_unlock(&keeper->mutex);
    if (left_behind) free_keeper(keeper);
}

cei_keeper *cei_keeper_start(cei_mixer *mixer) {
    cei_keeper *keeper = ce_allocate(NULL, sizeof *keeper);
    if (!keeper) return NULL;
    keeper->mixer = mixer;
    ce_mutex_init(&keeper->mutex);
    ce_condition_init(&keeper->changed);
    if (ce_thread_start(&keeper->thread, "ce audio device", keep, keeper) == CE_OK) return keeper;
    free_keeper(keeper);
    return NULL;
}

cei_keeper_status cei_keeper_poll(cei_keeper *keeper) {
    ce_mutex_lock(&keeper->mutex);
    const cei_keeper_status status = {keeper->stage, keeper->delay_ns, keeper->frames};
    ce_mutex_unlock(&keeper->mutex);
    return status;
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
