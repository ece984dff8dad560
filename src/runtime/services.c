#include "runtime/services.h"

#include "os/thread_id.h"

#include <string.h>

typedef enum cei_service_kind {
    CEI_SERVICE_STEP,
    CEI_SERVICE_VIEW,
    CEI_SERVICE_CLOSE,
    CEI_SERVICE_STOP,
    CEI_SERVICE_MAINTENANCE,
    CEI_SERVICE_MILESTONE,
    CEI_SERVICE_DRAW_OVER
} cei_service_kind;

typedef struct cei_service {
    cei_service_kind kind;
    uint64_t number; /* Counts the run's attachments from 1. */
    ce_service_desc desc;
    char name[64];
} cei_service;

static const struct {
    ce_owner owner;
    ce_phase phase;
} kinds[] = {
    [CEI_SERVICE_STEP] = {CE_OWNER_SIMULATION, CE_PHASE_STEP_SERVICE},
    [CEI_SERVICE_VIEW] = {CE_OWNER_SIMULATION, CE_PHASE_VIEW_WATCHER},
    [CEI_SERVICE_CLOSE] = {CE_OWNER_SIMULATION, CE_PHASE_CLOSE_HANDLER},
    [CEI_SERVICE_STOP] = {CE_OWNER_SIMULATION, CE_PHASE_DEINIT_SIMULATION},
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

void cei_services_init(cei_services *services, cei_run *run) {
    services->run = run;
    ce_mutex_init(&services->mutex);
}

void cei_services_deinit(cei_services *services) {
    ce_free(&services->run->context->desc.allocator, services->list.items);
    ce_mutex_deinit(&services->mutex);
}

static bool comes_after(const cei_service *a, const cei_service *b) {
    return a->desc.order != b->desc.order ? a->desc.order > b->desc.order : a->number > b->number;
}

static bool next(cei_services *services, walk *at) {
    const bool first = at->current.number == 0;
    bool found = false;
    ce_mutex_lock(&services->mutex);
    if (first) at->newest = services->attachments;
    for (size_t i = 0; i < services->list.count && !found; i++) {
        const cei_service *service = &services->list.items[i];
        found = service->kind == at->kind && service->number <= at->newest &&
                (first || comes_after(service, &at->current));
        if (found) at->current = *service;
    }
    ce_mutex_unlock(&services->mutex);
    cei_error_clear();
    return found;
}

static ce_result name_failure(const cei_service *service, ce_result result) {
    if (result == CE_OK) return CE_OK;
    cei_error error;
    cei_error_capture(&error, result);
    return ce_fail(result, "'%s': %s", service->name, error.message);
}

static bool check(cei_services *services, const cei_service *service, ce_result result) {
    return cei_run_check(services->run, kinds[service->kind].phase, name_failure(service, result));
}

bool cei_services_step(cei_services *services, ce_tick *tick, bool after_update) {
    /* A recording of format 1 is of a run in which all of them came before the update. */
    const bool all_before = services->run->context->replay.reader.format == 1;
    for (walk at = {.kind = CEI_SERVICE_STEP}; next(services, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (after_update != (desc->after_update && !all_before)) continue;
        if (!check(services, &at.current, desc->step(desc->self, tick))) return false;
    }
    return true;
}

bool cei_services_tell_view(cei_services *services, const ce_view *view) {
    for (walk at = {.kind = CEI_SERVICE_VIEW}; next(services, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (!check(services, &at.current, desc->watch_view(desc->self, view))) return false;
    }
    return true;
}

void cei_services_request_close(cei_services *services) {
    ce_context *context = services->run->context;
    /* The handlers of a replay hear the recorded requests, and never the viewer's. */
    const bool from_viewer = context->replay.plays && ce_is_owner(context, CE_OWNER_PLATFORM);
    bool game_answers = false;
    ce_mutex_lock(&services->mutex);
    for (size_t i = 0; i < services->list.count && !from_viewer; i++)
        game_answers |= services->list.items[i].kind == CEI_SERVICE_CLOSE;
    services->close_asked |= game_answers;
    ce_mutex_unlock(&services->mutex);
    if (!game_answers) cei_run_stop(services->run);
}

/* The request counts as deferred while the handlers run, so that a thread which one of them tells
 * of it may resolve it at once. */
bool cei_services_take_close(cei_services *services, bool recorded) {
    ce_mutex_lock(&services->mutex);
    const bool asked = services->run->context->replay.plays ? recorded : services->close_asked;
    services->close_asked = false;
    services->close_deferred |= asked;
    ce_mutex_unlock(&services->mutex);
    return asked;
}

bool cei_services_answer_close(cei_services *services) {
    ce_close_answer answer = CE_CLOSE_ACCEPT;
    for (walk at = {.kind = CEI_SERVICE_CLOSE}; next(services, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        ce_close_answer given = CE_CLOSE_ACCEPT;
        ce_result result = desc->answer_close(desc->self, &given);
        if (result == CE_OK && (unsigned)given > CE_CLOSE_VETO)
            result = ce_fail(CE_ERROR_ARGUMENT, "the answer %d is unknown", (int)given);
        if (!check(services, &at.current, result)) return false;
        if (given > answer) answer = given;
    }
    if (answer == CE_CLOSE_ACCEPT) cei_run_stop(services->run);
    ce_mutex_lock(&services->mutex);
    services->close_deferred &= answer == CE_CLOSE_DEFER;
    ce_mutex_unlock(&services->mutex);
    return true;
}

ce_result cei_services_resolve_close(cei_services *services, bool accept) {
    ce_mutex_lock(&services->mutex);
    const bool deferred = services->close_deferred;
    services->close_deferred = false;
    ce_mutex_unlock(&services->mutex);
    if (!deferred) return ce_fail(CE_ERROR_STATE, "no request to close is deferred");
    if (accept) cei_run_stop(services->run);
    return CE_OK;
}

bool cei_services_close_is_pending(cei_services *services) {
    ce_mutex_lock(&services->mutex);
    const bool pending = services->close_asked || services->close_deferred;
    ce_mutex_unlock(&services->mutex);
    return pending;
}

void cei_services_stop(cei_services *services) {
    for (walk at = {.kind = CEI_SERVICE_STOP}; next(services, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        check(services, &at.current, desc->stop(desc->self, services->run->context));
    }
}

void cei_services_maintain(cei_services *services) {
    for (walk at = {.kind = CEI_SERVICE_MAINTENANCE}; next(services, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (!check(services, &at.current, desc->maintain(desc->self, services->run->context)))
            return;
    }
}

/* Ready is part of the start, which a failure ends. The others are cleanup, which goes on. */
void cei_services_reach(cei_services *services, ce_milestone milestone) {
    for (walk at = {.kind = CEI_SERVICE_MILESTONE}; next(services, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (!check(services, &at.current, desc->reach_milestone(desc->self, milestone)) &&
            milestone == CE_MILESTONE_READY)
            return;
    }
}

bool cei_services_draw_over(cei_services *services, const ce_frame_view *frame) {
    const ce_renderer *renderer = &services->run->context->adapters.renderer;
    const ce_surface *surface = &services->run->context->adapters.surface;
    const ce_graphics_access access = {frame->pixel_width, frame->pixel_height,
                                       surface->vtable->get_function, surface->self};
    for (walk at = {.kind = CEI_SERVICE_DRAW_OVER}; next(services, &at);) {
        const ce_service_desc *desc = &at.current.desc;
        if (renderer->vtable->hand_over) renderer->vtable->hand_over(renderer->self, frame);
        const bool succeeded = check(services, &at.current, desc->draw_over(desc->self, &access));
        if (renderer->vtable->take_back) renderer->vtable->take_back(renderer->self);
        if (!succeeded) return false;
    }
    return true;
}

static ce_result describe(const ce_service_desc *desc, cei_service *service) {
    *service = (cei_service){.desc = *desc};
    ce_copy_name(service->name, sizeof service->name, desc->name ? desc->name : "unnamed");
    const bool set[] = {[CEI_SERVICE_STEP] = desc->step,
                        [CEI_SERVICE_VIEW] = desc->watch_view,
                        [CEI_SERVICE_CLOSE] = desc->answer_close,
                        [CEI_SERVICE_STOP] = desc->stop,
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

static ce_result check_caller(cei_services *services, const cei_service *service) {
    const ce_owner owner = kinds[service->kind].owner;
    CE_TRY(cei_context_check_origin(services->run->context));
    if (ce_is_owner(services->run->context, owner)) return CE_OK;
    const ce_stage stage = cei_run_get_status(services->run).stage;
    if (stage == CE_STAGE_STOPPED)
        return ce_fail(CE_ERROR_STATE, "cannot attach '%s': the run has ended", service->name);
    if (stage == CE_STAGE_CREATED && service->kind != CEI_SERVICE_VIEW &&
        services->run->context->creator == cei_thread_id())
        return CE_OK;
    const char *thread = owner == CE_OWNER_PLATFORM ? "platform" : "simulation";
    return ce_fail(CE_ERROR_THREAD,
                   "only the %s thread may set up or remove '%s': use init_%s and deinit_%s",
                   thread, service->name, thread, thread);
}

static ce_result insert(cei_services *services, cei_service *service) {
    if (services->list.count == CE_SERVICE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a run holds at most %d services", CE_SERVICE_LIMIT);
    CE_TRY(CE_RESERVE(&services->run->context->desc.allocator, &services->list,
                      services->list.count + 1));
    service->number = ++services->attachments;
    cei_service *items = services->list.items;
    size_t place = services->list.count++;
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

ce_result cei_services_attach(cei_services *services, const ce_service_desc *desc,
                              const ce_view *view, ce_service *service) {
    cei_service added;
    CE_TRY(describe(desc, &added));
    if (!services)
        return ce_fail(CE_ERROR_STATE, "cannot attach '%s': the context has no runtime",
                       added.name);
    CE_TRY(check_caller(services, &added));
    ce_mutex_lock(&services->mutex);
    const ce_result inserted = insert(services, &added);
    ce_mutex_unlock(&services->mutex);
    CE_TRY(inserted);
    if (service) service->id = handle_of(services->run->context, added.number);
    if (added.kind != CEI_SERVICE_VIEW) return CE_OK;

    cei_error_clear();
    const ce_result result = desc->watch_view(desc->self, view);
    return check(services, &added, result) ? CE_OK : cei_run_raise(services->run);
}

/* Copies the service, and removes it if asked. */
static bool find(cei_services *services, ce_service handle, bool remove, cei_service *found) {
    ce_mutex_lock(&services->mutex);
    cei_service *items = services->list.items;
    size_t i = 0;
    while (i < services->list.count &&
           handle_of(services->run->context, items[i].number) != handle.id)
        i++;
    const bool exists = i < services->list.count;
    if (exists) *found = items[i];
    if (exists && remove)
        memmove(&items[i], &items[i + 1], (--services->list.count - i) * sizeof *items);
    ce_mutex_unlock(&services->mutex);
    return exists;
}

ce_result cei_services_detach(cei_services *services, ce_service service) {
    if (!services || cei_run_get_status(services->run).stage == CE_STAGE_STOPPED) return CE_OK;
    cei_service found;
    if (!find(services, service, false, &found))
        return ce_fail(CE_ERROR_STALE_HANDLE, "the service was already detached");
    CE_TRY(check_caller(services, &found));
    find(services, service, true, &found);
    return CE_OK;
}
