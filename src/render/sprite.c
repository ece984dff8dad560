/* Checks sprites and adds them. One that is like an earlier sprite of the open batch takes the
 * short way of ce/sprite_inline.h, and only the rest meet every check. */
#include "render/sprite.h"

#include "base/check.h"
#include "render/look.h"

#include <math.h>

#undef ce_draw_sprite

_Static_assert(sizeof(ce_sprite_record) == 32, "the record has no padding");

enum {
    LONGEST_WRAP = 32767,
    TEXTURE_BITS = (1 << CE_RECORD_ANGLE_SHIFT) - 1
};

static uint64_t shift_of(int x, int y) {
    return cei_edges_of(x, y, x, y);
}

static void describe_source(const cei_frame *frame, const cei_grid *grid,
                            cei_sprite_source *source) {
    const ce_sheet_info *info = &grid->info;
    *source = (cei_sprite_source){.cell_count = (uint32_t)(info->columns * info->rows),
                                  .columns = (uint32_t)info->columns,
                                  .next_column = shift_of(info->cell_width + grid->spacing, 0),
                                  .next_row = shift_of(0, info->cell_height + grid->spacing),
                                  .cell_width = info->cell_width,
                                  .cell_height = info->cell_height,
                                  .unit = {1, 1}};
    if (info->cell_width == 0) {
        const ce_view view = cei_frame_view_of(frame, cei_texture_of(grid->texture));
        source->cell_width = view.pixel_width;
        source->cell_height = view.pixel_height;
        source->unit = (ce_vec2){1 / view.scale, 1 / view.scale};
    }
    source->first_cell =
        cei_cut_of((ce_region){grid->margin, grid->margin, source->cell_width, source->cell_height},
                   source->unit);
}

/* Where a sprite's pixels are. */
typedef struct origin {
    cei_sprite_source source;
    const cei_grid *grid;
    cei_grid recut; /* Room for that. */
} origin;

/* Its one cell has the size that the sprite expects, as far as that is known. */
static void describe_placeholder(const ce_sprite *sprite, const cei_grid *named,
                                 const cei_grid *whole, cei_resolved_sprite *resolved) {
    const ce_sheet_info all = whole->info;
    resolved->is_placeholder = true;
    resolved->cut = cei_cut_of((ce_region){0, 0, all.cell_width, all.cell_height}, (ce_vec2){1, 1});
    if (named->info.cell_width > 0) resolved->cut.size.x = (float)named->info.cell_width;
    if (named->info.cell_height > 0) resolved->cut.size.y = (float)named->info.cell_height;
    if (sprite->source.width > 0 && sprite->source.height > 0)
        resolved->cut.size = (ce_vec2){(float)sprite->source.width, (float)sprite->source.height};
}

static ce_result pin_source(ce_pass *pass, const ce_sprite *sprite, origin *from,
                            cei_resolved_sprite *resolved) {
    if (sprite->sheet.id && sprite->texture.id)
        return ce_fail(CE_ERROR_ARGUMENT, "it has both a texture and a sheet");
    const uint64_t handle = sprite->sheet.id | sprite->texture.id;
    cei_pin *pin = NULL;
    CE_TRY(cei_recorder_pin(pass->recorder, sprite->sheet.id ? &cei_sheet_type : &cei_texture_type,
                            handle, &pin));
    const cei_grid *named = sprite->sheet.id ? pin->entry->payload : NULL;
    cei_version version;
    CE_TRY(cei_recorder_follow(pass->recorder, named && named->proxy ? named->proxy : pin->entry,
                               &version));
    const cei_grid *whole = version.entry->payload;
    from->grid = whole;
    if (named && named->proxy) {
        from->recut = cei_grid_recut(named, whole);
        from->grid = &from->recut;
        pin = cei_recorder_place(pass->recorder, handle);
    }
    resolved->is_placeholder = false;
    resolved->was_replaced = version.revision > 1;
    if (version.state == CE_PROXY_FAILED) {
        describe_placeholder(sprite, named ? named : whole, whole, resolved);
    } else if (from->grid->info.columns == 0) {
        return resolved->was_replaced
                   ? CEI_SKIP
                   : ce_fail(CEI_BAD_VALUE, "no cell of the sheet '%s' fits in its %dx%d pixels",
                             from->grid->label, whole->info.cell_width, whole->info.cell_height);
    } else if (pin->source.cell_count == 0) {
        describe_source(pass->frame, from->grid, &pin->source);
    }
    from->source = pin->source;
    return CE_OK;
}

