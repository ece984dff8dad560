/* What a node plays: animator.c starts and stops it, travel.c advances it, and blend.c poses. */
#ifndef CEI_SCENE_ANIMATOR_H
#define CEI_SCENE_ANIMATOR_H

#include "source.h"

enum {
    CEI_PLAY_LIMIT = 4
};

typedef struct cei_mean {
    float value, weight;
} cei_mean;

/* A value of a node's pose that some source has set. */
typedef struct cei_posed_value {
    ce_node node;
    ce_track_channel channel;
    float rest;      /* What it was before. */
    bool held;       /* It is not yet back at rest. */
    cei_mean frozen; /* Left by plays that ended early, as the latest fade began. */

    /* Scratch, for blending. */
    cei_mean blend;
    bool sampled, jumps;
} cei_posed_value;

typedef struct cei_play {
    cei_animation_source source;
    int64_t time_ns, before_ns; /* Now, and a step ago. */
    bool started;               /* The cues of its first moment have been given. */
    float weight;               /* As the latest fade began. */
    CE_ARRAY(uint32_t) values;  /* For each channel. The room outlasts the play. */
} cei_play;

typedef struct cei_animator {
    ce_node node;
    ce_mover mover;
    double speed;
    double spare_ns;    /* Less than one, left over from scaling by the speed. */
    cei_distance spare; /* Travel too small for a float to take yet. */
    size_t place;       /* One more than its place among those playing, or zero if it rests. */

    ce_sheet shown_pixels; /* What a clip last gave the node. */

    /* The last is the current one, and the others are fading out. */
    cei_play plays[CEI_PLAY_LIMIT + 1];
    size_t play_count;
    int64_t fade_ns, faded_ns;
    CE_ARRAY(cei_posed_value) values;
    struct cei_animator *next_spare;
} cei_animator;

/* It becomes one of the scene's spare ones, with its room. NULL does nothing. */
void cei_animator_free(ce_scene *scene, cei_animator *animator);
void cei_animators_free_spare(ce_scene *scene);

/* These three leave it with no plays, with only the one of no animation, and with no room either.
 */
void cei_animator_clear(cei_animator *animator);
void cei_animator_reset(cei_animator *animator, ce_node node, ce_mover mover);
void cei_animator_end(ce_scene *scene, cei_animator *animator);

/* For snapshots. Make the room first. */
ce_result cei_animator_make_room(ce_scene *scene, cei_animator *to, const cei_animator *from);
void cei_animator_copy(cei_animator *to, const cei_animator *from);

/* Takes it from those playing, and puts the last of those in its place. */
void cei_animator_rest(ce_scene *scene, cei_animator *animator);

/* Brings it up to animations that were made again. NULL does nothing. */
ce_result cei_animator_follow(ce_scene *scene, cei_animator *animator);

/* Drops all but the current play. */
void cei_animator_end_fade(cei_animator *animator);

/* A play's share of the blend, when the fade is at `progress`. */
static inline double cei_play_weight(const cei_animator *animator, size_t play, double progress) {
    return play + 1 == animator->play_count ? progress
                                            : animator->plays[play].weight * (1 - progress);
}

static inline double cei_animator_progress(const cei_animator *animator) {
    return animator->faded_ns < animator->fade_ns
               ? (double)animator->faded_ns / (double)animator->fade_ns
               : 1;
}

float *cei_pose_channel(ce_pose *pose, ce_track_channel channel);
void cei_play_freeze(cei_animator *animator, const cei_play *play);
void cei_animator_pose(ce_scene *scene, cei_animator *animator);

/* The two parts of a step. */
ce_result cei_animators_advance(ce_scene *scene, const ce_tick *tick);
void cei_animators_pose(ce_scene *scene);

#endif
