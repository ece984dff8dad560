/** @file
 * Whole files and paths. Paths are UTF-8. Any thread may call all of it. */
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
 * new. A symbolic link is followed, and a device or a pipe is written directly. */
ce_result ce_file_write(const char *path, const void *data, size_t size);

/** `name` if it is absolute, else `name` within `folder`. Neither may point into `path`. */
ce_result ce_path_join(const char *folder, const char *name, ce_path *path);

/** Resolves `name` against the working directory. */
ce_result ce_path_absolute(const char *name, ce_path *path);

/** The folder that holds the running executable. */
ce_result ce_path_executable_folder(ce_path *path);

CE_EXTERN_C_END

#endif
