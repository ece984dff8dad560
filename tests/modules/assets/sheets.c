#include "modules/assets/samples.h"

#include "modules/assets/sheet/sheet.h"

static void frames_keep_the_order_of_the_file(void **state) {
    samples_put();
    shelf_put_json("a.json",
                   "{'meta':{'image':'städte/art/tiles.tga'}, 'frames':["
                   "{'filename':'fox 9', 'frame':{'x':0, 'y':0, 'w':8, 'h':8}, 'duration':100},"
                   "{'filename':'fox 10', 'frame':{'x':8, 'y':0, 'w':3, 'h':2}, 'duration':50},"
                   "{'filename':'fox 10', 'frame':{'x':0, 'y':8, 'w':8, 'h':8}, 'duration':200},"
                   "{'filename':'a fox', 'frame':{'x':8, 'y':8, 'w':8, 'h':8}, 'duration':25}]}");
    static const char *const names[] = {"fox 9", "fox 10", "fox 10", "a fox"};
    static const int starts[] = {0, 100, 150, 350};
    for (int form = 0; form < 2; form++) {
        const ce_animation_sheet *sheet = shelf_sheet(form ? "a.json" : SAMPLE_SHEET);
        assert_int_equal(sheet->frame_count, 4);
        for (int i = 0; i < 4; i++) {
            assert_string_equal(sheet->frames[i].name, names[i]);
            assert_int_equal(sheet->frames[i].start_ms, starts[i]);
            assert_int_equal(sheet->frames[i].source.x, i % 2 * 8);
        }
        assert_int_equal(ce_clip_duration_ns(&sheet->all), 375 * CE_MILLISECOND);
        ce_animation_sheet_destroy(sheet);
    }
}

static void slices_hold_from_their_key_on_and_give_the_pivots(void **state) {
    samples_put();
    const ce_animation_sheet *sheet = shelf_sheet(SAMPLE_SHEET);
    const ce_slice *bite = ce_animation_sheet_find_slice(sheet, "bite");
    assert_string_equal(bite->user_data, "5");
    assert_null(ce_slice_at(bite, 0));
    assert_null(ce_slice_at(bite, 3));
    const ce_slice_key *key = ce_slice_at(bite, 2);
    assert_true(key->has_borders && !key->has_pivot);
    assert_memory_equal(&key->borders, (&(ce_borders){1, 2, 3, 1}), sizeof key->borders);
    assert_point(sheet->frames[1].pivot, 2, 8);
    assert_point(sheet->frames[3].pivot, 5, 8);
    const ce_rect box = ce_animation_frame_rect(&sheet->frames[1], key->bounds, CE_FLIP_X);
    assert_memory_equal(&box, (&(ce_rect){-6, -8, 6, 5}), sizeof box);
    ce_animation_sheet_destroy(sheet);

    ce_animation_sheet_desc desc = {shelf_source, .pivot_slice = "bite"};
    assert_ok(ce_animation_sheet_load(shelf.context, SAMPLE_SHEET, &desc, &sheet));
    for (int i = 0; i < 4; i++) assert_point(sheet->frames[i].pivot, 5, 2.5);
    ce_animation_sheet_destroy(sheet);
    desc.pivot_slice = "tail";
    assert_fails(ce_animation_sheet_load(shelf.context, SAMPLE_SHEET, &desc, &sheet),
                 CE_ERROR_NOT_FOUND, "no slice \"tail\"");
}

/* With --inner-padding 2, a frame is its trimmed pixels and two empty ones on each side. */
static void inner_padding_moves_nothing(void **state) {
    shelf_put_image("a.tga", 16, 16, NULL);
    shelf_put_json("a.json", "{'meta':{'image':'a.tga'}, 'frames':[{"
                             "'frame':{'x':0, 'y':0, 'w':7, 'h':9},"
                             "'spriteSourceSize':{'x':1, 'y':3, 'w':3, 'h':5},"
                             "'sourceSize':{'w':8, 'h':8}}]}");
    const ce_animation_sheet *sheet = shelf_sheet("a.json");
    const ce_animation_frame *frame = &sheet->frames[0];
    assert_memory_equal(&frame->source, (&(ce_region){2, 2, 3, 5}), sizeof frame->source);
    assert_point(frame->trim, 1, 3);
    ce_animation_sheet_destroy(sheet);
}

