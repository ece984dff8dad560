#include "modules/assets/tiled.h"

#include "modules/assets/describe.h"
#include "programs/picture.h"

process tiled_start(const char *const *arguments) {
    char home[sizeof(ce_path) + 8];
    snprintf(home, sizeof home, "HOME=%s", test_scratch_path("").text);
    return process_start(
        (command){arguments, WORDS("QT_QPA_PLATFORM=offscreen", home, "XDG_CONFIG_HOME",
                                   "XDG_DATA_HOME", "XDG_CACHE_HOME")});
}

void tiled_finish(process *child) {
    const outcome result = process_finish(child);
    if (result.exit_code != 0) fail_msg("exit code %d: %s", result.exit_code, result.errors);
}

char *const *tiled_examples(void) {
    static ce_path paths[100];
    static char *chosen[CE_COUNT_OF(paths)];
    const ce_path folder = test_scratch_path("példák 地图");
    assert_quiet_success(
        process_run((command){WORDS("cp", "-rL", "/usr/share/doc/tiled/examples", folder.text)}));
    assert_quiet_success(process_run((command){WORDS("gunzip", "-r", folder.text)}));
    outcome found = process_run((command){
        WORDS("sh", "-c", "printf '%s\\n' *.tmx */*.tmx */*/*.tmx */*/*.json | grep -vF '*'"),
        .folder = folder.text});
    size_t count = 0;
    for (char *name = strtok(found.output, "\n"); name; name = strtok(NULL, "\n"), count++) {
        assert_true(count + 1 < CE_COUNT_OF(paths));
        assert_ok(ce_path_join(folder.text, name, &paths[count]));
    }
    assert_true(count >= 20);
    for (size_t i = 0; i * STRIDE < count; i++) chosen[i] = paths[i * STRIDE].text;
    return chosen;
}

static const ce_map *load(const char *path) {
    const ce_map *map = NULL;
    assert_ok(ce_map_load(shelf.context, path, NULL, &map));
    return map;
}

static int count_differences(const ce_image *ours, const ce_image *theirs, int tolerance) {
    assert_int_equal(ours->width, theirs->width);
    assert_int_equal(ours->height, theirs->height);
    int count = 0;
    for (size_t i = 0; i < (size_t)ours->width * (size_t)ours->height; i++) {
        ce_color a, b;
        memcpy(&a, ours->pixels + 4 * i, 4);
        memcpy(&b, theirs->pixels + 4 * i, 4);
        count += abs(a.r - (b.r * b.a + 127) / 255) > tolerance ||
                 abs(a.g - (b.g * b.a + 127) / 255) > tolerance ||
                 abs(a.b - (b.b * b.a + 127) / 255) > tolerance;
    }
    return count;
}

int tiled_compare(const char *path, bool with_objects, int tolerance) {
    const ce_path ours = test_scratch_path("ours.png"), theirs = test_scratch_path("theirs.png");
    const char *arguments[64] = {"tmxrasterizer", "--no-smoothing", path, theirs.text};
    const ce_map *map = load(path);
    for (size_t i = 0, count = 4; !with_objects && i < map->layer_count; i++) {
        if (map->layers[i].kind != CE_MAP_LAYER_OBJECTS) continue;
        assert_true(count < 60);
        arguments[count++] = "--hide-layer";
        arguments[count++] = map->layers[i].name;
    }
    process reference = tiled_start(arguments);
    ce_map_release(map);
    const char *const program = PROGRAMS "/map_view";
    assert_quiet_success(
        process_run((command){WORDS(program, path, "--headless", "--screenshot", ours.text,
                                    with_objects ? NULL : "--no-objects")}));
    tiled_finish(&reference);
    ce_image pictures[2] = {picture_load(ours.text), picture_load(theirs.text)};
    const int count = count_differences(&pictures[0], &pictures[1], tolerance);
    ce_image_free(&pictures[0]);
    ce_image_free(&pictures[1]);
    return count;
}

/* Tiled saves all layers in the encoding of the last that it read, so an empty one chooses it. */
static void write_with_encoding(const char *original, const char *attributes, const char *path) {
    ce_bytes bytes;
    assert_ok(ce_file_read(NULL, original, 1 << 24, &bytes));
    char end[200];
    snprintf(end, sizeof end, "<layer name='last' width='0' height='0'><data %s/></layer></map>",
             attributes);
    char *text = text_replace((const char *)bytes.data, "</map>", end);
    assert_ok(ce_file_write(path, text, strlen(text)));
    free(text);
    ce_bytes_free(&bytes);
}

static void assert_export(const char *original, int variant) {
    static const char *const encodings[][2] = {{"encoding='csv'", ""},
                                               {"encoding='base64'", "\"base64\""},
                                               {"encoding='base64' compression='zlib'", "\"zlib\""},
                                               {"encoding='base64' compression='gzip'", "\"gzip\""},
                                               {"encoding='base64' compression='zstd'", "\"zstd\""},
                                               {"", ""}};
    const bool json = variant % 2, from_json = strstr(original, ".json");
    ce_path input, output;
    assert_ok(ce_path_resolve(original, from_json ? "in.json" : "in.tmx", &input));
    assert_ok(ce_path_resolve(original, json ? "out.json" : "out.tmx", &output));
    write_with_encoding(original, encodings[variant / 2][0], input.text);
    process export =
        tiled_start(WORDS("tiled", "--export-map", json ? "json" : "tmx", input.text, output.text));
    char *expected = describe_map(load(input.text));
    tiled_finish(&export);

    ce_bytes bytes;
    assert_ok(ce_file_read(NULL, output.text, 1 << 24, &bytes));
    if (!from_json && variant < 10)
        assert_non_null(strstr((const char *)bytes.data, encodings[variant / 2][1]));
    if (variant == 10) assert_null(strstr((const char *)bytes.data, "<data encoding"));
    ce_bytes_free(&bytes);
    assert_same_lines(describe_map(load(output.text)), expected);
    free(expected);
}

void tiled_assert_exports(const char *original, int first_variant, int count) {
    for (int i = 0; i < count; i++) assert_export(original, (first_variant + i) % TILED_VARIANTS);
}
