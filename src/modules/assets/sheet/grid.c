/* Sheets whose clips are defined in code. */
#include "base/check.h"
#include "modules/assets/sheet/sheet.h"

#include <ce/proxy.h>

#include <string.h>

static const char *name_of(const ce_grid_clip *clip) {
    return clip->name ? clip->name : "";
}

static ce_result count_frames(const ce_animation_grid *grid, size_t *count) {
    if (!grid->clips || grid->clip_count == 0)
        return ce_fail(CE_ERROR_ARGUMENT, "an animation grid needs a clip");
    for (size_t i = 0; i < grid->clip_count; i++) {
        const ce_grid_clip *clip = &grid->clips[i];
        if (clip->count < 1 || clip->repeat < 0 ||
            (unsigned)clip->direction > CE_CLIP_PING_PONG_REVERSE)
            return ce_fail(CE_ERROR_ARGUMENT,
                           "the clip '%s' has no frames, a negative repeat or an unknown direction",
                           name_of(clip));
        *count += (size_t)clip->count;
        if (*count > CE_ANIMATION_FRAME_LIMIT)
            return ce_fail(CE_ERROR_LIMIT, "the clips have more than %d frames",
                           CE_ANIMATION_FRAME_LIMIT);
    }
    return CE_OK;
}

/* The core checks the grid and counts its cells. */
static ce_result measure(ce_context *context, const ce_animation_grid *grid, ce_sheet_info *info) {
    ce_sheet cells;
    CE_TRY(ce_sheet_create(context, grid->texture, &grid->cells, &cells));
    const ce_result result = ce_sheet_get_info(context, cells, info);
    ce_sheet_release(context, cells);
    if (result != CE_OK || info->cell_width > 0) return result;
    return ce_fail(CE_ERROR_STATE,
                   "the texture of an animation grid is still loading, or failed to load");
}

static ce_result make_frame(const ce_animation_grid *grid, ce_sheet_info info,
                            const ce_grid_clip *clip, int place, ce_animation_frame *frame) {
    const int64_t cell = clip->cells ? clip->cells[place] : (int64_t)clip->first + place;
    if (cell < 0 || cell >= (int64_t)info.columns * info.rows)
        return ce_fail(CE_ERROR_ARGUMENT, "the clip '%s' shows cell %lld, and the last is %d",
                       name_of(clip), (long long)cell, info.columns * info.rows - 1);
    const int duration = clip->durations_ms ? clip->durations_ms[place]
                         : clip->frame_ms   ? clip->frame_ms
                                            : 100;
    if (duration < 1 || duration > CE_ANIMATION_DURATION_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "a frame of the clip '%s' takes %d ms, and must take from 1 to %d",
                       name_of(clip), duration, CE_ANIMATION_DURATION_LIMIT);
    const int column = (int)cell % info.columns, row = (int)cell / info.columns;
    const ce_vec2 size = {(float)info.cell_width, (float)info.cell_height};
    *frame = (ce_animation_frame){
        .name = "",
        .user_data = "",
        .source = {grid->cells.margin + column * (info.cell_width + grid->cells.spacing),
                   grid->cells.margin + row * (info.cell_height + grid->cells.spacing),
                   info.cell_width, info.cell_height},
        .size = size,
        .pivot = grid->pivot ? *grid->pivot : ce_vec2_scale(size, 0.5f),
        .duration_ms = duration};
    return CE_OK;
}

static ce_result fill(cei_sheet_content *content, const ce_animation_grid *grid) {
    size_t count = 0;
    ce_sheet_info info;
    CE_TRY(count_frames(grid, &count));
    CE_TRY(measure(content->context, grid, &info));
    ce_animation_frame *frames = cei_stash_take(&content->stash, count * sizeof *frames);
    ce_clip *clips = cei_stash_take(&content->stash, grid->clip_count * sizeof *clips);
    if (!frames || !clips) return CE_ERROR_MEMORY;
    int next = 0;
    for (size_t i = 0; i < grid->clip_count; i++) {
        const ce_grid_clip *clip = &grid->clips[i];
        const char *name = cei_stash_text(&content->stash, name_of(clip), strlen(name_of(clip)));
        if (!name) return CE_ERROR_MEMORY;
        clips[i] = (ce_clip){&content->sheet, name,        "", next, next + clip->count - 1,
                             clip->direction, clip->repeat};
        for (int place = 0; place < clip->count; place++)
            CE_TRY(make_frame(grid, info, clip, place, &frames[next++]));
    }
    cei_sheet_content_set_frames(content, frames, count);
    content->sheet.clips = clips;
    content->sheet.clip_count = grid->clip_count;
    CE_TRY(ce_resource_hold(content->context, grid->texture.id));
    content->grid_texture = grid->texture;
    const ce_sheet_desc whole = {.label = grid->cells.label, .material = grid->cells.material};
    return ce_sheet_create(content->context, grid->texture, &whole, &content->sheet.pixels);
}

ce_result ce_animation_sheet_create(ce_context *context, const ce_animation_grid *grid,
                                    const ce_animation_sheet **sheet) {
    CEI_REQUIRE(sheet);
    *sheet = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(grid);
    cei_sheet_content *content = cei_sheet_content_create(context);
    if (!content) return CE_ERROR_MEMORY;
    CE_TRY(cei_sheet_content_finish(content, fill(content, grid), sheet));
    cei_sheet_give_to_game(*sheet);
    return CE_OK;
}
