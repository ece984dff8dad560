/* Version 1 of the save, byte by byte: the language; the two volumes in hundredths; fullscreen; for
 * each level its fireflies and its best milliseconds in four bytes, the lowest first; the name. */
#include "progress.h"

#include "words.h"

#include <math.h>
#include <string.h>

enum {
    LEVELS_AT = 4,
    LEVEL_SIZE = 5,
    NAME_AT = LEVELS_AT + LEVEL_COUNT * LEVEL_SIZE
};

static ce_saves saves_in(const char *folder) {
    return (ce_saves){"cadence-lantern", 1, folder[0] ? folder : NULL};
}

static ce_result find_controls(const ce_saves *saves, ce_path *path) {
    ce_path folder;
    CE_TRY(ce_save_get_folder(saves, &folder));
    return ce_path_join(folder.text, "controls.txt", path);
}

static ce_result decode(const ce_bytes *save, struct progress *progress) {
    if (save->size < NAME_AT) return ce_fail(CE_ERROR_FORMAT, "the save is too short");
    const uint8_t *bytes = save->data;
    progress->language = bytes[0] % LANGUAGE_COUNT;
    progress->music = fminf((float)bytes[1] / 100, 1);
    progress->effects = fminf((float)bytes[2] / 100, 1);
    progress->fullscreen = bytes[3];
    for (size_t i = 0; i < LEVEL_COUNT; i++) {
        const uint8_t *level = bytes + LEVELS_AT + i * LEVEL_SIZE;
        progress->fireflies[i] = level[0];
        for (int j = 0; j < 4; j++) progress->best_ms[i] |= (uint32_t)level[1 + j] << 8 * j;
    }
    ce_copy_name(progress->name, sizeof progress->name, (const char *)bytes + NAME_AT);
    return CE_OK;
}

static ce_result read_save(struct progress *progress, ce_context *context, const ce_saves *saves) {
    ce_save save;
    ce_result result = ce_save_read(context, saves, "progress", &save);
    progress->read_only = save.info.state >= CE_SAVE_NEWER;
    if (result != CE_OK && !progress->read_only && save.previous.state == CE_SAVE_WHOLE)
        result = ce_save_read_previous(context, saves, "progress", &save);
    if (result == CE_OK) result = decode(&save.bytes, progress);
    ce_bytes_free(&save.bytes);
    return result == CE_ERROR_NOT_FOUND ? CE_OK : result;
}

ce_result progress_load(struct progress *progress, ce_context *context, const char *folder) {
    *progress = (struct progress){.music = 0.7f, .effects = 0.9f};
    const ce_saves saves = saves_in(folder);
    ce_path controls;
    CE_TRY(find_controls(&saves, &controls));
    const ce_result read = read_save(progress, context, &saves);
    CE_TRY(ce_bindings_load(context, controls.text));
    return read;
}

ce_result progress_save(const struct progress *progress, ce_context *context, const char *folder) {
    if (progress->read_only)
        return ce_fail(CE_ERROR_STATE, "the save that could not be read is left as it is");
    uint8_t bytes[NAME_AT + sizeof progress->name] = {
        (uint8_t)progress->language, (uint8_t)lroundf(progress->music * 100),
        (uint8_t)lroundf(progress->effects * 100), progress->fullscreen};
    for (size_t i = 0; i < LEVEL_COUNT; i++) {
        uint8_t *level = bytes + LEVELS_AT + i * LEVEL_SIZE;
        level[0] = (uint8_t)(progress->fireflies[i] < 255 ? progress->fireflies[i] : 255);
        for (int j = 0; j < 4; j++) level[1 + j] = (uint8_t)(progress->best_ms[i] >> 8 * j);
    }
    const size_t length = strlen(progress->name);
    memcpy(bytes + NAME_AT, progress->name, length + 1);
    const ce_saves saves = saves_in(folder);
    CE_TRY(ce_save_write(context, &saves, "progress", bytes, NAME_AT + length));
    ce_path controls;
    CE_TRY(find_controls(&saves, &controls));
    return ce_bindings_save(context, controls.text);
}
