/* Checks sprites and packs them into records. This runs a million times a frame, so a sprite that
 * is like an earlier one of the open batch takes a short way, and only the rest meet every check.
 */
#include "render/sprite.h"

#include "base/check.h"
#include "render/look.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(ce_sprite_record) == 32, "the record has no padding");

enum {
    LONGEST_WRAP = 32767,
    TEXTURE_BITS = (1 << CE_RECORD_ANGLE_SHIFT) - 1
};

#define TURN 6.283185307179586
#define LARGEST_QUICK_ANGLE 1e9f

/* Returns false if the cell or the source does not exist. */
static CEI_INLINE bool find_source(const cei_sprite_source *from, const ce_sprite *sprite,
                                   ce_region *source) {
    const ce_region *given = &sprite->source;
    if ((given->x | given->y | given->width | given->height) == 0) {
        *source = (ce_region){from->margin, from->margin, from->cell_width, from->cell_height};
    } else if (cei_region_fits(*given, from->cell_width, from->cell_height)) {
        *source = (ce_region){given->x + from->margin, given->y + from->margin, given->width,
                              given->height};
    } else {
        return false;
    }
    const uint32_t cell = (uint32_t)sprite->cell;
    if (cell == 0) return true;
    if (cell >= from->cell_count) return false;
    source->x += (int)(cell % from->columns) * (from->cell_width + from->spacing);
    source->y += (int)(cell / from->columns) * (from->cell_height + from->spacing);
    return true;
}

static CEI_INLINE bool has_moved(const ce_pass *pass, const ce_sprite *sprite) {
    const ce_sprite_pose *before = &sprite->previous;
    return sprite->has_previous && pass->frame->interpolates &&
           (before->position.x != sprite->position.x || before->position.y != sprite->position.y ||
            before->rotation != sprite->rotation || before->scale.x != sprite->scale.x ||
            before->scale.y != sprite->scale.y);
}

static CEI_INLINE ce_vec2 times(ce_vec2 a, ce_vec2 b) {
    return (ce_vec2){a.x * b.x, a.y * b.y};
}

static CEI_INLINE void pack(ce_sprite_record *record, const ce_sprite *sprite, ce_region source,
                            float rotation, uint32_t bits) {
    uint32_t left = (uint32_t)source.x, right = left + (uint32_t)source.width;
    uint32_t top = (uint32_t)source.y, bottom = top + (uint32_t)source.height;
    if (sprite->flip_x) right = left, left += (uint32_t)source.width;
    if (sprite->flip_y) bottom = top, top += (uint32_t)source.height;
    record->source[0] = (uint16_t)left;
    record->source[1] = (uint16_t)top;
    record->source[2] = (uint16_t)right;
    record->source[3] = (uint16_t)bottom;
    record->tint = sprite->tint;
    record->bits = bits | (uint32_t)(int64_t)(rotation * ((1 << 24) / TURN))
                              << CE_RECORD_ANGLE_SHIFT;
}

/* A still record has no pivot: its centre is worked out here. Both of these write nothing and
 * return false if the pose is not finite. */
static CEI_INLINE bool write_still(ce_sprite_record *record, const ce_sprite *sprite,
                                   ce_region source, ce_vec2 unit, float rotation, uint32_t bits) {
    const ce_vec2 size =
        times(times((ce_vec2){(float)source.width, (float)source.height}, unit), sprite->scale);
    ce_vec2 centre = sprite->position;
    if (sprite->origin.x != 0.5f || sprite->origin.y != 0.5f) {
        const ce_vec2 offset =
            times((ce_vec2){0.5f - sprite->origin.x, 0.5f - sprite->origin.y}, size);
        centre = ce_vec2_add(centre, rotation != 0 ? ce_vec2_rotate(offset, rotation) : offset);
    }
    if (!isfinite((centre.x + size.x) + (centre.y + size.y))) return false;
    record->position = centre;
    record->size = size;
    pack(record, sprite, source, rotation, bits);
    return true;
}

static CEI_INLINE bool write_moving(ce_moving_sprite_record *record, const ce_sprite *sprite,
                                    ce_region source, ce_vec2 unit, float rotation, uint32_t bits) {
    const ce_vec2 whole = times((ce_vec2){(float)source.width, (float)source.height}, unit);
    const ce_vec2 size = times(whole, sprite->scale);
    const ce_vec2 back = ce_vec2_subtract(sprite->previous.position, sprite->position);
    const ce_vec2 back_size = ce_vec2_subtract(times(whole, sprite->previous.scale), size);
    const ce_vec2 pivot = {sprite->origin.x - 0.5f, sprite->origin.y - 0.5f};
    float turn = sprite->previous.rotation - sprite->rotation;
    if (fabsf(turn) > CE_PI)
        turn = ce_angle_difference(sprite->rotation, sprite->previous.rotation);
    /* A position or a size that is not finite makes its difference so too. */
    if (!isfinite((back.x + back_size.x + pivot.x) + (back.y + back_size.y + pivot.y) + turn))
        return false;
    record->now.position = sprite->position;
    record->now.size = size;
    pack(&record->now, sprite, source, rotation, bits);
    record->back_position = back;
    record->back_size = back_size;
    record->pivot = pivot;
    record->back_rotation = turn;
    return true;
}

