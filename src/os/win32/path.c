#include "base/check.h"
#include "os/system_error.h"
#include "os/win32/system.h"

#include <objbase.h>
#include <shlobj.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define LOCAL_PREFIX L"\\\\?\\"
#define NETWORK_PREFIX L"\\\\?\\UNC\\"
#define LENGTH_OF(literal) (CE_COUNT_OF(literal) - 1)

enum {
    ROOM = sizeof(ce_path)
};

static int conversion_error(void) {
    return GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ERROR_FILENAME_EXCED_RANGE
                                                       : cei_last_error();
}

/* Windows takes a prefixed path as it is, so GetFullPathNameW first settles its slashes and dots.
 */
int cei_path_widen(const char *path, cei_wide_path *wide) {
    wchar_t full[ROOM];
    if (!path[0]) return ERROR_PATH_NOT_FOUND;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, ROOM))
        return conversion_error();
    const DWORD length = GetFullPathNameW(wide->text, ROOM, full, NULL);
    if (length == 0) return cei_last_error();
    if (length >= ROOM) return ERROR_FILENAME_EXCED_RANGE;

    const bool on_drive = full[0] != L'\\';
    const bool on_network = !on_drive && !(wcschr(L"?.", full[2]) && full[3] == L'\\');
    const wchar_t *prefix = on_drive ? LOCAL_PREFIX : on_network ? NETWORK_PREFIX : L"";
    const wchar_t *rest = on_network ? full + 2 : full;
    wmemcpy(wide->text, prefix, wcslen(prefix));
    wmemcpy(wide->text + wcslen(prefix), rest, wcslen(rest) + 1);
    return 0;
}

int cei_path_narrow(const wchar_t *wide, ce_path *path) {
    char *text = path->text;
    if (wcsncmp(wide, NETWORK_PREFIX, LENGTH_OF(NETWORK_PREFIX)) == 0) {
        *text++ = '/';
        wide += LENGTH_OF(NETWORK_PREFIX) - 1;
    } else if (wcsncmp(wide, LOCAL_PREFIX, LENGTH_OF(LOCAL_PREFIX)) == 0 &&
               wide[LENGTH_OF(LOCAL_PREFIX)] && wide[LENGTH_OF(LOCAL_PREFIX) + 1] == L':') {
        wide += LENGTH_OF(LOCAL_PREFIX);
    }
    const int room = ROOM - (int)(text - path->text);
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, room, NULL, NULL)) {
        path->text[0] = '\0';
        return conversion_error();
    }
    while ((text = strchr(text, '\\')) != NULL) *text = '/';
    return 0;
}

ce_result ce_path_absolute(const char *name, ce_path *path) {
    CEI_REQUIRE(name);
    CE_TRY(ce_path_join("", name, path));
    cei_wide_path wide;
    int code = cei_path_widen(name[0] ? name : "./", &wide);
    if (code == 0) code = cei_path_narrow(wide.text, path);
    if (code == 0) return CE_OK;
    return cei_fail_system(code == ERROR_FILENAME_EXCED_RANGE ? CE_ERROR_LIMIT : CE_ERROR_IO, code,
                           "find the whole path of", name);
}

ce_result ce_path_executable_folder(ce_path *path) {
    CEI_REQUIRE(path);
    wchar_t wide[ROOM];
    const DWORD length = GetModuleFileNameW(NULL, wide, ROOM);
    const int code =
        length == 0 || length >= ROOM ? conversion_error() : cei_path_narrow(wide, path);
    if (code != 0)
        return cei_fail_system(CE_ERROR_IO, code, "find the folder of", "the executable");
    char *slash = strrchr(path->text, '/');
    /* "C:" alone would be that drive's working directory. */
    if (slash) slash[slash == path->text + 2] = '\0';
    return CE_OK;
}

/* The variable comes first, so that a launcher or a test can move the folder, as on Linux. */
ce_result ce_path_data_folder(ce_path *path) {
    CEI_REQUIRE(path);
    wchar_t named[ROOM];
    const DWORD length = GetEnvironmentVariableW(L"APPDATA", named, ROOM);
    const bool absolute =
        length > 2 && length < ROOM && (named[1] == L':' || wcschr(L"\\/", named[0]));
    if (absolute && cei_path_narrow(named, path) == 0) return CE_OK;

    wchar_t *known = NULL;
    const HRESULT found =
        SHGetKnownFolderPath(&FOLDERID_RoamingAppData, KF_FLAG_DONT_VERIFY, NULL, &known);
    const int code = SUCCEEDED(found) ? cei_path_narrow(known, path) : (int)found;
    CoTaskMemFree(known);
    return code == 0 ? CE_OK
                     : cei_fail_system(CE_ERROR_PLATFORM, code, "find the data folder", "APPDATA");
}
