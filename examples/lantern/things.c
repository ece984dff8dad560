#include "level.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define PATH_SPEED 38
#define WISP_REST_SECONDS 2.0f

static const struct {
    const char *name;
    ce_vec2 size;     /* Of the box that the hero can touch, which stands on its position. */
    float glow, high; /* The radius of its light, and how far up that is. */
    uint32_t color;
    bool stays; /* It still shows once it is used, with the clip "NAME used". */
} kinds[KIND_COUNT] = {
    [KIND_BEACON] = {"beacon", {36, 64}, 230, 42, 0xffb060, true},
    [KIND_BEETLE] = {"beetle", {12, 9}, 26, 6, 0x6a50b0},
    [KIND_CRATE] = {"crate", {16, 16}},
    [KIND_FIREFLY] = {"firefly", {18, 16}, 30, 6, 0xc0e850},
    [KIND_GLOW] = {"glow", {0, 0}, 64, 8},
    [KIND_LAMP] = {"lamp", {16, 72}, 84, 28, 0xffb060, true},
    [KIND_MOTH] = {"moth", {10, 10}, 32, 6, 0xa050c0},
    [KIND_PLATFORM] = {"platform", {48, 6}, 40, 0, 0x386888},
    [KIND_RUBBLE] = {"rubble", {16, 48}, 44, 24, 0x386888},
    [KIND_SIGN] = {"sign", {76, 60}},
    [KIND_SPRING] = {"spring", {14, 8}, 30, 6, 0xb04070, true},
    [KIND_WISP] = {"wisp", {22, 20}, 52, 7, 0x50c0ff},
};

static ce_result add_clip(struct level *level, enum kind kind, const char *ending,
                          ce_animation **animation) {
    char name[32];
    snprintf(name, sizeof name, "%s%s", kinds[kind].name, ending);
    const ce_animation_sheet *sheet =
        ce_asset_get_sheet(level->media->assets, level->media->things);
    const ce_clip_animation_desc desc = {.clip = ce_animation_sheet_find_clip(sheet, name),
                                         .travel.distance.x = kind == KIND_BEETLE ? 12 : 0};
    if (!desc.clip) return ce_fail(CE_ERROR_FORMAT, "things.json has no tag %s", name);
    return ce_animation_create_clip(level->scene, &desc, animation);
}

static ce_result give_body(struct level *level, struct thing *thing) {
    const ce_vec2 size = kinds[thing->kind].size;
    if (thing->kind == KIND_BEETLE) {
        ce_character_desc desc = ce_character_at(thing->position, size);
        desc.filter = (ce_physics_filter){CATEGORY_BEETLE, .ignores = CATEGORY_BEETLE};
        desc.push_force = 0;
        CE_TRY(ce_character_create(level->world, &desc, &thing->character));
        return ce_character_bind(level->world, thing->character, level->scene, thing->node);
    }
    ce_body_desc desc = {.position = thing->position,
                         .collider.shape = ce_physics_box(size.x, size.y),
                         .fixed_rotation = true};
    desc.collider.shape.position.y = -size.y / 2;
    if (thing->kind == KIND_PLATFORM) {
        desc.type = CE_BODY_KINEMATIC;
        desc.collider.shape.position.y = size.y / 2;
        desc.collider.one_way = true;
    } else if (thing->kind == KIND_RUBBLE) {
        desc.type = CE_BODY_STATIC;
    } else if (thing->kind == KIND_CRATE) {
        desc.damping = 3;
    } else {
        return CE_OK;
    }
    CE_TRY(ce_body_create(level->world, &desc, &thing->body));
    return ce_body_bind(level->world, thing->body, level->scene, thing->node);
}

static ce_result give_sensor(struct level *level, struct thing *thing) {
    if (thing->kind == KIND_CRATE || thing->kind == KIND_PLATFORM) return CE_OK;
    ce_vec2 size = kinds[thing->kind].size;
    /* Rubble breaks a step before the dash would be stopped by it. */
    if (thing->kind == KIND_RUBBLE) size.x += 16;
    const bool moves = thing->kind == KIND_BEETLE || thing->kind == KIND_MOTH;
    ce_body_desc desc = {
        .type = moves ? CE_BODY_KINEMATIC : CE_BODY_STATIC,
        .position = thing->position,
        .collider = {ce_physics_box(size.x, size.y),
                     .filter = {CATEGORY_SENSOR, .ignores = ~(uint32_t)CATEGORY_HERO},
                     .sensor = true},
        .user = USER_THINGS + (uint64_t)(thing - level->things.all.items)};
    desc.collider.shape.position.y = -size.y / 2;
    return ce_body_create(level->world, &desc, &thing->sensor);
}

