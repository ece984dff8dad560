/* The parts of a snapshot. A module says how to save its objects, and one part may hold others. */
#ifndef CEI_BASE_SAVED_H
#define CEI_BASE_SAVED_H

#include <ce/memory.h>
#include <ce/snapshot.h>

/* What a snapshot keeps of one object starts with this. */
typedef struct cei_saved {
    ce_snapshot_part part; /* Its `self` is NULL once the object has gone. */
    const ce_allocator *allocator;
    struct cei_saved *next, **link; /* Among those of the object. */
} cei_saved;

typedef CE_ARRAY(cei_saved *) cei_saved_list;

/* All but `save` and `restore` are optional. `all` is the parts that are restored together. */
typedef struct cei_snapshot_kind {
    const char *noun;
    size_t size; /* Of what starts with a cei_saved. The part's own size follows that. */

    /* Whether a node's `lost` and `driver` are the object's. A kind that has this is finished
     * before the others. */
    bool (*drives)(const void *self, void (*lost)(void *driver), const void *driver);
    /* Where the object lists its cei_saved, for cei_saved_orphan(). */
    cei_saved **(*list_of)(void *self);
    /* Whether the caller may change the object now. */
    ce_result (*check)(void *self);
    ce_result (*save)(cei_saved *saved);
    /* Makes the room that restoring needs, and changes nothing else. */
    ce_result (*prepare)(cei_saved *saved);
    void (*restore)(cei_saved *saved, const cei_saved_list *all);
    /* Once all the parts are restored. */
    void (*finish)(cei_saved *saved, const cei_saved_list *all);
    /* Lets go of all that it holds, while the object is still there. */
    void (*release)(cei_saved *saved);
} cei_snapshot_kind;

/* Makes the item at `index`, which is at most the count, one of `part`. It stays if it is already.
 */
ce_result cei_saved_put(cei_saved_list *list, const ce_allocator *allocator, size_t index,
                        ce_snapshot_part part);

/* Frees the items from `count` on, and the list itself too. */
void cei_saved_trim(cei_saved_list *list, size_t count);
void cei_saved_free(cei_saved_list *list, const ce_allocator *allocator);

/* Whether an item is of that object. */
bool cei_saved_has(const cei_saved_list *list, const void *self);

ce_result cei_saved_check(const cei_saved_list *list);
ce_result cei_saved_save(const cei_saved_list *list);
ce_result cei_saved_prepare(const cei_saved_list *list);

/* It passes over the objects that have gone, which cei_saved_check() refuses. */
void cei_saved_restore(const cei_saved_list *list);

/* An object calls this with its list as it ends. */
void cei_saved_orphan(cei_saved **first);

#endif
