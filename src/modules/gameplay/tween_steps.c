/* The functions that fill in a ce_tween_step. */
#include <ce/gameplay/tween.h>

static ce_tween_step held(ce_tween_kind kind, ce_tween_value from, ce_tween_value to,
                          double seconds, ce_ease ease) {
    return (ce_tween_step){kind,         .seconds = seconds, .ease = ease,
                           .from = from, .to = to,           .has_from = true};
}

ce_tween_step ce_tween_float(float from, float to, double seconds, ce_ease ease) {
    return held(CE_TWEEN_FLOAT, (ce_tween_value){.number = from}, (ce_tween_value){.number = to},
                seconds, ease);
}

ce_tween_step ce_tween_vec2(ce_vec2 from, ce_vec2 to, double seconds, ce_ease ease) {
    return held(CE_TWEEN_VEC2, (ce_tween_value){.vector = from}, (ce_tween_value){.vector = to},
                seconds, ease);
}

ce_tween_step ce_tween_color(ce_color from, ce_color to, double seconds, ce_ease ease) {
    return held(CE_TWEEN_COLOR, (ce_tween_value){.color = from}, (ce_tween_value){.color = to},
                seconds, ease);
}

ce_tween_step ce_tween_position(ce_node node, ce_vec2 to, double seconds, ce_ease ease) {
    return (ce_tween_step){CE_TWEEN_POSITION, node, seconds, ease, .to.vector = to};
}

ce_tween_step ce_tween_rotation(ce_node node, float to, double seconds, ce_ease ease) {
    return (ce_tween_step){CE_TWEEN_ROTATION, node, seconds, ease, .to.number = to};
}

ce_tween_step ce_tween_scale(ce_node node, ce_vec2 to, double seconds, ce_ease ease) {
    return (ce_tween_step){CE_TWEEN_SCALE, node, seconds, ease, .to.vector = to};
}

ce_tween_step ce_tween_tint(ce_node node, ce_color to, double seconds, ce_ease ease) {
    return (ce_tween_step){CE_TWEEN_TINT, node, seconds, ease, .to.color = to};
}

ce_tween_step ce_tween_wait(double seconds) {
    return (ce_tween_step){.seconds = seconds};
}

ce_tween_step ce_tween_send(int event) {
    return (ce_tween_step){.event = event};
}

ce_tween_step ce_tween_together(ce_tween_step step) {
    step.together = true;
    return step;
}

ce_tween_step ce_tween_relative(ce_tween_step step) {
    step.relative = true;
    return step;
}