static void describe_source(const cei_frame *frame, const cei_grid *grid,
                            cei_sprite_source *source) {
    const ce_sheet_info *info = &grid->info;
    *source = (cei_sprite_source){.cell_count = (uint32_t)(info->columns * info->rows),
                                  .columns = (uint32_t)info->columns,
                                  .cell_width = info->cell_width,
                                  .cell_height = info->cell_height,
                                  .margin = grid->margin,
                                  .spacing = grid->spacing,
                                  .unit = {1, 1}};
    if (info->cell_width > 0) return;
    const ce_view view = cei_frame_view_of(frame, cei_texture_of(grid->texture));
    source->cell_width = view.pixel_width;
    source->cell_height = view.pixel_height;
    source->unit = (ce_vec2){1 / view.scale, 1 / view.scale};
}

static ce_result pin_source(ce_pass *pass, const ce_sprite *sprite, cei_pin **pin) {
    if (sprite->sheet.id && sprite->texture.id)
        return ce_fail(CE_ERROR_ARGUMENT, "it has both a texture and a sheet");
    CE_TRY(cei_recorder_pin(pass->recorder, sprite->sheet.id ? &cei_sheet_type : &cei_texture_type,
                            sprite->sheet.id | sprite->texture.id, pin));
    if ((*pin)->source.cell_count == 0)
        describe_source(pass->frame, (*pin)->entry->payload, &(*pin)->source);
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
        return ce_fail(CE_ERROR_ARGUMENT, "the %s '%s' has no cell %d: its last is %d",
                       sprite->sheet.id ? "sheet" : "texture", grid->label, sprite->cell,
                       (int)from->cell_count - 1);
    if (sprite->sheet.id || resolved->draw.texture.sampler.wrap == CE_WRAP_CLAMP)
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the source, %dx%d at (%d, %d), is not within the %dx%d of '%s'",
                       given.width, given.height, given.x, given.y, from->cell_width,
                       from->cell_height, grid->label);
    if (given.width < 1 || given.height < 1 || given.width > LONGEST_WRAP ||
        given.height > LONGEST_WRAP)
        return ce_fail(CE_ERROR_ARGUMENT, "the source is %dx%d, and each side must be from 1 to %d",
                       given.width, given.height, LONGEST_WRAP);
    resolved->source = (ce_region){wrapped(given.x, from->cell_width),
                                   wrapped(given.y, from->cell_height), given.width, given.height};
    return CE_OK;
}

ce_result cei_sprite_resolve(ce_pass *pass, const ce_sprite *sprite, const ce_parameter *parameters,
                             size_t count, cei_resolved_sprite *resolved) {
    if (!sprite) return ce_fail(CE_ERROR_ARGUMENT, "the sprite is NULL");
    cei_pin *pin = NULL;
    CE_TRY(pin_source(pass, sprite, &pin));
    const cei_sprite_source from = pin->source;
    const cei_grid *grid = pin->entry->payload;
    CE_TRY(cei_pass_read(pass, grid->texture));

    cei_draw *draw = &resolved->draw;
    draw->state = (ce_batch_state){CE_BATCH_SPRITES, .stride = sizeof(ce_sprite_record)};
    const cei_look_request request = {CE_PIPELINE_SPRITE, sprite->material, grid->material,
                                      parameters, count};
    const ce_sampler *sampler = NULL;
    CE_TRY(cei_look_resolve(pass, &request, &draw->state, &sampler));
    draw->texture = cei_binding_of(grid->texture, sampler);
    draw->y = sprite->position.y;
    resolved->unit = from.unit;
    return find_source(&from, sprite, &resolved->source)
               ? CE_OK
               : find_odd_source(&from, grid, sprite, resolved);
}

/* Gives the bits that the record got from its batch, unless it was skipped. */
static ce_result add_resolved(ce_pass *pass, const ce_sprite *sprite,
                              const cei_resolved_sprite *resolved, uint32_t *bits) {
    float rotation = sprite->rotation;
    if (fabsf(rotation) > LARGEST_QUICK_ANGLE) rotation = remainderf(rotation, 2 * CE_PI);
    ce_moving_sprite_record record;
    cei_draw draw = resolved->draw;
    bool finite = isfinite(rotation);
    if (has_moved(pass, sprite)) {
        draw.state.kind = CE_BATCH_MOVING_SPRITES;
        draw.state.stride = sizeof record;
        finite =
            finite && write_moving(&record, sprite, resolved->source, resolved->unit, rotation, 0);
    } else {
        finite = finite &&
                 write_still(&record.now, sprite, resolved->source, resolved->unit, rotation, 0);
    }
    if (!finite) {
        pass->recorder->skipped++;
        return CE_OK;
    }
    CE_TRY(cei_pass_add_sprite(pass, &draw, &record));
    *bits = record.now.bits & TEXTURE_BITS;
    return CE_OK;
}

