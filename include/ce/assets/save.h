/** @file
 * Saved games. A save is the game's own bytes in a named slot, stored so that it survives a crash,
 * a full disk or a second running copy of the game. Part of ce::assets.
 *
 * The ce_save_ functions are callable from any thread, for as long as the context exists. They
 * block on the disk, so during play use a ce_saver instead, on the simulation thread. In a replay
 * they return the recorded results and touch no file. */
#ifndef CE_SAVE_H
#define CE_SAVE_H

#include <ce/file.h>

CE_EXTERN_C_BEGIN

enum {
    CE_SAVE_SIZE_LIMIT = 1 << 28, /**< The most bytes in a save. */
    CE_SAVE_NAME_LIMIT = 80       /**< The most bytes in the name of a slot or a game. */
};

/** Identifies a game's saves. This is usually a constant. */
typedef struct ce_saves {
    /** The name of the game's folder within the user's data folder. Never change it after the game
     * is released. */
    const char *game;
    /** The version of the game's save data. A save with a higher version is neither read nor
     * overwritten. */
    uint32_t version;
    /** Replaces the default folder. A relative path starts at the working directory. The --saves
     * option overrides both, and so does the temporary folder of --headless. */
    const char *folder;
} ce_saves;

typedef enum ce_save_state {
    CE_SAVE_ABSENT,
    CE_SAVE_WHOLE,
    CE_SAVE_DAMAGED,
    CE_SAVE_NEWER,     /**< From a later version of the game, or of the file format. */
    CE_SAVE_UNREADABLE /**< The system refused to read the save, which may well be intact. */
} ce_save_state;

/** Describes a save. The version, time and size are zero unless the state is CE_SAVE_WHOLE or
 * CE_SAVE_NEWER. */
typedef struct ce_save_info {
    ce_save_state state;
    uint32_t version;
    int64_t time_ms; /**< When it was written, since 1970 in UTC. */
    uint64_t size;
} ce_save_info;

typedef struct ce_save {
    ce_bytes bytes; /**< Free these with ce_bytes_free(). Zeroed on failure. */
    ce_save_info info;
    /** If the save is damaged, absent or unreadable, this describes the previous save. Offer that
     * one to the player if it is intact. */
    ce_save_info previous;
} ce_save;

/** Writes a save to a slot. The slot's name may be any text, even text that a player typed. On
 * success the save is on disk, and the save that it replaced becomes the previous save, unless it
 * was damaged. A failure changes neither save. Fails with CE_ERROR_STATE if a save from a newer
 * version would be lost. */
ce_result ce_save_write(ce_context *context, const ce_saves *saves, const char *slot,
                        const void *data, size_t size);

/** Reads a slot's save. Fails with CE_ERROR_NOT_FOUND if the save is absent, CE_ERROR_FORMAT if it
 * is damaged, and CE_ERROR_STATE if it is from a newer version. `info` and `previous` are filled in
 * those cases too. */
ce_result ce_save_read(ce_context *context, const ce_saves *saves, const char *slot, ce_save *save);

/** Reads a slot's previous save, as ce_save_read() does. */
ce_result ce_save_read_previous(ce_context *context, const ce_saves *saves, const char *slot,
                                ce_save *save);

/** Deletes everything in a slot, even a save from a newer version. Deleting an empty slot
 * succeeds. */
ce_result ce_save_delete(ce_context *context, const ce_saves *saves, const char *slot);

typedef struct ce_save_slot {
    char name[CE_SAVE_NAME_LIMIT + 1];
    ce_save_info info;
} ce_save_slot;

typedef struct ce_save_list {
    const ce_save_slot *slots; /**< Sorted with the latest first, and then by name. */
    size_t count;
    ce_bytes memory; /**< Free it with ce_bytes_free(). */
} ce_save_list;

/** Lists every slot that has a save or a previous save, and reads and checks each slot's save. */
ce_result ce_save_list_slots(ce_context *context, const ce_saves *saves, ce_save_list *list);

/** Gets the path of the folder that holds the saves. The folder may not exist yet. */
ce_result ce_save_get_folder(const ce_saves *saves, ce_path *folder);

/** Writes saves in the background, in order. It retries a failed write every second, and finishes
 * all writes after deinit_simulation. It is freed when the run ends. */
typedef struct ce_saver ce_saver;

/** A callback that merges what another running copy of the game may have saved into `bytes`, the
 * new save, which it may change or resize. `stored` is the slot's current save, which is intact and
 * borrowed. The callback runs on another thread, and no other copy of the game can write the slot
 * meanwhile. */
typedef ce_result (*ce_save_merge)(const char *slot, const ce_save *stored, ce_bytes *bytes);

/** Creates a background saver, with a copy of `saves`. If `merge` is NULL, the running copy of the
 * game that saves last wins. */
ce_result ce_saver_create(ce_context *context, const ce_saves *saves, ce_save_merge merge,
                          ce_saver **saver);

/** Queues a copy of the bytes and returns at once. They replace any bytes that are still queued for
 * this slot. A failure to write them is reported as a problem. If they still cannot be written when
 * the run ends, the run fails. */
ce_result ce_saver_write(ce_saver *saver, const char *slot, const void *data, size_t size);

/** Writes all queued saves now. Call it before you read or delete those slots. Returns the first
 * failure, and the saves that failed stay queued. */
ce_result ce_saver_wait(ce_saver *saver);

typedef struct ce_saver_status {
    size_t pending; /**< Saves that are not yet on the disk. */
    /** The result of the latest attempt, or the latest failure while a failed save is queued. */
    ce_result result;
    const char *message; /**< Never NULL. Valid until the next update. */
} ce_saver_status;

/** Returns the saver's status. In a replay, returns the recorded status. */
ce_saver_status ce_saver_get_status(const ce_saver *saver);

CE_EXTERN_C_END

#endif
