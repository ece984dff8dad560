/* A store on the rig, with its files in a scratch folder. */
#ifndef TEST_ASSETS_DEPOT_H
#define TEST_ASSETS_DEPOT_H

#include "backend/easel.h"

#include <ce/assets.h>

extern ce_assets *assets;

/* Of the depot's folder. */
ce_path depot_path(const char *name);

/* A TGA file of one colour. Free it with ce_bytes_free(). */
ce_bytes depot_image(int side, ce_color color);

/* Each renames a new file over any old one. */
void depot_put_bytes(const char *name, const void *bytes, size_t size);
void depot_put(const char *name, const char *text);
void depot_put_image(const char *name, int side, ce_color color);
void depot_put_copy(const char *name, const char *from);

/* A map of 2x1 cells, each 8 pixels wide, with "art/tiles.tsx" and "art/tiles.tga". */
void depot_put_map(const char *name, const char *cells);

/* A sheet of one frame of 8x8 pixels from "fox.tga" beside it, with one tag. */
void depot_put_sheet(const char *name, const char *tag);

/* Begins a sequential run, on the easel if `desc.opengl`, and creates `assets`. With a clock from
 * depot_clock(), loads take the time that they take; on the manual one, a step waits for them. */
void depot_begin(rig_desc desc, const ce_assets_desc *store);

/* Not manual. It moves when depot_step() or the test adds to it. */
extern _Atomic int64_t depot_time_ns;
ce_clock depot_clock(void);
void depot_step(void);

/* Between steps, the test's thread acts for simulation during `call`. */
void depot_enter(void);
ce_result depot_leave(ce_result result);
#define as_simulation(call) (depot_enter(), depot_leave(call))

ce_texture depot_texture(ce_assets *group, const char *name);

#define state_of(handle) ce_asset_get_info(assets, ce_asset_of((handle).id)).state
#define revision_of(handle) ce_asset_get_info(assets, ce_asset_of((handle).id)).revision
#define message_of(handle) ce_asset_get_info(assets, ce_asset_of((handle).id)).message

#endif
