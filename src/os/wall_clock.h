#ifndef CEI_OS_WALL_CLOCK_H
#define CEI_OS_WALL_CLOCK_H

#include <stdint.h>

/* Nanoseconds since the start of 1970 in UTC. It jumps when the user sets the clock. */
int64_t cei_wall_clock_now(void);

#endif
