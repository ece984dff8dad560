/* The rig with a scene, in sequential mode. What a test does to the scene between two steps counts
 * as the update of the first. */
#ifndef TEST_SCENE_THEATRE_H
#define TEST_SCENE_THEATRE_H

#include "support/rig.h"

#include <ce/scene.h>

#include <math.h>

typedef struct test_theatre {
    float snap;
    int64_t step_ns; /* The default is 10 ms. */
    bool variable;
    rig_desc rig;
    ce_result (*init)(ce_context *context);
    ce_result (*update)(ce_tick *tick);

    /* How each frame is drawn. */
    ce_camera camera;
    ce_follower *follower; /* In place of `camera`. */
    ce_sort sort;
    ce_scene_draw_desc draw;
    void (*draw_before)(ce_frame_writer *frame); /* The scene's pass then clears. */
    void (*draw_after)(ce_pass *pass);
    ce_scene_counts counts;
} test_theatre;

extern test_theatre theatre;
extern ce_scene *scene;

/* `settings` may be NULL. Setting alone leaves the test to run `theatre.rig`. */
void theatre_set(const test_theatre *settings);
void theatre_begin(const test_theatre *settings);

/* Ends a run that has failed with `result`. */
void theatre_end_failed(ce_result result);

ce_node add_node(ce_node_desc desc);
ce_pose local_of(ce_node node);
ce_pose world_of(ce_node node);
ce_pose shown_of(ce_node node);
ce_pose previous_of(ce_node node);
ce_animation *add_animation(ce_animation_desc desc);

/* A track of the keys that follow. */
#define TRACK(node, channel, ...)                             \
    {                                                         \
        node, channel, (const ce_keyframe[]){__VA_ARGS__},    \
            CE_COUNT_OF(((const ce_keyframe[]){__VA_ARGS__})) \
    }

/* From `low` up to `high`, seeded. */
float between(uint64_t *seed, float low, float high);
ce_vec2 any_point(uint64_t *seed, float reach);

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#define assert_at(point, want_x, want_y)  \
    do {                                  \
        const ce_vec2 at_ = (point);      \
        assert_near(at_.x, want_x, 1e-4); \
        assert_near(at_.y, want_y, 1e-4); \
    } while (0)

#endif
