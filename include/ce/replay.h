/** @file
 * Recording a run, and replaying it with the same outcome. To turn these on, set `record_path` or
 * `replay_path` in ce_context_desc.
 *
 * Input, time, the view, the seed, the clipboard and the bindings are recorded automatically.
 * Anything else that a game learns from outside must go through the functions in this header. In a
 * normal run they simply do the work. Their `name` argument identifies the request, such as "save
 * 1", and must be the same on every machine. */
#ifndef CE_REPLAY_H
#define CE_REPLAY_H

#include <ce/file.h>
#include <ce/runtime.h>
#include <ce/task.h>

CE_EXTERN_C_BEGIN

/** The maximum size of a recording, in bytes. A recording that reaches it ends there, and the game
 * carries on. */
#define CE_RECORDING_LIMIT (1 << 30)

/** Returns the number to seed the game's random generators with. In a replay, this is the recorded
 * seed. Callable from any thread. */
uint64_t ce_context_get_seed(const ce_context *context);

/** Returns true if input comes from a recording, in which case the game must not change anything
 * outside itself. The answer stays the same for the context's whole life. Callable from any
 * thread. */
bool ce_context_is_replay(const ce_context *context);

/** Returns true if the run is being recorded. The answer stays the same for the context's whole
 * life. Callable from any thread. */
bool ce_context_is_recording(const ce_context *context);

/** A callback that fills `bytes`, which starts zeroed, in the way that ce_file_read() does. If the
 * callback fails, the bytes are freed. */
typedef ce_result (*ce_read_function)(void *self, ce_context *context, ce_bytes *bytes);

/** Calls `read`, and records its bytes or its failure. A replay returns the recorded outcome
 * without calling `read`. Free `bytes` with ce_bytes_free(). Callable from any thread.
 *
 * A replay fails if the reads on the simulation thread differ from those that were recorded for the
 * same tick. Other threads receive the recorded results for each name in order, and then
 * CE_ERROR_NOT_FOUND. */
ce_result ce_replay_read(ce_context *context, const char *name, ce_read_function read, void *self,
                         ce_bytes *bytes);

/** Calls ce_file_read() through ce_replay_read(). */
ce_result ce_replay_read_file(ce_context *context, const char *name, const char *path, size_t limit,
                              ce_bytes *bytes);

/** Calls `write`, and records its result. A replay never calls `write`. It returns the recorded
 * result, which is matched in the same way as for a read, or CE_OK if none was recorded. Callable
 * from any thread. */
ce_result ce_replay_write(ce_context *context, const char *name,
                          ce_result (*write)(void *self, ce_context *context), void *self);

/** Calls ce_file_write() through ce_replay_write(). */
ce_result ce_replay_write_file(ce_context *context, const char *name, const char *path,
                               const void *data, size_t size);

/** Records the plain value at `data`, or in a replay overwrites it with the recorded value. Use it
 * for something that you read in many ticks, such as a clock. It does not allocate memory. Call it
 * from `update` or a step service. */
ce_result ce_replay_value(ce_tick *tick, const char *name, void *data, size_t size);

/** Makes background work appear to finish on the same tick in a replay as in the recording. Call it
 * on each tick until it sets `publish` to true, and only then let the game see the outcome.
 * Normally `publish` equals `ready`. In a replay, it is true on the tick on which it was true in
 * the recording, and you must then wait for the work if it is not ready yet. Pieces of work that
 * are pending at the same time need different names. Call it from `update` or a step service. */
ce_result ce_replay_gate(ce_tick *tick, const char *name, bool ready, bool *publish);

/** Works like ce_replay_gate() for a task, and does any waiting for you. Once `finished` is true,
 * ce_task_wait() returns the task's result at once. */
ce_result ce_replay_poll_task(ce_tick *tick, const char *name, ce_task task, bool *finished);

/** Adds some of the game's state to this tick's hash. A replay fails at the first tick whose hash
 * differs from the recorded one, and names that tick. Leave out pointers, handles and padding. It
 * does nothing in a run that is neither recorded nor replayed. Call it from `update` or a step
 * service. */
void ce_tick_hash(ce_tick *tick, const void *data, size_t size);

CE_EXTERN_C_END

#endif
