/** @file
 * Not part of the API: the short way through ce_draw_sprite(), which sprite.h includes.
 *
 * A sprite with the same handles as an earlier one of the open batch needs few checks. Inlined in
 * the game's loop, the ce_sprite never reaches memory, and the tests of fields that the game leaves
 * alone are compiled away. It holds under -ffast-math too. */
#ifndef CE_SPRITE_INLINE_H
#define CE_SPRITE_INLINE_H

#include <ce/adapter/playback.h>
#include <ce/sprite.h>

#include <string.h>

CE_EXTERN_C_BEGIN

#ifdef __GNUC__
#define CEI_QUICK static inline __attribute__((always_inline))
#define CEI_RARELY(condition) __builtin_expect(!!(condition), 0)
#define CEI_PEEK(type, shared) __atomic_load_n(shared, __ATOMIC_RELAXED)
#define CEI_PREFETCH(address) __builtin_prefetch(address, 1)
extern __thread char cei_thread_marker; /* NOLINT(readability-redundant-declaration) */

/* The same as the library's cei_thread_id(). */
CEI_QUICK uintptr_t cei_sprite_thread(void) {
#if defined(_WIN32) && defined(__x86_64__)
    uintptr_t block;
    __asm__("{movq %%gs:0x30, %0|mov %0, gs:[0x30]}" : "=r"(block));
    return block;
#else
    return (uintptr_t)&cei_thread_marker;
#endif
}
#else
#define CEI_QUICK static inline
#define CEI_RARELY(condition) (condition)
#define CEI_PEEK(type, shared) (*(const volatile type *)(shared))
#define CEI_PREFETCH(address) ((void)0)
#endif

/* A still sprite amid moving ones takes the larger record, which costs less than the two extra draw
 * calls of a batch of its own. After this many in a row, the batch ends. */
#define CEI_LONGEST_STILL_RUN 64

#define CEI_PIN_SIZE (sizeof(cei_sprite_source) + 2 * sizeof(uint64_t) + 2 * sizeof(void *))

/* Part of a texture: its four edges as in ce_sprite_record::source, and its size in the world. */
typedef struct cei_cut {
    uint64_t edges;
    ce_vec2 size;
} cei_cut;

/* All that a sprite needs of its texture or sheet. Each of a recorder's pins starts with one. */
typedef struct cei_sprite_source {
    /* A sprite with these three handles may join the batch that has this stamp, with these bits. */
    uint64_t texture, sheet, material, stamp;
    uint32_t bits;
    uint32_t cell_count, columns;
    cei_cut first_cell;
    uint64_t next_column, next_row; /* What each adds to the edges. */
    int cell_width, cell_height;
    ce_vec2 unit; /* The size of a texel in the world. */
} cei_sprite_source;

typedef struct cei_pin_table {
    void *pins; /* By the low bits of the handle, and on from there. */
    size_t mask;
} cei_pin_table;

/* How every pass begins. */
typedef struct cei_pass_head {
    uintptr_t owner; /* Any thread may peek at it. */
    const cei_pin_table *table;
    /* Counts releases. While it stands at `epoch`, what was found to be owned still is. */
    const uint64_t *live_epoch;
    uint64_t epoch;
    uint64_t stamp; /* A new one makes sprites go through every check again. */
    unsigned char *cursor;
    size_t room;
    uint32_t still_run; /* Sprites that don't move, at the end of a moving batch. */
    bool moving, interpolates;
    bool cuts; /* A sprite of the open batch may be only a part of its texture. */
} cei_pass_head;

