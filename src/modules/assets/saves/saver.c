/* Saving in the background. All of it is simulation's, but that a thread reads the first save while
 * `trying` is set. Platform takes over once simulation has ended. It is no job, since the game's
 * own may keep every worker busy until after the last save. */
#include "modules/assets/saves/saves.h"

#include "base/check.h"
#include "base/error.h"

#include <ce/context.h>
#include <ce/memory.h>
#include <ce/replay.h>
#include <ce/service.h>
#include <ce/thread.h>

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define RETRY_NS CE_SECOND

typedef struct queued {
    struct queued *next;
    char slot[CE_SAVE_NAME_LIMIT + 1];
    bool has_failed; /* It has, or the save that it replaced had. */
    int64_t rest_ns; /* Until it may be tried again. */
    bool is_ahead;   /* With no threads: its next try is over, with this outcome. */
    cei_error outcome;
    size_t size;
    uint8_t data[];
} queued;

struct ce_saver {
    ce_context *context;
    const ce_allocator *allocator;
    ce_saves saves; /* Its strings are the two below. */
    char game[CE_SAVE_NAME_LIMIT + 1];
    ce_path folder;
    ce_save_merge merge;

    queued *first;
    bool trying, has_thread;
    ce_thread thread;
    atomic_bool has_outcome;
    cei_error outcome; /* Of the thread's try. */
    cei_error latest;
};

static ce_result write_one(const ce_saver *saver, const queued *save) {
    return cei_save_write(saver->context, &saver->saves, save->slot, save->data, save->size,
                          saver->merge);
}

static void keep_outcome(ce_saver *saver, ce_result result) {
    cei_error_capture(&saver->outcome, result);
    saver->has_outcome = true;
}

static void write_in_background(void *self) {
    ce_saver *saver = self;
    keep_outcome(saver, write_one(saver, saver->first));
}

/* All that are due, since a hidden page gets no later update. Each is still settled in a try of its
 * own, which has one write, so that a recording replays with or without threads. Returns the first
 * one's result. */
static ce_result write_as_job(void *self, ce_context *context) {
    const ce_saver *saver = self;
    for (queued *save = saver->first; save; save = save->next) {
        if (save->is_ahead || save->rest_ns > 0) continue;
        if (save != saver->first && ce_context_is_replay(context)) break;
        cei_error_capture(&save->outcome, write_one(saver, save));
        save->is_ahead = true;
    }
    return cei_error_raise(&saver->first->outcome);
}

/* With no threads. It is a job because a recording tells simulation's writes from all others. */
static ce_result write_at_once(ce_saver *saver) {
    ce_task task;
    const ce_work work = {.run = write_as_job, .data = saver};
    CE_TRY(ce_job_submit(saver->context, (ce_group){0}, &work, &task));
    const ce_result result = ce_task_wait(saver->context, task);
    ce_task_release(saver->context, task);
    return result;
}

static void begin_try(ce_saver *saver) {
    saver->trying = true;
    saver->has_outcome = false;
    if (!ce_context_has_threads(saver->context)) {
        keep_outcome(saver, write_at_once(saver));
        return;
    }
    const ce_result result =
        ce_thread_start(&saver->thread, "ce saver", write_in_background, saver);
    saver->has_thread = result == CE_OK;
    if (result != CE_OK) keep_outcome(saver, result);
}

static void await_outcome(ce_saver *saver) {
    if (saver->has_thread) ce_thread_join(&saver->thread);
    saver->has_thread = false;
}

static void drop(const ce_saver *saver, queued **link) {
    queued *dropped = *link;
    *link = dropped->next;
    ce_free(saver->allocator, dropped);
}

/* The link to the first save of `slot` from `link` on, or else the one that ends the queue. */
static queued **find_slot(queued **link, const char *slot) {
    while (*link && strcmp((*link)->slot, slot) != 0) link = &(*link)->next;
    return link;
}

/* Moves the oldest save that need not rest to the front, if there is one. */
static bool choose_next(ce_saver *saver) {
    queued **link = &saver->first;
    while (*link && (*link)->rest_ns > 0) link = &(*link)->next;
    queued *chosen = *link;
    if (!chosen) return false;
    *link = chosen->next;
    chosen->next = saver->first;
    saver->first = chosen;
    return true;
}

static void move_first_to_back(ce_saver *saver) {
    queued *moved = saver->first, **link = &saver->first;
    *link = moved->next;
    while (*link) link = &(*link)->next;
    *link = moved;
    moved->next = NULL;
}

static bool any_has_failed(const ce_saver *saver) {
    const queued *save = saver->first;
    while (save && !save->has_failed) save = save->next;
    return save;
}

/* Takes the result of a try. No later one could replace the save of a newer game. Any other save
 * that fails goes to the back, so that one bad slot does not keep the others off the disk. */
static ce_result settle(ce_saver *saver, ce_result result) {
    queued *save = saver->first, *newer = *find_slot(&save->next, save->slot);
    const bool is_over = result == CE_OK || result == CE_ERROR_STATE;
    if (newer) newer->has_failed = !is_over;
    if (is_over || newer) {
        drop(saver, &saver->first);
    } else {
        save->has_failed = true;
        save->is_ahead = false;
        save->rest_ns = RETRY_NS;
        move_first_to_back(saver);
    }
    if (result != CE_OK || !any_has_failed(saver)) saver->latest = (cei_error){0};
    if (result != CE_OK) cei_error_capture(&saver->latest, result);
    return result;
}

