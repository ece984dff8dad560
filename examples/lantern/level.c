#include "level.h"

/* Tile layers go behind or in front of the things, which are on layer 0. */
static ce_result show_layer(struct level *level, const char *name, int order) {
    const ce_node_map map = {level->instance, ce_map_find_layer(level->map, name)};
    if (!map.layer) return CE_OK;
    ce_node node;
    CE_TRY(ce_node_create(level->scene, &(ce_node_desc){.order.layer = order}, &node));
    return ce_node_set_content(level->scene, node, &(ce_node_content){.map = &map});
}

static ce_result build(struct level *level) {
    const ce_map_object *start = ce_map_find_object(level->map, "start");
    if (!start) return ce_fail(CE_ERROR_FORMAT, "%s has no object named start", level->map->path);
    level->checkpoint = start->position;

    CE_TRY(ce_map_instance_create(level->map, &level->instance));
    CE_TRY(ce_scene_create(level->context, &(ce_scene_desc){.snap = 1}, &level->scene));
    CE_TRY(ce_physics_create(level->context, NULL, &level->world));
    CE_TRY(ce_map_terrain_create(level->world, level->instance,
                                 &(ce_map_terrain_desc){.layer = "Ground", .solid = true}, NULL));
    const ce_rect bounds = level->map->bounds;
    const ce_vec2 left[] = {{bounds.x, -1e4f}, {bounds.x, 1e4f}};
    const ce_vec2 right[] = {{bounds.x + bounds.width, -1e4f}, {bounds.x + bounds.width, 1e4f}};
    CE_TRY(ce_terrain_create(level->world, (ce_terrain_piece[]){{left, 2}, {right, 2}}, 2, NULL));

    CE_TRY(show_layer(level, "Behind", -2));
    CE_TRY(show_layer(level, "Ground", -1));
    CE_TRY(show_layer(level, "Water", 2));
    CE_TRY(sparks_create(&level->sparks, level->context));
    CE_TRY(things_create(level));
    CE_TRY(hero_create(level));
    const ce_follower_desc follower = {.target = level->hero.node,
                                       .offset = {0, -20},
                                       .dead_zone = {16, 48},
                                       .lag_seconds = 0.1f,
                                       .bounds = bounds,
                                       .camera.resolution = {VIEW_WIDTH, VIEW_HEIGHT}};
    return ce_follower_create(level->scene, &follower, &level->follower);
}

ce_result level_create(ce_context *context, const struct media *media, int number,
                       struct level **level) {
    *level = NULL;
    struct level *made = ce_allocate(ce_context_get_allocator(context), sizeof *made);
    if (!made) return CE_ERROR_MEMORY;
    made->context = context;
    made->media = media;
    made->map = ce_asset_get_map(media->assets, media->maps[number]);
    made->random.state = ce_context_get_seed(context);
    const ce_result result = build(made);
    if (result == CE_OK) {
        *level = made;
    } else {
        level_destroy(made);
    }
    return result;
}

void level_destroy(struct level *level) {
    if (!level) return;
    const ce_allocator *allocator = ce_context_get_allocator(level->context);
    ce_particles_destroy(level->sparks.particles);
    ce_physics_destroy(level->world);
    ce_scene_destroy(level->scene);
    ce_map_instance_destroy(level->instance);
    ce_free(allocator, level->things.all.items);
    ce_free(allocator, level);
}

void level_continue(struct level *level, const struct level *old) {
    level->checkpoint = old->checkpoint;
    level->time_ns = old->time_ns;
    ce_character_teleport(level->world, level->hero.character, old->hero.feet);
}

ce_result level_update(struct level *level, const struct controls *controls, const ce_tick *tick) {
    if (level->won) {
        level->seconds_since_won += tick->delta_seconds;
    } else {
        level->time_ns += tick->delta_ns;
    }
    CE_TRY(things_update(level, tick->delta_seconds));
    return hero_update(level, controls, tick);
}
