#include "base/save_folder.h"

#include <stdatomic.h>

static struct {
    const char *folder;
    bool is_scratch;
    ce_logger logger;
    atomic_bool untold;
} chosen;

void cei_save_folder_set(const char *folder, bool is_scratch, const ce_logger *logger) {
    chosen.folder = folder;
    chosen.is_scratch = is_scratch;
    if (logger) chosen.logger = *logger;
    chosen.untold = is_scratch && logger;
}

const char *cei_save_folder_use(bool *is_scratch) {
    if (atomic_exchange(&chosen.untold, false))
        ce_log(&chosen.logger, CE_LOG_WARNING,
               "with no window, saves go to a scratch folder that is removed at exit: give --saves "
               "DIR to keep them");
    *is_scratch = chosen.is_scratch;
    return chosen.folder;
}
