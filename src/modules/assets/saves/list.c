#include "modules/assets/saves/saves.h"

#include "base/check.h"

#include <ce/context.h>
#include <ce/memory.h>
#include <ce/replay.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct listing {
    ce_context *context;
    const ce_saves *saves;
    CE_ARRAY(ce_save_slot) slots;
} listing;

static ce_result add_slot(void *self, const char *file_name) {
    listing *list = self;
    char name[CE_SAVE_NAME_LIMIT + 1];
    const bool current = cei_save_parse_name(file_name, CEI_SAVE_CURRENT, name);
    if (!current && !cei_save_parse_name(file_name, CEI_SAVE_PREVIOUS, name)) return CE_OK;
    ce_path path;
    CE_TRY(cei_save_path(list->saves, name, CEI_SAVE_CURRENT, &path));
    if (!current && ce_file_get_stamp(path.text) != 0) return CE_OK;

    ce_bytes file = {0};
    const ce_result read =
        cei_save_read_file(list->context, list->saves, name, CEI_SAVE_CURRENT, &file);
    if (read == CE_ERROR_MEMORY) return read;
    const ce_save_info info = cei_save_judge(read, &file, list->saves->version);
    ce_bytes_free(&file);
    CE_TRY(
        CE_RESERVE(ce_context_get_allocator(list->context), &list->slots, list->slots.count + 1));
    ce_save_slot *slot = &list->slots.items[list->slots.count++];
    memcpy(slot->name, name, strlen(name) + 1);
    slot->info = info;
    return CE_OK;
}

static int compare_slots(const void *first, const void *second) {
    const ce_save_slot *a = first, *b = second;
    if (a->info.time_ms != b->info.time_ms) return a->info.time_ms > b->info.time_ms ? -1 : 1;
    return strcmp(a->name, b->name);
}

static ce_result read_slots(void *self, ce_context *context, ce_bytes *bytes) {
    listing *list = self;
    ce_path folder;
    CE_TRY(ce_save_get_folder(list->saves, &folder));
    const ce_result result = ce_folder_list(folder.text, add_slot, list);
    const size_t count = list->slots.count;
    *bytes = (ce_bytes){(uint8_t *)list->slots.items, count * sizeof(ce_save_slot),
                        *ce_context_get_allocator(context)};
    if (count > 0) qsort(list->slots.items, count, sizeof(ce_save_slot), compare_slots);
    return result == CE_ERROR_NOT_FOUND ? CE_OK : result;
}

ce_result ce_save_list_slots(ce_context *context, const ce_saves *saves, ce_save_list *list) {
    CEI_REQUIRE(list);
    *list = (ce_save_list){0};
    CEI_REQUIRE(context);
    CE_TRY(cei_saves_check(saves));
    char name[CE_SAVE_NAME_LIMIT + 16];
    snprintf(name, sizeof name, "ce saves of %s", saves->game);
    CE_TRY(ce_replay_read(context, name, read_slots, &(listing){.context = context, .saves = saves},
                          &list->memory));
    ce_save_slot *slots = (void *)list->memory.data;
    list->slots = slots;
    list->count = list->memory.size / sizeof *slots;
    /* In a replay they come from a file. */
    for (size_t i = 0; i < list->count; i++) slots[i].name[CE_SAVE_NAME_LIMIT] = '\0';
    return CE_OK;
}
