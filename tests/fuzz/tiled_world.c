/* An input is a Tiled world, and after a zero byte the file of its maps. Of one that loads, each
 * level is a neighbour of its neighbours. */
#include "fuzz/two_files.h"

#include <ce/assets.h>

static ce_result list(void *self, const char *folder,
                      ce_result (*visit)(void *visitor, const char *name), void *visitor) {
    static const char *const names[] = {
        "map-x0-y0.tmx",  "map-x01-y00-b.tmx",
        "map-x-1-y2.tmx", "städte_3_4.tmj",
        "\xFF\xC3",       "",
        "x99999999999y1", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa11111111111111111111111"};
    (void)self, (void)folder;
    for (size_t i = 0; i < CE_COUNT_OF(names); i++) CE_TRY(visit(visitor, names[i]));
    return CE_OK;
}

static bool has_neighbour(const ce_map_level *level, const ce_map_level *other) {
    for (size_t i = 0; i < level->neighbor_count; i++) {
        if (level->neighbors[i].level == other) return true;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const ce_file_source files = {fuzz_read, &(fuzz_input){data, size}, list};
    const ce_map_world *world = NULL;
    if (ce_map_world_load(fuzz_context(), "in.json", &files, &world) != CE_OK) return 0;
    for (size_t i = 0; i < world->level_count; i++) {
        const ce_map_level *level = &world->levels[i];
        FUZZ_REQUIRE(!level->path[0] || ce_map_world_find_level(world, level->path));
        for (size_t j = 0; j < level->neighbor_count; j++)
            FUZZ_REQUIRE(has_neighbour(level->neighbors[j].level, level));
    }
    ce_map_world_release(world);
    return 0;
}
