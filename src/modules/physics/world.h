/* A world is its parts. Only the files of this folder, which are the public calls, see it whole.
 *
 * Each folder below is one part, and uses only those before it here:
 *
 *   common     checks of values, time, lists of links, and the sharing of work among threads
 *   geometry   convex shapes, and the tree of boxes
 *   terrain    pieces and their outlines
 *   body       bodies, colliders and joints
 *   space      searches among all of those, and swept moves
 *   contact    pairs, contact points, sleep and the list of contacts
 *   solver     impulses
 *   character  the character controller
 *   outside    bound nodes, and terrain that the game or a map changes
 *
 * What lasts from step to step is in flat arrays that link by number, so a snapshot copies it as it
 * is. */
#ifndef CEI_PHYSICS_WORLD_H
#define CEI_PHYSICS_WORLD_H

#include "common/values.h"
#include "outside/map_terrain.h"
#include "solver/solver.h"

#include <ce/physics.h>
#include <ce/service.h>

#include "base/latch.h"

struct ce_physics {
    ce_allocator allocator;
    ce_context *context;          /* May be NULL. */
    ce_service services[2];       /* Null if it is stepped by hand. */
    _Atomic(const void *) thread; /* That created it, or last began its update. */
    ce_cleanup cleanup;
    cei_latch latch;
    ce_physics_desc desc;
    bool stepping;
    cei_saved *snapshots;

    cei_steps steps;
    cei_terrains terrains;
    cei_bodies bodies;
    cei_joints joints;
    cei_space space;
    cei_contacts contacts;
    cei_tree trails; /* For cei_crossings_find(). */
    cei_solver solver;
    cei_character_set characters;
    cei_bindings bindings;
    cei_ground ground;
    cei_map_terrains maps;
};

typedef enum cei_kind {
    CEI_BODY,
    CEI_COLLIDER,
    CEI_JOINT,
    CEI_TERRAIN,
    CEI_CHARACTER
} cei_kind;

/* check.c */

/* The calling thread is the one that steps the world. */
void cei_physics_note_thread(ce_physics *world);

/* Fails for NULL, and for a world that a run steps if this is not simulation's thread. */
ce_result cei_physics_check_edit(ce_physics *world);

/* For the failure of a setter, which it returns: see ce_physics_take_error(). */
CEI_COLD ce_result cei_physics_keep(ce_physics *world, ce_result failure);

/* CE_TRY for a setter. */
#define CEI_PHYSICS_TRY(world, call)                                                           \
    do {                                                                                       \
        const ce_result tried_ = (call);                                                       \
        if (tried_ != CE_OK) return cei_physics_keep(world, cei_blame_call(__func__, tried_)); \
    } while (0)

/* handles.c */

/* How many the game has made, and whether it may make one more. */
size_t cei_physics_count(const ce_physics *world, cei_kind kind);
ce_result cei_physics_check_room(const ce_physics *world, cei_kind kind);

/* NULL if there is no such item. It sets no message. */
void *cei_physics_peek(const ce_physics *world, cei_kind kind, uint64_t id);
ce_result cei_physics_refuse(const ce_physics *world, cei_kind kind, uint64_t id);

/* Declares `name` as the item of `handle`, or returns why there is none. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `name` are a declaration.
#define CEI_FIND(type, name, world, kind, handle)                  \
    type *const name = cei_physics_peek(world, kind, (handle).id); \
    if (!(name)) return cei_physics_refuse(world, kind, (handle).id)

/* The same for a change, and for that of a setter. */
#define CEI_EDIT(type, name, world, kind, handle) \
    CE_TRY(cei_physics_check_edit(world));        \
    CEI_FIND(type, name, world, kind, handle)
#define CEI_SET(type, name, world, kind, handle)                   \
    CEI_PHYSICS_TRY(world, cei_physics_check_edit(world));         \
    type *const name = cei_physics_peek(world, kind, (handle).id); \
    if (!(name))                                                   \
    return cei_physics_keep(                                       \
        world, cei_blame_call(__func__, cei_physics_refuse(world, kind, (handle).id)))
// NOLINTEND(bugprone-macro-parentheses)

#endif
