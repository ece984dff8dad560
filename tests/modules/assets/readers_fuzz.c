/* Damages the samples at random. Whatever still loads is used in full. A number on the command line
 * sets how many rounds there are. */
#include "modules/assets/describe.h"
#include "modules/assets/samples.h"

#include <ctype.h>

static long rounds = 4;

static size_t word_end(const char *text, size_t at) {
    while (isalnum((unsigned char)text[at]) || text[at] == '.' || text[at] == '-') at++;
    return at;
}

static size_t word_start(const char *text, size_t at) {
    while (text[at] && at > 0 && (word_end(text, at) == at || word_end(text, at - 1) > at - 1))
        at++;
    return at;
}

/* Most changes keep the syntax whole, so that they reach the readers behind the parsers. */
static char *damage(const char *text, uint64_t *seed) {
    static const char *const words[] = {
        "0",          "1",       "-1",        "2",         "17",        "1e9",      "-1e9",
        "1e-40",      "0.5",     "16384",     "65535",     "1048576",   "-1048576", "2147483647",
        "4294967295", "null",    "true",      "[]",        "{}",        "[1]",      "[{}]",
        "\"x\"",      "",        "isometric", "staggered", "hexagonal", "data",     "chunk",
        "tile",       "class",   "list",      "source",    "template",  "left-up",  "\\u",
        "\\ud800",    "infinite"};
    const uint32_t size = (uint32_t)strlen(text);
    size_t at = test_random(seed, size + 1), end = at;
    const size_t other = word_start(text, test_random(seed, size + 1));
    const uint32_t kind = test_random(seed, 8);
    if (kind > 1) at = word_start(text, at), end = word_end(text, at);
    if (kind == 0 && at < size) end = at + 1;
    test_text out;
    FILE *file = text_begin(&out);
    fprintf(file, "%.*s", (int)at, text);
    if (kind == 0) {
        fputc(1 + (int)test_random(seed, 255), file);
    } else if (kind <= 3) {
        fprintf(file, "%.*s",
                kind == 1 ? (int)test_random(seed, 200) : (int)(word_end(text, other) - other),
                text + other);
    } else {
        fputs(words[test_random(seed, kind < 6 ? 15 : CE_COUNT_OF(words))], file);
    }
    fputs(text + end, file);
    return text_end(&out);
}

static void draw_map(const ce_map *map) {
    ce_map_instance *instance = NULL;
    assert_ok(ce_map_instance_create(map, &instance));
    ce_texture canvas;
    ce_pass *pass = NULL;
    assert_ok(ce_canvas_create(shelf.context, &(ce_target_desc){.width = 1, .height = 1}, &canvas));
    ce_camera camera = ce_camera_at((ce_vec2){0, 0});
    camera.resolution = (ce_vec2){99, 99};
    assert_ok(ce_paint_begin(shelf.context, canvas, &(ce_pass_desc){.camera = &camera}, &pass));
    assert_ok(ce_draw_map(pass, instance, NULL));
    assert_ok(ce_paint_end(pass));
    assert_ok(ce_texture_release(shelf.context, canvas));
    ce_map_instance_destroy(instance);
    int x = 0, y = 0;
    ce_map_cell_at(map, (ce_vec2){5, 7}, &x, &y);
    assert_in_range(ce_map_cell_outline(map, x, y, (ce_vec2[6]){0}), 0, 6);
}

static ce_result use_map(const char *path) {
    const ce_map *map = NULL;
    CE_TRY(ce_map_load(shelf.context, path, &(ce_map_desc){shelf_source}, &map));
    draw_map(map);
    free(describe_map(map));
    return CE_OK;
}

