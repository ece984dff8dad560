#include "props.h"

#include "support/scratch.h"
#include "support/test.h"

static ce_path image_path;

int props_prepare(void **state) {
    (void)state;
    static const uint32_t colors[] = {0xff0000, 0x00ff00, 0x0000ff, 0xffffff};
    ce_color pixels[32 * 8];
    for (int i = 0; i < 32 * 8; i++) pixels[i] = ce_color_hex(colors[i % 32 / 8]);
    image_path = test_scratch_path("tiles.png");
    assert_ok(ce_image_save_png(&(ce_image){32, 8, (uint8_t *)pixels}, image_path.text));
    return 0;
}

static ce_result serve(void *text, const ce_allocator *allocator, const char *path, size_t limit,
                       ce_bytes *bytes) {
    if (strstr(path, ".png")) return ce_file_read(allocator, image_path.text, limit, bytes);
    *bytes = (ce_bytes){(uint8_t *)ce_copy_string(allocator, text), strlen(text), *allocator};
    return bytes->data ? CE_OK : CE_ERROR_MEMORY;
}

ce_result props_load_map(ce_context *context, const char *text, const ce_map **map) {
    return ce_map_load(context, "level.tmx", &(ce_map_desc){.files = {serve, (void *)text}}, map);
}

#define FRAME(x, ms) "{\"frame\":{\"x\":" #x ",\"y\":0,\"w\":8,\"h\":8},\"duration\":" #ms "}"
#define KEY(frame, x)                                                          \
    "{\"frame\":" #frame ",\"bounds\":{\"x\":" #x ",\"y\":7,\"w\":1,\"h\":1}," \
    "\"pivot\":{\"x\":0,\"y\":1}}"

ce_result props_load_sheet(ce_context *context, const ce_animation_sheet **sheet) {
    // clang-format off
    static char text[] =
        "{\"frames\":[" FRAME(0, 100) "," FRAME(8, 50) "," FRAME(16, 200) "," FRAME(24, 50) "],"
        "\"meta\":{\"image\":\"tiles.png\",\"slices\":["
        "{\"name\":\"pivot\",\"keys\":[" KEY(0, 1) "," KEY(1, 3) "," KEY(2, 4) "," KEY(3, 8) "]},"
        "{\"name\":\"mark\",\"keys\":[" KEY(0, 2) "," KEY(1, 3) "," KEY(2, 6) "," KEY(3, 7) "]},"
        "{\"name\":\"late\",\"keys\":[" KEY(2, 0) "]}]}}";
    // clang-format on
    return ce_animation_sheet_load(context, "hero.json",
                                   &(ce_animation_sheet_desc){.files = {serve, text}}, sheet);
}
