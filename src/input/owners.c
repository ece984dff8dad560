/* Who has each device, by the focus stack, and what becomes of what is held when that changes. */
#include "input/state.h"

#define POINTING (CE_DEVICE_MOUSE | CE_DEVICE_TOUCH)

static int keyboard_player(const cei_routes *routes) {
    return routes->keyboard_player ? routes->keyboard_player : 1;
}

static bool asks_for(const cei_focus *focus, unsigned devices, int player) {
    return focus->desc.devices & devices && (!focus->desc.player || focus->desc.player == player);
}

/* NULL for the game. */
static const cei_focus *topmost(const cei_routes *routes, unsigned devices, int player) {
    for (size_t i = routes->depth; i-- > 0;) {
        const cei_focus *focus = &routes->stack[i];
        if (!focus->confined && asks_for(focus, devices, player)) return focus;
    }
    return NULL;
}

/* The next confined focus below `*place` on the stack that no owner of the mouse covers. */
static const cei_focus *next_confined(const ce_input *input, size_t *place) {
    const cei_routes *routes = &input->routes;
    while (*place > 0) {
        const cei_focus *focus = &routes->stack[--*place];
        if (asks_for(focus, POINTING, keyboard_player(routes)))
            return focus->confined ? focus : NULL;
    }
    return NULL;
}

uint64_t cei_area_owner(const ce_input *input, ce_vec2 point) {
    size_t place = input->routes.depth;
    for (const cei_focus *focus; (focus = next_confined(input, &place));) {
        for (size_t i = 0; i < focus->area_count; i++) {
            if (ce_rect_contains(focus->areas[i], point)) return focus->id;
        }
    }
    return 0;
}

/* A captured mouse has a position, but the player cannot see it. */
static bool pointer_is_on_screen(const ce_input *input) {
    return input->pointer_at_finger || !input->cursor_captured;
}

uint64_t cei_pointer_area_owner(const ce_input *input) {
    return pointer_is_on_screen(input) ? cei_area_owner(input, input->pointer) : 0;
}

void cei_tell_confined(ce_input *input, const ce_event *event) {
    size_t place = pointer_is_on_screen(input) ? input->routes.depth : 0;
    for (const cei_focus *focus; (focus = next_confined(input, &place));)
        cei_tell_too(input, focus->id, event);
}

/* Returns whether they changed hands. */
static bool hand_over(ce_input *input, unsigned devices, int seat, int player) {
    const cei_focus *focus = topmost(&input->routes, devices, player);
    uint64_t *owner = &input->owners[cei_owner_index(devices & ~(unsigned)CE_DEVICE_TOUCH, seat)];
    if (*owner == (focus ? focus->id : 0)) return false;
    if (devices & CE_DEVICE_KEYBOARD) cei_typing_end_composition(input, true);
    if (devices & CE_DEVICE_TOUCH) cei_fingers_disown(input);
    if (focus && focus->desc.resumes) {
        cei_switches_suspend(input, devices, seat);
        if (devices & CE_DEVICE_TOUCH) cei_on_screen_suspend(input);
    }
    cei_switches_cancel(input, devices, seat, false);
    *owner = focus ? focus->id : 0;
    return true;
}

void cei_owners_follow(ce_input *input) {
    const cei_routes *routes = &input->routes;
    bool changed = hand_over(input, CE_DEVICE_KEYBOARD, 0, keyboard_player(routes));
    changed |= hand_over(input, POINTING, 0, keyboard_player(routes));
    for (int seat = 1; seat <= CE_PLAYER_LIMIT; seat++)
        changed |= hand_over(input, CE_DEVICE_PAD, seat, routes->players[seat - 1]);
    for (int seat = 1; seat <= CE_PLAYER_LIMIT; seat++) {
        cei_pad *pad = &input->pads[seat - 1];
        if (pad->player != routes->players[seat - 1])
            cei_switches_cancel(input, CE_DEVICE_PAD, seat, true);
        pad->player = routes->players[seat - 1];
    }
    if (input->keyboard_player != routes->keyboard_player)
        cei_switches_cancel(input, CE_DEVICE_ALL & ~CE_DEVICE_PAD, 0, true);
    input->keyboard_player = routes->keyboard_player;
    cei_holds_route(input);
    if (!changed) return;
    for (int seat = 0; seat <= CE_PLAYER_LIMIT; seat++) cei_switches_resume(input, seat);
    cei_on_screen_resume(input);
}
