#ifndef CEI_OS_RANDOM_H
#define CEI_OS_RANDOM_H

#include <ce/result.h>

ce_result cei_system_random(uint64_t *number);

#endif
