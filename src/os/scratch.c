#include "os/scratch.h"

#include "os/native.h"
#include "os/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static ce_path scratch;

/* A link is removed as a file, so it is never followed. */
static ce_result remove_entry(void *folder, const char *name) {
    ce_path path;
    if (ce_path_join(folder, name, &path) != CE_OK || cei_native_remove(path.text) == 0)
        return CE_OK;
    if (!cei_native_remove_folder(path.text)) ce_folder_list(path.text, remove_entry, path.text);
    cei_native_remove_folder(path.text);
    return CE_OK;
}

static void remove_scratch(void) {
    remove_entry(scratch.text, scratch.text);
}

ce_result cei_scratch_folder(const char **path) {
    *path = scratch.text;
    if (scratch.text[0]) return CE_OK;
    ce_path temporary;
    uint64_t number = 0;
    CE_TRY(cei_native_temporary_folder(&temporary));
    CE_TRY(cei_system_random(&number));
    char name[32];
    snprintf(name, sizeof name, "ce-scratch-%016" PRIx64, number);
    CE_TRY(ce_path_join(temporary.text, name, &scratch));
    return atexit(remove_scratch) == 0 ? CE_OK : CE_ERROR_MEMORY;
}
