/** @file
 * Tweens, sequences and timers. Part of ce::gameplay. Call these on the simulation thread.
 *
 * A tween never holds a pointer to your memory. It either changes a node or holds a value that you
 * read, and it sends events that you poll. A timer is a tween that only waits.
 *
 * Every call accepts a null handle and the handle of a tween that has ended. You need not check the
 * calls: a bad value is reported as a problem, and misuse or a lack of memory ends the run at the
 * next update. */
#ifndef CE_TWEEN_H
#define CE_TWEEN_H

#include <ce/scene/scene_node.h>
#include <ce/snapshot.h>

CE_EXTERN_C_BEGIN

/** A set of tweens and timers. It advances just before each update. */
typedef struct ce_tweens ce_tweens;

/** A tween or a timer. Zero is the null handle. Do not sort by `id`, hash it or write it to a
 * save. */
typedef struct ce_tween {
    uint64_t id;
} ce_tween;

typedef struct ce_tweens_desc {
    /** The scene whose nodes are tweened, or NULL. You may destroy it before the set. */
    ce_scene *scene;
    bool by_hand; /**< The set advances only when you call ce_tweens_advance(). */
} ce_tweens_desc;

/** Creates a set of tweens and timers. Call it in init_simulation or later. `desc` may be NULL. */
ce_result ce_tweens_create(ce_context *context, const ce_tweens_desc *desc, ce_tweens **tweens);

/** Destroys a set, and cancels all its tweens and timers. Does nothing for NULL. */
ce_result ce_tweens_destroy(ce_tweens *tweens);

/** Advances every tween by `delta_ns` now. The events that fall due in that time replace any that
 * are unread. */
ce_result ce_tweens_advance(ce_tweens *tweens, int64_t delta_ns);

/* Steps. These functions only fill in a struct, which ce_tween_start() or ce_tween_play() runs. */

typedef enum ce_tween_kind {
    CE_TWEEN_WAIT,
    CE_TWEEN_FLOAT, /**< This and the next two are values that the tween holds. */
    CE_TWEEN_VEC2,
    CE_TWEEN_COLOR,
    CE_TWEEN_POSITION, /**< This and the rest belong to a node. */
    CE_TWEEN_ROTATION,
    CE_TWEEN_SCALE,
    CE_TWEEN_TINT /**< The tint of the node's sprite. */
} ce_tween_kind;

/** A value that is tweened. A step uses only the member that suits its kind. */
typedef struct ce_tween_value {
    float number;
    ce_vec2 vector;
    ce_color color;
} ce_tween_value;

typedef struct ce_tween_step {
    ce_tween_kind kind;
    ce_node node;
    /** How long the step takes, up to a million seconds. Times are rounded to whole nanoseconds. */
    double seconds;
    ce_ease ease;
    ce_tween_value from, to;
    /** If true, the step starts at `from`. Otherwise it starts where the tween's last step of that
     * kind and node ended. If it is the first, it starts from the node's value at that moment. */
    bool has_from;
    bool relative; /**< `to` is added to the starting value. It is ignored for colours. */
    bool together; /**< It starts with the step before it, and not after all earlier steps. */
    double delay_seconds; /**< It starts this much later. */
    int event; /**< If not zero, it is sent when the step ends, but not on a yoyo's way back. */
} ce_tween_step;

/** Returns a step that changes a number, a vector or a colour which the tween holds. */
ce_tween_step ce_tween_float(float from, float to, double seconds, ce_ease ease);
ce_tween_step ce_tween_vec2(ce_vec2 from, ce_vec2 to, double seconds, ce_ease ease);
ce_tween_step ce_tween_color(ce_color from, ce_color to, double seconds, ce_ease ease);

/** Returns a step that moves, rotates or scales a node, relative to its parent. A rotation may be
 * more than a full turn. */
ce_tween_step ce_tween_position(ce_node node, ce_vec2 to, double seconds, ce_ease ease);
ce_tween_step ce_tween_rotation(ce_node node, float to, double seconds, ce_ease ease);
ce_tween_step ce_tween_scale(ce_node node, ce_vec2 to, double seconds, ce_ease ease);

/** Returns a step that changes the tint of a node's sprite. Colours mix as in ce_color_lerp(), so a
 * tint of all zero fades the sprite out. */
ce_tween_step ce_tween_tint(ce_node node, ce_color to, double seconds, ce_ease ease);

/** Returns a step that only lets time pass. */
ce_tween_step ce_tween_wait(double seconds);

/** Returns a step that takes no time and sends an event. */
ce_tween_step ce_tween_send(int event);

