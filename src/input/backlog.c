#include "input/backlog.h"

#include <math.h>

/* Enough that play never grows the lists. */
enum {
    FIRST_CAPACITY = 256
};

ce_result cei_backlog_init(cei_backlog *backlog, const ce_allocator *allocator) {
    backlog->allocator = allocator;
    backlog->pointer_scale = 1;
    ce_mutex_init(&backlog->mutex);
    CE_TRY(CEI_RESERVE(allocator, &backlog->waiting, FIRST_CAPACITY));
    return CEI_RESERVE(allocator, &backlog->taken, FIRST_CAPACITY);
}

void cei_backlog_deinit(cei_backlog *backlog) {
    cei_free(backlog->allocator, backlog->waiting.items);
    cei_free(backlog->allocator, backlog->taken.items);
    ce_mutex_deinit(&backlog->mutex);
}

static bool is_valid(const ce_event *event) {
    switch (event->type) {
    case CE_EVENT_KEY:
        return event->key > CE_KEY_NONE && event->key < CE_KEY_COUNT;
    case CE_EVENT_BUTTON:
        return event->button > CE_BUTTON_NONE && event->button < CE_BUTTON_COUNT;
    case CE_EVENT_POINTER:
    case CE_EVENT_WHEEL:
        return isfinite(event->value.x) && isfinite(event->value.y);
    }
    return false;
}

static ce_result append(cei_backlog *backlog, const ce_event *event) {
    if (!event || !is_valid(event))
        return ce_fail(CE_ERROR_ARGUMENT, "the input source sent an event with an unknown type, "
                                          "key or button, or a value that is not finite");
    cei_events *events = &backlog->waiting;
    if (event->type == CE_EVENT_POINTER && events->count > 0 &&
        events->items[events->count - 1].type == CE_EVENT_POINTER)
        events->count--;
    if (events->count == CEI_BACKLOG_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the input source sent over %d events for one update",
                       CEI_BACKLOG_LIMIT);
    CE_TRY(CEI_RESERVE(backlog->allocator, events, events->count + 1));
    ce_event *kept = &events->items[events->count++];
    *kept = *event;
    if (event->type == CE_EVENT_POINTER) {
        backlog->has_pointer = true;
        backlog->pointer = event->value;
        kept->value = ce_vec2_scale(event->value, backlog->pointer_scale);
    }
    return CE_OK;
}

static void append_or_fail(cei_backlog *backlog, const ce_event *event) {
    if (backlog->failure.result != CE_OK) return;
    const ce_result result = append(backlog, event);
    if (result != CE_OK) cei_error_capture(&backlog->failure, result);
}

static void push(void *self, const ce_event *event) {
    cei_backlog *backlog = self;
    ce_mutex_lock(&backlog->mutex);
    append_or_fail(backlog, event);
    ce_mutex_unlock(&backlog->mutex);
}

void cei_backlog_scale_pointer(cei_backlog *backlog, float scale) {
    ce_mutex_lock(&backlog->mutex);
    const bool changed = backlog->pointer_scale != scale;
    backlog->pointer_scale = scale;
    if (changed && backlog->has_pointer)
        append_or_fail(backlog, &(ce_event){.type = CE_EVENT_POINTER, .value = backlog->pointer});
    ce_mutex_unlock(&backlog->mutex);
}

ce_event_sink cei_backlog_sink(cei_backlog *backlog) {
    return (ce_event_sink){push, backlog};
}

bool cei_backlog_is_full(cei_backlog *backlog) {
    ce_mutex_lock(&backlog->mutex);
    const bool full = backlog->waiting.count >= CEI_BACKLOG_FULL;
    ce_mutex_unlock(&backlog->mutex);
    return full;
}

ce_result cei_backlog_take(cei_backlog *backlog) {
    ce_mutex_lock(&backlog->mutex);
    const cei_events spare = backlog->taken;
    backlog->taken = backlog->waiting;
    backlog->waiting = spare;
    backlog->waiting.count = 0;
    const ce_result result = cei_error_raise(&backlog->failure);
    ce_mutex_unlock(&backlog->mutex);
    return result;
}
