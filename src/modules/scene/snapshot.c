/* Snapshots of a scene. The nodes are copied whole. What they point to never changes, and is shared
 * with the scene, apart from animators, which are copied too. */
#include "animator.h"
#include "keyframes.h"

#include <ce/assets/map_instance.h>

#include "base/memory.h"
#include "base/saved.h"

#include <string.h>

typedef struct saved_animator {
    cei_animator copy;
    cei_animator *target; /* During a restore, the one that takes it. */
} saved_animator;

typedef struct saved_scene {
    cei_saved head;
    CEI_SLOT_TABLE(cei_scene_node) nodes; /* An `animator` only says whether there is one. */
    CE_ARRAY(saved_animator) animators;   /* In the order of their nodes. */
    size_t playing;
    uint64_t serials, asset_revisions, clip_remakes;
    cei_slot_list changed, unplaced;
    cei_quadtree index;
    CE_ARRAY(ce_animation_event) events;
    CE_ARRAY(ce_animation *) animations; /* Those that the game had. */
    cei_saved_followers followers;
    cei_saved_list maps;
    bool any_unsettled; /* During a restore, some node has lost its driver or stays with it. */
} saved_scene;

static const cei_scene_node no_node;

static bool hold_the_same(const cei_scene_node *a, const cei_scene_node *b) {
    const ce_sprite *one = &a->content.sprite, *two = &b->content.sprite;
    return a->name == b->name && a->content.kind == b->content.kind &&
           a->content.data == b->content.data && one->texture.id == two->texture.id &&
           one->sheet.id == two->sheet.id && one->material.id == two->material.id;
}

/* Makes `to` hold what `from` does. It cannot fail if a snapshot holds that already. */
static ce_result share_holdings(ce_scene *scene, cei_scene_node *to, const cei_scene_node *from) {
    if (hold_the_same(to, from)) return CE_OK;
    CE_TRY(cei_block_share(scene, from->name));
    const ce_result result = cei_content_share(&from->content, scene);
    cei_block_free(scene, result == CE_OK ? to->name : from->name);
    CE_TRY(result);
    cei_content_unshare(&to->content, scene);
    to->name = from->name;
    to->content = from->content;
    return CE_OK;
}

static ce_result save_nodes(saved_scene *saved, ce_scene *scene) {
    const size_t count = scene->nodes.count;
    CE_TRY(CE_RESERVE(scene->allocator, &saved->nodes, count));
    for (; saved->nodes.count < count; saved->nodes.count++)
        saved->nodes.items[saved->nodes.count] = no_node;
    size_t animators = 0;
    for (size_t i = 0; i < saved->nodes.count; i++) {
        const cei_scene_node *node = i < count ? &scene->nodes.items[i] : &no_node;
        CE_TRY(share_holdings(scene, &saved->nodes.items[i], node));
        if (!node->animator) continue;
        CE_TRY(CE_RESERVE(scene->allocator, &saved->animators, animators + 1));
        cei_animator *copy = &saved->animators.items[animators++].copy;
        CE_TRY(cei_animator_make_room(scene, copy, node->animator));
        cei_animator_copy(copy, node->animator);
    }
    for (size_t i = animators; i < saved->animators.count; i++)
        cei_animator_clear(&saved->animators.items[i].copy);
    saved->animators.count = animators;
    return cei_slot_save(&saved->nodes.table, &scene->nodes.table, scene->allocator);
}

static void drop_animations(saved_scene *saved) {
    while (saved->animations.count)
        cei_animation_drop(saved->animations.items[--saved->animations.count]);
}

static ce_result save_animations(saved_scene *saved, const ce_scene *scene) {
    drop_animations(saved);
    for (ce_animation *animation = scene->animations; animation; animation = animation->next) {
        if (!animation->owned) continue;
        CE_TRY(CE_RESERVE(scene->allocator, &saved->animations, saved->animations.count + 1));
        saved->animations.items[saved->animations.count++] = animation;
        animation->users++;
    }
    return CE_OK;
}

static ce_result save_maps(saved_scene *saved, const ce_scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->maps.count; i++) {
        const cei_map_use *use = &scene->maps.items[i];
        if (!use->nodes) continue;
        CE_TRY(cei_saved_put(&saved->maps, scene->allocator, count++,
                             ce_snapshot_of_map(use->instance)));
    }
    cei_saved_trim(&saved->maps, count);
    return cei_saved_save(&saved->maps);
}

