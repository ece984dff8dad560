#include "runtime/frames.h"

void cei_frames_init(cei_frames *frames, cei_run *run) {
    frames->run = run;
    frames->slots.count = run->concurrent ? CEI_SLOT_COUNT : 1;
    ce_mutex_init(&frames->mutex);
    for (size_t i = 0; i < CEI_SLOT_COUNT; i++)
        cei_frame_init(&frames->prepared[i].frame, &run->context->render.tools, false);
}

void cei_frames_deinit(cei_frames *frames) {
    for (size_t i = 0; i < CEI_SLOT_COUNT; i++) cei_frame_deinit(&frames->prepared[i].frame);
    ce_mutex_deinit(&frames->mutex);
}

bool cei_frames_has(cei_frames *frames, cei_slot_state state) {
    ce_mutex_lock(&frames->mutex);
    const int slot = cei_slots_find(&frames->slots, state);
    ce_mutex_unlock(&frames->mutex);
    return slot != CEI_NO_SLOT;
}

ce_view cei_frames_get_newest_view(cei_frames *frames) {
    ce_mutex_lock(&frames->mutex);
    const ce_view view = frames->newest_view;
    ce_mutex_unlock(&frames->mutex);
    return view;
}

static cei_prepared *claim(cei_frames *frames, int (*choose)(cei_slots *)) {
    ce_mutex_lock(&frames->mutex);
    const int slot = choose(&frames->slots);
    ce_mutex_unlock(&frames->mutex);
    return slot == CEI_NO_SLOT ? NULL : &frames->prepared[slot];
}

static void hand_back(cei_frames *frames, const cei_prepared *prepared,
                      void (*give)(cei_slots *, int)) {
    ce_mutex_lock(&frames->mutex);
    give(&frames->slots, (int)(prepared - frames->prepared));
    ce_mutex_unlock(&frames->mutex);
}

cei_prepared *cei_frames_acquire(cei_frames *frames) {
    return claim(frames, cei_slots_acquire);
}

/* Playback of an interpolated frame is smooth only if it gets the newest step. While platform waits
 * for vsync it recycles nothing, so with more than two steps to a refresh the newest would find no
 * slot. The writer therefore takes back a frame that it supersedes, which the GPU has never seen.
 */
void cei_frames_publish(cei_frames *frames, cei_prepared *written) {
    cei_run *run = frames->run;
    const cei_frame *frame = &written->frame;
    ce_stats counts = {.frames_published = 1,
                       .graphs_compiled = frame->plan.is_new,
                       .sprites = frame->sprites,
                       .draws_skipped = frame->skipped};
    for (size_t i = 0; i < CE_BREAK_COUNT; i++) counts.batch_breaks[i] = frame->tally.breaks[i];
    cei_resources_note_frame(&run->context->resources, frame->serial);
    ce_mutex_lock(&frames->mutex);
    frames->newest_view = frame->writing.view;
    const int reclaimed = frame->moves ? cei_slots_reclaim(&frames->slots) : CEI_NO_SLOT;
    counts.frames_superseded =
        cei_slots_publish(&frames->slots, (int)(written - frames->prepared)) ||
        reclaimed != CEI_NO_SLOT;
    cei_profiler_count(&run->profiler, &counts); /* Before platform can count it as shown. */
    ce_mutex_unlock(&frames->mutex);
    if (run->concurrent) cei_run_wake(run, CE_OWNER_PLATFORM);
    if (reclaimed == CEI_NO_SLOT) return;
    cei_frame_recycle(&frames->prepared[reclaimed].frame, 0);
    hand_back(frames, &frames->prepared[reclaimed], cei_slots_end_recycling);
}

void cei_frames_abandon(cei_frames *frames, cei_prepared *written) {
    hand_back(frames, written, cei_slots_abandon);
}

cei_prepared *cei_frames_take(cei_frames *frames) {
    return claim(frames, cei_slots_take);
}

void cei_frames_drop(cei_frames *frames) {
    ce_mutex_lock(&frames->mutex);
    cei_slots_drop(&frames->slots);
    ce_mutex_unlock(&frames->mutex);
}

void cei_frames_recycle(cei_frames *frames, uint64_t draws, ce_gpu_progress progress) {
    cei_blocks *blocks = &frames->run->context->render.tools.blocks;
    cei_blocks_collect(blocks, progress);
    /* The bound keeps a worker that publishes without rest from holding platform here. */
    for (int i = 0; i < CEI_SLOT_COUNT; i++) {
        cei_prepared *retired = claim(frames, cei_slots_begin_recycling);
        if (!retired) return;
        cei_frame_recycle(&retired->frame, draws);
        cei_blocks_collect(blocks, progress);
        hand_back(frames, retired, cei_slots_end_recycling);
        /* It may be waiting for a slot for the final picture. */
        if (frames->run->stopping) cei_run_wake(frames->run, CE_OWNER_SIMULATION);
    }
}

void cei_frames_recycle_all(cei_frames *frames) {
    for (size_t i = 0; i < CEI_SLOT_COUNT; i++)
        cei_frame_recycle(&frames->prepared[i].frame, UINT64_MAX);
}