/** Returns a copy of the step with `together` or `relative` set. */
ce_tween_step ce_tween_together(ce_tween_step step);
ce_tween_step ce_tween_relative(ce_tween_step step);

/* Starting and stopping. The three calls that start a tween return the null handle if they fail. */

#define CE_TWEEN_FOREVER (-1)
#define CE_TWEEN_STEP_LIMIT 1024

typedef struct ce_tween_desc {
    const ce_tween_step *steps;
    size_t step_count;
    int repeats;          /**< How many more times it plays after the first, or CE_TWEEN_FOREVER. */
    bool yoyo;            /**< Each repeat plays forwards and then backwards. */
    double delay_seconds; /**< How long it waits before it first plays. */
    bool real_time;       /**< It ignores the game clock's pause and scale, as a menu should. */
    int event;            /**< If not zero, it is sent when the whole tween ends. */
    /** The tween is cancelled when this node is destroyed. It is also cancelled once all the nodes
     * of its steps have been destroyed. */
    ce_node node;
    /** Any number other than zero that stands for one of your objects, for
     * ce_tweens_cancel_owner(). */
    uint64_t owner;
} ce_tween_desc;

/** Starts a tween of one step. */
ce_tween ce_tween_start(ce_tweens *tweens, ce_tween_step step);

/** Starts a tween that runs a sequence of steps. While two tweens change the same thing, the newer
 * one wins. */
ce_tween ce_tween_play(ce_tweens *tweens, const ce_tween_desc *desc);

/** A timer's settings. The members other than `seconds` work as in ce_tween_desc. */
typedef struct ce_timer_desc {
    double seconds;
    int event; /**< If not zero, it is sent each time that `seconds` have passed. */
    int repeats;
    bool real_time;
    ce_node node;
    uint64_t owner;
} ce_timer_desc;

/** Starts a timer, which can send an event after a delay or at an interval. Its handle is a tween,
 * so the same calls pause, cancel and read it. */
ce_tween ce_timer_start(ce_tweens *tweens, const ce_timer_desc *desc);

/** Stops a tween or a timer where it is, and drops those of its events that you have not read
 * yet. */
void ce_tween_cancel(ce_tweens *tweens, ce_tween tween);

/** Cancels every tween and timer that has this `owner`. */
void ce_tweens_cancel_owner(ce_tweens *tweens, uint64_t owner);

/** Pauses or resumes one tween or timer. */
void ce_tween_set_paused(ce_tweens *tweens, ce_tween tween, bool paused);

/* Reading. */

/** Returns true until the tween ends or is cancelled, including while it is paused. */
bool ce_tween_is_running(const ce_tweens *tweens, ce_tween tween);

/** Returns the value that a tween holds, up to and including the update in which it ends. After
 * that, and for a null or cancelled tween, these return `otherwise`. */
float ce_tween_get_float(const ce_tweens *tweens, ce_tween tween, float otherwise);
ce_vec2 ce_tween_get_vec2(const ce_tweens *tweens, ce_tween tween, ce_vec2 otherwise);
ce_color ce_tween_get_color(const ce_tweens *tweens, ce_tween tween, ce_color otherwise);

typedef struct ce_tween_state {
    ce_tween_value value;
    /** The value one update ago, for interpolation. After a jump it equals `value`. */
    ce_tween_value previous;
    int64_t elapsed_ns;
    int64_t remaining_ns; /**< INT64_MAX if it repeats forever. */
} ce_tween_state;

/** Returns a tween's current and previous values, and its elapsed and remaining time. The result is
 * all zero whenever ce_tween_get_float() would return `otherwise`. */
ce_tween_state ce_tween_get_state(const ce_tweens *tweens, ce_tween tween);

typedef struct ce_tween_event {
    int event;
    ce_tween tween;
    ce_node node; /**< The step's node if it has one, or else the tween's. */
    uint64_t owner;
    int64_t late_ns; /**< How long ago it was due. */
} ce_tween_event;

/** Takes the earliest of this update's events, or returns false if none is left. You may start and
 * cancel tweens and destroy nodes between calls. Read them all in every update, because the next
 * update drops the rest. */
bool ce_tweens_next_event(ce_tweens *tweens, ce_tween_event *event);

/** Returns how many tweens and timers the set holds, including those that ended in this update. */
size_t ce_tweens_count(const ce_tweens *tweens);

/** Returns the snapshot part that holds the set's tweens, timers and unread events. Add the scene
 * as a part too. */
ce_snapshot_part ce_snapshot_of_tweens(ce_tweens *tweens);

CE_EXTERN_C_END

#endif
