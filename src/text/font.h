/* A font file in memory, as shaping sees it. Shaping uses the design's own unhinted metrics, so one
 * layout serves every size. */
#ifndef CEI_TEXT_FONT_H
#define CEI_TEXT_FONT_H

#include <ce/result.h>

struct hb_font_t;

/* Lengths are in ems. */
typedef struct cei_font {
    const unsigned char *bytes;
    size_t size;
    struct hb_font_t *shaper; /* NULL until it is opened. */
    double unit;              /* One step of the positions that `shaper` gives. */
    double ascent;            /* From the top of a line to its baseline. */
    double line_height;
    double space_width;
} cei_font;

/* Opens the font that is compiled into the library. */
ce_result cei_font_open_default(cei_font *font);

/* A zeroed font may be closed. */
void cei_font_close(cei_font *font);

#endif
