/* Each file is only ever replaced whole, so reading takes no lock. Changes take the folder's. */
#include "modules/assets/saves/saves.h"

#include "base/check.h"

#include <ce/clock.h>
#include <ce/context.h>
#include <ce/memory.h>
#include <ce/replay.h>

#include <stdio.h>
#include <string.h>

#define PATIENCE_NS (10 * CE_SECOND)

typedef struct request {
    const ce_saves *saves;
    const char *slot;
    cei_save_file which; /* To read. */
    const void *data;    /* To write. */
    size_t size;
    ce_save_merge merge;
    ce_result (*change)(ce_context *context, const struct request *request);
} request;

typedef struct replay_name {
    char text[2 * CE_SAVE_NAME_LIMIT + 32];
} replay_name;

static replay_name name_for_replay(const request *asked) {
    replay_name name;
    snprintf(name.text, sizeof name.text, "ce %ssave %s/%s",
             asked->which == CEI_SAVE_PREVIOUS ? "previous " : "", asked->saves->game, asked->slot);
    return name;
}

static ce_result check(ce_context *context, const request *asked) {
    CEI_REQUIRE(context);
    CE_TRY(cei_saves_check(asked->saves));
    return cei_slot_check(asked->slot);
}

static ce_result blame(ce_result result, const char *action, const char *slot) {
    if (result == CE_OK) return CE_OK;
    return ce_fail(result, "cannot %s '%s': %s", action, slot, ce_error_message());
}

/* Reading */

static ce_result read_file(void *self, ce_context *context, ce_bytes *file) {
    const request *asked = self;
    return cei_save_read_file(context, asked->saves, asked->slot, asked->which, file);
}

static ce_result read_one(ce_context *context, request asked, ce_save *save) {
    ce_bytes *file = &save->bytes;
    const ce_result read =
        ce_replay_read(context, name_for_replay(&asked).text, read_file, &asked, file);
    save->info = cei_save_judge(read, file, asked.saves->version);
    if (save->info.state == CE_SAVE_WHOLE) {
        file->size -= CEI_SAVE_HEAD_SIZE;
        memmove(file->data, file->data + CEI_SAVE_HEAD_SIZE, file->size + 1);
        return CE_OK;
    }
    ce_bytes_free(file);
    if (read != CE_OK) return read;
    return save->info.state == CE_SAVE_NEWER ? CE_ERROR_STATE : CE_ERROR_FORMAT;
}

ce_result ce_save_read(ce_context *context, const ce_saves *saves, const char *slot,
                       ce_save *save) {
    CEI_REQUIRE(save);
    *save = (ce_save){0};
    const request asked = {saves, slot, .which = CEI_SAVE_CURRENT};
    CE_TRY(check(context, &asked));
    const ce_result result = blame(read_one(context, asked, save), "load the save", slot);
    if (result == CE_OK || save->info.state == CE_SAVE_NEWER) return result;

    char cause[CE_MESSAGE_SIZE];
    ce_copy_name(cause, sizeof cause, ce_error_message());
    ce_save previous;
    ce_save_read_previous(context, saves, slot, &previous);
    ce_bytes_free(&previous.bytes);
    save->previous = previous.info;
    return ce_fail(result, "%s%s", cause,
                   previous.info.state == CE_SAVE_WHOLE ? "; the previous save is whole" : "");
}

ce_result ce_save_read_previous(ce_context *context, const ce_saves *saves, const char *slot,
                                ce_save *save) {
    CEI_REQUIRE(save);
    *save = (ce_save){0};
    const request asked = {saves, slot, .which = CEI_SAVE_PREVIOUS};
    CE_TRY(check(context, &asked));
    return blame(read_one(context, asked, save), "load the previous save of", slot);
}

/* Changing */

/* Fails if the file could hold what a new save must not replace. */
static ce_result read_old(ce_context *context, const request *asked, cei_save_file which,
                          ce_bytes *file, ce_save_state *state) {
    const ce_result read = cei_save_read_file(context, asked->saves, asked->slot, which, file);
    *state = cei_save_judge(read, file, asked->saves->version).state;
    return *state == CE_SAVE_NEWER ? CE_ERROR_STATE : *state == CE_SAVE_UNREADABLE ? read : CE_OK;
}

static ce_result write_file(const request *asked, cei_save_file which, const void *bytes,
                            size_t size) {
    ce_path path;
    CE_TRY(cei_save_path(asked->saves, asked->slot, which, &path));
    return ce_file_write(path.text, bytes, size);
}

static ce_result write_new(ce_context *context, const request *asked) {
    const ce_allocator *allocator = ce_context_get_allocator(context);
    uint8_t *file = ce_resize(allocator, NULL, CEI_SAVE_HEAD_SIZE + asked->size);
    if (!file) return CE_ERROR_MEMORY;
    if (asked->size > 0) memcpy(file + CEI_SAVE_HEAD_SIZE, asked->data, asked->size);
    cei_save_seal(file, asked->size, asked->saves->version, ce_time_utc() / CE_MILLISECOND);
    const ce_result result =
        write_file(asked, CEI_SAVE_CURRENT, file, CEI_SAVE_HEAD_SIZE + asked->size);
    ce_free(allocator, file);
    return result;
}

