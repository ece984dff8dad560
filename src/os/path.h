/* How this system spells paths. */
#ifndef CEI_OS_PATH_H
#define CEI_OS_PATH_H

/* What follows the last separator. */
const char *cei_path_last_part(const char *path);

#endif
