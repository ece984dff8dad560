/* Maps and physics worlds cast the shadows that their shapes do when they are given by hand. */
#include "modules/assets/shelf.h"
#include "studio.h"

#include <ce/physics.h>

/* The view's top left. Its middle is where four chunks of the map meet. */
static const ce_vec2 corner = {64, 80};

typedef struct casters {
    ce_outlines source;
    ce_outline shapes[3];
} casters;

static void paint(ce_frame_writer *frame, void *data) {
    const casters *given = data;
    ce_camera camera = ce_camera_screen();
    camera.position = corner;
    const ce_pass_desc desc = {.camera = &camera, .clear = true, .clear_color = WHITE};
    ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, &desc, &(ce_lighting){.detail = 1});
    ce_draw_light(pass, &(ce_light){{90, 104}, 300, WHITE, .size = 3});
    if (given->source.find) ce_draw_casters(pass, given->source);
    for (size_t i = 0; i < CE_COUNT_OF(given->shapes); i++) ce_draw_caster(pass, &given->shapes[i]);
}

static void assert_casts(ce_outlines source, casters expected) {
    studio_show(paint, &expected);
    ce_color *kept = easel_keep();
    int dark = 0;
    for_each_pixel(x, y) dark += easel_pixel(x, y).r == 0;
    assert_true(dark > 100);
    studio_show(paint, &(casters){source});
    /* No seam shows where a border is in pieces. */
    easel_assert_same(kept, 6);
    free(kept);
}

/* Cells are 8 pixels wide. Tile 1 is plain, 2 has a full shape, 3 is a slope and 4 a sensor. */
static ce_map_instance *make_map(void) {
    char cells[32 * 32 * 2 + 1] = "";
    for (size_t i = 0; i + 1 < sizeof cells; i++) cells[i] = i % 2 ? ',' : '0';
    cells[sizeof cells - 2] = 0;
    shelf_put_image("tiles.png", 32, 8, NULL);
    shelf_put(
        "map.tmx",
        "<map orientation='orthogonal' width='32' height='32' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
        "<tile id='1'><objectgroup><object id='1' width='8' height='8'/></objectgroup></tile>"
        "<tile id='2' type='slope'><objectgroup><object id='1'><polygon points='0,8 8,0 8,8'/>"
        "</object></objectgroup></tile><tile id='3'><properties>"
        "<property name='sensor' type='bool' value='true'/></properties></tile></tileset>"
        "<layer name='Walls'><data encoding='csv'>%s</data></layer>"
        "<objectgroup name='Fences' offsetx='100'><object id='1' x='20' y='100'>"
        "<polyline points='0,0 5,20'/></object></objectgroup></map>",
        cells);
    const ce_map *map = NULL;
    ce_map_instance *instance = NULL;
    assert_ok(ce_map_load(rig.context, "map.tmx", &(ce_map_desc){shelf_source}, &map));
    assert_ok(ce_map_instance_create(map, &instance));
    return instance;
}

static void set_cell(ce_map_instance *instance, int x, int y, ce_cell cell) {
    const ce_map_layer *walls = ce_map_find_layer(ce_map_instance_get_map(instance), "Walls");
    assert_ok(ce_map_instance_set_cell(instance, walls, x, y, cell));
}

static void build_block(ce_map_instance *instance) {
    for (int i = 0; i < 16; i++) set_cell(instance, 14 + i % 4, 14 + i / 4, i % 3 ? 1 : 2);
}

static const ce_vec2 block[] = {{112, 112}, {144, 112}, {144, 144}, {112, 144}};
static const ce_vec2 notched[] = {{120, 112}, {144, 112}, {144, 144},
                                  {112, 144}, {112, 120}, {120, 120}};
static const ce_vec2 slope[] = {{104, 96}, {112, 88}, {112, 96}};

