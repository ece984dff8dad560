#include "input/backlog.h"

#include <string.h>

/* Enough that play never grows the lists. */
enum {
    FIRST_CAPACITY = 256
};

ce_result cei_backlog_init(cei_backlog *backlog, const ce_allocator *allocator) {
    backlog->allocator = backlog->mail.allocator = allocator;
    backlog->pointer_scale = 1;
    ce_mutex_init(&backlog->mutex);
    CE_TRY(CE_RESERVE(allocator, &backlog->waiting, FIRST_CAPACITY));
    CE_TRY(CE_RESERVE(allocator, &backlog->mail.lists[0], FIRST_CAPACITY));
    CE_TRY(CE_RESERVE(allocator, &backlog->mail.all, FIRST_CAPACITY));
    CE_TRY(CE_RESERVE(allocator, &backlog->mail.fingers, CE_FINGER_LIMIT));
    return CE_RESERVE(allocator, &backlog->taken, FIRST_CAPACITY);
}

void cei_backlog_deinit(cei_backlog *backlog) {
    ce_free(backlog->allocator, backlog->waiting.items);
    ce_free(backlog->allocator, backlog->taken.items);
    ce_free(backlog->allocator, backlog->waiting_texts.items);
    ce_free(backlog->allocator, backlog->taken_texts.items);
    for (size_t i = 0; i < CE_COUNT_OF(backlog->mail.lists); i++)
        ce_free(backlog->allocator, backlog->mail.lists[i].items);
    ce_free(backlog->allocator, backlog->mail.all.items);
    ce_free(backlog->allocator, backlog->mail.fingers.items);
    ce_bytes_free(&backlog->clipboard);
    ce_mutex_deinit(&backlog->mutex);
}

static bool replaces_last(const cei_events *events, const ce_event *event) {
    if (event->type != CE_EVENT_POINTER || events->count == 0) return false;
    const ce_event *last = &events->items[events->count - 1];
    return last->type == CE_EVENT_POINTER && last->jumped == event->jumped;
}

/* Several fingers report in turns, so it looks back over the others' moves. */
static bool merge_touch_move(cei_events *events, const ce_event *move) {
    for (size_t back = 1; back <= events->count && back <= CE_FINGER_LIMIT; back++) {
        ce_event *earlier = &events->items[events->count - back];
        if (earlier->type != CE_EVENT_TOUCH_MOVE) break;
        if (earlier->finger != move->finger) continue;
        earlier->value = move->value;
        return true;
    }
    return false;
}

static ce_result keep_text(cei_backlog *backlog, const char *text) {
    cei_event_texts *texts = &backlog->waiting_texts;
    const size_t size = strlen(text) + 1;
    CE_TRY(CE_RESERVE(backlog->allocator, texts, texts->count + size));
    memcpy(texts->items + texts->count, text, size);
    texts->count += size;
    return CE_OK;
}

static ce_result append(cei_backlog *backlog, const ce_event *sent, bool injected) {
    if (!sent) return ce_fail(CE_ERROR_ARGUMENT, "the input source sent NULL for an event");
    ce_event event = *sent;
    char mended[CE_COMPOSITION_SIZE];
    if (event.type == CE_EVENT_COMPOSITION) cei_composition_mend(&event, mended);
    CE_TRY(cei_event_accept(&event));
    if (event.type == CE_EVENT_TEXT) event.jumped = injected;
    cei_devices_follow(&backlog->devices, &event);
    if (event.type == CE_EVENT_POINTER) {
        backlog->has_pointer = true;
        backlog->pointer = event.value;
    }
    if (event.type == CE_EVENT_POINTER || cei_event_is_touch(event.type))
        event.value = ce_vec2_scale(event.value, backlog->pointer_scale);
    cei_events *events = &backlog->waiting;
    if (event.type == CE_EVENT_TOUCH_MOVE && merge_touch_move(events, &event)) return CE_OK;
    if (replaces_last(events, &event)) events->count--;
    if (events->count == CEI_BACKLOG_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "the input source sent over %d events for one update",
                       CEI_BACKLOG_LIMIT);
    CE_TRY(CE_RESERVE(backlog->allocator, events, events->count + 1));
    if (event.text) CE_TRY(keep_text(backlog, event.text));
    events->items[events->count++] = event;
    return CE_OK;
}

