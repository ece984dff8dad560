/* Turns bursts and running emitters into emissions, and drops the particles that have died. */
#include "modules/fx/particles/system.h"

#include <ce/context.h>

#include <math.h>

/* Particles that died longer ago than this are not drawn, however long the last step was. */
#define LONGEST_INTERPOLATION 1.0
#define SHORTEST_REPEAT 1e-3

enum {
    LONGEST_EMISSION = 1 << 30
};

/* How many of `wanted` more particles are within the limits. */
static uint32_t admit(const ce_particles *particles, double wanted) {
    const cei_emissions *emissions = &particles->emissions;
    const bool is_full = emissions->all.count == CE_PARTICLE_EMISSION_LIMIT;
    const size_t room = is_full ? 0 : particles->desc.limit - emissions->particles;
    if (wanted <= (double)room) return (uint32_t)wanted;
    ce_report_problem(
        particles->context,
        ce_fail(CE_ERROR_LIMIT,
                "a particle system is at its limit of %zu %s, so new ones are left out",
                is_full ? emissions->all.count : particles->desc.limit,
                is_full ? "emissions" : "particles"));
    return (uint32_t)room;
}

/* Adds `count` particles. If the limit leaves fewer, they are spread over the same time and way. */
static ce_result add(ce_particles *particles, cei_emission emission, double count) {
    cei_emissions *emissions = &particles->emissions;
    emission.end = admit(particles, count);
    if (emission.end == 0) return CE_OK;
    const double thinning = count / emission.end;
    emission.interval *= thinning;
    if (!emission.is_local) {
        emission.moved = ce_vec2_scale(emission.moved, (float)thinning);
        emission.turned *= (float)thinning;
    }
    CE_TRY(CE_RESERVE(particles->allocator, &emissions->all, emissions->all.count + 1));
    emissions->all.items[emissions->all.count++] = emission;
    emissions->particles += emission.end;
    return CE_OK;
}

static cei_emission emission_of(uint32_t effect, size_t part, const ce_emit_desc *desc) {
    return (cei_emission){.effect = effect,
                          .part = (uint8_t)part,
                          .tint = desc->tint,
                          .position = desc->position,
                          .rotation = desc->rotation,
                          .velocity = desc->velocity,
                          .scale = desc->scale};
}

static double count_at_once(const ce_particle_desc *part, const ce_emit_desc *desc) {
    return floor((double)part->count * desc->amount + 0.5);
}

ce_result cei_particles_burst(ce_particles *particles, uint32_t index, const ce_emit_desc *desc) {
    const cei_particle_effect *effect = &particles->effects.items[index];
    for (size_t i = 0; i < effect->count; i++) {
        const ce_particle_desc *part = &effect->parts[i].desc;
        if (part->rate > 0 && part->count == 0 && part->duration_seconds == 0)
            ce_report_problem(
                particles->context,
                ce_fail(CE_ERROR_ARGUMENT,
                        "a burst shows nothing of a part that has only a `rate`: give "
                        "it a `count` or a `duration_seconds`, or use an emitter"));
        const uint64_t seeds = ce_random_bits(&particles->clock.random);
        cei_emission emission = emission_of(index, i, desc);
        emission.birth = particles->clock.now + part->delay_seconds;
        emission.seed = (uint32_t)seeds;
        CE_TRY(add(particles, emission, count_at_once(part, desc)));

        const double rate = (double)part->rate * desc->amount;
        if (rate == 0) continue;
        emission.seed = (uint32_t)(seeds >> 32);
        emission.interval = 1 / rate;
        CE_TRY(add(particles, emission, ceilf((float)(rate * part->duration_seconds))));
    }
    return CE_OK;
}

/* Emitters */

static ce_vec2 motion_of(const cei_emitter *emitter) {
    return ce_vec2_subtract(emitter->desc.position, emitter->previous_position);
}

static float turn_of(const cei_emitter *emitter) {
    return ce_angle_difference(emitter->previous_rotation, emitter->desc.rotation);
}

/* What one part of one emitter does in a step. Times are ages of the emitter. */
typedef struct emitter_step {
    cei_emitter *emitter;
    size_t index;
    const ce_particle_desc *part;
    double length, end; /* Of the step. */
    double from, to;    /* When the part emits within it. */
} emitter_step;

