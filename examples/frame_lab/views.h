/* The two views. Each has knobs, and draws a caption, a timeline and a table. */
#ifndef FRAME_LAB_VIEWS_H
#define FRAME_LAB_VIEWS_H

#include "chart.h"
#include "knobs.h"

typedef struct layout {
    ce_rect tabs[2], timeline, knobs, table;
    ce_vec2 caption, help;
} layout;

/* The simulated view is a function of its knobs alone. */
enum {
    KNOB_CPU,
    KNOB_GPU,
    KNOB_IN_FLIGHT,
    KNOB_VSYNC,
    KNOB_REFRESH
};

knobs simulated_knobs(void);
void simulated_draw(const knobs *k, ce_pass *pass, const layout *page);

enum {
    KNOB_SIMULATION_LOAD,
    KNOB_GPU_LOAD,
    KNOB_REAL_VSYNC,
    KNOB_FREEZE
};

typedef struct measured {
    knobs knobs;
    int64_t gpu_load;    /* It follows its knob, as far as the GPU can bear. */
    uint64_t gpu_raised; /* When, in frames presented. */
    ce_frame_times frames[24];
    size_t frame_count;
    ce_profile profile;
    int64_t next_sample_ns;
} measured;

knobs measured_knobs(void);

/* Does the simulation's load, and samples the timeline a few times a second. */
ce_result measured_update(measured *m, const ce_tick *tick);

/* Draws the GPU's load, which looks like the empty page. */
void measured_draw_load(const measured *m, ce_frame_writer *frame);
void measured_draw(const measured *m, ce_pass *pass, const layout *page);

#endif
