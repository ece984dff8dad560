#include "input/devices.h"

#include "base/utf8.h"
#include "input/controls.h"
#include "input/events.h"

#include <inttypes.h>

/* Returns `count` if it is not there. */
static size_t find(const uint32_t *numbers, size_t count, uint32_t number) {
    size_t index = 0;
    while (index < count && numbers[index] != number) index++;
    return index;
}

static bool has_pad(const cei_devices *devices, uint32_t device) {
    return find(devices->pads, devices->pad_count, device) < devices->pad_count;
}

static bool is_of_pad(ce_event_type type) {
    return type == CE_EVENT_PAD || type == CE_EVENT_PAD_AXIS || type == CE_EVENT_PAD_INFO ||
           type == CE_EVENT_PAD_PLUG;
}

bool cei_devices_lack_pad(const cei_devices *devices, const ce_event *event) {
    return is_of_pad(event->type) && event->type != CE_EVENT_PAD_PLUG &&
           !has_pad(devices, event->device);
}

bool cei_devices_find_finger(const cei_devices *devices, uint32_t finger, ce_vec2 *position) {
    const size_t index = find(devices->fingers, devices->finger_count, finger);
    if (index < devices->finger_count) *position = devices->finger_positions[index];
    return index < devices->finger_count;
}

static void follow_plug(cei_devices *devices, const ce_event *event) {
    const size_t index = find(devices->pads, devices->pad_count, event->device);
    if (index < devices->pad_count) devices->pads[index] = devices->pads[--devices->pad_count];
    if (event->down && devices->pad_count < CE_PLAYER_LIMIT)
        devices->pads[devices->pad_count++] = event->device;
}

static void follow_touch(cei_devices *devices, const ce_event *event) {
    const size_t index = find(devices->fingers, devices->finger_count, event->finger);
    if (index == devices->finger_count && event->down && index < CE_FINGER_LIMIT)
        devices->fingers[devices->finger_count++] = event->finger;
    if (index == devices->finger_count) return;
    devices->finger_positions[index] = event->value;
    if (event->down || event->type == CE_EVENT_TOUCH_MOVE) return;
    const size_t last = --devices->finger_count;
    devices->fingers[index] = devices->fingers[last];
    devices->finger_positions[index] = devices->finger_positions[last];
}

void cei_devices_follow(cei_devices *devices, const ce_event *event) {
    if (event->type == CE_EVENT_PAD_PLUG) follow_plug(devices, event);
    if (cei_event_is_touch(event->type)) follow_touch(devices, event);
    if (event->type != CE_EVENT_WINDOW_FOCUS) return;
    devices->unfocused = !event->down;
    if (devices->unfocused) devices->finger_count = 0;
}

static ce_result check_pad(const cei_devices *devices, const ce_event *event, size_t pad_limit) {
    if (event->player != 0)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the event names player %d, but `device` is what chooses the pad",
                       event->player);
    if (event->type == CE_EVENT_PAD && cei_is_pad_analog(event->pad))
        return ce_fail(CE_ERROR_ARGUMENT, "%s is no button: send CE_EVENT_PAD_AXIS to move it",
                       ce_control_name(event->pad));
    /* Letting go always passes, so that nothing is stuck when the window is back. */
    const bool pushes = (event->type == CE_EVENT_PAD && event->down) ||
                        (event->type == CE_EVENT_PAD_AXIS && ce_vec2_length(event->value) > 0);
    if (pushes && devices->unfocused)
        return ce_fail(CE_ERROR_STATE, "pads do nothing while the window lacks the keyboard focus");
    if (has_pad(devices, event->device)) return CE_OK;
    if (event->type == CE_EVENT_PAD_PLUG && !event->down)
        return ce_fail(CE_ERROR_STATE, "the pad %" PRIu32 " is not plugged in", event->device);
    if (devices->pad_count < pad_limit) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT,
                   "all %d player slots are taken, so the pad %" PRIu32 " gets none",
                   CE_PLAYER_LIMIT, event->device);
}

static ce_result check_touch(const cei_devices *devices, const ce_event *event) {
    if (cei_devices_find_finger(devices, event->finger, &(ce_vec2){0, 0})) return CE_OK;
    if (event->type == CE_EVENT_TOUCH_MOVE || !event->down || event->cancelled)
        return ce_fail(CE_ERROR_STATE, "the finger %" PRIu32 " is not down", event->finger);
    if (devices->finger_count < CE_FINGER_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "%d fingers are down already", CE_FINGER_LIMIT);
}

static ce_result check_character(uint32_t character) {
    if (!cei_is_character(character))
        return ce_fail(CE_ERROR_ARGUMENT, "U+%04" PRIX32 " is not a character", character);
    if (!cei_is_control_character(character)) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT,
                   "U+%04" PRIX32 " is a control character, which is never typed: send its key",
                   character);
}

ce_result cei_devices_check(const cei_devices *devices, const ce_event *sent, size_t pad_limit) {
    if (is_of_pad(sent->type)) return check_pad(devices, sent, pad_limit);
    if (cei_event_is_touch(sent->type)) return check_touch(devices, sent);
    return sent->type == CE_EVENT_TEXT ? check_character(sent->character) : CE_OK;
}
