#include "task/inside.h"

static ce_result add(cei_hub *hub, ce_owner owner, const ce_work *work, cei_task **task) {
    if ((unsigned)owner > CE_OWNER_SIMULATION)
        return ce_fail(CE_ERROR_ARGUMENT, "the owner %d is unknown", (int)owner);
    cei_lane *lane = &hub->dispatchers[owner];
    if (!lane->open) return ce_fail(CE_ERROR_CLOSED, "the %s dispatcher is closed", lane->name);
    CE_TRY(cei_task_add(hub, lane, work, task));
    (*task)->sender = cei_acts_for(hub, CE_OWNER_SIMULATION) ? CEI_SENDER_SIMULATION
                      : cei_acts_for(hub, CE_OWNER_PLATFORM) ? CEI_SENDER_PLATFORM
                                                             : CEI_SENDER_OTHER;
    /* Platform's own work waits for its next turn: work that queues itself must not make it spin.
     */
    if (owner != CE_OWNER_PLATFORM || cei_acts_for(hub, CE_OWNER_PLATFORM)) return CE_OK;
    hub->platform_due = lane->taken;
    cei_waits_offer_platform_work(hub);
    cei_wake_platform(hub);
    return CE_OK;
}

ce_result cei_dispatch(cei_hub *hub, ce_owner owner, const ce_work *work, ce_task *task) {
    cei_task *added = NULL;
    ce_mutex_lock(&hub->mutex);
    const ce_result result = add(hub, owner, work, &added);
    if (added) cei_task_claim(hub, added, task);
    ce_mutex_unlock(&hub->mutex);
    return added ? CE_OK : cei_work_refuse(work, result);
}

/* The work may use the caller's stack, so it must be over before this returns. */
static ce_result await_or_withdraw(cei_hub *hub, cei_task *task) {
    const ce_result result = cei_wait_until_over(hub, &(cei_wait){.task = task, .withdraws = true});
    if (result == CE_OK) return cei_task_raise(task);
    cei_error error;
    cei_error_capture(&error, result);
    if (task->thread == 0) cei_task_drop(hub, task);
    cei_wait_until_over(hub, &(cei_wait){.task = task, .insists = true});
    return task->state == CE_TASK_CANCELLED ? cei_error_raise(&error) : cei_task_raise(task);
}

ce_result cei_dispatch_and_wait(cei_hub *hub, ce_owner owner, const ce_work *work) {
    cei_task *added = NULL;
    ce_mutex_lock(&hub->mutex);
    ce_result result = add(hub, owner, work, &added);
    if (added) {
        added->references++;
        result = await_or_withdraw(hub, added);
        cei_task_unreference(hub, added);
    }
    ce_mutex_unlock(&hub->mutex);
    return added ? result : cei_work_refuse(work, result);
}

void cei_hub_serve_telling(cei_hub *hub, ce_owner owner, void (*tell)(void *, cei_sender),
                           void *self) {
    cei_lane *lane = &hub->dispatchers[owner];
    ce_mutex_lock(&hub->mutex);
    const uint64_t end = lane->taken;
    while (lane->queued.first && lane->queued.first->number < end) {
        if (tell && !lane->queued.first->withdrawn) tell(self, lane->queued.first->sender);
        cei_task_run(hub, lane->queued.first);
    }
    ce_mutex_unlock(&hub->mutex);
}

void cei_hub_serve(cei_hub *hub, ce_owner owner) {
    cei_hub_serve_telling(hub, owner, NULL, NULL);
}

bool cei_hub_serve_one(cei_hub *hub, ce_owner owner, cei_sender sender) {
    ce_mutex_lock(&hub->mutex);
    cei_task *task = hub->dispatchers[owner].queued.first;
    while (task && (task->sender != sender || task->withdrawn)) task = task->next;
    const bool found = task != NULL;
    if (found) cei_task_run(hub, task);
    ce_mutex_unlock(&hub->mutex);
    return found;
}

void cei_hub_close_dispatcher(cei_hub *hub, ce_owner owner) {
    cei_lane *lane = &hub->dispatchers[owner];
    ce_mutex_lock(&hub->mutex);
    lane->open = false;
    while (lane->queued.first) cei_task_drop(hub, lane->queued.first);
    ce_mutex_unlock(&hub->mutex);
}