/* The emission whose first particle is born at `age`. */
static cei_emission emission_at(const ce_particles *particles, const emitter_step *step, double age,
                                double interval) {
    const cei_emitter *emitter = step->emitter;
    cei_emission emission = emission_of(emitter->effect, step->index, &emitter->desc);
    const double before_end = step->end - age;
    emission.birth = particles->clock.now - before_end;
    emission.interval = interval;
    emission.emitter = emitter->handle;
    emission.is_local = step->part->local;
    emission.moved = motion_of(emitter);
    emission.turned = turn_of(emitter);
    if (emission.is_local) return emission;

    const float back = (float)(before_end / step->length);
    const float each = (float)fmin(interval / step->length, 1);
    const float inherited = (float)(step->part->inherit / step->length);
    emission.velocity = ce_vec2_add(emission.velocity, ce_vec2_scale(emission.moved, inherited));
    emission.position = ce_vec2_subtract(emission.position, ce_vec2_scale(emission.moved, back));
    emission.rotation -= emission.turned * back;
    emission.moved = ce_vec2_scale(emission.moved, each);
    emission.turned *= each;
    return emission;
}

/* Particles that are born before this age are never seen. */
static double oldest_seen(const emitter_step *step) {
    return step->end - step->part->life_seconds.max - LONGEST_INTERPOLATION;
}

static ce_result emit_bursts(ce_particles *particles, const emitter_step *step) {
    const ce_particle_desc *part = step->part;
    const double count = count_at_once(part, &step->emitter->desc);
    if (count == 0) return CE_OK;
    const bool repeats = part->repeat_seconds > 0;
    const double period = repeats ? fmax(part->repeat_seconds, SHORTEST_REPEAT) : 1;
    /* A step ends with the very number that the next begins with, so none is lost or doubled. */
    const double first = ceil((fmax(step->from, oldest_seen(step)) - part->delay_seconds) / period);
    const double end = ceil((step->to - part->delay_seconds) / period);
    const int64_t bursts = (int64_t)((repeats ? end : fmin(end, 1)) - first);
    for (int64_t i = 0; i < bursts; i++) {
        const double number = first + (double)i;
        cei_emission emission =
            emission_at(particles, step, part->delay_seconds + number * period, 0);
        ce_random random = {(uint64_t)number << 35 | (uint64_t)step->index << 32 |
                            step->emitter->seed};
        emission.seed = (uint32_t)ce_random_bits(&random);
        const size_t before = particles->emissions.all.count;
        CE_TRY(add(particles, emission, count));
        if (particles->emissions.all.count == before) break; /* The system is full. */
    }
    return CE_OK;
}

