/** @file
 * What touches what. There are no callbacks: a game reads a list between steps. */
#ifndef CE_CONTACT_H
#define CE_CONTACT_H

#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

/** Two parts, of which one is a sensor, a character or on a dynamic body. Each straight edge of a
 * terrain makes contacts of its own. */
typedef struct ce_contact {
    bool ended;           /**< They have parted, or one is gone. Otherwise they have met. */
    ce_physics_part a, b; /**< A sensor comes first, and else a character. */
    ce_vec2 point;
    ce_vec2 normal; /**< From `a` towards `b`. */
    float speed;    /**< At which they were closing when they met. */
} ce_contact;

typedef struct ce_contacts {
    const ce_contact *items;
    size_t count;
} ce_contacts;

/** The contacts that began or ended in the steps of the last update, or within `after_step` in that
 * one step, in order. Each that begins ends once. The list stays as it is until the next step,
 * whatever is made or destroyed meanwhile, so its handles may be stale. While the game clock stands
 * still it is held back. */
ce_contacts ce_physics_get_contacts(const ce_physics *world);

/** The contacts that have begun and not ended, with its own part as `a`. Writes up to `capacity`,
 * and sets `count` to how many there are. */
ce_result ce_body_get_contacts(const ce_physics *world, ce_body body, ce_contact *contacts,
                               size_t capacity, size_t *count);
ce_result ce_character_get_contacts(const ce_physics *world, ce_character character,
                                    ce_contact *contacts, size_t capacity, size_t *count);

CE_EXTERN_C_END

#endif
