/* What process.c needs of the system. */
#ifndef TEST_PROGRAMS_CHILD_H
#define TEST_PROGRAMS_CHILD_H

#include "programs/process.h"

#include <ce/file.h>

/* A scratch file of the child's own. It writes to "output" and "errors". */
ce_path child_file(const process *child, const char *name);

/* Sets `child->id`. */
void child_start(command what, process *child);

/* Does not wait. It is not asked again once it has said yes. */
bool child_has_ended(const process *child, int *exit_code);

#endif
