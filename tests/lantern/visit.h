#ifndef TEST_LANTERN_VISIT_H
#define TEST_LANTERN_VISIT_H

#include "player.h"

/* Starts the real `program` on the desktop, with the scratch folder `saves`, and waits for its
 * title. The save must be in English. */
void visit_begin(const char *program, const char *saves);

/* Has it store its progress and controls again, with the music one step louder and L as the first
 * key for a dash, and quit. */
void visit_options(void);

/* The folder holds `before` and those two changes. Leaves the first level running. */
void assert_visited(const char *saves, const struct progress *before);

#endif
