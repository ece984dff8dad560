/** @file
 * Snapshots restore a game to an earlier moment, for rewinding, checkpoints and rollback.
 *
 * A snapshot covers the parts that you list when you create it, such as a physics world, a scene, a
 * map instance or your own memory. It contains pointers and handles, so it works only in the same
 * process and with the same objects. It cannot serve as a save file. Use a snapshot on the thread
 * that is allowed to change its parts. */
#ifndef CE_SNAPSHOT_H
#define CE_SNAPSHOT_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_snapshot ce_snapshot;

/** One part of a snapshot. Get it from ce_snapshot_of_bytes(), or from the equivalent function of a
 * module. */
typedef struct ce_snapshot_part {
    const struct cei_snapshot_kind *kind;
    void *self;
    size_t size;
} ce_snapshot_part;

/** Returns a part for some of the game's own memory, such as a struct with its handles and its
 * ce_random. The copy is shallow, so anything that the memory points to is not saved. Do not store
 * the snapshots themselves in this memory. */
ce_snapshot_part ce_snapshot_of_bytes(void *bytes, size_t size);

/** Creates an empty snapshot of the given parts. If `context` is NULL, it uses the C library's
 * heap. */
ce_result ce_snapshot_create(ce_context *context, const ce_snapshot_part *parts, size_t count,
                             ce_snapshot **snapshot);

/** Destroys a snapshot. A context destroys any of its snapshots that are left. Does nothing for
 * NULL. */
void ce_snapshot_destroy(ce_snapshot *snapshot);

/** Returns CE_ERROR_STATE if one of the snapshot's parts has been destroyed, and fails as a save
 * would if the caller may not use a part now. It copies nothing. */
ce_result ce_snapshot_check(const ce_snapshot *snapshot);

/** Saves the current state of all the parts, replacing what the snapshot held before. The snapshot
 * reuses its memory between saves, and keeps alive the assets that the parts use. If memory runs
 * out, the snapshot is left empty. */
ce_result ce_snapshot_save(ce_snapshot *snapshot);

/** Restores all the parts to the saved state. You can restore a snapshot any number of times.
 * Repeating the same calls then gives the same states and events as before. Handles that were valid
 * at the save are valid again, and handles that were created since are stale. Returns
 * CE_ERROR_STATE if the snapshot is empty or one of its parts has been destroyed. If it fails,
 * nothing changes. */
ce_result ce_snapshot_restore(ce_snapshot *snapshot);

CE_EXTERN_C_END

#endif
