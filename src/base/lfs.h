/* A clone that was made without Git LFS has a few lines of text in place of each large file.
 * Modules use it too. */
#ifndef CEI_BASE_LFS_H
#define CEI_BASE_LFS_H

#include <ce/result.h>

#include <string.h>

/* Fails if the content of the file `path` is such a pointer. */
static inline ce_result cei_refuse_lfs_pointer(const char *path, const void *data, size_t size) {
    static const char start[] = "version https://git-lfs";
    if (size < sizeof start || size > 1024 || memcmp(data, start, sizeof start - 1) != 0)
        return CE_OK;
    return ce_fail(CE_ERROR_FORMAT,
                   "cannot read '%s': it is a Git LFS pointer; run `git lfs pull` to get the file",
                   path);
}

#endif
