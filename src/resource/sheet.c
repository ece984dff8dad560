#include "resource/texture.h"

#include "base/memory.h"
#include "resource/material.h"

#include <string.h>

typedef struct sheet_payload {
    cei_grid grid;
    cei_resource *texture; /* Pinned. */
    char label[];
} sheet_payload;

static void drop_sheet(cei_table *table, void *payload) {
    const sheet_payload *sheet = payload;
    cei_table_unpin(table, sheet->texture);
    if (sheet->grid.material) cei_table_unpin(table, sheet->grid.material);
}

const cei_resource_type cei_sheet_type = {"sheet", drop_sheet};

/* As in Tiled, the last cell may reach into the far margin. */
static int cells_along(int length, int cell, const ce_sheet_desc *desc) {
    if (cell <= 0 || length - desc->margin < cell) return 0;
    return (length - desc->margin + desc->spacing) / (cell + desc->spacing);
}

static ce_result cut(const cei_grid *whole, const ce_sheet_desc *desc, cei_grid *grid) {
    const int width = whole->info.cell_width;
    const int height = whole->info.cell_height;
    const int values[] = {desc->cell_width, desc->cell_height, desc->margin, desc->spacing};
    for (size_t i = 0; i < CE_COUNT_OF(values); i++) {
        if (values[i] < 0 || values[i] > CE_IMAGE_MAX_SIDE)
            return ce_fail(CE_ERROR_ARGUMENT,
                           "the sheet '%s': cell sizes, margin and spacing go from 0 to %d, not %d",
                           grid->label, CE_IMAGE_MAX_SIDE, values[i]);
    }
    ce_sheet_info *info = &grid->info;
    info->cell_width = desc->cell_width ? desc->cell_width : width - 2 * desc->margin;
    info->cell_height = desc->cell_height ? desc->cell_height : height - 2 * desc->margin;
    info->columns = cells_along(width, info->cell_width, desc);
    info->rows = cells_along(height, info->cell_height, desc);
    if (info->columns == 0 || info->rows == 0)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the sheet '%s': no cell of %dx%d fits in %dx%d pixels with a margin of %d",
                       grid->label, info->cell_width, info->cell_height, width, height,
                       desc->margin);
    grid->texture = whole->texture;
    grid->margin = desc->margin;
    grid->spacing = desc->spacing;
    return CE_OK;
}

static ce_result add_sheet(cei_table *table, cei_resource *texture, const ce_sheet_desc *desc,
                           uint64_t *handle) {
    const cei_grid *whole = texture->payload;
    const char *label = desc->label ? desc->label : whole->label;
    const size_t label_size = strlen(label) + 1;
    sheet_payload *sheet = ce_allocate(table->allocator, sizeof *sheet + label_size);
    if (!sheet) return CE_ERROR_MEMORY;
    sheet->grid.label = memcpy(sheet->label, label, label_size);
    sheet->texture = texture;
    ce_result result = cut(whole, desc, &sheet->grid);
    if (result == CE_OK && desc->material.id)
        result = cei_table_pin(table, &cei_material_type, desc->material.id, &sheet->grid.material);
    if (result == CE_OK) result = cei_table_add_unpinned(table, &cei_sheet_type, sheet, handle);
    if (result == CE_OK) return CE_OK;
    if (sheet->grid.material) cei_table_unpin(table, sheet->grid.material);
    ce_free(table->allocator, sheet);
    return result;
}

ce_result cei_sheet_create(cei_table *table, ce_texture texture, const ce_sheet_desc *desc,
                           ce_sheet *sheet) {
    cei_resource *pinned = NULL;
    CE_TRY(cei_table_pin(table, &cei_texture_type, texture.id, &pinned));
    const ce_result result =
        add_sheet(table, pinned, desc ? desc : &(ce_sheet_desc){0}, &sheet->id);
    if (result != CE_OK) cei_table_unpin(table, pinned);
    return result;
}
