#include "replay/replay.h"

#include <ce/clock.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

ce_result cei_replay_open(cei_replay *replay, const ce_allocator *allocator, const char *path) {
    CE_TRY(ce_file_read(allocator, path, CEI_RECORDING_LIMIT, &replay->file));
    const cei_slice file = {replay->file.data, replay->file.size};
    const ce_result result = cei_reader_open(&replay->reader, allocator, file);
    if (result != CE_OK) return ce_fail(result, "cannot replay '%s': %s", path, ce_error_message());
    ce_mutex_init(&replay->mutex);
    replay->plays = true;
    return CE_OK;
}

ce_result cei_replay_record(cei_replay *replay, const ce_allocator *allocator,
                            const ce_logger *logger, const char *path, bool manual_clock,
                            cei_start start) {
    /* On a manual clock no frame can be late, so the tick that crashes is worth a longer wait. */
    const int64_t patience_ns = (manual_clock ? 200 : 1) * CE_MILLISECOND;
    CE_TRY(cei_writer_create(allocator, logger, path, patience_ns, &replay->writer));
    cei_writer_add(replay->writer, &(cei_record){CEI_RECORD_START, .start = start});
    return CE_OK;
}

void cei_replay_deinit(cei_replay *replay) {
    cei_writer_destroy(replay->writer);
    cei_reader_close(&replay->reader);
    ce_bytes_free(&replay->file);
    if (replay->plays) ce_mutex_deinit(&replay->mutex);
}

void cei_replay_add(cei_replay *replay, const cei_record *record) {
    if (replay->writer) cei_writer_add(replay->writer, record);
}

void cei_replay_commit(cei_replay *replay) {
    if (replay->writer) cei_writer_commit(replay->writer);
}

ce_result cei_replay_differs(cei_replay *replay, cei_slice name, const char *what) {
    if (replay->difference.result != CE_OK) return cei_error_raise(&replay->difference);
    char when[48] = "before tick 0";
    if (replay->ticks > 0) snprintf(when, sizeof when, "at tick %" PRIu64, replay->ticks - 1);
    const bool named = name.size > 0;
    ce_fail(CE_ERROR_STATE, "the run differs from the recording %s: %s%.*s%s%s", when,
            named ? "'" : "", (int)name.size, named ? (const char *)name.start : "",
            named ? "' " : "", what);
    cei_error_capture(&replay->difference, CE_ERROR_STATE);
    return CE_ERROR_STATE;
}

void cei_replay_note_quit(cei_replay *replay) {
    if (replay->plays && replay->ticks < replay->reader.tick_count)
        cei_replay_differs(replay, (cei_slice){0}, "the game quits now, and went on then");
}

static cei_slice slice_of(const char *text) {
    return (cei_slice){(const uint8_t *)text, strlen(text)};
}

ce_result cei_replay_keep(cei_replay *replay, bool pinned, cei_record_kind kind, const char *name,
                          ce_result result, cei_slice content) {
    cei_writer *writer = replay->writer;
    if (!writer) return result;
    cei_error error = {0};
    if (result != CE_OK) cei_error_capture(&error, result);
    const cei_note note = {pinned, slice_of(name), result,
                           result == CE_OK ? content : slice_of(error.message)};
    cei_writer_add(writer, &(cei_record){kind, .note = note});
    if (kind == CEI_RECORD_READ) {
        cei_writer_commit(writer);
    } else {
        cei_writer_send(writer);
    }
    return cei_error_raise(&error);
}

const cei_note *cei_replay_take_note(cei_replay *replay, bool pinned, cei_record_kind kind,
                                     const char *name) {
    ce_mutex_lock(&replay->mutex);
    const cei_note *note =
        cei_reader_take_note(&replay->reader, pinned ? replay->ticks : CEI_UNPINNED, kind, name);
    ce_mutex_unlock(&replay->mutex);
    return note;
}

/* A replay that is stopped early, or whose last tick was cut, cleans up as its recording never did.
 */
static bool may_lack_notes(const cei_replay *replay) {
    return replay->stopping || (replay->reader.cut && replay->ticks == replay->reader.tick_count);
}

ce_result cei_replay_recall(cei_replay *replay, bool pinned, cei_record_kind kind, const char *name,
                            cei_slice *content) {
    const cei_note *note = cei_replay_take_note(replay, pinned, kind, name);
    if (!note && pinned && !may_lack_notes(replay))
        return cei_replay_differs(replay, slice_of(name), "was not asked for then");
    if (!note && kind == CEI_RECORD_WRITE) return CE_OK;
    if (!note) return ce_fail(CE_ERROR_NOT_FOUND, "the recording has no read of '%s' here", name);
    *content = note->content;
    if (note->result == CE_OK) return CE_OK;
    return ce_fail(note->result, "%.*s", (int)content->size, (const char *)content->start);
}

ce_result cei_replay_begin_tick(cei_replay *replay) {
    ce_mutex_lock(&replay->mutex);
    const cei_filed_note *left = cei_reader_find_left_over(&replay->reader, replay->ticks);
    ce_mutex_unlock(&replay->mutex);
    if (left) cei_replay_differs(replay, left->note.name, "was asked for then, and is not now");
    if (replay->difference.result != CE_OK) return cei_error_raise(&replay->difference);
    cei_reader_pass(&replay->reader);
    replay->ticks++;
    return CE_OK;
}

void cei_replay_hash(cei_replay *replay, const void *data, size_t size) {
    if (!replay->plays && !replay->writer) return;
    replay->hash = (uint32_t)crc32_z(replay->hash, data, size);
    replay->hashed = true;
}

ce_result cei_replay_end_tick(cei_replay *replay) {
    if (replay->hashed)
        cei_replay_add(replay, &(cei_record){CEI_RECORD_HASH, .hash = replay->hash});
    const cei_record next = replay->plays ? cei_reader_peek(&replay->reader) : (cei_record){0};
    if (next.kind == CEI_RECORD_HASH) {
        cei_reader_pass(&replay->reader);
        if (replay->hashed && next.hash != replay->hash)
            cei_replay_differs(replay, (cei_slice){0}, "the state has another hash");
    }
    replay->hashed = false;
    replay->hash = 0;
    return replay->difference.result == CE_OK ? CE_OK : cei_error_raise(&replay->difference);
}
