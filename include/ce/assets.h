/** @file
 * Includes all of ce::assets. */
#ifndef CE_ASSETS_H
#define CE_ASSETS_H

#include <ce/assets/animation_sheet.h>
#include <ce/assets/asset_store.h>
#include <ce/assets/clip.h>
#include <ce/assets/data.h>
#include <ce/assets/file_source.h>
#include <ce/assets/map.h>
#include <ce/assets/map_draw.h>
#include <ce/assets/map_instance.h>
#include <ce/assets/map_outlines.h>
#include <ce/assets/map_world.h>
#include <ce/assets/property.h>
#include <ce/assets/save.h>
#include <ce/assets/tileset.h>
#include <ce/assets/translations.h>

#endif