static bool same_vec2(ce_vec2 a, ce_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/* Whether `next` is only more of `last`. So an emitter that stands still has one emission. */
static bool continues(const cei_emission *last, const cei_emission *next) {
    const bool stands_still = same_vec2(last->moved, (ce_vec2){0, 0}) && last->turned == 0 &&
                              same_vec2(next->moved, (ce_vec2){0, 0}) && next->turned == 0 &&
                              same_vec2(last->position, next->position) &&
                              last->rotation == next->rotation;
    return last->is_local == next->is_local && (last->is_local || stands_still) &&
           same_vec2(last->velocity, next->velocity) && last->interval == next->interval &&
           last->seed + last->end == next->seed && last->end < LONGEST_EMISSION &&
           fabs(last->birth + last->end * last->interval - next->birth) < 1e-5;
}

static ce_result emit_at_rate(ce_particles *particles, const emitter_step *step) {
    cei_emitter_stream *stream = &step->emitter->streams[step->index];
    const double rate = (double)step->part->rate * step->emitter->desc.amount;
    if (rate == 0) return CE_OK;
    const double intervals = (step->to - step->from) * rate;
    const double count = fmax(0, ceil(intervals - stream->wait));
    const double start = step->from + stream->wait / rate;
    const double unseen = fmin(count, fmax(0, floor((oldest_seen(step) - start) * rate)));
    cei_emission emission = emission_at(particles, step, start + unseen / rate, 1 / rate);
    emission.seed = stream->seed + (uint32_t)fmod(unseen, 0x1p32);
    stream->seed += (uint32_t)fmod(count, 0x1p32);
    stream->wait = fmax(0, stream->wait + count - intervals);

    cei_emissions *emissions = &particles->emissions;
    const double wanted = count - unseen;
    if (!stream->latest || wanted > (double)(particles->desc.limit - emissions->particles))
        return add(particles, emission, wanted);
    cei_emission *last = &emissions->all.items[stream->latest - 1];
    if (!continues(last, &emission)) return add(particles, emission, wanted);
    last->end += (uint32_t)wanted;
    emissions->particles += (uint32_t)wanted;
    return CE_OK;
}

static ce_result emit_for(ce_particles *particles, cei_emitter *emitter, double seconds) {
    const cei_particle_effect *effect = &particles->effects.items[emitter->effect];
    const double start = emitter->age;
    emitter->age += seconds;
    for (size_t i = 0; i < effect->count; i++) {
        const ce_particle_desc *part = &effect->parts[i].desc;
        emitter_step step = {emitter, i, part, seconds, emitter->age, start, emitter->age};
        step.from = fmax(step.from, part->delay_seconds);
        if (part->duration_seconds > 0)
            step.to = fmin(step.to, (double)part->delay_seconds + part->duration_seconds);
        if (step.from >= step.to) continue;
        CE_TRY(emit_bursts(particles, &step));
        CE_TRY(emit_at_rate(particles, &step));
    }
    return CE_OK;
}

/* A warm start makes the first step long enough for every part to be in full flow. The emitter
 * does not sweep through that time. */
static ce_result run_emitter(ce_particles *particles, cei_emitter *emitter, double seconds) {
    const cei_particle_effect *effect = &particles->effects.items[emitter->effect];
    if (effect->count == 0) return CE_OK;
    double warm_up = 0;
    for (size_t i = 0; emitter->desc.warm_start && i < effect->count; i++) {
        const ce_particle_desc *part = &effect->parts[i].desc;
        warm_up = fmax(warm_up, (double)part->delay_seconds + part->life_seconds.max);
        emitter->previous_position = emitter->desc.position;
        emitter->previous_rotation = emitter->desc.rotation;
    }
    emitter->desc.warm_start = false;
    return emit_for(particles, emitter, seconds + warm_up);
}

/* A local emission moves with its emitter, and stays where it is once that has gone. */
static void follow_emitter(ce_particles *particles, cei_emission *emission, size_t index) {
    cei_emitter *emitter = CEI_SLOT_FIND(&particles->emitters, emission->emitter);
    if (emitter && emission->interval > 0)
        emitter->streams[emission->part].latest = (uint32_t)index + 1;
    if (!emission->is_local) return;
    emission->moved = emitter ? motion_of(emitter) : (ce_vec2){0, 0};
    emission->turned = emitter ? turn_of(emitter) : 0;
    if (!emitter) return;
    emission->position = emitter->desc.position;
    emission->rotation = emitter->desc.rotation;
}

static void drop_dead(ce_particles *particles) {
    cei_emissions *emissions = &particles->emissions;
    const double shown_from =
        particles->clock.now - fmin(particles->clock.last_step, LONGEST_INTERPOLATION);
    size_t kept = 0;
    emissions->particles = 0;
    for (size_t i = 0; i < emissions->all.count; i++) {
        cei_emission *emission = &emissions->all.items[i];
        const cei_particle_part *part = cei_emission_get_part(particles, emission);
        if (!part) continue;
        const uint32_t dead =
            cei_emission_count_born(emission, shown_from - part->desc.life_seconds.max);
        if (dead > emission->first) emission->first = dead;
        if (emission->first == emission->end) continue;
        if (emission->emitter) follow_emitter(particles, emission, kept);
        emissions->particles += emission->end - emission->first;
        if (kept != i) emissions->all.items[kept] = *emission;
        kept++;
    }
    emissions->all.count = kept;
}

void cei_emitter_end(ce_particles *particles, cei_emitter *emitter) {
    emitter->is_ending = true;
    if (same_vec2(emitter->desc.position, emitter->previous_position) && turn_of(emitter) == 0)
        cei_slot_remove(&particles->emitters.table, cei_slot_index(emitter->handle));
}

ce_result cei_particles_step(ce_particles *particles, double seconds) {
    particles->clock.now += seconds;
    particles->clock.last_step = seconds;
    drop_dead(particles);
    ce_result result = CE_OK;
    for (size_t i = 0; i < particles->emitters.count; i++) {
        if (!CEI_SLOT_IS_LIVE(&particles->emitters, i)) continue;
        cei_emitter *emitter = &particles->emitters.items[i];
        if (result == CE_OK) result = run_emitter(particles, emitter, seconds);
        emitter->previous_position = emitter->desc.position;
        emitter->previous_rotation = emitter->desc.rotation;
        for (size_t j = 0; j < CE_PARTICLE_PART_LIMIT; j++) emitter->streams[j].latest = 0;
        if (emitter->is_ending) cei_slot_remove(&particles->emitters.table, (uint32_t)i);
    }
    return result;
}
