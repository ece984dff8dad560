#include "modules/assets/depot.h"

#include "context/context.h"
#include "support/scratch.h"

ce_assets *assets;
_Atomic int64_t depot_time_ns;

ce_path depot_path(const char *name) {
    return test_scratch_path(name);
}

ce_bytes depot_image(int side, ce_color color) {
    const uint8_t header[18] = {[2] = 2, [12] = side, side >> 8, side, side >> 8, 32, 0x28};
    ce_bytes file = {.size = sizeof header + 4 * (size_t)side * (size_t)side};
    file.data = ce_allocate(NULL, file.size + 1);
    memcpy(file.data, header, sizeof header);
    uint8_t *pixels = file.data + sizeof header;
    const size_t row = 4 * (size_t)side;
    for (size_t x = 0; x < row; x += 4)
        memcpy(pixels + x, (uint8_t[]){color.b, color.g, color.r, color.a}, 4);
    for (size_t y = 1; y < (size_t)side; y++) memcpy(pixels + y * row, pixels, row);
    return file;
}

void depot_put_bytes(const char *name, const void *bytes, size_t size) {
    ce_path path = depot_path(name);
    *strrchr(path.text, '/') = '\0';
    assert_ok(ce_folder_create(path.text));
    assert_ok(ce_file_write(depot_path(name).text, bytes, size));
}

void depot_put(const char *name, const char *text) {
    depot_put_bytes(name, text, strlen(text));
}

void depot_put_image(const char *name, int side, ce_color color) {
    ce_bytes file = depot_image(side, color);
    depot_put_bytes(name, file.data, file.size);
    ce_bytes_free(&file);
}

void depot_put_copy(const char *name, const char *from) {
    ce_bytes file;
    assert_ok(ce_file_read(NULL, from, 1 << 24, &file));
    depot_put_bytes(name, file.data, file.size);
    ce_bytes_free(&file);
}

void depot_put_map(const char *name, const char *cells) {
    char text[512];
    snprintf(text, sizeof text,
             "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
             "<tileset firstgid='1' source='art/tiles.tsx'/>"
             "<layer id='1' name='ground' width='2' height='1'><data encoding='csv'>%s</data>"
             "</layer></map>",
             cells);
    depot_put(name, text);
    depot_put("art/tiles.tsx",
              "<tileset name='tiles' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
              "<image source='tiles.tga' width='8' height='8'/></tileset>");
}

void depot_put_sheet(const char *name, const char *tag) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 8, \"h\": 8},"
             "\"duration\": 100}], \"meta\": {\"image\": \"fox.tga\","
             "\"frameTags\": [{\"name\": \"%s\", \"from\": 0, \"to\": 0}]}}",
             tag);
    depot_put(name, text);
}

static ce_result create_store(void *desc, ce_context *context) {
    return ce_assets_create(context, desc, &assets);
}

void depot_begin(rig_desc desc, const ce_assets_desc *store) {
    const ce_path folder = depot_path("");
    desc.context.asset_folder = folder.text;
    desc.hooks.init_platform = create_store;
    desc.game = (void *)store;
    (desc.opengl ? easel_begin : rig_begin)(&desc);
}

static int64_t now(void *self) {
    return depot_time_ns;
}

ce_clock depot_clock(void) {
    return (ce_clock){.now = now};
}

void depot_step(void) {
    depot_time_ns += 20 * CE_MILLISECOND;
    rig_step(1);
}

void depot_enter(void) {
    cei_hub_enter_simulation(rig.context->hub);
}

ce_result depot_leave(ce_result result) {
    cei_hub_leave_simulation(rig.context->hub);
    return result;
}

ce_texture depot_texture(ce_assets *group, const char *name) {
    ce_texture texture;
    assert_ok(as_simulation(ce_assets_load_texture(group, name, NULL, &texture)));
    return texture;
}
