/* Draws a lit view for each player, the effects over them, and the minimap. */
#include "game.h"

static const ce_color white = {255, 255, 255, 255}, ink = {21, 15, 36, 255},
                      flame = {255, 168, 72, 255}, ice = {95, 216, 245, 255},
                      blood = {238, 70, 70, 255};

static ce_sprite sprite_of(const struct game *game, const char *clip, int phase_ms, bool flips) {
    const ce_clip_cursor cursor = {game->time_ns + phase_ms * CE_MILLISECOND};
    return ce_asset_clip_sprite(game->assets, game->sprites, clip, cursor, (ce_vec2){0},
                                flips ? CE_FLIP_X : 0);
}

static void draw_at(ce_pass *pass, ce_sprite *sprite, ce_vec2 position, ce_vec2 previous) {
    sprite->position = position;
    ce_sprite_moved_from(sprite, previous);
    ce_draw_sprite(pass, sprite);
}

static ce_vec2 above(ce_vec2 point, float height) {
    return (ce_vec2){point.x, point.y - height};
}

/* Draws a creature over its shadow, and its health in the unlit pass if it is wounded. */
static void draw_creature(ce_pass *lit, ce_pass *unlit, ce_sprite *body, ce_sprite *shadow,
                          ce_vec2 at, ce_vec2 was, float radius, float health) {
    shadow->scale = (ce_vec2){radius / 5, radius / 5};
    ce_pass_set_layer(lit, 0);
    draw_at(lit, shadow, at, was);
    ce_pass_set_layer(lit, 1);
    draw_at(lit, body, at, was);
    if (health >= 1 || health <= 0) return;
    const ce_vec2 moved = ce_vec2_subtract(at, was);
    ce_draw_rectangle(unlit, (ce_rect){at.x - radius - 1, at.y + 2, 2 * radius + 2, 3},
                      &(ce_shape_style){ink, .moved = moved});
    ce_draw_rectangle(unlit, (ce_rect){at.x - radius, at.y + 3, 2 * radius * health, 1},
                      &(ce_shape_style){blood, .moved = moved});
}

static void draw_level(const struct game *game, ce_pass *lit) {
    const ce_map *map = ce_map_instance_get_map(game->map);
    for (const ce_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        /* Props stand among the creatures. All other layers lie under their shadows. */
        ce_pass_set_layer(lit,
                          layer->object_count ? 1 : (int)(layer - map->layers - map->layer_count));
        ce_draw_map_layer(lit, game->map, layer, &(ce_map_draw_desc){.sort_at_feet = true});
        for (size_t i = 0; i < layer->object_count; i++) {
            const ce_map_object *prop = &layer->objects[i];
            const float radius = (float)ce_properties_get_number(&prop->properties, "radius", 0);
            if (radius <= 0) continue;
            const float boost = 0.6f + 0.3f * ce_noise(i, game->time_ns * 6.0f / CE_SECOND, 0.5f);
            const ce_color color = ce_properties_get_color(&prop->properties, "light", flame);
            ce_draw_light(lit, &(ce_light){above(prop->position, 8), radius, color, boost});
        }
    }
    ce_draw_casters(lit, ce_map_outlines(game->map, "Walls", "wall, prop"));
}

