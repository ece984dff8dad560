#include "common.h"

#include <ce/assets/save.h>

typedef struct game {
    bool asking, unsaved, loaded;
    ce_saver *saver;
    int state;
} game;

extern void *level;
extern bool chose_to_quit;

static ce_result generate(void *data, ce_context *owner) {
    return CE_OK;
}

static ce_result install(void *data, ce_context *owner) {
    return CE_OK;
}
