#include "modules/fx/particle_stage.h"

ce_particles *particles;

void stage_begin(rig_desc run, const ce_particles_desc *system) {
    run.context.width = 128;
    run.context.height = 96;
    if (!run.runtime.timing.step_ns) run.runtime.timing.step_ns = 100 * CE_MILLISECOND;
    depot_begin(run, &(ce_assets_desc){.hot_reload = true});
    act(ce_particles_create(rig.context, system, &particles));
}

ce_particle_effect stage_effect(ce_particle_desc part) {
    ce_particle_effect effect;
    act(ce_particles_add_effect(particles, &part, 1, &effect));
    return effect;
}

ce_emitter stage_emitter(ce_particle_effect effect, ce_emit_desc desc) {
    ce_emitter emitter;
    act(ce_emitter_create(particles, effect, &desc, &emitter));
    return emitter;
}

static void paint(ce_frame_writer *frame, void *data) {
    ce_draw_particles(ce_frame_begin_pass(frame, NULL), particles);
}

void stage_show(int steps) {
    for (int i = 0; i < steps; i++) easel_show(paint, NULL);
}

int stage_count_lit(void) {
    int count = 0;
    for (int y = 0; y < rig.picture.height; y++)
        for (int x = 0; x < rig.picture.width; x++) count += !easel_matches(x, y, BLACK, 0);
    return count;
}

ce_vec2 stage_centre_in(ce_region region) {
    double light = 0, sum_x = 0, sum_y = 0;
    for (int y = region.y; y < region.y + region.height; y++) {
        for (int x = region.x; x < region.x + region.width; x++) {
            const double green = easel_pixel(x, y).g;
            light += green;
            sum_x += green * (x + 0.5);
            sum_y += green * (y + 0.5);
        }
    }
    assert_true(light > 0);
    return (ce_vec2){(float)(sum_x / light), (float)(sum_y / light)};
}

ce_vec2 stage_centre(void) {
    return stage_centre_in((ce_region){0, 0, rig.picture.width, rig.picture.height});
}
