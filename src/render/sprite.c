/* Checks sprites and packs them into records. This runs a million times a frame, so all that is
 * rare lives in cold functions. */
#include <ce/sprite.h>

#include "base/check.h"
#include "render/pass.h"

#include <math.h>

_Static_assert(sizeof(ce_sprite_record) == 32, "the record has no padding");

/* A still sprite amid moving ones takes the larger record, which costs less than the two extra
 * draw calls of a batch of its own. After this many in a row, the batch ends. */
enum {
    LONGEST_STILL_RUN = 64
};

static CEI_COLD ce_result refuse(const ce_pass *pass, ce_result result) {
    return cei_frame_latch(pass->frame,
                           ce_fail(result, "drawing a sprite: %s", ce_error_message()));
}

static CEI_COLD ce_result refuse_source(const ce_pass *pass, const cei_pin *pin,
                                        const ce_sprite *sprite) {
    const ce_sheet_info *info = &pin->grid.info;
    const ce_region *source = &sprite->source;
    const int cells = info->columns * info->rows;
    if (sprite->cell < 0 || sprite->cell >= cells) {
        ce_fail(CE_ERROR_ARGUMENT, "the %s '%s' has no cell %d: its last is %d", pin->type->noun,
                pin->grid.label, sprite->cell, cells - 1);
    } else {
        ce_fail(CE_ERROR_ARGUMENT, "the source, %dx%d at (%d, %d), is not within the %dx%d of '%s'",
                source->width, source->height, source->x, source->y, info->cell_width,
                info->cell_height, pin->grid.label);
    }
    return refuse(pass, CE_ERROR_ARGUMENT);
}

/* Returns false if the cell or the source does not exist. */
static CEI_INLINE bool find_source(const cei_grid *grid, const ce_sprite *sprite,
                                   ce_region *source) {
    const ce_sheet_info *info = &grid->info;
    *source = sprite->source;
    if ((source->x | source->y | source->width | source->height) == 0) {
        source->width = info->cell_width;
        source->height = info->cell_height;
    } else if (!cei_region_fits(*source, info->cell_width, info->cell_height)) {
        return false;
    }
    if (sprite->cell != 0) {
        if (sprite->cell < 0 || sprite->cell >= info->columns * info->rows) return false;
        source->x += sprite->cell % info->columns * (info->cell_width + grid->spacing);
        source->y += sprite->cell / info->columns * (info->cell_height + grid->spacing);
    }
    source->x += grid->margin;
    source->y += grid->margin;
    return true;
}

static CEI_INLINE uint32_t angle_bits(float rotation) {
    if (fabsf(rotation) > 1e9f) rotation = remainderf(rotation, 2 * CE_PI);
    const double steps_in_a_radian = (1 << 24) / 6.283185307179586;
    return (uint32_t)(int64_t)(rotation * steps_in_a_radian) << CE_RECORD_ANGLE_SHIFT;
}

static CEI_INLINE bool has_moved(const ce_sprite *sprite) {
    const ce_sprite_pose *before = &sprite->previous;
    return before->position.x != sprite->position.x || before->position.y != sprite->position.y ||
           before->rotation != sprite->rotation || before->scale.x != sprite->scale.x ||
           before->scale.y != sprite->scale.y;
}

static CEI_INLINE ce_vec2 size_of(ce_region source, ce_vec2 scale) {
    return (ce_vec2){(float)source.width * scale.x, (float)source.height * scale.y};
}

/* A still record has no pivot: its centre is worked out here. */
static CEI_INLINE ce_vec2 centre_of(const ce_sprite *sprite, ce_vec2 size) {
    if (sprite->origin.x == 0.5f && sprite->origin.y == 0.5f) return sprite->position;
    ce_vec2 offset = {(0.5f - sprite->origin.x) * size.x, (0.5f - sprite->origin.y) * size.y};
    if (sprite->rotation != 0) offset = ce_vec2_rotate(offset, sprite->rotation);
    return ce_vec2_add(sprite->position, offset);
}

static CEI_INLINE void write_record(ce_sprite_record *record, const ce_sprite *sprite,
                                    ce_region source, ce_vec2 position, ce_vec2 size,
                                    uint32_t bits) {
    record->position = position;
    record->size = size;
    record->source[0] = (uint16_t)(sprite->flip_x ? source.x + source.width : source.x);
    record->source[1] = (uint16_t)(sprite->flip_y ? source.y + source.height : source.y);
    record->source[2] = (uint16_t)(sprite->flip_x ? source.x : source.x + source.width);
    record->source[3] = (uint16_t)(sprite->flip_y ? source.y : source.y + source.height);
    record->tint = sprite->tint;
    record->bits = bits | angle_bits(sprite->rotation);
}

