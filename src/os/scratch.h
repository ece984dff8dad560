/* A folder for what the process need not keep. */
#ifndef CEI_OS_SCRATCH_H
#define CEI_OS_SCRATCH_H

#include <ce/file.h>

/* Gives its path, which is the same each time. It exists once something creates it, and goes with
 * all that is in it when the process exits. Main thread only. */
ce_result cei_scratch_folder(const char **path);

/* From src/os/posix or src/os/win32. */
ce_result cei_native_temporary_folder(ce_path *path);

/* The same. Returns whether it was an empty folder, and has gone. */
bool cei_native_remove_folder(const char *path);

#endif