static ce_result write_merged(ce_context *context, request asked, const ce_bytes *old) {
    const ce_save stored = {
        {old->data + CEI_SAVE_HEAD_SIZE, .size = old->size - CEI_SAVE_HEAD_SIZE},
        .info = cei_save_judge(CE_OK, old, asked.saves->version)};
    ce_bytes merged = {.size = asked.size, .allocator = *ce_context_get_allocator(context)};
    merged.data = ce_allocate(&merged.allocator, asked.size + 1);
    if (!merged.data) return CE_ERROR_MEMORY;
    if (asked.size > 0) memcpy(merged.data, asked.data, asked.size);
    ce_result result = asked.merge(asked.slot, &stored, &merged);
    asked.data = merged.data;
    asked.size = merged.size;
    if (result == CE_OK) result = cei_save_check_content(asked.data, asked.size);
    if (result == CE_OK) result = write_new(context, &asked);
    ce_bytes_free(&merged);
    return result;
}

/* The new save goes first. So until it is safe nothing has changed, and afterwards a failure only
 * leaves an older previous one. */
static ce_result replace(ce_context *context, const request *asked) {
    ce_bytes old = {0};
    ce_save_state state = CE_SAVE_ABSENT;
    ce_result result = read_old(context, asked, CEI_SAVE_CURRENT, &old, &state);
    if (result == CE_OK && state != CE_SAVE_WHOLE) {
        /* The previous one is then all that there is, and the save after this would replace it. */
        ce_bytes previous = {0};
        result = read_old(context, asked, CEI_SAVE_PREVIOUS, &previous,
                          &(ce_save_state){CE_SAVE_ABSENT});
        ce_bytes_free(&previous);
    }
    if (result == CE_OK)
        result = asked->merge && state == CE_SAVE_WHOLE ? write_merged(context, *asked, &old)
                                                        : write_new(context, asked);
    if (result == CE_OK && state != CE_SAVE_ABSENT &&
        write_file(asked, state == CE_SAVE_WHOLE ? CEI_SAVE_PREVIOUS : CEI_SAVE_DAMAGED, old.data,
                   old.size) != CE_OK)
        ce_report_warning(context, "saved '%s', but could not keep the save before it: %s",
                          asked->slot, ce_error_message());
    ce_bytes_free(&old);
    return result;
}

/* The current one goes last, so that a crash never brings an older save back. */
static ce_result remove_all(ce_context *context, const request *asked) {
    (void)context;
    static const cei_save_file order[] = {CEI_SAVE_DAMAGED, CEI_SAVE_PREVIOUS, CEI_SAVE_CURRENT};
    for (size_t i = 0; i < CE_COUNT_OF(order); i++) {
        ce_path path;
        CE_TRY(cei_save_path(asked->saves, asked->slot, order[i], &path));
        CE_TRY(ce_file_remove(path.text));
    }
    return CE_OK;
}

static ce_result remove_draft(void *folder, const char *name) {
    const char *ending = strrchr(name, '.');
    ce_path path;
    if (strncmp(name, ".ce-", 4) == 0 && strcmp(ending, ".tmp") == 0 &&
        ce_path_join(folder, name, &path) == CE_OK)
        ce_file_remove(path.text);
    return CE_OK;
}

static ce_result change_under_lock(void *self, ce_context *context) {
    const request *asked = self;
    ce_path folder, lock_path;
    ce_file_lock lock;
    CE_TRY(ce_save_get_folder(asked->saves, &folder));
    CE_TRY(ce_folder_create(folder.text));
    CE_TRY(ce_path_join(folder.text, ".lock", &lock_path));
    CE_TRY(ce_file_lock_take(lock_path.text, PATIENCE_NS, &lock));
    /* What crashes have left. A writer whose draft goes while it is still at work starts over. */
    ce_folder_list(folder.text, remove_draft, folder.text);
    const ce_result result = asked->change(context, asked);
    ce_file_lock_release(&lock);
    return result;
}

static ce_result change(ce_context *context, request asked, const char *action) {
    CE_TRY(check(context, &asked));
    return blame(ce_replay_write(context, name_for_replay(&asked).text, change_under_lock, &asked),
                 action, asked.slot);
}

ce_result cei_save_check_content(const void *data, size_t size) {
    if (size > 0) CEI_REQUIRE_AS(data, "the save's data");
    if (size <= CE_SAVE_SIZE_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "the save has %zu bytes, and the limit is %d", size,
                   CE_SAVE_SIZE_LIMIT);
}

ce_result cei_save_write(ce_context *context, const ce_saves *saves, const char *slot,
                         const void *data, size_t size, ce_save_merge merge) {
    CE_TRY(cei_save_check_content(data, size));
    return change(
        context,
        (request){saves, slot, .data = data, .size = size, .merge = merge, .change = replace},
        "write the save");
}

static ce_result do_nothing(void *self, ce_context *context) {
    (void)self, (void)context;
    return CE_OK;
}

ce_result cei_save_record_written(ce_context *context, const ce_saves *saves, const char *slot) {
    const request asked = {saves, slot, .data = NULL};
    return ce_replay_write(context, name_for_replay(&asked).text, do_nothing, NULL);
}

ce_result ce_save_write(ce_context *context, const ce_saves *saves, const char *slot,
                        const void *data, size_t size) {
    return cei_save_write(context, saves, slot, data, size, NULL);
}

ce_result ce_save_delete(ce_context *context, const ce_saves *saves, const char *slot) {
    return change(context, (request){saves, slot, .change = remove_all}, "delete the save");
}
