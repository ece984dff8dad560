/* Where an asset's file is. */
#ifndef CEI_OS_ASSET_PATH_H
#define CEI_OS_ASSET_PATH_H

#include <ce/file.h>

/* `name`, tidied as by ce_path_resolve(), within the asset folder. */
ce_result cei_asset_path(const char *folder, const char *name, ce_path *path);

#endif
