/* Packs a sprite into its record. This runs a million times a frame, so it is all inline, and
 * treats the four edges of a source as one word. */
#ifndef CEI_RENDER_SPRITE_RECORD_H
#define CEI_RENDER_SPRITE_RECORD_H

#include <ce/sprite.h>

#include "base/check.h"
#include "render/recorder.h"
#include "resource/texture.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(ce_sprite_record) == 32, "the record has no padding");

#define CEI_LARGEST_QUICK_ANGLE 1e9f

/* Two fields at once, to compare or to test for zero. */
static CEI_INLINE uint64_t cei_word_at(const void *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static CEI_INLINE uint64_t cei_edges_of(int left, int top, int right, int bottom) {
    return cei_word_at(
        (const uint16_t[]){(uint16_t)left, (uint16_t)top, (uint16_t)right, (uint16_t)bottom});
}

static CEI_INLINE ce_vec2 cei_vec2_times(ce_vec2 a, ce_vec2 b) {
    return (ce_vec2){a.x * b.x, a.y * b.y};
}

static CEI_INLINE cei_cut cei_cut_of(ce_region source, ce_vec2 unit) {
    return (cei_cut){
        cei_edges_of(source.x, source.y, source.x + source.width, source.y + source.height),
        cei_vec2_times((ce_vec2){(float)source.width, (float)source.height}, unit)};
}

/* Returns false if the cell or the source does not exist. */
static CEI_INLINE bool cei_cut_find(const cei_sprite_source *from, const ce_sprite *sprite,
                                    cei_cut *cut) {
    const ce_region *given = &sprite->source;
    *cut = from->first_cell;
    if (CEI_RARELY(cei_word_at(&given->x) | cei_word_at(&given->width))) {
        if (!cei_region_fits(*given, from->cell_width, from->cell_height)) return false;
        *cut = cei_cut_of(*given, from->unit);
        cut->edges +=
            from->first_cell.edges - cei_edges_of(0, 0, from->cell_width, from->cell_height);
    }
    const uint32_t cell = (uint32_t)sprite->cell;
    if (cell == 0) return true;
    cut->edges += cell % from->columns * from->next_column + cell / from->columns * from->next_row;
    return cell < from->cell_count;
}

static CEI_INLINE bool cei_sprite_has_moved(const ce_sprite *sprite) {
    const ce_sprite_pose *before = &sprite->previous;
    return sprite->has_previous &&
           (cei_word_at(&before->position) != cei_word_at(&sprite->position) ||
            before->rotation != sprite->rotation ||
            cei_word_at(&before->scale) != cei_word_at(&sprite->scale));
}

static CEI_INLINE void cei_record_write(ce_sprite_record *record, const ce_sprite *sprite,
                                        ce_vec2 position, ce_vec2 size, uint64_t edges,
                                        float rotation, uint32_t bits) {
    if (CEI_RARELY(sprite->flip_x || sprite->flip_y)) {
        const uint64_t opposite = edges << 32 | edges >> 32;
        const int across = -sprite->flip_x, down = -sprite->flip_y;
        edges ^= (edges ^ opposite) & cei_edges_of(across, down, across, down);
    }
    const float steps_in_a_radian = (1 << 24) / (2 * CE_PI);
    record->position = position;
    record->size = size;
    memcpy(record->source, &edges, sizeof edges);
    record->tint = sprite->tint;
    record->bits = bits | (uint32_t)(int64_t)(rotation * steps_in_a_radian)
                              << CE_RECORD_ANGLE_SHIFT;
}

/* Both of these write nothing and return false if the pose is not finite. So they do if it needs
 * trigonometry and `may_call` is not set: a function that calls none has fewer registers to save.
 */

/* A still record has no pivot: its centre is worked out here. */
static CEI_INLINE bool cei_record_still(ce_sprite_record *record, const ce_sprite *sprite,
                                        cei_cut cut, float rotation, uint32_t bits, bool may_call) {
    const ce_vec2 size = cei_vec2_times(cut.size, sprite->scale);
    const ce_vec2 middle = {0.5f, 0.5f};
    ce_vec2 centre = sprite->position;
    if (cei_word_at(&sprite->origin) != cei_word_at(&middle)) {
        if (rotation != 0 && !may_call) return false;
        const ce_vec2 offset = cei_vec2_times(ce_vec2_subtract(middle, sprite->origin), size);
        centre = ce_vec2_add(centre, rotation != 0 ? ce_vec2_rotate(offset, rotation) : offset);
    }
    const ce_vec2 sum = ce_vec2_add(centre, size);
    if (CEI_RARELY(!isfinite(sum.x + sum.y))) return false;
    cei_record_write(record, sprite, centre, size, cut.edges, rotation, bits);
    return true;
}

static CEI_INLINE bool cei_record_moving(ce_moving_sprite_record *record, const ce_sprite *sprite,
                                         cei_cut cut, float rotation, uint32_t bits,
                                         bool may_call) {
    const ce_vec2 size = cei_vec2_times(cut.size, sprite->scale);
    const ce_vec2 back = ce_vec2_subtract(sprite->previous.position, sprite->position);
    const ce_vec2 back_size =
        ce_vec2_subtract(cei_vec2_times(cut.size, sprite->previous.scale), size);
    const ce_vec2 pivot = ce_vec2_subtract(sprite->origin, (ce_vec2){0.5f, 0.5f});
    float turn = sprite->previous.rotation - sprite->rotation;
    if (CEI_RARELY(fabsf(turn) > CE_PI)) {
        if (!may_call) return false;
        turn = ce_angle_difference(sprite->rotation, sprite->previous.rotation);
    }
    /* A position or a size that is not finite makes its difference so too. */
    const ce_vec2 sum = ce_vec2_add(ce_vec2_add(back, back_size), pivot);
    if (CEI_RARELY(!isfinite(sum.x + sum.y + turn))) return false;
    cei_record_write(&record->now, sprite, sprite->position, size, cut.edges, rotation, bits);
    record->back_position = back;
    record->back_size = back_size;
    record->pivot = pivot;
    record->back_rotation = turn;
    return true;
}

#endif