static void an_image_with_a_path_on_the_artists_machine_is_found_beside_the_sheet(void **state) {
    static const char *const names[] = {"C:\\\\Users\\\\Ada\\\\a.tga", "/home/ada/a.tga",
                                        "art/a.tga", "big/a.tga"};
    shelf_put_image("art/a.tga", 1, 1, NULL);
    shelf_put_image("art/big/a.tga", 2, 2, NULL);
    for (size_t i = 0; i < CE_COUNT_OF(names); i++) {
        shelf_put_json(
            "art/a.json",
            "{'meta':{'image':'%s'}, 'frames':[{'frame':{'x':0, 'y':0, 'w':%d, 'h':1}}]}", names[i],
            i == 3 ? 2 : 1);
        assert_ok(shelf_try_sheet("art/a.json"));
    }
    for (int renamed = 0; renamed < 2; renamed++) {
        const char *path = renamed ? "art/a.json" : "art/c.json";
        shelf_put_json(path, "{'meta':{'image':'/home/ada/b.tga'},"
                             "'frames':[{'frame':{'x':0, 'y':0, 'w':1, 'h':1}}]}");
        if (renamed) assert_ok(shelf_try_sheet(path));
    }
    assert_fails(shelf_try_sheet("art/c.json"), CE_ERROR_NOT_FOUND,
                 "/home/ada/b.tga'; that path is of the machine that saved this file");
}

static void a_mistake_is_named_with_its_line(void **state) {
    static const char *const cases[][3] = {
        {"\"x\":8, \"y\":8", "\"x\":13, \"y\":8",
         "fox.json:6: the frame, 8x8 at (13, 8), is not within the 20x20"},
        {": 25", ": 0", "fox.json:6: \"duration\" is 0, and must be from 1 to 65535"},
        {"\"to\": 3", "\"to\": 4",
         "fox.json:11: the tag \"back\" ends on frame 4, and the last is 3"},
        {"\"from\": 3", "\"from\": 4", "fox.json:14: \"to\" is 3, and must be from 4"},
        {"\"reverse\"", "\"random\"", "fox.json:11: the direction \"random\" is not supported"},
        {"\"image\"", "\"picture\"", "fox.json:7: \"image\" is missing"},
        {"tiles.tga", "gone.tga", "fox.json:7: the shelf has no 'städte/art/gone.tga'"},
        {"\"frames\"", "\"layers\"", "fox.json:1: it is not Aseprite's JSON"},
        {"\"frames\": {", "\"frames\": [], \"x\": {", "fox.json:1: the sheet has no frames"},
    };
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        samples_put();
        const char *bytes = NULL;
        size_t size = 0;
        assert_string_equal(shelf_file(6, &bytes, &size), SAMPLE_SHEET);
        char *changed = text_replace(bytes, cases[i][0], cases[i][1]);
        shelf_put("städte/art/fox.json", "%s", changed);
        free(changed);
        assert_int_not_equal(shelf_try_sheet(SAMPLE_SHEET), CE_OK);
        assert_contains(ce_error_message(), cases[i][2]);
    }
}

static void clips_can_be_defined_on_a_grid(void **state) {
    ce_grid_clip clips[] = {{"run", .first = 1, .count = 2},
                            {"blink", .count = 3, .cells = (int[]){3, 0, 3},
                             .durations_ms = (int[]){5, 6, 7}, .repeat = 1}};
    ce_animation_grid grid = {
        .cells = {.cell_width = 4, .cell_height = 3, .margin = 1, .spacing = 2},
        .pivot = &(ce_vec2){2, 3},
        .clips = clips,
        .clip_count = 2};
    assert_ok(ce_texture_create(shelf.context, &(ce_image){12, 10, (uint8_t[12 * 10 * 4]){0}}, NULL,
                                &grid.texture));
    const ce_animation_sheet *sheet = NULL;
    for (int refused = 1; !sheet; refused++) {
        shelf.heap.refuse_request = shelf.heap.requests + refused;
        const ce_result result = ce_animation_sheet_create(shelf.context, &grid, &sheet);
        assert_int_equal(result, sheet ? CE_OK : CE_ERROR_MEMORY);
    }
    shelf.heap.refuse_request = 0;
    const ce_clip *run = ce_animation_sheet_find_clip(sheet, "run"),
                  *blink = ce_animation_sheet_find_clip(sheet, "blink");
    const ce_sprite sprite =
        ce_clip_sprite(run, (ce_clip_cursor){100 * CE_MILLISECOND}, (ce_vec2){0, 0}, 0);
    assert_memory_equal(&sprite.source, (&(ce_region){1, 6, 4, 3}), sizeof sprite.source);
    assert_point(sprite.origin, 0.5, 1);
    assert_int_equal(ce_clip_duration_ns(blink), 18 * CE_MILLISECOND);
    assert_int_equal(sheet->frames[blink->last].source.x, 7);
    ce_animation_sheet_destroy(sheet);

    clips[0].count = 4;
    assert_fails(ce_animation_sheet_create(shelf.context, &grid, &sheet), CE_ERROR_ARGUMENT,
                 "'run' shows cell 4, and the last is 3");
    clips[0].frame_ms = -1;
    assert_fails(ce_animation_sheet_create(shelf.context, &grid, &sheet), CE_ERROR_ARGUMENT,
                 "takes -1 ms");
}

