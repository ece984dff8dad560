/** @file
 * A game's saves: its own bytes in named slots, kept so that no crash, full disk or second copy of
 * the game loses one. Part of ce::assets.
 *
 * Any thread may call the ce_save_ calls, from the context's creation to its end. They wait for the
 * disk, so during play use a ce_saver, on the simulation thread. A replay gives what was recorded,
 * and touches no file. */
#ifndef CE_SAVE_H
#define CE_SAVE_H

#include <ce/file.h>

CE_EXTERN_C_BEGIN

enum {
    CE_SAVE_SIZE_LIMIT = 1 << 28, /**< The most bytes of a save. */
    CE_SAVE_NAME_LIMIT = 80       /**< The most bytes of the name of a slot or a game. */
};

/** Which game's saves. Usually a constant. */
typedef struct ce_saves {
    /** Its folder's name within the user's data folder. Never change it once the game is out. */
    const char *game;
    /** Of the game's bytes. A save of a higher version is neither read nor written over. */
    uint32_t version;
    /** Takes the place of the default folder. A relative one starts at the working directory.
     * --saves overrides both, and so does the scratch folder of --headless. */
    const char *folder;
} ce_saves;

typedef enum ce_save_state {
    CE_SAVE_ABSENT,
    CE_SAVE_WHOLE,
    CE_SAVE_DAMAGED,
    CE_SAVE_NEWER,     /**< From a later version of the game, or of the file format. */
    CE_SAVE_UNREADABLE /**< The system refused to read it. It may well be whole. */
} ce_save_state;

/** The version, the time and the size are zero unless it is whole or newer. */
typedef struct ce_save_info {
    ce_save_state state;
    uint32_t version;
    int64_t time_ms; /**< When it was written, since 1970 in UTC. */
    uint64_t size;
} ce_save_info;

typedef struct ce_save {
    ce_bytes bytes; /**< Free them with ce_bytes_free(). Zeroed on failure. */
    ce_save_info info;
    /** If the save is damaged, absent or unreadable: the one before it, to offer if it is whole. */
    ce_save_info previous;
} ce_save;

/** Writes a slot, whose name is any text, such as a player typed it. Once it succeeds the save is
 * on the disk, and the one that it replaced is the previous one, unless that was damaged. A failure
 * changes neither. It is CE_ERROR_STATE if a newer save would be lost. */
ce_result ce_save_write(ce_context *context, const ce_saves *saves, const char *slot,
                        const void *data, size_t size);

/** Fails with CE_ERROR_NOT_FOUND if the save is absent, CE_ERROR_FORMAT if it is damaged and
 * CE_ERROR_STATE if it is newer. `info` and `previous` are filled then too. */
ce_result ce_save_read(ce_context *context, const ce_saves *saves, const char *slot, ce_save *save);

/** The same for the slot's previous save. */
ce_result ce_save_read_previous(ce_context *context, const ce_saves *saves, const char *slot,
                                ce_save *save);

/** Removes all that a slot holds, even a newer save. That it is empty is no error. */
ce_result ce_save_delete(ce_context *context, const ce_saves *saves, const char *slot);

typedef struct ce_save_slot {
    char name[CE_SAVE_NAME_LIMIT + 1];
    ce_save_info info;
} ce_save_slot;

typedef struct ce_save_list {
    const ce_save_slot *slots; /**< The latest first, and then by name. */
    size_t count;
    ce_bytes memory; /**< Free it with ce_bytes_free(). */
} ce_save_list;

/** Reads and checks the save of every slot that has one or a previous one. */
ce_result ce_save_list_slots(ce_context *context, const ce_saves *saves, ce_save_list *list);

/** The folder that holds the saves. It need not exist yet. */
ce_result ce_save_get_folder(const ce_saves *saves, ce_path *folder);

/** Writes saves in the background, in order. It tries one that fails again every second, and
 * finishes all of them after deinit_simulation. The end of the run frees it. */
typedef struct ce_saver ce_saver;

/** Folds what another running copy of the game may have saved into `bytes`, the new save, which it
 * may change or resize. `stored` is the slot's save, borrowed and whole. It is called on another
 * thread, and no other copy can write the slot meanwhile. */
typedef ce_result (*ce_save_merge)(const char *slot, const ce_save *stored, ce_bytes *bytes);

/** Copies `saves`. With NULL for `merge`, the copy of the game that saves last wins. */
ce_result ce_saver_create(ce_context *context, const ce_saves *saves, ce_save_merge merge,
                          ce_saver **saver);

/** Copies the bytes and returns at once. They take the place of any that still wait for this slot.
 * A failure to write them is reported as a problem, and at the end of the run fails that. */
ce_result ce_saver_write(ce_saver *saver, const char *slot, const void *data, size_t size);

/** Writes all that waits now, as is needed before those slots are read or deleted. It returns the
 * first failure, and that save and those after it go on waiting. */
ce_result ce_saver_wait(ce_saver *saver);

typedef struct ce_saver_status {
    size_t pending;      /**< Saves that are not yet on the disk. */
    ce_result result;    /**< Of the latest try. */
    const char *message; /**< Never NULL. Valid until the next update. */
} ce_saver_status;

/** A replay gives what was recorded. */
ce_saver_status ce_saver_get_status(const ce_saver *saver);

CE_EXTERN_C_END

#endif
