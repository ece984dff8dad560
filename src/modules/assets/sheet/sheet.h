/* What all ways of making an animation sheet share. */
#ifndef CEI_ASSETS_SHEET_H
#define CEI_ASSETS_SHEET_H

#include "modules/assets/load/picture.h"

#include <ce/assets/animation_sheet.h>
#include <ce/service.h>

#include <stdatomic.h>

enum {
    /* Bytes in the name of a frame or a tag in JSON. One name may be compared with all others. */
    CEI_SHEET_NAME_LIMIT = 1024,
    CEI_CLIP_HINTS = 256
};

typedef struct cei_sheet_content {
    ce_animation_sheet sheet;
    ce_context *context;
    cei_stash stash;
    cei_loaded_image *picture; /* NULL on a grid. */
    ce_texture grid_texture;   /* Held, on a grid. */
    atomic_size_t users;       /* Whoever made it, and its holders. */
    ce_cleanup cleanup;        /* Ends the game's use. */
    /* Its asset or zero, and the versions of that which are still alive. Simulation's. */
    uint64_t asset;
    struct cei_sheet_content *older, *newer;
    uint16_t
        clip_hints[CEI_CLIP_HINTS]; /* By a hash of a name, the clip that is likely to have it. */
} cei_sheet_content;

/* NULL if there is no memory. */
cei_sheet_content *cei_sheet_content_create(ce_context *context);

/* Sets the frames' starts, and makes them the sheet's. */
void cei_sheet_content_set_frames(cei_sheet_content *content, ce_animation_frame *frames,
                                  size_t count);

/* Hands the sheet over, or destroys it if `result` is a failure. Returns that. */
ce_result cei_sheet_content_finish(cei_sheet_content *content, ce_result result,
                                   const ce_animation_sheet **sheet);

/* As ce_animation_sheet_find_clip(), but with no search for most names. The sheet is NULL or part
 * of a content, and the name is not NULL. */
const ce_clip *cei_sheet_find_clip(const ce_animation_sheet *sheet, const char *name);

/* Has the context destroy a sheet that goes to the game, and not to a store. */
void cei_sheet_give_to_game(const ce_animation_sheet *sheet);

/* Ends one use of it, as ce_animation_sheet_let_go() does for a holder. NULL does nothing. */
void cei_sheet_drop(const ce_animation_sheet *sheet);

/* Notes that a sheet is now the latest version of `asset`. `older` is NULL for the first. */
void cei_sheet_adopt(void *sheet, uint64_t asset, void *older);

/* runs.c. Moves the sheet's clips and slices from the frame numbers of their own sprite to those of
 * the sheet. Problems are reported at `meta`. */
void cei_sheet_renumber(ce_animation_sheet *sheet, const cei_node *meta);

/* As ce_animation_sheet_load(). `sharing` may be NULL. */
ce_result cei_sheet_load(ce_context *context, const char *path, ce_animation_sheet_desc desc,
                         cei_gallery_use *sharing, const ce_animation_sheet **sheet);

#endif
