/* What all the passes of a frame or a painting know of it while it is written. */
#ifndef CEI_RENDER_WRITING_H
#define CEI_RENDER_WRITING_H

#include "os/thread_id.h"
#include "render/recorder.h"
#include "render/rounds.h"

#include <ce/view.h>

typedef struct cei_writing {
    atomic_uintptr_t owner; /* Zero once it has ended. */
    atomic_bool in_parts;   /* Only parts may be drawn into. */
    atomic_int misuse;      /* The ce_result of a draw that could not be latched. */

    /* These do not change while it is written. */
    ce_context *context;
    cei_resources *resources;
    struct cei_text *text;
    const cei_rounds *rounds;
    bool is_painting;
    bool interpolates; /* Previous poses are kept. */
    ce_view view;

    cei_recorder recorder; /* The owner's. */
    cei_frame_memory memory;
} cei_writing;

/* The error for a use of it or of its passes when `call` may not. `writing` may be NULL. Any
 * thread. */
ce_result cei_writing_refuse(cei_writing *writing, const char *call);

/* The first failure of the owner, or else a misuse by another thread. */
ce_result cei_writing_raise(cei_writing *writing);

/* What the cameras of a pass that writes `texture` see. */
ce_view cei_writing_view_of(const cei_writing *writing, const cei_texture *texture);

#endif
