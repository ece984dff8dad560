/* Two trees that take the place of Chipmunk's own. Those are not balanced: a row of tiles or bodies
 * makes one a list, which takes quadratic time to build and is walked by recursion. */
#include "world.h"

/* A moving leaf has room to spare, so that it seldom has to be put in again. */
static cpBB leaf_bounds(const cei_collider *collider, cpVect shift) {
    const cpBB bounds = cei_bounds_grow(collider->shape->bb, 1);
    const cpBB ahead = cpBBMerge(bounds, cpBBOffset(bounds, cpvclamp(cpvmult(shift, 4), 64)));
    /* What a kinematic body has passed over must find it. */
    if (collider->body->type != CE_BODY_KINEMATIC) return ahead;
    return cpBBMerge(ahead, cpBBOffset(bounds, cpvneg(shift)));
}

static void insert(cpSpatialIndex *cp, void *shape, cpHashValue id) {
    (void)id;
    cei_index *index = (cei_index *)cp;
    cei_collider *collider = cei_collider_of(shape);
    const bool awake = index == &index->world->awake;
    collider->tree = &index->tree;
    cei_tree_insert(&index->tree, &collider->leaf,
                    awake ? leaf_bounds(collider, cpvzero) : collider->shape->bb);
}

static void take_out(cpSpatialIndex *cp, void *shape, cpHashValue id) {
    (void)id;
    cei_collider *collider = cei_collider_of(shape);
    cei_tree_remove(&((cei_index *)cp)->tree, &collider->leaf);
    collider->tree = NULL;
}

/* A step asks for this to bring each shape up to its body, which moving has done already. */
static void skip_each(cpSpatialIndex *cp, cpSpatialIndexIteratorFunc visit, void *data) {
    (void)cp, (void)visit, (void)data;
}

/* Characters find their own contacts, and are here only for dynamic bodies to bump into. */
static bool matters(const cei_collider *a, const cei_collider *b) {
    const bool sensor = a->sensor || b->sensor;
    const bool dynamic = a->body->type == CE_BODY_DYNAMIC || b->body->type == CE_BODY_DYNAMIC;
    return a->body->character || b->body->character ? dynamic && !sensor : dynamic || sensor;
}

/* What a contact will read of a body, while Chipmunk is still finding its points. */
static void fetch_ahead(const cei_body *body) {
    __builtin_prefetch(&body->cp.p);
    __builtin_prefetch(&body->cp.constraintList);
    __builtin_prefetch(&body->stacked);
}

static void collide(void *self, void *first, void *second) {
    const cei_collider *a = first, *b = second;
    if (!cpBBIntersects(a->shape->bb, b->shape->bb) || !matters(a, b)) return;
    fetch_ahead(a->body);
    fetch_ahead(b->body);
    /* The same way round in each step, whatever the tree's shape. */
    const bool swap = a->shape->hashid > b->shape->hashid;
    cpSpaceCollideShapes((swap ? b : a)->shape, (swap ? a : b)->shape, 0, self);
}

static void find_pairs(cpSpatialIndex *cp, cpSpatialIndexQueryFunc found, void *space) {
    (void)found;
    ce_physics *world = ((cei_index *)cp)->world;
    cei_tree_find_pairs(&world->awake.tree, &world->still.tree, collide, space);
    cei_tree_find_pairs(&world->awake.tree, &world->awake.tree, collide, space);
}

/* All that a step, adding, removing and sleeping call. */
static const cpSpatialIndexClass index_class = {
    .each = skip_each, .insert = insert, .remove = take_out, .reindexQuery = find_pairs};

static void install(ce_physics *world, cei_index *index, cpSpatialIndex **place) {
    *index = (cei_index){.cp.klass = (cpSpatialIndexClass *)&index_class, .world = world};
    *place = &index->cp;
}

void cei_broadphase_start(ce_physics *world) {
    install(world, &world->awake, &world->space.dynamicShapes);
    install(world, &world->still, &world->space.staticShapes);
}

void cei_broadphase_update(cei_body *body, cpVect shift) {
    for (cpShape *shape = body->cp.shapeList; shape; shape = shape->next) {
        cei_collider *collider = cei_collider_of(shape);
        cpBB needed = shape->bb = shape->klass->cacheData(shape, body->cp.transform);
        if (body->type == CE_BODY_KINEMATIC)
            needed = cpBBMerge(needed, cpBBOffset(needed, cpvneg(shift)));
        if (cpBBContainsBB(collider->leaf.node.bounds, needed)) continue;
        cei_tree_remove(collider->tree, &collider->leaf);
        cei_tree_insert(collider->tree, &collider->leaf, leaf_bounds(collider, shift));
    }
}

void cei_physics_query(const ce_physics *world, cpBB bounds, cei_visit visit, void *self) {
    cei_tree_query(&world->still.tree, bounds, visit, self);
    cei_tree_query(&world->awake.tree, bounds, visit, self);
}

void cei_physics_sweep(const ce_physics *world, cpBB bounds, cpVect delta, const double *limit,
                       cei_visit visit, void *self) {
    cei_tree_sweep(&world->still.tree, bounds, delta, limit, visit, self);
    cei_tree_sweep(&world->awake.tree, bounds, delta, limit, visit, self);
}

static void list_sleeper(void *self, void *item) {
    cei_collider **first = self, *collider = item;
    if (collider->body->type != CE_BODY_DYNAMIC) return;
    collider->next_found = *first;
    *first = collider;
}

void cei_physics_wake_area(ce_physics *world, cpBB bounds) {
    if (!world->space.sleepingComponents->num) return;
    cei_collider *found = NULL;
    cei_tree_query(&world->still.tree, bounds, list_sleeper, &found);
    for (; found; found = found->next_found) cpBodyActivate(&found->body->cp);
}
