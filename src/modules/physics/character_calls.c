#include "world.h"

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
    return cei_check_range(desc->corner_radius, 0, cei_min(desc->size.x, desc->size.y) / 2,
                           "the corner radius");
}

ce_result ce_character_create(ce_physics *world, const ce_character_desc *desc,
                              ce_character *character) {
    if (character) *character = (ce_character){0};
    CE_TRY(cei_physics_check_edit(world));
    CE_TRY(check(desc));
    CE_TRY(cei_physics_check_room(world, CEI_CHARACTER));
    cei_physics_character *made = NULL;
    CE_TRY(cei_characters_add(&world->characters, &world->space, desc, &made));
    if (character) character->id = made->handle;
    return CE_OK;
}

ce_result ce_character_destroy(ce_physics *world, ce_character character) {
    if (!character.id) return CE_OK;
    CEI_EDIT(cei_physics_character, found, world, CEI_CHARACTER, character);
    CE_TRY(cei_bindings_end(&world->bindings, found->body));
    cei_contacts_drop(&world->contacts, &world->space, found->collider);
    cei_characters_remove(&world->characters, found);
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
        .poses = cei_track_get(&world->steps, &cei_stand_in(found)->track),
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
    if (!world->steps.frozen) {
        state->moved = cei_vec2(found->moved);
        state->carried = cei_vec2(found->carried);
        state->hit_ceiling = found->hit_ceiling;
        state->landing_speed = (float)found->landing_speed;
    }
    if (found->on_ground) state->ground_normal = cei_vec2(found->ground_normal);
    const cei_fixture ground = cei_character_get_ground(found);
    if (ground.ref) {
        state->ground = cei_fixture_get_part(&world->space, &ground);
        state->ground_friction = ground.surface->material.friction;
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
    const cei_xy request = cei_add(found->request, cei_vector(displacement));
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
    cei_character_teleport(found, position);
    cei_bindings_cut(&world->bindings, found->body);
    return CE_OK;
}

ce_result ce_character_resize(ce_physics *world, ce_character character, ce_vec2 size, bool *fits) {
    if (fits) *fits = false;
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    CEI_PHYSICS_TRY(world, check_size(size));
    const bool resized = cei_character_resize(found, size);
    if (fits) *fits = resized;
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
    cei_collider_set_filter(&world->bodies, &world->bodies.colliders.items[found->collider],
                            filter);
    return CE_OK;
}

ce_result ce_character_get_contacts(const ce_physics *world, ce_character character,
                                    ce_contact *contacts, size_t capacity, size_t *count) {
    if (count) *count = 0;
    CEI_FIND(const cei_physics_character, found, world, CEI_CHARACTER, character);
    CE_TRY(cei_check_list(contacts, capacity, count));
    cei_contacts_get(&world->contacts, &world->space, found->collider, contacts, capacity, count);
    return CE_OK;
}

ce_result ce_character_bind(ce_physics *world, ce_character character, ce_scene *scene,
                            ce_node node) {
    CEI_SET(cei_physics_character, found, world, CEI_CHARACTER, character);
    CEI_PHYSICS_TRY(world, cei_bindings_bind(&world->bindings, found->body, scene, node));
    return CE_OK;
}

ce_node ce_character_get_node(const ce_physics *world, ce_character character) {
    const cei_physics_character *found = cei_physics_peek(world, CEI_CHARACTER, character.id);
    return found ? cei_bindings_get_node(&world->bindings, found->body) : (ce_node){0};
}
