/* Worlds of many bodies, described once so that each engine builds and measures the same ones. */
#ifndef BENCH_CROWDS_H
#define BENCH_CROWDS_H

#include <ce/physics.h>

#define CROWD_SIDE 12.0f

typedef enum crowd_kind {
    CROWD_PILE,    /* Boxes and circles that fall into a bin. */
    CROWD_PYRAMID, /* Boxes that start at rest. */
    CROWD_SWARM,   /* Circles with no gravity that keep running at one point. */
    CROWD_KINDS
} crowd_kind;

typedef struct crowd {
    crowd_kind kind;
    int count;
} crowd;

/* A physics engine. Nothing in its worlds sleeps. */
typedef struct engine {
    const char *name;
    void *(*build)(crowd scene, ce_context *context);
    void (*step)(void *world);
    ce_physics_pose (*get_pose)(void *world, int body);
    void (*set_velocity)(void *world, int body, ce_vec2 velocity);
    void (*destroy)(void *world);
} engine;

extern const engine cadence_engine, box2d_engine;

ce_vec2 crowd_gravity(crowd scene);
ce_vec2 crowd_place(crowd scene, int body);
bool crowd_is_round(crowd scene, int body);

/* Returns how many it wrote. */
int crowd_walls(crowd scene, ce_rect walls[3]);

/* Steps the scene in each engine in turns, so that all meet the same load, and prints a line for
 * each. */
void crowd_compare(crowd scene, int steps, const engine *const *engines, int engine_count);

/* The milliseconds on the clock that a step takes with the workers of `context`. */
double crowd_time_with_workers(crowd scene, int steps, ce_context *context);

/* It is stepped by hand. */
ce_physics *crowd_build_world(crowd scene, ce_context *context);

double processor_ms(void);

#endif
