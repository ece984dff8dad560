/* The calls that start bursts and steer emitters. They check their arguments for emit.c. */
#include "base/color.h"
#include "modules/fx/particles/system.h"

/* Below this, nothing that is computed from the values overflows. */
#define MOST 1e12f

static ce_result check_value(const char *name, float value, float least) {
    if (value >= least && value <= MOST) return CE_OK;
    return ce_fail(CE_ERROR_ARGUMENT, "the %s of a burst or an emitter cannot be %g", name,
                   (double)value);
}

static ce_result check_vec2(const char *name, ce_vec2 value) {
    CE_TRY(check_value(name, value.x, -MOST));
    return check_value(name, value.y, -MOST);
}

static ce_result resolve(ce_particles *particles, ce_particle_effect effect,
                         const ce_emit_desc *given, uint32_t *index, ce_emit_desc *desc) {
    CE_TRY(cei_particles_check(particles));
    CE_TRY(cei_particle_effects_find(particles, effect, index));
    *desc = given ? *given : (ce_emit_desc){0};
    CE_TRY(check_vec2("position", desc->position));
    CE_TRY(check_vec2("velocity", desc->velocity));
    CE_TRY(check_value("rotation", desc->rotation, -MOST));
    CE_TRY(check_value("scale", desc->scale, 0));
    CE_TRY(check_value("amount", desc->amount, 0));
    if (desc->scale == 0) desc->scale = 1;
    if (desc->amount == 0) desc->amount = 1;
    if (cei_color_is_zero(desc->tint)) desc->tint = ce_color_hex(0xffffff);
    return cei_particle_effects_follow(particles);
}

ce_result ce_particles_burst_with(ce_particles *particles, ce_particle_effect effect,
                                  const ce_emit_desc *desc) {
    uint32_t index = 0;
    ce_emit_desc resolved;
    ce_result result = resolve(particles, effect, desc, &index, &resolved);
    if (result == CE_OK) result = cei_particles_burst(particles, index, &resolved);
    return cei_particles_keep(particles, result);
}

ce_result ce_particles_burst(ce_particles *particles, ce_particle_effect effect, ce_vec2 position) {
    return ce_particles_burst_with(particles, effect, &(ce_emit_desc){.position = position});
}

static ce_result create_emitter(ce_particles *particles, ce_particle_effect effect,
                                const ce_emit_desc *desc, ce_emitter *emitter) {
    cei_emitter made = {0};
    CE_TRY(resolve(particles, effect, desc, &made.effect, &made.desc));
    CE_TRY(cei_slot_reserve(&particles->emitters.table, particles->allocator, sizeof made));
    made.previous_position = made.desc.position;
    made.previous_rotation = made.desc.rotation;
    made.seed = (uint32_t)ce_random_bits(&particles->clock.random);
    for (size_t i = 0; i < CE_COUNT_OF(made.streams); i++)
        made.streams[i].seed = (uint32_t)ce_random_bits(&particles->clock.random);
    const uint32_t index = cei_slot_add(&particles->emitters.table);
    made.handle = particles->emitters.items[index].handle;
    particles->emitters.items[index] = made;
    if (emitter) emitter->id = made.handle;
    return CE_OK;
}

ce_result ce_emitter_create(ce_particles *particles, ce_particle_effect effect,
                            const ce_emit_desc *desc, ce_emitter *emitter) {
    if (emitter) emitter->id = 0;
    return cei_particles_keep(particles, create_emitter(particles, effect, desc, emitter));
}

/* If the emitter cannot be changed or `checked` is a failure, it returns NULL and sets `result`. */
static cei_emitter *find(ce_particles *particles, ce_emitter emitter, ce_result checked,
                         ce_result *result) {
    ce_result failure = checked != CE_OK ? checked : cei_particles_check(particles);
    cei_emitter *found = NULL;
    if (failure == CE_OK) found = CEI_SLOT_FIND(&particles->emitters, emitter.id);
    if (found && found->is_ending) found = NULL;
    if (failure == CE_OK && !found)
        failure =
            cei_slot_refuse(&particles->emitters.table, emitter.id, "emitter", "particle system");
    *result = cei_particles_keep(particles, failure);
    return found;
}

ce_result ce_emitter_destroy(ce_particles *particles, ce_emitter emitter) {
    ce_result result = CE_OK;
    cei_emitter *found = emitter.id ? find(particles, emitter, CE_OK, &result) : NULL;
    if (found) cei_emitter_end(particles, found);
    return result;
}

ce_result ce_emitter_move(ce_particles *particles, ce_emitter emitter, ce_vec2 position) {
    ce_result result;
    cei_emitter *found = find(particles, emitter, check_vec2("position", position), &result);
    if (found) found->desc.position = position;
    return result;
}

ce_result ce_emitter_teleport(ce_particles *particles, ce_emitter emitter, ce_vec2 position) {
    ce_result result;
    cei_emitter *found = find(particles, emitter, check_vec2("position", position), &result);
    if (found) found->desc.position = found->previous_position = position;
    return result;
}

ce_result ce_emitter_set_rotation(ce_particles *particles, ce_emitter emitter, float rotation) {
    ce_result result;
    cei_emitter *found =
        find(particles, emitter, check_value("rotation", rotation, -MOST), &result);
    if (found) found->desc.rotation = rotation;
    return result;
}

ce_result ce_emitter_set_amount(ce_particles *particles, ce_emitter emitter, float amount) {
    ce_result result;
    cei_emitter *found = find(particles, emitter, check_value("amount", amount, 0), &result);
    if (found) found->desc.amount = amount;
    return result;
}

ce_result ce_particles_clear(ce_particles *particles) {
    CE_TRY(cei_particles_keep(particles, cei_particles_check(particles)));
    for (size_t i = 0; i < particles->emitters.count; i++) {
        if (CEI_SLOT_IS_LIVE(&particles->emitters, i))
            cei_slot_remove(&particles->emitters.table, (uint32_t)i);
    }
    particles->emissions.all.count = particles->emissions.particles = 0;
    return CE_OK;
}
