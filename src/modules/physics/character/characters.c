#include "characters.h"

ce_result cei_characters_start(cei_character_set *characters, const ce_allocator *allocator) {
    characters->allocator = allocator;
    CE_TRY(cei_slot_reserve(&characters->slots.table, allocator, sizeof(cei_physics_character)));
    cei_slot_add(&characters->slots.table);
    return CE_OK;
}

void cei_characters_free(cei_character_set *characters) {
    ce_free(characters->allocator, characters->slots.items);
}

/* About its feet. */
static void get_box(const ce_character_desc *desc, cei_hull *hull) {
    cei_hull_of_box(hull, cei_vector(desc->size), desc->corner_radius);
    cei_hull_move(hull, (cei_xy){0, -desc->size.y / 2});
}

ce_result cei_characters_add(cei_character_set *characters, const cei_space *space,
                             const ce_character_desc *desc, cei_physics_character **character) {
    CE_TRY(cei_slot_reserve(&characters->slots.table, characters->allocator, sizeof **character));
    cei_body *body = NULL;
    CE_TRY(cei_bodies_add(space->bodies,
                          &(ce_body_desc){.type = CE_BODY_KINEMATIC, .position = desc->position},
                          &body));
    cei_hull box;
    get_box(desc, &box);
    const cei_surface surface = {ce_physics_material_default(), cei_filter(desc->filter),
                                 .user = desc->user};
    cei_collider *collider = NULL;
    const ce_result result = cei_colliders_add(space->bodies, body, &box, &surface, &collider);
    if (result != CE_OK) {
        cei_bodies_remove(space->bodies, body);
        return result;
    }

    body->character = cei_slot_add(&characters->slots.table);
    const cei_xy steepest = cei_direction(desc->max_slope);
    cei_physics_character *made = *character = &characters->slots.items[body->character];
    *made = (cei_physics_character){made->handle,
                                    space,
                                    cei_body_slot(body),
                                    cei_collider_slot(collider),
                                    *desc,
                                    steepest.x - 1e-6,
                                    steepest.y / steepest.x,
                                    .feet = cei_vector(desc->position)};
    body->user = made->handle;
    body->footing = desc->top_down ? 2 : (float)made->least_up;
    return CE_OK;
}

void cei_characters_remove(cei_character_set *characters, const cei_physics_character *character) {
    cei_bodies_remove(character->space->bodies, cei_stand_in(character));
    cei_slot_remove(&characters->slots.table, cei_slot_index(character->handle));
}

void cei_character_teleport(cei_physics_character *character, ce_vec2 position) {
    character->feet = cei_vector(position);
    character->on_ground = character->wall_left = character->wall_right = character->crushed =
        false;
    character->ground = 0;
    cei_space_teleport(character->space, cei_stand_in(character), (ce_physics_pose){position, 0});
}

bool cei_character_resize(cei_physics_character *character, ce_vec2 size) {
    const ce_vec2 old = character->desc.size;
    character->desc.size = size;
    if ((size.x > old.x || size.y > old.y) && !cei_character_has_room(character, false)) {
        character->desc.size = old;
        return false;
    }
    cei_bodies *bodies = character->space->bodies;
    cei_hull box;
    get_box(&character->desc, &box);
    cei_collider_set_hull(&bodies->colliders.items[character->collider], &box);
    if (cei_body_bound(bodies, cei_stand_in(character), CEI_ZERO))
        cei_body_refit(bodies, cei_stand_in(character), CEI_ZERO);
    return true;
}
