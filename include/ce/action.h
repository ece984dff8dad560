/** @file
 * Actions: the things that the player can do, kept separate from the controls that trigger them.
 *
 * Functions that take a context are callable from any thread, and take effect from the next update.
 * Functions that take a ce_input follow the rules in input.h. They return zeros if the action is
 * null, has been destroyed or belongs to another context. */
#ifndef CE_ACTION_H
#define CE_ACTION_H

#include <ce/input.h>

CE_EXTERN_C_BEGIN

/** Something the player can do, such as "jump". Zero is the null handle. */
typedef struct ce_action {
    uint64_t id;
} ce_action;

/** A set of actions that apply in the same situation, such as driving. Zero is the game's default
 * map. */
typedef struct ce_action_map {
    uint64_t id;
} ce_action_map;

/** The maximum numbers of actions and of maps in a context at once, and of bindings in an
 * action. */
#define CE_ACTION_LIMIT 256
#define CE_ACTION_MAP_LIMIT 64
#define CE_BINDING_LIMIT 32

/** The size of the longest action name, including its terminator. */
#define CE_ACTION_NAME_SIZE 64

typedef enum ce_action_kind {
    CE_ACTION_BUTTON, /**< Its bindings have no direction. */
    CE_ACTION_AXIS,   /**< Each binding is negative or positive. */
    CE_ACTION_VECTOR  /**< Each binding is left, right, up or down. */
} ce_action_kind;

typedef enum ce_direction {
    CE_DIRECTION_NONE,
    CE_DIRECTION_NEGATIVE,
    CE_DIRECTION_POSITIVE,
    CE_DIRECTION_LEFT,
    CE_DIRECTION_RIGHT,
    CE_DIRECTION_UP, /**< Towards negative y, as on the screen. */
    CE_DIRECTION_DOWN
} ce_direction;

/** One way to trigger an action. */
typedef struct ce_binding {
    ce_control control;
    ce_direction direction;
    float scale; /**< Multiplies the value. The range is 0.0001 to 10000, and zero means 1. */
    /** Makes the binding a chord: these controls must be held before `control` is pressed. If a
     * press matches several bindings, only those with the longest chord trigger, so Ctrl+S does not
     * also count as S. A chord cannot mix gamepad controls with those of other devices. */
    ce_control with[3];
} ce_binding;

/** Each of these expands to the four bindings of a vector action. */
// clang-format off
#define CE_BINDINGS_OF(left, right, up, down)                             \
    {left, CE_DIRECTION_LEFT, 1, {0}}, {right, CE_DIRECTION_RIGHT, 1, {0}}, \
    {up, CE_DIRECTION_UP, 1, {0}}, {down, CE_DIRECTION_DOWN, 1, {0}}
// clang-format on
#define CE_BINDINGS_WASD CE_BINDINGS_OF(CE_KEY_A, CE_KEY_D, CE_KEY_W, CE_KEY_S)
#define CE_BINDINGS_ARROWS CE_BINDINGS_OF(CE_KEY_LEFT, CE_KEY_RIGHT, CE_KEY_UP, CE_KEY_DOWN)
#define CE_BINDINGS_DPAD CE_BINDINGS_OF(CE_PAD_LEFT, CE_PAD_RIGHT, CE_PAD_UP, CE_PAD_DOWN)
#define CE_BINDINGS_LEFT_STICK                                                            \
    CE_BINDINGS_OF(CE_PAD_LEFT_STICK_LEFT, CE_PAD_LEFT_STICK_RIGHT, CE_PAD_LEFT_STICK_UP, \
                   CE_PAD_LEFT_STICK_DOWN)
#define CE_BINDINGS_RIGHT_STICK                                                              \
    CE_BINDINGS_OF(CE_PAD_RIGHT_STICK_LEFT, CE_PAD_RIGHT_STICK_RIGHT, CE_PAD_RIGHT_STICK_UP, \
                   CE_PAD_RIGHT_STICK_DOWN)

/** Set `dead_zone` to this to have no dead zone, because zero selects the default. */
#define CE_DEAD_ZONE_NONE (-1.0f)

