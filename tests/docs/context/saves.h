#include "common.h"

#include <ce/assets.h>

extern int state;
extern ce_saver *saver;

bool player_wants_the_previous_one(void);
ce_result restore(const void *data, size_t size, uint32_t version);
