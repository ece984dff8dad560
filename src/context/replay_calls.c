/* The calls of ce/replay.h. */
#include "base/check.h"
#include "context/context.h"

#include <string.h>

_Static_assert(CE_RECORDING_LIMIT == CEI_RECORDING_LIMIT, "the header tells the limit");

/* A read or a write that is made within another is part of that one, which a replay skips whole. */
static _Thread_local int depth;

uint64_t ce_context_get_seed(const ce_context *context) {
    return context ? context->desc.seed : 0;
}

bool ce_context_is_replay(const ce_context *context) {
    return context && context->replay.plays;
}

bool ce_context_is_recording(const ce_context *context) {
    return context && context->replay.writer;
}

static ce_result recall(ce_context *context, cei_record_kind kind, const char *name,
                        cei_slice *content) {
    return cei_replay_recall(&context->replay, ce_is_owner(context, CE_OWNER_SIMULATION), kind,
                             name, content);
}

/* Returns `result`, with its message. */
static ce_result record(ce_context *context, cei_record_kind kind, const char *name,
                        ce_result result, cei_slice content) {
    if (!context->replay.writer || depth > 0) return result;
    return cei_replay_keep(&context->replay, ce_is_owner(context, CE_OWNER_SIMULATION), kind, name,
                           result, content);
}

static ce_result recall_bytes(ce_context *context, const char *name, ce_bytes *bytes) {
    cei_slice content = {(const uint8_t *)"", 0};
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

ce_result ce_replay_value(ce_tick *tick, const char *name, void *data, size_t size) {
    CEI_REQUIRE(tick);
    CEI_REQUIRE(name);
    CEI_REQUIRE(data);
    ce_context *context = tick->context;
    if (!ce_is_owner(context, CE_OWNER_SIMULATION))
        return ce_fail(CE_ERROR_THREAD, "only simulation may read '%s'", name);
    cei_slice content = {data, size};
    if (!context->replay.plays) return record(context, CEI_RECORD_READ, name, CE_OK, content);
    CE_TRY(recall(context, CEI_RECORD_READ, name, &content));
    if (content.size != size)
        return cei_replay_differs(&context->replay,
                                  (cei_slice){(const uint8_t *)name, strlen(name)},
                                  "had another size then");
    memcpy(data, content.start, size);
    return CE_OK;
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
                   ? cei_replay_take_note(&context->replay, true, CEI_RECORD_GATE, name) != NULL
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
    if (tick && data) cei_replay_hash(&tick->context->replay, data, size);
}
