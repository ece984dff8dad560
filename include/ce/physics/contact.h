/** @file
 * Contacts between objects. Part of ce::physics. There are no callbacks. Instead, you read a list
 * of contacts between steps. */
#ifndef CE_CONTACT_H
#define CE_CONTACT_H

#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

/** A contact between two objects, of which at least one is a sensor, a character or a collider on a
 * dynamic body. Each straight edge of a terrain has its own contacts. */
typedef struct ce_contact {
    /** True if the objects have separated or one was destroyed. False if they have begun to
     * touch. */
    bool ended;
    ce_physics_part a, b; /**< If there is a sensor, it is `a`. Otherwise a character is `a`. */
    ce_vec2 point;
    ce_vec2 normal; /**< From `a` towards `b`. */
    float speed;    /**< The speed at which the objects were approaching when they touched. */
} ce_contact;

typedef struct ce_contacts {
    const ce_contact *items;
    size_t count;
} ce_contacts;

/** Returns the contacts that began or ended during the steps of the last update, in order. Inside
 * `after_step`, returns those of that one step. Every contact that begins ends exactly once. The
 * list does not change until the next step, whatever you create or destroy, so its handles may be
 * stale. While the game clock is stopped, the list is held back. */
ce_contacts ce_physics_get_contacts(const ce_physics *world);

/** Lists the current contacts of a body or a character, with that object as `a`. Writes up to
 * `capacity` contacts, and sets `count` to the total number. */
ce_result ce_body_get_contacts(const ce_physics *world, ce_body body, ce_contact *contacts,
                               size_t capacity, size_t *count);
ce_result ce_character_get_contacts(const ce_physics *world, ce_character character,
                                    ce_contact *contacts, size_t capacity, size_t *count);

CE_EXTERN_C_END

#endif