CEI_QUICK uint32_t cei_bits_of(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Whether its size is below 2^`power`, which NaN's is not. Any finite one is below 2^128. */
CEI_QUICK bool cei_is_below(float value, uint32_t power) {
    return cei_bits_of(value) << 1 < (127 + power) << 24;
}

CEI_QUICK bool cei_vec2_differ(ce_vec2 a, ce_vec2 b) {
    return cei_bits_of(a.x) != cei_bits_of(b.x) || cei_bits_of(a.y) != cei_bits_of(b.y);
}

CEI_QUICK ce_vec2 cei_vec2_times(ce_vec2 a, ce_vec2 b) {
    const ce_vec2 product = {a.x * b.x, a.y * b.y};
    return product;
}

CEI_QUICK uint64_t cei_edges_of(int left, int top, int right, int bottom) {
    const uint16_t edges[4] = {(uint16_t)left, (uint16_t)top, (uint16_t)right, (uint16_t)bottom};
    uint64_t word = 0;
    memcpy(&word, edges, sizeof word);
    return word;
}

CEI_QUICK cei_cut cei_cut_of(ce_region source, ce_vec2 unit) {
    const cei_cut cut = {
        cei_edges_of(source.x, source.y, source.x + source.width, source.y + source.height),
        {(float)source.width * unit.x, (float)source.height * unit.y}};
    return cut;
}

/* Returns false if the cell or the source does not exist. */
CEI_QUICK bool cei_cut_find(const cei_sprite_source *from, const ce_sprite *sprite, cei_cut *cut) {
    const ce_region given = sprite->source;
    *cut = from->first_cell;
    if (CEI_RARELY(given.x | given.y | given.width | given.height)) {
        if (given.x < 0 || given.y < 0 || given.width <= 0 || given.height <= 0 ||
            given.width > from->cell_width - given.x || given.height > from->cell_height - given.y)
            return false;
        *cut = cei_cut_of(given, from->unit);
        cut->edges +=
            from->first_cell.edges - cei_edges_of(0, 0, from->cell_width, from->cell_height);
    }
    const uint32_t cell = (uint32_t)sprite->cell;
    if (cell == 0) return true;
    cut->edges += cell % from->columns * from->next_column + cell / from->columns * from->next_row;
    return cell < from->cell_count;
}

CEI_QUICK bool cei_sprite_has_moved(const ce_sprite *sprite) {
    return sprite->has_previous &&
           (cei_vec2_differ(sprite->previous.position, sprite->position) ||
            cei_vec2_differ(sprite->previous.scale, sprite->scale) ||
            cei_bits_of(sprite->previous.rotation) != cei_bits_of(sprite->rotation));
}

/* Whether it looks like one that did not start from ce_sprite_at(). */
CEI_QUICK bool cei_sprite_is_blank(const ce_sprite *sprite) {
    return (sprite->tint.r | sprite->tint.g | sprite->tint.b | sprite->tint.a |
            cei_bits_of(sprite->origin.x) | cei_bits_of(sprite->origin.y)) == 0;
}

CEI_QUICK void cei_record_write(ce_sprite_record *record, const ce_sprite *sprite, ce_vec2 position,
                                cei_cut cut, uint32_t bits) {
    if (CEI_RARELY(sprite->flip_x || sprite->flip_y)) {
        const uint64_t opposite = cut.edges << 32 | cut.edges >> 32;
        const int across = -(int)sprite->flip_x, down = -(int)sprite->flip_y;
        cut.edges ^= (cut.edges ^ opposite) & cei_edges_of(across, down, across, down);
    }
    const float steps_in_a_radian = (1 << 24) / (2 * CE_PI);
    record->position = position;
    record->size = cut.size;
    memcpy(record->source, &cut.edges, sizeof cut.edges);
    record->tint = sprite->tint;
    record->bits = bits | (uint32_t)(int64_t)(sprite->rotation * steps_in_a_radian)
                              << CE_RECORD_ANGLE_SHIFT;
}

/* Both of these write nothing, and return false, if the pose is not finite or the rotation is 2^32
 * or more. */

/* A still record has no pivot: its centre is worked out here. */
CEI_QUICK bool cei_record_still(ce_sprite_record *record, const ce_sprite *sprite, cei_cut cut,
                                uint32_t bits) {
    const ce_vec2 middle = {0.5f, 0.5f};
    ce_vec2 center = sprite->position;
    cut.size = cei_vec2_times(cut.size, sprite->scale);
    if (cei_vec2_differ(sprite->origin, middle)) {
        const ce_vec2 offset = cei_vec2_times(ce_vec2_subtract(middle, sprite->origin), cut.size);
        const bool turned = cei_bits_of(sprite->rotation) != 0;
        center = ce_vec2_add(center, turned ? ce_vec2_rotate(offset, sprite->rotation) : offset);
    }
    const ce_vec2 sum = ce_vec2_add(center, cut.size);
    if (CEI_RARELY(!cei_is_below(sum.x + sum.y, 128) || !cei_is_below(sprite->rotation, 32)))
        return false;
    cei_record_write(record, sprite, center, cut, bits);
    return true;
}

CEI_QUICK bool cei_record_moving(ce_moving_sprite_record *record, const ce_sprite *sprite,
                                 cei_cut cut, uint32_t bits) {
    const ce_vec2 middle = {0.5f, 0.5f};
    const ce_vec2 back = ce_vec2_subtract(sprite->previous.position, sprite->position);
    const ce_vec2 back_size =
        cei_vec2_times(cut.size, ce_vec2_subtract(sprite->previous.scale, sprite->scale));
    const ce_vec2 pivot = ce_vec2_subtract(sprite->origin, middle);
    float turn = sprite->previous.rotation - sprite->rotation;
    if (CEI_RARELY(!cei_is_below(turn, 1)))
        turn = ce_angle_difference(sprite->rotation, sprite->previous.rotation);
    cut.size = cei_vec2_times(cut.size, sprite->scale);
    const ce_vec2 sum = ce_vec2_add(
        ce_vec2_add(ce_vec2_add(back, back_size), ce_vec2_add(pivot, cut.size)), sprite->position);
    if (CEI_RARELY(!cei_is_below(sum.x + sum.y + turn, 128) || !cei_is_below(sprite->rotation, 32)))
        return false;
    cei_record_write(&record->now, sprite, sprite->position, cut, bits);
    record->back_position = back;
    record->back_size = back_size;
    record->pivot = pivot;
    record->back_rotation = turn;
    return true;
}

/* Whether the sprite's handles have passed every check for the open batch. */
CEI_QUICK bool cei_sprite_is_checked(const cei_pass_head *pass, const cei_sprite_source *from,
                                     const ce_sprite *sprite) {
    return !CEI_RARELY(from->texture != sprite->texture.id) &&
           !CEI_RARELY(from->stamp != pass->stamp) &&
           !CEI_RARELY(from->sheet != sprite->sheet.id) &&
           !CEI_RARELY(CEI_PEEK(uint64_t, pass->live_epoch) != pass->epoch) &&
           !CEI_RARELY(from->material != sprite->material.id);
}

CEI_QUICK bool cei_pass_advance(cei_pass_head *pass, size_t size) {
    CEI_PREFETCH(
        (const void *)((uintptr_t)pass->cursor + 1024)); // NOLINT(performance-no-int-to-ptr)
    pass->cursor += size;
    pass->room -= size;
    return true;
}

CEI_QUICK bool cei_sprite_join_moving(cei_pass_head *pass, const ce_sprite *sprite, cei_cut cut,
                                      uint32_t bits) {
    ce_moving_sprite_record *record = (ce_moving_sprite_record *)(void *)pass->cursor;
    if (CEI_RARELY(pass->room < sizeof *record)) return false;
    if (cei_sprite_has_moved(sprite)) {
        if (!cei_record_moving(record, sprite, cut, bits)) return false;
        pass->still_run = 0;
    } else {
        if (pass->still_run >= CEI_LONGEST_STILL_RUN ||
            !cei_record_still(&record->now, sprite, cut, bits))
            return false;
        memset((unsigned char *)record + sizeof record->now, 0,
               sizeof *record - sizeof record->now);
        pass->still_run++;
    }
    return cei_pass_advance(pass, sizeof *record);
}

/* Adds the sprite to the open batch, or returns false. */
CEI_QUICK bool cei_sprite_join(cei_pass_head *pass, const cei_sprite_source *from,
                               const ce_sprite *sprite) {
    cei_cut cut;
    if (CEI_RARELY(!cei_sprite_is_checked(pass, from, sprite) || !cei_cut_find(from, sprite, &cut)))
        return false;
    if (cut.edges != from->first_cell.edges) pass->cuts = true;
    if (pass->moving) return cei_sprite_join_moving(pass, sprite, cut, from->bits);
    if (CEI_RARELY(pass->room < sizeof(ce_sprite_record) ||
                   (cei_sprite_has_moved(sprite) && pass->interpolates)))
        return false;
    return cei_record_still((ce_sprite_record *)(void *)pass->cursor, sprite, cut, from->bits) &&
           cei_pass_advance(pass, sizeof(ce_sprite_record));
}

/* Where the sprite's pin is, unless another took that place first. */
CEI_QUICK const cei_sprite_source *cei_sprite_likely_source(const cei_pass_head *pass,
                                                            const ce_sprite *sprite) {
    const size_t place = (size_t)(sprite->texture.id | sprite->sheet.id) & pass->table->mask;
    return (const cei_sprite_source *)(const void *)((const unsigned char *)pass->table->pins +
                                                     place * CEI_PIN_SIZE);
}

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && \
    !defined(CE_NO_INLINE)

/* Only a copy goes the long way, or the game's own sprite would have to be in memory. */
CEI_QUICK ce_result cei_draw_sprite_inline(ce_pass *pass, const ce_sprite *sprite) {
    if (CEI_RARELY(!sprite)) return ce_draw_sprite(pass, NULL);
    cei_pass_head *head = (cei_pass_head *)(void *)pass;
    /* The long way warns of it. Where the compiler cannot tell, no time is spent on finding out. */
    const bool blank = cei_sprite_is_blank(sprite);
    if (CEI_RARELY((__builtin_constant_p(blank) && blank) || !head ||
                   CEI_PEEK(uintptr_t, &head->owner) != cei_sprite_thread() ||
                   !cei_sprite_join(head, cei_sprite_likely_source(head, sprite), sprite))) {
        const ce_sprite copy = *sprite;
        return ce_draw_sprite(pass, &copy);
    }
    return CE_OK;
}

#define ce_draw_sprite(...) cei_draw_sprite_inline(__VA_ARGS__)

#endif

CE_EXTERN_C_END

#endif
