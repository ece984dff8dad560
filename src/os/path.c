#include <ce/file.h>

#include "base/check.h"
#include "os/system_error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ce_result ce_path_join(const char *folder, const char *name, ce_path *path) {
    CEI_REQUIRE(folder);
    CEI_REQUIRE(name);
    CEI_REQUIRE(path);
    if (name[0] == '/') folder = "";
    const char *separator = folder[0] && folder[strlen(folder) - 1] != '/' ? "/" : "";
    const int length = snprintf(path->text, sizeof path->text, "%s%s%s", folder, separator, name);
    if (length >= 0 && (size_t)length < sizeof path->text) return CE_OK;
    path->text[0] = '\0';
    return ce_fail(CE_ERROR_LIMIT, "the path that starts '%.60s' is longer than %zu bytes", name,
                   sizeof path->text - 1);
}

ce_result ce_path_absolute(const char *name, ce_path *path) {
    CEI_REQUIRE(name);
    ce_path folder = {""};
    if (name[0] != '/' && !getcwd(folder.text, sizeof folder.text))
        return cei_fail_system(CE_ERROR_IO, errno, "find the working directory for", name);
    return ce_path_join(folder.text, name, path);
}

ce_result ce_path_executable_folder(ce_path *path) {
    CEI_REQUIRE(path);
    static const char link[] = "/proc/self/exe";
    const ssize_t length = readlink(link, path->text, sizeof path->text - 1);
    if (length < 0) return cei_fail_system(CE_ERROR_IO, errno, "find the executable through", link);
    path->text[length] = '\0';
    char *slash = strrchr(path->text, '/');
    if (slash) slash[slash == path->text] = '\0';
    return CE_OK;
}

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
    if (home) return ce_path_join(home, ".local/share", path);
    return ce_fail(CE_ERROR_PLATFORM,
                   "there is no data folder: neither XDG_DATA_HOME nor HOME is an absolute path");
}
