#include "runtime/runtime.h"

#include "base/check.h"
#include "os/thread_id.h"

#include <string.h>

static const struct {
    ce_owner owner;
    ce_phase phase;
} kinds[] = {
    [CEI_SERVICE_STEP] = {CE_OWNER_SIMULATION, CE_PHASE_STEP_SERVICE},
    [CEI_SERVICE_VIEW] = {CE_OWNER_SIMULATION, CE_PHASE_VIEW_WATCHER},
    [CEI_SERVICE_CLOSE] = {CE_OWNER_SIMULATION, CE_PHASE_CLOSE_HANDLER},
    [CEI_SERVICE_MAINTENANCE] = {CE_OWNER_PLATFORM, CE_PHASE_MAINTENANCE},
    [CEI_SERVICE_MILESTONE] = {CE_OWNER_PLATFORM, CE_PHASE_MILESTONE},
    [CEI_SERVICE_DRAW_OVER] = {CE_OWNER_PLATFORM, CE_PHASE_DRAW_OVER},
};

/* A walk over the services of one kind. It goes by their keys and not their places, so a callback
 * may attach and detach. */
typedef struct walk {
    cei_service_kind kind;
    uint64_t newest;
    cei_service current; /* A copy. Its number is zero at first. */
} walk;

static bool comes_after(const cei_service *a, const cei_service *b) {
    return a->desc.order != b->desc.order ? a->desc.order > b->desc.order : a->number > b->number;
}

static bool next(ce_runtime *runtime, walk *at) {
    const cei_shared *shared = &runtime->shared;
    const bool first = at->current.number == 0;
    bool found = false;
    ce_mutex_lock(&runtime->mutex);
    if (first) at->newest = shared->attachments;
    for (size_t i = 0; i < shared->services.count && !found; i++) {
        const cei_service *service = &shared->services.items[i];
        found = service->kind == at->kind && service->number <= at->newest &&
                (first || comes_after(service, &at->current));
        if (found) at->current = *service;
    }
    ce_mutex_unlock(&runtime->mutex);
    cei_error_clear();
    return found;
}

static ce_result name_failure(const cei_service *service, ce_result result) {
    if (result == CE_OK) return CE_OK;
    cei_error error;
    cei_error_capture(&error, result);
    return ce_fail(result, "'%s': %s", service->name, error.message);
}

static bool check(ce_runtime *runtime, const cei_service *service, ce_result result) {
    return cei_runtime_check(runtime, kinds[service->kind].phase, name_failure(service, result));
}

