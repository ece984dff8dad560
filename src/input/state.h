/* The input that an update sees. It is the simulation owner's, and a function of nothing but the
 * arguments of cei_input_advance() and the routes:
 *
 *   state.c     plays an update's events, and settles who has each device
 *   switches.c  keys and buttons going down and up, and who is told
 *   pads.c      the gamepads' seats, sticks and triggers
 *   holds.c     what all that does to the actions
 *   readers.c   the public calls
 */
#ifndef CEI_INPUT_STATE_H
#define CEI_INPUT_STATE_H

#include "input/events.h"
#include "input/keyboard.h"
#include "input/routes.h"

/* A seat is a place for a pad, whichever player it belongs to. Keys and the mouse are in seat 0. */
enum {
    CEI_SWITCH_COUNT = CE_PAD_SOUTH + CE_PLAYER_LIMIT * CEI_PAD_CONTROLS,
    CEI_DEVICE_KINDS = 3,
    CEI_GAME = 0,
    CEI_NOBODY = -1
};

typedef struct cei_switch {
    bool down;
    bool owned;                        /* The owner of its device saw it go down. */
    bool pressed, released, cancelled; /* For the game. */
    uint8_t chord;     /* The length of the chord that its latest press completed. */
    uint8_t modifiers; /* Of the keys that were down then. */
} cei_switch;

typedef struct cei_pad {
    bool plugged;
    bool used; /* `device` and `model` stay when it is unplugged. */
    uint32_t device, model;
    int player;
    ce_vec2 axes[CE_AXIS_COUNT];
    ce_pad_info info;
} cei_pad;

typedef struct cei_hold {
    uint64_t action, revision;          /* Of the route that this is about. */
    unsigned devices;                   /* That it hears. */
    uint32_t engaged[CE_BINDING_LIMIT]; /* For each binding, the seats that hold it, as bits. */
    uint32_t tapped;                    /* The bindings pressed in this update, as bits. */
    int64_t pressed_ns;
    ce_action_state state;
} cei_hold;

struct ce_input {
    cei_routes routes;
    cei_hold holds[CE_ACTION_LIMIT];
    cei_switch switches[CEI_SWITCH_COUNT];
    cei_pad pads[CE_PLAYER_LIMIT];
    uint64_t owners[CEI_DEVICE_KINDS]; /* Each kind of device's focus, or zero for the game. */
    cei_keyboard layout;
    bool layout_changed;
    bool window_unfocused;
    bool has_pointer;
    ce_vec2 pointer, pointer_delta, wheel;
    ce_vec2 notch; /* How far the wheel has come towards its next press. */
    ce_key typing; /* The key that any text now comes from. */
    int keyboard_player;
    uint64_t uses;                           /* Counts presses and the like, on all devices. */
    uint64_t last_uses[1 + CE_PLAYER_LIMIT]; /* That count at each seat's latest. */
    bool used_mouse;                         /* In seat 0, and not the keyboard. */
    ce_vec2 rested_pointer;                  /* Where it was at the latest of all. */
    int64_t time_ns;
    cei_mail *mail;
    ce_result result;
};

/* Forgets the last update's edges, follows what changed in `input->routes`, and plays `events`,
 * which cei_event_accept() has passed. `time_ns` is the simulated time before this update. `input`
 * starts zeroed, and borrows `mail`. Only growing the mail can fail. */
ce_result cei_input_advance(ce_input *input, const ce_event *events, size_t count, int64_t time_ns,
                            cei_mail *mail);

static inline size_t cei_switch_index(ce_control control, int seat) {
    return control < CE_PAD_SOUTH ? control : control + (size_t)(seat - 1) * CEI_PAD_CONTROLS;
}

/* `device` is one CE_DEVICE_ bit. */
static inline uint64_t cei_owner_of(const ce_input *input, unsigned device) {
    return input->owners[device / 2];
}

/* switches.c */

/* The focus's list in the mail, or CEI_NOBODY if it is not on the stack. */
int cei_audience(const ce_input *input, uint64_t focus);

void cei_tell_owner(ce_input *input, unsigned device, const ce_event *event);
void cei_tell_all(ce_input *input, const ce_event *event);

/* The player has just used that CE_DEVICE_, so prompts should be for it. */
void cei_note_use(ce_input *input, unsigned device, int seat);

/* The modifier keys that are down. */
unsigned cei_held_modifiers(const ce_input *input);

/* What an event's `modifiers` become, given those that its source sent. */
unsigned cei_event_modifiers(const ce_input *input, unsigned sent);

/* A control goes down or up, unless it is there already. */
void cei_switch_set(ce_input *input, ce_control control, int seat, bool down, unsigned modifiers);
void cei_switch_repeat(ce_input *input, ce_key key, unsigned modifiers);

/* Cancels what is down on `devices` in one seat, for the owner and for the actions but the global
 * ones. If they are `gone`, it is for the global ones too. */
void cei_switches_cancel(ce_input *input, unsigned devices, int seat, bool gone);

/* pads.c */

void cei_pads_play(ce_input *input, ce_event event);

/* Zero if it has none. */
int cei_pad_seat(const ce_input *input, uint32_t device);

/* Whether the pad in a seat is plugged in and is that player's, who may be any. */
bool cei_pad_is_players(const ce_input *input, int seat, int player);

ce_vec2 cei_pad_position(const cei_pad *pad, ce_pad_axis axis, float dead_zone);

/* How far a trigger is pulled, or a stick is pushed one way. */
float cei_pad_amount(const cei_pad *pad, ce_control control, float dead_zone);

/* holds.c */

/* Forgets the edges, and cancels the actions that were rebound. */
void cei_holds_begin(ce_input *input);

/* Settles which devices each action hears, and cancels it on the others. */
void cei_holds_route(ce_input *input);

void cei_holds_press(ce_input *input, ce_control control, int seat);
void cei_holds_release(ce_input *input, ce_control control, int seat);
void cei_holds_cancel(ce_input *input, unsigned devices, int seat, bool global_too);

/* The wheel or the pointer moved by `amount` the way of `control`. */
void cei_holds_move(ce_input *input, ce_control control, float amount);

/* Works out the values and the hold times. */
void cei_holds_end(ce_input *input);

#endif
