/* The loaders and the store, on archives and on folders that are mounted over them. */
#include "modules/assets/depot.h"
#include "support/zip.h"

#define MAP(inner)                                                                           \
    "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>" inner \
    "</map>"
#define ONE_CELL "<layer><data encoding='csv'>1</data></layer>"
#define TILESET(image) \
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='" image "'/></tileset>"
#define SHEET(image)                                                                         \
    "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8}, \"duration\": 9}]," \
    "\"meta\": {\"image\": \"" image "\"}}"

#define LEVEL(rest) "{\"identifier\": \"A\", \"pxWid\": 8, \"pxHei\": 8, " rest "}"
#define PROJECT(definitions, level) "{\"defs\": {" definitions "}, \"levels\": [" LEVEL(level) "]}"
#define TILES(image)                                                                             \
    "\"layers\": [{\"uid\": 1}], \"tilesets\": [{\"uid\": 2, \"tileGridSize\": 8, \"relPath\": " \
    "\"" image "\"}]"
#define ONE_TILE                                                                                 \
    "\"layerInstances\": [{\"__type\": \"Tiles\", \"layerDefUid\": 1, \"__tilesetDefUid\": 2,"   \
    "\"__gridSize\": 8, \"__cWid\": 1, \"__cHei\": 1, \"gridTiles\": [{\"px\": [0,0], \"src\": " \
    "[0,0]}]}]"

static void begin(const ce_assets_desc *store) {
    depot_begin((rig_desc){.runtime.timing.step_ns = 100 * CE_MILLISECOND}, store);
}

static void pack_game(void) {
    ce_bytes image = depot_image(8, RED), font;
    assert_ok(ce_file_read(NULL, FONT, 1 << 20, &font));
    TEST_WRITE_ZIP(depot_path("game.zip").text, {"art/Fox.tga", image.data, image.size, true},
                   {"blocks.ttf", font.data, font.size, true},
                   {"maps/town.tmx", MAP(TILESET("..\\art\\fox.tga") ONE_CELL)},
                   {"art/fox.json", SHEET("fox.tga")},
                   {"plain.frag", "vec4 shade() { return ce_tint; }"});
    ce_bytes_free(&image);
    ce_bytes_free(&font);
}

static void every_kind_loads_from_an_archive_in_the_store_and_directly(void **state) {
    pack_game();
    begin(NULL);
    assert_ok(ce_mounts_add(ce_context_get_mounts(rig.context), "game.zip"));
    const ce_pipeline_desc shader = {.fragment.path = "plain.frag"};
    depot_texture(assets, "art/fox.tga");
    assert_ok(as_simulation(ce_assets_load_font(assets, "blocks.ttf", NULL, &(ce_font){0})));
    assert_ok(as_simulation(ce_assets_load_map(assets, "maps/town.tmx", NULL, &(ce_asset){0})));
    assert_ok(as_simulation(ce_assets_load_sheet(assets, "art/fox.json", NULL, &(ce_asset){0})));
    assert_ok(as_simulation(ce_assets_load_pipeline(assets, &shader, &(ce_pipeline){0})));
    rig_step(2);
    assert_int_equal(ce_assets_get_progress(assets).ready, 5);

    const ce_map *map = NULL;
    assert_ok(ce_texture_load(rig.context, "art/fox.tga", NULL, &(ce_texture){0}));
    assert_ok(ce_font_load(rig.context, "blocks.ttf", NULL, &(ce_font){0}));
    assert_ok(ce_map_load(rig.context, "maps/town.tmx", NULL, &map));
    assert_ok(ce_pipeline_create(rig.context, &shader, &(ce_pipeline){0}));
    rig_end();
}

static bool step_to_side(ce_texture texture, int side) {
    rig_step(1);
    ce_vec2 size;
    assert_ok(ce_texture_get_size(rig.context, texture, &size));
    return size.x == side;
}

static void assets_follow_the_mounts_and_their_folders(void **state) {
    pack_game();
    for (int apart = 0; apart < 2; apart++) {
        ce_mounts *mounts = NULL;
        ce_assets_desc desc = {.hot_reload = true};
        if (apart) assert_ok(ce_mounts_create(NULL, &mounts));
        if (apart) desc.files = ce_file_source_of_mounts(mounts);
        begin(&desc);
        if (!apart) mounts = ce_context_get_mounts(rig.context);
        assert_ok(ce_mounts_add(mounts, depot_path("game.zip").text));
        const ce_texture fox = depot_texture(assets, "art/fox.tga");
        test_await(step_to_side(fox, 8));
        depot_put_image("mod/ART/fox.tga", 4, RED);
        assert_ok(ce_mounts_add(mounts, depot_path("mod").text));
        test_await(step_to_side(fox, 4));
        assert_ok(ce_file_remove(depot_path("mod/ART/fox.tga").text));
        test_await(step_to_side(fox, 8));
        depot_put_image("mod/ART/fox.tga", 2, RED);
        test_await(step_to_side(fox, 2));
        assert_ok(ce_mounts_remove(mounts, depot_path("mod").text));
        test_await(step_to_side(fox, 8));
        rig_end();
        if (apart) ce_mounts_destroy(mounts);
    }
}

static bool step_to_revision(ce_asset asset, uint32_t revision) {
    rig_step(1);
    return revision_of(asset) == revision;
}

