#ifndef CEI_ASSETS_REQUIRE_H
#define CEI_ASSETS_REQUIRE_H

#include <ce/result.h>

/* Fails the calling function if an argument is NULL. */
#define CEI_NEED(argument)                                                              \
    do {                                                                                \
        if (!(argument))                                                                \
            return ce_fail(CE_ERROR_ARGUMENT, "%s: `%s` is NULL", __func__, #argument); \
    } while (0)

#endif