/* The place of the next record, or NULL. */
static CEI_INLINE void *claim(ce_pass *pass, cei_pin *pin, bool moving) {
    const size_t size = cei_record_size(moving);
    if (pin->batch_stamp != pass->batch_stamp || pass->moving != moving || pass->room < size) {
        const ce_result result = cei_pass_make_room(pass, pin, moving);
        if (result != CE_OK) {
            refuse(pass, result);
            return NULL;
        }
    }
    void *record = pass->cursor;
    pass->cursor += size;
    pass->room -= size;
    return record;
}

static ce_result add_moving(ce_pass *pass, cei_pin *pin, const ce_sprite *sprite, ce_region source,
                            bool moved) {
    const ce_vec2 size = size_of(source, sprite->scale);
    ce_moving_sprite_record motion = {0};
    if (moved) {
        motion.back_position = ce_vec2_subtract(sprite->previous.position, sprite->position);
        motion.back_size = ce_vec2_subtract(size_of(source, sprite->previous.scale), size);
        motion.pivot = (ce_vec2){sprite->origin.x - 0.5f, sprite->origin.y - 0.5f};
        motion.back_rotation = ce_angle_difference(sprite->rotation, sprite->previous.rotation);
    }
    const ce_vec2 position = moved ? sprite->position : centre_of(sprite, size);
    if (!isfinite(position.x + position.y + size.x + size.y + sprite->rotation +
                  motion.back_position.x + motion.back_position.y + motion.back_size.x +
                  motion.back_size.y + motion.pivot.x + motion.pivot.y + motion.back_rotation)) {
        pass->frame->skipped++;
        return CE_OK;
    }
    ce_moving_sprite_record *record = claim(pass, pin, true);
    if (!record) return cei_error_raise(&pass->frame->failure);
    *record = motion;
    write_record(&record->now, sprite, source, position, size, pin->record_bits);
    pass->still_run = moved ? 0 : pass->still_run + 1;
    return CE_OK;
}

static CEI_INLINE ce_result add_sprite(ce_pass *pass, const ce_sprite *sprite) {
    cei_frame *frame = pass->frame;
    if (sprite->sheet.id && sprite->texture.id)
        return refuse(pass, ce_fail(CE_ERROR_ARGUMENT, "it has both a texture and a sheet"));
    const cei_resource_type *type = sprite->sheet.id ? &cei_sheet_type : &cei_texture_type;
    const uint64_t handle = sprite->sheet.id | sprite->texture.id;
    cei_pin *pin = cei_frame_find_pin(frame, type, handle);
    if (!pin) {
        cei_pin *added = NULL;
        const ce_result result = cei_frame_pin(frame, type, handle, &added);
        if (result != CE_OK) return refuse(pass, result);
        pin = added;
    }
    ce_region source;
    if (!find_source(&pin->grid, sprite, &source)) return refuse_source(pass, pin, sprite);

    const bool moved = sprite->has_previous && frame->interpolates && has_moved(sprite);
    if (moved || (pass->moving && pass->still_run < LONGEST_STILL_RUN))
        return add_moving(pass, pin, sprite, source, moved);

    const ce_vec2 size = size_of(source, sprite->scale);
    const ce_vec2 centre = centre_of(sprite, size);
    if (!isfinite(centre.x + centre.y + size.x + size.y + sprite->rotation)) {
        frame->skipped++;
        return CE_OK;
    }
    ce_sprite_record *record = claim(pass, pin, false);
    if (!record) return cei_error_raise(&frame->failure);
    write_record(record, sprite, source, centre, size, pin->record_bits);
    return CE_OK;
}

ce_result ce_draw_sprite(ce_pass *pass, const ce_sprite *sprite) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!sprite) return refuse(pass, ce_fail(CE_ERROR_ARGUMENT, "the sprite is NULL"));
    return add_sprite(pass, sprite);
}

ce_result ce_draw_sprites(ce_pass *pass, const ce_sprite *sprites, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!sprites && count > 0) return refuse(pass, ce_fail(CE_ERROR_ARGUMENT, "the span is NULL"));
    for (size_t i = 0; i < count; i++) CE_TRY(add_sprite(pass, &sprites[i]));
    return CE_OK;
}
