/* The numbers in a ce_particle_desc, with their limits and defaults. Structs and files share them.
 */
#ifndef CEI_FX_PARTICLES_DESC_H
#define CEI_FX_PARTICLES_DESC_H

#include <ce/fx/particles.h>

/* The most that a length, a speed or a rate may be, and the most that a key may scale by. */
#define CEI_PARTICLE_MOST 1e7f
#define CEI_PARTICLE_MOST_SCALE 1e4f

typedef enum cei_field_form {
    CEI_FIELD_FLOAT,
    CEI_FIELD_VEC2,
    CEI_FIELD_RANGE
} cei_field_form;

/* A member that is one float or two. */
typedef struct cei_particle_field {
    const char *name; /* NULL ends the list. */
    size_t offset;
    cei_field_form form;
    float least, most;
    float fallback[2];           /* Takes the place of zero. */
    const char *name_in_degrees; /* An angle has this name in a file. */
} cei_particle_field;

extern const cei_particle_field cei_particle_fields[];

enum {
    CEI_DEFAULT_BURST = 16
};

/* Fills in the defaults. It fails with the name of a member that is out of range. */
ce_result cei_particle_desc_resolve(ce_particle_desc *desc);

#endif