static void worlds_and_levels_follow_their_files_and_folders(void **state) {
    static const char world_file[] = "{\"patterns\": [{\"regexp\": \"(\\\\d)_(\\\\d).tmx$\"}]}";
    ce_bytes image = depot_image(8, RED);
    TEST_WRITE_ZIP(
        depot_path("levels.zip").text, {"w/all.world", world_file}, {"w/0_0.tmx", MAP("")},
        {"fox.tga", image.data, image.size},
        {"game.ldtk", PROJECT(TILES("fox.tga"), "\"externalRelPath\": \"game/A.ldtkl\"")},
        {"game/A.ldtkl", LEVEL("\"layerInstances\": []")});
    ce_bytes_free(&image);
    depot_put("more/w/notes.txt", "");
    begin(&(ce_assets_desc){.hot_reload = true});
    assert_ok(ce_mounts_add(ce_context_get_mounts(rig.context), "levels.zip"));
    assert_ok(ce_mounts_add(ce_context_get_mounts(rig.context), "more"));
    ce_asset world, level;
    assert_ok(as_simulation(ce_assets_load_world(assets, "w/all.world", &world)));
    assert_ok(as_simulation(ce_assets_load_map(assets, "game.ldtk#A", NULL, &level)));
    test_await(step_to_revision(world, 1));
    assert_int_equal(ce_asset_get_world(assets, world)->level_count, 1);
    assert_int_equal(ce_asset_get_map(assets, level)->layer_count, 0);

    depot_put("more/w/1_0.tmx", MAP(""));
    test_await(step_to_revision(world, 2));
    assert_string_equal(ce_asset_get_world(assets, world)->levels[1].path, "w/1_0.tmx");
    depot_put("more/game/A.ldtkl", LEVEL(ONE_TILE));
    test_await(step_to_revision(level, 2));
    assert_int_equal(ce_asset_get_map(assets, level)->layer_count, 1);
    rig_end();
}

static ce_result try_map(ce_context *context, const char *path) {
    const ce_map *map = NULL;
    return ce_map_load(context, path, NULL, &map);
}

static ce_result try_world(ce_context *context, const char *path) {
    const ce_map_world *world = NULL;
    CE_TRY(ce_map_world_load(context, path, NULL, &world));
    return try_map(context, world->levels->path);
}

static ce_result try_font(ce_context *context, const char *path) {
    return ce_font_load(context, path, NULL, &(ce_font){0});
}

static ce_result try_sheet(ce_context *context, const char *path) {
    const ce_animation_sheet *sheet = NULL;
    return ce_animation_sheet_load(context, path, NULL, &sheet);
}

/* Each file names one outside the asset folder, which loads until the mounts are confined. */
static void no_file_leads_a_loader_outside(void **state) {
    static const struct {
        ce_result (*load)(ce_context *context, const char *path);
        const char *text;
    } cases[] = {
        {try_map, MAP(TILESET("@fox.tga") ONE_CELL)},
        {try_map, MAP("<tileset firstgid='1' source='@set.tsx'/>" ONE_CELL)},
        {try_map, MAP("<imagelayer><image source='@fox.tga'/></imagelayer>")},
        {try_map, MAP("<objectgroup><object template='@thing.tx'/></objectgroup>")},
        {try_sheet, SHEET("@fox.tga")},
        {try_font, "info size=8\ncommon lineHeight=8 base=8\npage id=0 file=\"@fox.tga\"\n"
                   "char id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n"},
        {try_world, "{\"maps\": [{\"fileName\": \"@map.tmx\", \"width\": 8, \"height\": 8}]}"},
        {try_world, PROJECT("", "\"externalRelPath\": \"@level.ldtkl\"")},
        {try_map, PROJECT("", "\"bgRelPath\": \"@fox.tga\", \"layerInstances\": []")},
        {try_map, PROJECT(TILES("@fox.tga"), ONE_TILE)},
    };
    depot_put_image("outside/fox.tga", 8, RED);
    depot_put("outside/set.tsx", TILESET("fox.tga"));
    depot_put("outside/thing.tx", "<template><object name='thing'/></template>");
    depot_put("outside/map.tmx", MAP(""));
    depot_put("outside/level.ldtkl", LEVEL("\"layerInstances\": []"));
    const ce_path folder = depot_path("inside"), absolute = depot_path("outside/");
    const char *const ways[] = {"../outside/", "x/../..\\/outside/", absolute.text};
    for (size_t i = 0; i < CE_COUNT_OF(cases) * CE_COUNT_OF(ways); i++) {
        const size_t kind = i / CE_COUNT_OF(ways);
        const char *text = cases[kind].text, *mark = strchr(text, '@');
        char file[5000];
        snprintf(file, sizeof file, "%.*s%s%s", (int)(mark - text), text,
                 ways[i % CE_COUNT_OF(ways)], mark + 1);
        depot_put("inside/file.json", file);
        for (int confined = 0; confined < 2; confined++) {
            ce_context *context = NULL;
            const ce_context_desc desc = {CE_BACKEND_NULL, .asset_folder = folder.text,
                                          .strict = true};
            assert_ok(ce_context_create(&desc, &context));
            if (confined) ce_mounts_confine(ce_context_get_mounts(context));
            const ce_result result = cases[kind].load(context, "file.json");
            if (!confined) assert_ok(result);
            if (confined) assert_fails(result, CE_ERROR_NOT_FOUND, "could lead out");
            assert_ok(ce_context_destroy(context));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_loads_from_an_archive_in_the_store_and_directly),
        cmocka_unit_test(assets_follow_the_mounts_and_their_folders),
        cmocka_unit_test(worlds_and_levels_follow_their_files_and_folders),
        cmocka_unit_test(no_file_leads_a_loader_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
