#ifndef CEI_BACKEND_RESOLVE_H
#define CEI_BACKEND_RESOLVE_H

#include "context/context.h"

/* How a call that adds both a display and a surface begins. */
static inline ce_result cei_resolve_for_display(const ce_context_desc *desc,
                                                const ce_adapters *adapters,
                                                ce_context_desc *resolved) {
    CE_TRY(cei_context_desc_resolve(desc, resolved));
    if (!adapters->display.vtable && !adapters->surface.vtable) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the adapters already have a display or a surface");
}

#endif
