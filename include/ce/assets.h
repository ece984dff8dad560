/** @file
 * All of ce::assets. */
#ifndef CE_ASSETS_H
#define CE_ASSETS_H

#include <ce/animation_sheet.h>
#include <ce/asset_store.h>
#include <ce/clip.h>
#include <ce/file_source.h>
#include <ce/map.h>
#include <ce/map_draw.h>
#include <ce/map_instance.h>
#include <ce/property.h>
#include <ce/save.h>
#include <ce/tileset.h>

#endif