static void a_layer_casts_its_outline_and_follows_its_cells(void **state) {
    (void)state;
    ce_map_instance *instance = make_map();
    const ce_outlines walls = ce_map_outlines(instance, "Walls", NULL);
    build_block(instance);
    assert_casts(walls, (casters){.shapes = {{block, 4}}});
    set_cell(instance, 14, 14, 0);
    set_cell(instance, 13, 11, 3);
    set_cell(instance, 9, 15, 4);
    assert_casts(walls, (casters){.shapes = {{notched, 6}, {slope, 3}}});
    assert_casts(ce_map_outlines(instance, "Walls", "slope"), (casters){.shapes = {{slope, 3}}});
    const ce_vec2 fence[] = {{120, 100}, {125, 120}};
    assert_casts(ce_map_outlines(instance, "Fences", NULL),
                 (casters){.shapes = {{fence, 2, CE_OUTLINE_LINE}}});
}

static void paint_with_passing_names(ce_frame_writer *frame, void *instance) {
    static char layer[8], only[8];
    snprintf(layer, sizeof layer, "Walls");
    snprintf(only, sizeof only, "slope");
    paint(frame, &(casters){ce_map_outlines(instance, layer, only)});
    layer[0] = only[0] = '?';
}

static void names_are_copied_when_casters_are_drawn(void **state) {
    (void)state;
    ce_map_instance *instance = make_map();
    build_block(instance);
    set_cell(instance, 13, 11, 3);
    const casters expected = {.shapes = {{slope, 3}}};
    studio_show(paint, &expected);
    ce_color *kept = easel_keep();
    studio_show(paint_with_passing_names, instance);
    easel_assert_same(kept, 2);
    free(kept);
}

typedef struct cage {
    ce_map_instance *instance;
    ce_light light;
    float detail;
} cage;

static void paint_cage(ce_frame_writer *frame, void *data) {
    const cage *given = data;
    ce_camera camera = ce_camera_screen();
    camera.position = corner;
    const ce_pass_desc desc = {.camera = &camera, .clear = true, .clear_color = WHITE};
    ce_pass *pass = ce_fx_begin_lit_pass(fx, frame, &desc, &(ce_lighting){.detail = given->detail});
    ce_draw_light(pass, &given->light);
    ce_draw_casters(pass, ce_map_outlines(given->instance, "Walls", NULL));
}

/* Its walls are tiles that touch only at their corners. Lamps stand on the grid's lines too. */
static void no_light_leaks_out_of_a_closed_room(void **state) {
    (void)state;
    cage given = {make_map()};
    for (int i = 0; i < 81; i++) {
        const int x = i % 9 - 4, y = i / 9 - 4;
        if (abs(x) + abs(y) == 3) set_cell(given.instance, 16 + x, 16 + y, 1);
    }
    uint64_t seed = 11;
    for (int round = 0; round < 40; round++) {
        const ce_vec2 at = {121 + (float)test_random(&seed, 23),
                            121 + (float)test_random(&seed, 23)};
        given.light = (ce_light){round < 4 ? (ce_vec2){round & 1 ? 128 : 136, 128} : at, 300, WHITE,
                                 .size = round % 3 ? easel_between(&seed, 0.1f, 12) : 0};
        given.detail = round % 2 ? 1 : 0.5f;
        studio_show(paint_cage, &given);
        assert_true(easel_pixel(68, 52).r > 60);
        for_each_pixel(x, y) if (abs(x - 68) + abs(y - 52) > 40) assert_pixel(x, y, BLACK, 8);
    }
}

static ce_result measure(void *length, const ce_outline *outline) {
    assert_true(outline->kind == CE_OUTLINE_BORDER && outline->count == 2);
    *(float *)length += ce_vec2_distance(outline->points[0], outline->points[1]);
    return CE_OK;
}

static void a_layer_gives_each_open_side_once_and_nothing_that_is_far_away(void **state) {
    (void)state;
    ce_map_instance *instance = make_map();
    bool filled[34][34] = {0};
    uint64_t seed = 5;
    for (int i = 0; i < 32 * 32; i++) {
        filled[1 + i / 32][1 + i % 32] = test_random(&seed, 3) > 0;
        set_cell(instance, i % 32, i / 32, filled[1 + i / 32][1 + i % 32]);
    }
    int sides = 0;
    for (int y = 0; y < 33; y++)
        for (int x = 0; x < 33; x++)
            sides += (filled[y][x] != filled[y + 1][x]) + (filled[y][x] != filled[y][x + 1]);
    const ce_outlines walls = ce_map_outlines(instance, "Walls", NULL);
    float all = 0, near = 0;
    assert_ok(walls.find(&walls, (ce_rect){-1e6f, -1e6f, 2e6f, 2e6f}, measure, &all));
    assert_ok(walls.find(&walls, (ce_rect){40, 40, 10, 10}, measure, &near));
    assert_near(all, 8 * sides, 0);
    assert_true(near > 0 && near < all / 3);
}

