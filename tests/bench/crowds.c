#include "crowds.h"

#include <ce/clock.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ENGINE_LIMIT = 2,
    LAST_STEPS = 60
};

static const char *const names[] = {"pile", "pyramid", "swarm"};

double processor_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

ce_vec2 crowd_gravity(crowd scene) {
    return (ce_vec2){0, scene.kind == CROWD_SWARM ? 0 : 980};
}

/* A large pile is wider, and no deeper. */
static int columns_of(crowd scene) {
    return scene.count > 2000 ? scene.count / 25 : 80;
}

ce_vec2 crowd_place(crowd scene, int body) {
    if (scene.kind == CROWD_PILE) {
        const int row = body / columns_of(scene);
        return (ce_vec2){9 + body % columns_of(scene) * 15.9f + body * 7 % 5 * 0.7f,
                         -20.0f - row * 16};
    }
    if (scene.kind == CROWD_SWARM)
        return ce_vec2_rotate((ce_vec2){9 * sqrtf(body + 0.5f), 0}, body * 2.39996f);
    const int rows = (int)sqrt(2.0 * scene.count);
    int row = 0;
    while (body >= rows - row) body -= rows - row++;
    return (ce_vec2){(body + (row - rows) / 2.0f) * CROWD_SIDE, -(row + 0.5f) * CROWD_SIDE};
}

bool crowd_is_round(crowd scene, int body) {
    return scene.kind == CROWD_SWARM || (scene.kind == CROWD_PILE && body * 5 % 7 < 3);
}

int crowd_walls(crowd scene, ce_rect walls[3]) {
    const float width = 16.0f * columns_of(scene);
    walls[0] = scene.kind == CROWD_PILE ? (ce_rect){-40, 0, width + 80, 40}
                                        : (ce_rect){-2000, 0, 4000, 40};
    walls[1] = (ce_rect){-40, -4000, 40, 4000};
    walls[2] = (ce_rect){width, -4000, 40, 4000};
    return scene.kind == CROWD_PILE ? 3 : scene.kind == CROWD_PYRAMID;
}

/* How far a body reaches along a way of length 1. */
static float reach_of(ce_physics_pose pose, bool round, ce_vec2 way) {
    const ce_vec2 own = ce_vec2_rotate(way, -pose.rotation);
    return CROWD_SIDE / 2 * (round ? 1 : fabsf(own.x) + fabsf(own.y));
}

/* By separating axes: the sides of a box, and the way to a circle from the nearest point. */
static float overlap_of(const ce_physics_pose poses[2], const bool round[2]) {
    const ce_vec2 apart = ce_vec2_subtract(poses[1].position, poses[0].position);
    float least = INFINITY;
    for (int i = 0; i < 4; i++) {
        const int own = i / 2;
        ce_vec2 way =
            ce_vec2_rotate((ce_vec2){(float)(i % 2), (float)!(i % 2)}, poses[own].rotation);
        if (round[own]) {
            const float half = round[!own] ? 0 : CROWD_SIDE / 2;
            const ce_vec2 seen = ce_vec2_rotate(apart, -poses[!own].rotation);
            const ce_vec2 out = {seen.x - copysignf(half, seen.x),
                                 seen.y - copysignf(half, seen.y)};
            way = ce_vec2_rotate(ce_vec2_normalize(out), poses[!own].rotation);
        }
        least = fminf(least, reach_of(poses[0], round[0], way) + reach_of(poses[1], round[1], way) -
                                 fabsf(apart.x * way.x + apart.y * way.y));
    }
    return least;
}

static void print_overlaps(crowd scene, const ce_physics_pose *poses) {
    double sum = 0, most = 0;
    for (int i = 0; i < scene.count; i++) {
        for (int j = 0; j < i; j++) {
            const ce_vec2 apart = ce_vec2_subtract(poses[i].position, poses[j].position);
            if (fabsf(apart.x) > 1.5f * CROWD_SIDE || fabsf(apart.y) > 1.5f * CROWD_SIDE) continue;
            const float overlap =
                overlap_of((ce_physics_pose[]){poses[i], poses[j]},
                           (bool[]){crowd_is_round(scene, i), crowd_is_round(scene, j)});
            sum += fmaxf(overlap, 0);
            most = fmax(most, overlap);
        }
    }
    printf(" overlap_per_body=%.3f most_overlap=%.3f", sum / scene.count, most);
}

typedef struct trial {
    const engine *engine;
    void *world;
    double ms;
    ce_physics_pose *poses;
    double last_travel; /* Of all bodies, in the last steps. */
} trial;

static void read_poses(crowd scene, trial *run, bool counts) {
    for (int i = 0; i < scene.count; i++) {
        const ce_physics_pose pose = run->engine->get_pose(run->world, i);
        if (counts)
            run->last_travel +=
                ce_vec2_length(ce_vec2_subtract(pose.position, run->poses[i].position));
        run->poses[i] = pose;
    }
}

