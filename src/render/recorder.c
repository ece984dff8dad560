#include "render/recorder.h"

#include <string.h>

enum {
    FEWEST_PINS = 8
};

static ce_result resize(cei_recorder *recorder, size_t capacity) {
    cei_pin *pins = ce_allocate(recorder->table->allocator, capacity * sizeof *pins);
    if (!pins) return CE_ERROR_MEMORY;
    cei_pin *old = recorder->pins.pins;
    const size_t old_capacity = old ? recorder->pins.mask + 1 : 0;
    recorder->pins.pins = pins;
    recorder->pins.mask = capacity - 1;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].handle) *cei_recorder_place(recorder, old[i].handle) = old[i];
    }
    ce_free(recorder->table->allocator, old);
    return CE_OK;
}

ce_result cei_recorder_ready(cei_recorder *recorder, cei_table *table) {
    recorder->table = table;
    return recorder->pins.pins ? CE_OK : resize(recorder, FEWEST_PINS);
}

void cei_recorder_reset(cei_recorder *recorder) {
    for (cei_pin *pin = recorder->pins.pins; recorder->pin_count > 0; pin++) {
        if (!pin->handle) continue;
        if (cei_resource_is_proxy(pin->entry)) cei_version_drop(recorder->table, pin->version);
        cei_table_unpin(recorder->table, pin->entry);
        *pin = (cei_pin){0};
        recorder->pin_count--;
    }
    cei_arena_reset(&recorder->arena);
    recorder->skipped = 0;
    recorder->moves = false;
    recorder->failure.result = CE_OK;
}

void cei_recorder_trim(cei_recorder *recorder, const ce_allocator *allocator) {
    ce_free(allocator, recorder->pins.pins);
    recorder->pins.pins = NULL;
    CEI_EMPTY(allocator, &recorder->scratch);
    cei_arena_free(&recorder->arena, allocator);
}

/* Takes the caller's pin over, also when it fails. */
static ce_result add_pin(cei_recorder *recorder, uint64_t handle, cei_resource *entry,
                         cei_pin **pin) {
    if (2 * recorder->pin_count > recorder->pins.mask &&
        resize(recorder, 2 * (recorder->pins.mask + 1)) != CE_OK) {
        cei_table_unpin(recorder->table, entry);
        return CE_ERROR_MEMORY;
    }
    *pin = cei_recorder_place(recorder, handle);
    **pin = (cei_pin){.handle = handle, .entry = entry};
    if (cei_resource_is_proxy(entry)) (*pin)->version = cei_version_take(recorder->table, entry);
    recorder->pin_count++;
    return CE_OK;
}

ce_result cei_recorder_pin(cei_recorder *recorder, const cei_resource_type *type, uint64_t handle,
                           cei_pin **pin) {
    *pin = cei_recorder_place(recorder, handle);
    cei_resource *entry = (*pin)->entry;
    if (entry && cei_resource_serves(entry, type) && cei_resource_is_owned(entry)) return CE_OK;
    /* If it is pinned already, this is sure to fail, and says why. */
    CE_TRY(cei_table_pin_or_proxy(recorder->table, type, handle, &entry));
    return add_pin(recorder, handle, entry, pin);
}

ce_result cei_recorder_follow(cei_recorder *recorder, cei_resource *entry, cei_version *version) {
    *version = (cei_version){entry, CE_PROXY_READY, 0};
    if (!cei_resource_is_proxy(entry)) return CE_OK;
    const uint64_t handle = cei_table_handle(recorder->table, entry);
    cei_pin *pin = cei_recorder_place(recorder, handle);
    if (!pin->handle) {
        cei_resource_pin_again(entry);
        CE_TRY(add_pin(recorder, handle, entry, &pin));
    }
    *version = pin->version;
    return version->entry ? CE_OK : CEI_SKIP;
}

void *cei_recorder_keep(cei_recorder *recorder, const void *value, size_t size) {
    void *kept = cei_arena_take(&recorder->arena, recorder->table->allocator, size);
    return kept ? memcpy(kept, value, size) : NULL;
}

ce_result cei_recorder_latch(cei_recorder *recorder, ce_result result) {
    if (result != CE_OK && recorder->failure.result == CE_OK)
        cei_error_capture(&recorder->failure, result);
    return result;
}
