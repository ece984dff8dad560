/** @file
 * Not part of the API: the short way through ce_draw_sprite() and ce_draw_sprite_with(). sprite.h
 * includes it only in an optimised build without CE_NO_INLINE.
 *
 * A sprite with the same handles as an earlier one of the open batch needs few checks. Inlined in
 * the game's loop, the ce_sprite never reaches memory, and the tests of fields that the game leaves
 * alone are compiled away. It holds under -ffast-math too. */
#ifndef CE_SPRITE_INLINE_H
#define CE_SPRITE_INLINE_H

#include <ce/sprite.h>

CE_EXTERN_C_BEGIN

#ifdef __GNUC__
#define CEI_QUICK static inline __attribute__((always_inline))
#define CEI_RARELY(condition) __builtin_expect(!!(condition), 0)
#ifdef __wasm__ /* Its only atomic loads are the strictest, and an aligned plain one is whole. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type. */
#define CEI_PEEK(type, shared) (*(const volatile type *)(shared))
#else
#define CEI_PEEK(type, shared) __atomic_load_n(shared, __ATOMIC_RELAXED)
#endif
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
#define CEI_PREFETCH(address) ((void)(address))
#endif

/* Part of a texture: its four edges as in ce_quad::source, and its size in the world. */
typedef struct cei_cut {
    uint64_t edges;
    ce_vec2 size;
} cei_cut;

/* The variant of a source whose sprites each give packed parameters of their own. */
#define CEI_VARIANT_PARTIAL 0x80u

/* In place of a batch's features: sprites wait to be sorted. */
#define CEI_STAGES 0x8000u

/* What a pass has found out about one set of handles. */
typedef struct cei_source {
    uint64_t texture, sheet, material;
    /* A plain sprite may join the batch that has this stamp, with these bits, and with its edges
     * shifted by so much. */
    uint64_t stamp, shift;
    uint32_t bits;
    uint32_t variant; /* The rest of the key. It is zero for a plain sprite. */
    uint32_t cell_count, columns;
    cei_cut first_cell;
    uint64_t next_column, next_row; /* What each adds to the edges. */
    int cell_width, cell_height;
    ce_vec2 unit;            /* The size of a texel in the world. */
    uint64_t epoch;          /* In which the handles were checked. */
    struct cei_brush *brush; /* NULL where there is no entry. */
    /* With the stamp, for sprites that give one float: its name, and their ce_quad_style. */
    char name[24];
    uint32_t place, values;
} cei_source;

typedef struct cei_source_table {
    cei_source *entries; /* From cei_source_home(), and on from there. */
    size_t mask, count;
} cei_source_table;

/* How every pass begins. */
typedef struct cei_pass_head {
    uintptr_t owner; /* Any thread may peek at it. */
    cei_source_table sources;
    /* Counts releases. While it stands at `epoch`, what was found to be owned still is. */
    const uint64_t *live_epoch;
    uint64_t epoch;
    bool interpolates;
} cei_pass_head;

/* The open batch, which follows that. */
typedef struct cei_batch_head {
    uint64_t stamp; /* A new one makes sprites take the long way again. */
    unsigned char *cursor;
    size_t room;
    uint32_t features, stride;
} cei_batch_head;

/* A ce_quad while it is in registers. */
typedef struct cei_quad_values {
    ce_vec2 position, size;
    uint64_t source;
    ce_color tint;
    uint32_t bits;
} cei_quad_values;

typedef struct cei_quad_movement {
    ce_quad_motion motion;
    ce_quad_stretch stretch;
} cei_quad_movement;

/* Keeps a sprite to be sorted by `foot`, or returns false. `movement` is NULL if it is still. */
bool cei_sprite_stage(ce_pass *pass, const cei_source *from, const cei_quad_values *quad,
                      const cei_quad_movement *movement, uint32_t features, ce_vec2 foot);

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
CEI_QUICK bool cei_cut_find(const cei_source *from, const ce_sprite *sprite, cei_cut *cut) {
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
    uint32_t tint = 0;
    memcpy(&tint, &sprite->tint, sizeof tint);
    return (tint | cei_bits_of(sprite->origin.x) | cei_bits_of(sprite->origin.y)) == 0;
}

/* `angle` is below 2^32. */
CEI_QUICK uint32_t cei_angle_bits(float angle) {
    const float steps_in_a_radian = (1 << 24) / (2 * CE_PI);
#ifdef __wasm__
    /* There a conversion checks its range. This sum has the whole number in its low bits. */
    const double sum = (double)(angle * steps_in_a_radian) + 6755399441055744.0;
    uint64_t bits = 0;
    memcpy(&bits, &sum, sizeof bits);
    return (uint32_t)bits << CE_QUAD_ANGLE_SHIFT;
#else
    return (uint32_t)(int64_t)(angle * steps_in_a_radian) << CE_QUAD_ANGLE_SHIFT;
#endif
}

