#ifndef TEST_LANTERN_ROUTES_H
#define TEST_LANTERN_ROUTES_H

#include "player.h"

/* From the title with no save, wins every level as "Nùr", and quits. Gives the hash of each level's
 * physics at its end. */
void play_to_the_end(uint64_t hashes[LEVEL_COUNT]);

#endif
