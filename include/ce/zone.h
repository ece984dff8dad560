/** @file
 * Profiling zones, which add a game's own spans to the trace that `trace_path` or --trace asks for.
 * These functions are callable from any thread. When there is no trace, a zone costs only two calls
 * that return at once. */
#ifndef CE_ZONE_H
#define CE_ZONE_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

typedef struct ce_zone {
    void *tracer;
    const char *name;
    int64_t start_ns;
} ce_zone;

/** Begins a zone. `name` is borrowed until the zone ends, and the trace keeps its first 63
 * bytes. */
ce_zone ce_zone_begin(ce_context *context, const char *name);

/** Ends a zone. Call it on the thread that began the zone, and end an inner zone before an outer
 * one. */
void ce_zone_end(const ce_zone *zone);

CE_EXTERN_C_END

#endif