CEI_QUICK void cei_quad_of_sprite(cei_quad_values *quad, const ce_sprite *sprite, ce_vec2 position,
                                  cei_cut cut) {
    if (CEI_RARELY(sprite->flip_x || sprite->flip_y)) {
        const uint64_t opposite = cut.edges << 32 | cut.edges >> 32;
        const int across = -(int)sprite->flip_x, down = -(int)sprite->flip_y;
        cut.edges ^= (cut.edges ^ opposite) & cei_edges_of(across, down, across, down);
    }
    quad->position = position;
    quad->size = cut.size;
    quad->source = cut.edges;
    quad->tint = sprite->tint;
    quad->bits = cei_angle_bits(sprite->rotation);
}

/* Both of these return false if the pose is not finite or the rotation is 2^32 or more. */

/* A still quad has no pivot: its centre is worked out here. */
CEI_QUICK bool cei_quad_still(cei_quad_values *quad, const ce_sprite *sprite, cei_cut cut) {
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
    cei_quad_of_sprite(quad, sprite, center, cut);
    return true;
}

/* It fills `movement` too, and adds to `features` those that it needs. */
CEI_QUICK bool cei_quad_posed(cei_quad_values *quad, cei_quad_movement *movement,
                              uint32_t *features, const ce_sprite *sprite, cei_cut cut,
                              bool interpolates) {
    const ce_vec2 middle = {0.5f, 0.5f};
    const cei_quad_movement none = {{{0, 0}, 0}, {{0, 0}, {0, 0}}};
    *movement = none;
    if (!cei_sprite_has_moved(sprite) || !interpolates) return cei_quad_still(quad, sprite, cut);
    const ce_vec2 back = ce_vec2_subtract(sprite->previous.position, sprite->position);
    float turn = sprite->previous.rotation - sprite->rotation;
    if (CEI_RARELY(!cei_is_below(turn, 1)))
        turn = ce_angle_difference(sprite->rotation, sprite->previous.rotation);
    movement->motion.back_position = back;
    movement->motion.back_rotation = turn;
    *features |= CE_HAS_MOTION;
    if (CEI_RARELY(!cei_is_below(back.x + back.y + turn, 128))) return false;
    if (!cei_vec2_differ(sprite->previous.scale, sprite->scale) &&
        (!cei_vec2_differ(sprite->origin, middle) ||
         !(cei_bits_of(sprite->rotation) | cei_bits_of(turn))))
        return cei_quad_still(quad, sprite, cut);

    ce_quad_stretch *stretch = &movement->stretch;
    stretch->back_size =
        cei_vec2_times(cut.size, ce_vec2_subtract(sprite->previous.scale, sprite->scale));
    stretch->pivot = ce_vec2_subtract(sprite->origin, middle);
    *features |= CE_HAS_STRETCH;
    cut.size = cei_vec2_times(cut.size, sprite->scale);
    const ce_vec2 sum = ce_vec2_add(ce_vec2_add(stretch->back_size, stretch->pivot),
                                    ce_vec2_add(cut.size, sprite->position));
    if (CEI_RARELY(!cei_is_below(sum.x + sum.y, 128) || !cei_is_below(sprite->rotation, 32)))
        return false;
    cei_quad_of_sprite(quad, sprite, sprite->position, cut);
    return true;
}

CEI_QUICK uint32_t cei_quad_stride(uint32_t features) {
    return (uint32_t)(sizeof(ce_quad) + (features & CE_HAS_MOTION ? sizeof(ce_quad_motion) : 0) +
                      (features & CE_HAS_STRETCH ? sizeof(ce_quad_stretch) : 0) +
                      (features & CE_HAS_STYLES ? sizeof(ce_quad_style) : 0));
}

/* These three write one member at a time, so that none has to be put together in memory first. */

/* Writes as much of it as records with these features have, and returns what comes next. */
CEI_QUICK unsigned char *cei_movement_store(unsigned char *to, const cei_quad_movement *movement,
                                            uint32_t features) {
    if (!(features & CE_HAS_MOTION)) return to;
    ce_quad_motion *motion = (ce_quad_motion *)(void *)to;
    motion->back_position = movement->motion.back_position;
    motion->back_rotation = movement->motion.back_rotation;
    if (!(features & CE_HAS_STRETCH)) return to + sizeof *motion;
    ce_quad_stretch *stretch = (ce_quad_stretch *)(void *)(motion + 1);
    stretch->back_size = movement->stretch.back_size;
    stretch->pivot = movement->stretch.pivot;
    return to + sizeof *movement;
}

