#include "world.h"

#include <ce/zone.h>

#include <limits.h>
#include <string.h>

static ce_result settle(const ce_physics_desc *given, ce_physics_desc *desc) {
    *desc = given ? *given : (ce_physics_desc){0};
    if (desc->gravity.x == 0 && desc->gravity.y == 0) desc->gravity.y = 980;
    if (desc->no_gravity) desc->gravity = (ce_vec2){0, 0};
    if (!desc->step_ns) desc->step_ns = (CE_SECOND + 30) / 60;
    if (!desc->iterations) desc->iterations = 20;
    CE_TRY(cei_check_vector(desc->gravity, CE_PHYSICS_SPEED_LIMIT, "the gravity"));
    CE_TRY(cei_check_range((double)desc->step_ns, 1e5, 1e8, "the step in nanoseconds"));
    return cei_check_range(desc->iterations, 1, 1000, "the number of iterations");
}

static ce_result begin_update(void *self, ce_tick *tick) {
    ce_physics *world = self;
    world->steps.frozen = tick->delta_ns == 0;
    cei_physics_note_thread(world);
    world->steps.update_seconds = world->steps.paused ? 0 : (double)tick->delta_ns / CE_SECOND;
    return CE_OK;
}

static ce_result serve(void *self, ce_tick *tick) {
    const ce_zone zone = ce_zone_begin(tick->context, "physics");
    const ce_result result = ce_physics_advance(self, tick->delta_ns);
    ce_zone_end(&zone);
    return result;
}

static ce_result attach(ce_physics *world) {
    const ce_service_desc services[CE_COUNT_OF(world->services)] = {
        {"physics", INT_MIN, world, .step = begin_update},
        {"physics", CE_PHYSICS_ORDER, world, .step = serve, .after_update = true}};
    CE_TRY(ce_service_attach(world->context, &services[0], &world->services[0]));
    const ce_result result = ce_service_attach(world->context, &services[1], &world->services[1]);
    if (result != CE_OK) ce_service_detach(world->context, world->services[0]);
    return result;
}

static ce_result start_parts(ce_physics *world) {
    const ce_allocator *allocator = &world->allocator;
    const double dt = (double)world->desc.step_ns / CE_SECOND;
    world->steps = (cei_steps){world->desc.step_ns, dt, .fraction = 1, .fraction_before = 1,
                               .update_seconds = dt};
    world->space = (cei_space){&world->bodies, &world->terrains, &world->joints, &world->steps};
    world->terrains.allocator = world->contacts.allocator = allocator;
    world->bindings = (cei_bindings){allocator, &world->space, .characters = &world->characters};
    world->ground =
        (cei_ground){&world->terrains, &world->space, &world->contacts, &world->bindings};
    world->maps = (cei_map_terrains){&world->ground, .context = world->context};
    CE_TRY(cei_bodies_start(&world->bodies, allocator, cei_vector(world->desc.gravity)));
    CE_TRY(cei_joints_start(&world->joints, allocator));
    return cei_characters_start(&world->characters, allocator);
}

static void free_world(ce_physics *world) {
    cei_saved_orphan(&world->snapshots);
    cei_map_terrains_free(&world->maps);
    cei_bindings_free(&world->bindings);
    cei_characters_free(&world->characters);
    cei_solver_free(&world->solver, &world->allocator);
    cei_contacts_free(&world->contacts);
    cei_joints_free(&world->joints);
    cei_bodies_free(&world->bodies);
    cei_terrains_free(&world->terrains);
    ce_free(&world->allocator, world->trails.nodes.items);
    ce_free(&world->allocator, world);
}

static void destroy_left_over(void *world) {
    ce_physics_destroy(world);
}

ce_result ce_physics_create(ce_context *context, const ce_physics_desc *desc, ce_physics **world) {
    CEI_REQUIRE_AS(world, "the place for the world");
    *world = NULL;
    ce_physics_desc settled;
    CE_TRY(settle(desc, &settled));
    const ce_allocator allocator = context ? *ce_context_get_allocator(context) : (ce_allocator){0};
    ce_physics *made = ce_allocate(&allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->context = context;
    made->allocator = allocator;
    made->desc = settled;
    ce_result result = start_parts(made);
    if (result == CE_OK && context && !settled.by_hand) result = attach(made);
    if (result != CE_OK) {
        free_world(made);
        return result;
    }
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    cei_physics_note_thread(made);
    *world = made;
    return CE_OK;
}

ce_result ce_physics_destroy(ce_physics *world) {
    if (!world) return CE_OK;
    CE_TRY(cei_physics_check_edit(world));
    if (world->stepping) return ce_fail(CE_ERROR_STATE, "after_step may not destroy its world");
    CE_TRY(cei_bindings_end_all(&world->bindings));
    for (size_t i = 0;
         i < CE_COUNT_OF(world->services) && ce_context_has_simulation(world->context); i++)
        CE_TRY(ce_service_detach(world->context, world->services[i]));
    ce_cleanup_remove(&world->cleanup);
    free_world(world);
    return CE_OK;
}

ce_result ce_physics_set_paused(ce_physics *world, bool paused) {
    CEI_PHYSICS_TRY(world, cei_physics_check_edit(world));
    world->steps.paused = paused;
    return CE_OK;
}

ce_result ce_physics_set_gravity(ce_physics *world, ce_vec2 gravity) {
    CEI_PHYSICS_TRY(world, cei_physics_check_edit(world));
    CEI_PHYSICS_TRY(world, cei_check_vector(gravity, CE_PHYSICS_SPEED_LIMIT, "the gravity"));
    world->bodies.all.gravity = cei_vector(gravity);
    cei_bodies_wake_all(&world->bodies);
    return CE_OK;
}

ce_physics_status ce_physics_get_status(const ce_physics *world) {
    if (!world) return (ce_physics_status){0};
    const cei_steps *steps = &world->steps;
    const size_t characters = cei_physics_count(world, CEI_CHARACTER);
    return (ce_physics_status){
        .steps = steps->step,
        .update_steps = (int)(steps->step - steps->step_before),
        .step_seconds = (float)steps->dt,
        .fraction = steps->fraction,
        .gravity = cei_vec2(world->bodies.all.gravity),
        .bodies = cei_physics_count(world, CEI_BODY),
        .awake_bodies = world->bodies.awake.count - characters,
        .colliders = cei_physics_count(world, CEI_COLLIDER),
        .joints = cei_physics_count(world, CEI_JOINT),
        .characters = characters,
        .terrain_edges = world->terrains.edge_count,
    };
}

static uint64_t mix(uint64_t hash, cei_xy v) {
    uint64_t words[2];
    memcpy(words, &v, sizeof words);
    for (int i = 0; i < 2; i++) {
        hash = (hash ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    return hash;
}

uint64_t ce_physics_hash(const ce_physics *world) {
    if (!world) return 0;
    uint64_t hash = 1;
    for (size_t i = 1; i < world->bodies.slots.count; i++) {
        if (!CEI_SLOT_IS_LIVE(&world->bodies.slots, i)) continue;
        const cei_body *body = &world->bodies.slots.items[i];
        const cei_xy velocity = body->character
                                    ? world->characters.slots.items[body->character].velocity
                                    : body->velocity;
        hash = mix(mix(mix(hash, body->centre), velocity), (cei_xy){body->angle, body->spin});
    }
    return hash;
}
