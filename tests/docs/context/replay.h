#include "common.h"

typedef struct game {
    ce_task loading;
    ce_result level_result;
} game;

extern const char *path;
extern const void *data;
extern size_t size;
extern struct { ce_vec2 position; } player;
