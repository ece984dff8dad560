#ifndef CEI_AUDIO_REQUIRE_H
#define CEI_AUDIO_REQUIRE_H

#include <ce/result.h>

#define CEI_AUDIO_REQUIRE(pointer)                                                               \
    do {                                                                                         \
        if (!(pointer)) return ce_fail(CE_ERROR_ARGUMENT, "%s: %s is NULL", __func__, #pointer); \
    } while (0)

#endif
