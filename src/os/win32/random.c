#include "os/random.h"

#include "os/win32/system.h"

#include <bcrypt.h>

ce_result cei_system_random(uint64_t *number) {
    const NTSTATUS status =
        BCryptGenRandom(NULL, (UCHAR *)number, sizeof *number, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    if (status >= 0) return CE_OK;
    return ce_fail(CE_ERROR_PLATFORM, "cannot get a random number from Windows: status 0x%X",
                   (unsigned)status);
}
