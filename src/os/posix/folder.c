#include "base/check.h"
#include "os/native.h"
#include "os/system_error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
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

int cei_native_remove(const char *path) {
    if (unlink(path) != 0) return errno;
    sync_folder_of(path);
    return 0;
}

int cei_native_open_lock(const char *path, cei_native_file *file) {
    *file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return *file < 0 ? errno : 0;
}

/* Unlike fcntl's, this lock belongs to the open file, so it also keeps threads apart. */
int cei_native_try_lock(cei_native_file file, bool *taken) {
    *taken = flock((int)file, LOCK_EX | LOCK_NB) == 0;
    return *taken || errno == EWOULDBLOCK ? 0 : errno;
}

/* Closing alone would leave it with a child that was forked meanwhile. */
void cei_native_unlock(cei_native_file file) {
    flock((int)file, LOCK_UN);
}

int cei_native_create_folder(const char *path) {
    if (mkdir(path, 0700) != 0) return errno;
    sync_folder_of(path);
    return 0;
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
