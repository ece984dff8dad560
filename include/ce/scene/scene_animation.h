/** @file
 * Keyframed animation of nodes. Part of ce::scene. Call these on the simulation thread.
 *
 * Times are in seconds, up to CE_ANIMATION_SECONDS_LIMIT, and are stored as whole nanoseconds. */
#ifndef CE_SCENE_ANIMATION_H
#define CE_SCENE_ANIMATION_H

#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

#define CE_ANIMATION_SECONDS_LIMIT 1000000
#define CE_ANIMATION_TRACK_LIMIT 4096
#define CE_ANIMATION_SPEED_LIMIT 1000
/** The most events that a scene produces in one step. Further events are dropped, and that is
 * reported as a problem. */
#define CE_ANIMATION_EVENT_LIMIT 1000000
/** The size of the longest event name, including its terminator. */
#define CE_ANIMATION_NAME_SIZE 48

typedef enum ce_track_channel {
    /* The pose relative to the parent. Rotation goes from key to key exactly as written, including
     * whole turns. */
    CE_TRACK_X,
    CE_TRACK_Y,
    CE_TRACK_ROTATION,
    CE_TRACK_SCALE_X,
    CE_TRACK_SCALE_Y,
    /* Root motion: how far the animated node has moved along its own axes. It accumulates over
     * loops. */
    CE_TRACK_TRAVEL_X,
    CE_TRACK_TRAVEL_Y
} ce_track_channel;

typedef struct ce_keyframe {
    double seconds;
    float value;
    ce_ease ease; /**< The easing from this key to the next. */
} ce_keyframe;

/** The keyframes of one channel of one node. A track holds its first key's value before that key,
 * and its last key's value after that key. */
typedef struct ce_track {
    /** The name of a descendant of the node that plays the animation, or NULL for that node
     * itself. */
    const char *node;
    ce_track_channel channel;
    const ce_keyframe *keys; /**< At least one, each later than the one before. */
    size_t key_count;
} ce_track;

typedef struct ce_animation_cue {
    double seconds;
    const char *name;
} ce_animation_cue;

typedef struct ce_animation_desc {
    const char *label; /**< Names the animation in error messages. */
    const ce_track *tracks;
    size_t track_count;
    /** Sorted by time. Each cue produces an event when playback passes it. */
    const ce_animation_cue *cues;
    size_t cue_count;
    double seconds; /**< Its length. The default is the time of the last key or cue. */
    bool loops;
} ce_animation_desc;

/** An animation, which any number of nodes can play. */
typedef struct ce_animation ce_animation;

/** Creates an animation from a copy of everything in `desc`. The scene owns the animation. */
ce_result ce_animation_create(ce_scene *scene, const ce_animation_desc *desc,
                              ce_animation **animation);

/** Releases an animation before its scene is destroyed. Nodes that are playing it continue. NULL
 * does nothing. */
void ce_animation_release(ce_animation *animation);

typedef struct ce_play_desc {
    /** The time to blend poses and root motion from the previous animation. */
    double fade_seconds;
    double start_seconds; /**< Where to start. Earlier cues and root motion are skipped. */
    bool restart;         /**< Restarts the animation if the node already has it. */
} ce_play_desc;

/** Plays an animation on a node. If the node already has this animation, even a finished one,
 * nothing changes, so you may call this in every update. Fails with CE_ERROR_NOT_FOUND if a track's
 * node is not found. Anything that only earlier animations moved returns to its pose from before
 * them. `desc` may be NULL. */
ce_result ce_node_play(ce_scene *scene, ce_node node, ce_animation *animation,
                       const ce_play_desc *desc);

/** Fades out a node's animation. The node returns to the pose that it had before playing, but stays
 * where root motion has taken it. */
ce_result ce_node_stop(ce_scene *scene, ce_node node, double fade_seconds);

/** Sets the playback speed of a node's animations and fades, including later ones. The speed starts
 * at 1, and 0 pauses them. */
ce_result ce_node_set_speed(ce_scene *scene, ce_node node, double speed);

typedef struct ce_play_info {
    const ce_animation *animation; /**< NULL if the node has no animation. */
    double seconds;                /**< The time played, over all loops. */
    int frame;                     /**< The sheet's frame for a sprite clip, and otherwise -1. */
    bool fading;
    bool finished; /**< The animation does not loop, and is holding its last pose. */
} ce_play_info;

/** Gets the state of a node's animation. */
ce_result ce_node_get_play_info(const ce_scene *scene, ce_node node, ce_play_info *info);

typedef struct ce_animation_event {
    ce_node node; /**< The node that played the animation. It may have been destroyed since. */
    char name[CE_ANIMATION_NAME_SIZE];
    double seconds; /**< When the cue was due, measured like the `seconds` of ce_play_info. */
} ce_animation_event;

/** Returns an event for each time that a cue was passed in the last step, and sets `count`. Each
 * node's events are in order. An animation that is fading out produces none. Read the events in
 * `update`: they are valid until the scene steps again. While the game clock is stopped, they are
 * held back. */
const ce_animation_event *ce_scene_get_events(const ce_scene *scene, size_t *count);

CE_EXTERN_C_END

#endif
