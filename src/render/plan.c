/* Turns a frame's passes into a graph, and has it compiled unless it is the last frame's. */
#include "render/pass.h"

/* Targets are numbered as they first appear, so that the same graph gets the same numbers. */
static ce_result number_target(cei_frame *frame, const cei_texture *texture, size_t *number) {
    for (*number = 0; *number < frame->targets.count; ++*number) {
        if (frame->targets.items[*number].texture == texture) return CE_OK;
    }
    if (*number == CE_FRAME_TARGET_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a frame uses at most %d targets", CE_FRAME_TARGET_LIMIT);
    cei_graph *graph = &frame->render->graph;
    CE_TRY(CE_RESERVE(frame->render->allocator, &frame->targets, *number + 1));
    CE_TRY(CE_RESERVE(frame->render->allocator, &graph->targets, *number + 1));
    const ce_view view = cei_frame_view_of(frame, texture);
    const cei_target_shape shape = {view.pixel_width, view.pixel_height, texture->view.format};
    frame->targets.items[frame->targets.count++] =
        (cei_frame_target){cei_texture_of(&texture->view), shape};
    graph->targets.items[graph->targets.count++] = shape;
    return CE_OK;
}

static ce_result describe(cei_frame *frame) {
    if (frame->passes.count > CE_PASS_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a frame holds at most %d passes", CE_PASS_LIMIT);
    cei_graph *graph = &frame->render->graph;
    CE_TRY(CE_RESERVE(frame->render->allocator, &graph->passes, frame->passes.count));
    graph->passes.count = frame->passes.count;
    graph->targets.count = 0;
    for (size_t i = 0; i < frame->passes.count; i++) {
        const ce_pass *pass = frame->passes.items[i];
        size_t number = CEI_SCREEN;
        if (pass->setup->target) CE_TRY(number_target(frame, pass->setup->target, &number));
        graph->passes.items[i] = (cei_graph_pass){.writes = number};
        for (size_t j = 0; j < pass->reads.count; j++) {
            CE_TRY(number_target(frame, pass->reads.items[j], &number));
            cei_target_set_add(&graph->passes.items[i].reads, number);
        }
    }
    return CE_OK;
}

static ce_result reserve_plan(const cei_frame *frame, cei_plan *plan) {
    CE_TRY(CE_RESERVE(frame->render->allocator, &plan->steps, frame->passes.count));
    return CE_RESERVE(frame->render->allocator, &plan->storages, frame->targets.count);
}

static ce_result compile(cei_frame *frame) {
    cei_render *render = frame->render;
    render->has_plan = false;
    CE_TRY(reserve_plan(frame, &render->plan));
    const cei_graph_fault fault = cei_graph_compile(&render->graph, &render->plan);
    if (fault.kind != CEI_GRAPH_SOUND)
        return ce_fail(CE_ERROR_ARGUMENT, "the pass '%s' reads the target '%s', which %s",
                       frame->passes.items[fault.pass]->setup->label,
                       frame->targets.items[fault.target].texture->label,
                       fault.kind == CEI_GRAPH_CYCLE
                           ? "needs what that pass writes: that is a cycle"
                           : "no pass writes");
    const cei_graph planned = render->graph;
    render->graph = render->planned_graph;
    render->planned_graph = planned;
    render->has_plan = frame->replanned = true;
    /* So that the next frame, if it is the same, allocates nothing. */
    CE_TRY(CE_RESERVE(render->allocator, &render->graph.passes, planned.passes.count));
    return CE_RESERVE(render->allocator, &render->graph.targets, planned.targets.count);
}

ce_result cei_frame_plan(cei_frame *frame) {
    cei_render *render = frame->render;
    cei_plan *plan = &frame->plan;
    frame->targets.count = 0;
    if (!frame->is_painting) CE_TRY(describe(frame));
    CE_TRY(CE_RESERVE(render->allocator, &frame->pass_views, frame->passes.count));
    CE_TRY(reserve_plan(frame, plan));
    if (frame->is_painting) {
        plan->steps.items[0] = (cei_step){0};
        plan->steps.count = 1;
        return CE_OK;
    }
    if (!render->has_plan || !cei_graph_equal(&render->graph, &render->planned_graph))
        CE_TRY(compile(frame));
    plan->steps.count = render->plan.steps.count;
    for (size_t i = 0; i < plan->steps.count; i++)
        plan->steps.items[i] = render->plan.steps.items[i];
    for (size_t i = 0; i < frame->targets.count; i++)
        plan->storages.items[i] = render->plan.storages.items[i];
    return CE_OK;
}