static ce_result save(cei_saved *head) {
    saved_scene *saved = (saved_scene *)head;
    ce_scene *scene = head->part.self;
    const ce_allocator *allocator = saved->index.allocator = scene->allocator;
    saved->playing = scene->playing.count;
    saved->serials = scene->serials;
    saved->asset_revisions = scene->holds.revisions;
    saved->clip_remakes = scene->clip_remakes;
    CE_TRY(save_nodes(saved, scene));
    CE_TRY(save_animations(saved, scene));
    CE_TRY(cei_followers_save(scene, &saved->followers));
    CE_TRY(CEI_COPY(allocator, &saved->changed, &scene->changed));
    CE_TRY(CEI_COPY(allocator, &saved->unplaced, &scene->unplaced));
    CE_TRY(CEI_COPY(allocator, &saved->events, &scene->events));
    CE_TRY(cei_quadtree_copy(&saved->index, &scene->index, scene->nodes.count));
    return save_maps(saved, scene);
}

/* A node that has no animator now gets the next of the scene's spare ones. */
static ce_result prepare(cei_saved *head) {
    const saved_scene *saved = (saved_scene *)head;
    ce_scene *scene = head->part.self;
    cei_animator **spare = &scene->spare_animators;
    for (size_t i = 0; i < saved->animators.count; i++) {
        saved_animator *animator = &saved->animators.items[i];
        animator->target = scene->nodes.items[cei_slot_index(animator->copy.node.id)].animator;
        if (!animator->target) {
            if (!*spare) *spare = ce_allocate(scene->allocator, sizeof **spare);
            if (!*spare) return CE_ERROR_MEMORY;
            animator->target = *spare;
            spare = &animator->target->next_spare;
        }
        CE_TRY(cei_animator_make_room(scene, animator->target, &animator->copy));
    }
    return CE_OK;
}

/* Whether it has a driver that is not going back. */
static bool is_driven_from_outside(const cei_scene_node *node, const cei_saved_list *all) {
    for (size_t i = 0; node->lost && i < all->count; i++) {
        const ce_snapshot_part part = all->items[i]->part;
        if (part.kind->drives && part.kind->drives(part.self, node->lost, node->driver))
            return false;
    }
    return node->lost;
}

/* A driver that was told of its end may be gone, so only one that still has the node keeps it. If
 * that is not going back, the node stays where it has it. */
static void restore_node(saved_scene *saved, ce_scene *scene, size_t slot,
                         const cei_saved_list *all) {
    cei_scene_node *node = &scene->nodes.items[slot];
    const cei_scene_node *then = slot < saved->nodes.count ? &saved->nodes.items[slot] : &no_node;
    const bool alone = is_driven_from_outside(node, all);
    const bool keeps_driver =
        node->lost && node->handle == then->handle && (alone || node->driver == then->driver);
    if (!keeps_driver) cei_node_lose_driver(node);
    if (!hold_the_same(node, then)) {
        cei_content_set_on_node(&node->content, scene, false);
        share_holdings(scene, node, then);
        cei_content_set_on_node(&node->content, scene, true);
    }
    if (keeps_driver && alone) {
        const cei_scene_node now = *node;
        *node = *then;
        node->local = now.local;
        node->local.now.scale = then->local.now.scale;
        node->local.shown.scale = then->local.shown.scale;
        node->local.previous.scale = then->local.previous.scale;
        node->driven = true;
        node->lost = now.lost;
        node->driver = now.driver;
        node->animator = now.animator;
        saved->any_unsettled = true;
        return;
    }
    cei_animator *animator = node->animator;
    *node = *then;
    node->animator = animator;
    if (keeps_driver || !then->lost) return;
    node->lost = NULL;
    node->driver = &scene->index; /* No driver is that, so it marks the node for finish(). */
    saved->any_unsettled = true;
}

static void restore_animator(ce_scene *scene, const saved_animator *saved,
                             const cei_scene_node *then) {
    cei_scene_node *node = cei_node_of(scene, saved->copy.node);
    cei_animator *animator = saved->target;
    const ce_mover mover = node->animator ? animator->mover : (ce_mover){0};
    if (!node->animator) scene->spare_animators = animator->next_spare;
    node->animator = animator;
    cei_animator_copy(animator, &saved->copy);
    /* A driver's mover comes and goes with it. */
    if (then->lost && animator->mover.self == then->driver) animator->mover = (ce_mover){0};
    if (node->lost && mover.self == node->driver) animator->mover = mover;
    if (animator->place) scene->playing.items[animator->place - 1] = animator;
}

