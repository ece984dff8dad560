#ifndef CEI_BASE_COLOR_H
#define CEI_BASE_COLOR_H

#include <ce/math.h>

/* True of a member that was never set. Of colours that have faded out, it is true of black alone.
 */
static inline bool cei_color_is_zero(ce_color color) {
    return (color.r | color.g | color.b | color.a) == 0;
}

#endif