static void a_world_casts_its_terrain_and_bodies_but_no_sensors(void **state) {
    (void)state;
    ce_map_instance *instance = make_map();
    build_block(instance);
    ce_physics *world = NULL;
    assert_ok(ce_physics_create(NULL, NULL, &world));
    assert_ok(ce_map_terrain_create(world, instance,
                                    &(ce_map_terrain_desc){.layer = "Walls", .solid = true}, NULL));
    const ce_body_desc bodies[] = {
        {CE_BODY_STATIC, {120, 92}, .collider = {ce_physics_circle(5), .filter.categories = 2}},
        {CE_BODY_KINEMATIC, {84, 130}, CE_PI / 2, .collider = {ce_physics_box(6, 12)}},
        {CE_BODY_STATIC, {76, 96}, .collider = {ce_physics_circle(5), .sensor = true}}};
    for (size_t i = 0; i < CE_COUNT_OF(bodies); i++)
        assert_ok(ce_body_create(world, &bodies[i], NULL));
    const ce_outline ball = {&bodies[0].position, 1, CE_OUTLINE_CIRCLE, 5};
    const ce_vec2 box[] = {{78, 127}, {90, 127}, {90, 133}, {78, 133}};
    assert_casts(ce_physics_outlines(world, 0), (casters){.shapes = {{block, 4}, ball, {box, 4}}});
    assert_casts(ce_physics_outlines(world, 2), (casters){.shapes = {ball}});
    ce_physics_destroy(world);
}

static ce_result note_motion(void *moved, const ce_outline *outline) {
    *(ce_vec2 *)moved = ce_vec2_subtract(outline->points[0], outline->previous_points[0]);
    return CE_OK;
}

static void a_body_that_moves_has_its_previous_points(void **state) {
    (void)state;
    ce_physics *world = NULL;
    assert_ok(ce_physics_create(NULL, &(ce_physics_desc){.step_ns = CE_SECOND / 100}, &world));
    const ce_body_desc desc = {CE_BODY_KINEMATIC, .velocity = {300, 0},
                               .collider = {ce_physics_box(6, 12)}};
    assert_ok(ce_body_create(world, &desc, NULL));
    for (int i = 0; i < 3; i++) assert_ok(ce_physics_step(world));
    const ce_outlines outlines = ce_physics_outlines(world, 0);
    ce_vec2 moved = {0, 0};
    assert_ok(outlines.find(&outlines, (ce_rect){0, 0, 20, 20}, note_motion, &moved));
    assert_point(moved, 3, 0);
    ce_physics_destroy(world);
}

static void a_missing_layer_is_reported_and_the_lights_still_shine(void **state) {
    (void)state;
    const ce_outlines missing = ce_map_outlines(make_map(), "Wals", NULL);
    assert_fails(missing.find(&missing, (ce_rect){0}, measure, NULL), CE_ERROR_NOT_FOUND, "'Wals'");
    rig.expects_complaints = true;
    studio_show(paint, &(casters){missing});
    assert_int_equal(rig.complaints, 1);
    assert_pixel(26, 24, WHITE, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_shelf(a_layer_casts_its_outline_and_follows_its_cells),
        on_shelf(no_light_leaks_out_of_a_closed_room),
        on_shelf(names_are_copied_when_casters_are_drawn),
        on_shelf(a_layer_gives_each_open_side_once_and_nothing_that_is_far_away),
        on_shelf(a_world_casts_its_terrain_and_bodies_but_no_sensors),
        cmocka_unit_test(a_body_that_moves_has_its_previous_points),
        on_shelf(a_missing_layer_is_reported_and_the_lights_still_shine)};
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
