#include "task/inside.h"

static void append(cei_task_list *list, cei_task *task) {
    task->next = NULL;
    task->previous = list->last;
    *(list->last ? &list->last->next : &list->first) = task;
    list->last = task;
    list->count++;
}

static void take_out(cei_task_list *list, cei_task *task) {
    *(task->previous ? &task->previous->next : &list->first) = task->next;
    *(task->next ? &task->next->previous : &list->last) = task->previous;
    list->count--;
}

/* Tasks are kept for reuse, so that steady work allocates nothing. */
static ce_result add_free_task(cei_hub *hub) {
    if (hub->tasks.count == CEI_INDEX_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a context holds at most %d unfinished or unreleased tasks",
                       CEI_INDEX_LIMIT);
    CE_TRY(CE_RESERVE(hub->desc.allocator, &hub->tasks, hub->tasks.count + 1));
    cei_task *task = ce_allocate(hub->desc.allocator, sizeof *task);
    if (!task) return CE_ERROR_MEMORY;
    task->index = (uint32_t)hub->tasks.count;
    hub->free_tasks = hub->tasks.items[hub->tasks.count++] = task;
    return CE_OK;
}

ce_result cei_task_add(cei_hub *hub, cei_lane *lane, const ce_work *work, cei_task **task) {
    if (!hub->free_tasks) CE_TRY(add_free_task(hub));
    cei_task *added = *task = hub->free_tasks;
    hub->free_tasks = added->next;
    *added = (cei_task){.lane = lane,
                        .work = *work,
                        .number = lane->taken++,
                        .index = added->index,
                        .generation = added->generation,
                        .references = 1};
    append(&lane->queued, added);
    hub->jobs += lane->is_group;
    return CE_OK;
}

void cei_task_claim(const cei_hub *hub, cei_task *task, ce_task *handle) {
    task->required = !handle;
    if (!handle) return;
    task->claimed = true;
    task->references++;
    handle->id = cei_handle_make(task->index, hub->desc.task_tag, task->generation);
}

void cei_task_unreference(cei_hub *hub, cei_task *task) {
    if (--task->references > 0) return;
    ce_free(hub->desc.allocator, task->message);
    task->message = NULL;
    if (task->generation == CEI_LAST_GENERATION) return;
    task->next = hub->free_tasks;
    hub->free_tasks = task;
}

static void end_job(cei_hub *hub, cei_lane *group) {
    if (group->queued.count + group->running.count + group->leaving.count == 0)
        cei_waits_end(hub, &group->waits);
    if (--hub->jobs == 0 && hub->groups_closed) {
        cei_wake_platform(hub);
        ce_condition_broadcast(&hub->jobs_done);
    }
}

static void end(cei_hub *hub, cei_task *task, cei_task_list *list, ce_task_state state) {
    take_out(list, task);
    if (task->lane->is_group) end_job(hub, task->lane);
    task->lane = NULL;
    task->state = state;
    cei_waits_end(hub, &task->waits);
    cei_task_unreference(hub, task);
}

/* The hub whose job is the innermost work on this thread, or NULL. */
static _Thread_local const cei_hub *working_for;

bool cei_task_caller_is_job(const cei_hub *hub) {
    return working_for == hub;
}

static ce_result report_problem(const cei_hub *hub, const cei_lane *lane, const cei_error *error) {
    return cei_problems_report(hub->desc.problems,
                               ce_fail(error->result, "%s '%s': %s",
                                       lane->is_group ? "a job of the group" : "work dispatched to",
                                       lane->name, error->message));
}

void cei_task_execute(cei_hub *hub, cei_task *task) {
    take_out(&task->lane->queued, task);
    append(&task->lane->running, task);
    task->state = CE_TASK_RUNNING;
    task->thread = cei_thread_id();
    if (hub->desc.tracer->on && cei_pool_has_caller(hub))
        cei_tracer_name_thread(hub->desc.tracer, "worker");
    const char *name = task->lane->is_group ? task->lane->name : "dispatched work";
    const cei_hub *outer = working_for;
    working_for = task->lane->is_group ? hub : NULL;
    ce_mutex_unlock(&hub->mutex);

    const ce_zone zone = cei_tracer_begin_zone(hub->desc.tracer, name);
    cei_error error;
    cei_error_clear();
    error.result = task->work.run(task->work.data, hub->desc.context);
    if (error.result != CE_OK) cei_error_capture(&error, error.result);
    const bool survived = task->required && cei_blames_content(error.result) &&
                          report_problem(hub, task->lane, &error) == CE_OK;
    if (task->work.dispose) task->work.dispose(task->work.data);
    ce_zone_end(&zone);
    working_for = outer;

    ce_mutex_lock(&hub->mutex);
    task->result = error.result;
    if (error.result == CE_OK || survived) return;
    if (task->required) {
        cei_hub_report(hub, &error);
    } else {
        task->message = ce_copy_string(hub->desc.allocator, error.message);
    }
}

