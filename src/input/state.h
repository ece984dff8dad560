/* The input that an update sees. It is the simulation owner's, and a function of nothing but the
 * arguments of cei_input_advance(), the routes and `cursor_captured`:
 *
 *   state.c     plays an update's events
 *   owners.c    who has each device
 *   switches.c  keys and buttons going down and up, and who is told
 *   typing.c    text, and an input method's unfinished text
 *   pointer.c   the mouse and the pointer
 *   fingers.c   touch, and the clicks that it makes; on_screen.h has the controls that it works
 *   pads.c      the gamepads' seats, sticks and triggers
 *   holds.c     what all that does to the actions
 *   readers.c   the public calls
 */
#ifndef CEI_INPUT_STATE_H
#define CEI_INPUT_STATE_H

#include "input/events.h"
#include "input/keyboard.h"
#include "input/routes.h"

/* Where a stick's direction goes down and up: apart, so that a trembling thumb makes one press. */
#define CEI_PRESS_AT 0.5f
#define CEI_RELEASE_AT 0.4f

/* A seat is a place for a pad, whichever player it belongs to. All other devices are in seat 0. */
enum {
    CEI_SWITCH_COUNT = CE_PAD_SOUTH + CE_PLAYER_LIMIT * CEI_PAD_CONTROLS,
    CEI_OWNER_COUNT = 2 + CE_PLAYER_LIMIT, /* The keyboard, the mouse with touch, and each seat. */
    CEI_GAME = 0,
    CEI_NOBODY = -1
};

typedef struct cei_switch {
    bool down;
    bool owned;   /* The owner of its device saw it go down. */
    bool watched; /* The list of all events has had its press, and no release. */
    bool pressed, released, cancelled; /* For the game. */
    uint8_t chord;     /* The length of the chord that its latest press completed. */
    uint8_t modifiers; /* Of the keys that were down then. */
    bool suspended;    /* A focus that resumes took it from `holder`, and it has been down since. */
    uint64_t holder;   /* Who was told of its press. */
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
    uint32_t pads;                      /* The seats whose pads it hears, as bits. */
    uint32_t engaged[CE_BINDING_LIMIT]; /* For each binding, the seats that hold it, as bits. */
    uint32_t tapped;                    /* The bindings pressed in this update, as bits. */
    uint64_t on_screen;                 /* The parts of on-screen controls that hold it, as bits. */
    float pushes[CEI_DIRECTION_END];    /* How far those push it each way in this update. */
    int64_t pressed_ns;
    ce_action_state state;
} cei_hold;

typedef struct cei_touch {
    uint32_t source_number;
    ce_finger finger;
    uint64_t owner; /* The mouse's, or the focus in whose area it landed. */
    bool heard;     /* That saw it land. */
    bool listed;    /* That is the game, which finds it at `place` among the mail's fingers. */
    size_t place;
} cei_touch;

typedef struct cei_fingers {
    cei_touch down[CE_FINGER_LIMIT]; /* In the order of their landing. */
    size_t count;
    uint32_t last_id;
    uint32_t clicking; /* The id of the one that holds the left button, or zero. */
} cei_fingers;

typedef struct cei_composition {
    char text[CE_COMPOSITION_SIZE];
    uint32_t selection_start, selection_end;
} cei_composition;

struct ce_input {
    cei_routes routes;
    bool cursor_captured; /* Set before each advance, as the routes are. */
    cei_hold holds[CE_ACTION_LIMIT];
    cei_switch switches[CEI_SWITCH_COUNT];
    cei_pad pads[CE_PLAYER_LIMIT];
    uint64_t owners[CEI_OWNER_COUNT]; /* Each device's focus, or zero for the game. */
    cei_keyboard layout;
    bool layout_changed;
    bool window_unfocused;
    cei_fingers fingers;
    cei_screen_grip grips[CE_TOUCH_CONTROL_LIMIT];
    ce_vec2 screen; /* The size of the view. */
    cei_composition composition;
    bool has_pointer, has_mouse, pointer_at_finger;
    ce_vec2 pointer, pointer_delta, wheel;
    ce_vec2 mouse; /* Where its cursor is, which is not the pointer after a touch. */
    ce_vec2 notch; /* How far the wheel has come towards its next press. */
    ce_key typing; /* The key that any text now comes from. */
    int keyboard_player;
    uint64_t uses;                           /* Counts presses and the like, on all devices. */
    uint64_t last_uses[1 + CE_PLAYER_LIMIT]; /* That count at each seat's latest. */
    unsigned used_device;                    /* The latest in seat 0, or zero before any. */
    ce_vec2 rested_pointer;                  /* Where it was at the latest of all. */
    int64_t time_ns;
    cei_mail *mail;
    ce_result result;
};

/* Forgets the last update's edges, follows what changed in `input->routes`, and plays `events`,
 * which cei_event_accept() has passed. `time_ns` is the simulated time before this update. `input`
 * starts zeroed, and borrows `mail`. Only growing the mail can fail. */
ce_result cei_input_advance(ce_input *input, const ce_event *events, size_t count, int64_t time_ns,
                            ce_vec2 screen, cei_mail *mail);

static inline size_t cei_switch_index(ce_control control, int seat) {
    return control < CE_PAD_SOUTH ? control : control + (size_t)(seat - 1) * CEI_PAD_CONTROLS;
}

