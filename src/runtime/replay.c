#include "runtime/runtime.h"

#include "base/check.h"
#include "os/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

_Static_assert(CE_RECORDING_LIMIT == CEI_RECORDING_LIMIT, "the header tells the limit");

/* A read or a write that is made within another is part of that one, which a replay skips whole. */
static _Thread_local int depth;

static ce_result open_replay(cei_replay *replay, ce_context_desc *desc) {
    CE_TRY(ce_file_read(&desc->allocator, desc->replay_path, CE_RECORDING_LIMIT, &replay->file));
    const cei_slice file = {replay->file.data, replay->file.size};
    const ce_result result = cei_reader_open(&replay->reader, &desc->allocator, file);
    if (result != CE_OK)
        return ce_fail(result, "cannot replay '%s': %s", desc->replay_path, ce_error_message());
    ce_mutex_init(&replay->mutex);
    replay->plays = true;
    desc->seed = replay->reader.start.seed;
    desc->width = replay->reader.start.width;
    desc->height = replay->reader.start.height;
    return CE_OK;
}

/* One that is picked is above zero and fits --seed. */
static ce_result pick_seed(ce_context_desc *desc) {
    if (!desc->clock.advance) CE_TRY(cei_system_random(&desc->seed));
    desc->seed = desc->seed % INT64_MAX + 1;
    return CE_OK;
}

static ce_result open_recording(cei_replay *replay, const ce_context_desc *desc) {
    /* On a manual clock no frame can be late, so the tick that crashes is worth a longer wait. */
    const int64_t patience_ns = (desc->clock.advance ? 200 : 1) * CE_MILLISECOND;
    CE_TRY(cei_writer_create(&desc->allocator, &desc->logger, desc->record_path, patience_ns,
                             &replay->writer));
    cei_writer_add(replay->writer, &(cei_record){CEI_RECORD_START,
                                                 .start = {desc->seed, desc->width, desc->height}});
    return CE_OK;
}

ce_result cei_replay_init(cei_replay *replay, ce_context_desc *desc) {
    if (desc->record_path && desc->replay_path)
        return ce_fail(CE_ERROR_ARGUMENT, "a context takes record_path or replay_path, not both");
    const char *path = desc->record_path ? desc->record_path : desc->replay_path;
    if (path && !path[0]) return ce_fail(CE_ERROR_ARGUMENT, "the path of the recording is empty");
    if (desc->replay_path) CE_TRY(open_replay(replay, desc));
    if (!replay->plays && desc->seed == 0) CE_TRY(pick_seed(desc));
    if (desc->record_path) CE_TRY(open_recording(replay, desc));
    desc->record_path = desc->replay_path = NULL;
    return CE_OK;
}

void cei_replay_deinit(cei_replay *replay) {
    cei_writer_destroy(replay->writer);
    cei_reader_close(&replay->reader);
    ce_bytes_free(&replay->file);
    if (replay->plays) ce_mutex_deinit(&replay->mutex);
}

uint64_t ce_context_get_seed(const ce_context *context) {
    return context ? context->desc.seed : 0;
}

bool ce_context_is_replay(const ce_context *context) {
    return context && context->replay.plays;
}

bool ce_context_is_recording(const ce_context *context) {
    return context && context->replay.writer;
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

static const cei_note *take_note(cei_replay *replay, bool pinned, cei_record_kind kind,
                                 const char *name) {
    ce_mutex_lock(&replay->mutex);
    const cei_note *note =
        cei_reader_take_note(&replay->reader, pinned ? replay->ticks : CEI_UNPINNED, kind, name);
    ce_mutex_unlock(&replay->mutex);
    return note;
}

/* A replay that is stopped early, or whose last tick was cut, cleans up as its recording never did.
 */
static bool may_lack_notes(const ce_context *context) {
    const cei_replay *replay = &context->replay;
    return context->runtime->stopping ||
           (replay->reader.cut && replay->ticks == replay->reader.tick_count);
}

/* The recorded result of a read or a write. */
static ce_result recall(ce_context *context, cei_record_kind kind, const char *name,
                        cei_slice *content) {
    const bool pinned = ce_is_owner(context, CE_OWNER_SIMULATION);
    const cei_note *note = take_note(&context->replay, pinned, kind, name);
    if (!note && pinned && !may_lack_notes(context))
        return cei_replay_differs(&context->replay, slice_of(name), "was not asked for then");
    if (!note && kind == CEI_RECORD_WRITE) return CE_OK;
    if (!note) return ce_fail(CE_ERROR_NOT_FOUND, "the recording has no read of '%s' here", name);
    *content = note->content;
    if (note->result == CE_OK) return CE_OK;
    return ce_fail(note->result, "%.*s", (int)content->size, (const char *)content->start);
}

/* Returns `result`, with its message. */
static ce_result record(ce_context *context, cei_record_kind kind, const char *name,
                        ce_result result, cei_slice content) {
    cei_writer *writer = context->replay.writer;
    if (!writer || depth > 0) return result;
    cei_error error = {0};
    if (result != CE_OK) cei_error_capture(&error, result);
    const cei_note note = {ce_is_owner(context, CE_OWNER_SIMULATION), slice_of(name), result,
                           result == CE_OK ? content : slice_of(error.message)};
    cei_writer_add(writer, &(cei_record){kind, .note = note});
    if (kind == CEI_RECORD_READ) {
        cei_writer_commit(writer);
    } else {
        cei_writer_send(writer);
    }
    return cei_error_raise(&error);
}

static ce_result recall_bytes(ce_context *context, const char *name, ce_bytes *bytes) {
    cei_slice content = slice_of("");
    CE_TRY(recall(context, CEI_RECORD_READ, name, &content));
    uint8_t *data = ce_allocate(&context->desc.allocator, content.size + 1);
    if (!data) return CE_ERROR_MEMORY;
    memcpy(data, content.start, content.size);
    *bytes = (ce_bytes){data, content.size, context->desc.allocator};
    return CE_OK;
}

ce_result ce_replay_read(ce_context *context, const char *name, ce_read_function read, void *self,
                         ce_bytes *bytes) {
    CEI_REQUIRE(bytes);
    *bytes = (ce_bytes){0};
    CEI_REQUIRE(context);
    CEI_REQUIRE(name);
    CEI_REQUIRE(read);
    if (context->replay.plays) return recall_bytes(context, name, bytes);
    cei_error_clear();
    depth++;
    const ce_result result = read(self, context, bytes);
    depth--;
    if (result != CE_OK) ce_bytes_free(bytes);
    return record(context, CEI_RECORD_READ, name, result, (cei_slice){bytes->data, bytes->size});
}

ce_result ce_replay_write(ce_context *context, const char *name,
                          ce_result (*write)(void *self, ce_context *context), void *self) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(name);
    CEI_REQUIRE(write);
    cei_slice nothing = {0};
    if (context->replay.plays) return recall(context, CEI_RECORD_WRITE, name, &nothing);
    cei_error_clear();
    depth++;
    const ce_result result = write(self, context);
    depth--;
    return record(context, CEI_RECORD_WRITE, name, result, nothing);
}

