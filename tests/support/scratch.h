#ifndef TEST_SUPPORT_SCRATCH_H
#define TEST_SUPPORT_SCRATCH_H

#include <ce/file.h>

/* `name` within a folder of this process's own, which is removed when it exits. */
ce_path test_scratch_path(const char *name);

#endif