static void append_or_fail(cei_backlog *backlog, const ce_event *event) {
    if (backlog->failure.result != CE_OK) return;
    const ce_result result = append(backlog, event, false);
    if (result != CE_OK) cei_error_capture(&backlog->failure, result);
}

static void tell_focus(cei_backlog *backlog, bool focused) {
    append_or_fail(backlog, &(ce_event){.type = CE_EVENT_WINDOW_FOCUS, .down = focused});
}

/* Every loss of the keyboard is told, since the releases of what is down will go elsewhere. */
static void push_under_box(cei_backlog *backlog, const ce_event *event) {
    const bool is_focus = event->type == CE_EVENT_WINDOW_FOCUS;
    const bool is_pads = event->type == CE_EVENT_PAD || event->type == CE_EVENT_PAD_AXIS;
    if (is_focus || (is_pads && !backlog->box_took_focus)) {
        backlog->box_took_focus = true;
        tell_focus(backlog, false);
    }
    if (!is_focus) append_or_fail(backlog, event);
}

void cei_backlog_set_under_box(cei_backlog *backlog, bool under_box) {
    ce_mutex_lock(&backlog->mutex);
    if (backlog->box_took_focus && !backlog->source_unfocused) tell_focus(backlog, true);
    backlog->box_took_focus = false;
    backlog->under_box = under_box;
    ce_mutex_unlock(&backlog->mutex);
}

static void push(void *self, const ce_event *event) {
    cei_backlog *backlog = self;
    ce_mutex_lock(&backlog->mutex);
    if (event && event->type == CE_EVENT_WINDOW_FOCUS) backlog->source_unfocused = !event->down;
    (event && backlog->under_box ? push_under_box : append_or_fail)(backlog, event);
    ce_mutex_unlock(&backlog->mutex);
}

static ce_result inject(cei_backlog *backlog, const ce_event *event, size_t pad_limit) {
    CE_TRY(cei_devices_check(&backlog->devices, event, pad_limit));
    if (cei_devices_lack_pad(&backlog->devices, event)) {
        ce_event accepted = *event;
        CE_TRY(cei_event_accept(&accepted)); /* A bad event plugs nothing in. */
        const ce_event plug = {CE_EVENT_PAD_PLUG, .down = true, .device = event->device};
        CE_TRY(append(backlog, &plug, true));
    }
    return append(backlog, event, true);
}

ce_result cei_backlog_inject(cei_backlog *backlog, const ce_event *event, size_t pad_limit) {
    ce_mutex_lock(&backlog->mutex);
    const ce_result result = inject(backlog, event, pad_limit);
    ce_mutex_unlock(&backlog->mutex);
    return result;
}

bool cei_backlog_find_finger(cei_backlog *backlog, uint32_t finger, ce_vec2 *position) {
    ce_mutex_lock(&backlog->mutex);
    const bool found = cei_devices_find_finger(&backlog->devices, finger, position);
    ce_mutex_unlock(&backlog->mutex);
    return found;
}

void cei_backlog_scale_pointer(cei_backlog *backlog, float scale) {
    ce_mutex_lock(&backlog->mutex);
    const bool changed = backlog->pointer_scale != scale;
    backlog->pointer_scale = scale;
    if (changed && backlog->has_pointer)
        append_or_fail(
            backlog,
            &(ce_event){.type = CE_EVENT_POINTER, .jumped = true, .value = backlog->pointer});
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

static void take_texts(cei_backlog *backlog) {
    const cei_event_texts spare = backlog->taken_texts;
    backlog->taken_texts = backlog->waiting_texts;
    backlog->waiting_texts = spare;
    backlog->waiting_texts.count = 0;
    const char *text = backlog->taken_texts.items;
    for (size_t i = 0; i < backlog->taken.count; i++) {
        if (!cei_event_has_text(backlog->taken.items[i].type)) continue;
        backlog->taken.items[i].text = text;
        text += strlen(text) + 1;
    }
}

ce_result cei_backlog_take(cei_backlog *backlog) {
    ce_mutex_lock(&backlog->mutex);
    const cei_events spare = backlog->taken;
    backlog->taken = backlog->waiting;
    backlog->waiting = spare;
    backlog->waiting.count = 0;
    take_texts(backlog);
    const ce_result result = cei_error_raise(&backlog->failure);
    ce_mutex_unlock(&backlog->mutex);
    return result;
}
