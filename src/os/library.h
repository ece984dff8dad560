/* Shared libraries that a game can do without. Windows, whose own are always there, has only
 * cei_library_find(). */
#ifndef CEI_OS_LIBRARY_H
#define CEI_OS_LIBRARY_H

typedef struct cei_library cei_library;
typedef void (*cei_library_function)(void);

/* NULL if it is not installed. It stays loaded until the process ends, because libraries keep
 * caches and handlers that unloading would leak or leave dangling. */
cei_library *cei_library_open(const char *name);

/* NULL if it has no such function. */
cei_library_function cei_library_find(cei_library *library, const char *name);

#endif
