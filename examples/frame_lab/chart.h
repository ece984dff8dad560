/* What both views draw with: labels, boxes and a timeline of lanes. */
#ifndef FRAME_LAB_CHART_H
#define FRAME_LAB_CHART_H

#include <ce/ce.h>

enum {
    COLOR_PAGE = 0x14161f,
    COLOR_PANEL = 0x1e2230,
    COLOR_LINE = 0x394058,
    COLOR_DIM = 0x98a1bd,
    COLOR_TEXT = 0xeef1fa,
    COLOR_SIMULATED = 0xffc857,
    COLOR_MEASURED = 0x5fe0a0
};

/* Where a label's x is. */
#define LEFT 0.0f
#define MIDDLE 0.5f
#define RIGHT 1.0f

/* One line of text, whose middle is at the y. */
void draw_label(ce_pass *pass, ce_vec2 at, float side, uint32_t color, const char *format, ...)
    CE_PRINTF(5, 6);

void draw_box(ce_pass *pass, ce_rect area, uint32_t color);

/* Three lanes of work, and one for the age of each frame's input. */
enum {
    CHART_LANES = 4
};

typedef struct chart {
    ce_pass *pass;
    ce_rect plot;
    int64_t start_ns, length_ns;
} chart;

typedef enum bar_look {
    BAR_SOLID,
    BAR_DARK,
    BAR_HOLLOW /* Waiting. */
} bar_look;

/* Draws the lanes and an axis that spans at least `time`. Until chart_end(), draws are clipped to
 * the plot. */
chart chart_begin(ce_pass *pass, ce_rect area, const char *const names[CHART_LANES], ce_span time);
void chart_end(const chart *c);

/* A frame has the same colour in every lane. The name is left out if it does not fit. */
void chart_bar(const chart *c, int lane, ce_span time, uint64_t frame, bar_look look,
               const char *name);

/* A line in the last lane, with its length written on it. */
void chart_latency(const chart *c, ce_span time, uint64_t frame);

/* A line down through all lanes. */
void chart_mark(const chart *c, int64_t ns);

#endif
