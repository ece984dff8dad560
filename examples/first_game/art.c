#include "art.h"

ce_result art_load(struct art *art, ce_context *context) {
    const ce_sheet_desc fox = {.cell_width = 28, .cell_height = 24};
    const ce_sheet_desc ground = {.cell_width = 16, .cell_height = 16};
    const ce_sheet_desc scenery = {.cell_width = 48, .cell_height = 80};
    const ce_sheet_desc details = {.cell_width = 16, .cell_height = 16, .margin = 1, .spacing = 2};
    CE_TRY(ce_sheet_load(context, "fox.png", &fox, &art->fox));
    CE_TRY(ce_sheet_load(context, "ground.png", &ground, &art->ground));
    CE_TRY(ce_sheet_load(context, "scenery.png", &scenery, &art->scenery));
    CE_TRY(ce_sheet_load(context, "details.png", &details, &art->details));
    CE_TRY(ce_texture_load(context, "glow.png", NULL, &art->glow));
    const ce_texture_desc smooth = {.filter = CE_FILTER_LINEAR};
    return ce_texture_load(context, "beam.png", &smooth, &art->beam);
}

ce_result art_release(const struct art *art, ce_context *context) {
    CE_TRY(ce_sheet_release(context, art->fox));
    CE_TRY(ce_sheet_release(context, art->ground));
    CE_TRY(ce_sheet_release(context, art->scenery));
    CE_TRY(ce_sheet_release(context, art->details));
    CE_TRY(ce_texture_release(context, art->glow));
    return ce_texture_release(context, art->beam);
}