static void steer(crowd scene, const trial *run) {
    for (int i = 0; i < scene.count && scene.kind == CROWD_SWARM; i++) {
        const ce_vec2 way = ce_vec2_normalize(run->engine->get_pose(run->world, i).position);
        run->engine->set_velocity(run->world, i, ce_vec2_scale(way, -60));
    }
}

static void print_trial(crowd scene, int steps, const trial *run, double others_ms) {
    printf("scene=%s bodies=%d engine=%s ms_per_step=%.3f", names[scene.kind], scene.count,
           run->engine->name, run->ms / steps);
    if (others_ms > 0) printf(" ratio=%.2f", run->ms / others_ms);
    print_overlaps(scene, run->poses);
    printf(" last_speed=%.3f", run->last_travel / scene.count * 60 / LAST_STEPS);
    float drift = 0;
    for (int i = 0; i < scene.count; i++)
        drift = fmaxf(
            drift, ce_vec2_length(ce_vec2_subtract(run->poses[i].position, crowd_place(scene, i))));
    if (scene.kind == CROWD_PYRAMID) printf(" most_drift=%.3f", drift);
    printf("\n");
}

void crowd_compare(crowd scene, int steps, const engine *const *engines, int engine_count) {
    trial runs[ENGINE_LIMIT] = {0};
    for (int i = 0; i < engine_count; i++) {
        runs[i] = (trial){engines[i], engines[i]->build(scene, NULL),
                          .poses = calloc(scene.count, sizeof(ce_physics_pose))};
        if (!runs[i].poses) abort();
    }
    /* Ten steps at a time, so that neither is timed with the other's memory in the cache. */
    for (int first = 0; first < steps; first += 10) {
        for (trial *run = runs; run < runs + engine_count; run++) {
            for (int step = first; step < first + 10 && step < steps; step++) {
                steer(scene, run);
                const double start = processor_ms();
                run->engine->step(run->world);
                run->ms += processor_ms() - start;
                if (step >= steps - LAST_STEPS - 1)
                    read_poses(scene, run, step >= steps - LAST_STEPS);
            }
        }
    }
    for (int i = 0; i < engine_count; i++) {
        print_trial(scene, steps, &runs[i], i ? 0 : runs[1].ms);
        engines[i]->destroy(runs[i].world);
        free(runs[i].poses);
    }
}

double crowd_time_with_workers(crowd scene, int steps, ce_context *context) {
    void *world = cadence_engine.build(scene, context);
    const int64_t start = ce_time_now();
    for (int i = 0; i < steps; i++) cadence_engine.step(world);
    const double ms = (double)(ce_time_now() - start) / CE_MILLISECOND / steps;
    cadence_engine.destroy(world);
    return ms;
}

typedef struct our_world {
    ce_physics *world;
    ce_body bodies[];
} our_world;

static void must(ce_result result) {
    if (result == CE_OK) return;
    fprintf(stderr, "%s\n", ce_error_message());
    exit(1);
}

static void *build(crowd scene, ce_context *context) {
    our_world *made = calloc(1, sizeof *made + scene.count * sizeof(ce_body));
    if (!made) abort();
    const ce_physics_desc desc = {
        .no_gravity = crowd_gravity(scene).y == 0, .no_sleep = true, .by_hand = true};
    must(ce_physics_create(context, &desc, &made->world));
    ce_rect walls[3];
    for (int i = 0, count = crowd_walls(scene, walls); i < count; i++) {
        const ce_rect box = walls[i];
        const ce_body_desc wall = {.type = CE_BODY_STATIC,
                                   .position = {box.x + box.width / 2, box.y + box.height / 2},
                                   .collider.shape = ce_physics_box(box.width, box.height)};
        must(ce_body_create(made->world, &wall, NULL));
    }
    for (int i = 0; i < scene.count; i++) {
        const ce_body_desc body = {.position = crowd_place(scene, i),
                                   .collider.shape = crowd_is_round(scene, i)
                                                         ? ce_physics_circle(CROWD_SIDE / 2)
                                                         : ce_physics_box(CROWD_SIDE, CROWD_SIDE)};
        must(ce_body_create(made->world, &body, &made->bodies[i]));
    }
    return made;
}

ce_physics *crowd_build_world(crowd scene, ce_context *context) {
    our_world *made = build(scene, context);
    ce_physics *world = made->world;
    free(made);
    return world;
}

static void step(void *world) {
    must(ce_physics_step(((our_world *)world)->world));
}

static ce_physics_pose get_pose(void *world, int body) {
    const our_world *ours = world;
    ce_body_state state;
    must(ce_body_get_state(ours->world, ours->bodies[body], &state));
    return state.poses.current;
}

static void set_velocity(void *world, int body, ce_vec2 velocity) {
    const our_world *ours = world;
    must(ce_body_set_velocity(ours->world, ours->bodies[body], velocity));
}

static void destroy(void *world) {
    must(ce_physics_destroy(((our_world *)world)->world));
    free(world);
}

const engine cadence_engine = {"cadence", build, step, get_pose, set_velocity, destroy};
