/* What a node can play. The animator keeps the time, fades, blends and moves the node; a source
 * only answers for a time, which counts on over loops. Keyframes are one kind. */
#ifndef CEI_SCENE_SOURCE_H
#define CEI_SCENE_SOURCE_H

#include "state.h"

typedef struct cei_distance {
    double x, y;
} cei_distance;

/* A value of a pose that a source sets. */
typedef struct cei_source_channel {
    char *node; /* As in ce_track. */
    ce_track_channel channel;
} cei_source_channel;

/* Every function is optional, but `sample` and `jumps` come with channels. */
typedef struct cei_animation_source_kind {
    /* How far it has come since time zero. */
    cei_distance (*travel)(const void *self, int64_t time_ns);
    /* Calls cei_scene_emit() for what is due after `from_ns`, which may be -1, up to `to_ns`. */
    ce_result (*emit)(const void *self, ce_scene *scene, ce_node node, int64_t from_ns,
                      int64_t to_ns);
    float (*sample)(const void *self, size_t channel, int64_t time_ns);
    /* Whether the channel's value breaks off between the times, and so must not glide. */
    bool (*jumps)(const void *self, size_t channel, int64_t from_ns, int64_t to_ns);
    /* Sets what cannot be blended, such as a sprite's cell. Only the newest source is asked. */
    void (*show)(const void *self, ce_scene *scene, cei_scene_node *node, int64_t time_ns);
    /* A node starts or ends its use of it. */
    void (*hold)(void *self);
    void (*drop)(void *self);
} cei_animation_source_kind;

typedef struct cei_animation_source {
    const cei_animation_source_kind *kind;
    void *self; /* Tells it from other sources. NULL is no animation. */
    const char *label;
    int64_t end_ns; /* INT64_MAX if it loops. */
    const cei_source_channel *channels;
    size_t channel_count;
} cei_animation_source;

/* ce_node_play() for any source. */
ce_result cei_node_play(ce_scene *scene, ce_node handle, const cei_animation_source *source,
                        const ce_play_desc *desc);

ce_result cei_scene_emit(ce_scene *scene, ce_node node, const char *name, int64_t time_ns);

/* Refuses a time that is negative or past the limit. */
ce_result cei_animation_time(double seconds, const char *what, int64_t *ns);

#endif
