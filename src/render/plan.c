#include "render/plan.h"

#include "render/pass.h"

typedef struct planning {
    cei_planner *planner;
    const cei_writing *writing;
    const ce_allocator *allocator;
    ce_pass *const *passes;
    size_t count;
    cei_frame_plan *plan;
} planning;

void cei_planner_deinit(cei_planner *planner, const ce_allocator *allocator) {
    ce_free(allocator, planner->graph.passes.items);
    ce_free(allocator, planner->graph.targets.items);
    ce_free(allocator, planner->planned_graph.passes.items);
    ce_free(allocator, planner->planned_graph.targets.items);
    ce_free(allocator, planner->plan.steps.items);
    ce_free(allocator, planner->plan.storages.items);
}

void cei_frame_plan_trim(cei_frame_plan *plan, const ce_allocator *allocator) {
    CEI_EMPTY(allocator, &plan->targets);
    CEI_EMPTY(allocator, &plan->order.steps);
    CEI_EMPTY(allocator, &plan->order.storages);
}

/* Targets are numbered as they first appear, so that the same graph gets the same numbers. */
static ce_result number_target(const planning *work, const cei_texture *texture, size_t *number) {
    cei_frame_plan *plan = work->plan;
    for (*number = 0; *number < plan->targets.count; ++*number) {
        if (plan->targets.items[*number].texture == texture) return CE_OK;
    }
    if (*number == CE_FRAME_TARGET_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a frame uses at most %d targets", CE_FRAME_TARGET_LIMIT);
    cei_graph *graph = &work->planner->graph;
    CE_TRY(CE_RESERVE(work->allocator, &plan->targets, *number + 1));
    CE_TRY(CE_RESERVE(work->allocator, &graph->targets, *number + 1));
    const ce_view view = cei_writing_view_of(work->writing, texture);
    const cei_target_shape shape = {view.pixel_width, view.pixel_height, texture->view.format};
    plan->targets.items[plan->targets.count++] =
        (cei_frame_target){cei_texture_of(&texture->view), shape};
    graph->targets.items[graph->targets.count++] = shape;
    return CE_OK;
}

static ce_result describe(const planning *work) {
    if (work->count > CE_PASS_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a frame holds at most %d passes", CE_PASS_LIMIT);
    cei_graph *graph = &work->planner->graph;
    CE_TRY(CE_RESERVE(work->allocator, &graph->passes, work->count));
    graph->passes.count = work->count;
    graph->targets.count = 0;
    for (size_t i = 0; i < work->count; i++) {
        const ce_pass *pass = work->passes[i];
        size_t number = CEI_SCREEN;
        if (pass->setup->target) CE_TRY(number_target(work, pass->setup->target, &number));
        graph->passes.items[i] = (cei_graph_pass){.writes = number};
        for (size_t j = 0; j < pass->resolver.reads.count; j++) {
            CE_TRY(number_target(work, pass->resolver.reads.items[j], &number));
            cei_target_set_add(&graph->passes.items[i].reads, number);
        }
    }
    return CE_OK;
}

static ce_result reserve(const planning *work, cei_plan *order) {
    CE_TRY(CE_RESERVE(work->allocator, &order->steps, work->count));
    return CE_RESERVE(work->allocator, &order->storages, work->plan->targets.count);
}

static ce_result compile(const planning *work) {
    cei_planner *planner = work->planner;
    planner->has_plan = false;
    CE_TRY(reserve(work, &planner->plan));
    const cei_graph_fault fault = cei_graph_compile(&planner->graph, &planner->plan);
    if (fault.kind != CEI_GRAPH_SOUND)
        return ce_fail(CE_ERROR_ARGUMENT, "the pass '%s' reads the target '%s', which %s",
                       work->passes[fault.pass]->setup->label,
                       work->plan->targets.items[fault.target].texture->label,
                       fault.kind == CEI_GRAPH_CYCLE
                           ? "needs what that pass writes: that is a cycle"
                           : "no pass writes in this frame: only a canvas keeps its pixels");
    const cei_graph planned = planner->graph;
    planner->graph = planner->planned_graph;
    planner->planned_graph = planned;
    planner->has_plan = work->plan->is_new = true;
    /* So that the next frame, if it is the same, allocates nothing. */
    CE_TRY(CE_RESERVE(work->allocator, &planner->graph.passes, planned.passes.count));
    return CE_RESERVE(work->allocator, &planner->graph.targets, planned.targets.count);
}

ce_result cei_planner_plan(cei_planner *planner, const cei_writing *writing, ce_pass *const *passes,
                           size_t count, cei_frame_plan *plan) {
    const planning work = {planner, writing, writing->memory.allocator, passes, count, plan};
    cei_plan *order = &plan->order;
    plan->targets.count = 0;
    plan->is_new = false;
    if (!writing->is_painting) CE_TRY(describe(&work));
    CE_TRY(reserve(&work, order));
    if (writing->is_painting) {
        order->steps.items[0] = (cei_step){0};
        order->steps.count = 1;
        return CE_OK;
    }
    if (!planner->has_plan || !cei_graph_equal(&planner->graph, &planner->planned_graph))
        CE_TRY(compile(&work));
    order->steps.count = planner->plan.steps.count;
    for (size_t i = 0; i < order->steps.count; i++)
        order->steps.items[i] = planner->plan.steps.items[i];
    for (size_t i = 0; i < plan->targets.count; i++)
        order->storages.items[i] = planner->plan.storages.items[i];
    return CE_OK;
}
