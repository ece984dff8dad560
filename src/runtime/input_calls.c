/* The calls of ce/input.h that take a context. */
#include "base/check.h"
#include "runtime/context.h"

ce_result ce_action_create(ce_context *context, const ce_action_desc *desc, ce_action *action) {
    CEI_REQUIRE(action);
    action->id = 0;
    CEI_REQUIRE(context);
    CEI_REQUIRE(desc);
    return cei_actions_create(&context->actions, desc, action);
}

ce_result ce_action_find(ce_context *context, const char *name, ce_action *action) {
    CEI_REQUIRE(action);
    action->id = 0;
    CEI_REQUIRE(context);
    CEI_REQUIRE(name);
    return cei_actions_find(&context->actions, name, action);
}

ce_result ce_action_release(ce_context *context, ce_action action) {
    CEI_REQUIRE(context);
    return cei_actions_release(&context->actions, action);
}
