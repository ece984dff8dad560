/** @file
 * Recording a run, and replaying it to the same outcome.
 *
 * `record_path` and `replay_path` of ce_context_desc turn these on. Input, time, the view, the
 * seed, the clipboard and the bindings need no code. Whatever else a game learns from outside goes
 * through the calls below, which in a plain run just do the work.
 *
 * A name says what is asked for, as "save 1" does, and must be the same on every machine. */
#ifndef CE_REPLAY_H
#define CE_REPLAY_H

#include <ce/file.h>
#include <ce/runtime.h>
#include <ce/task.h>

CE_EXTERN_C_BEGIN

/** The most bytes of a recording. One that reaches it ends there, and the game goes on. */
#define CE_RECORDING_LIMIT (1 << 30)

/** The number to seed the game's random generators with. A replay has its recording's. Any thread.
 */
uint64_t ce_context_get_seed(const ce_context *context);

/** Whether input comes from a recording, so that the game must change nothing outside itself. It
 * holds for the context's whole life. Any thread. */
bool ce_context_is_replay(const ce_context *context);

/** Whether the run is recorded. It holds for the context's whole life. Any thread. */
bool ce_context_is_recording(const ce_context *context);

/** Fills the zeroed `bytes` as ce_file_read() does. They are freed if it fails. */
typedef ce_result (*ce_read_function)(void *self, ce_context *context, ce_bytes *bytes);

/** Calls `read`, and records its bytes or its failure. A replay gives those, and does not call it.
 * Free `bytes` with ce_bytes_free().
 *
 * Any thread. A replay fails if simulation's reads differ from those recorded for the same tick.
 * Other threads get a name's results in their order, and then CE_ERROR_NOT_FOUND. */
ce_result ce_replay_read(ce_context *context, const char *name, ce_read_function read, void *self,
                         ce_bytes *bytes);

/** The same for ce_file_read(). */
ce_result ce_replay_read_file(ce_context *context, const char *name, const char *path, size_t limit,
                              ce_bytes *bytes);

/** Calls `write`, and records its result. A replay never calls it: it gives the recorded result,
 * matched as a read's is, and CE_OK if there is none. Any thread. */
ce_result ce_replay_write(ce_context *context, const char *name,
                          ce_result (*write)(void *self, ce_context *context), void *self);

/** The same for ce_file_write(). */
ce_result ce_replay_write_file(ce_context *context, const char *name, const char *path,
                               const void *data, size_t size);

/** For a reading that is taken in many ticks, such as a clock's: records the plain value at `data`,
 * and in a replay overwrites it with the recorded one. It allocates nothing. From `update` or a
 * step service. */
ce_result ce_replay_value(ce_tick *tick, const char *name, void *data, size_t size);

/** For what ends in the background. Ask on each tick until `publish` comes back true, and only then
 * let the game see the outcome. `publish` is `ready`, but in a replay it is true on the tick on
 * which it was recorded so: if the work is not `ready` by then, wait for it.
 *
 * What is pending at the same time needs different names. From `update` or a step service. */
ce_result ce_replay_gate(ce_tick *tick, const char *name, bool ready, bool *publish);

/** ce_replay_gate() for a task, with the waiting. Once it has `finished`, ce_task_wait() gives its
 * result at once. */
ce_result ce_replay_poll_task(ce_tick *tick, const char *name, ce_task task, bool *finished);

/** Adds bytes of the game's state to this tick's hash. A replay fails at the first tick whose hash
 * differs from the recorded one, and names it. Leave out pointers, handles and padding. It does
 * nothing in a plain run. From `update` or a step service. */
void ce_tick_hash(ce_tick *tick, const void *data, size_t size);

CE_EXTERN_C_END

#endif
