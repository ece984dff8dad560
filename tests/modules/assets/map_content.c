#include "modules/assets/describe.h"
#include "modules/assets/samples.h"

#include <locale.h>

static const ce_map *sample(void) {
    samples_put();
    return shelf_map(SAMPLE_TMX);
}

static void properties_have_their_types(void **state) {
    const ce_map *map = sample();
    const ce_properties *all = &map->properties;
    assert_true(ce_properties_get_bool(all, "dark", false));
    assert_int_equal(ce_properties_get_integer(all, "lives", 0), -3);
    assert_true(ce_properties_get_number(all, "gravity", 0) == -9.81);
    assert_true(ce_properties_get_number(all, "lives", 0) == -3);
    assert_int_equal(ce_properties_get_integer(all, "gravity", 7), 7);
    assert_string_equal(ce_properties_get_text(all, "sign", ""), "Café & 🦊\nopen");
    assert_string_equal(ce_properties_get_text(all, "music", ""), "städte/sound/town.ogg");
    assert_string_equal(ce_properties_get_text(all, "absent", "none"), "none");
    const ce_color fog = ce_properties_get_color(all, "fog", (ce_color){0});
    assert_memory_equal(&fog, "\xFF\x80\x00\x40", 4);
    assert_string_equal(ce_map_get_object(map, ce_properties_get_integer(all, "boss", 0))->name,
                        "boss");

    const ce_property *wind = ce_properties_find(all, "wind"),
                      *loot = ce_properties_find(all, "loot");
    assert_string_equal(wind->custom_type, "Wind");
    assert_true(ce_properties_get_number(&wind->members, "speed", 0) == 2.5);
    assert_int_equal(loot->members.count, 2);
    assert_int_equal(loot->members.items[0].integer, 5);
    assert_string_equal(loot->members.items[1].members.items[0].text, "gem");
    ce_map_release(map);
}

static void an_object_inherits_from_its_template_and_its_tile(void **state) {
    const ce_map *map = sample();
    const ce_map_object *chest = ce_map_find_object(map, "chest");
    assert_int_equal(chest->kind, CE_MAP_OBJECT_TILE);
    assert_ptr_equal(chest->tile, ce_map_get_tile(map, 2));
    assert_string_equal(chest->class_name, "wall");
    assert_int_equal(ce_properties_get_integer(&chest->properties, "gold", 0), 50);
    assert_string_equal(ce_properties_get_text(&chest->properties, "key", ""),
                        "städte/sets/key.txt");
    assert_true(ce_properties_get_bool(&chest->properties, "solid", false));
    assert_point(chest->size, 16, 16);
    assert_point(chest->placement.origin, 8, 0);
    /* Twice the tile's size, so the tileset's offset doubles too. */
    assert_point(ce_placement_apply(ce_map_place_object(map, chest), (ce_vec2){8, 8}), 24, 18);
    ce_map_release(map);
}

static void objects_have_their_shapes(void **state) {
    const ce_map *map = sample();
    const ce_map_object *boss = ce_map_find_object(map, "boss"),
                        *path = ce_map_find_object(map, "path");
    assert_int_equal(boss->kind, CE_MAP_OBJECT_CAPSULE);
    assert_string_equal(boss->class_name, "ogre");
    assert_near(boss->opacity, 0.25, 0);
    assert_point(ce_placement_apply(boss->placement, boss->size), 0, 8);
    assert_int_equal(path->point_count, 2);
    assert_point(ce_placement_apply(path->placement, path->points[1]), 3.75, -9);
    const ce_map_text *note = ce_map_find_object(map, "note")->text;
    assert_string_equal(note->text, "Hi");
    assert_true(note->wrap && note->kerning && note->size == 16);
    assert_point(note->align, 1, 0);

    const ce_sprite barrel = ce_map_object_sprite(map, ce_map_find_object(map, "barrel"), 0);
    assert_point(barrel.position, 10, 10);
    assert_point(barrel.origin, 0.5, 0.5);
    assert_point(barrel.scale, 2, 2);
    assert_true(barrel.flip_y && !barrel.flip_x);
    assert_memory_equal(&barrel.source, (&(ce_region){2, 1, 4, 6}), sizeof barrel.source);
    ce_map_release(map);
}

