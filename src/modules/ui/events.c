/* What keys and pads mean to a menu. */
#include "modules/ui/events.h"

#include "modules/ui/bindings.h"
#include "modules/ui/controls.h"
#include "modules/ui/field.h"
#include "modules/ui/focus.h"
#include "modules/ui/layout.h"
#include "modules/ui/navigation.h"
#include "modules/ui/pad_keys.h"
#include "modules/ui/pointer.h"
#include "modules/ui/tree.h"

#include <limits.h>

#define REPEAT_DELAY (400 * CE_MILLISECOND)
#define REPEAT_INTERVAL (80 * CE_MILLISECOND)
#define PAGE_STEPS 6

void cei_ui_set_device(ce_ui *ui, unsigned device) {
    ui->events.device = device;
}

void cei_ui_stop_repeating(ce_ui *ui) {
    ui->events.repeat.control = 0;
}

static bool is_stick(ce_control control) {
    return control >= CE_PAD_LEFT_STICK_LEFT && control <= CE_PAD_LEFT_STICK_DOWN;
}

/* The arrow key that means the same, or none. */
static ce_key arrow_of(ce_control control) {
    const ce_control lefts[] = {CE_KEY_LEFT, CE_PAD_LEFT, CE_PAD_LEFT_STICK_LEFT};
    for (size_t i = 0; i < CE_COUNT_OF(lefts); i++) {
        if (control - lefts[i] < 4) return (ce_key)(CE_KEY_LEFT + control - lefts[i]);
    }
    return CE_KEY_NONE;
}

/* A held direction stops at the end, where a new press goes round. */
static ce_result steer(ce_ui *ui, ce_key arrow, bool repeated) {
    if (arrow == CE_KEY_UP || arrow == CE_KEY_DOWN)
        return cei_ui_move(ui, true, arrow == CE_KEY_DOWN ? 1 : -1, !repeated);
    const int step = (arrow == CE_KEY_RIGHT) != ui->theme.right_to_left ? 1 : -1;
    const cei_ui_node *node = cei_ui_at(ui, ui->focus.node);
    if (node->kind != CEI_UI_SLIDER && node->kind != CEI_UI_CHOICE)
        return repeated && cei_ui_is_typing(ui) && !cei_ui_has_pad_keys(ui)
                   ? CE_OK
                   : cei_ui_move(ui, false, step, false);
    const int next = node->kind == CEI_UI_CHOICE ? node->choice.chosen + step : 0;
    if (!repeated || node->kind == CEI_UI_SLIDER || (next >= 0 && next < node->choice.count))
        cei_ui_adjust(ui, step);
    return CE_OK;
}

ce_result cei_ui_repeat(ce_ui *ui) {
    if (!ui->events.repeat.control || ui->now < ui->events.repeat.due) return CE_OK;
    ui->events.repeat.due += REPEAT_INTERVAL;
    if (ui->events.repeat.due <= ui->now) ui->events.repeat.due = ui->now + REPEAT_INTERVAL;
    return steer(ui, arrow_of(ui->events.repeat.control), true);
}

static ce_result hold(ce_ui *ui, ce_control control, int player) {
    /* A stick that strays to one side on its way down must not work a slider. */
    if (is_stick(control) && is_stick(ui->events.repeat.control) &&
        player == ui->events.repeat.player)
        return CE_OK;
    ui->events.repeat.control = control;
    ui->events.repeat.player = player;
    ui->events.repeat.due = ui->now + REPEAT_DELAY;
    return steer(ui, arrow_of(control), false);
}

/* The shortcuts of the pad's keyboard. */
static uint32_t key_for(ce_control control) {
    if (control == CE_PAD_WEST || control == CE_KEY_BACKSPACE) return CEI_UI_KEY_ERASE;
    return control == CE_PAD_NORTH ? ' ' : control == CE_PAD_START ? CEI_UI_KEY_DONE : 0;
}

/* The keys that the system's auto-repeat works too. */
static ce_result travel(ce_ui *ui, ce_control control, unsigned modifiers, bool *used) {
    const bool onwards = control == CE_KEY_END || control == CE_KEY_PAGE_DOWN;
    *used = true;
    switch (control) {
    case CE_KEY_TAB:
        if (modifiers & (CE_MODIFIER_ALT | CE_MODIFIER_SUPER)) return CE_OK;
        return cei_ui_tab(ui, modifiers & CE_MODIFIER_SHIFT ? -1 : 1);
    case CE_PAD_LEFT_BUMPER:
    case CE_PAD_RIGHT_BUMPER:
        return cei_ui_tab(ui, control == CE_PAD_LEFT_BUMPER ? -1 : 1);
    case CE_KEY_PAGE_UP:
    case CE_KEY_PAGE_DOWN:
        return cei_ui_leap(ui, onwards ? 1 : -1, PAGE_STEPS);
    case CE_KEY_HOME:
    case CE_KEY_END:
        if (cei_ui_at(ui, ui->focus.node)->kind != CEI_UI_SLIDER)
            return cei_ui_leap(ui, onwards ? 1 : -1, INT_MAX);
        cei_ui_slide(ui, onwards);
        return CE_OK;
    default:
        *used = false;
        return CE_OK;
    }
}

