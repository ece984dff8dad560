/* The circus within a run, and a map for it. */
#ifndef TEST_PHYSICS_CIRCUS_RIG_H
#define TEST_PHYSICS_CIRCUS_RIG_H

#include "circus.h"
#include "modules/scene/props.h"
#include "modules/scene/theatre.h"

static inline ce_map_instance *circus_load_map(void) {
    static const char text[] =
        "<map orientation='orthogonal' width='20' height='3' tilewidth='8' "
        "tileheight='8'>" PROPS_TILESET
        "</tileset><layer name='L' width='20' height='3'><data encoding='csv'>"
        "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,"
        "1,0,0,0,0,0,0,1,0,0,0,0,0,0,1,1,1,0,0,1,"
        "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer></map>";
    const ce_map *map;
    ce_map_instance *instance;
    assert_ok(props_load_map(rig.context, text, &map));
    assert_ok(ce_map_instance_create(map, &instance));
    ce_map_release(map);
    return instance;
}

static circus games[3];
static int game_count;
static bool with_maps;

static inline ce_result start_games(ce_context *context) {
    for (int i = 0; i < game_count; i++)
        CE_TRY(circus_start(&games[i], context, with_maps ? circus_load_map() : NULL));
    return CE_OK;
}

/* Starts the first `count` of `games`. End them with rig_end(). */
static inline void circus_begin(int count, bool maps) {
    game_count = count;
    with_maps = maps;
    theatre_begin(&(test_theatre){.init = start_games});
}

#endif
