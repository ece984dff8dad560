/** @file
 * Reading and writing whole files, and working with paths. These functions are callable from any
 * thread.
 *
 * Paths are UTF-8, and "/" separates folders on every system. Windows also accepts "\\", drive
 * letters, network paths and paths of more than 260 characters. The paths that Cadence finds always
 * use "/". */
#ifndef CE_FILE_H
#define CE_FILE_H

#include <ce/allocator.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** A buffer for a path. A path that does not fit is an error, and is never truncated. */
typedef struct ce_path {
    char text[4096];
} ce_path;

/** The content of a file. Free it with ce_bytes_free(). */
typedef struct ce_bytes {
    uint8_t *data; /**< Followed by a zero byte that `size` does not count. */
    size_t size;
    ce_allocator allocator;
} ce_bytes;

/** Reads a whole regular file. A file of more than `limit` bytes is refused without being read. */
ce_result ce_file_read(const ce_allocator *allocator, const char *path, size_t limit,
                       ce_bytes *bytes);

/** Frees the data and zeroes `bytes`. It is safe to free zeroed bytes again. */
void ce_bytes_free(ce_bytes *bytes);

/** Writes a whole file atomically: after a crash or a full disk, the file has either all of its old
 * content or all of the new. A symbolic link is followed, and a device or a pipe is written
 * directly. A crash may leave a temporary file named ".ce-*.tmp" in the same folder.
 *
 * On Windows, a program that has a file open, such as a virus scanner, can block access to it.
 * Reading, writing and removing wait up to two seconds for that program to close the file. */
ce_result ce_file_write(const char *path, const void *data, size_t size);

/** Removes a file. It is not an error if the file does not exist. */
ce_result ce_file_remove(const char *path);

/** Returns a number that changes when the file is written or replaced, or zero if the file does not
 * exist. The number may change once more within a few seconds of a write, so compare the content if
 * you need to be sure. */
uint64_t ce_file_get_stamp(const char *path);

/** A lock on a file. All zero means that no lock is held. */
typedef struct ce_file_lock {
    intptr_t opaque;
} ce_file_lock;

/** Takes the lock that the file at `path` represents, which excludes other threads and processes.
 * The file is created if necessary. Fails if someone else holds the lock for the whole of
 * `timeout_ns`. A crash releases the lock. */
ce_result ce_file_lock_take(const char *path, int64_t timeout_ns, ce_file_lock *lock);

/** Releases a lock and zeroes `lock`. It is safe to release a zeroed lock again. */
void ce_file_lock_release(ce_file_lock *lock);

/** Creates a folder and any missing parent folders, accessible to the current user only. On Windows
 * they inherit the permissions of their parent folder instead. */
ce_result ce_folder_create(const char *path);

/** Calls `visit` with the name of each entry in a folder, except "." and "..", in no particular
 * order. Stops when `visit` fails. */
ce_result ce_folder_list(const char *path, ce_result (*visit)(void *self, const char *name),
                         void *self);

/** Joins `folder` and `name`. If `name` is absolute, the result is just `name`. Neither argument
 * may point into `path`. */
ce_result ce_path_join(const char *folder, const char *name, ce_path *path);

/** Joins `folder` and a file name that is made from arbitrary text, such as a title. Each byte that
 * the system does not allow in a file name is escaped as "%XX". Examples are a slash, and on
 * Windows a colon or the first letter of "CON". */
ce_result ce_path_join_name(const char *folder, const char *text, ce_path *path);

/** Resolves a path that one file uses to refer to another. A relative `name` starts in the folder
 * of `naming_file`. If `naming_file` is NULL, `name` is only normalised. Backslashes become
 * slashes, and "." and ".." are resolved as text, without looking at the disk. Neither argument may
 * point into `path`. */
ce_result ce_path_resolve(const char *naming_file, const char *name, ce_path *path);

/** Resolves `name` against the working directory. */
ce_result ce_path_absolute(const char *name, ce_path *path);

/** Gets the folder that contains the running executable. */
ce_result ce_path_executable_folder(ce_path *path);

/** Gets the folder in which programs keep the current user's data. This is %APPDATA% on Windows. On
 * Linux it is $XDG_DATA_HOME, or otherwise ~/.local/share. The folder may not exist yet. */
ce_result ce_path_data_folder(ce_path *path);

CE_EXTERN_C_END

#endif