static ce_result add_thing(struct level *level, const ce_map_object *object) {
    if (strcmp(object->name, "start") == 0) return CE_OK;
    enum kind kind = 0;
    while (strcmp(object->class_name, kinds[kind].name) != 0) {
        if (++kind == KIND_COUNT)
            return ce_fail(CE_ERROR_FORMAT, "%s: object %d has the unknown class '%s'",
                           level->map->path, object->id, object->class_name);
    }
    struct things *things = &level->things;
    CE_TRY(
        CE_RESERVE(ce_context_get_allocator(level->context), &things->all, things->all.count + 1));
    struct thing *thing = &things->all.items[things->all.count++];
    *thing = (struct thing){kind, object, .position = object->position, .facing = 1};
    level->firefly_count += kind == KIND_FIREFLY;
    if (kind == KIND_GLOW) return CE_OK;
    CE_TRY(
        ce_node_create(level->scene, &(ce_node_desc){.position = thing->position}, &thing->node));
    ce_node_play(level->scene, thing->node, things->clips[kind],
                 &(ce_play_desc){.start_seconds = 0.07 * (object->id % 7)});
    CE_TRY(give_sensor(level, thing));
    return give_body(level, thing);
}

ce_result things_create(struct level *level) {
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (kind != KIND_GLOW) CE_TRY(add_clip(level, kind, "", &level->things.clips[kind]));
        if (kinds[kind].stays)
            CE_TRY(add_clip(level, kind, " used", &level->things.used_clips[kind]));
    }
    const ce_map_layer *layer = ce_map_find_layer(level->map, "Things");
    for (size_t i = 0; layer && i < layer->object_count; i++)
        CE_TRY(add_thing(level, &layer->objects[i]));
    return CE_OK;
}

/* There and back between the ends of its polyline, resting at each. */
static ce_vec2 along_path(const struct thing *thing) {
    const ce_map_object *line = thing->object;
    if (line->point_count < 2) return line->position;
    const ce_vec2 from = ce_placement_apply(line->placement, line->points[0]);
    const ce_vec2 to = ce_placement_apply(line->placement, line->points[line->point_count - 1]);
    const float length = fmaxf(1, ce_vec2_length(ce_vec2_subtract(to, from)));
    const float speed = (float)ce_properties_get_number(&line->properties, "speed", PATH_SPEED);
    const float swing = 0.5f - 0.55f * ce_cos(CE_PI * thing->seconds * speed / length);
    return ce_vec2_lerp(from, to, fminf(fmaxf(swing, 0), 1));
}

/* A beetle's clip walks it. It turns at walls and ledges. */
static ce_result patrol(struct level *level, struct thing *beetle) {
    ce_character_state state;
    CE_TRY(ce_character_get_state(level->world, beetle->character, &state));
    beetle->position = state.poses.current.position;
    const ce_vec2 ahead = ce_vec2_add(beetle->position, (ce_vec2){7 * beetle->facing, -4});
    ce_physics_hit floor;
    CE_TRY(ce_physics_cast_ray(level->world, ahead, ce_vec2_add(ahead, (ce_vec2){0, 10}),
                               &(ce_physics_query){.categories = CATEGORY_SOLID}, &floor));
    const bool blocked = beetle->facing > 0 ? state.wall_right : state.wall_left;
    const bool strays = beetle->facing * (beetle->position.x - beetle->object->position.x) > 40;
    if (state.on_ground && (blocked || strays || !floor.found)) beetle->facing = -beetle->facing;
    ce_node_set_flips(level->scene, beetle->node, beetle->facing < 0 ? CE_FLIP_X : 0);
    ce_body_move_to(level->world, beetle->sensor, (ce_physics_pose){beetle->position});
    return CE_OK;
}

static ce_result move(struct level *level, struct thing *thing) {
    if (thing->kind == KIND_BEETLE && !thing->used) return patrol(level, thing);
    if (thing->kind == KIND_MOTH || thing->kind == KIND_PLATFORM) {
        thing->position = along_path(thing);
        ce_body_move_to(level->world, thing->kind == KIND_MOTH ? thing->sensor : thing->body,
                        (ce_physics_pose){thing->position});
        if (thing->kind == KIND_MOTH)
            ce_node_set_position(level->scene, thing->node, thing->position);
    }
    if (thing->kind == KIND_WISP && thing->used && thing->seconds > WISP_REST_SECONDS) {
        thing->used = false;
        ce_node_set_hidden(level->scene, thing->node, false);
    }
    return CE_OK;
}

