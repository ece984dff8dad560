#include "os/random.h"

#include "os/system_error.h"

#include <errno.h>
#include <sys/random.h>

ce_result cei_system_random(uint64_t *number) {
    if (getentropy(number, sizeof *number) == 0) return CE_OK;
    return cei_fail_system(CE_ERROR_PLATFORM, errno, "get a random number from", "getentropy");
}
