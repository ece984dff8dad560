#include "render/source.h"

#include "resource/pipeline.h"

enum {
    FEWEST_ENTRIES = 8
};

/* The entries of a table that has none. Nothing writes to it. */
static const cei_source no_entry;

static bool has_entries(const cei_source_table *table) {
    return table->mask > 0;
}

void cei_sources_clear(cei_source_table *table) {
    if (table->count > 0) memset(table->entries, 0, (table->mask + 1) * sizeof *table->entries);
    if (!has_entries(table)) table->entries = (cei_source *)&no_entry;
    table->count = 0;
}

void cei_sources_trim(cei_source_table *table, const ce_allocator *allocator) {
    if (has_entries(table)) ce_free(allocator, table->entries);
    *table = (cei_source_table){0};
    cei_sources_clear(table);
}

/* At most half are in use. */
static ce_result make_room(cei_source_table *table, const ce_allocator *allocator) {
    if (2 * table->count < table->mask) return CE_OK;
    const size_t capacity = has_entries(table) ? 2 * (table->mask + 1) : FEWEST_ENTRIES;
    const cei_source_table larger = {ce_allocate(allocator, capacity * sizeof(cei_source)),
                                     capacity - 1, table->count};
    if (!larger.entries) return CE_ERROR_MEMORY;
    for (const cei_source *old = table->entries; old <= table->entries + table->mask; old++) {
        const cei_source_key key = {{old->texture}, {old->sheet}, {old->material}, old->variant};
        if (old->brush) *cei_sources_place(&larger, &key) = *old;
    }
    cei_sources_trim(table, allocator);
    *table = larger;
    return CE_OK;
}

static uint64_t shift_of(int x, int y) {
    return cei_edges_of(x, y, x, y);
}

static void describe_grid(const cei_writing *writing, const cei_grid *grid, cei_source *source) {
    const ce_sheet_info *info = &grid->info;
    source->cell_count = (uint32_t)(info->columns * info->rows);
    source->columns = (uint32_t)info->columns;
    source->next_column = shift_of(info->cell_width + grid->spacing, 0);
    source->next_row = shift_of(0, info->cell_height + grid->spacing);
    source->cell_width = info->cell_width;
    source->cell_height = info->cell_height;
    source->unit = (ce_vec2){1, 1};
    if (info->cell_width == 0) {
        const ce_view view = cei_writing_view_of(writing, cei_texture_of(grid->texture));
        source->cell_width = view.pixel_width;
        source->cell_height = view.pixel_height;
        source->unit = (ce_vec2){1 / view.scale, 1 / view.scale};
    }
    source->first_cell =
        cei_cut_of((ce_region){grid->margin, grid->margin, source->cell_width, source->cell_height},
                   source->unit);
}

/* Gives the grid that the key stands for in this frame. */
static ce_result pin_picture(cei_resolver *resolver, const cei_source_key *key, cei_source *source,
                             cei_brush *brush, cei_grid *grid) {
    if (key->sheet.id && key->texture.id)
        return ce_fail(CE_ERROR_ARGUMENT, "it has both a texture and a sheet");
    cei_recorder *recorder = resolver->recorder;
    cei_pin *pin = NULL;
    CE_TRY(cei_recorder_pin(recorder, key->sheet.id ? &cei_sheet_type : &cei_texture_type,
                            key->sheet.id | key->texture.id, &pin));
    const cei_grid *named = key->sheet.id ? pin->entry->payload : NULL;
    cei_version version;
    CE_TRY(
        cei_recorder_follow(recorder, named && named->proxy ? named->proxy : pin->entry, &version));
    const cei_grid *whole = version.entry->payload;
    *grid = named && named->proxy ? cei_grid_recut(named, whole) : *whole;
    brush->label = grid->label;
    brush->was_replaced = version.revision > 1;
    brush->is_placeholder = version.state == CE_PROXY_FAILED;
    if (!brush->is_placeholder && grid->info.columns == 0)
        return brush->was_replaced
                   ? CEI_SKIP
                   : ce_fail(CEI_BAD_VALUE, "no cell of the sheet '%s' fits in its %dx%d pixels",
                             grid->label, whole->info.cell_width, whole->info.cell_height);
    describe_grid(resolver->writing, brush->is_placeholder ? whole : grid, source);
    /* A placeholder's one cell has the size that is expected, as far as that is known. */
    if (brush->is_placeholder && named && named->info.cell_width > 0)
        source->first_cell.size.x = (float)named->info.cell_width;
    if (brush->is_placeholder && named && named->info.cell_height > 0)
        source->first_cell.size.y = (float)named->info.cell_height;
    return cei_resolver_read(resolver, grid->texture);
}

