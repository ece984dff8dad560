/* A particle system's life, its part in each update, and its snapshots. */
#include "modules/fx/particles/system.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/problems.h"

#include <ce/context.h>
#include <ce/replay.h>
#include <ce/task.h>

#include <limits.h>
#include <math.h>

enum {
    DEFAULT_LIMIT = 1 << 20
};

ce_result cei_particles_check(const ce_particles *particles) {
    CEI_REQUIRE_AS(particles, "the particle system");
    if (ce_is_owner(particles->context, CE_OWNER_SIMULATION) ||
        !ce_context_has_simulation(particles->context))
        return CE_OK;
    return ce_fail(CE_ERROR_THREAD, "only simulation may change or draw particles");
}

ce_result cei_particles_keep(ce_particles *particles, ce_result result) {
    if (!particles || result == CE_OK) return result;
    /* A failed load leaves the null handle, which is no misuse. */
    if (cei_blames_values(result) || result == CE_ERROR_NULL_HANDLE)
        return ce_report_problem(particles->context, result);
    cei_latch_keep(&particles->latch, result);
    return result;
}

static ce_result advance(ce_particles *particles, int64_t delta_ns) {
    CE_TRY(cei_particles_check(particles));
    if (delta_ns < 0) return ce_fail(CE_ERROR_ARGUMENT, "particles cannot go back in time");
    particles->has_advanced = true;
    CE_TRY(cei_particle_effects_follow(particles));
    return cei_particles_step(particles, (double)delta_ns / CE_SECOND);
}

ce_result ce_particles_advance(ce_particles *particles, int64_t delta_ns) {
    return cei_particles_keep(particles, advance(particles, delta_ns));
}

/* A system that the game did not advance by hand takes an empty step, so that playback does not
 * interpolate over the last one again. */
static ce_result end_update(void *self, ce_tick *tick) {
    ce_particles *particles = self;
    const bool by_hand = particles->desc.by_hand;
    if (!by_hand || !particles->has_advanced)
        ce_particles_advance(particles, by_hand ? 0 : tick->delta_ns);
    particles->has_advanced = false;
    return cei_latch_take(&particles->latch);
}

static void destroy_left_over(void *particles) {
    ce_particles_destroy(particles);
}

static ce_result resolve(ce_context *context, const ce_particles_desc *given,
                         ce_particles_desc *desc) {
    *desc = given ? *given : (ce_particles_desc){0};
    if (desc->limit > CE_PARTICLE_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a particle system's `limit` may be at most %d",
                       CE_PARTICLE_LIMIT);
    if (!(desc->snap >= 0 && isfinite(desc->snap)))
        return ce_fail(CE_ERROR_ARGUMENT, "the particle system's `snap`, %g, is not a length",
                       (double)desc->snap);
    if (desc->limit == 0) desc->limit = DEFAULT_LIMIT;
    if (desc->seed == 0) desc->seed = ce_context_get_seed(context);
    return CE_OK;
}

ce_result ce_particles_create(ce_context *context, const ce_particles_desc *desc,
                              ce_particles **particles) {
    CEI_REQUIRE(particles);
    *particles = NULL;
    CEI_REQUIRE(context);
    ce_particles_desc resolved;
    CE_TRY(resolve(context, desc, &resolved));
    if (!ce_is_owner(context, CE_OWNER_SIMULATION))
        return ce_fail(CE_ERROR_THREAD,
                       "only simulation may create a particle system: use init_simulation");
    const ce_allocator *allocator = ce_context_get_allocator(context);
    ce_particles *made = ce_allocate(allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->context = context;
    made->allocator = allocator;
    made->desc = resolved;
    made->clock.random.state = resolved.seed;
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);

    /* It comes last, so that other services can still move emitters and start bursts. */
    const ce_service_desc service = {.name = "particles",
                                     .order = INT_MAX,
                                     .self = made,
                                     .step = end_update,
                                     .after_update = true};
    ce_result result = cei_particle_painter_init(&made->painter, context);
    if (result == CE_OK) result = ce_service_attach(context, &service, &made->service);
    if (result == CE_OK) {
        *particles = made;
    } else {
        ce_particles_destroy(made);
    }
    return result;
}

ce_result ce_particles_destroy(ce_particles *particles) {
    if (!particles) return CE_OK;
    CE_TRY(cei_particles_check(particles));
    const bool is_running = ce_context_has_simulation(particles->context);
    if (is_running) CE_TRY(ce_service_detach(particles->context, particles->service));
    ce_cleanup_remove(&particles->cleanup);
    cei_saved_orphan(&particles->snapshots);
    cei_particle_effects_free(particles, is_running);
    cei_particle_painter_free(&particles->painter, particles->context);
    ce_free(particles->allocator, particles->emitters.items);
    ce_free(particles->allocator, particles->emissions.all.items);
    ce_free(particles->allocator, particles);
    return CE_OK;
}

size_t ce_particles_count(const ce_particles *particles) {
    return particles ? particles->emissions.particles : 0;
}

/* Snapshots. Effects are never removed, so a snapshot needs to hold none. */

typedef struct saved_particles {
    cei_saved saved;
    cei_particle_clock clock;
    cei_slot_table emitters;
    cei_emissions emissions;
} saved_particles;

static cei_saved **list_of(void *particles) {
    return &((ce_particles *)particles)->snapshots;
}

static ce_result check(void *particles) {
    return cei_particles_check(particles);
}

static ce_result save(cei_saved *saved) {
    saved_particles *copy = (saved_particles *)saved;
    const ce_particles *particles = saved->part.self;
    copy->clock = particles->clock;
    copy->emissions.particles = particles->emissions.particles;
    CE_TRY(cei_slot_save(&copy->emitters, &particles->emitters.table, saved->allocator));
    return CEI_COPY(saved->allocator, &copy->emissions.all, &particles->emissions.all);
}

/* The system's arrays never shrink, so they have room for what was saved from them. */
static void restore(cei_saved *saved, const cei_saved_list *all) {
    (void)all;
    const saved_particles *copy = (const saved_particles *)saved;
    ce_particles *particles = saved->part.self;
    particles->clock = copy->clock;
    particles->emissions.particles = copy->emissions.particles;
    cei_slot_restore(&particles->emitters.table, &copy->emitters);
    CEI_COPY(particles->allocator, &particles->emissions.all, &copy->emissions.all);
}

static void release(cei_saved *saved) {
    const saved_particles *copy = (const saved_particles *)saved;
    ce_free(saved->allocator, copy->emitters.items);
    ce_free(saved->allocator, copy->emissions.all.items);
}

ce_snapshot_part ce_snapshot_of_particles(ce_particles *particles) {
    static const cei_snapshot_kind kind = {.noun = "particle system",
                                           .size = sizeof(saved_particles),
                                           .list_of = list_of,
                                           .check = check,
                                           .save = save,
                                           .restore = restore,
                                           .release = release};
    return (ce_snapshot_part){&kind, particles, 0};
}
