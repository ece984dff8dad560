# Only SDL's controller subsystem. Its own project would spend a minute on configuring, and always
# compiles its video and its renderers, so this writes the configuration itself.
set(have LIBC STDARG_H STDDEF_H STDINT_H STDIO_H STDLIB_H STRING_H CTYPE_H MATH_H FLOAT_H LIMITS_H
  WCHAR_H SIGNAL_H MALLOC CALLOC REALLOC FREE QSORT BSEARCH ABS MEMSET MEMCPY MEMMOVE MEMCMP STRLEN
  STRCHR STRRCHR STRSTR STRTOL STRTOUL STRTOLL STRTOULL STRTOD ATOI ATOF STRCMP STRNCMP COPYSIGN)
foreach(name ACOS ASIN ATAN ATAN2 CEIL COS EXP FABS FLOOR FMOD LOG LOG10 LROUND POW ROUND SCALBN SIN
    SQRT TAN TRUNC)
  list(APPEND have ${name} ${name}F)
endforeach()
set(on JOYSTICK_HIDAPI JOYSTICK_VIRTUAL AUDIO_DISABLED HAPTIC_DISABLED SENSOR_DISABLED VIDEO_DISABLED
  RENDER_DISABLED)
set(config "#ifndef SDL_config_h_\n#define SDL_config_h_\n#include \"SDL_platform.h\"\n")
string(APPEND config "#define STDC_HEADERS 1\n#define SIZEOF_VOIDP ${CMAKE_SIZEOF_VOID_P}\n")
if(NOT MSVC)
  list(APPEND have GCC_ATOMICS)
  target_compile_options(library PRIVATE -Os -fno-strict-aliasing)
