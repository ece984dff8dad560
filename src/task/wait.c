/* Before a thread blocks, it supposes that all blocked threads are stuck, and then clears each
 * whose wait can end without one that still is. If it is not cleared itself, blocking would be for
 * ever. */
#include "task/inside.h"

static bool is_stuck(const cei_hub *hub, uintptr_t thread) {
    for (const cei_wait *wait = hub->blocked; wait; wait = wait->next) {
        if (wait->thread == thread) return wait->stuck;
    }
    return false;
}

static size_t count_stuck(const cei_hub *hub, const cei_task_list *started) {
    size_t count = 0;
    for (const cei_task *task = started->first; task; task = task->next)
        count += is_stuck(hub, task->thread);
    return count;
}

static bool is_over(const cei_wait *wait) {
    if (wait->task) return !wait->task->lane;
    const cei_lane *group = wait->group;
    return group->generation != wait->generation ||
           group->queued.count + group->running.count + group->leaving.count == 0;
}

static bool any_worker_comes_free(const cei_hub *hub) {
    for (size_t i = 0; i < hub->worker_count; i++) {
        if (!is_stuck(hub, hub->workers[i].id)) return true;
    }
    return false;
}

static bool queue_moves(const cei_hub *hub, const cei_lane *lane) {
    if (lane->is_group)
        return count_stuck(hub, &lane->running) < lane->concurrency && any_worker_comes_free(hub);
    /* Platform serves its queue even while it waits, unless it is within work from that queue. */
    if (lane == &hub->dispatchers[CE_OWNER_PLATFORM]) return count_stuck(hub, &lane->running) == 0;
    /* Only one mode updates without platform, and all modes must give the same answer. */
    return !is_stuck(hub, hub->simulation_thread) && !is_stuck(hub, hub->platform_thread);
}

static bool can_end(const cei_hub *hub, const cei_wait *wait) {
    if (is_over(wait)) return true;
    const cei_task *task = wait->task;
    if (task) return task->thread ? !is_stuck(hub, task->thread) : queue_moves(hub, task->lane);
    const cei_lane *group = wait->group;
    return count_stuck(hub, &group->running) + count_stuck(hub, &group->leaving) == 0 &&
           (group->queued.count == 0 || queue_moves(hub, group));
}

/* Work that the waiting thread should do itself: platform serves its queue, and a worker takes the
 * job that it waits for, so that jobs which split themselves need no thread for each level. */
static cei_task *work_for(const cei_hub *hub, const cei_wait *wait) {
    const cei_lane *platform = &hub->dispatchers[CE_OWNER_PLATFORM];
    if (wait->thread == hub->platform_thread)
        return platform->running.first ? NULL : platform->queued.first;
    const cei_lane *lane = wait->task ? wait->task->lane : wait->group;
    if (!wait->is_worker || !lane || !lane->is_group || cei_group_startable(lane) == 0) return NULL;
    if (!wait->task || lane->concurrency == 1) return lane->queued.first;
    return wait->task->thread ? NULL : wait->task;
}

static void find_stuck(const cei_hub *hub) {
    for (cei_wait *wait = hub->blocked; wait; wait = wait->next) wait->stuck = !work_for(hub, wait);
    for (bool changed = true; changed;) {
        changed = false;
        for (cei_wait *wait = hub->blocked; wait; wait = wait->next) {
            if (!wait->stuck || !can_end(hub, wait)) continue;
            wait->stuck = false;
            changed = true;
        }
    }
}

static ce_result fail_stuck(const cei_wait *wait) {
    const cei_lane *lane = wait->task ? wait->task->lane : wait->group;
    const char *what = !wait->task      ? "the group"
                       : lane->is_group ? "a job of the group"
                                        : "work dispatched to";
    return ce_fail(CE_ERROR_DEADLOCK, "waiting for %s '%s' would never end: it needs the waiter",
                   what, lane->name);
}

/* Sleeps until something changes. */
static ce_result block(cei_hub *hub, cei_wait *wait) {
    wait->next = hub->blocked;
    hub->blocked = wait;
    hub->busy_workers -= wait->is_worker;
    hub->blocked_workers += wait->is_worker;

    ce_result result = cei_pool_staff(hub, 0);
    find_stuck(hub);
    if (wait->insists) {
        result = CE_OK;
        if (wait->stuck) ce_condition_broadcast(&hub->progress);
    } else if (result == CE_OK && wait->stuck) {
        result = fail_stuck(wait);
    }
    if (result == CE_OK) ce_condition_wait(&hub->progress, &hub->mutex, CE_FOREVER);

    hub->busy_workers += wait->is_worker;
    hub->blocked_workers -= wait->is_worker;
    cei_wait **link = &hub->blocked;
    while (*link != wait) link = &(*link)->next;
    *link = wait->next;
    return result;
}

/* These are refused outright, because in some modes they would work only by luck. */
static ce_result check_owner(const cei_hub *hub, const cei_lane *lane) {
    if (!lane || lane->is_group) return CE_OK;
    const bool on_platform = cei_acts_for(hub, CE_OWNER_PLATFORM);
    const bool own_queue =
        lane == &hub->dispatchers[CE_OWNER_SIMULATION] && cei_acts_for(hub, CE_OWNER_SIMULATION);
    if (!on_platform && !own_queue) return CE_OK;
    return ce_fail(CE_ERROR_DEADLOCK, "%s may not wait for work dispatched to %s",
                   on_platform ? "platform" : "simulation", lane->name);
}

ce_result cei_wait_until_over(cei_hub *hub, cei_wait *wait) {
    if (wait->task && !wait->insists) CE_TRY(check_owner(hub, wait->task->lane));
    wait->thread = cei_thread_id();
    wait->is_worker = cei_pool_has_caller(hub);
    while (!is_over(wait)) {
        cei_task *work = work_for(hub, wait);
        if (work) {
            cei_task_run(hub, work);
        } else {
            CE_TRY(block(hub, wait));
        }
    }
    return CE_OK;
}
