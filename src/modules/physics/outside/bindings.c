/* Drives nodes, and takes their root motion.
 *
 * Animations run on the updates' time, and steps run ahead of that. A step that took whatever had
 * been asked for since the last would get two updates' worth, then three, and the walk would limp.
 * So each step takes the motion of exactly one step of time, from as much earlier as it has to. */
#include "bindings.h"

#include <ce/scene.h>

#include "modules/physics/common/values.h"

/* Its node points to it, so it does not move. */
struct cei_binding {
    cei_bindings *bindings;
    size_t place;
    cei_bond bond;
    bool doubted; /* During a restore, until the snapshot turns out to have it. */
};

static cei_binding *binding_of(const cei_bindings *bindings, uint32_t body) {
    return body < bindings->by_body.capacity ? bindings->by_body.items[body] : NULL;
}

static cei_body *body_of(const cei_binding *binding) {
    return &binding->bindings->space->bodies->slots.items[binding->bond.body];
}

static void forget(void *self) {
    cei_binding *binding = self;
    cei_bindings *bindings = binding->bindings;
    cei_binding *last = bindings->all.items[--bindings->all.count];
    bindings->all.items[last->place = binding->place] = last;
    bindings->all.items[bindings->all.count] = binding;
    if (binding_of(bindings, binding->bond.body) == binding)
        bindings->by_body.items[binding->bond.body] = NULL;
}

void cei_bindings_free(cei_bindings *bindings) {
    for (size_t i = 0; i < bindings->all.capacity; i++)
        ce_free(bindings->allocator, bindings->all.items[i]);
    ce_free(bindings->allocator, bindings->all.items);
    ce_free(bindings->allocator, bindings->by_body.items);
}

static ce_result take_request(void *self, ce_node node, ce_vec2 travel, const ce_tick *tick) {
    (void)node;
    cei_binding *binding = self;
    if (binding->bindings->space->steps->paused) return CE_OK;
    const cei_xy fresh = cei_add(binding->bond.fresh, cei_vector(travel));
    const ce_result result =
        cei_check_vector(cei_vec2(fresh), CE_PHYSICS_EXTENT, "the root motion");
    if (result == CE_OK) binding->bond.fresh = fresh;
    return ce_report_problem(tick->context, result);
}

static ce_result drive(cei_binding *binding) {
    cei_bond *bond = &binding->bond;
    const cei_steps *steps = binding->bindings->space->steps;
    const cei_pose_track *track = &body_of(binding)->track;
    const bool at_rest = track->step != steps->step;
    const ce_physics_pose before = at_rest ? track->current : track->previous;
    const ce_drive given = {.position = track->current.position,
                            .previous_position = before.position,
                            .rotation = track->current.rotation,
                            .previous_rotation = before.rotation,
                            .has_fraction = true,
                            .fraction = steps->fraction,
                            .teleported = bond->cut,
                            .lost = forget,
                            .self = binding};
    CE_TRY(ce_node_drive(bond->scene, bond->node, &given));
    bond->cut = false;
    bond->at_rest = at_rest;
    bond->step = track->step;
    return CE_OK;
}

void cei_bindings_begin_update(cei_bindings *bindings, int64_t delta_ns) {
    const cei_steps *steps = bindings->space->steps;
    bindings->motion_fed = 0;
    if (delta_ns == 0 || steps->ahead_ns >= 0) return;
    const int64_t ahead_at_the_end =
        (steps->step_ns + steps->ahead_ns % steps->step_ns) % steps->step_ns;
    if (ahead_at_the_end > bindings->motion_lag_ns) bindings->motion_lag_ns = ahead_at_the_end;
}

