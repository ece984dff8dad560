/* Which player each pad and the keyboard belong to. A pad stays in its seat, and the seats change
 * hands. */
#include "input/actions.h"
#include "input/state.h"

static bool has_joined(const cei_actions *actions, int player) {
    return actions->joined >> player & 1;
}

static int swapped(int whose, int player, int other_player) {
    return whose == player ? other_player : whose == other_player ? player : whose;
}

static void swap_seats(cei_routes *routes, int a, int b) {
    for (int seat = 0; seat < CE_PLAYER_LIMIT; seat++)
        routes->players[seat] = swapped(routes->players[seat], a, b);
    routes->version++;
}

ce_result cei_player_check(int player) {
    if (player >= CE_PLAYER_ANY && player <= CE_PLAYER_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the player is %d, and must be from 1 to %d or CE_PLAYER_ANY",
                   player, CE_PLAYER_LIMIT);
}

ce_result cei_swap_players(cei_actions *actions, int player, int other_player) {
    if (player < 1 || player > CE_PLAYER_LIMIT || other_player < 1 ||
        other_player > CE_PLAYER_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "the players are %d and %d, and must be from 1 to %d",
                       player, other_player, CE_PLAYER_LIMIT);
    cei_routes *routes = &actions->routes;
    swap_seats(routes, player, other_player);
    routes->keyboard_player = swapped(routes->keyboard_player, player, other_player);
    if (has_joined(actions, player) != has_joined(actions, other_player))
        actions->joined ^= 1u << player | 1u << other_player;
    return CE_OK;
}

/* The pads after the keyboard's old slot move down by one, and those from its new slot on move up.
 * Those that have joined stay where they are. */
ce_result cei_keyboard_set_player(cei_actions *actions, int player) {
    CE_TRY(cei_player_check(player));
    cei_routes *routes = &actions->routes;
    const int old = routes->keyboard_player;
    if (player == old) return CE_OK;
    actions->joined &= ~(1u << old | 1u << player);
    for (int later = CE_PLAYER_LIMIT; old && later > old; later--) {
        if (!has_joined(actions, later)) swap_seats(routes, old, later);
    }
    for (int later = player + 1; player && later <= CE_PLAYER_LIMIT; later++) {
        if (!has_joined(actions, later)) swap_seats(routes, player, later);
    }
    routes->keyboard_player = player;
    routes->version++;
    return CE_OK;
}

/* Gives the slot to the event's device, if that is asking for one. */
static bool admit(cei_actions *actions, const ce_input *input, const ce_event *event, int slot) {
    if (!event->down || event->repeat) return false;
    if (event->type == CE_EVENT_KEY && event->key != CE_KEY_ESCAPE)
        return !has_joined(actions, actions->routes.keyboard_player) &&
               cei_keyboard_set_player(actions, slot) == CE_OK;
    const int seat = cei_is_pad_button(event->pad) ? cei_pad_seat(input, event->device) : 0;
    if (!seat) return false;
    const int player = actions->routes.players[seat - 1];
    return !has_joined(actions, player) && cei_swap_players(actions, player, slot) == CE_OK;
}

/* It hears the presses that a focus has taken too, since a lobby is often a menu. */
int cei_player_join(cei_actions *actions, const ce_input *input, int max_players) {
    int slot = 1;
    while (has_joined(actions, slot)) slot++;
    if (slot > max_players || slot > CE_PLAYER_LIMIT) return 0;
    for (size_t audience = 0; audience <= input->routes.depth; audience++) {
        const cei_events *events = &input->mail->lists[audience];
        for (size_t i = 0; i < events->count; i++) {
            if (!admit(actions, input, &events->items[i], slot)) continue;
            actions->joined |= 1u << slot;
            return slot;
        }
    }
    return 0;
}

ce_result cei_player_leave(cei_actions *actions, int player) {
    CE_TRY(cei_player_check(player));
    actions->joined &= player == CE_PLAYER_ANY ? 0 : ~(1u << player);
    if (player != CE_PLAYER_ANY && player != actions->routes.keyboard_player) return CE_OK;
    return cei_keyboard_set_player(actions, CE_PLAYER_ANY);
}