/* Each layer is one frame, and all names are padded with zeros to `length` digits. */
static void put_layers(int layers, int tags, int length) {
    test_text text;
    FILE *file = text_begin(&text);
    fputs("{'frames': [", file);
    for (int i = 0; i < layers; i++)
        fprintf(file, "%s{'filename': 'a (%0*d).ase', 'frame': {'x':0, 'y':0, 'w':1, 'h':1}}",
                i ? "," : "", length, i);
    fputs("], 'meta': {'frameTags': [", file);
    for (int i = 0; i < tags; i++)
        fprintf(file, "%s{'name': '%0*d', 'from': 0, 'to': 0}", i ? "," : "", length, i);
    shelf_put_json("a.json", "%s]}}", text_end(&text));
    free(text.string);
}

static void long_names_are_whole_or_refused(void **state) {
    shelf_put_image("a.png", 1, 1, NULL);
    put_layers(2, 1, 1000);
    const ce_animation_sheet *sheet = shelf_sheet("a.json");
    char name[2100];
    snprintf(name, sizeof name, "%01000d (%01000d)", 0, 1);
    assert_non_null(ce_animation_sheet_find_clip(sheet, name));
    assert_int_equal(ce_animation_sheet_find_clip(sheet, name)->first, 1);
    ce_animation_sheet_destroy(sheet);

    put_layers(1, 0, 1025);
    assert_fails(shelf_try_sheet("a.json"), CE_ERROR_LIMIT, "has more than 1024 bytes");
    put_layers(100, 100, 1000);
    assert_fails(shelf_try_sheet("a.json"), CE_ERROR_LIMIT, "too many tags and layers");
}

/* These names have the same length, and the same first, middle and last letters. */
static void clips_that_share_a_hint_are_told_apart(void **state) {
    const ce_grid_clip clips[] = {
        {"walks", .count = 1}, {"wilks", .count = 1}, {"walls", .count = 1}};
    ce_animation_grid grid = {
        .cells = {.cell_width = 1, .cell_height = 1}, .clips = clips, .clip_count = 3};
    assert_ok(
        ce_texture_create(shelf.context, &(ce_image){1, 1, (uint8_t[4]){0}}, NULL, &grid.texture));
    const ce_animation_sheet *sheet = NULL;
    assert_ok(ce_animation_sheet_create(shelf.context, &grid, &sheet));
    for (size_t i = 0; i < CE_COUNT_OF(clips); i++)
        assert_ptr_equal(cei_sheet_find_clip(sheet, clips[i].name), &sheet->clips[i]);
    assert_null(cei_sheet_find_clip(sheet, "wolfs"));
    assert_null(cei_sheet_find_clip(sheet, ""));
    ce_animation_sheet_destroy(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_shelf(frames_keep_the_order_of_the_file),
        on_shelf(slices_hold_from_their_key_on_and_give_the_pivots),
        on_shelf(inner_padding_moves_nothing),
        on_shelf(an_image_with_a_path_on_the_artists_machine_is_found_beside_the_sheet),
        on_shelf(a_mistake_is_named_with_its_line),
        on_shelf(long_names_are_whole_or_refused),
        on_shelf(clips_can_be_defined_on_a_grid),
        on_shelf(clips_that_share_a_hint_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
