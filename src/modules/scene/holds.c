#include "holds.h"

#include <ce/context.h>
#include <ce/proxy.h>

typedef struct hold {
    uint64_t id;
    size_t uses;
    uint32_t revision;
    bool changed, measured, is_sheet;
    ce_sheet_info info;
} hold;

static ce_result take(cei_holds *holds, uint64_t id) {
    hold *found = cei_hash_find(&holds->table, id, NULL);
    if (!found) {
        CE_TRY(cei_hash_reserve(&holds->table, ce_context_get_allocator(holds->context),
                                sizeof *found));
        CE_TRY(ce_resource_hold(holds->context, id));
        found = cei_hash_add(&holds->table, id);
        found->revision = ce_resource_get_revision(holds->context, id);
    }
    found->uses++;
    return CE_OK;
}

ce_result cei_holds_take(cei_holds *holds, const uint64_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const ce_result result = ids[i] ? take(holds, ids[i]) : CE_OK;
        if (result == CE_OK) continue;
        cei_holds_drop(holds, ids, i);
        return result;
    }
    return CE_OK;
}

void cei_holds_drop(cei_holds *holds, const uint64_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hold *found = ids[i] ? cei_hash_find(&holds->table, ids[i], NULL) : NULL;
        if (!found || --found->uses > 0) continue;
        cei_hash_remove(&holds->table, found);
        ce_resource_let_go(holds->context, ids[i]);
    }
}

static ce_result measure(ce_context *context, uint64_t id, bool is_sheet, ce_sheet_info *info) {
    if (is_sheet) return ce_sheet_get_info(context, (ce_sheet){id}, info);
    ce_vec2 size;
    CE_TRY(ce_texture_get_size(context, (ce_texture){id}, &size));
    *info = size.x > 0 ? (ce_sheet_info){(int)size.x, (int)size.y, 1, 1} : (ce_sheet_info){0};
    return CE_OK;
}

ce_result cei_holds_measure(cei_holds *holds, uint64_t id, bool is_sheet, ce_sheet_info *info,
                            bool *may_change) {
    hold *found = cei_hash_find(&holds->table, id, NULL);
    if (found && found->measured && found->is_sheet == is_sheet) {
        *info = found->info;
    } else {
        CE_TRY(measure(holds->context, id, is_sheet, info));
    }
    *may_change = !found || found->revision > 0 || info->cell_width == 0;
    if (found) {
        found->measured = true;
        found->is_sheet = is_sheet;
        found->info = *info;
    }
    return CE_OK;
}

bool cei_holds_follow(cei_holds *holds) {
    const uint64_t revisions = ce_context_count_revisions(holds->context);
    if (revisions == holds->revisions) return false;
    holds->revisions = revisions;
    bool any = false;
    for (hold *one = NULL; (one = cei_hash_next(&holds->table, one));) {
        const uint32_t revision = ce_resource_get_revision(holds->context, one->id);
        one->changed = revision != one->revision;
        one->measured &= !one->changed;
        one->revision = revision;
        any |= one->changed;
    }
    return any;
}

bool cei_holds_has_changed(const cei_holds *holds, uint64_t id) {
    const hold *found = cei_hash_find(&holds->table, id, NULL);
    return found && found->changed;
}

void cei_holds_doubt(cei_holds *holds) {
    holds->revisions = UINT64_MAX;
    for (hold *one = NULL; (one = cei_hash_next(&holds->table, one));)
        if (one->revision > 0) one->revision = UINT32_MAX;
}

void cei_holds_free(cei_holds *holds) {
    ce_free(ce_context_get_allocator(holds->context), holds->table.items);
}
