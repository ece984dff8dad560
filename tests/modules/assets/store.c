#include "modules/assets/depot.h"

#define MAGENTA ce_color_hex(0xff00ff)

/* The disk, but that files with "late" in their names wait until the gate opens. */
static atomic_bool gate_open;
static atomic_int reads, readers_at_gate;

static ce_result read_gated(void *self, const ce_allocator *allocator, const char *path,
                            size_t limit, ce_bytes *bytes) {
    reads++;
    if (strstr(path, "late") || strstr(path, "tiles.tga")) {
        readers_at_gate++;
        test_await(gate_open);
    }
    return ce_file_source_read(rig.context, NULL, path, limit, bytes);
}

static void begin_gated(bool opengl) {
    gate_open = false;
    reads = readers_at_gate = 0;
    depot_begin((rig_desc){opengl, {.worker_count = 2, .clock = depot_clock()}},
                &(ce_assets_desc){.files.read = read_gated});
}

static void show(easel_painter paint, void *data) {
    depot_time_ns += 20 * CE_MILLISECOND;
    easel_show(paint, data);
}

static uint64_t skipped(void) {
    return ce_runtime_get_stats(rig.runtime).draws_skipped;
}

static void a_texture_is_skipped_until_it_appears_between_updates(void **state) {
    depot_put_image("late.tga", 8, RED);
    begin_gated(true);
    ce_sprite sprite = ce_sprite_at(depot_texture(assets, "late.tga"), (ce_vec2){4, 4});
    show(easel_paint_sprite, &sprite);
    easel_assert_block((ce_region){0}, BLACK, BLACK);
    assert_int_equal(skipped(), 1);
    assert_int_equal(state_of(sprite.texture), CE_ASSET_PENDING);

    /* With the clock at rest platform turns, and no update runs. */
    gate_open = true;
    test_await((rig_step(1), rig.textures == 2));
    assert_int_equal(state_of(sprite.texture), CE_ASSET_PENDING);
    show(easel_paint_sprite, &sprite);
    assert_int_equal(state_of(sprite.texture), CE_ASSET_READY);
    easel_assert_block((ce_region){0, 0, 8, 8}, RED, BLACK);
    rig_end();
}

static void a_failed_texture_draws_a_placeholder_and_is_logged_once(void **state) {
    depot_begin((rig_desc){.opengl = true}, NULL);
    rig.expects_complaints = true;
    ce_sprite sprite = ce_sprite_at(depot_texture(assets, "missing.png"), (ce_vec2){20, 20});
    sprite.source = (ce_region){100, 200, 40, 40};
    for (int i = 0; i < 3; i++) easel_show(easel_paint_sprite, &sprite);
    assert_pixel(0, 0, MAGENTA, 0);
    assert_pixel(39, 39, MAGENTA, 0);
    assert_pixel(40, 40, BLACK, 0);
    assert_int_equal(depot_texture(assets, "missing.png").id, sprite.texture.id);
    assert_fails(as_simulation(ce_assets_wait(assets)), CE_ERROR_NOT_FOUND,
                 "texture 'missing.png'");
    assert_int_equal(state_of(sprite.texture), CE_ASSET_FAILED);
    assert_int_equal(rig.complaints, 1);
    assert_int_equal(skipped(), 0);
    rig_end();
}

