#include "picture.h"

#include <math.h>

/* Each firefly makes the lantern reach further. It burns low while the dash is spent. */
static ce_result draw_lantern(const struct level *level, ce_pass *stage) {
    const struct hero *hero = &level->hero;
    if (hero->gone > 0) return CE_OK;
    ce_pose pose, previous;
    CE_TRY(ce_node_get_shown_pose(level->scene, hero->node, &pose, &previous));
    const float flicker = 2 * sinf((float)(level->time_ns % CE_SECOND) / CE_SECOND * 6 * CE_PI);
    /* It shines from nearer the hero than the flame is, since that may be held into a wall. */
    const ce_vec2 flame = hero_flame(level);
    const ce_light light = {ce_vec2_add(pose.position, (ce_vec2){flame.x / 3, flame.y - 3}),
                            fminf(100 + 4 * (float)level->fireflies, 148) + flicker,
                            ce_color_hex(hero->has_dash ? 0xffd096 : 0xc88860), .boost = 0.15f,
                            .moved = ce_vec2_subtract(pose.position, previous.position)};
    return ce_draw_light(stage, &light);
}

ce_result picture_draw(const struct level *level, float seconds, ce_frame_writer *frame) {
    const struct media *media = level->media;
    const ce_camera camera = ce_follower_get_camera(level->follower);
    const ce_lighting lighting = {
        ce_properties_get_color(&level->map->properties, "ambient", ce_color_hex(0x808080)),
        .haze = 0.13f, .wall_depth = 56, .detail = 1};
    ce_pass *stage = ce_fx_begin_lit_pass(
        media->fx, frame, &(ce_pass_desc){"stage", &camera, .target = media->stage}, &lighting);
    CE_TRY(ce_draw_scene(stage, level->scene, NULL));
    ce_draw_casters(stage, ce_map_outlines(level->instance, "Ground", NULL));
    CE_TRY(draw_lantern(level, stage));
    for (size_t i = 0; i < level->things.all.count; i++) {
        const ce_light glow = thing_glow(&level->things.all.items[i]);
        ce_draw_light(stage, &glow);
    }
    ce_fx_vignette(media->fx, stage, 0.35f, ce_color_hex(0x000000));

    ce_pass *screen = ce_frame_begin_pass(frame, &(ce_pass_desc){"screen", &camera});
    const ce_map_layer *backdrop = ce_map_find_layer(level->map, "Backdrop");
    if (backdrop) CE_TRY(ce_draw_map_layer(screen, level->instance, backdrop, NULL));
    ce_draw_cover(screen, media->stage, (ce_material){0}, NULL, 0);
    ce_draw_particles(screen, level->sparks.particles);

    /* A level fades in, and out while the hero is gone. */
    const float gone = level->hero.gone;
    return ce_fx_fade(media->fx, screen, fmaxf(1 - 3 * seconds, gone > 0 ? 1 - 4 * gone : 0), NULL);
}