/* Returns what a float could not hold. */
static cei_xy send(const cei_binding *binding, cei_xy way) {
    cei_body *body = body_of(binding);
    if (body->character) {
        cei_xy *request = &binding->bindings->characters->slots.items[body->character].request;
        *request = cei_add(*request, way);
        return CEI_ZERO;
    }
    if (!body->has_target) body->target = body->track.current;
    const cei_xy end =
        cei_limit_xy(cei_add(cei_vector(body->target.position), way), CE_PHYSICS_EXTENT);
    body->has_target = true;
    body->target.position = cei_vec2(end);
    return cei_subtract(end, cei_vector(body->target.position));
}

void cei_bindings_feed(cei_bindings *bindings, int64_t delta_ns) {
    const int64_t ahead_ns = bindings->space->steps->ahead_ns - bindings->motion_lag_ns;
    const double fed = cei_clamp(1 + (double)ahead_ns / (double)delta_ns, 0, 1);
    for (size_t i = 0; i < bindings->all.count; i++) {
        cei_bond *bond = &bindings->all.items[i]->bond;
        const cei_xy way = cei_add(bond->owed, cei_scale(bond->fresh, fed - bindings->motion_fed));
        bond->owed = cei_equal(way, CEI_ZERO) ? CEI_ZERO : send(bindings->all.items[i], way);
    }
    bindings->motion_fed = fed;
}

ce_result cei_bindings_end_update(cei_bindings *bindings) {
    ce_result result = CE_OK;
    for (size_t i = 0; i < bindings->all.count; i++) {
        cei_binding *binding = bindings->all.items[i];
        cei_bond *bond = &binding->bond;
        bond->owed = cei_add(bond->owed, cei_scale(bond->fresh, 1 - bindings->motion_fed));
        bond->fresh = CEI_ZERO;
        const bool shown =
            bond->at_rest && !bond->cut && bond->step == body_of(binding)->track.step;
        if (!shown && result == CE_OK) result = drive(binding);
    }
    return result;
}

void cei_bindings_cut(cei_bindings *bindings, uint32_t body) {
    cei_binding *binding = binding_of(bindings, body);
    if (!binding) return;
    binding->bond.fresh = binding->bond.owed = CEI_ZERO;
    binding->bond.cut = true;
    drive(binding); /* If the scene is being drawn, the next update does it. */
}

ce_result cei_bindings_end(cei_bindings *bindings, uint32_t body) {
    const cei_binding *binding = binding_of(bindings, body);
    return binding ? ce_node_drive(binding->bond.scene, binding->bond.node, NULL) : CE_OK;
}

ce_result cei_bindings_end_all(cei_bindings *bindings) {
    while (bindings->all.count)
        CE_TRY(cei_bindings_end(bindings, bindings->all.items[0]->bond.body));
    return CE_OK;
}

static ce_result provide_spares(cei_bindings *bindings, size_t count) {
    CE_TRY(CE_RESERVE(bindings->allocator, &bindings->all, bindings->all.count + count));
    for (size_t i = 0; i < count; i++) {
        cei_binding **place = &bindings->all.items[bindings->all.count + i];
        if (!*place) *place = ce_allocate(bindings->allocator, sizeof **place);
        if (!*place) return CE_ERROR_MEMORY;
    }
    return CE_OK;
}

/* Takes a spare one. The caller then makes it the body's. */
static ce_result attach(cei_bindings *bindings, cei_bond bond, cei_binding **attached) {
    cei_binding *made = *attached = bindings->all.items[bindings->all.count];
    *made = (cei_binding){bindings, bindings->all.count++, bond, false};

    /* Where a mover can be set, driving and handing back cannot fail. */
    ce_result result =
        body_of(made)->type == CE_BODY_KINEMATIC
            ? ce_node_set_mover(bond.scene, bond.node, &(ce_mover){take_request, made})
            : CE_OK;
    if (result == CE_OK) result = drive(made);
    if (result != CE_OK) forget(made);
    return result;
}