/** Describes an action and its default bindings. Leave unused array elements at zero. */
typedef struct ce_action_desc {
    /** From 1 to 63 ASCII letters, digits, '_', '-' and '.'. It must be unique, ignoring case. */
    const char *name;
    /** `keys`, `buttons` and `pad` are a short way to list the simple bindings of a button
     * action. */
    ce_key keys[8];
    ce_button buttons[4];
    ce_pad_control pad[4];

    ce_action_kind kind;
    ce_binding bindings[CE_BINDING_LIMIT];
    ce_action_map map;
    /** The player whose devices trigger the action. The default is any player. See
     * ce_keyboard_set_player(). */
    int player;
    /** A stick within this radius counts as at rest, and the remaining travel is rescaled to start
     * from zero. The maximum is 0.9, and the default is CE_DEAD_ZONE_DEFAULT. */
    float dead_zone;
} ce_action_desc;

/** Creates an action, usually in init_platform. The action starts with the player's own bindings if
 * any were loaded for its name, or were set on an earlier action of that name that has since been
 * destroyed. */
ce_result ce_action_create(ce_context *context, const ce_action_desc *desc, ce_action *action);

/** Finds an action by its name. Returns CE_ERROR_NOT_FOUND if there is none. */
ce_result ce_action_find(ce_context *context, const char *name, ce_action *action);

/** Destroys an action. Does nothing for the null handle. */
ce_result ce_action_destroy(ce_context *context, ce_action action);

/** Sets an action's dead zone, from 0 to 0.9. Unlike in the descriptor, 0 means no dead zone. */
ce_result ce_action_set_dead_zone(ce_context *context, ce_action action, float dead_zone);

/** Decides which devices the actions of a map listen to. */
typedef enum ce_action_scope {
    CE_ACTION_SCOPE_GAME,  /**< The devices that no focus has taken. */
    CE_ACTION_SCOPE_FOCUS, /**< The devices of a focus that names this map. */
    /** Works under any focus except an exclusive one, as a screenshot key should. */
    CE_ACTION_SCOPE_GLOBAL
} ce_action_scope;

typedef struct ce_action_map_desc {
    ce_action_scope scope;
    bool disabled;
} ce_action_map_desc;

/** Creates an action map. `desc` may be NULL. */
ce_result ce_action_map_create(ce_context *context, const ce_action_map_desc *desc,
                               ce_action_map *map);

/** Enables or disables a map, which may be the default map. Disabling a map cancels any of its
 * actions that are held. */
ce_result ce_action_map_enable(ce_context *context, ce_action_map map, bool enabled);

/** Destroys a map. Fails if the map still has actions. Does nothing for the default map. */
ce_result ce_action_map_destroy(ce_context *context, ce_action_map map);

/** The state of an action in one update. An action is held from the moment that one of its bindings
 * is pressed until the last of them is released. A control that was already down before the action
 * could see it does not count as a press. */
typedef struct ce_action_state {
    bool held;
    int presses, releases;
    /** The number of holds that ended because the focus, the map or the bindings changed, or
     * because a device was unplugged. */
    int cancellations;
    /** How long the action has been held: the sum of the deltas of the earlier updates in which it
     * was held. It is therefore zero at the press. If a hold ended in this update, this is the
     * length of that hold. */
    float hold_seconds;
    /** The current value of the controls, including any that went down too early to hold the
     * action. A button that is tapped between two updates counts for one update. Keys and gamepads
     * give a length of at most 1, or at most their binding's scale. Wheel notches and pixels of
     * pointer movement are added to that. Button and axis actions use only x. */
    ce_vec2 value;
} ce_action_state;

/** Returns the whole state of an action in this update. */
ce_action_state ce_action_get_state(const ce_input *input, ce_action action);

/** Returns true if the action is held. */
bool ce_action_held(const ce_input *input, ce_action action);

/** Returns true if the action was pressed since the last update. */
bool ce_action_pressed(const ce_input *input, ce_action action);

/** Returns true if the action was released since the last update. */
bool ce_action_released(const ce_input *input, ce_action action);

/** Returns true if a hold of the action was cancelled since the last update. */
bool ce_action_cancelled(const ce_input *input, ce_action action);

/** Returns the value of a button or axis action, which is the x of its state's `value`. */
float ce_action_value(const ce_input *input, ce_action action);

/** Returns the value of a vector action. */
ce_vec2 ce_action_vector(const ce_input *input, ce_action action);

/** Returns the value of the `positive` button action minus the value of the `negative` one. */
float ce_action_axis(const ce_input *input, ce_action negative, ce_action positive);

CE_EXTERN_C_END

#endif