/* A mirrored texture repeats after twice its size. */
static int wrapped(int start, int size) {
    return (start % (2 * size) + 2 * size) % (2 * size);
}

static ce_result find_odd_source(const cei_sprite_source *from, const cei_grid *grid,
                                 const ce_sprite *sprite, cei_resolved_sprite *resolved) {
    const ce_region given = sprite->source;
    if ((uint32_t)sprite->cell >= from->cell_count)
        return ce_fail(CEI_BAD_VALUE, "the %s '%s' has no cell %d: its last is %d",
                       sprite->sheet.id ? "sheet" : "texture", grid->label, sprite->cell,
                       (int)from->cell_count - 1);
    if (sprite->sheet.id || resolved->draw.texture.sampler.wrap == CE_WRAP_CLAMP)
        return ce_fail(CEI_BAD_VALUE,
                       "the source, %dx%d at (%d, %d), is not within the %dx%d of '%s'",
                       given.width, given.height, given.x, given.y, from->cell_width,
                       from->cell_height, grid->label);
    if (given.width < 1 || given.height < 1 || given.width > LONGEST_WRAP ||
        given.height > LONGEST_WRAP)
        return ce_fail(CEI_BAD_VALUE, "the source is %dx%d, and each side must be from 1 to %d",
                       given.width, given.height, LONGEST_WRAP);
    const ce_region source = {wrapped(given.x, from->cell_width),
                              wrapped(given.y, from->cell_height), given.width, given.height};
    resolved->cut = cei_cut_of(source, from->unit);
    return CE_OK;
}

static CEI_INLINE void warn_if_blank(const ce_pass *pass, const ce_sprite *sprite) {
    if (sprite && !sprite->tint.a && cei_sprite_is_blank(sprite))
        cei_pass_warn(pass, "a sprite has no tint, so it does not show: start from ce_sprite_at()");
}

ce_result cei_sprite_resolve(ce_pass *pass, const ce_sprite *sprite, const ce_parameter *parameters,
                             size_t count, cei_resolved_sprite *resolved) {
    if (!sprite) return ce_fail(CE_ERROR_ARGUMENT, "the sprite is NULL");
    warn_if_blank(pass, sprite);
    origin from;
    CE_TRY(pin_source(pass, sprite, &from, resolved));
    const cei_grid *grid = from.grid;
    CE_TRY(cei_pass_read(pass, grid->texture));

    cei_draw *draw = &resolved->draw;
    draw->state = (ce_batch_state){CE_BATCH_SPRITES, .stride = sizeof(ce_sprite_record)};
    const cei_look_request request = {CE_PIPELINE_SPRITE, sprite->material, grid->material,
                                      parameters, count};
    const ce_sampler *sampler = NULL;
    CE_TRY(cei_look_resolve(pass, &request, &draw->state, &sampler));
    draw->texture = cei_binding_of(grid->texture, sampler);
    draw->y = sprite->position.y;
    if (resolved->is_placeholder || cei_cut_find(&from.source, sprite, &resolved->cut))
        return CE_OK;
    const ce_result result = find_odd_source(&from.source, grid, sprite, resolved);
    return result != CE_OK && resolved->was_replaced ? CEI_SKIP : result;
}

/* Gives the bits that the record got from its batch. */
static ce_result add_resolved(ce_pass *pass, const ce_sprite *sprite,
                              const cei_resolved_sprite *resolved, uint32_t *bits) {
    ce_sprite unwound;
    if (!cei_is_below(sprite->rotation, 32)) {
        unwound = *sprite;
        unwound.rotation = remainderf(sprite->rotation, 2 * CE_PI);
        sprite = &unwound;
    }
    ce_moving_sprite_record record;
    cei_draw draw = resolved->draw;
    const bool moves = pass->frame->interpolates && cei_sprite_has_moved(sprite);
    if (moves) {
        draw.state.kind = CE_BATCH_MOVING_SPRITES;
        draw.state.stride = sizeof record;
    }
    const bool finite = moves ? cei_record_moving(&record, sprite, resolved->cut, 0)
                              : cei_record_still(&record.now, sprite, resolved->cut, 0);
    if (!finite)
        return ce_fail(CEI_BAD_VALUE, "the pose of '%s' is not finite",
                       draw.texture.texture->label);
    CE_TRY(cei_pass_add_sprite(pass, &draw, &record));
    *bits = record.now.bits & TEXTURE_BITS;
    return CE_OK;
}

