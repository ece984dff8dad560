#include "common.h"

extern struct world *world;

void find_paths(struct world *in);