static void requests_are_shared_and_groups_count_their_own(void **state) {
    depot_put_image("art/a.tga", 2, RED);
    depot_put_image("late.tga", 2, RED);
    begin_gated(false);
    rig.expects_complaints = true;
    ce_assets *level = NULL;
    assert_ok(as_simulation(ce_assets_create_group(assets, &level)));
    const ce_texture shared = depot_texture(assets, "art/a.tga");
    assert_int_equal(depot_texture(level, ".\\art\\..\\art\\a.tga").id, shared.id);
    assert_int_equal(depot_texture(assets, "art/a.tga").id, shared.id);
    ce_texture smooth;
    assert_ok(as_simulation(ce_assets_load_texture(
        level, "art/a.tga", &(ce_texture_desc){.filter = CE_FILTER_LINEAR}, &smooth)));
    depot_texture(level, "missing.tga");
    const ce_texture late = depot_texture(level, "late.tga");
    assert_near(ce_assets_get_progress(level).fraction, 0, 0);

    test_await((depot_step(), ce_assets_get_progress(level).pending == 1));
    const ce_assets_progress progress = ce_assets_get_progress(level);
    assert_true(progress.ready == 2 && progress.failed == 1 && progress.fraction == 0.75f);
    assert_near(ce_assets_get_progress(assets).fraction, 1, 0);
    assert_fails(as_simulation(ce_asset_release(assets, ce_asset_of(late.id))),
                 CE_ERROR_FOREIGN_HANDLE, "late.tga");
    gate_open = true;
    test_await((depot_step(), state_of(late) == CE_ASSET_READY));
    assert_int_equal(reads, 4);
    ce_asset listed[3] = {{0}};
    size_t count = 0;
    assert_ok(ce_assets_get_all(assets, listed, 2, &count));
    assert_true(count == 4 && listed[0].id == shared.id && listed[1].id == smooth.id);
    assert_int_equal(listed[2].id, 0);
    assert_string_equal(ce_asset_get_info(assets, listed[0]).kind, "texture");

    ce_assets_destroy_group(level);
    assert_int_equal(state_of(smooth), CE_ASSET_NONE);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(state_of(shared), CE_ASSET_READY);
        assert_ok(as_simulation(ce_asset_release(assets, ce_asset_of(shared.id))));
    }
    assert_fails(as_simulation(ce_asset_release(assets, ce_asset_of(shared.id))),
                 CE_ERROR_STALE_HANDLE, "released");
    test_await((depot_step(), rig.textures == 1));
    rig_end();
}

static void a_cancelled_load_reads_no_more_and_uploads_nothing(void **state) {
    depot_put_map("late.tmx", "1,1");
    depot_put_image("late.tga", 2, RED);
    begin_gated(false);
    ce_assets *level = NULL;
    assert_ok(as_simulation(ce_assets_create_group(assets, &level)));
    assert_ok(as_simulation(ce_assets_load_map(level, "late.tmx", NULL, &(ce_asset){0})));
    depot_texture(level, "late.tga");
    depot_texture(level, "queued.tga");
    test_await(readers_at_gate == 2);
    ce_assets_destroy_group(level);
    const ce_texture again = depot_texture(assets, "late.tga");
    gate_open = true;
    assert_ok(as_simulation(ce_assets_wait(assets)));
    assert_int_equal(state_of(again), CE_ASSET_READY);
    assert_int_equal(rig.textures, 1);
    rig_end();
    assert_int_equal(reads, 3);
}

static ce_asset map;
static ce_map_instance *instance;

static void paint_map(ce_frame_writer *frame, void *data) {
    ce_draw_map_asset(ce_frame_begin_pass(frame, NULL), map, instance, NULL);
}

static void a_map_appears_whole_or_not_at_all(void **state) {
    depot_put_map("town.tmx", "0,1");
    depot_put_image("art/tiles.tga", 8, GREEN);
    begin_gated(true);
    rig.expects_complaints = true;
    assert_ok(as_simulation(ce_assets_load_map(assets, "town.tmx", NULL, &map)));
    test_await(readers_at_gate == 1);
    show(paint_map, NULL);
    assert_ok(ce_asset_follow_map(assets, map, &instance));
    assert_true(!instance && !ce_asset_get_map(assets, map) && skipped() == 1);

    gate_open = true;
    test_await((show(paint_map, NULL), state_of(map) == CE_ASSET_READY));
    assert_ok(ce_asset_follow_map(assets, map, &instance));
    show(paint_map, NULL);
    easel_assert_block((ce_region){8, 0, 8, 8}, GREEN, BLACK);
    assert_null(ce_asset_get_sheet(assets, map));
    ce_map_instance_destroy(instance);
    instance = NULL;

    /* Its image has loaded by the time that its cells turn out to be wrong. */
    assert_ok(as_simulation(ce_asset_release(assets, map)));
    depot_put_map("town.tmx", "0,x");
    assert_ok(as_simulation(ce_assets_load_map(assets, "town.tmx", NULL, &map)));
    test_await((show(paint_map, NULL), state_of(map) == CE_ASSET_FAILED && rig.textures == 1));
    assert_contains(message_of(map), "town.tmx:1");
    assert_pixel(0, 0, MAGENTA, 0);
    rig_end();
}

