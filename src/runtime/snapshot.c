#include <ce/context.h>
#include <ce/service.h>

#include "base/check.h"
#include "base/saved.h"

struct ce_snapshot {
    ce_allocator allocator;
    ce_cleanup cleanup;
    cei_saved_list parts;
    bool filled;
};

static void destroy_left_over(void *snapshot) {
    ce_snapshot_destroy(snapshot);
}

static ce_result add_part(ce_snapshot *snapshot, ce_snapshot_part part) {
    const size_t index = snapshot->parts.count;
    if (!part.kind)
        return ce_fail(CE_ERROR_ARGUMENT, "part %zu of the snapshot is of nothing", index);
    if (!part.self)
        return ce_fail(CE_ERROR_ARGUMENT, "the %s for the snapshot is NULL", part.kind->noun);
    if (!part.size && cei_saved_has(&snapshot->parts, part.self)) return CE_OK;
    if (part.kind->check) CE_TRY(part.kind->check(part.self));
    return cei_saved_put(&snapshot->parts, &snapshot->allocator, index, part);
}

ce_result ce_snapshot_create(ce_context *context, const ce_snapshot_part *parts, size_t count,
                             ce_snapshot **snapshot) {
    CEI_REQUIRE(snapshot);
    *snapshot = NULL;
    if (count) CEI_REQUIRE(parts);
    const ce_allocator allocator = context ? *ce_context_get_allocator(context) : (ce_allocator){0};
    ce_snapshot *made = ce_allocate(&allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->allocator = allocator;
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    ce_result result = CE_OK;
    for (size_t i = 0; i < count && result == CE_OK; i++) result = add_part(made, parts[i]);
    if (result == CE_OK) {
        *snapshot = made;
    } else {
        ce_snapshot_destroy(made);
    }
    return result;
}

void ce_snapshot_destroy(ce_snapshot *snapshot) {
    if (!snapshot) return;
    ce_cleanup_remove(&snapshot->cleanup);
    cei_saved_free(&snapshot->parts, &snapshot->allocator);
    ce_free(&snapshot->allocator, snapshot);
}

ce_result ce_snapshot_check(const ce_snapshot *snapshot) {
    CEI_REQUIRE(snapshot);
    return cei_saved_check(&snapshot->parts);
}

ce_result ce_snapshot_save(ce_snapshot *snapshot) {
    CEI_REQUIRE(snapshot);
    CE_TRY(cei_saved_check(&snapshot->parts));
    const ce_result result = cei_saved_save(&snapshot->parts);
    snapshot->filled = result == CE_OK;
    return result;
}

ce_result ce_snapshot_restore(ce_snapshot *snapshot) {
    CEI_REQUIRE(snapshot);
    if (!snapshot->filled) return ce_fail(CE_ERROR_STATE, "nothing has been saved in the snapshot");
    CE_TRY(cei_saved_check(&snapshot->parts));
    CE_TRY(cei_saved_prepare(&snapshot->parts));
    cei_saved_restore(&snapshot->parts);
    return CE_OK;
}
