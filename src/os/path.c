#include <ce/file.h>

#include "base/check.h"
#include "os/system_error.h"

#include <errno.h>
#include <stdio.h>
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