typedef struct file_request {
    const char *path;
    const void *data;
    size_t size; /* For a read, the limit. */
} file_request;

static ce_result read_file(void *self, ce_context *context, ce_bytes *bytes) {
    const file_request *request = self;
    return ce_file_read(&context->desc.allocator, request->path, request->size, bytes);
}

static ce_result write_file(void *self, ce_context *context) {
    (void)context;
    const file_request *request = self;
    return ce_file_write(request->path, request->data, request->size);
}

ce_result ce_replay_read_file(ce_context *context, const char *name, const char *path, size_t limit,
                              ce_bytes *bytes) {
    CE_TRY(ce_replay_read(context, name, read_file, &(file_request){path, NULL, limit}, bytes));
    const size_t size = bytes->size;
    if (size <= limit) return CE_OK;
    ce_bytes_free(bytes);
    return ce_fail(CE_ERROR_LIMIT, "the recording has %zu bytes for '%s', and the limit is %zu",
                   size, name, limit);
}

ce_result ce_replay_write_file(ce_context *context, const char *name, const char *path,
                               const void *data, size_t size) {
    return ce_replay_write(context, name, write_file, &(file_request){path, data, size});
}

ce_result ce_replay_gate(ce_tick *tick, const char *name, bool ready, bool *publish) {
    CEI_REQUIRE(publish);
    *publish = false;
    CEI_REQUIRE(tick);
    CEI_REQUIRE(name);
    ce_context *context = tick->context;
    if (!ce_is_owner(context, CE_OWNER_SIMULATION))
        return ce_fail(CE_ERROR_THREAD, "only simulation may ask whether to publish '%s'", name);
    *publish = context->replay.plays
                   ? take_note(&context->replay, true, CEI_RECORD_GATE, name) != NULL
                   : ready;
    return ready ? record(context, CEI_RECORD_GATE, name, CE_OK, (cei_slice){0}) : CE_OK;
}

static ce_result is_over(ce_context *context, ce_task task, bool *over) {
    ce_task_state state = CE_TASK_QUEUED;
    CE_TRY(ce_task_poll(context, task, &state));
    *over = state == CE_TASK_FINISHED || state == CE_TASK_CANCELLED;
    return CE_OK;
}

ce_result ce_replay_poll_task(ce_tick *tick, const char *name, ce_task task, bool *finished) {
    CEI_REQUIRE(finished);
    *finished = false;
    CEI_REQUIRE(tick);
    bool over = false;
    CE_TRY(is_over(tick->context, task, &over));
    CE_TRY(ce_replay_gate(tick, name, over, finished));
    if (!*finished || over) return CE_OK;
    /* The task's own failure is for the caller's wait. Only a wait that was refused is ours. */
    const ce_result waited = ce_task_wait(tick->context, task);
    CE_TRY(is_over(tick->context, task, finished));
    return *finished ? CE_OK : waited;
}

void ce_tick_hash(ce_tick *tick, const void *data, size_t size) {
    if (!tick || !data) return;
    cei_replay *replay = &tick->context->replay;
    if (!replay->plays && !replay->writer) return;
    replay->hash = (uint32_t)crc32_z(replay->hash, data, size);
    replay->hashed = true;
}