static void restore_animators(const saved_scene *saved, ce_scene *scene, size_t slots) {
    for (size_t i = 0; i < scene->playing.count; i++) scene->playing.items[i]->place = 0;
    scene->playing.count = saved->playing;
    for (size_t i = 0; i < saved->animators.count; i++) {
        const saved_animator *animator = &saved->animators.items[i];
        restore_animator(scene, animator,
                         &saved->nodes.items[cei_slot_index(animator->copy.node.id)]);
    }
    for (size_t i = 0; i < slots; i++) {
        cei_scene_node *node = &scene->nodes.items[i];
        if (!node->animator || (i < saved->nodes.count && saved->nodes.items[i].animator)) continue;
        if (node->lost && node->animator->mover.self == node->driver) {
            cei_animator_reset(node->animator, node->animator->node, node->animator->mover);
        } else {
            cei_animator_free(scene, node->animator);
            node->animator = NULL;
        }
    }
}

static void restore(cei_saved *head, const cei_saved_list *all) {
    saved_scene *saved = (saved_scene *)head;
    ce_scene *scene = head->part.self;
    const size_t slots =
        scene->nodes.count > saved->nodes.count ? scene->nodes.count : saved->nodes.count;
    saved->any_unsettled = false;
    for (size_t i = 0; i < slots; i++) restore_node(saved, scene, i, all);
    const size_t count = scene->nodes.count;
    scene->nodes.count = slots;
    restore_animators(saved, scene, slots);
    scene->nodes.count = count;
    cei_slot_table table = saved->nodes.table;
    table.items = NULL;
    cei_slot_restore(&scene->nodes.table, &table);

    /* No array ever shrinks, so these need no memory. */
    CEI_COPY(scene->allocator, &scene->changed, &saved->changed);
    CEI_COPY(scene->allocator, &scene->unplaced, &saved->unplaced);
    CEI_COPY(scene->allocator, &scene->events, &saved->events);
    cei_quadtree_copy(&scene->index, &saved->index, saved->nodes.count);
    scene->serials = saved->serials;
    for (size_t i = 0; i < saved->animations.count; i++) {
        ce_animation *animation = saved->animations.items[i];
        animation->users += !animation->owned;
        animation->owned = true;
    }
    cei_followers_restore(&saved->followers);
    cei_saved_restore(&saved->maps);
    if (scene->holds.revisions != saved->asset_revisions) cei_holds_doubt(&scene->holds);
}

static void finish(cei_saved *head, const cei_saved_list *all) {
    const saved_scene *saved = (saved_scene *)head;
    ce_scene *scene = head->part.self;
    const bool remade = scene->clip_remakes != saved->clip_remakes;
    for (uint32_t i = 1; (remade || saved->any_unsettled) && i < scene->nodes.count; i++) {
        cei_scene_node *node = &scene->nodes.items[i];
        if (node->driver == &scene->index) ce_node_drive(scene, cei_node_handle(scene, i), NULL);
        if (is_driven_from_outside(node, all)) cei_node_touch(scene, node);
        if (remade) ce_report_problem(scene->context, cei_animator_follow(scene, node->animator));
    }
}

static void release(cei_saved *head) {
    saved_scene *saved = (saved_scene *)head;
    ce_scene *scene = head->part.self;
    cei_saved_free(&saved->maps, scene->allocator);
    for (size_t i = 0; i < saved->nodes.count; i++)
        share_holdings(scene, &saved->nodes.items[i], &no_node);
    for (size_t i = 0; i < saved->animators.capacity; i++)
        cei_animator_end(scene, &saved->animators.items[i].copy);
    drop_animations(saved);
    cei_followers_release(scene, &saved->followers);
    void *blocks[] = {saved->nodes.items,   saved->animators.items, saved->animations.items,
                      saved->changed.items, saved->unplaced.items,  saved->events.items};
    for (size_t i = 0; i < CE_COUNT_OF(blocks); i++) ce_free(scene->allocator, blocks[i]);
    cei_quadtree_free(&saved->index);
}

static cei_saved **list_of(void *self) {
    return &((ce_scene *)self)->snapshots;
}

static ce_result check(void *self) {
    const ce_scene *scene = self;
    CE_TRY(cei_scene_check_edit(scene));
    if (scene->calling_movers)
        return ce_fail(CE_ERROR_STATE, "a mover cannot use a snapshot of its scene");
    return CE_OK;
}

ce_snapshot_part ce_snapshot_of_scene(ce_scene *scene) {
    static const cei_snapshot_kind kind = {
        "scene", sizeof(saved_scene), NULL, list_of, check, save, prepare, restore, finish,
        release};
    return (ce_snapshot_part){&kind, scene, 0};
}