static void draw_hero(const struct game *game, ce_pass *lit, ce_pass *unlit, size_t player) {
    static const char *const clips[][3] = {{"red stands", "red walks", "red lies"},
                                           {"blue stands", "blue walks", "blue lies"}};
    const struct hero *hero = &game->night.heroes[player];
    const char *clip = clips[player > 0][hero->is_down ? 2 : hero->walks ? 1 : 0];
    ce_sprite body = sprite_of(game, clip, 0, hero->heading.x < 0);
    ce_sprite shade = sprite_of(game, "shadow", 0, false), wisp = sprite_of(game, "wisp", 0, false);
    body.flash = ce_color_fade(blood, ce_tween_get_float(game->tweens, hero->safe, 0));
    draw_creature(lit, unlit, &body, &shade, hero->position, hero->previous, 7,
                  1 - hero->wounds / fmaxf(1, game->powers[HEALTH]));
    /* A second, faint copy shows the hero through trees and ogres. */
    body.tint.a = 170;
    ce_draw_sprite(unlit, &body);
    /* The torch burns low after a dash, until the next one is ready. */
    const float reach = hero->is_down ? 90 : 230 * ce_tween_get_float(game->tweens, hero->tired, 1);
    ce_draw_light(lit, &(ce_light){hero->position, reach, flame, 0.7f,
                                   .moved = ce_vec2_subtract(hero->position, hero->previous)});
    for (int i = 0; !hero->is_down && i < (int)game->powers[WISPS]; i++) {
        const ce_vec2 now = wisp_place(game, hero->position, game->night.spin, i);
        const ce_vec2 was = wisp_place(game, hero->previous, game->night.previous_spin, i);
        draw_at(unlit, &wisp, above(now, 7), above(was, 7));
        ce_draw_light(lit, &(ce_light){now, 26, ice, .no_shadows = true});
    }
}

static void draw_motes(const struct game *game, ce_pass *lit, ce_pass *unlit) {
    const struct night *night = &game->night;
    ce_sprite gem = sprite_of(game, "gem", 0, false), heart = sprite_of(game, "heart", 0, false);
    for (const struct mote *it = night->pickups; it < night->pickups + night->pickup_count; it++)
        draw_at(unlit, it->value ? &heart : &gem, it->position, it->previous);
    ce_sprite bolt = sprite_of(game, "bolt", 0, false);
    for (const struct mote *it = night->bolts; it < night->bolts + night->bolt_count; it++) {
        const float age = BOLT_SECONDS - it->seconds_left;
        bolt.tint = ce_color_fade(white, fminf(80 * age * age, 8 * it->seconds_left));
        bolt.rotation = it->angle;
        draw_at(unlit, &bolt, above(it->position, 7), above(it->previous, 7));
        ce_draw_light(lit, &(ce_light){it->position, 26, {255, 100, 20, 70}, .no_shadows = true});
    }
    ce_draw_particles(unlit, game->particles);
    ce_text_style style = ce_text_style_default();
    style.font = game->digits;
    style.size = 7;
    style.origin.x = 0.5f;
    for (size_t i = 0; i < CE_COUNT_OF(night->numbers); i++) {
        const struct mote *it = &night->numbers[i];
        const float left = it->seconds_left / 0.6f;
        if (left <= 0) continue;
        style.color = ce_color_fade(ce_color_lerp(flame, white, left), fminf(1, 3 * left));
        ce_draw_textf(unlit, above(it->position, 32 - 14 * left * left), &style, "%d", it->value);
    }
}

