/* A slot's name goes into its files' names as bytes that every file system keeps apart. */
#include "modules/assets/saves/saves.h"

#include "base/check.h"
#include "base/save_folder.h"

#include <ce/context.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "slot-"

typedef struct file_name {
    char text[256];
} file_name;

_Static_assert(sizeof PREFIX ".previous" + (size_t)3 * CE_SAVE_NAME_LIMIT <= sizeof(file_name),
               "the longest name fits");

static file_name name_of(const char *slot, cei_save_file which) {
    static const char *const endings[] = {".save", ".previous", ".damaged"};
    file_name name = {PREFIX};
    size_t length = strlen(PREFIX);
    for (const char *next = slot; *next; next++) {
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789-_", *next)) {
            name.text[length++] = *next;
        } else {
            length += (size_t)snprintf(name.text + length, 4, "%%%02X", (unsigned char)*next);
        }
    }
    snprintf(name.text + length, sizeof name.text - length, "%s", endings[which]);
    return name;
}

bool cei_save_parse_name(const char *name, cei_save_file which, char slot[CE_SAVE_NAME_LIMIT + 1]) {
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0) return false;
    size_t length = 0;
    for (const char *next = name + strlen(PREFIX);
         *next && *next != '.' && length < CE_SAVE_NAME_LIMIT; next++) {
        slot[length++] = *next;
        if (*next != '%' || !next[1] || !next[2]) continue;
        slot[length - 1] = (char)strtol((const char[]){next[1], next[2], '\0'}, NULL, 16);
        next += 2;
    }
    slot[length] = '\0';
    return length > 0 && strcmp(name_of(slot, which).text, name) == 0;
}

static ce_result check_length(const char *what, const char *name) {
    if (!name || !name[0]) return ce_fail(CE_ERROR_ARGUMENT, "the name of the %s is empty", what);
    if (strlen(name) <= CE_SAVE_NAME_LIMIT) return CE_OK;
    return ce_fail(CE_ERROR_LIMIT, "the name of the %s has %zu bytes, and the limit is %d", what,
                   strlen(name), CE_SAVE_NAME_LIMIT);
}

ce_result cei_slot_check(const char *slot) {
    return check_length("slot", slot);
}

ce_result cei_saves_check(const ce_saves *saves) {
    CEI_REQUIRE(saves);
    CE_TRY(check_length("game", saves->game));
    if (saves->folder && !saves->folder[0])
        return ce_fail(CE_ERROR_ARGUMENT, "the folder for the saves is empty");
    if (saves->game[0] != '.' && !strpbrk(saves->game, "/\\")) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT,
                   "the game's name '%s' names a folder: it can have no slash, or start with a dot",
                   saves->game);
}

ce_result ce_save_get_folder(const ce_saves *saves, ce_path *folder) {
    CEI_REQUIRE(folder);
    CE_TRY(cei_saves_check(saves));
    bool is_scratch = false;
    const char *chosen = cei_save_folder_use(&is_scratch);
    if (chosen)
        return is_scratch ? ce_path_join_name(chosen, saves->game, folder)
                          : ce_path_join("", chosen, folder);
    if (saves->folder) return ce_path_absolute(saves->folder, folder);
    ce_path game;
    CE_TRY(ce_path_data_folder(folder));
    CE_TRY(ce_path_join_name(folder->text, saves->game, &game));
    return ce_path_join(game.text, "saves", folder);
}

ce_result cei_save_path(const ce_saves *saves, const char *slot, cei_save_file which,
                        ce_path *path) {
    ce_path folder;
    CE_TRY(ce_save_get_folder(saves, &folder));
    return ce_path_join(folder.text, name_of(slot, which).text, path);
}

ce_result cei_save_read_file(ce_context *context, const ce_saves *saves, const char *slot,
                             cei_save_file which, ce_bytes *file) {
    ce_path path;
    CE_TRY(cei_save_path(saves, slot, which, &path));
    return ce_file_read(ce_context_get_allocator(context), path.text, CEI_SAVE_FILE_LIMIT, file);
}
