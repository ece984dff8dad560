/* Names what holds frames back, from their times. Pure. */
#ifndef CEI_PROFILE_VERDICT_H
#define CEI_PROFILE_VERDICT_H

#include <ce/profile.h>

/* `refresh_ns` is the display's period, or zero while frames are not held to it. `redrew`
 * says that platform found time to draw frames again. */
ce_bottleneck cei_verdict(const ce_spread recent[CE_MEASURE_COUNT], bool concurrent,
                          int64_t refresh_ns, bool redrew);

#endif