static ce_asset request_map(const char *name, ce_filter filter) {
    ce_asset asset;
    assert_ok(
        as_simulation(ce_assets_load_map(assets, name, &(ce_map_desc){.filter = filter}, &asset)));
    return asset;
}

static void maps_and_sheets_that_load_at_once_share_their_images(void **state) {
    depot_put_map("town.tmx", "0,1");
    depot_put_map("caves.tmx", "1,0");
    depot_put_image("art/tiles.tga", 8, GREEN);
    depot_put_sheet("fox.json", "run");
    depot_put_sheet("cub.json", "run");
    depot_put_image("fox.tga", 8, RED);
    begin_gated(true);
    const ce_asset town = request_map("town.tmx", CE_FILTER_NEAREST);
    map = request_map("caves.tmx", CE_FILTER_NEAREST);
    test_await(readers_at_gate == 2);
    gate_open = true;
    request_map("caves.tmx", CE_FILTER_LINEAR);
    assert_ok(as_simulation(ce_assets_load_sheet(assets, "fox.json", NULL, &(ce_asset){0})));
    assert_ok(as_simulation(ce_assets_load_sheet(assets, "cub.json", NULL, &(ce_asset){0})));
    assert_ok(as_simulation(ce_assets_wait(assets)));
    show(paint_map, NULL);
    assert_int_equal(rig.textures, 1 + 3);

    assert_ok(as_simulation(ce_asset_release(assets, town)));
    assert_ok(ce_asset_follow_map(assets, map, &instance));
    show(paint_map, NULL);
    easel_assert_block((ce_region){0, 0, 8, 8}, GREEN, BLACK);
    ce_map_instance_destroy(instance);
    instance = NULL;
    ce_assets_destroy_group(assets);
    test_await((show(NULL, NULL), rig.textures == 1));
    rig_end();
}

static void an_image_of_a_cancelled_map_is_uploaded_for_the_next(void **state) {
    depot_put_map("town.tmx", "0,1");
    depot_put_map("caves.tmx", "1,0");
    depot_put_image("art/tiles.tga", 8, GREEN);
    gate_open = false;
    readers_at_gate = 0;
    depot_begin((rig_desc){true, {.worker_count = 1, .clock = depot_clock()}},
                &(ce_assets_desc){.files.read = read_gated});
    const ce_asset town = request_map("town.tmx", CE_FILTER_NEAREST);
    test_await(readers_at_gate == 1);
    assert_ok(as_simulation(ce_asset_release(assets, town)));
    map = request_map("caves.tmx", CE_FILTER_NEAREST);
    gate_open = true;
    assert_ok(as_simulation(ce_assets_wait(assets)));
    assert_ok(ce_asset_follow_map(assets, map, &instance));
    show(paint_map, NULL);
    easel_assert_block((ce_region){0, 0, 8, 8}, GREEN, BLACK);
    ce_map_instance_destroy(instance);
    instance = NULL;
    rig_end();
}

static void an_instance_keeps_its_map_and_follows_no_other(void **state) {
    depot_put_map("town.tmx", "0,1");
    depot_put_map("caves.tmx", "1,0");
    depot_put_image("art/tiles.tga", 8, GREEN);
    depot_begin((rig_desc){.opengl = true}, NULL);
    assert_ok(as_simulation(ce_assets_load_map(assets, "town.tmx", NULL, &map)));
    rig_step(1);
    assert_ok(ce_asset_follow_map(assets, map, &instance));
    assert_ok(as_simulation(ce_asset_release(assets, map)));
    const ce_asset town = map;
    rig_step(1);
    assert_ok(ce_asset_follow_map(assets, town, &instance));
    assert_ok(as_simulation(ce_assets_load_map(assets, "caves.tmx", NULL, &map)));
    assert_fails(ce_asset_follow_map(assets, map, &instance), CE_ERROR_STATE, "town.tmx");
    easel_show(paint_map, NULL);
    easel_assert_block((ce_region){8, 0, 8, 8}, GREEN, BLACK);
    ce_map_instance_destroy(instance);
    instance = NULL;
    rig_step(1);
    assert_int_equal(ce_asset_get_info(assets, town).state, CE_ASSET_NONE);
    assert_ok(ce_asset_follow_map(assets, map, &instance));
    assert_ok(ce_runtime_end(rig.runtime));
    assert_string_equal(ce_map_instance_get_map(instance)->path, "caves.tmx");
    ce_map_instance_destroy(instance);
    instance = NULL;
    rig_destroy();
}