CEI_QUICK unsigned char *cei_style_store(unsigned char *to, uint32_t place, uint32_t values,
                                         uint32_t accent) {
    ce_quad_style *style = (ce_quad_style *)(void *)to;
    style->place = place;
    style->values = values;
    style->accent = accent;
    return to + sizeof *style;
}

/* Writes the quad with what its batch adds to the bits and to the edges. */
CEI_QUICK void cei_quad_store(unsigned char *to, const cei_quad_values *quad, uint32_t bits,
                              uint64_t shift) {
    ce_quad *record = (ce_quad *)(void *)to;
    const uint64_t source = quad->source + shift;
    record->position.x = quad->position.x;
    record->position.y = quad->position.y;
    record->size.x = quad->size.x;
    record->size.y = quad->size.y;
    memcpy(record->source, &source, sizeof source);
    record->tint = quad->tint;
    record->bits = quad->bits | bits;
}

CEI_QUICK cei_batch_head *cei_batch_of(cei_pass_head *pass) {
    return (cei_batch_head *)(void *)(pass + 1);
}

/* Whether the sprite is a plain one whose handles have passed every check for the open batch. If so
 * it gives the cut. */
CEI_QUICK bool cei_sprite_is_checked(cei_pass_head *pass, const cei_source *from, uint32_t variant,
                                     const ce_sprite *sprite, cei_cut *cut) {
    cei_batch_head *batch = cei_batch_of(pass);
    if (CEI_RARELY(from->texture != sprite->texture.id) ||
        CEI_RARELY(from->stamp != batch->stamp) || CEI_RARELY(from->sheet != sprite->sheet.id) ||
        CEI_RARELY(CEI_PEEK(uint64_t, pass->live_epoch) != pass->epoch) ||
        CEI_RARELY(from->material != sprite->material.id) || CEI_RARELY(from->variant != variant) ||
        CEI_RARELY(sprite->blend != CE_BLEND_ALPHA || sprite->flash.a != 0) ||
        CEI_RARELY(!cei_cut_find(from, sprite, cut)))
        return false;
    if (cut->edges != from->first_cell.edges) batch->features |= CE_HAS_CUTS;
    return true;
}

/* That place may lie outside the array, so it is not found by adding to a pointer. */
CEI_QUICK void cei_prefetch_past(const void *address, size_t bytes) {
    CEI_PREFETCH((const void *)((uintptr_t)address + bytes)); // NOLINT(performance-no-int-to-ptr)
}

CEI_QUICK bool cei_batch_advance(cei_batch_head *batch, size_t size) {
    cei_prefetch_past(batch->cursor, 1024);
    batch->cursor += size;
    batch->room -= size;
    return true;
}

/* For a batch whose records are longer than a quad. `value` is NULL unless they have a style. */
CEI_QUICK bool cei_sprite_join_wide(cei_pass_head *pass, const cei_source *from,
                                    const ce_sprite *sprite, cei_cut cut, const float *value) {
    cei_batch_head *batch = cei_batch_of(pass);
    const uint32_t features = batch->features;
    cei_quad_values quad;
    cei_quad_movement movement;
    uint32_t needed = 0;
    if (CEI_RARELY(!cei_quad_posed(&quad, &movement, &needed, sprite, cut, pass->interpolates)))
        return false;
    if (!value && (features & CEI_STAGES)) {
        const cei_quad_values kept = quad;
        const cei_quad_movement kept_movement = movement;
        const ce_vec2 foot = {sprite->position.x, sprite->position.y};
        return cei_sprite_stage((ce_pass *)(void *)pass, from, &kept,
                                needed ? &kept_movement : NULL, needed | (features & CE_HAS_CUTS),
                                foot);
    }
    if (CEI_RARELY((needed & ~features) || batch->room < batch->stride)) return false;
    unsigned char *cursor = batch->cursor;
    cei_batch_advance(batch, batch->stride);
    cei_quad_store(cursor, &quad, from->bits, from->shift);
    cursor = cei_movement_store(cursor + sizeof(ce_quad), &movement, features);
    if (value) cei_style_store(cursor, from->place, from->values, cei_bits_of(*value));
    return true;
}

