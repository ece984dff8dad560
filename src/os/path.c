#include "os/path.h"

#include <ce/file.h>

#include "base/check.h"

#include <stdio.h>
#include <string.h>

static bool is_separator(char character) {
    return character == '/' || (CEI_WINDOWS_PATHS && character == '\\');
}

static bool has_drive(const char *path) {
    return CEI_WINDOWS_PATHS && (path[0] | 32) >= 'a' && (path[0] | 32) <= 'z' && path[1] == ':';
}

ce_result ce_path_join(const char *folder, const char *name, ce_path *path) {
    CEI_REQUIRE(folder);
    CEI_REQUIRE(name);
    CEI_REQUIRE(path);
    if (is_separator(name[0]) || has_drive(name)) folder = "";
    const char *separator = *cei_path_last_part(folder) ? "/" : "";
    const int length = snprintf(path->text, sizeof path->text, "%s%s%s", folder, separator, name);
    if (length >= 0 && (size_t)length < sizeof path->text) return CE_OK;
    path->text[0] = '\0';
    return ce_fail(CE_ERROR_LIMIT, "the path that starts '%.60s' is longer than %zu bytes", name,
                   sizeof path->text - 1);
}

const char *cei_path_last_part(const char *path) {
    const char *part = has_drive(path) ? path + 2 : path;
    for (const char *next = part; *next; next++)
        if (is_separator(*next)) part = next + 1;
    return part;
}

/* Windows takes these for devices in any folder, in either case and with any ending. */
static bool names_device(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com#", "lpt#"};
    size_t length = strcspn(name, ".");
    while (length > 0 && name[length - 1] == ' ') length--;
    char stem[5] = "";
    if (length >= sizeof stem) return false;
    for (size_t i = 0; i < length; i++)
        stem[i] = (char)(name[i] >= '0' && name[i] <= '9' ? '#' : name[i] | 32);
    for (size_t i = 0; i < CE_COUNT_OF(devices); i++)
        if (strcmp(stem, devices[i]) == 0) return true;
    return false;
}

static bool windows_refuses(const char *name, const char *at) {
    return (unsigned char)*at < ' ' || strchr("<>:\"/\\|?*", *at) ||
           (!at[1] && (*at == '.' || *at == ' ')) || (at == name && names_device(name));
}

void cei_path_escape_name(const char *name, char *escaped) {
    for (const char *at = name; *at; at++) {
        if (CEI_WINDOWS_PATHS ? windows_refuses(name, at) : *at == '/') {
            escaped += snprintf(escaped, 4, "%%%02X", (unsigned char)*at);
        } else {
            *escaped++ = *at;
        }
    }
    *escaped = '\0';
}
