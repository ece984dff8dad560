/* A program of the GUI subsystem starts with no console, and with streams only if they are
 * redirected. */
#include "os/console.h"

#include "os/win32/system.h"

#include <io.h>
#include <stdio.h>
#include <stdlib.h>

static UINT replaced_code_page;

static bool leads_somewhere(FILE *stream) {
    const intptr_t handle = _fileno(stream) < 0 ? -1 : _get_osfhandle(_fileno(stream));
    return handle > 0 && GetFileType((HANDLE)handle) != FILE_TYPE_UNKNOWN;
}

static void open_on_console(FILE *stream) {
#if defined __MINGW32__ && !defined _UCRT
    /* Wine's msvcrt will not reopen a stream that has no descriptor. */
    if (stream->_file < 0) stream->_file = stream == stdout ? 1 : 2;
#endif
    /* In text mode the C library may convert from a code page of its own. */
    if (freopen("CONOUT$", "wb", stream)) setvbuf(stream, NULL, _IONBF, 0);
}

/* The code page is the console's, and outlives the program. */
static void restore_code_page(void) {
    fflush(stdout);
    fflush(stderr);
    SetConsoleOutputCP(replaced_code_page);
}

void cei_console_attach(void) {
    const bool has_output = leads_somewhere(stdout), has_errors = leads_somewhere(stderr);
    AttachConsole(ATTACH_PARENT_PROCESS); /* It fails if there is none, or if we have one. */
    const UINT code_page = GetConsoleOutputCP();
    if (code_page == 0) return;
    if (!has_output) open_on_console(stdout);
    if (!has_errors) open_on_console(stderr);
    if (replaced_code_page || code_page == CP_UTF8) return;
    replaced_code_page = code_page;
    if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_code_page);
}

void cei_console_alert(const char *title, const char *message) {
    if (leads_somewhere(stderr)) return;
    wchar_t wide_title[CE_MESSAGE_SIZE] = L"", wide_message[CE_MESSAGE_SIZE] = L"";
    MultiByteToWideChar(CP_UTF8, 0, title, -1, wide_title, CE_MESSAGE_SIZE - 1);
    MultiByteToWideChar(CP_UTF8, 0, message, -1, wide_message, CE_MESSAGE_SIZE - 1);
    MessageBoxW(NULL, wide_message, wide_title, MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST);
}
