/** @file
 * Whole files and paths. Any thread may call all of it.
 *
 * Paths are UTF-8, and "/" separates folders on every system. Windows also takes "\\", drive
 * letters, network paths and paths of more than 260 characters. The paths that Cadence finds have
 * "/". */
#ifndef CE_FILE_H
#define CE_FILE_H

#include <ce/allocator.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** Room for a path. A longer one is an error, never cut. */
typedef struct ce_path {
    char text[4096];
} ce_path;

/** The content of a file. Free it with ce_bytes_free(). */
typedef struct ce_bytes {
    uint8_t *data; /**< Followed by a zero byte that `size` does not count. */
    size_t size;
    ce_allocator allocator;
} ce_bytes;

/** Reads a whole regular file. One of more than `limit` bytes is refused unread. */
ce_result ce_file_read(const ce_allocator *allocator, const char *path, size_t limit,
                       ce_bytes *bytes);

/** Frees the data and zeroes `bytes`. Zeroed bytes may be freed again. */
void ce_bytes_free(ce_bytes *bytes);

/** Writes a whole file, so that a crash or a full disk leaves all of the old content or all of the
 * new. A symbolic link is followed, and a device or a pipe is written directly. A crash may leave
 * a draft beside it, named ".ce-*.tmp".
 *
 * On Windows a program that has a file open, such as a virus scanner, can keep others from it.
 * Reading, writing and removing wait up to two seconds for it to let go. */
ce_result ce_file_write(const char *path, const void *data, size_t size);

/** Removes a file. That there is none is no error. */
ce_result ce_file_remove(const char *path);

/** A number that changes when the file is written or replaced, and zero if there is no file. It may
 * change once more within seconds of a write, so compare the content to be sure. */
uint64_t ce_file_get_stamp(const char *path);

/** All zero is none. */
typedef struct ce_file_lock {
    intptr_t opaque;
} ce_file_lock;

/** Takes the lock that `path` stands for, against other threads and processes, and creates that
 * file if need be. It fails if another holds it for all of `timeout_ns`. A crash frees it. */
ce_result ce_file_lock_take(const char *path, int64_t timeout_ns, ce_file_lock *lock);

/** Zeroes `lock`. A zeroed one may be released again. */
void ce_file_lock_release(ce_file_lock *lock);

/** Creates a folder, and those above it that are missing, for this user alone. On Windows they
 * have the permissions of the folder above. */
ce_result ce_folder_create(const char *path);

/** Calls `visit` with the name of each entry but "." and "..", in no order, until it fails. */
ce_result ce_folder_list(const char *path, ce_result (*visit)(void *self, const char *name),
                         void *self);

/** `name` if it is absolute, else `name` within `folder`. Neither may point into `path`. */
ce_result ce_path_join(const char *folder, const char *name, ce_path *path);

/** The entry of `folder` that any text, such as a title, names. Each byte that this system does not
 * allow there becomes "%XX": a slash, or on Windows a colon or the start of "CON". */
ce_result ce_path_join_name(const char *folder, const char *text, ce_path *path);

/** The path of `name` as the file `naming_file` means it: from that file's folder, unless `name` is
 * absolute. With a NULL `naming_file` it only tidies `name`. Backslashes become slashes, and "."
 * and ".." are worked out as text. Neither argument may point into `path`. */
ce_result ce_path_resolve(const char *naming_file, const char *name, ce_path *path);

/** Resolves `name` against the working directory. */
ce_result ce_path_absolute(const char *name, ce_path *path);

/** The folder that holds the running executable. */
ce_result ce_path_executable_folder(ce_path *path);

/** Where programs keep this user's data: %APPDATA% on Windows, and on Linux $XDG_DATA_HOME or else
 * ~/.local/share. It may not exist yet. */
ce_result ce_path_data_folder(ce_path *path);

CE_EXTERN_C_END

#endif
