/* Folders, and what is done to a file without reading or writing it. */
#include <ce/clock.h>
#include <ce/file.h>

#include "base/check.h"
#include "base/hash_table.h"
#include "os/native.h"
#include "os/system_error.h"

#include <string.h>

ce_result ce_file_remove(const char *path) {
    CEI_REQUIRE(path);
    const int code = cei_native_remove(path);
    return code == 0 || cei_means_missing(code) ? CE_OK : cei_fail_file(code, "remove", path);
}

/* Whether another write could still get the same time. FAT counts in steps of two seconds, and the
 * others in ticks of the kernel. */
static bool is_fresh(const cei_file_status *status) {
    const double age =
        (double)(ce_time_utc() - status->written_ns) / CE_SECOND - (double)status->written_seconds;
    return age < (status->written_ns == 0 ? 2.02 : 0.02);
}

uint64_t ce_file_get_stamp(const char *path) {
    cei_file_status status;
    if (!path || cei_native_get_status(path, &status) != 0) return 0;
    const uint64_t parts[] = {status.identity,
                              status.size,
                              (uint64_t)status.written_seconds,
                              (uint64_t)status.written_ns,
                              status.changed,
                              is_fresh(&status)};
    return cei_hash_bytes(0, parts, sizeof parts);
}

static ce_result await_lock(cei_native_file file, const char *path, int64_t timeout_ns) {
    for (const int64_t start = ce_time_now();; ce_time_sleep(CE_MILLISECOND)) {
        bool taken = false;
        const int code = cei_native_try_lock(file, &taken);
        if (code != 0) return cei_fail_file(code, "lock", path);
        if (taken) return CE_OK;
        if (ce_time_now() - start >= timeout_ns)
            return ce_fail(CE_ERROR_IO, "cannot lock '%s': another program holds it", path);
    }
}

ce_result ce_file_lock_take(const char *path, int64_t timeout_ns, ce_file_lock *lock) {
    CEI_REQUIRE(lock);
    lock->opaque = 0;
    CEI_REQUIRE(path);
    cei_native_file file = 0;
    const int code = cei_native_open_lock(path, &file);
    if (code != 0) return cei_fail_file(code, "lock", path);
    const ce_result result = await_lock(file, path, timeout_ns);
    if (result == CE_OK) {
        lock->opaque = file + 1;
    } else {
        cei_native_close(file);
    }
    return result;
}

void ce_file_lock_release(ce_file_lock *lock) {
    if (!lock || lock->opaque == 0) return;
    cei_native_unlock(lock->opaque - 1);
    cei_native_close(lock->opaque - 1);
    lock->opaque = 0;
}

static int ensure_folder(const char *path) {
    const int code = cei_native_create_folder(path);
    cei_file_status status;
    const bool exists =
        code != 0 && cei_native_get_status(path, &status) == 0 && status.kind == CEI_FILE_FOLDER;
    return exists ? 0 : code;
}

/* Works upwards from the end, and so never has to tell where a drive's or a server's name ends. */
static ce_result create_with_parents(char *path) {
    int code = ensure_folder(path);
    char *slash = strrchr(path, '/');
    if (code != 0 && slash && slash > path) {
        *slash = '\0';
        CE_TRY(create_with_parents(path));
        *slash = '/';
        code = ensure_folder(path);
    }
    return code == 0 ? CE_OK : cei_fail_system(CE_ERROR_IO, code, "create the folder", path);
}

ce_result ce_folder_create(const char *path) {
    CEI_REQUIRE(path);
    ce_path whole;
    CE_TRY(ce_path_absolute(path, &whole));
    return create_with_parents(whole.text);
}
