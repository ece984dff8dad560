#include "sparks.h"

#define SPARKS(rgb, top_speed, weight)                                                   \
    .colors = (ce_color[]){ce_color_hex(rgb)}, .color_count = 1, .gravity = {0, weight}, \
    .speed = {0.3f * (top_speed), top_speed}, .drag = 3, .life_seconds = {0.3f, 0.9f},   \
    .look = CE_PARTICLE_SQUARE, .size = {1, 2.2f}, .scales = shrink, .scale_count = 2,   \
    .fade_out = 0.4f

ce_result sparks_create(struct sparks *sparks, ce_context *context) {
    static const float shrink[] = {1, 0.55f};
    const ce_particle_desc parts[SOUND_COUNT][2] = {
        [SOUND_JUMP] = {{5, SPARKS(0xb0a4b8, 30, -20), .extent = {4, 0}}},
        [SOUND_LAND] = {{7, SPARKS(0xb0a4b8, 30, -20), .extent = {4, 0}}},
        [SOUND_DASH] = {{4, SPARKS(0xffb050, 12, -30), .extent = {5, 5}}},
        [SOUND_FIREFLY] = {{14, SPARKS(0xe0ff80, 70, -40)}},
        [SOUND_WISP] = {{22, SPARKS(0x8ae8ff, 100, 0)}},
        [SOUND_LAMP] = {{24, SPARKS(0xffd070, 70, -100), .extent = {4, 2}}},
        [SOUND_SPRING] = {{10, SPARKS(0xff9ac8, 70, 100)}},
        [SOUND_STOMP] = {{22, SPARKS(0xb48cff, 110, 260), .extent = {5, 3}}},
        [SOUND_RUBBLE] = {{70, SPARKS(0xc8a070, 130, 520), .extent = {8, 22}}},
        [SOUND_HURT] = {{26, SPARKS(0xe8505a, 150, 200), .extent = {3, 5}},
                        {14, SPARKS(0xffd070, 90, -60), .extent = {3, 5}}},
        [SOUND_BEACON] = {
            {120, SPARKS(0xffd070, 240, 40)},
            {SPARKS(0xffc060, 50, -320), .extent = {8, 6}, .rate = 120, .duration_seconds = 3600}}};
    CE_TRY(ce_particles_create(context, &(ce_particles_desc){.snap = 1}, &sparks->particles));
    for (int i = 0; i < SOUND_COUNT; i++) {
        const size_t count = parts[i][1].colors ? 2 : parts[i][0].colors ? 1 : 0;
        if (count)
            CE_TRY(
                ce_particles_add_effect(sparks->particles, parts[i], count, &sparks->effects[i]));
    }
    return CE_OK;
}
