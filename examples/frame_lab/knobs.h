/* A column of sliders for the keyboard and the mouse. */
#ifndef FRAME_LAB_KNOBS_H
#define FRAME_LAB_KNOBS_H

#include <ce/ce.h>

typedef struct knob {
    const char *name;
    const char *unit; /* NULL for a switch, which is 0 or 1. */
    int64_t value, min, max, step;
} knob;

typedef struct knobs {
    knob items[5];
    int count, selected;
    bool dragging; /* The selected one. */
} knobs;

/* `pointer` is where it was at the event, in the units of `area`. */
void knobs_handle(knobs *k, ce_rect area, const ce_event *event, ce_vec2 pointer);

void knobs_draw(const knobs *k, ce_pass *pass, ce_rect area, uint32_t accent);

bool area_contains(ce_rect area, ce_vec2 point);

#endif
