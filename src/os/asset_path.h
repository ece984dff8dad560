/* Where an asset's file is. */
#ifndef CEI_OS_ASSET_PATH_H
#define CEI_OS_ASSET_PATH_H

#include <ce/file.h>

/* `name`, tidied as by ce_path_resolve(), within the asset folder. Where nothing has that very
 * name, it gives the file whose name differs only in letter case, as Windows would open. */
ce_result cei_asset_path(const char *folder, const char *name, ce_path *path);

/* Reads that file. A Git LFS pointer is an error. */
ce_result cei_asset_read(const ce_allocator *allocator, const char *folder, const char *name,
                         size_t limit, ce_bytes *bytes);

#endif
