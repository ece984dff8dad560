/* A world for one test, and short ways to fill and read it. All assert success. */
/* Set PHYSICS_TRIALS to a number to run more of the seeded trials than usual. */
#ifndef TEST_PHYSICS_PLAYGROUND_H
#define TEST_PHYSICS_PLAYGROUND_H

#include "support/test.h"

#include <ce/physics.h>

#include <math.h>

extern ce_physics *world;

/* Replaces `world`. */
void fresh_world(const ce_physics_desc *desc);
int set_up_world(void **state);
int tear_down_world(void **state);

/* Registers a test that starts with a default world. */
#define world_test(test) cmocka_unit_test_setup_teardown(test, set_up_world, tear_down_world)

#define V(x, y) ((ce_vec2){(float)(x), (float)(y)})

/* The points and the count, from points such as {0, 0}, {8, 0}. */
#define POINTS(...) (const ce_vec2[]){__VA_ARGS__}, CE_COUNT_OF(((const ce_vec2[]){__VA_ARGS__}))

#define assert_at(point, want_x, want_y, tolerance) \
    do {                                            \
        const ce_vec2 at_ = (point);                \
        assert_near(at_.x, want_x, tolerance);      \
        assert_near(at_.y, want_y, tolerance);      \
    } while (0)

void run(int steps);
float random_between(uint64_t *seed, float low, float high);

ce_body add(ce_body_desc desc);
ce_body add_shape(ce_body_type type, ce_vec2 position, ce_physics_shape shape);
ce_body add_box(ce_body_type type, ce_rect box);
ce_body_state body_of(ce_body body);
ce_vec2 place_of(ce_body body);

ce_terrain add_piece(ce_terrain_piece piece);
ce_terrain add_polygon(const ce_vec2 *points, size_t count);
ce_terrain add_block(ce_rect box);

/* Wide and deep, with its top at y = 0. */
ce_terrain add_floor(void);

/* A tile of 16 by 16 at a column and a row: '#' is full, '/' and '\\' are slopes, 'a' and 'b' are
 * the halves of a gentle one, '_' is a low step, and '-' is one-way. Others give no points. */
ce_terrain_piece tile_piece(char kind, int column, int row, ce_vec2 points[4]);

/* With `apart`, each tile has a user value of its own, so no edges are joined. */
ce_terrain add_tiles(const char *const *rows, int row_count, bool apart);

/* 12 wide and 20 high. */
ce_character add_walker(float x, float y);
ce_character add_character(ce_character_desc desc);
ce_character_state state_of(ce_character character);
ce_vec2 feet_of(ce_character character);

/* Steps with its speed across set each time, as a game would. */
void walk(ce_character character, float speed, int steps);

#endif
