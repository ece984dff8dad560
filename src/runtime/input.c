#include "runtime/runtime.h"

bool cei_simulation_take_input(ce_runtime *runtime) {
    ce_context *context = runtime->context;
    ce_input *input = &runtime->simulation.input;
    if (!cei_runtime_check(runtime, CE_PHASE_POLL, cei_backlog_take(&context->backlog)))
        return false;
    cei_actions_copy_bindings(&context->actions, &input->bindings);
    cei_input_advance(input, context->backlog.taken.items, context->backlog.taken.count);
    return true;
}