static void tiles_have_gaps_shapes_and_frames(void **state) {
    const ce_map *map = sample();
    const ce_tileset *props = ce_map_find_tileset(map, "props");
    assert_int_equal(map->tileset_count, 2);
    assert_int_equal(ce_tileset_find_tile(props, 9)->gid, 29);
    assert_null(ce_tileset_find_tile(props, 3));
    assert_null(ce_map_get_tile(map, 23));
    assert_memory_equal(&ce_map_get_tile(map, 4)->source, (&(ce_region){11, 11, 8, 8}),
                        sizeof(ce_region));

    const ce_map_object *shape = &ce_map_get_tile(map, 2)->shapes[0];
    const ce_vec2 tip = ce_placement_apply(shape->placement, shape->points[1]);
    assert_point(ce_placement_apply(ce_map_place_cell(map, 1, 0, 2 | CE_CELL_FLIP_X), tip), 11, 3);
    assert_point(ce_placement_apply(ce_map_place_cell(map, 1, 0, 2 | CE_CELL_FLIP_DIAGONAL), tip),
                 10, 6);
    /* 4x6 pixels, fitted into the middle of a cell of 8x8. */
    assert_point(ce_map_place_cell(map, 0, 1, 29).origin, 4 - 8 / 3.0, 8);

    static const int shown[][2] = {{0, 0}, {99, 0}, {100, 2}, {149, 2}, {150, 0}, {1500100, 2}};
    for (size_t i = 0; i < CE_COUNT_OF(shown); i++)
        assert_int_equal(ce_tile_at_time(ce_map_get_tile(map, 4), shown[i][0] * CE_MILLISECOND)->id,
                         shown[i][1]);
    ce_map_release(map);
}

static void isometric_objects_and_shapes_are_projected(void **state) {
    shelf_put_image("i.tga", 32, 48, NULL);
    shelf_put("m",
              "<map orientation='isometric' width='4' height='3' tilewidth='32' tileheight='16'>"
              "<tileset firstgid='1' tilewidth='32' tileheight='48'><image source='i.tga'/>"
              "<grid orientation='isometric' width='32' height='16'/><tile id='0'><objectgroup>"
              "<object width='16' height='16'/></objectgroup></tile></tileset>"
              "<objectgroup><object x='32' y='16' width='16' height='16'/></objectgroup></map>");
    const ce_map *map = shelf_map("m");
    /* The object and the tile's shape both cover the cell (2, 1). */
    const ce_placement object = map->layers[0].objects[0].placement;
    const ce_placement shape = ce_map_get_tile(map, 1)->shapes[0].placement;
    static const ce_vec2 own[] = {{0, 0}, {16, 0}, {16, 16}, {0, 16}};
    static const ce_vec2 expected[] = {{64, 24}, {80, 32}, {64, 40}, {48, 32}};
    for (int i = 0; i < 4; i++) {
        assert_point(ce_placement_apply(object, own[i]), expected[i].x, expected[i].y);
        assert_point(
            ce_placement_apply(ce_map_place_cell(map, 2, 1, 1), ce_placement_apply(shape, own[i])),
            expected[i].x, expected[i].y);
    }
    ce_map_release(map);
}

static void a_grown_tileset_gives_way_and_an_embedded_image_loads(void **state) {
    shelf_put_image("i.tga", 4, 1, NULL);
    const char *bytes = NULL;
    size_t size = 0;
    shelf_file(0, &bytes, &size);
    char *image = text_pack(bytes, size, "");
    shelf_put("m",
              "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>"
              "<tileset firstgid='3' name='next' tilewidth='2' tileheight='1'>"
              "<image format='tga'><data encoding='base64'>%s</data></image></tileset>"
              "<tileset firstgid='1' name='grown' tilewidth='1' tileheight='1' tilecount='2'>"
              "<image source='i.tga'/><tile id='77' type='stale'/></tileset></map>",
              image);
    free(image);
    const ce_map *map = shelf_map("m");
    assert_string_equal(ce_map_get_tile(map, 2)->tileset->name, "grown");
    assert_string_equal(ce_map_get_tile(map, 3)->tileset->name, "next");
    assert_int_equal(ce_map_get_tile(map, 4)->source.x, 2);
    assert_int_equal(ce_tileset_find_tile(ce_map_find_tileset(map, "grown"), 2)->gid, 0);
    ce_map_release(map);
}

