/* Folders, and what is done to a file without reading or writing it. */
#include <ce/clock.h>
#include <ce/file.h>

#include "base/check.h"
#include "os/system_error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* So that the entry's coming or going outlasts a power cut. */
static void sync_folder_of(const char *path) {
    ce_path parent;
    if (ce_path_absolute(path, &parent) != CE_OK) return;
    strrchr(parent.text, '/')[1] = '\0';
    const int folder = open(parent.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

ce_result ce_file_remove(const char *path) {
    CEI_REQUIRE(path);
    if (unlink(path) != 0) return errno == ENOENT ? CE_OK : cei_fail_file(errno, "remove", path);
    sync_folder_of(path);
    return CE_OK;
}

/* Whether another write could still get the same time. FAT counts in steps of two seconds, and the
 * others in ticks of the kernel. */
static bool is_fresh(struct timespec written) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const double age =
        difftime(now.tv_sec, written.tv_sec) + (double)(now.tv_nsec - written.tv_nsec) / 1e9;
    return age < (written.tv_nsec == 0 ? 2.02 : 0.02);
}

uint64_t ce_file_get_stamp(const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0) return 0;
    const uint64_t parts[] = {status.st_ino,
                              (uint64_t)status.st_size,
                              (uint64_t)status.st_mtim.tv_sec,
                              (uint64_t)status.st_mtim.tv_nsec,
                              (uint64_t)status.st_ctim.tv_sec,
                              (uint64_t)status.st_ctim.tv_nsec,
                              is_fresh(status.st_mtim)};
    uint64_t stamp = 0;
    for (size_t i = 0; i < CE_COUNT_OF(parts); i++) {
        stamp = (stamp ^ parts[i]) * UINT64_C(0x9E3779B97F4A7C15);
        stamp ^= stamp >> 32;
    }
    return stamp ? stamp : 1;
}

/* Unlike fcntl's, this lock belongs to the open file, so it also keeps threads apart. */
ce_result ce_file_lock_take(const char *path, int64_t timeout_ns, ce_file_lock *lock) {
    CEI_REQUIRE(lock);
    lock->opaque = 0;
    CEI_REQUIRE(path);
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) return cei_fail_file(errno, "lock", path);
    for (const int64_t start = ce_time_now(); flock(file, LOCK_EX | LOCK_NB) != 0;) {
        const int code = errno;
        if (code != EWOULDBLOCK || ce_time_now() - start >= timeout_ns) {
            close(file);
            return code == EWOULDBLOCK
                       ? ce_fail(CE_ERROR_IO, "cannot lock '%s': another program holds it", path)
                       : cei_fail_file(code, "lock", path);
        }
        ce_time_sleep(CE_MILLISECOND);
    }
    lock->opaque = file + 1;
    return CE_OK;
}

void ce_file_lock_release(ce_file_lock *lock) {
    if (!lock || lock->opaque == 0) return;
    /* Closing alone would leave it with a child that was forked meanwhile. */
    flock(lock->opaque - 1, LOCK_UN);
    close(lock->opaque - 1);
    lock->opaque = 0;
}

static ce_result create_one(const char *path) {
    if (mkdir(path, 0700) == 0) {
        sync_folder_of(path);
        return CE_OK;
    }
    const int code = errno;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) return CE_OK;
    return cei_fail_system(CE_ERROR_IO, code, "create the folder", path);
}

ce_result ce_folder_create(const char *path) {
    CEI_REQUIRE(path);
    ce_path whole;
    CE_TRY(ce_path_absolute(path, &whole));
    for (char *slash = strchr(whole.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        CE_TRY(create_one(whole.text));
        *slash = '/';
    }
    return create_one(whole.text);
}

ce_result ce_folder_list(const char *path, ce_result (*visit)(void *self, const char *name),
                         void *self) {
    CEI_REQUIRE(path);
    CEI_REQUIRE(visit);
    DIR *folder = opendir(path);
    if (!folder) return cei_fail_file(errno, "list", path);
    ce_result result = CE_OK;
    while (result == CE_OK) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            if (errno != 0) result = cei_fail_file(errno, "list", path);
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            result = visit(self, entry->d_name);
    }
    closedir(folder);
    return result;
}
