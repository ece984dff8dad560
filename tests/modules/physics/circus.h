/* A game for two players with some of everything, which makes and destroys things as it goes. It is
 * stepped by hand, asserts nothing, and needs no more than the library. */
#ifndef TEST_PHYSICS_CIRCUS_H
#define TEST_PHYSICS_CIRCUS_H

#include <ce/ce.h>
#include <ce/physics.h>
#include <ce/scene.h>

enum {
    CIRCUS_TOYS = 24,
    CIRCUS_LEFT = 1,
    CIRCUS_RIGHT = 2,
    CIRCUS_JUMP = 4,
    CIRCUS_THROW = 8,
    CIRCUS_DIG = 16
};

/* All of it is fit for a snapshot. */
typedef struct circus {
    ce_physics *world;
    ce_scene *scene;
    ce_map_instance *level; /* May be NULL. Its first layer is 20 by 3 tiles. */
    ce_animation *gaits[2];
    ce_random random;
    uint64_t hash; /* Of every state and event so far. */
    int ticks, contacts, cues;
    ce_character players[2];
    ce_node player_nodes[2], toy_nodes[CIRCUS_TOYS];
    ce_body lift, toys[CIRCUS_TOYS];
    ce_terrain shelves[3];
} circus;

ce_result circus_start(circus *game, ce_context *context, ce_map_instance *level);
ce_result circus_tick(circus *game, unsigned first_keys, unsigned second_keys);
void circus_end(circus *game);

/* The keys of a player at a tick, which change now and then. */
unsigned circus_keys(int player, int tick);

/* Plays with those, until `ticks` is `last`. */
ce_result circus_play_to(circus *game, int last);

#endif