static ce_result use_sheet(const char *path) {
    const ce_animation_sheet *sheet = NULL;
    CE_TRY(ce_animation_sheet_load(shelf.context, path, &(ce_animation_sheet_desc){shelf_source},
                                   &sheet));
    for (size_t i = 0; i < sheet->clip_count; i++) {
        const ce_clip *clip = &sheet->clips[i];
        const ce_clip_cursor end = {ce_clip_duration_ns(clip)};
        assert_in_range(ce_clip_frame(clip, end), clip->first, clip->last);
        assert_true(ce_clip_sprite(clip, end, (ce_vec2){0, 0}, CE_FLIP_X).source.width > 0);
    }
    ce_animation_sheet_destroy(sheet);
    return CE_OK;
}

static void put_chunked_maps(void) {
    static const char *const methods[] = {"zlib", "zstd"};
    for (int i = 0; i < 2; i++) {
        char *data = text_pack((uint8_t[16]){1, [8] = 2, [11] = 0x30}, 16, methods[i]);
        if (i == 0)
            shelf_put(
                "hex.tmx",
                "<map orientation='hexagonal' infinite='1' tilewidth='8' tileheight='8' "
                "hexsidelength='4' "
                "staggeraxis='x'><tileset firstgid='1' source='städte/sets/ground.tsx'/><layer>"
                "<data encoding='base64' compression='zlib'><chunk x='-1' y='-1' width='2' "
                "height='2'>%s</chunk>"
                "</data></layer><layer><data><chunk x='3' width='2' height='1'><tile "
                "gid='4'/><tile/></chunk></data></layer>"
                "<imagelayer repeatx='1' repeaty='1' parallaxx='2'><image "
                "source='städte/art/tiles.tga'/></imagelayer></map>",
                data);
        else
            shelf_put_json("iso.tmj",
                           "{'orientation':'isometric', 'infinite':true, 'height':1, "
                           "'tilewidth':8, 'tileheight':4,"
                           "'tilesets':[{'firstgid':1, 'source':'städte/sets/ground.tsj'}], "
                           "'layers':[{'type':'tilelayer',"
                           "'encoding':'base64', 'compression':'zstd', 'chunks':[{'x':-1, 'y':-1, "
                           "'width':2, 'height':2, 'data':'%s'}]}]}",
                           data);
        free(data);
    }
}

static void damaged_files_load_whole_or_fail_with_a_place(void **state) {
    /* What is loaded when each file of the shelf is damaged. */
    static const char *const roots[] = {SAMPLE_TMX,  SAMPLE_TMX,  SAMPLE_TMX,   SAMPLE_JSON,
                                        SAMPLE_JSON, SAMPLE_JSON, SAMPLE_SHEET, NULL,
                                        "hex.tmx",   "iso.tmj"};
    uint64_t seed = (uint64_t)rounds;
    long loaded = 0, refused = 0;
    for (long round = 0; round < rounds; round++) {
        shelf_open(NULL);
        for (size_t i = 0; i < 40 * CE_COUNT_OF(roots); i++) {
            const size_t file = i % CE_COUNT_OF(roots);
            if (!roots[file]) continue;
            if (file == 0) samples_put(), put_chunked_maps();
            const char *bytes = NULL;
            size_t size = 0;
            const char *path = shelf_file(file, &bytes, &size);
            char *whole = strdup(bytes), *text = damage(bytes, &seed);
            while (test_random(&seed, 3) == 0) {
                char *worse = damage(text, &seed);
                free(text);
                text = worse;
            }
            shelf_put(path, "%s", text);
            const ce_result result = file == 6 ? use_sheet(roots[file]) : use_map(roots[file]);
            const char *place = strchr(ce_error_message(), ':');
            if (result != CE_OK && !(place && isdigit((unsigned char)place[1])))
                fail_msg("\"%s\" names no line, for:\n%s", ce_error_message(), text);
            ++*(result == CE_OK ? &loaded : &refused);
            shelf_put(path, "%s", whole);
            free(text);
            free(whole);
        }
        shelf_close(NULL);
    }
    print_message("%ld loaded and %ld were refused\n", loaded, refused);
    assert_true(loaded > refused / 10 && refused > loaded / 10);
}

int main(int argc, char **argv) {
    if (argc > 1) rounds = strtol(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_files_load_whole_or_fail_with_a_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
