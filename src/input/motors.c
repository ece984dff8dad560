#include "input/motors.h"

#include "input/state.h"

#include <string.h>

static void run(cei_motor *motor, float heavy, float light, int64_t duration_ns) {
    const bool runs = duration_ns > 0;
    motor->changed |= runs || motor->duration_ns > 0;
    motor->heavy = runs ? heavy : 0;
    motor->light = runs ? light : 0;
    motor->duration_ns = duration_ns;
}

void cei_motors_follow(cei_motors *motors, const ce_input *input) {
    ce_mutex_lock(&motors->mutex);
    for (int i = 0; i < CE_PLAYER_LIMIT; i++) {
        const cei_pad *pad = &input->pads[i];
        cei_motor *motor = &motors->seats[i];
        if (!pad->plugged || pad->device != motor->device)
            *motor = (cei_motor){.device = pad->device};
        motor->player = pad->plugged && !input->window_unfocused ? pad->player : 0;
        if (!motor->player) run(motor, 0, 0, 0);
    }
    ce_mutex_unlock(&motors->mutex);
}

void cei_motors_run(cei_motors *motors, int player, float heavy, float light, int64_t duration_ns) {
    ce_mutex_lock(&motors->mutex);
    for (cei_motor *motor = motors->seats; motor < motors->seats + CE_PLAYER_LIMIT; motor++) {
        if (motor->player && (player == CE_PLAYER_ANY || player == motor->player))
            run(motor, heavy, light, duration_ns);
    }
    ce_mutex_unlock(&motors->mutex);
}

void cei_motors_send(cei_motors *motors, const ce_input_source *source) {
    if (!source->vtable || !source->vtable->rumble) return;
    cei_motor seats[CE_PLAYER_LIMIT];
    ce_mutex_lock(&motors->mutex);
    memcpy(seats, motors->seats, sizeof seats);
    for (int i = 0; i < CE_PLAYER_LIMIT; i++) motors->seats[i].changed = false;
    ce_mutex_unlock(&motors->mutex);
    for (const cei_motor *motor = seats; motor < seats + CE_PLAYER_LIMIT; motor++) {
        if (motor->changed)
            source->vtable->rumble(source->self, motor->device, motor->heavy, motor->light,
                                   motor->duration_ns);
    }
}
