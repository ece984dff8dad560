/* What one thread keeps while it draws into a frame: its pins, and values that draws point to. */
#ifndef CEI_RENDER_RECORDER_H
#define CEI_RENDER_RECORDER_H

#include "base/arena.h"
#include "base/error.h"
#include "base/memory.h"
#include "resource/table.h"

/* Part of a texture: its four edges as in ce_sprite_record::source, and its size in the world. */
typedef struct cei_cut {
    uint64_t edges;
    ce_vec2 size;
} cei_cut;

/* All that a sprite needs of its texture or sheet, so that drawing one touches nothing else. */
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

typedef struct cei_pin {
    uint64_t handle; /* Zero where there is none. */
    cei_sprite_source source;
    cei_resource *entry;
    /* Of a material's generation: how it resolved in the pass that has this stamp. */
    const struct cei_look *look;
    uint64_t look_stamp;
} cei_pin;

typedef struct cei_recorder {
    cei_table *table;
    /* By the low bits of the handle, and on from there. At most half are in use. */
    cei_pin *pins;
    size_t pin_mask, pin_count;
    uint64_t stamps; /* How many it has given out. */
    cei_arena arena;
    CE_ARRAY(uint64_t) scratch; /* For the length of one draw. */
    uint64_t skipped;
    bool moves; /* Something has a previous pose that differs. */
    cei_error failure;
} cei_recorder;

/* `recorder` is zeroed, or was made ready before. */
ce_result cei_recorder_ready(cei_recorder *recorder, cei_table *table);

/* Drops its pins and its values, and keeps their capacity. */
void cei_recorder_reset(cei_recorder *recorder);

/* Frees its memory, and unpins nothing. */
void cei_recorder_trim(cei_recorder *recorder, const ce_allocator *allocator);

/* The pin that has the handle, or else the free place for it. */
static inline cei_pin *cei_recorder_place(const cei_recorder *recorder, uint64_t handle) {
    size_t i = handle & recorder->pin_mask;
    /* Handles come in runs, which an odd stride that differs between them leaves quickly. */
    while (recorder->pins[i].handle != handle && recorder->pins[i].handle)
        i = (i + ((size_t)(handle * UINT64_C(0x9E3779B97F4A7C15) >> 40) | 1)) & recorder->pin_mask;
    return &recorder->pins[i];
}

/* The pin of a resource that the game still owns, which it takes if it has not. Valid until the
 * next call. */
ce_result cei_recorder_pin(cei_recorder *recorder, const cei_resource_type *type, uint64_t handle,
                           cei_pin **pin);

/* A copy that lasts as long as the frame, or NULL if there is no memory. */
void *cei_recorder_keep(cei_recorder *recorder, const void *value, size_t size);

/* Keeps `result` and the thread's message if it is the first failure, and returns it. */
ce_result cei_recorder_latch(cei_recorder *recorder, ce_result result);

#endif
