/* All the characters of a world. Slot 0 is none. */
#ifndef CEI_PHYSICS_CHARACTERS_H
#define CEI_PHYSICS_CHARACTERS_H

#include "character.h"

#include "modules/physics/contact/contacts.h"

/* A snapshot needs only the slots. */
typedef struct cei_character_set {
    const ce_allocator *allocator;
    CEI_SLOT_TABLE(cei_physics_character) slots;
} cei_character_set;

/* characters.c */

ce_result cei_characters_start(cei_character_set *characters, const ce_allocator *allocator);
void cei_characters_free(cei_character_set *characters);

/* The description is checked. */
ce_result cei_characters_add(cei_character_set *characters, const cei_space *space,
                             const ce_character_desc *desc, cei_physics_character **character);

/* It has no contacts left. */
void cei_characters_remove(cei_character_set *characters, const cei_physics_character *character);

void cei_character_teleport(cei_physics_character *character, ce_vec2 position);

/* Returns whether there was room. */
bool cei_character_resize(cei_physics_character *character, ce_vec2 size);

/* step.c */

void cei_characters_begin_update(const cei_character_set *characters);

/* Before the solver, and after the bodies have moved. */
void cei_characters_weigh(const cei_character_set *characters);
void cei_characters_step(const cei_character_set *characters, cei_contacts *contacts);

#endif
