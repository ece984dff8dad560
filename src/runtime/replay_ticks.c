/* What a run puts in its recording, and what a replay puts in the place of the clock, the window
 * and the input. */
#include "runtime/runtime.h"

#include <inttypes.h>

/* A replay that is further behind than this, or than so many ticks, slows down. */
#define LONGEST_LAG_NS (100 * CE_MILLISECOND)
#define MOST_TICKS 1024

/* How long dispatched work may be late while no job is running that could send it. */
#define PATIENCE_NS (10 * CE_SECOND)

static cei_replay *replay_of(const ce_runtime *runtime) {
    return &runtime->context->replay;
}

void cei_replay_configure(ce_runtime *runtime) {
    const cei_replay *replay = replay_of(runtime);
    ce_timing_desc *timing = &runtime->desc.timing;
    if (!replay->plays) return;
    timing->mode = replay->reader.timing.fixed ? CE_TIMING_FIXED : CE_TIMING_VARIABLE;
    timing->step_ns = replay->reader.timing.step_ns;
    timing->pacing = CE_PACING_INTERVAL;
}

static void set_view(ce_runtime *runtime, const ce_view *view) {
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.replayed_view = *view;
    ce_mutex_unlock(&runtime->mutex);
}

void cei_replay_take_first_view(ce_runtime *runtime) {
    if (replay_of(runtime)->plays) set_view(runtime, &replay_of(runtime)->reader.first_view);
}

/* The next record that is no view. A view counts from the next tick on. */
static cei_record next_step(ce_runtime *runtime) {
    cei_reader *reader = &replay_of(runtime)->reader;
    for (;; cei_reader_pass(reader)) {
        const cei_record record = cei_reader_peek(reader);
        if (record.kind != CEI_RECORD_VIEW) return record;
        set_view(runtime, &record.view);
    }
}

/* Makes the scheduler due when the next tick's time has passed, and at once for anything else. */
static void schedule(ce_runtime *runtime) {
    const cei_record next = cei_reader_peek(&replay_of(runtime)->reader);
    runtime->simulation.scheduler.timing =
        (ce_timing_desc){.mode = CE_TIMING_FIXED,
                         .step_ns = next.kind == CEI_RECORD_TICK ? next.tick.moment.delta_ns : 0};
}

void cei_replay_start(ce_runtime *runtime) {
    cei_writer *writer = replay_of(runtime)->writer;
    if (!writer || runtime->stopping) return;
    const cei_recorded_timing timing = {runtime->desc.timing.mode == CE_TIMING_FIXED,
                                        runtime->desc.timing.step_ns};
    cei_writer_add(writer, &(cei_record){CEI_RECORD_TIMING, .timing = timing});
    cei_replay_note_view(runtime);
    cei_runtime_check(runtime, CE_PHASE_RECORDING, cei_writer_start(writer));
}

void cei_replay_start_clock(ce_runtime *runtime) {
    const cei_replay *replay = replay_of(runtime);
    if (!replay->plays) return;
    schedule(runtime);
    if (replay->reader.cut)
        ce_log(&runtime->context->desc.logger, CE_LOG_WARNING,
               "the recording was cut short, and plays for %" PRIu64 " ticks",
               replay->reader.tick_count);
}

void cei_replay_stop(ce_runtime *runtime) {
    cei_writer *writer = replay_of(runtime)->writer;
    if (writer) cei_runtime_check(runtime, CE_PHASE_RECORDING, cei_writer_stop(writer));
}

static void note_work(void *writer, cei_sender sender) {
    cei_writer_add(writer, &(cei_record){CEI_RECORD_WORK, .sender = sender});
    cei_writer_send(writer);
}

void cei_replay_serve_live(ce_runtime *runtime) {
    cei_writer *writer = replay_of(runtime)->writer;
    cei_hub_serve_telling(runtime->context->hub, CE_OWNER_SIMULATION, writer ? note_work : NULL,
                          writer);
}

void cei_replay_note_view(ce_runtime *runtime) {
    cei_writer *writer = replay_of(runtime)->writer;
    if (writer)
        cei_writer_add(writer, &(cei_record){CEI_RECORD_VIEW, .view = runtime->simulation.view});
}

void cei_replay_note_tick(ce_runtime *runtime, const cei_moment *moment) {
    cei_writer *writer = replay_of(runtime)->writer;
    const cei_events *events = &runtime->context->backlog.taken;
    if (!writer) return;
    cei_writer_add(writer, &(cei_record){CEI_RECORD_TICK, .tick = {.moment = *moment,
                                                                   .event_count = events->count,
                                                                   .events = events->items}});
    cei_writer_commit(writer);
}