static void draw_view(const struct game *game, ce_frame_writer *frame, const struct hero *viewer) {
    const struct night *night = &game->night;
    const ce_camera *camera = &viewer->rig.camera;
    /* The sky pales in the last seconds, and is bright once the slow motion of a win has ended. */
    const float left = tuned(game->tuning, "night_seconds") - night->seconds;
    float dawn = game->screen == TITLE ? 0 : 0.3f * ce_clamp(1 - left / 20, 0, 1);
    if (game->screen == WON) dawn += 0.7f * ce_tween_get_float(game->tweens, game->slow_motion, 1);
    const ce_color sky = ce_color_lerp(ce_color_hex(0x4e5a98), ce_color_hex(0xffe0c8), dawn);
    ce_pass *lit =
        ce_fx_begin_lit_pass(game->fx, frame, &(ce_pass_desc){"lit", camera, .sort = CE_SORT_Y},
                             &(ce_lighting){sky, 0.02f});
    ce_pass *unlit = ce_frame_begin_pass(frame, &(ce_pass_desc){"unlit", camera});
    draw_level(game, lit);
    const ce_rect view = ce_camera_bounds(camera, ce_frame_get_view(frame));
    const ce_vec2 half = {view.width / 2, view.height / 2};
    ce_sprite shadow = sprite_of(game, "shadow", 0, false);
    for (const struct enemy *it = night->enemies; it < night->enemies + night->enemy_count; it++) {
        const ce_vec2 at = it->agent.position, in = {at.x - view.x, at.y - 24 - view.y};
        if (fmaxf(fabsf(in.x - half.x) - half.x, fabsf(in.y - half.y) - half.y) > 32) continue;
        const char *clip = ce_data_get_name(it->kind);
        ce_sprite body = sprite_of(game, clip, it->phase_ms, at.x > viewer->position.x);
        if (it->flash > 0) body.flash = ce_color_fade(white, it->flash * 25 / it->agent.radius);
        draw_creature(lit, unlit, &body, &shadow, at, it->agent.previous_position, it->agent.radius,
                      it->health / it->full_health);
        if (it->agent.unyielding) ce_draw_light(lit, &(ce_light){at, 110, ice, 0.6f});
    }
    draw_motes(game, lit, unlit);
    for (size_t i = 0; i < night->hero_count; i++) draw_hero(game, lit, unlit, i);
}

ce_result picture_draw(void *self, ce_frame_writer *frame) {
    const struct game *game = self;
    float pain = 0;
    for (size_t i = 0; i < game->night.hero_count; i++) {
        draw_view(game, frame, &game->night.heroes[i]);
        pain = fmaxf(pain, ce_tween_get_float(game->tweens, game->night.heroes[i].safe, 0));
    }
    ce_pass *screen = ce_frame_begin_pass(frame, NULL);
    const ce_vec2 size = ce_frame_get_view(frame)->size;
    if (game->night.hero_count == 2)
        ce_draw_rectangle(screen, (ce_rect){size.x / 2 - 3, 0, 6, size.y}, &(ce_shape_style){ink});
    ce_fx_bloom(game->fx, screen, 0.6f, &(ce_bloom){0.85f});
    ce_fx_blur(game->fx, screen, game->blur * size.y / 90);
    ce_fx_grade(game->fx, screen, &(ce_grade){.saturation = game->screen == LOST ? -0.7f : 0});
    ce_fx_vignette(game->fx, screen, 0.6f, ce_color_lerp(ink, blood, pain * 0.6f));
    ce_fx_fade(game->fx, screen, ce_tween_get_float(game->tweens, game->fade, 0), NULL);
    return ce_ui_draw(game->ui, frame);
}

/* Things move slowly at this scale, so it is painted on a canvas only ten times a second. */
ce_result picture_paint_minimap(const struct game *game) {
    const struct night *night = &game->night;
    const ce_map *map = ce_map_instance_get_map(game->map);
    const ce_camera camera = {.zoom = 1, .resolution = {map->bounds.width, map->bounds.height}};
    const ce_pass_desc desc = {"minimap", &camera, true, ce_color_fade(ink, 0.85f)};
    ce_pass *pass = NULL;
    CE_TRY(ce_paint_begin(game->context, game->minimap, &desc, &pass));
    for (const struct enemy *it = night->enemies; it < night->enemies + night->enemy_count; it++) {
        const bool is_boss = it->agent.unyielding;
        if (!is_boss && night->enemy_count > 2000 && it->phase_ms % 4) continue;
        const ce_color color = is_boss ? white : (ce_color){170, 90, 220, 110};
        ce_draw_circle(pass, it->agent.position, is_boss ? 36 : 15, &(ce_shape_style){color});
    }
    const ce_map_layer *walls = ce_map_find_layer(map, "Walls tiles");
    if (walls) ce_draw_map_layer(pass, game->map, walls, NULL);
    for (size_t i = 0; i < night->hero_count; i++)
        ce_draw_circle(pass, night->heroes[i].position, 44, &(ce_shape_style){i ? ice : flame});
    return ce_paint_end(pass);
}
