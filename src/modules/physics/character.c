#include "character.h"

#include "binding.h"

#include <chipmunk/chipmunk_unsafe.h>

ce_character_desc ce_character_at(ce_vec2 position, ce_vec2 size) {
    return (ce_character_desc){.position = position,
                               .size = size,
                               .gravity_scale = 1,
                               .max_fall_speed = 1200,
                               .max_slope = 50 * CE_PI / 180,
                               .step_height = size.y / 4,
                               .nudge = size.x / 4,
                               .mass = size.x * size.y,
                               .push_force = 3 * 980 * size.x * size.y};
}

static ce_result check_size(ce_vec2 size) {
    CE_TRY(cei_check_range(size.x, 1, 1e4, "the character's width"));
    return cei_check_range(size.y, 1, 1e4, "the character's height");
}

static ce_result check_gravity_scale(float scale) {
    return cei_check_range(scale, -1e3, 1e3, "the gravity scale");
}

static ce_result check(const ce_character_desc *desc) {
    CEI_REQUIRE_AS(desc, "the character's description");
    CE_TRY(cei_check_vector(desc->position, CE_PHYSICS_EXTENT, "the position"));
    CE_TRY(check_size(desc->size));
    CE_TRY(check_gravity_scale(desc->gravity_scale));
    CE_TRY(cei_check_range(desc->max_fall_speed, 0, CE_PHYSICS_SPEED_LIMIT, "the fall speed"));
    CE_TRY(cei_check_range(desc->max_slope, 0, 1.4, "the steepest slope"));
    CE_TRY(cei_check_range(desc->step_height, 0, 1e4, "the step height"));
    CE_TRY(cei_check_range(desc->nudge, 0, 1e4, "the nudge"));
    CE_TRY(cei_check_range(desc->mass, 0, 1e12, "the mass"));
    CE_TRY(cei_check_range(desc->push_force, 0, INFINITY, "the push force"));
    if (desc->corner_radius != 0 && !desc->top_down)
        return ce_fail(CE_ERROR_ARGUMENT, "only a top-down character has round corners");
    return cei_check_range(desc->corner_radius, 0, fminf(desc->size.x, desc->size.y) / 2,
                           "the corner radius");
}

/* Its core, about its feet. A polygon always, so that it can be resized in place. */
static cei_hull stand_in_hull(const cei_physics_character *character) {
    cei_hull hull;
    const cpVect size = cei_vector(character->desc.size);
    const cpVect core = {size.x - 2 * CEI_SKIN, size.y - 2 * CEI_SKIN};
    cei_hull_of_box(&hull, core,
                    fmin(character->desc.corner_radius, fmin(core.x, core.y) / 2 - 0.1));
    cei_hull_move(&hull, cpv(0, -size.y / 2));
    return hull;
}

void cei_character_place(cei_physics_character *character, cpVect shift) {
    cei_body_place(&character->body, character->feet, 0);
    cei_broadphase_update(&character->body, shift);
}

ce_result ce_character_create(ce_physics *world, const ce_character_desc *desc,
                              ce_character *character) {
    if (character) *character = (ce_character){0};
    CE_TRY(cei_physics_check_edit(world));
    CE_TRY(check(desc));
    cei_physics_character *made;
    CE_TRY(cei_physics_allocate(world, CEI_CHARACTER, sizeof *made, &made));
    made->world = world;
    made->desc = *desc;
    made->least_up = cosf(desc->max_slope) - 1e-6;
    made->feet = cei_vector(desc->position);
    made->body.character = made;
    cei_body_start(&made->body, CE_BODY_KINEMATIC, (ce_physics_pose){desc->position, 0});

    const cei_hull hull = stand_in_hull(made);
    made->collider = cei_collider_make(world, &made->body, &hull);
    if (!made->collider) {
        ce_free(&world->allocator, made);
        return CE_ERROR_MEMORY;
    }
    made->collider->part = (ce_physics_part){
        .character = {cei_physics_add(world, CEI_CHARACTER, made)}, .user = desc->user};
    made->collider->shape->filter = cei_filter(desc->filter);
    cei_collider_set_material(made->collider, ce_physics_material_default());
    cpSpaceAddBody(&world->space, &made->body.cp);
    cei_collider_add(world, made->collider);
    if (character) *character = made->collider->part.character;
    return CE_OK;
}

