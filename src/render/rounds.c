#include "render/rounds.h"

/* While no frames are written, as when minimised, so many paintings count as one. */
enum {
    PAINTINGS_IN_A_ROUND = 16
};

void cei_rounds_init(cei_rounds *rounds) {
    ce_mutex_init(&rounds->mutex);
}

void cei_rounds_deinit(cei_rounds *rounds) {
    ce_mutex_deinit(&rounds->mutex);
}

void cei_rounds_set_writing(cei_rounds *rounds, bool writing) {
    ce_mutex_lock(&rounds->mutex);
    rounds->writing = writing;
    rounds->now += writing;
    rounds->paintings = 0;
    ce_mutex_unlock(&rounds->mutex);
}

void cei_rounds_note_painting(cei_rounds *rounds) {
    ce_mutex_lock(&rounds->mutex);
    if (!rounds->writing && ++rounds->paintings % PAINTINGS_IN_A_ROUND == 0) rounds->now++;
    ce_mutex_unlock(&rounds->mutex);
}
