/* Platform deletes what was released in each of its turns. These have that done sooner, once so
 * much has come and gone within one hook or one wait that it would pile up. Any thread, with no
 * mutex of the core held. */
#ifndef CEI_RENDER_RECLAIM_H
#define CEI_RENDER_RECLAIM_H

#include "render/render.h"

/* Hands on the result of a call that may have left a resource to be deleted. */
ce_result cei_render_note_release(cei_render *render, ce_result result);

/* cei_table_release(), and then that. */
ce_result cei_render_release(cei_render *render, const cei_resource_type *type, uint64_t handle);

#endif
