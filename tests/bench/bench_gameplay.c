/* bench_gameplay times each job of ce::gameplay at one and at ten times the size, and prints both
 * with their ratio. Each is the median processor time of its rounds. */
#include <ce/ce.h>
#include <ce/gameplay.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    CELL = 16,
    ROUNDS = 41,
    AGENTS = 10000,
    SEARCHES = 1000
};

/* What one job works on. The context frees its objects. */
typedef struct workload {
    ce_context *context;
    int scale;
    ce_random random;
    ce_nav *nav;
    ce_flow *flow;
    ce_crowd *crowd;
    ce_spatial *spatial;
    ce_tweens *tweens;
    ce_agent *agents;
    size_t count;
    ce_vec2 middle;
} workload;

typedef struct job {
    const char *name, *growth;
    ce_result (*prepare)(workload *work);
    ce_result (*run)(workload *work);
} job;

static ce_vec2 anywhere(workload *work) {
    const float x = ce_random_between(&work->random, 0, 2 * work->middle.x);
    return (ce_vec2){x, ce_random_between(&work->random, 0, 2 * work->middle.y)};
}

/* Squares of 16 cells, each with a wall of 6 by 2 cells. */
static ce_result lay_grid(workload *work, int side) {
    uint8_t *costs = malloc((size_t)side * (size_t)side);
    if (!costs) return ce_fail(CE_ERROR_MEMORY, "no memory for the grid");
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const bool upright = (x / 16 + y / 16) % 2;
            const int along = (upright ? y : x) % 16, across = (upright ? x : y) % 16;
            costs[y * side + x] = !(along >= 5 && along < 11 && across >= 7 && across < 9);
        }
    }
    const ce_result result = ce_nav_create(
        work->context, &(ce_nav_desc){side, side, {CELL, CELL}, .costs = costs}, &work->nav);
    free(costs);
    const int middle = side / 32 * 16 * CELL;
    work->middle = (ce_vec2){(float)middle, (float)middle};
    return result;
}

static ce_result update_flow(workload *work) {
    return ce_flow_update(work->flow, work->nav, &work->middle, 1);
}

static ce_result prepare_flow(workload *work) {
    CE_TRY(lay_grid(work, work->scale == 1 ? 128 : 405));
    return ce_flow_create(work->context, NULL, &work->flow);
}

static ce_result prepare_large_grid(workload *work) {
    CE_TRY(lay_grid(work, work->scale == 1 ? 1024 : 3238));
    return ce_flow_create(work->context, &(ce_flow_desc){.range = 32 * CELL}, &work->flow);
}

static ce_result step_crowd(workload *work) {
    return ce_crowd_step(work->crowd, work->agents, work->count, sizeof *work->agents, work->nav,
                         work->flow, 1.0f / 60);
}

/* The agents start as a packed square round the goal, and settle. */
static ce_result prepare_crowd(workload *work) {
    CE_TRY(prepare_flow(work));
    CE_TRY(update_flow(work));
    CE_TRY(ce_crowd_create(work->context, NULL, &work->crowd));
    work->count = (size_t)work->scale * AGENTS;
    for (size_t i = 0; i < work->count; i++) {
        const ce_vec2 position = ce_vec2_lerp(work->middle, anywhere(work), 0.5f);
        work->agents[i] = (ce_agent){position, 5, ce_random_between(&work->random, 40, 70)};
    }
    for (int i = 0; i < 60; i++) CE_TRY(step_crowd(work));
    return CE_OK;
}

static ce_result prepare_pile(workload *work) {
    work->count = (size_t)work->scale * AGENTS;
    return ce_crowd_create(work->context, NULL, &work->crowd);
}

static ce_result step_pile(workload *work) {
    for (size_t i = 0; i < work->count; i++) work->agents[i] = (ce_agent){.radius = 5};
    return step_crowd(work);
}

static ce_result build_spatial(workload *work) {
    return ce_spatial_build(work->spatial, &work->agents->position, work->count,
                            sizeof *work->agents);
}

static ce_result prepare_spatial(workload *work) {
    work->count = (size_t)work->scale * AGENTS;
    work->middle = work->scale == 1 ? (ce_vec2){512, 512} : (ce_vec2){1619, 1619};
    for (size_t i = 0; i < work->count; i++) work->agents[i].position = anywhere(work);
    CE_TRY(ce_spatial_create(work->context, &(ce_spatial_desc){CELL}, &work->spatial));
    return build_spatial(work);
}