static void paint_mesh(ce_frame_writer *frame, void *material) {
    const ce_vec2 corners[] = {{-1, -1}, {3, -1}, {-1, 3}};
    ce_draw_mesh(
        ce_frame_begin_pass(frame, NULL),
        &(ce_mesh){.material = *(ce_material *)material, .vertices = corners, .vertex_count = 3});
}

static void a_mesh_pipeline_keeps_all_of_its_description(void **state) {
    depot_put("flat.vert", "\xEF\xBB\xBF#version 330\r\nin vec2 at;\r\n"
                           "void main() { gl_Position = vec4(at, 0, 1); }\r\n");
    depot_begin((rig_desc){.opengl = true}, NULL);
    rig.expects_complaints = true;
    const ce_texture paint = rig_texture(1, 1, BLUE);
    const ce_parameter parameter = ce_parameter_texture("paint", paint, NULL);
    ce_pipeline_desc desc = {.kind = CE_PIPELINE_MESH,
                             .vertex.path = "flat.vert",
                             .fragment =
                                 CE_SHADER_TEXT("uniform sampler2D paint; out vec4 color;"
                                                "void main() { color = texture(paint, vec2(0)); }"),
                             .layout = {sizeof(ce_vec2), {{"at", CE_ATTRIBUTE_VEC2}}},
                             .parameters = &parameter,
                             .parameter_count = 1};
    ce_material materials[2];
    for (int i = 0; i < 2; i++, desc.vertex.path = "missing.vert") {
        ce_material_desc material = {0};
        assert_ok(as_simulation(ce_assets_load_pipeline(assets, &desc, &material.pipeline)));
        assert_ok(ce_material_create(rig.context, &material, &materials[i]));
    }
    assert_ok(ce_texture_release(rig.context, paint));
    easel_show(paint_mesh, &materials[0]);
    easel_assert_block((ce_region){0}, BLUE, BLUE);
    easel_show(paint_mesh, &materials[1]);
    assert_true(skipped() == 1 && rig.complaints == 1);
    rig_end();
}

/* A file that names an image, which it takes the size of times a factor. */
static ce_result load_portrait(const ce_asset_request *request, void **value) {
    ce_bytes name, image;
    ce_path path;
    CE_TRY(ce_file_source_read(request->context, &request->files, request->path, 99, &name));
    const ce_result resolved = ce_path_resolve(request->path, (const char *)name.data, &path);
    ce_bytes_free(&name);
    CE_TRY(resolved);
    CE_TRY(ce_file_source_read(request->context, &request->files, path.text, 99, &image));
    size_t *size = ce_allocate(ce_context_get_allocator(request->context), sizeof *size);
    if (size) *size = image.size * *(const size_t *)request->options;
    ce_bytes_free(&image);
    *value = size;
    return size ? CE_OK : CE_ERROR_MEMORY;
}

static void destroy_portrait(ce_context *context, void *value) {
    ce_free(ce_context_get_allocator(context), value);
}

static const ce_asset_kind portrait_kind = {"portrait", load_portrait, destroy_portrait};

static void a_game_adds_a_kind(void **state) {
    depot_put("people/ada.txt", "..\\art\\ada.tga");
    depot_put_image("art/ada.tga", 1, RED);
    depot_begin((rig_desc){0}, NULL);
    for (size_t factor = 1; factor <= 2; factor++) {
        ce_asset asset;
        assert_ok(as_simulation(ce_assets_load(assets, &portrait_kind, "people/ada.txt", &factor,
                                               sizeof factor, &asset)));
        assert_null(ce_asset_get(assets, &portrait_kind, asset));
        rig_step(1);
        assert_int_equal(*(size_t *)ce_asset_get(assets, &portrait_kind, asset), 22 * factor);
    }
    rig_end();
}

