/* What one thread keeps while it draws into a frame: its pins, and values that draws point to. */
#ifndef CEI_RENDER_RECORDER_H
#define CEI_RENDER_RECORDER_H

#include <ce/sprite.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/memory.h"
#include "resource/proxy.h"

/* Not a failure: the draw needs something that is not there yet. cei_pass_latch() counts it. */
#define CEI_SKIP ((ce_result)(CE_HELP_SHOWN + 1))

/* A CE_ERROR_ARGUMENT that a computed value can cause, unlike a NULL pointer. cei_pass_latch()
 * skips the draw and reports it. */
#define CEI_BAD_VALUE ((ce_result)(CE_HELP_SHOWN + 2))

/* For the result of a check that looks at computed values only. */
static inline ce_result cei_blame_value(ce_result result) {
    return result == CE_ERROR_ARGUMENT ? CEI_BAD_VALUE : result;
}

typedef struct cei_pin {
    cei_sprite_source source;
    uint64_t handle; /* Zero where there is none. */
    cei_resource *entry;
    union {
        /* Of a material's generation: how it resolved in the pass that has this stamp. */
        struct {
            const struct cei_look *look;
            uint64_t look_stamp;
        };
        cei_version version; /* Of a proxy: pinned, and the same for the whole frame. */
    };
} cei_pin;

_Static_assert(sizeof(cei_pin) == CEI_PIN_SIZE, "the inline call steps by it");

typedef struct cei_recorder {
    cei_table *table;
    cei_pin_table pins; /* At most half are in use. */
    size_t pin_count;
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
    cei_pin *pins = recorder->pins.pins;
    size_t i = handle & recorder->pins.mask;
    /* Handles come in runs, which an odd stride that differs between them leaves quickly. */
    while (pins[i].handle != handle && pins[i].handle)
        i = (i + ((size_t)(handle * UINT64_C(0x9E3779B97F4A7C15) >> 40) | 1)) & recorder->pins.mask;
    return &pins[i];
}

/* The pin of a resource or a proxy that the game still owns, which it takes if it has not. Valid
 * until the next call of this or cei_recorder_follow(). */
ce_result cei_recorder_pin(cei_recorder *recorder, const cei_resource_type *type, uint64_t handle,
                           cei_pin **pin);

/* What a pinned entry stands for in this frame, or CEI_SKIP if that is nothing. The game need not
 * own it any more. */
ce_result cei_recorder_follow(cei_recorder *recorder, cei_resource *entry, cei_version *version);

/* A copy that lasts as long as the frame, or NULL if there is no memory. */
void *cei_recorder_keep(cei_recorder *recorder, const void *value, size_t size);

/* Keeps `result` and the thread's message if it is the first failure, and returns it. */
ce_result cei_recorder_latch(cei_recorder *recorder, ce_result result);

#endif