static ce_result shoot(workload *work) {
    for (int i = 0; i < SEARCHES; i++) {
        const ce_vec2 from = anywhere(work);
        size_t hit = 0;
        ce_spatial_find_on_segment(work->spatial, from, ce_vec2_add(from, (ce_vec2){8, 6}), 7, &hit,
                                   1);
    }
    return CE_OK;
}

static ce_result find_path(workload *work, ce_vec2 cells) {
    const ce_vec2 to = ce_vec2_add(work->middle, ce_vec2_scale(cells, CELL));
    ce_nav_path path;
    CE_TRY(ce_nav_find_path(work->nav, &(ce_nav_path_desc){work->middle, to, 5}, NULL, 0, &path));
    return path.outcome == CE_NAV_REACHED ? CE_OK : ce_fail(CE_ERROR_FAILED, "there is no path");
}

static ce_result find_short_path(workload *work) {
    return find_path(work, (ce_vec2){48, 32});
}

static ce_result find_scaled_path(workload *work) {
    return find_path(work, ce_vec2_scale((ce_vec2){48, 32}, (float)work->scale));
}

static ce_result toggle_walls(workload *work) {
    for (int i = 0; i < SEARCHES; i++) CE_TRY(ce_nav_set_cost(work->nav, 512, 512, i % 2));
    return CE_OK;
}

static ce_result prepare_tweens(workload *work) {
    CE_TRY(ce_tweens_create(work->context, &(ce_tweens_desc){.by_hand = true}, &work->tweens));
    for (int i = 0; i < work->scale * AGENTS; i++)
        ce_tween_start(work->tweens, ce_tween_float(0, 1, 100, CE_EASE_OUT));
    return CE_OK;
}

static ce_result advance_tweens(workload *work) {
    return ce_tweens_advance(work->tweens, CE_SECOND / 60);
}

static const job jobs[] = {
    {"step of 10,000 packed agents", "agents", prepare_crowd, step_crowd},
    {"step of 10,000 agents on one spot", "agents", prepare_pile, step_pile},
    {"flow field of 128x128", "cells", prepare_flow, update_flow},
    {"flow field, range 32, on 1024x1024", "cells", prepare_large_grid, update_flow},
    {"path of 58 cells on 1024x1024", "cells", prepare_large_grid, find_short_path},
    {"path of 58 cells", "length", prepare_large_grid, find_scaled_path},
    {"1,000 changes of a wall on 1024x1024", "cells", prepare_large_grid, toggle_walls},
    {"spatial grid of 10,000 points", "points", prepare_spatial, build_spatial},
    {"1,000 bullets among 10,000 points", "points", prepare_spatial, shoot},
    {"update of 10,000 tweens", "tweens", prepare_tweens, advance_tweens}};

static int compare_times(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static ce_result time_job(ce_context *context, const job *timed, int scale, double *ms) {
    static ce_agent agents[10 * AGENTS];
    workload work = {context, scale, .agents = agents};
    CE_TRY(timed->prepare(&work));
    int64_t times[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        const clock_t start = clock();
        CE_TRY(timed->run(&work));
        times[i] = clock() - start;
    }
    qsort(times, ROUNDS, sizeof *times, compare_times);
    const int64_t median = times[ROUNDS / 2];
    *ms = (double)median * 1000 / CLOCKS_PER_SEC;
    return CE_OK;
}

static ce_result init_simulation(void *self, ce_context *context) {
    (void)self;
    for (size_t i = 0; i < CE_COUNT_OF(jobs); i++) {
        double small = 0, large = 0;
        CE_TRY(time_job(context, &jobs[i], 1, &small));
        CE_TRY(time_job(context, &jobs[i], 10, &large));
        printf("%-38s %7.3f ms; ten times the %-6s %7.3f ms; ratio %4.1f\n", jobs[i].name, small,
               jobs[i].growth, large, large / small);
    }
    return CE_OK;
}

int main(int argc, char **argv) {
    const ce_app_desc app = {.context.backend = CE_BACKEND_NULL, .runtime.tick_limit = 1};
    return ce_main(argc, argv, &app, &(ce_game_vtable){.init_simulation = init_simulation}, NULL);
}
