/* Where the command line has sent the process's saves. It is the process's and not a context's,
 * because ce_save_get_folder() must agree with it and takes none. */
#ifndef CEI_BASE_SAVE_FOLDER_H
#define CEI_BASE_SAVE_FOLDER_H

#include <ce/log.h>

/* Borrows `folder`, and NULL is none. The first use of a scratch folder is told to `logger`, unless
 * that is NULL. Call it before any thread saves. */
void cei_save_folder_set(const char *folder, bool is_scratch, const ce_logger *logger);

/* The folder, or NULL. Any thread. */
const char *cei_save_folder_use(bool *is_scratch);

#endif
