/* The resources that a scene's nodes and animations use. It keeps each alive, and knows its size.
 */
#ifndef CEI_SCENE_HOLDS_H
#define CEI_SCENE_HOLDS_H

#include <ce/texture.h>

#include "base/hash_table.h"

/* All zero but for `context` is an empty one. */
typedef struct cei_holds {
    ce_context *context;
    cei_hash_table table;
    uint64_t revisions; /* The context's count, when they were last looked at. */
} cei_holds;

/* Adds a use of each id that is not zero, or after a failure of none. Another use of what is held
 * already cannot fail. */
ce_result cei_holds_take(cei_holds *holds, const uint64_t *ids, size_t count);
void cei_holds_drop(cei_holds *holds, const uint64_t *ids, size_t count);

/* The cells of a held sheet, or a held texture as one cell. They are all zero while that is not
 * known. `may_change` says whether it is an asset's. */
ce_result cei_holds_measure(cei_holds *holds, uint64_t id, bool is_sheet, ce_sheet_info *info,
                            bool *may_change);

/* Notes which have loaded, failed or reloaded since the last call, and returns whether any has. */
bool cei_holds_follow(cei_holds *holds);
bool cei_holds_has_changed(const cei_holds *holds, uint64_t id);

/* Has the next cei_holds_follow() count all as changed. */
void cei_holds_doubt(cei_holds *holds);

/* Once every use has been dropped. */
void cei_holds_free(cei_holds *holds);

#endif
