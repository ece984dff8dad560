/* Unless a manifest asks for UTF-8, main() gets its arguments in the system's old code page, with a
 * "?" for each character that this lacks. The command line itself is whole. */
#include "os/console.h"

#include "os/win32/system.h"

#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

/* The first of the process's own arguments from `start` on that is `text`, or else __argc. */
static int find_own(const char *text, int start) {
    while (start < __argc && strcmp(__argv[start], text) != 0) start++;
    return start;
}

static bool are_own(int argc, char **argv) {
    for (int i = 0, next = 0; i < argc; i++) {
        next = argv[i] ? find_own(argv[i], next) + 1 : __argc + 1;
        if (next > __argc) return false;
    }
    return true;
}

static void convert(const wchar_t *wide, char **argument) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    const bool is_ascii = (size_t)size == wcslen(wide) + 1;
    char *text = is_ascii || size <= 0 ? NULL : malloc((size_t)size);
    if (!text) return;
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    *argument = text;
}

void cei_arguments_to_utf8(int argc, char **argv) {
    if (GetACP() == CP_UTF8 || !__argv || !are_own(argc, argv)) return;
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    /* The counts differ if the C library has expanded wildcards. */
    for (int i = 0, own = 0; wide && count == __argc && i < argc; i++, own++) {
        own = find_own(argv[i], own);
        convert(wide[own], &argv[i]);
    }
    LocalFree(wide);
}