/* Adds the sprite to the open batch, or returns false. */
CEI_QUICK bool cei_sprite_join(cei_pass_head *pass, const cei_source *from,
                               const ce_sprite *sprite) {
    cei_batch_head *batch = cei_batch_of(pass);
    cei_cut cut;
    if (!cei_sprite_is_checked(pass, from, 0, sprite, &cut)) return false;
    if (batch->features & (CE_HAS_MOTION | CEI_STAGES))
        return cei_sprite_join_wide(pass, from, sprite, cut, NULL);
    cei_quad_values quad;
    if (CEI_RARELY(batch->room < sizeof(ce_quad) ||
                   (cei_sprite_has_moved(sprite) && pass->interpolates) ||
                   !cei_quad_still(&quad, sprite, cut)))
        return false;
    cei_quad_store(batch->cursor, &quad, from->bits, from->shift);
    return cei_batch_advance(batch, sizeof(ce_quad));
}

/* The same for a sprite that gives one float. A name that is a literal takes one comparison. */
CEI_QUICK bool cei_sprite_join_with(cei_pass_head *pass, const cei_source *from,
                                    const ce_sprite *sprite, const ce_parameter *given) {
    if (CEI_RARELY(!given->name || given->type != CE_PARAMETER_FLOAT || given->required ||
                   given->has_sampler || given->length))
        return false;
    const size_t size = strlen(given->name) + 1;
    cei_cut cut;
    return !CEI_RARELY(size > sizeof from->name || memcmp(given->name, from->name, size) != 0) &&
           cei_sprite_is_checked(pass, from, CEI_VARIANT_PARTIAL, sprite, &cut) &&
           cei_sprite_join_wide(pass, from, sprite, cut, &given->floats[0]);
}

/* Where an entry is, unless another took that place first. Handles come in runs, so the factors
 * move each material's run, and each variant's, well away from the others. */
CEI_QUICK size_t cei_source_home(const cei_source_table *table, uint64_t picture, uint64_t material,
                                 uint32_t variant) {
    return (size_t)(picture + material * 0x9E37 + (uint64_t)variant * 0x79B9) & table->mask;
}

CEI_QUICK const cei_source *cei_sprite_likely_source(const cei_pass_head *pass,
                                                     const ce_sprite *sprite, uint32_t variant) {
    return &pass->sources.entries[cei_source_home(
        &pass->sources, sprite->texture.id | sprite->sheet.id, sprite->material.id, variant)];
}

#ifdef CEI_INLINE_SPRITES

/* Only a copy goes the long way, or the game's own sprite would have to be in memory. */
CEI_QUICK ce_result cei_draw_sprite_inline(ce_pass *pass, const ce_sprite *sprite) {
    if (CEI_RARELY(!sprite)) return ce_draw_sprite(pass, NULL);
    cei_pass_head *head = (cei_pass_head *)(void *)pass;
    /* The long way warns of it. Where the compiler cannot tell, no time is spent on finding out. */
    const bool blank = cei_sprite_is_blank(sprite);
    if (CEI_RARELY((__builtin_constant_p(blank) && blank) || !head ||
                   CEI_PEEK(uintptr_t, &head->owner) != cei_sprite_thread() ||
                   !cei_sprite_join(head, cei_sprite_likely_source(head, sprite, 0), sprite))) {
        const ce_sprite copy = *sprite;
        return ce_draw_sprite(pass, &copy);
    }
    return CE_OK;
}

CEI_QUICK ce_result cei_draw_sprite_with_inline(ce_pass *pass, const ce_sprite *sprite,
                                                const ce_parameter *parameters, size_t count) {
    if (!__builtin_constant_p(count) || count != 1 || CEI_RARELY(!sprite || !parameters))
        return ce_draw_sprite_with(pass, sprite, parameters, count);
    cei_pass_head *head = (cei_pass_head *)(void *)pass;
    if (CEI_RARELY(
            !head || CEI_PEEK(uintptr_t, &head->owner) != cei_sprite_thread() ||
            !cei_sprite_join_with(head, cei_sprite_likely_source(head, sprite, CEI_VARIANT_PARTIAL),
                                  sprite, parameters))) {
        const ce_sprite copy = *sprite;
        const ce_parameter given = *parameters;
        return ce_draw_sprite_with(pass, &copy, &given, 1);
    }
    return CE_OK;
}

CEI_QUICK ce_parameter cei_parameter_float_inline(const char *name, float value) {
    const ce_parameter parameter = {name,    CE_PARAMETER_FLOAT,
                                    false,   false,
                                    {value}, 0,
                                    {0},     {CE_FILTER_NEAREST, CE_WRAP_CLAMP},
                                    0,       NULL};
    return parameter;
}

#define ce_draw_sprite(...) cei_draw_sprite_inline(__VA_ARGS__)
#define ce_draw_sprite_with(...) cei_draw_sprite_with_inline(__VA_ARGS__)
#define ce_parameter_float(...) cei_parameter_float_inline(__VA_ARGS__)

#endif

CE_EXTERN_C_END

#endif
