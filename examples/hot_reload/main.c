/* A loading screen, and then a texture, a shader and a font that follow their files. */
#include <ce/assets.h>
#include <ce/ce.h>

typedef struct game {
    ce_path folder;
    int64_t slow_ms;
    ce_context *context;
    ce_assets *assets;
    ce_texture fox;
    ce_pipeline waves;
    ce_material material;
    ce_font font;
    float time;
} game;

/* Stands in for an archive. It dawdles, or these small files would need no loading screen. */
static ce_result read_file(void *self, const ce_allocator *allocator, const char *name,
                           size_t limit, ce_bytes *bytes) {
    const game *g = self;
    ce_path path;
    CE_TRY(ce_path_join(g->folder.text, name, &path));
    ce_time_sleep(g->slow_ms * CE_MILLISECOND);
    return ce_file_read(allocator, path.text, limit, bytes);
}

static uint64_t get_stamp(void *self, const char *name) {
    const game *g = self;
    ce_path path;
    return ce_path_join(g->folder.text, name, &path) == CE_OK ? ce_file_get_stamp(path.text) : 0;
}

static ce_result load(void *self, ce_context *context) {
    game *g = self;
    g->context = context;
    if (!g->folder.text[0])
        CE_TRY(ce_path_join(ce_context_get_asset_folder(context), "hot_reload_files", &g->folder));
    const ce_assets_desc desc = {
        .files = {read_file, g}, .hot_reload = true, .get_stamp = get_stamp};
    CE_TRY(ce_assets_create(context, &desc, &g->assets));

    const ce_parameter time = ce_parameter_float("time", 0);
    const ce_pipeline_desc waves = {
        .fragment.path = "waves.frag", .parameters = &time, .parameter_count = 1};
    CE_TRY(ce_assets_load_texture(g->assets, "fox.png", NULL, &g->fox));
    CE_TRY(ce_assets_load_font(g->assets, "blocks.ttf", NULL, &g->font));
    CE_TRY(ce_assets_load_pipeline(g->assets, &waves, &g->waves));
    return ce_material_create(context, &(ce_material_desc){.pipeline = g->waves}, &g->material);
}

static ce_result update(void *self, ce_tick *tick) {
    game *g = self;
    g->time += tick->delta_seconds;
    if (ce_key_pressed(tick->input, CE_KEY_ESCAPE)) ce_tick_stop(tick);
    return CE_OK;
}

static void draw_line(ce_pass *pass, const char *text, ce_vec2 top, float width, uint32_t color) {
    ce_text_style style = ce_text_style_default();
    style.size = 11;
    style.width = width;
    style.align = CE_TEXT_ALIGN_CENTER;
    style.origin.x = 0.5f;
    style.color = ce_color_hex(color);
    ce_draw_text(pass, text, top, &style);
}

static void draw_loading_screen(ce_pass *pass, float fraction) {
    draw_line(pass, "Loading", (ce_vec2){0, -28}, 200, 0xffffff);
    ce_draw_rectangle(pass, (ce_rect){-120, -5, 240, 10},
                      &(ce_shape_style){.color = ce_color_hex(0x35305a), .radius = 5});
    ce_draw_rectangle(pass, (ce_rect){-120, -5, 10 + 230 * fraction, 10},
                      &(ce_shape_style){.color = ce_color_hex(0xffab57), .radius = 5});
}

static void draw_card(ce_pass *pass, const game *g, uint64_t id, float x) {
    const ce_asset_info info = ce_asset_get_info(g->assets, ce_asset_of(id));
    ce_draw_rectangle(pass, (ce_rect){x - 90, -110, 180, 170},
                      &(ce_shape_style){.color = ce_color_hex(0x35305a), .radius = 8});
    draw_line(pass, info.path, (ce_vec2){x, 38}, 180, 0xffffff);
    draw_line(pass, info.message, (ce_vec2){x, 68}, 180, 0xff8080);
}

static void draw_assets(ce_pass *pass, const game *g) {
    draw_line(pass, "Edit, break or replace the files in", (ce_vec2){0, -162}, 600, 0xb8b0e0);
    draw_line(pass, g->folder.text, (ce_vec2){0, -146}, 600, 0xffffff);
    draw_card(pass, g, g->fox.id, -200);
    draw_card(pass, g, g->waves.id, 0);
    draw_card(pass, g, g->font.id, 200);

    ce_sprite fox = ce_sprite_at(g->fox, (ce_vec2){-200, -38});
    ce_vec2 size = {0};
    ce_texture_get_size(g->context, g->fox, &size);
    fox.scale.x = fox.scale.y = 120 / (size.x > size.y ? size.x : size.y);
    ce_draw_sprite(pass, &fox);
    fox.position.x = 0;
    fox.material = g->material;
    const ce_parameter time = ce_parameter_float("time", g->time);
    ce_draw_sprite_with(pass, &fox, &time, 1);

    ce_text_style style = ce_text_style_default();
    style.font = g->font;
    style.size = 28;
    style.origin = (ce_vec2){0.5f, 0.5f};
    style.align = CE_TEXT_ALIGN_CENTER;
    ce_draw_text(pass, "QUICK\nBROWN\nFOX", (ce_vec2){200, -38}, &style);
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const game *g = self;
    ce_camera camera = ce_camera_at((ce_vec2){0, 0});
    camera.resolution = (ce_vec2){640, 360};
    camera.fit = CE_FIT_EXPAND;
    ce_pass *pass = ce_frame_begin_pass(
        frame,
        &(ce_pass_desc){.camera = &camera, .clear = true, .clear_color = ce_color_hex(0x1d1a2f)});
    const ce_assets_progress progress = ce_assets_get_progress(g->assets);
    if (progress.pending > 0) {
        draw_loading_screen(pass, progress.fraction);
    } else {
        draw_assets(pass, g);
    }
    return CE_OK;
}

int main(int argc, char **argv) {
    static const ce_game_vtable hooks = {
        .init_simulation = load, .update = update, .prepare_render_frame = prepare};
    static game g = {.slow_ms = 400};
    const ce_flag flags[] = {
        {"--files", "the folder to load from", .path = &g.folder},
        {"--slow-ms", "how long each read dawdles", .integer = &g.slow_ms, .max = 5000}};
    const ce_app_desc app = {
        .context.title = "Hot reload", .flags = flags, .flag_count = CE_COUNT_OF(flags)};
    return ce_main(argc, argv, &app, &hooks, &g);
}
