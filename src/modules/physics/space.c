/* Chipmunk's space. It is filled in here because cpSpaceInit() of a build with assertions, such as
 * Debian's, prints a banner on stdout, and guards that with a flag that threads would race on. */
#include "world.h"

#include <string.h>

static cpBool is_arbiter_of(const void *key, const void *item) {
    const cpShape *const *pair = key;
    const cpArbiter *arbiter = item;
    const int first = pair[1] == arbiter->a;
    return pair[first] == arbiter->a && pair[!first] == arbiter->b;
}

static cpBool accept_contact(cpArbiter *arbiter, cpSpace *space, void *self) {
    (void)arbiter, (void)space, (void)self;
    return cpTrue;
}

static void ignore_event(cpArbiter *arbiter, cpSpace *space, void *self) {
    (void)arbiter, (void)space, (void)self;
}

void cei_space_start(ce_physics *world) {
    const cpSpace space = {
        .iterations = world->desc.iterations,
        .gravity = cei_vector(world->desc.gravity),
        .damping = 1,
        .idleSpeedThreshold = 1.5,
        .sleepTimeThreshold = world->desc.no_sleep ? INFINITY : 0.5,
        .collisionSlop = CEI_SLOP,
        .collisionBias = pow(1 - 0.2, 60), /* A fifth of an overlap goes in each 1/60 s. */
        .collisionPersistence = 3,
        .dynamicBodies = cpArrayNew(0),
        .staticBodies = cpArrayNew(0),
        .rousedBodies = cpArrayNew(0),
        .sleepingComponents = cpArrayNew(0),
        .constraints = cpArrayNew(0),
        .arbiters = cpArrayNew(0),
        .pooledArbiters = cpArrayNew(0),
        .allocatedBuffers = cpArrayNew(0),
        .postStepCallbacks = cpArrayNew(0),
        .cachedArbiters = cpHashSetNew(0, is_arbiter_of),
        .collisionHandlers = cpHashSetNew(0, NULL), /* It stays empty, so it compares nothing. */
        .defaultHandler = {CP_WILDCARD_COLLISION_TYPE, CP_WILDCARD_COLLISION_TYPE, accept_contact,
                           cei_physics_respond, ignore_event, ignore_event, world}};
    memcpy(&world->space, &space, sizeof space); /* It has members that cannot be assigned. */
    cei_broadphase_start(world);
    cei_body_start(&world->ground, CE_BODY_STATIC, (ce_physics_pose){0});
    cei_body_start(&world->anchor, CE_BODY_STATIC, (ce_physics_pose){0});
}

void cei_space_wake_all(ce_physics *world) {
    const cpArray *sleepers = world->space.sleepingComponents;
    while (sleepers->num) cpBodyActivate(sleepers->arr[0]);
}

void cei_space_stop(ce_physics *world) {
    cei_removals_finish(world);
    cei_space_wake_all(world); /* Chipmunk frees what a sleeper holds by waking it. */
    world->space.dynamicShapes = world->space.staticShapes = NULL; /* They are not its to free. */
    cpSpaceDestroy(&world->space);
}
