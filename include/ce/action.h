/** @file
 * Actions: what the player can do, apart from the controls that do it.
 *
 * Any thread may make the calls that take a context, and they count from the next update on. Those
 * that take a ce_input follow input.h, and give zeros for a null, destroyed or foreign action. */
#ifndef CE_ACTION_H
#define CE_ACTION_H

#include <ce/input.h>

CE_EXTERN_C_BEGIN

/** Something the player can do, such as "jump". Zero is the null handle. */
typedef struct ce_action {
    uint64_t id;
} ce_action;

/** Actions that work in the same situation, such as driving. Zero is the game's default map. */
typedef struct ce_action_map {
    uint64_t id;
} ce_action_map;

/** The most actions and maps that a context holds at once, and the most bindings of an action. */
#define CE_ACTION_LIMIT 256
#define CE_ACTION_MAP_LIMIT 64
#define CE_BINDING_LIMIT 32

/** The size of the longest name of an action, with its terminator. */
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
    CE_DIRECTION_UP, /**< Towards y below zero, as on the screen. */
    CE_DIRECTION_DOWN
} ce_direction;

/** One way to work an action. */
typedef struct ce_binding {
    ce_control control;
    ce_direction direction;
    float scale; /**< Multiplies the value, from 0.0001 to 10000. Zero is 1. */
    /** Makes it a chord: these must be down first. Of the bindings that a press could work, those
     * with the longest chord do, so Ctrl+S is not also S. A pad's controls go with no others. */
    ce_control with[3];
} ce_binding;

/** Four bindings of a vector. */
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

/** For `dead_zone`, where zero is the default. */
#define CE_DEAD_ZONE_NONE (-1.0f)

/** An action and its default bindings. Unused places stay zero. */
typedef struct ce_action_desc {
    /** From 1 to 63 ASCII letters, digits, '_', '-' and '.'. Unique, whatever its case. */
    const char *name;
    /** The plain bindings of a button. */
    ce_key keys[8];
    ce_button buttons[4];
    ce_pad_control pad[4];

    ce_action_kind kind;
    ce_binding bindings[CE_BINDING_LIMIT];
    ce_action_map map;
    int player; /**< Whose devices work it: see ce_keyboard_set_player(). The default is any. */
    /** Up to 0.9. A stick within this radius is at rest, and the travel outside it is stretched to
     * start from zero. The default is CE_DEAD_ZONE_DEFAULT. */
    float dead_zone;
} ce_action_desc;

/** Creates an action, usually in init_platform. If the player's bindings for its name were loaded,
 * or were set before an action of that name was destroyed, it starts with those. */
ce_result ce_action_create(ce_context *context, const ce_action_desc *desc, ce_action *action);

ce_result ce_action_find(ce_context *context, const char *name, ce_action *action);

/** The null handle does nothing. */
ce_result ce_action_destroy(ce_context *context, ce_action action);

/** `dead_zone` is from 0, which here is none, to 0.9. */
ce_result ce_action_set_dead_zone(ce_context *context, ce_action action, float dead_zone);

/** Where the actions of a map work. */
typedef enum ce_action_scope {
    CE_ACTION_SCOPE_GAME,  /**< On the devices that no focus has taken. */
    CE_ACTION_SCOPE_FOCUS, /**< On the devices of a focus that names the map. */
    CE_ACTION_SCOPE_GLOBAL /**< Under any focus but an exclusive one, as a screenshot key does. */
} ce_action_scope;

typedef struct ce_action_map_desc {
    ce_action_scope scope;
    bool disabled;
} ce_action_map_desc;

ce_result ce_action_map_create(ce_context *context, const ce_action_map_desc *desc,
                               ce_action_map *map);

/** Disabling a map, which may be the default one, cancels its held actions. */
ce_result ce_action_map_enable(ce_context *context, ce_action_map map, bool enabled);

/** Fails while the map has actions. The default map does nothing. */
ce_result ce_action_map_destroy(ce_context *context, ce_action_map map);

/** An action in one update. It is held from the press of one of its bindings until the last of them
 * is let go. A control that was down before the action could see it is no press. */
typedef struct ce_action_state {
    bool held;
    int presses, releases;
    int cancellations; /**< Holds that a change of focus, map or bindings, or unplugging, ended. */
    /** The deltas of the earlier updates that saw it held, so zero at the press. If a hold ended in
     * this update, it is that hold's. */
    float hold_seconds;
    /** What the controls say now, even those that were down too early to hold it. A button's tap
     * between two updates counts for one. Keys and pads give a length of at most 1, or of their
     * scale; the wheel's notches and the pointer's pixels add to that. A button or an axis has only
     * x. */
    ce_vec2 value;
} ce_action_state;

ce_action_state ce_action_get_state(const ce_input *input, ce_action action);

/** Parts of that state. */
bool ce_action_held(const ce_input *input, ce_action action);
bool ce_action_pressed(const ce_input *input, ce_action action);
bool ce_action_released(const ce_input *input, ce_action action);
bool ce_action_cancelled(const ce_input *input, ce_action action);
float ce_action_value(const ce_input *input, ce_action action);
ce_vec2 ce_action_vector(const ce_input *input, ce_action action);

/** The value of one button less that of its opposite. */
float ce_action_axis(const ce_input *input, ce_action negative, ce_action positive);

CE_EXTERN_C_END

#endif
