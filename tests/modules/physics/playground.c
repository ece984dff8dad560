#include "playground.h"

ce_physics *world;

void fresh_world(const ce_physics_desc *desc) {
    assert_ok(ce_physics_destroy(world));
    assert_ok(ce_physics_create(NULL, desc, &world));
}

int set_up_world(void **state) {
    (void)state;
    return ce_physics_create(NULL, NULL, &world);
}

int tear_down_world(void **state) {
    (void)state;
    const ce_result result = ce_physics_destroy(world);
    world = NULL;
    return result;
}

void run(int steps) {
    for (int i = 0; i < steps; i++) assert_ok(ce_physics_step(world));
}

float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)test_random(seed, 1 << 20) / (1 << 20);
}

ce_body add(ce_body_desc desc) {
    ce_body body;
    assert_ok(ce_body_create(world, &desc, &body));
    return body;
}

ce_body add_shape(ce_body_type type, ce_vec2 position, ce_physics_shape shape) {
    return add((ce_body_desc){.type = type, .position = position, .collider.shape = shape});
}

ce_body add_box(ce_body_type type, ce_rect box) {
    return add_shape(type, V(box.x + box.width / 2, box.y + box.height / 2),
                     ce_physics_box(box.width, box.height));
}

ce_body_state body_of(ce_body body) {
    ce_body_state state;
    assert_ok(ce_body_get_state(world, body, &state));
    return state;
}

ce_vec2 place_of(ce_body body) {
    return body_of(body).poses.current.position;
}

ce_terrain add_piece(ce_terrain_piece piece) {
    ce_terrain terrain;
    assert_ok(ce_terrain_create(world, &piece, 1, &terrain));
    return terrain;
}

ce_terrain add_polygon(const ce_vec2 *points, size_t count) {
    return add_piece((ce_terrain_piece){points, count});
}

ce_terrain add_block(ce_rect box) {
    const float right = box.x + box.width, bottom = box.y + box.height;
    return add_polygon(POINTS({box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}));
}

ce_terrain add_floor(void) {
    return add_block((ce_rect){-5000, 0, 10000, 100});
}

ce_terrain_piece tile_piece(char kind, int column, int row, ce_vec2 points[4]) {
    static const char kinds[] = "#/\\ab_-";
    static const float tops[][2] = {{0, 0}, {16, 0}, {0, 16}, {16, 8}, {8, 0}, {12, 12}, {0, 0}};
    const char *found = strchr(kinds, kind);
    if (!found) return (ce_terrain_piece){0};
    const float x = 16.0f * column, y = 16.0f * row, *top = tops[found - kinds];
    points[0] = V(x, y + top[0]);
    points[1] = V(x + 16, y + top[1]);
    points[2] = V(x + 16, y + 16);
    points[3] = V(x, y + 16);
    return (ce_terrain_piece){points, 4, .one_way = kind == '-'};
}

ce_terrain add_tiles(const char *const *rows, int row_count, bool apart) {
    const size_t width = strlen(rows[0]), count = width * row_count;
    ce_terrain_piece *pieces = test_calloc(count, sizeof *pieces);
    ce_vec2(*points)[4] = test_calloc(count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        pieces[i] = tile_piece(rows[i / width][i % width], i % width, i / width, points[i]);
        pieces[i].user = apart ? i + 1 : 0;
    }
    ce_terrain terrain;
    assert_ok(ce_terrain_create(world, pieces, count, &terrain));
    test_free(pieces);
    test_free(points);
    return terrain;
}

ce_character add_character(ce_character_desc desc) {
    ce_character character;
    assert_ok(ce_character_create(world, &desc, &character));
    return character;
}

ce_character add_walker(float x, float y) {
    return add_character(ce_character_at(V(x, y), V(12, 20)));
}

ce_character_state state_of(ce_character character) {
    ce_character_state state;
    assert_ok(ce_character_get_state(world, character, &state));
    return state;
}

ce_vec2 feet_of(ce_character character) {
    return state_of(character).poses.current.position;
}

void walk(ce_character character, float speed, int steps) {
    for (int i = 0; i < steps; i++) {
        const ce_vec2 velocity = {speed, state_of(character).velocity.y};
        assert_ok(ce_character_set_velocity(world, character, velocity));
        run(1);
    }
}