static void misuse_is_refused_by_cause(void **state) {
    depot_begin((rig_desc){0}, NULL);
    ce_texture texture;
    ce_assets *other = NULL;
    assert_fails(ce_assets_load_texture(assets, "a", NULL, &texture), CE_ERROR_THREAD,
                 "simulation");
    assert_fails(as_simulation(ce_assets_load_texture(assets, "", NULL, &texture)),
                 CE_ERROR_ARGUMENT, "path of the texture is empty");
    const ce_animation_grid grid = {depot_texture(assets, "a"),
                                    .clips = &(ce_grid_clip){.count = 1}, .clip_count = 1};
    assert_fails(ce_animation_sheet_create(rig.context, &grid, &(const ce_animation_sheet *){NULL}),
                 CE_ERROR_STATE, "still loading");
    assert_fails(ce_assets_load_texture(NULL, "a", NULL, &texture), CE_ERROR_ARGUMENT, "NULL");
    assert_fails(ce_assets_load_map(assets, "a", &(ce_map_desc){{read_gated}}, &map),
                 CE_ERROR_ARGUMENT, "`files`");
    assert_fails(as_simulation(ce_assets_load(assets, &(ce_asset_kind){"x"}, "a", NULL, 0, &map)),
                 CE_ERROR_ARGUMENT, "`load`");
    const ce_assets_desc blind = {.files.read = read_gated, .hot_reload = true};
    assert_fails(as_simulation(ce_assets_create(rig.context, &blind, &other)), CE_ERROR_ARGUMENT,
                 "get_stamp");
    rig_end();
}

static ce_result load_one_of_each(void *self, ce_context *context) {
    const size_t factor = 1;
    CE_TRY(ce_assets_create(context, &(ce_assets_desc){.hot_reload = true}, &assets));
    CE_TRY(ce_assets_create_group(assets, &assets));
    CE_TRY(ce_assets_load_texture(assets, "art/tiles.tga", NULL, &(ce_texture){0}));
    CE_TRY(ce_assets_load_pipeline(assets, &(ce_pipeline_desc){.fragment.path = "art/tiles.tsx"},
                                   &(ce_pipeline){0}));
    CE_TRY(ce_assets_load_map(assets, "town.tmx", NULL, &map));
    CE_TRY(ce_assets_load(assets, &portrait_kind, "people/ada.txt", &factor, sizeof factor, &map));
    return ce_assets_wait(assets);
}

static void any_allocation_may_fail(void **state) {
    depot_put_map("town.tmx", "0,1");
    depot_put_image("art/tiles.tga", 8, GREEN);
    depot_put("people/ada.txt", "../art/ada.tga");
    depot_put_image("art/ada.tga", 1, RED);
    const ce_path folder = depot_path("");
    int failures = 0;
    for (long long request = 1, made = 1; request <= made; request++) {
        assert_ok(
            rig_create(&(rig_desc){.context = {.asset_folder = folder.text, .worker_count = 1},
                                   .runtime.tick_limit = 3,
                                   .hooks.init_simulation = load_one_of_each}));
        rig.expects_complaints = true;
        const long long before = rig.heap.requests;
        rig.heap.refuse_request = before + request;
        const ce_result result = ce_runtime_run(rig.runtime);
        if (rig.heap.requests >= before + request) made = request + 1;
        if (result != CE_OK) assert_int_equal(result, CE_ERROR_MEMORY);
        failures += result != CE_OK;
        rig_destroy();
    }
    assert_true(failures > 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_skipped_until_it_appears_between_updates),
        cmocka_unit_test(a_failed_texture_draws_a_placeholder_and_is_logged_once),
        cmocka_unit_test(requests_are_shared_and_groups_count_their_own),
        cmocka_unit_test(a_cancelled_load_reads_no_more_and_uploads_nothing),
        cmocka_unit_test(a_map_appears_whole_or_not_at_all),
        cmocka_unit_test(maps_and_sheets_that_load_at_once_share_their_images),
        cmocka_unit_test(an_image_of_a_cancelled_map_is_uploaded_for_the_next),
        cmocka_unit_test(an_instance_keeps_its_map_and_follows_no_other),
        cmocka_unit_test(a_mesh_pipeline_keeps_all_of_its_description),
        cmocka_unit_test(a_game_adds_a_kind),
        cmocka_unit_test(misuse_is_refused_by_cause),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