static ce_result end_try(ce_saver *saver) {
    await_outcome(saver);
    saver->trying = false;
    return settle(saver, cei_error_raise(&saver->outcome));
}

static ce_result step(void *self, ce_tick *tick) {
    ce_saver *saver = self;
    if (saver->trying) {
        char name[2 * CE_SAVE_NAME_LIMIT + 16];
        snprintf(name, sizeof name, "ce saver %s/%s", saver->game, saver->first->slot);
        bool finished = false;
        if (ce_context_has_manual_clock(saver->context)) await_outcome(saver);
        CE_TRY(ce_replay_gate(tick, name, saver->has_outcome, &finished));
        if (!finished) return CE_OK;
        CE_TRY(ce_report_problem(saver->context, end_try(saver)));
    }
    for (queued *save = saver->first; save; save = save->next) {
        if (save->rest_ns > 0) save->rest_ns -= tick->real_delta_ns;
    }
    if (choose_next(saver)) begin_try(saver);
    return CE_OK;
}

/* To write a save twice would put it in the place of the slot's previous save. */
static ce_result finish_one(const ce_saver *saver, const queued *save) {
    if (!save->is_ahead || save->outcome.result != CE_OK) return write_one(saver, save);
    return cei_save_record_written(saver->context, &saver->saves, save->slot);
}

/* Gives each save one more try. */
static ce_result flush(ce_saver *saver) {
    cei_error first = {0};
    if (saver->trying && end_try(saver) == CE_ERROR_STATE) first = saver->latest;
    for (size_t left = ce_saver_get_status(saver).pending; left > 0 && saver->first; left--) {
        if (settle(saver, finish_one(saver, saver->first)) != CE_OK && first.result == CE_OK)
            first = saver->latest;
    }
    return first.result == CE_OK ? CE_OK : cei_error_raise(&first);
}

static ce_result reach_milestone(void *self, ce_milestone milestone) {
    ce_saver *saver = self;
    if (milestone == CE_MILESTONE_QUIESCING) return flush(saver);
    if (milestone != CE_MILESTONE_STOPPED) return CE_OK;
    while (saver->first) drop(saver, &saver->first);
    ce_free(saver->allocator, saver);
    return CE_OK;
}

static ce_result attach_to_platform(void *saver, ce_context *context) {
    const ce_service_desc listener = {"saver", INT_MAX, saver, .reach_milestone = reach_milestone};
    return ce_service_attach(context, &listener, NULL);
}

static ce_result check_caller(ce_context *context) {
    if (ce_is_owner(context, CE_OWNER_SIMULATION)) return CE_OK;
    return ce_fail(CE_ERROR_THREAD, "only simulation may use a saver");
}

static ce_result set_up(ce_saver *saver) {
    ce_saves *saves = &saver->saves;
    ce_copy_name(saver->game, sizeof saver->game, saves->game);
    saves->game = saver->game;
    if (saves->folder) {
        CE_TRY(ce_path_absolute(saves->folder, &saver->folder));
        saves->folder = saver->folder.text;
    }
    return ce_dispatch_and_wait(saver->context, CE_OWNER_PLATFORM,
                                &(ce_work){.run = attach_to_platform, .data = saver});
}

ce_result ce_saver_create(ce_context *context, const ce_saves *saves, ce_save_merge merge,
                          ce_saver **saver) {
    CEI_REQUIRE(saver);
    *saver = NULL;
    CEI_REQUIRE(context);
    CE_TRY(cei_saves_check(saves));
    CE_TRY(check_caller(context));
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_saver *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (ce_saver){context, allocator, *saves, .merge = merge};
    const ce_result result = set_up(made);
    if (result != CE_OK) {
        ce_free(allocator, made);
        return result;
    }
    const ce_service_desc service = {"saver", INT_MAX, made, .step = step, .after_update = true};
    CE_TRY(ce_service_attach(context, &service, NULL));
    *saver = made;
    return CE_OK;
}

ce_result ce_saver_write(ce_saver *saver, const char *slot, const void *data, size_t size) {
    CEI_REQUIRE(saver);
    CE_TRY(check_caller(saver->context));
    CE_TRY(cei_slot_check(slot));
    CE_TRY(cei_save_check_content(data, size));
    queued *save = ce_resize(saver->allocator, NULL, sizeof *save + size);
    if (!save) return CE_ERROR_MEMORY;
    *save = (queued){.size = size};
    memcpy(save->slot, slot, strlen(slot) + 1);
    if (size > 0) memcpy(save->data, data, size);

    /* It takes the place of a save that waits. At the back, it might never get its turn. */
    queued **link = find_slot(saver->trying ? &saver->first->next : &saver->first, slot);
    if (*link) {
        save->has_failed = (*link)->has_failed;
        drop(saver, link);
    }
    save->next = *link;
    *link = save;
    return CE_OK;
}

ce_result ce_saver_wait(ce_saver *saver) {
    CEI_REQUIRE(saver);
    CE_TRY(check_caller(saver->context));
    return flush(saver);
}

ce_saver_status ce_saver_get_status(const ce_saver *saver) {
    if (!saver) return (ce_saver_status){.message = ""};
    ce_saver_status status = {0, saver->latest.result, saver->latest.message};
    for (const queued *save = saver->first; save; save = save->next) status.pending++;
    return status;
}
