/* What a player does, as events. */
#include "testing/test.h"

#include "base/check.h"
#include "base/utf8.h"
#include "context/context.h"
#include "input/controls.h"

#include <inttypes.h>
#include <string.h>

static ce_result inject(const ce_test *test, ce_event event) {
    return ce_input_inject(test->context, &event);
}

static ce_result finish(ce_test *test, const char *call, ce_result result) {
    return cei_test_report(test, cei_blame_call(call, result));
}

static ce_result check_pad(const ce_test *test) {
    if (test->pad < CE_PLAYER_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the test's pad is %" PRIu32 ", and must be from 0 to %d",
                   test->pad, CE_PLAYER_LIMIT - 1);
}

static ce_result move_axis(const ce_test *test, ce_pad_axis axis, ce_vec2 value) {
    return inject(test,
                  (ce_event){CE_EVENT_PAD_AXIS, .axis = axis, .value = value, .device = test->pad});
}

/* Each stick has four bits of `stick_directions`, in the order of its controls. */
static ce_result set_stick(ce_test *test, unsigned direction, bool down) {
    const unsigned others = test->stick_directions[test->pad] & ~(1u << direction);
    const unsigned all = others | (unsigned)down << direction;
    const ce_pad_axis axis = direction < 4 ? CE_AXIS_LEFT_STICK : CE_AXIS_RIGHT_STICK;
    const unsigned held = all >> 4 * axis;
    const ce_vec2 push = {(float)(held >> 1 & 1) - (float)(held & 1),
                          (float)(held >> 3 & 1) - (float)(held >> 2 & 1)};
    CE_TRY(move_axis(test, axis, ce_vec2_normalize(push)));
    test->stick_directions[test->pad] = (uint8_t)all;
    return CE_OK;
}

static ce_result set_on_pad(ce_test *test, ce_control control, bool down) {
    CE_TRY(check_pad(test));
    if (cei_is_pad_button(control))
        return inject(test, (ce_event){CE_EVENT_PAD, .pad = (ce_pad_control)control, .down = down,
                                       .device = test->pad});
    if (control < CE_PAD_LEFT_TRIGGER)
        return set_stick(test, control - CE_PAD_LEFT_STICK_LEFT, down);
    return move_axis(test,
                     control == CE_PAD_LEFT_TRIGGER ? CE_AXIS_LEFT_TRIGGER : CE_AXIS_RIGHT_TRIGGER,
                     (ce_vec2){down ? 1.0f : 0.0f, 0});
}

static ce_result set(ce_test *test, ce_control control, bool down) {
    static const ce_vec2 notches[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    if (control >= CE_EITHER_SHIFT && control <= CE_EITHER_SUPER)
        control = CE_KEY_LEFT_SHIFT + 2 * (control - CE_EITHER_SHIFT);
    if (cei_is_key(control))
        return inject(test, (ce_event){CE_EVENT_KEY, .key = (ce_key)control, .down = down});
    if (cei_is_button(control))
        return inject(test,
                      (ce_event){CE_EVENT_BUTTON, .button = (ce_button)control, .down = down});
    if (cei_is_pad_button(control) || cei_is_pad_analog(control))
        return set_on_pad(test, control, down);
    if (control < CE_WHEEL_LEFT || control > CE_WHEEL_DOWN)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the control %u is not a key, a mouse button, the wheel or a part of a pad",
                       control);
    if (!down) return CE_OK;
    return inject(test, (ce_event){CE_EVENT_WHEEL, .value = notches[control - CE_WHEEL_LEFT]});
}

static ce_result tap(ce_test *test, ce_control control) {
    CE_TRY(set(test, control, true));
    return set(test, control, false);
}

ce_result ce_test_press(ce_test *test, ce_control control) {
    CE_TRY(cei_test_enter(test, __func__));
    return finish(test, __func__, set(test, control, true));
}

ce_result ce_test_release(ce_test *test, ce_control control) {
    CE_TRY(cei_test_enter(test, __func__));
    return finish(test, __func__, set(test, control, false));
}

ce_result ce_test_tap(ce_test *test, ce_control control) {
    CE_TRY(cei_test_enter(test, __func__));
    return finish(test, __func__, tap(test, control));
}

ce_result ce_test_move_axis(ce_test *test, ce_pad_axis axis, ce_vec2 value) {
    CE_TRY(cei_test_enter(test, __func__));
    CE_TRY(finish(test, __func__, check_pad(test)));
    return finish(test, __func__, move_axis(test, axis, value));
}

/* Events are in the display's logical pixels, which a content scale makes differ from the game's.
 * Only the platform thread changes that scale, and the test runs on it. */
static ce_vec2 on_display(const ce_test *test, ce_vec2 position) {
    const float scale = test->context->backlog.pointer_scale;
    return (ce_vec2){position.x / scale, position.y / scale};
}

ce_result ce_test_move_pointer(ce_test *test, ce_vec2 position) {
    CE_TRY(cei_test_enter(test, __func__));
    return finish(test, __func__,
                  inject(test, (ce_event){CE_EVENT_POINTER, .value = on_display(test, position)}));
}

static ce_result type(ce_test *test, const char *text) {
    CEI_REQUIRE_AS(text, "the text");
    if (!cei_utf8_is_valid(text, strlen(text)))
        return ce_fail(CE_ERROR_ARGUMENT, "the text is not UTF-8");
    while (*text) {
        uint32_t character = 0;
        text += cei_utf8_decode(text, SIZE_MAX, &character);
        const ce_key key = character == '\n'   ? CE_KEY_ENTER
                           : character == '\t' ? CE_KEY_TAB
                           : character == '\b' ? CE_KEY_BACKSPACE
                                               : CE_KEY_NONE;
        CE_TRY(key ? tap(test, key)
                   : inject(test, (ce_event){CE_EVENT_TEXT, .character = character}));
    }
    return CE_OK;
}

ce_result ce_test_type(ce_test *test, const char *text) {
    CE_TRY(cei_test_enter(test, __func__));
    return finish(test, __func__, type(test, text));
}

ce_result ce_test_touch(ce_test *test, uint32_t finger, ce_vec2 position) {
    CE_TRY(cei_test_enter(test, __func__));
    const bool moves = cei_backlog_find_finger(&test->context->backlog, finger, &(ce_vec2){0, 0});
    const ce_event event = {moves ? CE_EVENT_TOUCH_MOVE : CE_EVENT_TOUCH, .down = !moves,
                            .value = on_display(test, position), .finger = finger};
    return finish(test, __func__, inject(test, event));
}

ce_result ce_test_lift(ce_test *test, uint32_t finger) {
    CE_TRY(cei_test_enter(test, __func__));
    ce_event event = {CE_EVENT_TOUCH, .finger = finger};
    cei_backlog_find_finger(&test->context->backlog, finger, &event.value);
    return finish(test, __func__, inject(test, event));
}

ce_result ce_test_send(ce_test *test, const ce_event *event) {
    CE_TRY(cei_test_enter(test, __func__));
    return finish(test, __func__, ce_input_inject(test->context, event));
}
