/** @file
 * The library's version, and the definitions that every other header needs. */
#ifndef CE_BASE_H
#define CE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CE_VERSION_MAJOR 0
#define CE_VERSION_MINOR 2
#define CE_VERSION_PATCH 0

#ifdef __cplusplus
#define CE_EXTERN_C_BEGIN extern "C" {
#define CE_EXTERN_C_END }
#else
#define CE_EXTERN_C_BEGIN
#define CE_EXTERN_C_END
#endif

/* In MinGW's GCC, "printf" means the format dialect of an old C library that C11 programs do not
 * use. */
#if defined(__MINGW32__) && !defined(__clang__)
#define CE_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define CE_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define CE_PRINTF(string, first)
#endif

/** The number of elements in an array. */
#define CE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/** Owns the display, the surface, the renderer, the input and the resources. See context.h. */
typedef struct ce_context ce_context;

/** Runs one game on a context. See runtime.h. */
typedef struct ce_runtime ce_runtime;

CE_EXTERN_C_BEGIN

typedef struct ce_version {
    int major, minor, patch;
} ce_version;

/** Returns the version of the library that is running. With a shared library, it may differ from
 * the CE_VERSION_ macros that the game was compiled with. Callable from any thread. */
ce_version ce_version_get(void);

CE_EXTERN_C_END

#endif