void cei_task_finish(cei_hub *hub, cei_task *task) {
    const cei_lane *lane = task->lane;
    end(hub, task, &task->lane->running, CE_TASK_FINISHED);
    /* Its place in the group is free, and this thread may not go on to take it. If no other can be
     * started, the next job is taken when this one is done, or it tries again when it blocks. */
    if (lane->is_group && cei_group_startable(lane) > 0) cei_pool_staff(hub, 0);
}

void cei_task_run(cei_hub *hub, cei_task *task) {
    if (task->withdrawn) {
        cei_task_drop(hub, task);
    } else {
        cei_task_execute(hub, task);
        cei_task_finish(hub, task);
    }
}

void cei_task_drop(cei_hub *hub, cei_task *task) {
    take_out(&task->lane->queued, task);
    append(&task->lane->leaving, task);
    task->thread = cei_thread_id();
    if (task->work.dispose) {
        ce_mutex_unlock(&hub->mutex);
        task->work.dispose(task->work.data);
        ce_mutex_lock(&hub->mutex);
    }
    end(hub, task, &task->lane->leaving, CE_TASK_CANCELLED);
}

ce_result cei_task_raise(const cei_task *task) {
    if (task->state == CE_TASK_CANCELLED)
        return ce_fail(CE_ERROR_CANCELLED, "the work was cancelled before it ran");
    if (task->result == CE_OK) return CE_OK;
    return ce_fail(task->result, "%s",
                   task->message ? task->message : ce_result_name(task->result));
}

ce_result cei_work_refuse(const ce_work *work, ce_result result) {
    if (!work || !work->dispose) return result;
    cei_error error;
    cei_error_capture(&error, result);
    work->dispose(work->data);
    return cei_error_raise(&error);
}

/* Returns with the mutex held, unless it fails. */
static ce_result lock_and_find(cei_hub *hub, ce_task handle, cei_task **task) {
    if (handle.id == 0) return ce_fail(CE_ERROR_NULL_HANDLE, "the task handle is null");
    const uint32_t index = cei_handle_index(handle.id);
    ce_mutex_lock(&hub->mutex);
    const bool ours = cei_handle_tag(handle.id) == hub->desc.task_tag && index < hub->tasks.count;
    *task = ours ? hub->tasks.items[index] : NULL;
    if (ours && (*task)->claimed && (*task)->generation == cei_handle_generation(handle.id))
        return CE_OK;
    ce_mutex_unlock(&hub->mutex);
    return ours ? ce_fail(CE_ERROR_STALE_HANDLE, "the task was already released")
                : ce_fail(CE_ERROR_FOREIGN_HANDLE, "the task is not from this context");
}

ce_result cei_task_poll(cei_hub *hub, ce_task task, ce_task_state *state) {
    cei_task *found = NULL;
    CE_TRY(lock_and_find(hub, task, &found));
    *state = found->state;
    ce_mutex_unlock(&hub->mutex);
    return CE_OK;
}

ce_result cei_task_wait(cei_hub *hub, ce_task task) {
    cei_task *found = NULL;
    CE_TRY(lock_and_find(hub, task, &found));
    found->references++;
    ce_result result = cei_wait_until_over(hub, &(cei_wait){.task = found});
    if (result == CE_OK) result = cei_task_raise(found);
    cei_task_unreference(hub, found);
    ce_mutex_unlock(&hub->mutex);
    return result;
}

ce_result cei_task_cancel(cei_hub *hub, ce_task task) {
    cei_task *found = NULL;
    CE_TRY(lock_and_find(hub, task, &found));
    if (found->thread == 0) cei_task_drop(hub, found);
    ce_mutex_unlock(&hub->mutex);
    return CE_OK;
}

ce_result cei_task_release(cei_hub *hub, ce_task task) {
    if (task.id == 0) return CE_OK;
    cei_task *found = NULL;
    CE_TRY(lock_and_find(hub, task, &found));
    found->claimed = false;
    found->generation++;
    cei_task_unreference(hub, found);
    ce_mutex_unlock(&hub->mutex);
    return CE_OK;
}
