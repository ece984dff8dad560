/* How this system spells paths. */
#ifndef CEI_OS_PATH_H
#define CEI_OS_PATH_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#define CEI_WINDOWS_PATHS true
#else
#define CEI_WINDOWS_PATHS false
#endif

/* What follows the last separator. */
const char *cei_path_last_part(const char *path);

/* Copies `name`, with "%XX" for each byte that would keep this system from giving a file that name.
 * `escaped` needs room for three times its length, and the terminator. */
void cei_path_escape_name(const char *name, char *escaped);

#endif
