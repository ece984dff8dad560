/* Reading and writing files. */
#include <ce/clock.h>
#include <ce/file.h>

#include "base/check.h"
#include "base/memory.h"
#include "os/growing_file.h"
#include "os/native.h"
#include "os/system_error.h"
#include "os/thread_id.h"

#include <inttypes.h>
#include <stdio.h>

static ce_result read_open_file(cei_native_file file, const cei_file_status *status,
                                const char *path, size_t limit, ce_bytes *bytes) {
    if (status->kind != CEI_FILE_REGULAR)
        return ce_fail(CE_ERROR_IO, "cannot read '%s': it is %s", path,
                       status->kind == CEI_FILE_FOLDER ? "a directory" : "not a regular file");
    if (status->size > limit)
        return ce_fail(CE_ERROR_LIMIT,
                       "cannot read '%s': it has %" PRIu64 " bytes, and the limit is %zu", path,
                       status->size, limit);

    const size_t size = (size_t)status->size;
    bytes->data = ce_resize(&bytes->allocator, NULL, size + 1);
    if (!bytes->data) return CE_ERROR_MEMORY;
    for (size_t count = 1; bytes->size < size && count > 0; bytes->size += count) {
        const int code =
            cei_native_read(file, bytes->data + bytes->size, size - bytes->size, &count);
        if (code != 0) return cei_fail_file(code, "read", path);
    }
    bytes->data[bytes->size] = 0;
    return CE_OK;
}

ce_result ce_file_read(const ce_allocator *allocator, const char *path, size_t limit,
                       ce_bytes *bytes) {
    CEI_REQUIRE(bytes);
    *bytes = (ce_bytes){.allocator = cei_allocator_copy(allocator)};
    CEI_REQUIRE(path);
    cei_native_file file = 0;
    cei_file_status status;
    const int code = cei_native_open_to_read(path, &file, &status);
    if (code != 0) return cei_fail_file(code, "read", path);
    const ce_result result = read_open_file(file, &status, path, limit, bytes);
    cei_native_close(file);
    if (result != CE_OK) ce_bytes_free(bytes);
    return result;
}

void ce_bytes_free(ce_bytes *bytes) {
    if (!bytes) return;
    ce_free(&bytes->allocator, bytes->data);
    *bytes = (ce_bytes){0};
}

cei_draft_name cei_name_draft(uint64_t process) {
    cei_draft_name name;
    snprintf(name.text, sizeof name.text, ".ce-%" PRIx64 "-%" PRIxPTR "-%" PRIx64 ".tmp", process,
             cei_thread_id(), (uint64_t)ce_time_now());
    return name;
}

static ce_result check_write(int code, const char *path) {
    return code == 0 ? CE_OK : cei_fail_file(code, "write", path);
}

/* Whoever clears a folder of the drafts of crashes may take one that is in use, so a draft that has
 * gone is written again. */
static ce_result replace(const ce_path *target, const char *path, const void *data, size_t size,
                         cei_native_file *kept) {
    ce_result result = CE_ERROR_NOT_FOUND;
    for (int tries = 0; tries < 8 && result == CE_ERROR_NOT_FOUND; tries++)
        result = check_write(cei_native_replace(target, data, size, kept), path);
    return result;
}

ce_result ce_file_write(const char *path, const void *data, size_t size) {
    CEI_REQUIRE(path);
    if (size > 0) CEI_REQUIRE(data);
    ce_path target;
    CE_TRY(ce_path_join("", path, &target));
    return replace(&target, path, data, size, NULL);
}

ce_result cei_file_begin(cei_growing_file *file, const void *data, size_t size) {
    return replace(&file->path, file->path.text, data, size, &file->native);
}

ce_result cei_file_append(const cei_growing_file *file, const void *data, size_t size) {
    return check_write(cei_native_write_all(file->native, data, size), file->path.text);
}

ce_result cei_file_end(const cei_growing_file *file) {
    const int flushed = cei_native_flush(file->native);
    const int closed = cei_native_close(file->native);
    return check_write(flushed != 0 ? flushed : closed, file->path.text);
}
