/* The calls that keep resources alive, and that free what a game has left. */
#include <ce/proxy.h>
#include <ce/service.h>

#include "base/check.h"
#include "context/context.h"
#include "resource/texture.h"

ce_result ce_resource_hold(ce_context *context, uint64_t id) {
    CEI_REQUIRE(context);
    return cei_table_hold(&context->resources.table, id);
}

void ce_resource_let_go(ce_context *context, uint64_t id) {
    if (context) cei_table_let_go(&context->resources.table, id);
}

bool ce_resource_is_held(ce_context *context, uint64_t id) {
    return context && cei_table_is_held(&context->resources.table, id);
}

uint32_t ce_resource_get_revision(ce_context *context, uint64_t id) {
    cei_table *table = context ? &context->resources.table : NULL;
    cei_resource *entry = table ? cei_table_pin_any(table, id) : NULL;
    if (!entry) return 0;
    cei_resource *proxy =
        entry->type == &cei_sheet_type ? ((cei_grid *)entry->payload)->proxy : NULL;
    const cei_version version = cei_version_take(table, proxy ? proxy : entry);
    cei_version_drop(table, version);
    cei_table_unpin(table, entry);
    return version.revision;
}

uint64_t ce_context_count_revisions(const ce_context *context) {
    return context ? context->resources.table.revisions : 0;
}

void ce_cleanup_add(ce_context *context, ce_cleanup *cleanup, void (*run)(void *self), void *self) {
    if (!context || !cleanup || !run) return;
    ce_mutex_lock(&context->cleanup_mutex);
    *cleanup = (ce_cleanup){run, self, context, context->cleanups, &context->cleanups};
    if (cleanup->next) cleanup->next->link = &cleanup->next;
    context->cleanups = cleanup;
    ce_mutex_unlock(&context->cleanup_mutex);
}

void ce_cleanup_remove(ce_cleanup *cleanup) {
    ce_context *context = cleanup ? cleanup->context : NULL;
    if (!context) return;
    ce_mutex_lock(&context->cleanup_mutex);
    *cleanup->link = cleanup->next;
    if (cleanup->next) cleanup->next->link = cleanup->link;
    cleanup->context = NULL;
    ce_mutex_unlock(&context->cleanup_mutex);
}

void cei_context_run_cleanups(ce_context *context) {
    while (context->cleanups) {
        ce_cleanup *cleanup = context->cleanups;
        ce_cleanup_remove(cleanup);
        cleanup->run(cleanup->self);
    }
}