ce_result cei_sprite_add(ce_pass *pass, const ce_sprite *sprite, cei_resolved_sprite *resolved) {
    return add_resolved(pass, sprite, resolved, &(uint32_t){0});
}

static ce_result add_slowly(ce_pass *pass, const ce_sprite *sprite) {
    /* Read before the checks, so that a release during them is seen by the next sprite. */
    const uint64_t epoch = pass->recorder->table->epoch;
    if (epoch != pass->epoch) cei_pass_restamp(pass);
    pass->epoch = epoch;
    cei_resolved_sprite resolved;
    CE_TRY(cei_sprite_resolve(pass, sprite, NULL, 0, &resolved));
    uint32_t bits = UINT32_MAX;
    CE_TRY(add_resolved(pass, sprite, &resolved, &bits));
    if (bits == UINT32_MAX || pass->setup->sort != CE_SORT_NONE) return CE_OK;

    cei_sprite_source *source =
        &cei_recorder_place(pass->recorder, sprite->texture.id | sprite->sheet.id)->source;
    source->texture = sprite->texture.id;
    source->sheet = sprite->sheet.id;
    source->material = sprite->material.id;
    source->stamp = pass->stamp;
    source->bits = bits;
    return CE_OK;
}

static CEI_NO_INLINE ce_result add_checked(ce_pass *pass, const ce_sprite *sprite,
                                           const char *call) {
    CE_TRY(cei_pass_check(pass, call));
    return cei_pass_latch(pass, "drawing a sprite", add_slowly(pass, sprite));
}

static CEI_INLINE bool advance(ce_pass *pass, size_t size) {
    pass->cursor += size;
    pass->room -= size;
    return true;
}

static CEI_INLINE bool add_to_moving_batch(ce_pass *pass, const ce_sprite *sprite,
                                           const cei_sprite_source *from, ce_region source) {
    ce_moving_sprite_record *record = (void *)pass->cursor;
    if (has_moved(pass, sprite)) {
        if (!write_moving(record, sprite, source, from->unit, sprite->rotation, from->bits))
            return false;
        pass->still_run = 0;
    } else {
        if (pass->still_run >= CEI_LONGEST_STILL_RUN ||
            !write_still(&record->now, sprite, source, from->unit, sprite->rotation, from->bits))
            return false;
        memset(&record->now + 1, 0, sizeof *record - sizeof record->now);
        pass->still_run++;
    }
    return advance(pass, sizeof *record);
}

/* Returns false, with nothing changed, if the sprite must go through every check. */
static CEI_INLINE bool add_quickly(ce_pass *pass, const ce_sprite *sprite) {
    const cei_sprite_source *from =
        &cei_recorder_place(pass->recorder, sprite->texture.id | sprite->sheet.id)->source;
    const uint64_t epoch =
        atomic_load_explicit(&pass->recorder->table->epoch, memory_order_relaxed);
    const uint64_t differs = (from->texture ^ sprite->texture.id) |
                             (from->sheet ^ sprite->sheet.id) |
                             (from->material ^ sprite->material.id) | (from->stamp ^ pass->stamp) |
                             (epoch ^ pass->epoch);
    ce_region source;
    if (differs || !(fabsf(sprite->rotation) <= LARGEST_QUICK_ANGLE) ||
        !find_source(from, sprite, &source))
        return false;
    if (pass->moving)
        return pass->room >= sizeof(ce_moving_sprite_record) &&
               add_to_moving_batch(pass, sprite, from, source);
    return pass->room >= sizeof(ce_sprite_record) && !has_moved(pass, sprite) &&
           write_still((void *)pass->cursor, sprite, source, from->unit, sprite->rotation,
                       from->bits) &&
           advance(pass, sizeof(ce_sprite_record));
}

ce_result ce_draw_sprite(ce_pass *pass, const ce_sprite *sprite) {
    if (pass && sprite &&
        atomic_load_explicit(&pass->owner, memory_order_relaxed) == cei_thread_id() &&
        add_quickly(pass, sprite))
        return CE_OK;
    return add_checked(pass, sprite, __func__);
}

ce_result ce_draw_sprites(ce_pass *pass, const ce_sprite *sprites, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!sprites && count > 0)
        return cei_pass_latch(pass, "drawing sprites",
                              ce_fail(CE_ERROR_ARGUMENT, "the span is NULL"));
    for (size_t i = 0; i < count; i++) {
        if (!add_quickly(pass, &sprites[i])) CE_TRY(add_checked(pass, &sprites[i], __func__));
    }
    return CE_OK;
}

ce_result ce_draw_sprite_with(ce_pass *pass, const ce_sprite *sprite,
                              const ce_parameter *parameters, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    cei_resolved_sprite resolved;
    ce_result result = cei_sprite_resolve(pass, sprite, parameters, count, &resolved);
    if (result == CE_OK) result = cei_sprite_add(pass, sprite, &resolved);
    return cei_pass_latch(pass, "drawing a sprite", result);
}
