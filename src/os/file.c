#include <ce/clock.h>
#include <ce/file.h>

#include "base/check.h"
#include "base/memory.h"
#include "os/growing_file.h"
#include "os/system_error.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static ce_result read_open_file(int file, const char *path, size_t limit, ce_bytes *bytes) {
    struct stat status;
    if (fstat(file, &status) != 0) return cei_fail_file(errno, "read", path);
    if (S_ISDIR(status.st_mode)) return cei_fail_file(EISDIR, "read", path);
    if (!S_ISREG(status.st_mode))
        return ce_fail(CE_ERROR_IO, "cannot read '%s': it is not a regular file", path);
    if ((uintmax_t)status.st_size > limit)
        return ce_fail(CE_ERROR_LIMIT, "cannot read '%s': it has %jd bytes, and the limit is %zu",
                       path, (intmax_t)status.st_size, limit);

    const size_t size = (size_t)status.st_size;
    bytes->data = ce_resize(&bytes->allocator, NULL, size + 1);
    if (!bytes->data) return CE_ERROR_MEMORY;
    while (bytes->size < size) {
        const ssize_t count = read(file, bytes->data + bytes->size, size - bytes->size);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return cei_fail_file(errno, "read", path);
        if (count > 0) bytes->size += (size_t)count;
    }
    bytes->data[bytes->size] = 0;
    return CE_OK;
}

ce_result ce_file_read(const ce_allocator *allocator, const char *path, size_t limit,
                       ce_bytes *bytes) {
    CEI_REQUIRE(bytes);
    *bytes = (ce_bytes){.allocator = cei_allocator_copy(allocator)};
    CEI_REQUIRE(path);
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return cei_fail_file(errno, "read", path);
    const ce_result result = read_open_file(file, path, limit, bytes);
    close(file);
    if (result != CE_OK) ce_bytes_free(bytes);
    return result;
}

void ce_bytes_free(ce_bytes *bytes) {
    if (!bytes) return;
    ce_free(&bytes->allocator, bytes->data);
    *bytes = (ce_bytes){0};
}

/* The functions below return zero or an errno value. */

static int write_all(int file, const char *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(file, data + done, size - done);
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) done += (size_t)count;
    }
    return 0;
}

/* The next three leave the file open in `kept` if they succeed, unless that is NULL. */

static int write_directly(const char *path, const void *data, size_t size, int *kept) {
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0) return errno;
    const int code = write_all(file, data, size);
    if (code == 0 && kept) {
        *kept = file;
    } else {
        close(file);
    }
    return code;
}

static int replace_in_folder(int folder, const char *name, const struct stat *old, const void *data,
                             size_t size, int *kept) {
    char draft[64];
    snprintf(draft, sizeof draft, ".ce-%d-%" PRId64 ".tmp", gettid(), ce_time_now());
    const int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return errno;
    /* File systems without permissions refuse this, and that must not cost the content. */
    if (old) fchmod(file, old->st_mode & 0777);
    int code = write_all(file, data, size);
    if (code == 0 && fsync(file) != 0) code = errno;
    if (!kept && close(file) != 0 && code == 0) code = errno;
    if (code == 0 && renameat(folder, draft, folder, name) != 0) code = errno;
    if (code == 0) {
        if (kept) *kept = file;
        fsync(folder);
    } else {
        if (kept) close(file);
        unlinkat(folder, draft, 0);
    }
    return code;
}

static int replace(const ce_path *path, const struct stat *old, const void *data, size_t size,
                   int *kept) {
    ce_path folder_name = *path;
    ce_path file_name = *path;
    const int folder = open(dirname(folder_name.text), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return errno;
    const int code = replace_in_folder(folder, basename(file_name.text), old, data, size, kept);
    close(folder);
    return code;
}

/* Follows links to a file that is yet to be made, which realpath() does not. */
static int follow_links(ce_path *path) {
    enum {
        LINK_LIMIT = 40
    };
    for (int i = 0; i < LINK_LIMIT; i++) {
        ce_path link = {0}, folder = *path;
        if (readlink(path->text, link.text, sizeof link.text - 1) < 0) return 0;
        if (ce_path_join(dirname(folder.text), link.text, path) != CE_OK) return ENAMETOOLONG;
    }
    return ELOOP;
}

static ce_result write_file(const char *path, const void *data, size_t size, int *kept) {
    ce_path target;
    CE_TRY(ce_path_join("", path, &target));
    struct stat old;
    int code = 0;
    if (stat(path, &old) != 0) {
        code = follow_links(&target);
        if (code == 0) code = replace(&target, NULL, data, size, kept);
    } else if (!S_ISREG(old.st_mode)) {
        code = write_directly(path, data, size, kept);
    } else if (access(path, W_OK) != 0 || !realpath(path, target.text)) {
        code = errno;
    } else {
        code = replace(&target, &old, data, size, kept);
    }
    return code == 0 ? CE_OK : cei_fail_file(code, "write", path);
}

ce_result ce_file_write(const char *path, const void *data, size_t size) {
    CEI_REQUIRE(path);
    if (size > 0) CEI_REQUIRE(data);
    return write_file(path, data, size, NULL);
}

ce_result cei_file_begin(cei_growing_file *file, const void *data, size_t size) {
    return write_file(file->path.text, data, size, &file->descriptor);
}

ce_result cei_file_append(const cei_growing_file *file, const void *data, size_t size) {
    const int code = write_all(file->descriptor, data, size);
    return code == 0 ? CE_OK : cei_fail_file(code, "write", file->path.text);
}

ce_result cei_file_end(const cei_growing_file *file) {
    /* EINVAL is from a pipe or a device, which has no disk. */
    int code = fsync(file->descriptor) != 0 && errno != EINVAL ? errno : 0;
    if (close(file->descriptor) != 0 && code == 0) code = errno;
    return code == 0 ? CE_OK : cei_fail_file(code, "write", file->path.text);
}
