#include "world.h"

ce_result ce_terrain_create(ce_physics *world, const ce_terrain_piece *pieces, size_t count,
                            ce_terrain *terrain) {
    if (terrain) *terrain = (ce_terrain){0};
    CE_TRY(cei_physics_check_edit(world));
    cei_terrain_edit edit = {.terrains = &world->terrains};
    ce_terrain made = {0};
    CE_TRY(
        cei_ground_finish(&world->ground, &edit, cei_edit_create(&edit, 0, pieces, count, &made)));
    if (terrain) *terrain = made;
    return CE_OK;
}

ce_result ce_terrain_replace(ce_physics *world, ce_terrain terrain, const ce_terrain_piece *pieces,
                             size_t count) {
    CEI_EDIT(cei_terrain, found, world, CEI_TERRAIN, terrain);
    cei_terrain_edit edit = {.terrains = &world->terrains};
    return cei_ground_finish(&world->ground, &edit, cei_edit_replace(&edit, found, pieces, count));
}

ce_result ce_terrain_destroy(ce_physics *world, ce_terrain terrain) {
    if (!terrain.id) return CE_OK;
    CEI_EDIT(cei_terrain, found, world, CEI_TERRAIN, terrain);
    cei_terrain_edit edit = {.terrains = &world->terrains};
    return cei_ground_finish(&world->ground, &edit, cei_edit_destroy(&edit, found));
}

ce_result ce_map_terrain_create(ce_physics *world, const ce_map_instance *instance,
                                const ce_map_terrain_desc *desc, ce_map_terrain **terrain) {
    if (terrain) *terrain = NULL;
    CE_TRY(cei_physics_check_edit(world));
    return cei_map_terrains_add(&world->maps, world, instance, desc, terrain);
}

ce_result ce_map_terrain_update(ce_map_terrain *terrain) {
    CEI_REQUIRE_AS(terrain, "the map's terrain");
    CE_TRY(cei_physics_check_edit(cei_map_terrain_get_world(terrain)));
    return cei_map_terrain_update(terrain);
}

ce_result ce_map_terrain_destroy(ce_map_terrain *terrain) {
    if (!terrain) return CE_OK;
    CE_TRY(cei_physics_check_edit(cei_map_terrain_get_world(terrain)));
    return cei_map_terrain_destroy(terrain);
}