ce_result cei_bindings_bind(cei_bindings *bindings, uint32_t body, ce_scene *scene, ce_node node) {
    if (!node.id) return cei_bindings_end(bindings, body);
    CE_TRY(provide_spares(bindings, 1));
    CE_TRY(CE_RESERVE(bindings->allocator, &bindings->by_body, (size_t)body + 1));
    const uint64_t handle = bindings->space->bodies->slots.items[body].handle;
    cei_binding *made = NULL;
    CE_TRY(attach(bindings, (cei_bond){body, handle, scene, node, .cut = true}, &made));
    cei_bindings_end(bindings, body);
    bindings->by_body.items[body] = made;
    return CE_OK;
}

ce_node cei_bindings_get_node(const cei_bindings *bindings, uint32_t body) {
    const cei_binding *binding = binding_of(bindings, body);
    return binding ? binding->bond.node : (ce_node){0};
}

bool cei_bindings_has(const cei_bindings *bindings, void (*lost)(void *driver),
                      const void *driver) {
    return lost == forget && ((const cei_binding *)driver)->bindings == bindings;
}

ce_result cei_bindings_save(const cei_bindings *bindings, cei_saved_bindings *saved) {
    CE_TRY(CE_RESERVE(bindings->allocator, &saved->bonds, bindings->all.count));
    saved->bonds.count = bindings->all.count;
    saved->motion_lag_ns = bindings->motion_lag_ns;
    for (size_t i = 0; i < bindings->all.count; i++) {
        ce_scene *scene = (saved->bonds.items[i] = bindings->all.items[i]->bond).scene;
        if (cei_saved_has(&saved->scenes, scene)) continue;
        size_t place = 0;
        while (place < saved->scenes.count && saved->scenes.items[place]->part.self) place++;
        CE_TRY(
            cei_saved_put(&saved->scenes, bindings->allocator, place, ce_snapshot_of_scene(scene)));
    }
    return CE_OK;
}

ce_result cei_bindings_prepare(cei_bindings *bindings, const cei_saved_bindings *saved) {
    for (size_t i = 0; i < saved->scenes.count; i++) {
        const ce_snapshot_part scene = saved->scenes.items[i]->part;
        if (scene.self) CE_TRY(scene.kind->check(scene.self));
    }
    return provide_spares(bindings, saved->bonds.count);
}

static ce_result restore_bond(cei_bindings *bindings, cei_bond bond) {
    cei_binding *binding = binding_of(bindings, bond.body);
    if (binding && binding->bond.body_handle == bond.body_handle &&
        binding->bond.node.id == bond.node.id) {
        binding->bond = bond;
        binding->doubted = false;
        return bond.cut ? drive(binding) : CE_OK;
    }
    if (!ce_node_exists(bond.scene, bond.node)) return CE_OK;
    CE_TRY(attach(bindings, bond, &binding));
    bindings->by_body.items[bond.body] = binding;
    return CE_OK;
}

ce_result cei_bindings_restore(cei_bindings *bindings, const cei_saved_bindings *saved,
                               const cei_saved_list *all) {
    ce_result result = CE_OK;
    bindings->motion_lag_ns = saved->motion_lag_ns;
    for (size_t i = 0; i < bindings->all.count; i++) bindings->all.items[i]->doubted = true;
    for (size_t i = 0; i < saved->bonds.count; i++) {
        cei_bond bond = saved->bonds.items[i];
        if (!cei_saved_has(&saved->scenes, bond.scene)) continue;
        bond.cut |= !cei_saved_has(all, bond.scene);
        const ce_result restored = restore_bond(bindings, bond);
        if (result == CE_OK) result = restored;
    }
    for (size_t i = bindings->all.count; i--;) {
        cei_binding *binding = bindings->all.items[i];
        const ce_result ended =
            binding->doubted ? ce_node_drive(binding->bond.scene, binding->bond.node, NULL) : CE_OK;
        if (result == CE_OK) result = ended;
    }
    return result;
}

void cei_saved_bindings_free(cei_saved_bindings *saved, const ce_allocator *allocator) {
    ce_free(allocator, saved->bonds.items);
    cei_saved_free(&saved->scenes, allocator);
}
