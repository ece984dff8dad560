/* A keyframed animation: animation.c builds it, and keyframes.c reads it. */
#ifndef CEI_SCENE_KEYFRAMES_H
#define CEI_SCENE_KEYFRAMES_H

#include "source.h"

typedef struct cei_keyframe {
    int64_t time_ns;
    float value;
    ce_ease ease;
} cei_keyframe;

typedef struct cei_curve {
    cei_keyframe *keys;
    size_t count;
    bool holds; /* Some key has CE_EASE_HOLD. */
} cei_curve;

typedef struct cei_cue {
    int64_t time_ns;
    char name[CE_ANIMATION_NAME_SIZE];
} cei_cue;

/* A frame of a sprite clip, from its time on. */
typedef struct cei_clip_frame {
    int64_t time_ns;
    int frame;
    ce_region source;
    ce_vec2 origin;
} cei_clip_frame;

struct ce_animation {
    ce_scene *scene;
    ce_animation *next, **link; /* In the scene's list. */
    size_t users;               /* The game, each node that plays it, and snapshots. */
    bool owned;                 /* By the game. */
    char label[64];

    /* All from here on is replaced when a clip's sheet is reloaded. */
    int64_t length_ns;
    bool loops;

    /* Those that set poses, side by side. */
    cei_source_channel *channels;
    cei_curve *tracks;
    size_t track_count;

    cei_curve travel[2];
    cei_cue *cues;
    size_t cue_count;

    struct cei_clip_recipe *recipe;
    ce_sheet pixels;          /* Held. */
    cei_clip_frame *pictures; /* NULL unless it is a sprite clip. */
    size_t picture_count;
};

extern const cei_animation_source_kind cei_keyframes_source;

/* clip.c. The picture is NULL if there are none. */
const cei_clip_frame *cei_animation_picture(const ce_animation *animation, int64_t time_ns);
void cei_animation_show(const void *self, ce_scene *scene, cei_scene_node *node, int64_t time_ns);

/* clip_reload.c */
ce_result cei_clip_remember(ce_animation *animation, const ce_clip_animation_desc *desc);
void cei_clip_forget(ce_animation *animation);
ce_result cei_clips_follow(ce_scene *scene);

static inline int64_t cei_animation_end(const ce_animation *animation) {
    return animation->loops ? INT64_MAX : animation->length_ns;
}

/* Takes a user away. */
void cei_animation_drop(ce_animation *animation);

/* Whoever still uses it. */
void cei_animation_free(ce_animation *animation);

#endif
