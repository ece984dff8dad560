/* The calls of ce/task.h. Work that is refused is disposed of here too. */
#include "base/check.h"
#include "context/context.h"

static ce_result check_work(ce_context *context, const ce_work *work, const char *call) {
    const char *missing = !context ? "context" : !work ? "work" : "the work's run";
    const ce_result result = context && work && work->run
                                 ? cei_context_check_origin(context)
                                 : ce_fail(CE_ERROR_ARGUMENT, "%s: %s is NULL", call, missing);
    return result == CE_OK ? CE_OK : cei_work_refuse(work, result);
}

bool ce_is_owner(ce_context *context, ce_owner owner) {
    return context && cei_context_check_origin(context) == CE_OK &&
           cei_hub_is_owner(context->hub, owner);
}

ce_result ce_dispatch(ce_context *context, ce_owner owner, const ce_work *work, ce_task *task) {
    if (task) task->id = 0;
    CE_TRY(check_work(context, work, __func__));
    return cei_dispatch(context->hub, owner, work, task);
}

ce_result ce_dispatch_and_wait(ce_context *context, ce_owner owner, const ce_work *work) {
    CE_TRY(check_work(context, work, __func__));
    return cei_dispatch_and_wait(context->hub, owner, work);
}

ce_result ce_job_submit(ce_context *context, ce_group group, const ce_work *work, ce_task *task) {
    if (task) task->id = 0;
    CE_TRY(check_work(context, work, __func__));
    return cei_job_submit(context->hub, group, work, task);
}

ce_result ce_task_poll(ce_context *context, ce_task task, ce_task_state *state) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(state);
    return cei_task_poll(context->hub, task, state);
}

ce_result ce_task_wait(ce_context *context, ce_task task) {
    CEI_REQUIRE(context);
    return cei_task_wait(context->hub, task);
}

ce_result ce_task_cancel(ce_context *context, ce_task task) {
    CEI_REQUIRE(context);
    return cei_task_cancel(context->hub, task);
}

ce_result ce_task_release(ce_context *context, ce_task task) {
    CEI_REQUIRE(context);
    return cei_task_release(context->hub, task);
}

ce_result ce_group_close(ce_context *context, ce_group group) {
    CEI_REQUIRE(context);
    return cei_group_close(context->hub, group);
}

ce_result ce_group_drain(ce_context *context, ce_group group) {
    CEI_REQUIRE(context);
    return cei_group_drain(context->hub, group);
}

ce_result ce_group_destroy(ce_context *context, ce_group group) {
    CEI_REQUIRE(context);
    return cei_group_release(context->hub, group);
}

ce_result ce_group_create(ce_context *context, const ce_group_desc *desc, ce_group *group) {
    CEI_REQUIRE(group);
    group->id = 0;
    CEI_REQUIRE(context);
    return cei_group_create(context->hub, desc ? desc : &(ce_group_desc){0}, group);
}

ce_result ce_parallel_for(ce_context *context, ce_group group, size_t count, size_t grain,
                          ce_range_function body, void *data) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(body);
    CE_TRY(cei_context_check_origin(context));
    return cei_parallel_for(context->hub, group, count, grain, body, data);
}

ce_zone ce_zone_begin(ce_context *context, const char *name) {
    return context ? cei_tracer_begin_zone(&context->tracer, name) : (ce_zone){0};
}
