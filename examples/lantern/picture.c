#include "picture.h"

#include <math.h>

static ce_sprite glow_sprite(const struct media *media, struct glow glow) {
    ce_sprite sprite = ce_sprite_at(media->glow, glow.position);
    sprite.scale = (ce_vec2){glow.radius / 32, glow.radius / 32};
    sprite.tint = glow.color;
    sprite.material = media->add;
    return sprite;
}

/* Each firefly makes the lantern reach further. It burns low while the dash is spent. */
static ce_result draw_lantern(const struct level *level, ce_pass *light) {
    const struct hero *hero = &level->hero;
    if (hero->gone > 0) return CE_OK;
    ce_pose pose, previous;
    CE_TRY(ce_node_get_shown_pose(level->scene, hero->node, &pose, &previous));
    const ce_vec2 flame = hero_flame(level);
    const float flicker = 2 * sinf((float)(level->time_ns % CE_SECOND) / CE_SECOND * 6 * CE_PI);
    const struct glow glow = {ce_vec2_add(pose.position, flame),
                              fminf(100 + 4 * (float)level->fireflies, 148) + flicker,
                              ce_color_hex(hero->has_dash ? 0xffd096 : 0xc88860)};
    ce_sprite sprite = glow_sprite(level->media, glow);
    ce_sprite_moved_from(&sprite, ce_vec2_add(previous.position, flame));
    ce_draw_sprite(light, &sprite);

    /* Shadows fall from the hero's middle, as the lantern may be held into a wall. */
    const ce_view *view = ce_pass_get_view(light);
    const ce_vec2 seen = ce_camera_world_to_screen(ce_pass_get_camera(light), view,
                                                   ce_vec2_add(pose.position, (ce_vec2){0, -12}));
    const ce_parameter source =
        ce_parameter_vec2("source", (ce_vec2){seen.x / view->size.x, seen.y / view->size.y});
    return ce_draw_cover(light, level->media->walls, level->media->shadows, &source, 1);
}

static ce_result draw_layer(const struct level *level, ce_pass *pass, const char *name) {
    const ce_map_layer *layer = ce_map_find_layer(level->map, name);
    return layer ? ce_draw_map_layer(pass, level->instance, layer, NULL) : CE_OK;
}

ce_result picture_draw(const struct level *level, ce_frame_writer *frame) {
    const struct media *media = level->media;
    const ce_camera camera = ce_follower_get_camera(level->follower);
    ce_pass *screen = ce_frame_begin_pass(frame, &(ce_pass_desc){"screen", &camera});
    ce_pass *stage =
        ce_frame_begin_pass(frame, &(ce_pass_desc){"stage", &camera, .target = media->stage});
    ce_pass *walls =
        ce_frame_begin_pass(frame, &(ce_pass_desc){"walls", &camera, .target = media->walls});
    ce_pass *light =
        ce_frame_begin_pass(frame, &(ce_pass_desc){"light", &camera, .target = media->light});

    CE_TRY(ce_draw_scene(stage, level->scene, NULL));
    CE_TRY(draw_layer(level, walls, "Ground"));
    CE_TRY(draw_lantern(level, light));
    for (size_t i = 0; i < level->things.all.count; i++) {
        const ce_sprite glow = glow_sprite(media, thing_glow(&level->things.all.items[i]));
        if (glow.scale.x > 0) ce_draw_sprite(light, &glow);
    }

    CE_TRY(draw_layer(level, screen, "Backdrop"));
    const ce_parameter ambient =
        ce_parameter_color("ambient", ce_properties_get_color(&level->map->properties, "ambient",
                                                              ce_color_hex(0x808080)));
    CE_TRY(ce_draw_cover(screen, media->stage, media->lit, &ambient, 1));
    return ce_draw_particles(screen, level->sparks.particles);
}
