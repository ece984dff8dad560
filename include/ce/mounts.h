/** @file
 * Folders and zip archives that are layered over one another, as mods are over a game. These
 * functions are callable from any thread.
 *
 * A file is read from the most recently added mount that has it. As in the asset folder, the letter
 * case of its name does not have to match. A path can never escape from a mount. It gives
 * CE_ERROR_NOT_FOUND if it is absolute, climbs above the top folder, goes through a symbolic link
 * or has a special meaning on Windows. */
#ifndef CE_MOUNTS_H
#define CE_MOUNTS_H

#include <ce/file.h>

CE_EXTERN_C_BEGIN

/** The limits of mounts and archives. Exceeding one gives CE_ERROR_LIMIT. */
enum {
    CE_MOUNT_LIMIT = 1024,
    CE_ARCHIVE_ENTRY_LIMIT = 1 << 20, /**< Files and folders in one archive. */
    CE_ARCHIVE_INDEX_LIMIT = 1 << 27, /**< Bytes in an archive's list of entries. */
    CE_ARCHIVE_FILE_LIMIT = 1 << 30,  /**< Bytes in one file of an archive. */
    /** A file of more than this many bytes may be at most CE_ARCHIVE_RATIO_LIMIT times its
     * compressed size. */
    CE_ARCHIVE_LARGE_FILE = 1 << 26,
    CE_ARCHIVE_RATIO_LIMIT = 100
};

typedef struct ce_mounts ce_mounts;

/** Returns the mounts that all of a context's loaders read through. The asset folder is the bottom
 * layer. They are valid for as long as the context is. */
ce_mounts *ce_context_get_mounts(const ce_context *context);

/** Creates an empty set of mounts, for files that should stay separate from the game's. `allocator`
 * may be NULL. */
ce_result ce_mounts_create(const ce_allocator *allocator, ce_mounts **mounts);

/** Destroys a set of mounts. Call it only when nothing reads through them any more. Does nothing
 * for NULL, or for a context's own mounts. */
void ce_mounts_destroy(ce_mounts *mounts);

/** Mounts a folder or a zip archive on top of the others, or moves it to the top if it is already
 * mounted. This also confines the set, as ce_mounts_confine() does. A relative path starts in the
 * asset folder, or in the working directory for a set that you created. */
ce_result ce_mounts_add(ce_mounts *mounts, const char *path);

/** Removes the mount that was added with this path. Reads that have already begun still finish. */
ce_result ce_mounts_remove(ce_mounts *mounts, const char *path);

/** Stops paths from escaping the asset folder from now on, just as they cannot escape a mount. Does
 * nothing for NULL. */
void ce_mounts_confine(ce_mounts *mounts);

/** Reads a file through the mounts, like ce_file_read(). A Git LFS pointer file is an error. */
ce_result ce_mounts_read(ce_mounts *mounts, const ce_allocator *allocator, const char *path,
                         size_t limit, ce_bytes *bytes);

/** Returns a file's stamp, like ce_file_get_stamp(). The stamp also changes when the file comes
 * from a different mount. A folder's stamp changes when the folder gains or loses an entry. */
uint64_t ce_mounts_get_stamp(ce_mounts *mounts, const char *path);

/** Calls `visit` with each name that a folder contains in any mount, and stops when `visit` fails.
 * Each name is visited once, in byte order. Pass "" for the top folder. */
ce_result ce_mounts_list(ce_mounts *mounts, const char *folder,
                         ce_result (*visit)(void *self, const char *name), void *self);

CE_EXTERN_C_END

#endif
