/** @file
 * Keyframed animation of nodes. Part of ce::scene. Simulation.
 *
 * Times are seconds, up to CE_ANIMATION_SECONDS_LIMIT, and are kept as whole nanoseconds. */
#ifndef CE_SCENE_ANIMATION_H
#define CE_SCENE_ANIMATION_H

#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

#define CE_ANIMATION_SECONDS_LIMIT 1000000
#define CE_ANIMATION_TRACK_LIMIT 4096
#define CE_ANIMATION_SPEED_LIMIT 1000
/** The most events of a scene in one step. More are dropped, and reported as a problem. */
#define CE_ANIMATION_EVENT_LIMIT 1000000
/** The size of the longest name of an event, with its terminator. */
#define CE_ANIMATION_NAME_SIZE 48

typedef enum ce_track_channel {
    /* The pose within the parent. Rotation goes from key to key as written, whole turns too. */
    CE_TRACK_X,
    CE_TRACK_Y,
    CE_TRACK_ROTATION,
    CE_TRACK_SCALE_X,
    CE_TRACK_SCALE_Y,
    /* Root motion: how far the playing node has come, along its own axes. It adds up over loops. */
    CE_TRACK_TRAVEL_X,
    CE_TRACK_TRAVEL_Y
} ce_track_channel;

typedef struct ce_keyframe {
    double seconds;
    float value;
    ce_ease ease; /**< Of the way to the next key. */
} ce_keyframe;

/** Before its first key and after its last, a track holds that key's value. */
typedef struct ce_track {
    const char *node; /**< The name of a descendant of the playing node. NULL is that node. */
    ce_track_channel channel;
    const ce_keyframe *keys; /**< At least one, each later than the one before. */
    size_t key_count;
} ce_track;

typedef struct ce_animation_cue {
    double seconds;
    const char *name;
} ce_animation_cue;

typedef struct ce_animation_desc {
    const char *label; /**< Names it in errors. */
    const ce_track *tracks;
    size_t track_count;
    const ce_animation_cue *cues; /**< In order of time. Each becomes an event when it is passed. */
    size_t cue_count;
    double seconds; /**< Its length. The default is the time of the last key or cue. */
    bool loops;
} ce_animation_desc;

/** Any number of nodes may play it. */
typedef struct ce_animation ce_animation;

/** Copies all of `desc`. The scene owns the result. */
ce_result ce_animation_create(ce_scene *scene, const ce_animation_desc *desc,
                              ce_animation **animation);

/** Gives it up before the scene ends. Nodes that play it go on. NULL does nothing. */
void ce_animation_release(ce_animation *animation);

typedef struct ce_play_desc {
    double fade_seconds;  /**< Blends poses and root motion from what played before. */
    double start_seconds; /**< Earlier cues and travel are passed over. */
    bool restart;         /**< Also if the node has this animation already. */
} ce_play_desc;

/** Makes it the node's animation. If it is that already, even finished, nothing changes, so a game
 * may call this in every update. A track whose node is not found is CE_ERROR_NOT_FOUND. What only
 * earlier animations moved returns to where it was before them. `desc` may be NULL. */
ce_result ce_node_play(ce_scene *scene, ce_node node, ce_animation *animation,
                       const ce_play_desc *desc);

/** Fades to no animation: the pose from before it played, wherever it has travelled. */
ce_result ce_node_stop(ce_scene *scene, ce_node node, double fade_seconds);

/** The rate of the node's animations and fades, now and later. It starts at 1, and 0 pauses. */
ce_result ce_node_set_speed(ce_scene *scene, ce_node node, double speed);

typedef struct ce_play_info {
    const ce_animation *animation; /**< NULL is none. */
    double seconds;                /**< Played, over all loops. */
    int frame;                     /**< Of the sheet, if it is a sprite clip, and else -1. */
    bool fading;
    bool finished; /**< It does not loop, and holds its last pose. */
} ce_play_info;

ce_result ce_node_get_play_info(const ce_scene *scene, ce_node node, ce_play_info *info);

typedef struct ce_animation_event {
    ce_node node; /**< That plays. It may have been destroyed since. */
    char name[CE_ANIMATION_NAME_SIZE];
    double seconds; /**< When it was due, as ce_play_info counts. */
} ce_animation_event;

/** The cues that the last step passed, once for each time, and each node's in order. An animation
 * that is fading out gives none. Read them in update: they last until the scene steps again. While
 * the game clock stands still they are held back. */
const ce_animation_event *ce_scene_get_events(const ce_scene *scene, size_t *count);

CE_EXTERN_C_END

#endif
