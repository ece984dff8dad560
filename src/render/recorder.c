#include "render/recorder.h"

#include <string.h>

enum {
    FIRST_SPAN = 16
};

void cei_recorder_init(cei_recorder *recorder, cei_resources *resources, cei_frame_memory *memory) {
    recorder->table = &resources->table;
    recorder->problems = resources->problems;
    recorder->memory = memory;
}

void cei_recorder_reset(cei_recorder *recorder) {
    cei_hash_table *pins = &recorder->pins;
    for (const cei_pin *pin = NULL; pins->count > 0 && (pin = cei_hash_next(pins, pin));) {
        if (cei_resource_is_proxy(pin->entry)) cei_version_drop(recorder->table, pin->version);
        cei_table_unpin(recorder->table, pin->entry);
    }
    if (pins->count > 0) memset(pins->items, 0, pins->capacity * pins->item_size);
    pins->count = 0;
    cei_arena_reset(&recorder->arena);
    recorder->rows = recorder->places = (cei_row_writer){0};
    recorder->skipped = 0;
    recorder->moves = false;
    recorder->failure.result = CE_OK;
}

void cei_recorder_trim(cei_recorder *recorder) {
    const ce_allocator *allocator = recorder->memory->allocator;
    CEI_EMPTY(allocator, &recorder->pins);
    CEI_EMPTY(allocator, &recorder->scratch);
    cei_arena_free(&recorder->arena, allocator);
}

/* Takes the caller's pin over, also when it fails. */
static ce_result add_pin(cei_recorder *recorder, uint64_t handle, cei_resource *entry,
                         cei_pin **pin) {
    if (cei_hash_reserve(&recorder->pins, recorder->table->allocator, sizeof **pin) != CE_OK) {
        cei_table_unpin(recorder->table, entry);
        return CE_ERROR_MEMORY;
    }
    *pin = cei_hash_add(&recorder->pins, handle);
    (*pin)->entry = entry;
    if (cei_resource_is_proxy(entry)) (*pin)->version = cei_version_take(recorder->table, entry);
    return CE_OK;
}

ce_result cei_recorder_pin(cei_recorder *recorder, const cei_resource_type *type, uint64_t handle,
                           cei_pin **pin) {
    *pin = cei_recorder_find(recorder, handle);
    cei_resource *entry = *pin ? (*pin)->entry : NULL;
    if (entry && cei_resource_serves(entry, type) && cei_resource_is_owned(entry)) return CE_OK;
    /* If it is pinned already, this is sure to fail, and says why. */
    CE_TRY(cei_table_pin_or_proxy(recorder->table, type, handle, &entry));
    return add_pin(recorder, handle, entry, pin);
}

ce_result cei_recorder_follow(cei_recorder *recorder, cei_resource *entry, cei_version *version) {
    *version = (cei_version){entry, CE_PROXY_READY, 0};
    if (!cei_resource_is_proxy(entry)) return CE_OK;
    const uint64_t handle = cei_table_handle(recorder->table, entry);
    cei_pin *pin = cei_recorder_find(recorder, handle);
    if (!pin) {
        cei_resource_pin_again(entry);
        CE_TRY(add_pin(recorder, handle, entry, &pin));
    }
    *version = pin->version;
    return version->entry ? CE_OK : CEI_SKIP;
}

ce_result cei_recorder_pin_texture(cei_recorder *recorder, ce_texture handle,
                                   cei_texture **texture) {
    cei_pin *pin = NULL;
    CE_TRY(cei_recorder_pin(recorder, &cei_texture_type, handle.id, &pin));
    cei_version version;
    CE_TRY(cei_recorder_follow(recorder, pin->entry, &version));
    *texture = version.entry->payload;
    return CE_OK;
}

/* Spans grow, so that a small painting takes little and a large frame has few. */
ce_result cei_recorder_add_span(cei_recorder *recorder, cei_row_writer *writer) {
    const uint32_t capacity = writer->capacity == 0                  ? FIRST_SPAN
                              : writer->capacity < CE_ROWS_IN_A_LINE ? 2 * writer->capacity
                                                                     : CE_ROWS_IN_A_LINE;
    ce_row_span numbered = {.changes = writer == &recorder->places};
    ce_row_span *span = cei_recorder_keep(recorder, &numbered, sizeof *span);
    if (!span) return CE_ERROR_MEMORY;
    CE_TRY(cei_frame_memory_add_span(recorder->memory, span, capacity));
    ce_row *rows = cei_recorder_take(recorder, capacity * sizeof *rows);
    if (!rows) return CE_ERROR_MEMORY;
    span->rows = rows;
    *writer = (cei_row_writer){span, rows, capacity};
    return CE_OK;
}

void *cei_recorder_keep(cei_recorder *recorder, const void *value, size_t size) {
    void *kept = cei_recorder_take(recorder, size);
    return kept ? memcpy(kept, value, size) : NULL;
}

ce_result cei_recorder_latch(cei_recorder *recorder, ce_result result) {
    if (result != CE_OK && recorder->failure.result == CE_OK)
        cei_error_capture(&recorder->failure, result);
    return result;
}