void cei_replay_commit(ce_runtime *runtime) {
    if (replay_of(runtime)->writer) cei_writer_commit(replay_of(runtime)->writer);
}

/* Returns whether the replay is still true to its recording. */
static bool check(ce_runtime *runtime) {
    return !cei_runtime_has_failed(runtime) &&
           cei_runtime_check(runtime, CE_PHASE_REPLAY,
                             cei_error_raise(&replay_of(runtime)->difference));
}

static void check_all_was_asked_for(cei_replay *replay) {
    ce_mutex_lock(&replay->mutex);
    const cei_filed_note *left = cei_reader_find_left_over(&replay->reader, replay->ticks);
    ce_mutex_unlock(&replay->mutex);
    if (left) cei_replay_differs(replay, left->note.name, "was asked for then, and is not now");
}

void cei_replay_end_tick(ce_runtime *runtime) {
    cei_replay *replay = replay_of(runtime);
    if (replay->writer && replay->hashed)
        cei_writer_add(replay->writer, &(cei_record){CEI_RECORD_HASH, .hash = replay->hash});
    if (replay->plays) {
        const cei_record next = cei_reader_peek(&replay->reader);
        if (next.kind == CEI_RECORD_HASH) cei_reader_pass(&replay->reader);
        if (next.kind == CEI_RECORD_HASH && replay->hashed && next.hash != replay->hash)
            cei_replay_differs(replay, (cei_slice){0}, "the state has another hash");
        check(runtime);
    }
    replay->hashed = false;
    replay->hash = 0;
}

/* Returns whether the work had come. If not, the loop turns on, since it may need platform. */
static bool run_work(ce_runtime *runtime, cei_sender sender) {
    cei_replay *replay = replay_of(runtime);
    cei_hub *hub = runtime->context->hub;
    if (cei_hub_serve_one(hub, CE_OWNER_SIMULATION, sender)) {
        cei_reader_pass(&replay->reader);
        replay->late_since_ns = 0;
        return true;
    }
    const int64_t now = ce_time_now();
    if (replay->late_since_ns == 0 || cei_hub_has_jobs(hub)) replay->late_since_ns = now;
    if (sender == CEI_SENDER_SIMULATION || now - replay->late_since_ns > PATIENCE_NS)
        cei_replay_differs(replay, (cei_slice){0},
                           "work was dispatched to simulation then, and none comes now");
    if (check(runtime)) ce_time_sleep(CE_MILLISECOND);
    return false;
}

/* Live events are still taken, or polling would pause and the window could not be closed. */
static ce_result substitute_events(cei_backlog *backlog, const cei_record *record) {
    cei_backlog_take(backlog);
    CE_TRY(CE_RESERVE(backlog->allocator, &backlog->taken, record->tick.event_count));
    cei_slice packed = record->tick.packed;
    backlog->taken.count = record->tick.event_count;
    for (size_t i = 0; i < backlog->taken.count; i++)
        backlog->taken.items[i] = cei_event_unpack(&packed);
    return CE_OK;
}

static bool run_tick(ce_runtime *runtime, const cei_record *record) {
    cei_replay *replay = replay_of(runtime);
    check_all_was_asked_for(replay);
    if (!check(runtime) ||
        !cei_runtime_check(runtime, CE_PHASE_REPLAY,
                           substitute_events(&runtime->context->backlog, record)))
        return false;
    cei_reader_pass(&replay->reader);
    replay->ticks++;
    runtime->simulation.times.input_ns = runtime->polled_ns;
    cei_simulation_update(runtime, record->tick.moment);
    return true;
}

/* The manual clock has one tick a step, however long that tick was. */
bool cei_replay_advance(ce_runtime *runtime, int64_t now) {
    cei_scheduler *scheduler = &runtime->simulation.scheduler;
    int count = 0;
    while (!runtime->stopping) {
        const cei_record next = next_step(runtime);
        if (next.kind == CEI_RECORD_END) {
            replay_of(runtime)->ended = check(runtime);
            ce_runtime_stop(runtime);
        } else if (count == (runtime->manual ? 1 : MOST_TICKS)) {
            break;
        } else if (next.kind == CEI_RECORD_WORK) {
            if (!run_work(runtime, next.sender)) break;
        } else {
            const int64_t due = scheduler->state_ns + next.tick.moment.delta_ns;
            if ((!runtime->manual && due > now) || !run_tick(runtime, &next)) break;
            const int64_t earliest = now - LONGEST_LAG_NS;
            scheduler->state_ns = runtime->manual ? now : due > earliest ? due : earliest;
            count++;
        }
    }
    schedule(runtime);
    return count > 0;
}
