#include <ce/file.h>

#include "base/check.h"
#include "os/system_error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

ce_result ce_path_absolute(const char *name, ce_path *path) {
    CEI_REQUIRE(name);
    ce_path folder = {""};
    if (name[0] != '/' && !getcwd(folder.text, sizeof folder.text))
        return cei_fail_system(CE_ERROR_IO, errno, "find the working directory for", name);
    return ce_path_join(folder.text, name, path);
}

ce_result ce_path_executable_folder(ce_path *path) {
    CEI_REQUIRE(path);
#ifdef __APPLE__
    char link[sizeof path->text] = "";
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
    const bool found = realpath(link, path->text) != NULL;
#else
    static const char link[] = "/proc/self/exe";
    *path = (ce_path){""};
    const bool found = readlink(link, path->text, sizeof path->text - 1) >= 0;
#endif
    if (!found) return cei_fail_system(CE_ERROR_IO, errno, "find the executable through", link);
    char *slash = strrchr(path->text, '/');
    if (slash) slash[slash == path->text] = '\0';
    return CE_OK;
}

#ifdef __APPLE__
#define DATA_IN_HOME "Library/Application Support"
#else
#define DATA_IN_HOME ".local/share"
#endif

/* The XDG specification has a relative path ignored. */
static const char *absolute_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

ce_result ce_path_data_folder(ce_path *path) {
    CEI_REQUIRE(path);
    const char *data = absolute_variable("XDG_DATA_HOME");
    if (data) return ce_path_join("", data, path);
    const char *home = absolute_variable("HOME");
    if (home) return ce_path_join(home, DATA_IN_HOME, path);
    return ce_fail(CE_ERROR_PLATFORM,
                   "there is no data folder: neither XDG_DATA_HOME nor HOME is an absolute path");
}