void cei_ui_spend(ce_ui *ui, ce_key key) {
    ui->events.muted = key != CE_KEY_NONE;
    ui->events.spent_key = key;
}

static ce_result press(ce_ui *ui, ce_control control, const ce_event *event) {
    const bool in_field = ui->focus.field && !cei_ui_has_pad_keys(ui);
    const bool erases =
        control == CE_KEY_DELETE || control == CE_KEY_BACKSPACE || control == CE_PAD_WEST;
    /* Alt and Enter is commonly the game's, for fullscreen. */
    const bool enter = (control == CE_KEY_ENTER || control == CE_KEY_KEYPAD_ENTER) &&
                       !(event->modifiers & CE_MODIFIER_ALT);
    if (arrow_of(control)) return hold(ui, control, event->player);
    if (cei_ui_has_pad_keys(ui) && key_for(control)) return cei_ui_keys_press(ui, key_for(control));
    if (erases && cei_ui_at(ui, ui->focus.node)->kind == CEI_UI_SLOT) return cei_ui_unbind(ui);
    if (enter || control == CE_PAD_SOUTH || (control == CE_KEY_SPACE && !in_field)) {
        if (control == CE_PAD_SOUTH && in_field) cei_ui_set_activity(ui, CEI_UI_IDLE);
        cei_ui_spend(ui, event->key);
        cei_ui_reveal(ui, ui->focus.node);
        return cei_ui_activate(ui);
    }
    if (control == CE_KEY_ESCAPE || control == CE_PAD_EAST) {
        cei_ui_go_back(ui);
    } else if (!ui->focus.field || event->type == CE_EVENT_PAD) {
        cei_ui_spend(ui, event->key);
        cei_ui_send(ui, ui->tree.top, 0, (cei_ui_signal){.control = control});
    }
    return CE_OK;
}

static ce_result handle_switch(ce_ui *ui, const ce_event *event) {
    const ce_control control = (unsigned)event->key | (unsigned)event->pad;
    if (!event->down) {
        if (control == ui->events.repeat.control && event->player == ui->events.repeat.player)
            ui->events.repeat.control = 0;
        return CE_OK;
    }
    if (event->repeat && ui->events.muted) return CE_OK;
    ui->events.device = ce_control_device(control);
    bool used = false;
    if (ui->focus.field && !cei_ui_has_pad_keys(ui) && event->key)
        CE_TRY(cei_ui_field_key(ui, event, &used));
    if (!used) CE_TRY(travel(ui, control, event->modifiers, &used));
    return used || event->repeat ? CE_OK : press(ui, control, event);
}

static ce_result route(ce_ui *ui, const ce_event *event) {
    switch (event->type) {
    case CE_EVENT_KEY:
    case CE_EVENT_PAD:
        return handle_switch(ui, event);
    case CE_EVENT_TEXT:
        return ui->focus.field && !ui->events.muted ? cei_ui_field_type(ui, event->character)
                                                    : CE_OK;
    case CE_EVENT_BUTTON:
        if (event->down) ui->events.device = CE_DEVICE_MOUSE;
        return cei_ui_point(ui, event);
    case CE_EVENT_POINTER:
    case CE_EVENT_WHEEL:
        return cei_ui_point(ui, event);
    default:
        return CE_OK;
    }
}

ce_result cei_ui_handle(ce_ui *ui, const ce_event *event) {
    if (event->type == CE_EVENT_KEY)
        ui->events.muted = event->repeat && event->key == ui->events.spent_key;
    if (event->type == CE_EVENT_KEY && !event->down && event->key == ui->events.spent_key)
        ui->events.spent_key = CE_KEY_NONE;
    if (event->type == CE_EVENT_POINTER) cei_ui_place_pointer(ui, event->value);
    const bool listened = ui->focus.activity == CEI_UI_LISTENING;
    const ce_result result = listened ? cei_ui_listen(ui, event) : route(ui, event);
    if (ui->focus.activity == CEI_UI_LISTENING) {
        /* The releases of what is held go to the slot. */
        cei_ui_stop_repeating(ui);
        cei_ui_release_bar(ui);
    } else if (listened && event->down) {
        cei_ui_spend(ui, event->key);
    }
    return result;
}
