#include "runtime/runtime.h"

static ce_result play_input(ce_context *context, ce_input *input, int64_t time_ns) {
    cei_backlog *backlog = &context->backlog;
    cei_actions *actions = &context->actions;
    cei_actions_copy_routes(actions, &input->routes);
    CE_TRY(cei_input_advance(input, backlog->taken.items, backlog->taken.count, time_ns,
                             &backlog->mail));
    if (input->layout_changed) {
        ce_mutex_lock(&actions->mutex);
        actions->layout = input->layout;
        ce_mutex_unlock(&actions->mutex);
    }
    return CE_OK;
}

bool cei_simulation_play_input(ce_runtime *runtime) {
    cei_simulation *simulation = &runtime->simulation;
    return cei_runtime_check(runtime, CE_PHASE_POLL,
                             play_input(runtime->context, &simulation->input, simulation->time_ns));
}