endif()
if(WIN32)
  list(APPEND have DINPUT_H XINPUT_H)
  list(APPEND on JOYSTICK_DINPUT JOYSTICK_XINPUT LOADSO_WINDOWS THREAD_WINDOWS
    THREAD_GENERIC_COND_SUFFIX TIMER_WINDOWS)
  cei_glob(native "${SOURCE}/src" core/windows/SDL_windows.c core/windows/SDL_xinput.c
    joystick/windows/*.c loadso/windows/*.c thread/generic/SDL_syscond.c thread/windows/*.c
    timer/windows/*.c)
  # DirectInput needs the hidden window that the stand-ins below make.
  set_source_files_properties("${SOURCE}/src/SDL.c" "${SOURCE}/src/joystick/windows/SDL_dinputjoystick.c"
    PROPERTIES COMPILE_DEFINITIONS SDL_VIDEO_DRIVER_WINDOWS)
  target_compile_definitions(library PRIVATE _SETUPAPI_)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    # Otherwise it reaches variables through pointers that the linker shares by their old names.
    target_compile_options(library PRIVATE -mcmodel=small)
  endif()
else()
  list(APPEND have GETENV SETENV UNSETENV SIGACTION POLL CLOCK_GETTIME NANOSLEEP DLOPEN O_CLOEXEC
    SEM_TIMEDWAIT VSNPRINTF VSSCANF STRINGS_H SYS_TYPES_H)
  list(APPEND on LOADSO_DLOPEN THREAD_PTHREAD THREAD_PTHREAD_RECURSIVE_MUTEX TIMER_UNIX)
  cei_glob(native "${SOURCE}/src" loadso/dlopen/*.c thread/pthread/*.c timer/unix/*.c)
  target_compile_definitions(library PRIVATE _GNU_SOURCE)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND have LINUX_INPUT_H LIBUDEV_H INOTIFY INOTIFY_INIT INOTIFY_INIT1 SYS_INOTIFY_H)
  list(APPEND on JOYSTICK_LINUX INPUT_LINUXEV)
  string(APPEND config "#define SDL_UDEV_DYNAMIC \"libudev.so.1\"\n")
  cei_glob(linux "${SOURCE}/src" core/linux/SDL_evdev_capabilities.c core/linux/SDL_sandbox.c
    core/linux/SDL_threadprio.c core/linux/SDL_udev.c core/unix/*.c joystick/linux/*.c
    joystick/steam/*.c)
endif()
list(TRANSFORM have REPLACE ".+" "#define HAVE_\\0 1\n")
list(TRANSFORM on REPLACE ".+" "#define SDL_\\0 1\n")
file(WRITE "${SOURCE}/include/SDL_config.h" "${config}" ${have} ${on} "#endif\n")
# Its table of every function, for swapping in another SDL at run time, would keep them all.
file(WRITE "${SOURCE}/src/dynapi/SDL_dynapi.h" "#define SDL_DYNAMIC_API 0\n")

file(WRITE "${SOURCE}/src/stand_ins.c" [[
/* What the controller subsystem calls of the parts that are left out. */
#include <stddef.h>
void *SDL_GetVideoDevice(void) { return NULL; }
void *SDL_GetKeyboardFocus(void) { return NULL; }
void *SDL_GetFocusWindow(void) { return NULL; }
int SDL_HasWindows(void) { return 0; }
unsigned SDL_GetWindowFlags(void *window) { return 0; }
void SDL_MinimizeWindow(void *window) {}
void SDL_RestoreWindow(void *window) {}
int SDL_ShowMessageBox(const void *box, int *button) { return -1; }
void SDL_ReleaseAutoReleaseKeys(void) {}
void SDL_GestureProcessEvent(void *event) {}
void SDL_ToggleDragAndDropSupport(void) {}
int SDL_QuitInit(void) { return 0; }
void SDL_QuitQuit(void) {}
void SDL_SendPendingSignalEvents(void) {}
#ifdef _WIN32
#include <windows.h>
#include <setupapi.h>
HWND SDL_HelperWindow;
int SDL_HelperWindowCreate(void) {
    if (!SDL_HelperWindow)
        SDL_HelperWindow = CreateWindowW(L"STATIC", L"", WS_OVERLAPPED, 0, 0, 0, 0, HWND_MESSAGE, 0, 0, 0);
    return SDL_HelperWindow ? 0 : -1;
}
int SDL_HelperWindowDestroy(void) {
    DestroyWindow(SDL_HelperWindow);
    SDL_HelperWindow = NULL;
    return 0;
}

/* A game imports as few DLLs as it can, so this one is loaded when it is first needed. */
#define FORWARD(type, name, parameters, ...) \
    type WINAPI name parameters { \
        static FARPROC real; \
        if (!real) real = GetProcAddress(LoadLibraryExW(L"setupapi.dll", 0, LOAD_LIBRARY_SEARCH_SYSTEM32), #name); \
        return ((type(WINAPI *) parameters)real)(__VA_ARGS__); \
    }
FORWARD(HDEVINFO, SetupDiGetClassDevsA, (const GUID *a, PCSTR b, HWND c, DWORD d), a, b, c, d)
FORWARD(BOOL, SetupDiDestroyDeviceInfoList, (HDEVINFO a), a)
FORWARD(BOOL, SetupDiEnumDeviceInfo, (HDEVINFO a, DWORD b, PSP_DEVINFO_DATA c), a, b, c)
FORWARD(BOOL, SetupDiEnumDeviceInterfaces,
        (HDEVINFO a, PSP_DEVINFO_DATA b, const GUID *c, DWORD d, PSP_DEVICE_INTERFACE_DATA e), a, b, c, d, e)
FORWARD(BOOL, SetupDiGetDeviceInterfaceDetailA,
        (HDEVINFO a, PSP_DEVICE_INTERFACE_DATA b, PSP_DEVICE_INTERFACE_DETAIL_DATA_A c, DWORD d, PDWORD e,
         PSP_DEVINFO_DATA f), a, b, c, d, e, f)
FORWARD(BOOL, SetupDiGetDeviceRegistryPropertyA,
        (HDEVINFO a, PSP_DEVINFO_DATA b, DWORD c, PDWORD d, PBYTE e, DWORD f, PDWORD g), a, b, c, d, e, f, g)
#endif
]])
list(APPEND sources ${native} ${linux} "${SOURCE}/src/timer/SDL_timer.c" "${SOURCE}/src/stand_ins.c")
target_include_directories(library PRIVATE "${SOURCE}/include")
file(COPY "${SOURCE}/include/SDL_config.h" DESTINATION "${PROJECT_BINARY_DIR}")
install(FILES "${PROJECT_BINARY_DIR}/SDL_config.h" DESTINATION include/SDL2)

# Every symbol gets our prefix, so that a host may link a whole SDL of its own beside this one. The
# installed SDL_config.h gives the new names to whatever includes it.
if(NOT MSVC)
  file(CONFIGURE OUTPUT rename.cmake @ONLY CONTENT [[
execute_process(COMMAND "@CMAKE_NM@" --extern-only --defined-only "${ARCHIVE}"
  OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [BCDRT] [A-Za-z][A-Za-z0-9_]*" names "${names}")
list(TRANSFORM names REPLACE "^ . " "")
list(FILTER names EXCLUDE REGEX "^(CLSID|GUID|IID)_")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE ".+" "\\0 cei_\\0\n" OUTPUT_VARIABLE pairs)
file(WRITE names.txt ${pairs})
execute_process(COMMAND "@CMAKE_OBJCOPY@" --redefine-syms=names.txt "${ARCHIVE}" COMMAND_ERROR_IS_FATAL ANY)
list(FILTER pairs INCLUDE REGEX "^SDL_[A-Z]")
list(FILTER pairs EXCLUDE REGEX "^SDL_CreateThread")
list(TRANSFORM pairs PREPEND "#define ")
file(WRITE SDL_config.h ${pairs})
file(READ [=[@SOURCE@/include/SDL_config.h]=] config)
file(APPEND SDL_config.h "${config}")
]])
  add_custom_command(TARGET library POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -DARCHIVE=$<TARGET_FILE:library> -P rename.cmake VERBATIM)
endif()
