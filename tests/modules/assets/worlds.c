#include "modules/assets/shelf.h"

static const ce_map_world *world;

static ce_result list(void *self, const char *folder,
                      ce_result (*visit)(void *visitor, const char *name), void *visitor) {
    assert_string_equal(folder, "w");
    const char *path = NULL, *bytes = NULL;
    size_t size = 0;
    for (size_t i = 0; (path = shelf_file(i, &bytes, &size)); i++) CE_TRY(visit(visitor, path + 2));
    return CE_OK;
}

static ce_result try_world(const char *text) {
    shelf_put_json("w/all.json", "%s", text);
    return ce_map_world_load(shelf.context, "w/all.json",
                             &(ce_file_source){shelf_source.read, .list = list}, &world);
}

/* Each level's name and bounds, and then its neighbours. */
static void assert_levels(const char *expected) {
    static const char *const sides[] = {"nw", "n", "ne", "w",  "o",   "e",
                                        "sw", "s", "se", "up", "down"};
    test_text text;
    FILE *file = text_begin(&text);
    for (const ce_map_level *level = world->levels; level < world->levels + world->level_count;
         level++) {
        const ce_rect box = level->bounds;
        fprintf(file, "%s %g,%g,%gx%g", level->name, box.x, box.y, box.width, box.height);
        for (size_t i = 0; i < level->neighbor_count; i++)
            fprintf(file, " %s=%s", sides[level->neighbors[i].side],
                    level->neighbors[i].level->name);
        fputs("; ", file);
    }
    assert_string_equal(text_end(&text), expected);
    free(text.string);
}

#define LEVEL(name, x, y, depth)                                                      \
    "{'identifier': '" name "', 'iid': 'id" name "', 'worldX': " #x ", 'worldY': " #y \
    ", 'worldDepth': " #depth ", 'pxWid': 10, 'pxHei': 20, 'layerInstances': []}"

static void levels_that_touch_are_neighbours(void **state) {
    assert_ok(try_world(
        "{'defs': {}, 'worldLayout': 'GridVania', 'levels': [" LEVEL("A", 0, 0, 0) "," LEVEL(
            "B", 10, 5, 0) "," LEVEL("C", -10, -20,
                                     0) "," LEVEL("D", -5, 0, 1) "," LEVEL("E", 15, 20,
                                                                           0) "," LEVEL("F", 0, 0,
                                                                                        3) "]}"));
    assert_levels("A 0,0,10x20 e=B nw=C up=D; B 10,5,10x20 w=A o=E; C -10,-20,10x20 se=A; "
                  "D -5,0,10x20 down=A; E 15,20,10x20 o=B; F 0,0,10x20; ");
    const ce_map_level *a = world->levels;
    assert_ptr_equal(ce_map_world_find_level(world, "idB"), a + 1);
    assert_ptr_equal(ce_map_world_level_at(world, NULL, (ce_vec2){10, 5}), a + 1);
    assert_ptr_equal(ce_map_world_level_at(world, a + 3, (ce_vec2){1, 1}), a + 3);
    assert_null(ce_map_world_level_at(world, a, (ce_vec2){-1, 1}));
    ce_map_world_release(world);
}

static void multi_worlds_stay_apart_and_linear_levels_go_end_to_end(void **state) {
    shelf_put_json(
        "g.ldtk",
        "{'defs': {}, 'worldLayout': null, 'levels': [], 'worlds': ["
        "{'identifier': 'Row', 'worldLayout': 'LinearHorizontal', 'levels': [" LEVEL(
            "A", -1, -1,
            0) "," LEVEL("B", -1, -1,
                         0) "]},"
                            "{'identifier': 'Tower', 'worldLayout': 'LinearVertical', 'levels': "
                            "[" LEVEL("C", -1, -1, 0) ", {'identifier': 'A', 'pxWid': 5, 'pxHei': "
                                                      "5, 'layerInstances': [],"
                                                      "'fieldInstances': [{'__identifier': 'n', "
                                                      "'__type': 'Int', '__value': 4}]}]}]}");
    assert_ok(ce_map_world_load(shelf.context, "g.ldtk", &shelf_source, &world));
    assert_levels("A 0,0,10x20 e=B; B 10,0,10x20 w=A; C 0,0,10x20 s=A; A 0,20,5x5 n=C; ");
    const ce_map_level *last = ce_map_world_find_level(world, "Tower/A");
    assert_string_equal(last->path, "g.ldtk#Tower/A");
    assert_int_equal(ce_properties_get_integer(&last->properties, "n", 0), 4);
    assert_int_equal(shelf_map(last->path)->bounds.width, 5);
    assert_ptr_equal(ce_map_world_level_at(world, last, (ce_vec2){1, 1}), last - 1);
}

