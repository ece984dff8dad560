#include "binding.h"
#include "character.h"
#include "map_terrain.h"
#include "terrain.h"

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
    world->frozen = tick->delta_ns == 0;
    cei_physics_note_thread(world);
    world->update_seconds = world->paused ? 0 : (double)tick->delta_ns / CE_SECOND;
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
    const ce_result attached = context && !settled.by_hand ? attach(made) : CE_OK;
    if (attached != CE_OK) {
        ce_free(&allocator, made);
        return attached;
    }
    ce_cleanup_add(context, &made->cleanup, destroy_left_over, made);
    cei_physics_note_thread(made);
    made->allocator = allocator;
    made->desc = settled;
    made->update_seconds = made->dt = (double)settled.step_ns / CE_SECOND;
    made->fraction = made->fraction_before = 1;
    cei_space_start(made);
    *world = made;
    return CE_OK;
}

static void free_item(ce_physics *world, cei_kind kind, void *item) {
    if (kind == CEI_COLLIDER) {
        cei_collider_free(world, item);
    } else if (kind == CEI_TERRAIN) {
        cei_terrain_free(world, item);
    } else {
        if (kind == CEI_CHARACTER)
            cei_collider_free(world, ((cei_physics_character *)item)->collider);
        ce_free(&world->allocator, item);
    }
}

/* Once simulation has ended its service is never called, and no thread may detach that. */
static bool is_served(const ce_physics *world) {
    ce_runtime *runtime = ce_context_get_runtime(world->context);
    return runtime && ce_runtime_get_status(runtime).stage < CE_STAGE_QUIESCING;
}

ce_result ce_physics_destroy(ce_physics *world) {
    if (!world) return CE_OK;
    CE_TRY(cei_physics_check_edit(world));
    if (world->stepping) return ce_fail(CE_ERROR_STATE, "after_step may not destroy its world");
    CE_TRY(cei_bindings_end_all(world));
    for (size_t i = 0; i < CE_COUNT_OF(world->services) && is_served(world); i++)
        CE_TRY(ce_service_detach(world->context, world->services[i]));
    ce_cleanup_remove(&world->cleanup);
    cei_map_terrains_free(world);
    cei_space_stop(world);
    for (cei_kind kind = 0; kind < CEI_KIND_COUNT; kind++) {
        const cei_handle_table *table = &world->tables[kind];
        for (size_t i = 0; i < table->count; i++)
            if (table->items[i].item) free_item(world, kind, table->items[i].item);
        ce_free(&world->allocator, table->items);
    }
    ce_free(&world->allocator, world->bindings.items);
    ce_free(&world->allocator, world->trails.items);
    ce_free(&world->allocator, world->touches.items);
    ce_free(&world->allocator, world->pending.items);
    ce_free(&world->allocator, world->listed.items);
    ce_free(&world->allocator, world);
    return CE_OK;
}

ce_result ce_physics_set_paused(ce_physics *world, bool paused) {
    CEI_PHYSICS_TRY(world, cei_physics_check_edit(world));
    world->paused = paused;
    return CE_OK;
}

ce_result ce_physics_set_gravity(ce_physics *world, ce_vec2 gravity) {
    CEI_PHYSICS_TRY(world, cei_physics_check_edit(world));
    CEI_PHYSICS_TRY(world, cei_check_vector(gravity, CE_PHYSICS_SPEED_LIMIT, "the gravity"));
    world->space.gravity = cei_vector(gravity);
    cei_space_wake_all(world);
    return CE_OK;
}

ce_physics_status ce_physics_get_status(const ce_physics *world) {
    if (!world) return (ce_physics_status){0};
    const size_t characters = world->tables[CEI_CHARACTER].live;
    return (ce_physics_status){
        .steps = world->step,
        .update_steps = (int)(world->step - world->step_before),
        .step_seconds = (float)world->dt,
        .fraction = world->fraction,
        .gravity = cei_vec2(world->space.gravity),
        .bodies = world->tables[CEI_BODY].live,
        .awake_bodies = (size_t)world->space.dynamicBodies->num - characters,
        .colliders = world->tables[CEI_COLLIDER].live,
        .joints = world->tables[CEI_JOINT].live,
        .characters = characters,
        .terrain_edges = world->edge_count,
    };
}

static uint64_t mix(uint64_t hash, cpVect v) {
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
    const cei_handle_table *bodies = &world->tables[CEI_BODY];
    for (size_t i = 0; i < bodies->count; i++) {
        const cpBody *body = bodies->items[i].item;
        if (body) hash = mix(mix(mix(hash, body->p), body->v), cpv(body->a, body->w));
    }
    const cei_handle_table *characters = &world->tables[CEI_CHARACTER];
    for (size_t i = 0; i < characters->count; i++) {
        const cei_physics_character *character = characters->items[i].item;
        if (character) hash = mix(mix(hash, character->feet), character->velocity);
    }
    return hash;
}
