/* The files of a slot: their names, and what is in them. docs/saves.md gives the format. */
#ifndef CEI_ASSETS_SAVES_H
#define CEI_ASSETS_SAVES_H

#include <ce/assets/save.h>

enum {
    CEI_SAVE_HEAD_SIZE = 40,
    CEI_SAVE_FILE_LIMIT = CEI_SAVE_HEAD_SIZE + CE_SAVE_SIZE_LIMIT
};

typedef enum cei_save_file {
    CEI_SAVE_CURRENT,
    CEI_SAVE_PREVIOUS,
    CEI_SAVE_DAMAGED
} cei_save_file;

/* Writes the head of a file whose content already follows it. */
void cei_save_seal(uint8_t *file, size_t content_size, uint32_t version, int64_t time_ms);

/* Judges a file for a game of `version`. `read` is the result of reading it. Unless it is whole,
 * the thread's message says why. */
ce_save_info cei_save_judge(ce_result read, const ce_bytes *file, uint32_t version);

ce_result cei_saves_check(const ce_saves *saves);
ce_result cei_slot_check(const char *slot);
ce_result cei_save_check_content(const void *data, size_t size);

/* ce_save_write(), with a `merge` that may be NULL. */
ce_result cei_save_write(ce_context *context, const ce_saves *saves, const char *slot,
                         const void *data, size_t size, ce_save_merge merge);

/* Both have been checked. */
ce_result cei_save_path(const ce_saves *saves, const char *slot, cei_save_file which,
                        ce_path *path);
ce_result cei_save_read_file(ce_context *context, const ce_saves *saves, const char *slot,
                             cei_save_file which, ce_bytes *file);

/* The slot of a file's name, if cei_save_path() could have given that. */
bool cei_save_parse_name(const char *name, cei_save_file which, char slot[CE_SAVE_NAME_LIMIT + 1]);

/* Writes nothing, but gives a recording what a write that succeeded would. */
ce_result cei_save_record_written(ce_context *context, const ce_saves *saves, const char *slot);

#endif