ce_result cei_sprite_add(ce_pass *pass, const ce_sprite *sprite,
                         const cei_resolved_sprite *resolved) {
    return add_resolved(pass, sprite, resolved, &(uint32_t){0});
}

static CEI_NO_INLINE ce_result add_slowly(ce_pass *pass, const ce_sprite *sprite) {
    /* Read before the checks, so that a release during them is seen by the next sprite. */
    const uint64_t epoch = pass->recorder->table->epoch;
    if (epoch != pass->head.epoch) cei_pass_restamp(pass);
    pass->head.epoch = epoch;
    cei_resolved_sprite resolved;
    CE_TRY(cei_sprite_resolve(pass, sprite, NULL, 0, &resolved));
    uint32_t bits = 0;
    CE_TRY(add_resolved(pass, sprite, &resolved, &bits));
    if (resolved.is_placeholder || pass->setup->sort != CE_SORT_NONE) return CE_OK;

    cei_sprite_source *source =
        &cei_recorder_place(pass->recorder, sprite->texture.id | sprite->sheet.id)->source;
    source->texture = sprite->texture.id;
    source->sheet = sprite->sheet.id;
    source->material = sprite->material.id;
    source->stamp = pass->head.stamp;
    source->bits = bits;
    /* The short way takes a first cell for all of the texture. */
    pass->head.cuts |= sprite->sheet.id != 0;
    return CE_OK;
}

static const cei_sprite_source *source_of(const ce_pass *pass, const ce_sprite *sprite) {
    return &cei_recorder_place(pass->recorder, sprite->texture.id | sprite->sheet.id)->source;
}

static CEI_INLINE ce_result add(ce_pass *pass, const ce_sprite *sprite) {
    if (sprite && cei_sprite_join(&pass->head, source_of(pass, sprite), sprite)) return CE_OK;
    return cei_pass_latch(pass, "drawing a sprite", add_slowly(pass, sprite));
}

ce_result ce_draw_sprite(ce_pass *pass, const ce_sprite *sprite) {
    CE_TRY(cei_pass_check(pass, __func__));
    warn_if_blank(pass, sprite);
    return add(pass, sprite);
}

ce_result ce_draw_sprites(ce_pass *pass, const ce_sprite *sprites, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!sprites && count > 0)
        return cei_pass_latch(pass, "drawing sprites",
                              ce_fail(CE_ERROR_ARGUMENT, "the span is NULL"));
    if (count > 0) warn_if_blank(pass, sprites);
    for (size_t i = 0; i < count; i++) CE_TRY(add(pass, &sprites[i]));
    return CE_OK;
}

size_t cei_sprite_claim_run(ce_pass *pass, const ce_sprite *like, size_t count,
                            ce_sprite_record **records, uint32_t *bits) {
    cei_pass_head *head = &pass->head;
    const cei_sprite_source *from = source_of(pass, like);
    if (!cei_sprite_is_checked(head, from, like) || head->moving) return 0;
    if (count > head->room / sizeof **records) count = head->room / sizeof **records;
    *records = (void *)head->cursor;
    *bits = from->bits;
    head->cuts = true;
    cei_pass_advance(head, count * sizeof **records);
    return count;
}

ce_result ce_draw_sprite_with(ce_pass *pass, const ce_sprite *sprite,
                              const ce_parameter *parameters, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    cei_resolved_sprite resolved;
    ce_result result = cei_sprite_resolve(pass, sprite, parameters, count, &resolved);
    if (result == CE_OK) result = cei_sprite_add(pass, sprite, &resolved);
    return cei_pass_latch(pass, "drawing a sprite", result);
}
