/** @file
 * A game's own spans in the trace that `trace_path` or --trace asks for. Any thread may add them.
 * While there is no trace, a zone costs two calls that return at once. */
#ifndef CE_ZONE_H
#define CE_ZONE_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

typedef struct ce_zone {
    void *tracer;
    const char *name;
    int64_t start_ns;
} ce_zone;

/** `name` is borrowed until the zone ends, and its first 63 bytes are kept. */
ce_zone ce_zone_begin(ce_context *context, const char *name);

/** End a zone on the thread that began it, and an inner one before an outer one. */
void ce_zone_end(const ce_zone *zone);

CE_EXTERN_C_END

#endif
