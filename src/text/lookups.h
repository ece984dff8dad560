/* Tells whether HarfBuzz's unsafe-to-concat flags can be trusted for a font. */
#ifndef CEI_TEXT_LOOKUPS_H
#define CEI_TEXT_LOOKUPS_H

#include "text/face.h"

struct hb_segment_properties_t;

/* True if, in text of this script and language, HarfBuzz flags every place where it looked from one
 * cluster to another. It does not for Apple's state machines, for random alternates, or for a
 * chained rule that fails partway through an input of several glyphs. */
bool cei_lookups_are_all_flagged(const cei_face *face,
                                 const struct hb_segment_properties_t *properties);

#endif
