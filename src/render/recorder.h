/* What one thread keeps while it draws into a frame: its pins, and values that draws point to. */
#ifndef CEI_RENDER_RECORDER_H
#define CEI_RENDER_RECORDER_H

#include <ce/sprite_inline.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/hash_table.h"
#include "base/memory.h"
#include "render/frame_memory.h"
#include "resource/texture.h"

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
    uint64_t handle;
    cei_resource *entry;
    union {
        /* Of a material's generation: how it resolved in the pass that has this stamp. */
        struct {
            const struct cei_shading *shading;
            uint64_t shading_stamp;
        };
        cei_version version; /* Of a proxy: pinned, and the same for the whole frame. */
    };
} cei_pin;

/* Fills one span of rows after another. */
typedef struct cei_row_writer {
    ce_row_span *span;
    ce_row *rows;
    uint32_t capacity;
} cei_row_writer;

typedef struct cei_recorder {
    cei_table *table;
    cei_problems *problems;
    cei_frame_memory *memory;
    cei_hash_table pins;
    cei_arena arena;
    cei_row_writer rows, places;
    CE_ARRAY(uint64_t) scratch; /* For the length of one draw. */
    uint64_t skipped;
    bool moves; /* Something has a previous pose that differs. */
    cei_error failure;
} cei_recorder;

/* `recorder` is zeroed. It borrows the rest. */
void cei_recorder_init(cei_recorder *recorder, cei_resources *resources, cei_frame_memory *memory);

/* Drops its pins and its values, and keeps their capacity. */
void cei_recorder_reset(cei_recorder *recorder);

/* Frees its memory, and unpins nothing. */
void cei_recorder_trim(cei_recorder *recorder);

/* The pin that has the handle, or NULL. */
static inline cei_pin *cei_recorder_find(const cei_recorder *recorder, uint64_t handle) {
    return cei_hash_find(&recorder->pins, handle, NULL);
}

/* The pin of a resource or a proxy that the game still owns, which it takes if it has not. Valid
 * until the next call of this or cei_recorder_follow(). */
ce_result cei_recorder_pin(cei_recorder *recorder, const cei_resource_type *type, uint64_t handle,
                           cei_pin **pin);

/* What a pinned entry stands for in this frame, or CEI_SKIP if that is nothing. The game need not
 * own it any more. */
ce_result cei_recorder_follow(cei_recorder *recorder, cei_resource *entry, cei_version *version);

/* Both together, for a texture. It does not note that the texture is read. */
ce_result cei_recorder_pin_texture(cei_recorder *recorder, ce_texture handle,
                                   cei_texture **texture);

/* Memory that lasts as long as the frame, or NULL if there is none. */
static inline void *cei_recorder_take(cei_recorder *recorder, size_t size) {
    return cei_arena_take(&recorder->arena, recorder->table->allocator, size);
}

ce_result cei_recorder_add_span(cei_recorder *recorder, cei_row_writer *writer);

/* Room for up to 16 rows in a row, with the number of the first. `writer` is one of its own. */
static inline ce_result cei_recorder_take_rows(cei_recorder *recorder, cei_row_writer *writer,
                                               uint32_t count, uint32_t *number, void **rows) {
    if (!writer->span || writer->capacity - writer->span->count < count)
        CE_TRY(cei_recorder_add_span(recorder, writer));
    *number = writer->span->first + writer->span->count;
    *rows = writer->rows + writer->span->count;
    writer->span->count += count;
    return CE_OK;
}

/* A copy that lasts as long as the frame, or NULL if there is no memory. */
void *cei_recorder_keep(cei_recorder *recorder, const void *value, size_t size);

/* Keeps `result` and the thread's message if it is the first failure, and returns it. */
ce_result cei_recorder_latch(cei_recorder *recorder, ce_result result);

#endif