static void a_tiled_world_lists_its_maps_and_matches_others(void **state) {
    shelf_put("w/m-x02-y1.tmx", "?");
    shelf_put("w/m-x-1-y0.tmx", "?");
    shelf_put("w/small.tmx",
              "<map orientation='orthogonal' width='2' height='3' tilewidth='8' tileheight='8'/>");
    assert_ok(try_world(
        "{'type': 'world', 'properties': [{'name': 'n', 'type': 'int', 'value': 4}], 'maps': ["
        "{'fileName': '..\\\\town.tmj', 'x': -50, 'y': 0, 'width': 50, 'height': 9},"
        "{'fileName': 'small.tmx', 'x': 0, 'y': 9}], 'patterns': [{'regexp':"
        "'m-x0*(-?\\\\d+)-y0*(\\\\d+)\\\\.tmx', 'multiplierX': 100, 'multiplierY': -200, "
        "'offsetX': 7}]}"));
    assert_levels("town -50,0,50x9 se=small o=m-x-1-y0; small 0,9,16x24 nw=town o=m-x-1-y0; "
                  "m-x-1-y0 -93,0,100x200 o=town o=small; m-x02-y1 207,-200,100x200; ");
    assert_string_equal(world->levels[0].path, "town.tmj");
    assert_string_equal(world->levels[3].path, "w/m-x02-y1.tmx");
    assert_int_equal(ce_properties_get_integer(&world->properties, "n", 0), 4);
}

static ce_result try_pattern(const char *pattern) {
    char *escaped = text_replace(pattern, "\\", "\\\\"), text[2000];
    snprintf(text, sizeof text, "{'patterns': [{'regexp': '%s'}]}", escaped);
    free(escaped);
    return try_world(text);
}

static void patterns_capture_as_regular_expressions_do(void **state) {
    static const struct {
        const char *pattern;
        int x, y;
    } cases[] = {{"(\\d)(\\d)", 1, 2},
                 {"(\\d+)(\\d+)", 12, 3},
                 {"(\\d+?)(\\d+)", 1, 23},
                 {".*(\\d+)_(-?\\w+)", 3, -45},
                 {"^st.dt(\\d{2})\\d?_-([0-9]{1,})\\.(?:tmj|tmx)$", 12, 45},
                 {"(?<x>[^\\Da-z]{1,2})_\\W(?P<y>4|45)\\.", 23, 45},
                 {"(9)?(?:\\d*)*_-(4)", 0, 4}};
    shelf_put("w/städt123_-45.tmx", "?");
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        assert_ok(try_pattern(cases[i].pattern));
        assert_int_equal(world->level_count, 1);
        assert_point(((ce_vec2){world->levels->bounds.x, world->levels->bounds.y}), cases[i].x,
                     cases[i].y);
    }
    shelf_put("w/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "?");
    assert_ok(try_pattern("(a+)+(a|aa)*b"));
    assert_int_equal(world->level_count, 0);
}

static ce_result try_copies(int count, int apart) {
    test_text text;
    FILE *file = text_begin(&text);
    for (int i = 0; i < count; i++)
        fprintf(file, "%s{'fileName': 'm', 'x': %d, 'width': 1, 'height': 1}",
                i ? "," : "{'maps': [", i * apart);
    fputs("]}", file);
    const ce_result result = try_world(text_end(&text));
    free(text.string);
    return result;
}

static void mistakes_and_limits_are_named(void **state) {
    assert_fails(try_world("{'layers': []}"), CE_ERROR_FORMAT,
                 "w/all.json:1: it is neither an LDtk");
    assert_null(world);
    shelf_put_json("g.txt", "{'defs': {}, 'levels': [" LEVEL("A", 0, 0, 0) "]}");
    assert_fails(ce_map_world_load(shelf.context, "g.txt", &shelf_source, &world), CE_ERROR_FORMAT,
                 "must end in .ldtk or .json");
    assert_fails(try_world("{'maps': [\n{'x': 1}]}"), CE_ERROR_FORMAT,
                 "all.json:2: \"fileName\" is missing");
    assert_fails(try_world("{'maps': [{'fileName': 'm', 'height': 'n/a'}]}"), CE_ERROR_FORMAT,
                 "\"height\" is \"n/a\"");
    assert_fails(try_pattern("(\\d+)"), CE_ERROR_FORMAT,
                 "needs two groups, for x and y, and has 1");
    assert_fails(try_pattern("(\\d)(\\d"), CE_ERROR_FORMAT, "ends too soon");
    assert_fails(try_pattern("(?=a)(1)(2)"), CE_ERROR_FORMAT, "\"?=a)(1)(2)\" is wrong or not");
    assert_fails(try_pattern("(1)(2)\\1"), CE_ERROR_FORMAT, "not supported");
    assert_fails(try_pattern("(1{99}){99}(2)"), CE_ERROR_LIMIT, "more than 512");
    assert_fails(ce_map_world_load(shelf.context, "w/all.json", &shelf_source, &world),
                 CE_ERROR_ARGUMENT, "the file source has no `list`");
    assert_fails(try_copies(CE_MAP_LEVEL_LIMIT + 1, 1), CE_ERROR_LIMIT, "more than 16384 levels");
    assert_fails(try_copies(2000, 0), CE_ERROR_LIMIT, "more than 1048576 neighbours");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_shelf(levels_that_touch_are_neighbours),
        on_shelf(multi_worlds_stay_apart_and_linear_levels_go_end_to_end),
        on_shelf(a_tiled_world_lists_its_maps_and_matches_others),
        on_shelf(patterns_capture_as_regular_expressions_do),
        on_shelf(mistakes_and_limits_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