static void set_shading(cei_brush *brush) {
    const ce_pipeline_view *pipeline = brush->shading ? brush->shading->pipeline : NULL;
    const bool shaded = pipeline && cei_pipeline_of(pipeline)->has_shader;
    brush->bits = (shaded ? CE_QUAD_SHADED : 0) | (brush->blend == CE_BLEND_ADD ? CE_QUAD_ADDS : 0);
    if (brush->blend == CE_BLEND_ADD) brush->blend = CE_BLEND_ALPHA;
    if (!shaded) brush->features |= CE_HAS_UNSHADED;
    if (!pipeline || (!shaded && pipeline->desc.depth == CE_DEPTH_NONE)) return;
    brush->pipeline = pipeline;
    brush->values = brush->shading->values;
    brush->values_row = brush->shading->row;
}

static void set_texture(cei_brush *brush, uint32_t variant, const ce_texture_view *texture) {
    const ce_sampler *chosen = brush->shading ? brush->shading->sampler : NULL;
    brush->texture = cei_binding_of(texture, chosen);
    ce_sampler *sampler = &brush->texture.sampler;
    const bool shaded = brush->bits & CE_QUAD_SHADED;
    if ((variant & CEI_VARIANT_CRISP) && !shaded) sampler->filter = CE_FILTER_NEAREST;
    if ((variant & CEI_VARIANT_REPEAT) && sampler->wrap == CE_WRAP_CLAMP)
        sampler->wrap = CE_WRAP_REPEAT;
    brush->fits_atlas = (brush->features & CE_HAS_SPRITES) && !shaded &&
                        sampler->filter != CE_FILTER_MIPMAP && sampler->wrap == CE_WRAP_CLAMP;
}

ce_result cei_source_resolve(cei_resolver *resolver, const cei_source_key *key,
                             const ce_parameter *parameters, size_t count, cei_source *source) {
    const uint32_t variant = key->variant;
    /* The epoch is read before the checks, so that the next draw sees a release during them. */
    *source = (cei_source){key->texture.id, key->sheet.id, key->material.id, .variant = variant,
                           .epoch = resolver->recorder->table->epoch};
    cei_brush brush = {.kind = variant & CEI_VARIANT_COVER ? CE_BATCH_COVERS : CE_BATCH_QUADS,
                       .has_texture = !(variant & (CEI_VARIANT_SHAPE | CEI_VARIANT_POLYGON))};
    brush.features = variant & CEI_VARIANT_SHAPE                            ? CE_HAS_SHAPES
                     : variant & (CEI_VARIANT_POLYGON | CEI_VARIANT_RIBBON) ? CE_HAS_CORNERS
                     : key->sheet.id ? CE_HAS_SPRITES | CE_HAS_CUTS
                                     : CE_HAS_SPRITES;
    cei_grid grid = {0};
    if ((brush.features & CE_HAS_SPRITES) || key->texture.id)
        CE_TRY(pin_picture(resolver, key, source, &brush, &grid));
    const cei_shading_request request = {CE_PIPELINE_SPRITE,
                                         key->material,
                                         grid.material,
                                         parameters,
                                         count,
                                         variant & CEI_VARIANT_PARTIAL,
                                         (ce_blend)(variant & CEI_VARIANT_BLEND)};
    CE_TRY(cei_shading_resolve(resolver, &request, &brush.shading, &brush.blend));
    set_shading(&brush);
    if (grid.texture) set_texture(&brush, variant, grid.texture);
    source->brush = cei_recorder_keep(resolver->recorder, &brush, sizeof brush);
    return source->brush ? CE_OK : CE_ERROR_MEMORY;
}

ce_result cei_sources_add(cei_source_table *table, cei_resolver *resolver, cei_source_key key,
                          cei_source **source) {
    cei_source resolved;
    CE_TRY(cei_source_resolve(resolver, &key, NULL, 0, &resolved));
    CE_TRY(make_room(table, resolver->recorder->table->allocator));
    *source = cei_sources_place(table, &key);
    table->count += !(*source)->brush;
    **source = resolved;
    return CE_OK;
}