bool cei_services_step(ce_runtime *runtime, ce_tick *tick, bool after_update) {
    /* A recording of format 1 is of a run in which all of them came before the update. */
    const bool all_before = runtime->context->replay.reader.format == 1;
    for (walk at = {.kind = CEI_SERVICE_STEP}; next(runtime, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (after_update != (desc->after_update && !all_before)) continue;
        if (!check(runtime, &at.current, desc->step(desc->self, tick))) return false;
    }
    return true;
}

bool cei_services_tell_view(ce_runtime *runtime) {
    for (walk at = {.kind = CEI_SERVICE_VIEW}; next(runtime, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (!check(runtime, &at.current, desc->watch_view(desc->self, &runtime->simulation.view)))
            return false;
    }
    return true;
}

bool cei_services_answer_close(ce_runtime *runtime, ce_close_answer *answer) {
    *answer = CE_CLOSE_ACCEPT;
    for (walk at = {.kind = CEI_SERVICE_CLOSE}; next(runtime, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        ce_close_answer given = CE_CLOSE_ACCEPT;
        ce_result result = desc->answer_close(desc->self, &given);
        if (result == CE_OK && (unsigned)given > CE_CLOSE_VETO)
            result = ce_fail(CE_ERROR_ARGUMENT, "the answer %d is unknown", (int)given);
        if (!check(runtime, &at.current, result)) return false;
        if (given > *answer) *answer = given;
    }
    return true;
}

void cei_services_maintain(ce_runtime *runtime) {
    for (walk at = {.kind = CEI_SERVICE_MAINTENANCE}; next(runtime, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (!check(runtime, &at.current, desc->maintain(desc->self, runtime->context))) return;
    }
}

/* Ready is part of the start, which a failure ends. The others are cleanup, which goes on. */
void cei_services_reach(ce_runtime *runtime, ce_milestone milestone) {
    for (walk at = {.kind = CEI_SERVICE_MILESTONE}; next(runtime, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (!check(runtime, &at.current, desc->reach_milestone(desc->self, milestone)) &&
            milestone == CE_MILESTONE_READY)
            return;
    }
}

bool cei_services_draw_over(ce_runtime *runtime, const ce_frame_view *frame) {
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    const ce_surface *surface = &runtime->context->adapters.surface;
    const ce_graphics_access access = {frame->pixel_width, frame->pixel_height,
                                       surface->vtable->get_function, surface->self};
    for (walk at = {.kind = CEI_SERVICE_DRAW_OVER}; next(runtime, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (renderer->vtable->hand_over) renderer->vtable->hand_over(renderer->self, frame);
        const bool succeeded = check(runtime, &at.current, desc->draw_over(desc->self, &access));
        if (renderer->vtable->take_back) renderer->vtable->take_back(renderer->self);
        if (!succeeded) return false;
    }
    return true;
}

bool cei_services_any(const ce_runtime *runtime, cei_service_kind kind) {
    for (size_t i = 0; i < runtime->shared.services.count; i++) {
        if (runtime->shared.services.items[i].kind == kind) return true;
    }
    return false;
}

static ce_result describe(const ce_service_desc *desc, cei_service *service) {
    *service = (cei_service){.desc = *desc};
    ce_copy_name(service->name, sizeof service->name, desc->name ? desc->name : "unnamed");
    const bool set[] = {[CEI_SERVICE_STEP] = desc->step,
                        [CEI_SERVICE_VIEW] = desc->watch_view,
                        [CEI_SERVICE_CLOSE] = desc->answer_close,
                        [CEI_SERVICE_MAINTENANCE] = desc->maintain,
                        [CEI_SERVICE_MILESTONE] = desc->reach_milestone,
                        [CEI_SERVICE_DRAW_OVER] = desc->draw_over};
    int count = 0;
    for (size_t kind = 0; kind < CE_COUNT_OF(set); kind++) {
        count += set[kind];
        if (set[kind]) service->kind = (cei_service_kind)kind;
    }
    if (count == 1) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the service '%s' needs one callback, and has %d",
                   service->name, count);
}

static ce_result check_caller(ce_runtime *runtime, const cei_service *service) {
    const ce_owner owner = kinds[service->kind].owner;
    if (ce_is_owner(runtime->context, owner)) return CE_OK;
    const ce_stage stage = ce_runtime_get_status(runtime).stage;
    if (stage == CE_STAGE_STOPPED)
        return ce_fail(CE_ERROR_STATE, "cannot attach '%s': the run has ended", service->name);
    if (stage == CE_STAGE_CREATED && service->kind != CEI_SERVICE_VIEW &&
        runtime->context->creator == cei_thread_id())
        return CE_OK;
    return ce_fail(CE_ERROR_THREAD, "'%s' is %s, which only %s may attach or detach", service->name,
                   ce_phase_name(kinds[service->kind].phase),
                   owner == CE_OWNER_PLATFORM ? "platform" : "simulation");
}

static ce_result insert(ce_runtime *runtime, cei_service *service) {
    cei_shared *shared = &runtime->shared;
    if (shared->services.count == CE_SERVICE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a run holds at most %d services", CE_SERVICE_LIMIT);
    CE_TRY(CE_RESERVE(&runtime->context->desc.allocator, &shared->services,
                      shared->services.count + 1));
    service->number = ++shared->attachments;
    cei_service *items = shared->services.items;
    size_t place = shared->services.count++;
    for (; place > 0 && comes_after(&items[place - 1], service); place--)
        items[place] = items[place - 1];
    items[place] = *service;
    return CE_OK;
}

/* A number takes the bits of both the index and the generation. */
static uint64_t handle_of(const ce_context *context, uint64_t number) {
    return cei_handle_make((uint32_t)(number % CEI_INDEX_LIMIT), context->service_tag,
                           (uint32_t)(number / CEI_INDEX_LIMIT));
}

ce_result ce_service_attach(ce_context *context, const ce_service_desc *desc, ce_service *service) {
    if (service) service->id = 0;
    CEI_REQUIRE(context);
    CEI_REQUIRE(desc);
    cei_service added;
    CE_TRY(describe(desc, &added));
    ce_runtime *runtime = context->runtime;
    if (!runtime)
        return ce_fail(CE_ERROR_STATE, "cannot attach '%s': the context has no runtime",
                       added.name);
    CE_TRY(check_caller(runtime, &added));
    ce_mutex_lock(&runtime->mutex);
    const ce_result inserted = insert(runtime, &added);
    ce_mutex_unlock(&runtime->mutex);
    CE_TRY(inserted);
    if (service) service->id = handle_of(context, added.number);
    if (added.kind != CEI_SERVICE_VIEW) return CE_OK;

    cei_error_clear();
    const ce_result result = desc->watch_view(desc->self, &runtime->simulation.view);
    return check(runtime, &added, result) ? CE_OK : cei_runtime_raise(runtime);
}

/* Copies the service, and removes it if asked. */
static bool find(ce_runtime *runtime, ce_service handle, bool remove, cei_service *found) {
    cei_shared *shared = &runtime->shared;
    ce_mutex_lock(&runtime->mutex);
    cei_service *items = shared->services.items;
    size_t i = 0;
    while (i < shared->services.count && handle_of(runtime->context, items[i].number) != handle.id)
        i++;
    const bool exists = i < shared->services.count;
    if (exists) *found = items[i];
    if (exists && remove)
        memmove(&items[i], &items[i + 1], (--shared->services.count - i) * sizeof *items);
    ce_mutex_unlock(&runtime->mutex);
    return exists;
}

ce_result ce_service_detach(ce_context *context, ce_service service) {
    CEI_REQUIRE(context);
    if (service.id == 0) return CE_OK;
    if (cei_handle_tag(service.id) != context->service_tag)
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the service is not from this context");
    ce_runtime *runtime = context->runtime;
    if (!runtime || ce_runtime_get_status(runtime).stage == CE_STAGE_STOPPED) return CE_OK;
    cei_service found;
    if (!find(runtime, service, false, &found))
        return ce_fail(CE_ERROR_STALE_HANDLE, "the service was already detached");
    CE_TRY(check_caller(runtime, &found));
    find(runtime, service, true, &found);
    return CE_OK;
}