/* `device` is one CE_DEVICE_ bit. */
static inline size_t cei_owner_index(unsigned device, int seat) {
    return device == CE_DEVICE_PAD ? 1 + (size_t)seat : device != CE_DEVICE_KEYBOARD;
}

static inline uint64_t cei_owner_in(const ce_input *input, unsigned device, int seat) {
    return input->owners[cei_owner_index(device, seat)];
}

/* For any device but a pad. */
static inline uint64_t cei_owner_of(const ce_input *input, unsigned device) {
    return cei_owner_in(input, device, 0);
}

/* owners.c */

/* Follows what changed in the routes. */
void cei_owners_follow(ce_input *input);

/* The confined focus that takes what lands on a point, or on the pointer. Zero if none does. */
uint64_t cei_area_owner(const ce_input *input, ce_vec2 point);
uint64_t cei_pointer_area_owner(const ce_input *input);

/* Tells a move of the pointer to each confined focus that lies above the mouse's owner. */
void cei_tell_confined(ce_input *input, const ce_event *event);

/* switches.c */

/* The focus's list in the mail, or CEI_NOBODY if it is not on the stack. */
int cei_audience(const ce_input *input, uint64_t focus);

void cei_tell(ce_input *input, uint64_t focus, const ce_event *event);
void cei_tell_owner(ce_input *input, unsigned device, const ce_event *event);
void cei_tell_all(ce_input *input, const ce_event *event);

/* For an event that its owner has been told already. */
void cei_tell_too(ce_input *input, uint64_t focus, const ce_event *event);

/* The player has just used that CE_DEVICE_, so prompts should be for it. */
void cei_note_use(ce_input *input, unsigned device, int seat);

/* The modifier keys that are down. */
unsigned cei_held_modifiers(const ce_input *input);

/* What an event's `modifiers` become, given those that its source sent. */
unsigned cei_event_modifiers(const ce_input *input, unsigned sent);

/* A control goes down or up, unless it is there already. */
void cei_switch_set(ce_input *input, ce_control control, int seat, bool down, unsigned modifiers);
void cei_switch_repeat(ce_input *input, ce_key key, unsigned modifiers);

/* A mouse button goes up as a cancellation. */
void cei_switch_abandon(ce_input *input, ce_button button);

/* Cancels what is down on `devices` in one seat, for the owner and for the actions but the global
 * ones. If they are `gone`, it is for the global ones too. */
void cei_switches_cancel(ce_input *input, unsigned devices, int seat, bool gone);

/* The first comes before such a cancelling. The second gives what it marked, and is still down,
 * back to a holder who has its device again. */
void cei_switches_suspend(ce_input *input, unsigned devices, int seat);
void cei_switches_resume(ce_input *input, int seat);

/* typing.c */

void cei_typing_play(ce_input *input, const ce_event *event);
void cei_typing_end_composition(ce_input *input, bool cancelled);

/* pointer.c */

void cei_mouse_play(ce_input *input, const ce_event *event);
void cei_pointer_move(ce_input *input, ce_event event);

/* fingers.c */

/* Forgets the edges. */
void cei_fingers_begin(ce_input *input);

void cei_fingers_play(ce_input *input, const ce_event *event);

/* The finger that holds the left button loses it, and stays down. */
void cei_fingers_cancel_click(ce_input *input);

/* The first cancels those of the mouse's owner. The second cancels the on-screen controls' too. */
void cei_fingers_disown(ce_input *input);
void cei_fingers_forget(ce_input *input);

/* pads.c */

void cei_pads_play(ce_input *input, ce_event event);

/* Zero if it has none. */
int cei_pad_seat(const ce_input *input, uint32_t device);

/* Whether the pad in a seat is plugged in and is that player's, who may be any. */
bool cei_pad_is_players(const ce_input *input, int seat, int player);

ce_vec2 cei_past_dead_zone(ce_vec2 raw, float dead_zone);

/* How far a stick is pushed left, right, up or down, for a `part` from 0 to 3. */
float cei_stick_part(ce_vec2 position, size_t part);

/* How far a trigger is pulled, or a stick is pushed one way. */
float cei_pad_amount(const cei_pad *pad, ce_control control, float dead_zone);

/* holds.c */

/* Forgets the edges, and cancels the actions that were rebound. */
void cei_holds_begin(ce_input *input);

/* Settles which devices each action hears, and cancels it on the others. */
void cei_holds_route(ce_input *input);

void cei_holds_press(ce_input *input, ce_control control, int seat);
void cei_holds_resume(ce_input *input, ce_control control, int seat); /* With no press. */
void cei_holds_release(ce_input *input, ce_control control, int seat, bool cancelled);
void cei_holds_cancel(ce_input *input, unsigned devices, int seat, bool global_too);

/* The same for `part`, which is the bit of an on-screen control's, and the action at `index`. */
void cei_holds_press_on_screen(ce_input *input, uint32_t index, uint64_t part);
void cei_holds_resume_on_screen(ce_input *input, uint32_t index, uint64_t part);
void cei_holds_release_on_screen(ce_input *input, uint64_t part, bool cancelled);
void cei_holds_push_on_screen(ce_input *input, uint32_t index, ce_direction direction,
                              float amount);

/* The wheel or the pointer moved by `amount` the way of `control`. */
void cei_holds_move(ce_input *input, ce_control control, float amount);

/* Works out the values and the hold times. */
void cei_holds_end(ce_input *input);

#endif