static ce_result use(struct level *level, struct thing *thing, enum sound sound, float pitch) {
    thing->used = true;
    thing->seconds = 0;
    sparks_add(&level->sparks, sound, thing_glow(thing).position);
    media_play(level->media, sound, pitch);
    if (kinds[thing->kind].stays)
        return ce_node_play(level->scene, thing->node, level->things.used_clips[thing->kind],
                            &(ce_play_desc){.restart = true});
    CE_TRY(ce_body_destroy(level->world, thing->body));
    CE_TRY(ce_character_destroy(level->world, thing->character));
    return ce_node_set_hidden(level->scene, thing->node, true);
}

static ce_result fight(struct level *level, struct thing *enemy, float seconds) {
    struct hero *hero = &level->hero;
    const float feet_before = hero->feet.y - hero->velocity.y * seconds;
    const bool from_above = !hero->on_ground && feet_before < enemy->position.y - 4;
    if (!hero->dashing && !from_above) {
        hero_hurt(level);
        return CE_OK;
    }
    if (!hero->dashing) hero_launch(hero, 300);
    hero->has_dash = true;
    return use(level, enemy, SOUND_STOMP, 1);
}

ce_result things_touch(struct level *level, uint64_t number, float seconds) {
    if (number >= level->things.all.count) return CE_OK;
    struct thing *thing = &level->things.all.items[number];
    struct hero *hero = &level->hero;
    if (thing->kind == KIND_LAMP) level->checkpoint = thing->position;
    if (thing->used && thing->kind != KIND_SPRING) return CE_OK;
    switch (thing->kind) {
    case KIND_BEACON:
        level->won = true;
        return use(level, thing, SOUND_BEACON, 1);
    case KIND_BEETLE:
    case KIND_MOTH:
        return fight(level, thing, seconds);
    case KIND_FIREFLY:
        return use(level, thing, SOUND_FIREFLY,
                   exp2f((float)(level->fireflies++ % 12) / 12 - 0.5f));
    case KIND_LAMP:
        return use(level, thing, SOUND_LAMP, 1);
    case KIND_RUBBLE:
        if (!hero->dashing) return CE_OK;
        return use(level, thing, SOUND_RUBBLE, 1);
    case KIND_SIGN:
        level->hint = ce_properties_get_text(&thing->object->properties, "hint", NULL);
        return CE_OK;
    case KIND_SPRING:
        if (hero->velocity.y < 0) return CE_OK;
        hero_launch(hero, 490);
        return use(level, thing, SOUND_SPRING, 1);
    case KIND_WISP:
        hero_launch(hero, 270);
        return use(level, thing, SOUND_WISP, 1);
    default:
        return CE_OK;
    }
}

ce_result things_update(struct level *level, float seconds) {
    level->hint = NULL;
    for (size_t i = 0; i < level->things.all.count; i++) {
        struct thing *thing = &level->things.all.items[i];
        thing->seconds += seconds;
        CE_TRY(move(level, thing));
    }
    return CE_OK;
}

void things_restore(struct level *level) {
    for (size_t i = 0; i < level->things.all.count; i++) {
        const struct thing *crate = &level->things.all.items[i];
        if (crate->kind != KIND_CRATE) continue;
        ce_body_teleport(level->world, crate->body, (ce_physics_pose){crate->position});
        ce_body_set_velocity(level->world, crate->body, (ce_vec2){0, 0});
    }
}

ce_light thing_glow(const struct thing *thing) {
    ce_light glow = {ce_vec2_add(thing->position, (ce_vec2){0, -kinds[thing->kind].high}),
                     kinds[thing->kind].glow * (1 + 0.03f * sinf(7 * thing->seconds)),
                     ce_properties_get_color(&thing->object->properties, "color",
                                             ce_color_hex(kinds[thing->kind].color))};
    if (thing->kind == KIND_LAMP || thing->kind == KIND_BEACON) {
        glow.radius *= thing->used ? (float)ce_ease_apply(CE_EASE_BACK, 2 * thing->seconds) : 0;
    } else if (thing->used && !kinds[thing->kind].stays) {
        glow.radius = 0;
    }
    return glow;
}