static void change_all_text(const char *old, const char *in_xml, const char *in_json,
                            const char *start) {
    const char *path = NULL, *bytes = NULL;
    size_t size = 0;
    for (size_t i = 0; (path = shelf_file(i, &bytes, &size)); i++) {
        if (strstr(path, ".tga")) continue;
        char *changed = text_replace(bytes, old, strchr(bytes, '<') ? in_xml : in_json);
        shelf_put(path, "%s%s", start, changed);
        free(changed);
    }
}

static void assert_both_forms_are(const char *expected) {
    assert_same_lines(describe_map(shelf_map(SAMPLE_TMX)), expected);
    assert_same_lines(describe_map(shelf_map(SAMPLE_JSON)), expected);
    const ce_animation_sheet *sheet = shelf_sheet(SAMPLE_SHEET);
    assert_string_equal(sheet->clips[0].user_data, "left\nright");
    ce_animation_sheet_destroy(sheet);
}

static void json_and_the_habits_of_windows_change_nothing(void **state) {
    char *expected = describe_map(sample());
    assert_both_forms_are(expected);
    change_all_text("\n", "\r\n", "\r\n", "\xEF\xBB\xBF");
    assert_both_forms_are(expected);
    change_all_text("../", "..\\", "..\\\\", "");
    assert_both_forms_are(expected);
    assert_same_lines(describe_map(shelf_map("städte\\art\\..\\maps\\town.tmx")), expected);
    free(expected);
}

static void a_decimal_comma_changes_nothing(void **state) {
    char *expected = describe_map(sample());
    test_use_german_locale(LC_NUMERIC);
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_both_forms_are(expected);
    setlocale(LC_NUMERIC, "C");
    free(expected);
}

static void numbers_are_read_exactly(void **state) {
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) {
        char number[400];
        const double value =
            (test_random(&seed, 2000001) - 1e6) / (1 + test_random(&seed, 1u << i % 31));
        snprintf(number, sizeof number,
                 i % 3 == 0   ? "%.17g"
                 : i % 3 == 1 ? "%.60f"
                              : "%.20E",
                 value * (i % 7 ? 1 : 1e50));
        shelf_put(
            "m",
            "<map orientation='orthogonal' infinite='1' tilewidth='1' tileheight='1'><properties>"
            "<property name='n' type='float' value='%s'/></properties></map>",
            number);
        const ce_map *map = shelf_map("m");
        assert_true(ce_properties_get_number(&map->properties, "n", 0) == strtod(number, NULL));
        ce_map_release(map);
    }
}

static void objects_are_found_by_id_in_any_order(void **state) {
    enum {
        COUNT = 3000
    };
    test_text text;
    FILE *file = text_begin(&text);
    for (int i = 0; i < COUNT; i++)
        fprintf(file, "<object id='%d' x='%d'/>", (i * 7 % COUNT + 1) * 2, i);
    shelf_put("m",
              "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>"
              "<objectgroup>%s</objectgroup>"
              "<objectgroup><object id='2' x='-1'/><object/></objectgroup></map>",
              text_end(&text));
    free(text.string);
    const ce_map *map = shelf_map("m");
    for (int i = 0; i < COUNT; i++) {
        const int64_t id = (int64_t)(i * 7 % COUNT + 1) * 2;
        assert_point(ce_map_get_object(map, id)->position, i, 0);
        assert_null(ce_map_get_object(map, id + 1));
    }
    assert_null(ce_map_get_object(map, 0));
    ce_map_release(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_shelf(properties_have_their_types),
        on_shelf(an_object_inherits_from_its_template_and_its_tile),
        on_shelf(objects_have_their_shapes),
        on_shelf(objects_are_found_by_id_in_any_order),
        on_shelf(tiles_have_gaps_shapes_and_frames),
        on_shelf(isometric_objects_and_shapes_are_projected),
        on_shelf(a_grown_tileset_gives_way_and_an_embedded_image_loads),
        on_shelf(json_and_the_habits_of_windows_change_nothing),
        on_shelf(a_decimal_comma_changes_nothing),
        on_shelf(numbers_are_read_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
