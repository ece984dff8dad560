/* Turns a frame's passes into a graph, and has it compiled unless it is the last frame's. */
#ifndef CEI_RENDER_PLAN_H
#define CEI_RENDER_PLAN_H

#include "render/graph.h"
#include "render/writing.h"

typedef struct cei_frame_target {
    cei_texture *texture;
    cei_target_shape shape;
} cei_frame_target;

/* The order of one frame's passes, and the storages of its targets. */
typedef struct cei_frame_plan {
    CE_ARRAY(cei_frame_target) targets;
    cei_plan order;
    bool is_new; /* It differs from the last frame's. */
} cei_frame_plan;

/* The frame writer's. All zero is an empty one. */
typedef struct cei_planner {
    cei_graph graph, planned_graph;
    cei_plan plan;
    bool has_plan;
} cei_planner;

/* The passes are closed. A painting does not touch `planner`. */
ce_result cei_planner_plan(cei_planner *planner, const cei_writing *writing, ce_pass *const *passes,
                           size_t count, cei_frame_plan *plan);

void cei_planner_deinit(cei_planner *planner, const ce_allocator *allocator);
void cei_frame_plan_trim(cei_frame_plan *plan, const ce_allocator *allocator);

#endif
