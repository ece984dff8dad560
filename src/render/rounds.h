/* The clock by which text's caches age. It stands still while a frame is written. Any thread. */
#ifndef CEI_RENDER_ROUNDS_H
#define CEI_RENDER_ROUNDS_H

#include <ce/thread.h>

#include <stdatomic.h>

typedef struct cei_rounds {
    _Atomic uint64_t now;
    ce_mutex mutex; /* Guards the rest. */
    bool writing;
    size_t paintings; /* In this round. */
} cei_rounds;

/* `rounds` is zeroed. */
void cei_rounds_init(cei_rounds *rounds);
void cei_rounds_deinit(cei_rounds *rounds);

/* Brackets the writing of a frame, which is a round of its own. */
void cei_rounds_set_writing(cei_rounds *rounds, bool writing);

void cei_rounds_note_painting(cei_rounds *rounds);

#endif
