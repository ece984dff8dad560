/* Drives nodes, and takes their root motion.
 *
 * Animations run on the updates' time, and steps run ahead of that. A step that took whatever had
 * been asked for since the last would get two updates' worth, then three, and the walk would limp.
 * So each step takes the motion of exactly one step of time, from as much earlier as it has to. */
#include "binding.h"

#include "character.h"

#include <ce/scene/scene_drive.h>

typedef struct cei_binding {
    ce_physics *world;
    cei_body *body;
    ce_scene *scene;
    ce_node node;
    size_t place;
    cpVect fresh, owed; /* Root motion of this update, and that which is due from earlier. */
    bool cut;
    bool at_rest; /* The node shows the end of `step`, the latest that moved the body. */
    uint64_t step;
} cei_binding;

static void forget(void *self) {
    cei_binding *binding = self;
    ce_physics *world = binding->world;
    cei_binding *last = world->bindings.items[--world->bindings.count];
    world->bindings.items[binding->place] = last;
    last->place = binding->place;
    if (binding->body->binding == binding) binding->body->binding = NULL;
    ce_free(&world->allocator, binding);
}

static ce_result take_request(void *self, ce_node node, ce_vec2 travel, const ce_tick *tick) {
    (void)node;
    cei_binding *binding = self;
    if (binding->world->paused) return CE_OK;
    const cpVect fresh = cpvadd(binding->fresh, cei_vector(travel));
    const ce_result result =
        cei_check_vector(cei_vec2(fresh), CE_PHYSICS_EXTENT, "the root motion");
    if (result == CE_OK) binding->fresh = fresh;
    return ce_report_problem(tick->context, result);
}

static ce_result drive(cei_binding *binding) {
    const ce_physics *world = binding->world;
    const cei_pose_track *track = &binding->body->track;
    const bool at_rest = track->step != world->step;
    const ce_physics_pose before = at_rest ? track->current : track->previous;
    const ce_drive given = {.position = track->current.position,
                            .previous_position = before.position,
                            .rotation = track->current.rotation,
                            .previous_rotation = before.rotation,
                            .has_fraction = true,
                            .fraction = world->fraction,
                            .teleported = binding->cut,
                            .lost = forget,
                            .self = binding};
    CE_TRY(ce_node_drive(binding->scene, binding->node, &given));
    binding->cut = false;
    binding->at_rest = at_rest;
    binding->step = track->step;
    return CE_OK;
}

void cei_bindings_begin_update(ce_physics *world, int64_t delta_ns) {
    world->motion_fed = 0;
    if (delta_ns == 0 || world->ahead_ns >= 0) return;
    const int64_t step_ns = world->desc.step_ns;
    const int64_t ahead_at_the_end = (step_ns + world->ahead_ns % step_ns) % step_ns;
    if (ahead_at_the_end > world->motion_lag_ns) world->motion_lag_ns = ahead_at_the_end;
}

/* Returns what a float could not hold. */
static cpVect send(cei_body *body, cpVect way) {
    if (body->character) {
        body->character->request = cpvadd(body->character->request, way);
        return cpvzero;
    }
    if (!body->has_target) body->target = body->track.current;
    const cpVect wanted = cpvadd(cei_vector(body->target.position), way);
    const cpVect end = {cpfclamp(wanted.x, -CE_PHYSICS_EXTENT, CE_PHYSICS_EXTENT),
                        cpfclamp(wanted.y, -CE_PHYSICS_EXTENT, CE_PHYSICS_EXTENT)};
    body->has_target = true;
    body->target.position = cei_vec2(end);
    return cpvsub(end, cei_vector(body->target.position));
}

void cei_bindings_feed(ce_physics *world, int64_t delta_ns) {
    const double fed =
        cpfclamp01(1 + (double)(world->ahead_ns - world->motion_lag_ns) / (double)delta_ns);
    for (size_t i = 0; i < world->bindings.count; i++) {
        cei_binding *binding = world->bindings.items[i];
        const cpVect way = cpvadd(binding->owed, cpvmult(binding->fresh, fed - world->motion_fed));
        binding->owed = cpveql(way, cpvzero) ? cpvzero : send(binding->body, way);
    }
    world->motion_fed = fed;
}

ce_result cei_bindings_end_update(ce_physics *world) {
    ce_result result = CE_OK;
    for (size_t i = 0; i < world->bindings.count; i++) {
        cei_binding *binding = world->bindings.items[i];
        binding->owed = cpvadd(binding->owed, cpvmult(binding->fresh, 1 - world->motion_fed));
        binding->fresh = cpvzero;
        const bool shown =
            binding->at_rest && !binding->cut && binding->step == binding->body->track.step;
        if (!shown && result == CE_OK) result = drive(binding);
    }
    return result;
}

void cei_binding_cut(cei_body *body) {
    cei_binding *binding = body->binding;
    if (!binding) return;
    binding->fresh = binding->owed = cpvzero;
    binding->cut = true;
    drive(binding); /* If the scene is being drawn, the next update does it. */
}

ce_result cei_binding_end(cei_body *body) {
    const cei_binding *binding = body->binding;
    return binding ? ce_node_drive(binding->scene, binding->node, NULL) : CE_OK;
}

ce_result cei_bindings_end_all(ce_physics *world) {
    while (world->bindings.count) CE_TRY(cei_binding_end(world->bindings.items[0]->body));
    return CE_OK;
}

static ce_result bind_node(ce_physics *world, cei_body *body, ce_scene *scene, ce_node node) {
    if (!node.id) return cei_binding_end(body);
    CE_TRY(CE_RESERVE(&world->allocator, &world->bindings, world->bindings.count + 1));
    cei_binding *made = ce_allocate(&world->allocator, sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    *made = (cei_binding){world, body, scene, node, world->bindings.count, .cut = true};
    world->bindings.items[world->bindings.count++] = made;

    /* Where a mover can be set, driving and handing back cannot fail. */
    ce_result result = body->type == CE_BODY_KINEMATIC
                           ? ce_node_set_mover(scene, node, &(ce_mover){take_request, made})
                           : CE_OK;
    if (result == CE_OK) result = drive(made);
    if (result != CE_OK) {
        forget(made);
        return result;
    }
    cei_binding_end(body);
    body->binding = made;
    return CE_OK;
}

ce_result ce_body_bind(ce_physics *world, ce_body body, ce_scene *scene, ce_node node) {
    CEI_SET(cei_body, found, world, CEI_BODY, body);
    CEI_PHYSICS_TRY(world, bind_node(world, found, scene, node));
    return CE_OK;
}

ce_result ce_character_bind(ce_physics *world, ce_character character, ce_scene *scene,
                            ce_node node) {
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    CEI_PHYSICS_TRY(world, bind_node(world, &found->body, scene, node));
    return CE_OK;
}

static ce_node node_of(const cei_body *body) {
    return body && body->binding ? body->binding->node : (ce_node){0};
}

ce_node ce_body_get_node(const ce_physics *world, ce_body body) {
    return node_of(cei_physics_peek(world, CEI_BODY, body.id));
}

ce_node ce_character_get_node(const ce_physics *world, ce_character character) {
    const cei_physics_character *found = cei_physics_peek(world, CEI_CHARACTER, character.id);
    return node_of(found ? &found->body : NULL);
}