ce_result ce_character_destroy(ce_physics *world, ce_character character) {
    if (!character.id) return CE_OK;
    CEI_EDIT(cei_physics_character, found, world, CEI_CHARACTER, character);
    CE_TRY(cei_binding_end(&found->body));
    cei_physics_remove(world, CEI_CHARACTER, character.id);
    cei_collider_remove(world, found->collider);
    cei_body_remove(world, &found->body);
    return CE_OK;
}

bool ce_character_exists(const ce_physics *world, ce_character character) {
    return cei_physics_peek(world, CEI_CHARACTER, character.id);
}

ce_result ce_character_get_state(const ce_physics *world, ce_character character,
                                 ce_character_state *state) {
    CEI_REQUIRE_AS(state, "the place for the state");
    *state = (ce_character_state){0};
    CEI_FIND(const cei_physics_character, found, world, CEI_CHARACTER, character);
    *state = (ce_character_state){
        .poses = cei_track_get(world, &found->body.track),
        .size = found->desc.size,
        .velocity = cei_vec2(found->velocity),
        .user = found->desc.user,
        .on_ground = found->on_ground,
        .ground_velocity = cei_vec2(cei_character_get_ground_velocity(found)),
        .air_seconds = (float)found->air_seconds,
        .wall_left = found->wall_left,
        .wall_right = found->wall_right,
        .crushed = found->crushed,
    };
    if (!world->frozen) {
        state->moved = cei_vec2(found->moved);
        state->carried = cei_vec2(found->carried);
        state->hit_ceiling = found->hit_ceiling;
        state->landing_speed = (float)found->landing_speed;
    }
    if (found->on_ground) state->ground_normal = cei_vec2(found->ground_normal);
    if (found->ground) {
        state->ground = found->ground->part;
        state->ground_friction = found->ground->material.friction;
    }
    return CE_OK;
}

ce_result ce_character_set_velocity(ce_physics *world, ce_character character, ce_vec2 velocity) {
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    CEI_PHYSICS_TRY(world, cei_check_vector(velocity, CE_PHYSICS_SPEED_LIMIT, "the velocity"));
    found->velocity = cei_vector(velocity);
    return CE_OK;
}

ce_result ce_character_move_by(ce_physics *world, ce_character character, ce_vec2 displacement) {
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    const cpVect request = cpvadd(found->request, cei_vector(displacement));
    CEI_PHYSICS_TRY(world,
                    cei_check_vector(cei_vec2(request), CE_PHYSICS_EXTENT, "the displacement"));
    found->request = request;
    return CE_OK;
}

ce_result ce_character_drop(ce_physics *world, ce_character character) {
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    found->drops = true;
    return CE_OK;
}

ce_result ce_character_teleport(ce_physics *world, ce_character character, ce_vec2 position) {
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    CEI_PHYSICS_TRY(world, cei_check_vector(position, CE_PHYSICS_EXTENT, "the position"));
    cei_characters_leave(world, found->collider);
    found->feet = cei_vector(position);
    found->on_ground = found->wall_left = found->wall_right = found->crushed = false;
    found->ground = NULL;
    cei_character_place(found, cpvzero);
    cei_track_place(&found->body.track, (ce_physics_pose){position, 0});
    cei_binding_cut(&found->body);
    return CE_OK;
}

ce_result ce_character_resize(ce_physics *world, ce_character character, ce_vec2 size, bool *fits) {
    if (fits) *fits = false;
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    CEI_PHYSICS_TRY(world, check_size(size));
    const ce_vec2 old = found->desc.size;
    found->desc.size = size;
    if ((size.x > old.x || size.y > old.y) && !cei_character_has_room(found, false)) {
        found->desc.size = old;
        return CE_OK;
    }
    cei_hull hull = stand_in_hull(found);
    cpPolyShapeSetVertsRaw(found->collider->shape, hull.count, hull.points);
    cpPolyShapeSetRadius(found->collider->shape, hull.radius);
    cei_character_place(found, cpvzero);
    if (fits) *fits = true;
    return CE_OK;
}

ce_result ce_character_set_gravity_scale(ce_physics *world, ce_character character, float scale) {
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    CEI_PHYSICS_TRY(world, check_gravity_scale(scale));
    found->desc.gravity_scale = scale;
    return CE_OK;
}

ce_result ce_character_set_filter(ce_physics *world, ce_character character,
                                  ce_physics_filter filter) {
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    found->collider->shape->filter = cei_filter(filter);
    return CE_OK;
}
