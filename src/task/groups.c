#include "task/inside.h"

#include <stdio.h>

enum {
    LARGEST_SHARE = 1000,
    TURN_LENGTH = 1 << 20
};

static ce_result find_unused(cei_hub *hub, size_t *index) {
    for (*index = 0; *index < hub->group_count; ++*index) {
        const cei_lane *group = hub->groups[*index];
        if (!group->exists && group->generation < CEI_LAST_GENERATION) return CE_OK;
    }
    if (*index == CE_GROUP_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a context holds at most %d groups", CE_GROUP_LIMIT);
    hub->groups[*index] = ce_allocate(hub->desc.allocator, sizeof(cei_lane));
    if (!hub->groups[*index]) return CE_ERROR_MEMORY;
    hub->group_count++;
    return CE_OK;
}

static ce_result add_group(cei_hub *hub, const ce_group_desc *desc, ce_group *group) {
    if (hub->groups_closed)
        return ce_fail(CE_ERROR_CLOSED, "cannot create a group: shutdown has started");
    size_t index = 0;
    CE_TRY(find_unused(hub, &index));
    cei_lane *lane = hub->groups[index];
    *lane = (cei_lane){.open = true,
                       .is_group = true,
                       .exists = true,
                       .generation = lane->generation,
                       .share = desc->share ? (size_t)desc->share : 1,
                       .concurrency = desc->concurrency ? (size_t)desc->concurrency : SIZE_MAX};
    snprintf(lane->name, sizeof lane->name, "%s", desc->name ? desc->name : "unnamed");
    group->id = cei_handle_make((uint32_t)index, hub->desc.group_tag, lane->generation);
    return CE_OK;
}

ce_result cei_group_create(cei_hub *hub, const ce_group_desc *desc, ce_group *group) {
    if (desc->share < 0 || desc->share > LARGEST_SHARE)
        return ce_fail(CE_ERROR_ARGUMENT, "a group's share goes up to %d, and is not %d",
                       LARGEST_SHARE, desc->share);
    if (desc->concurrency < 0)
        return ce_fail(CE_ERROR_ARGUMENT, "a group's concurrency cannot be %d", desc->concurrency);
    ce_mutex_lock(&hub->mutex);
    const ce_result result = add_group(hub, desc, group);
    ce_mutex_unlock(&hub->mutex);
    return result;
}

ce_result cei_group_find(cei_hub *hub, ce_group group, cei_lane **lane) {
    const uint32_t index = cei_handle_index(group.id);
    if (group.id && (cei_handle_tag(group.id) != hub->desc.group_tag || index >= hub->group_count))
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the group is not from this context");
    if (hub->groups[index]->generation != cei_handle_generation(group.id))
        return ce_fail(CE_ERROR_STALE_HANDLE, "the group was already released");
    *lane = hub->groups[index];
    return CE_OK;
}

size_t cei_group_startable(const cei_lane *group) {
    const size_t places = group->concurrency - group->running.count;
    return places < group->queued.count ? places : group->queued.count;
}

ce_result cei_job_add(cei_hub *hub, cei_lane *group, const ce_work *work, cei_task **task) {
    if (!group->open) return ce_fail(CE_ERROR_CLOSED, "the group '%s' is closed", group->name);
    CE_TRY(cei_pool_staff(hub, group->running.count + group->queued.count < group->concurrency));
    /* A group that was idle has saved up no turns. */
    if (group->turn < hub->turn) group->turn = hub->turn;
    return cei_task_add(hub, group, work, task);
}

/* The group with the fewest workers for its share goes first, and equal ones take turns. */
static bool goes_before(const cei_lane *a, const cei_lane *b) {
    const size_t a_load = a->running.count * b->share;
    const size_t b_load = b->running.count * a->share;
    return a_load != b_load ? a_load < b_load : a->turn < b->turn;
}

cei_task *cei_groups_pick(cei_hub *hub) {
    cei_lane *best = NULL;
    for (size_t i = 0; i < hub->group_count; i++) {
        cei_lane *group = hub->groups[i];
        if (cei_group_startable(group) > 0 && (!best || goes_before(group, best))) best = group;
    }
    if (!best) return NULL;
    if (hub->turn < best->turn) hub->turn = best->turn;
    best->turn += TURN_LENGTH / best->share;
    return best->queued.first;
}

ce_result cei_job_submit(cei_hub *hub, ce_group group, const ce_work *work, ce_task *task) {
    cei_lane *lane = NULL;
    cei_task *added = NULL;
    ce_mutex_lock(&hub->mutex);
    ce_result result = cei_group_find(hub, group, &lane);
    if (lane) result = cei_job_add(hub, lane, work, &added);
    if (added) cei_task_claim(hub, added, task);
    ce_mutex_unlock(&hub->mutex);
    return added ? CE_OK : cei_work_refuse(work, result);
}

/* Steps of a group's end. */
enum {
    CLOSE = 1,
    DRAIN = 2,
    FREE = 4
};

static ce_result wind_down(cei_hub *hub, ce_group group, unsigned steps) {
    cei_lane *lane = NULL;
    ce_mutex_lock(&hub->mutex);
    ce_result result = cei_group_find(hub, group, &lane);
    if (lane && (steps & CLOSE)) lane->open = false;
    if (lane && (steps & DRAIN))
        result =
            cei_wait_until_over(hub, &(cei_wait){.lane = lane, .generation = lane->generation});
    /* Another thread may have freed it during the wait. */
    if (result == CE_OK && (steps & FREE)) result = cei_group_find(hub, group, &lane);
    if (lane && result == CE_OK && (steps & FREE)) {
        lane->exists = false;
        lane->generation++;
    }
    ce_mutex_unlock(&hub->mutex);
    return result;
}

ce_result cei_group_close(cei_hub *hub, ce_group group) {
    return wind_down(hub, group, CLOSE);
}

ce_result cei_group_drain(cei_hub *hub, ce_group group) {
    return wind_down(hub, group, DRAIN);
}

ce_result cei_group_release(cei_hub *hub, ce_group group) {
    return group.id ? wind_down(hub, group, CLOSE | DRAIN | FREE) : CE_OK;
}

void cei_hub_close_groups(cei_hub *hub) {
    ce_mutex_lock(&hub->mutex);
    hub->groups_closed = true;
    for (size_t i = 0; i < hub->group_count; i++) hub->groups[i]->open = false;
    ce_mutex_unlock(&hub->mutex);
}

bool cei_hub_has_jobs(cei_hub *hub) {
    ce_mutex_lock(&hub->mutex);
    const bool any = hub->jobs > 0;
    ce_mutex_unlock(&hub->mutex);
    return any;
}
