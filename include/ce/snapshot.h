/** @file
 * Snapshots put a game back to an earlier moment, for rewinding, checkpoints and rollback.
 *
 * A snapshot is of parts that you name once: a world, a scene, a map's instance, your own bytes. It
 * holds pointers and handles, so it is only for the process and the very objects that it was taken
 * of. It is no save file. Use it on the thread that may change its parts. */
#ifndef CE_SNAPSHOT_H
#define CE_SNAPSHOT_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_snapshot ce_snapshot;

/** From ce_snapshot_of_bytes(), or its like in a module. */
typedef struct ce_snapshot_part {
    const struct cei_snapshot_kind *kind;
    void *self;
    size_t size;
} ce_snapshot_part;

/** Memory of the game's, such as a struct with its handles and its ce_random. It is copied as it
 * is, so what it points to is not, and the snapshots themselves must be kept elsewhere. */
ce_snapshot_part ce_snapshot_of_bytes(void *bytes, size_t size);

/** Makes one that holds nothing yet. With a NULL `context` it uses the C library's heap. */
ce_result ce_snapshot_create(ce_context *context, const ce_snapshot_part *parts, size_t count,
                             ce_snapshot **snapshot);

/** Its context does this for one that is left. NULL does nothing. */
void ce_snapshot_destroy(ce_snapshot *snapshot);

/** Takes all the parts as they are now, in place of what it held. It keeps its memory from one time
 * to the next, and keeps alive the assets that they use. If memory runs out, it holds nothing. */
ce_result ce_snapshot_save(ce_snapshot *snapshot);

/** Puts all the parts back, as often as you like. The same calls then give the same states and
 * events as they did. Handles that were valid then are valid again, and those made since are stale.
 *
 * It is CE_ERROR_STATE if it holds nothing or a part has been destroyed. A failure changes nothing.
 */
ce_result ce_snapshot_restore(ce_snapshot *snapshot);

CE_EXTERN_C_END

#endif
