#ifndef TEST_ASSETS_DESCRIBE_H
#define TEST_ASSETS_DESCRIBE_H

#include "modules/assets/shelf.h"

/* All that a game can learn of a map, as text to free(), but for its path and the ids that Tiled
 * makes up where they are missing. The map is destroyed. */
char *describe_map(const ce_map *map);

/* Fails with the first line that differs. Frees `text`. */
void assert_same_lines(char *text, const char *expected);

#endif
