/* Gives nodes their content. */
#include "state.h"

#include <string.h>

ce_result cei_content_make(ce_scene *scene, const ce_node_content *given, cei_content *content) {
    const int kinds =
        !!given->sprite + !!given->text + !!given->mesh + !!given->custom + !!given->map;
    if (kinds > 1) return ce_fail(CE_ERROR_ARGUMENT, "it is of %d kinds at once", kinds);
    if (given->sprite) return cei_content_make_sprite(scene, given->sprite, content);
    if (given->text) return cei_content_make_text(scene, given->text, content);
    if (given->mesh) return cei_content_make_mesh(scene, given->mesh, content);
    if (given->custom) return cei_content_make_custom(scene, given->custom, content);
    if (given->map) return cei_content_make_map(scene, given->map, content);
    return CE_OK;
}

typedef struct shared_block {
    uint64_t address;
    size_t users;
} shared_block;

ce_result cei_block_share(ce_scene *scene, const void *block) {
    if (!block) return CE_OK;
    shared_block *shared = cei_hash_find(&scene->shared, (uintptr_t)block, NULL);
    if (!shared) {
        CE_TRY(cei_hash_reserve(&scene->shared, scene->allocator, sizeof *shared));
        shared = cei_hash_add(&scene->shared, (uintptr_t)block);
        shared->users = 1;
    }
    shared->users++;
    return CE_OK;
}

/* Takes a user away, and returns whether others are left. */
static bool leave(ce_scene *scene, const void *block) {
    shared_block *shared = block ? cei_hash_find(&scene->shared, (uintptr_t)block, NULL) : NULL;
    if (shared && --shared->users > 0) return true;
    if (shared) cei_hash_remove(&scene->shared, shared);
    return false;
}

void cei_block_free(ce_scene *scene, void *block) {
    if (!leave(scene, block)) ce_free(scene->allocator, block);
}

ce_result cei_content_share(const cei_content *content, ce_scene *scene) {
    if (content->kind != &cei_sprite_content) return cei_block_share(scene, content->data);
    const ce_sprite *sprite = &content->sprite;
    return cei_holds_take(
        &scene->holds, (uint64_t[]){sprite->texture.id, sprite->sheet.id, sprite->material.id}, 3);
}

void cei_content_unshare(cei_content *content, ce_scene *scene) {
    if (leave(scene, content->data)) return;
    if (content->kind && content->kind->release) content->kind->release(content, scene);
    ce_free(scene->allocator, content->data);
}

void cei_content_set_on_node(const cei_content *content, ce_scene *scene, bool on_node) {
    if (content->kind && content->kind->set_on_node)
        content->kind->set_on_node(content, scene, on_node);
}

void cei_content_free(cei_content *content, ce_scene *scene) {
    cei_content_set_on_node(content, scene, false);
    cei_content_unshare(content, scene);
}

ce_result cei_content_keep(ce_scene *scene, const void *description, size_t size, ce_rect bounds,
                           cei_content *content) {
    content->box = cei_aabb_of(bounds);
    if (!cei_aabb_is_finite(content->box) || bounds.width < 0 || bounds.height < 0)
        return ce_fail(CE_ERROR_ARGUMENT, "its bounds are not finite, or have a negative side");
    if (bounds.width == 0 && bounds.height == 0) content->box = CEI_AABB_EVERYWHERE;
    content->data = ce_allocate(scene->allocator, size);
    if (!content->data) return CE_ERROR_MEMORY;
    memcpy(content->data, description, size);
    return CE_OK;
}

cei_aabb cei_content_sweep(const cei_content *content, const ce_pose *from, const ce_pose *to) {
    return cei_aabb_sweep(content->box, from, to);
}

ce_result cei_contents_follow(ce_scene *scene) {
    if (!cei_holds_follow(&scene->holds)) return CE_OK;
    for (size_t i = 1; i < scene->nodes.count; i++) {
        cei_scene_node *node = &scene->nodes.items[i];
        const cei_content_kind *kind = node->content.kind;
        bool changed = false;
        if (kind && kind->follow)
            CE_TRY(
                ce_report_problem(scene->context, kind->follow(&node->content, scene, &changed)));
        if (changed) cei_node_unplace(scene, node);
    }
    return CE_OK;
}

/* `made` is the result of making the content. */
static ce_result replace(ce_scene *scene, cei_scene_node *node, cei_content *content,
                         ce_result made) {
    cei_content_free(made == CE_OK ? &node->content : content, scene);
    if (made != CE_OK) {
        ce_fail(made, "the content for the node '%s': %s", cei_node_label(node),
                ce_error_message());
        if (made != CE_ERROR_NULL_HANDLE) return cei_scene_keep(scene, made);
        /* A failed load leaves a null handle, so as in a draw that is no misuse. */
        ce_report_problem(scene->context, made);
        return made;
    }
    node->content = *content;
    cei_node_unplace(scene, node);
    return CE_OK;
}

ce_result ce_node_set_content(ce_scene *scene, ce_node node, const ce_node_content *content) {
    cei_scene_node *found = NULL;
    CEI_SCENE_TRY(scene, cei_node_edit(scene, node, &found));
    cei_content made = {0};
    return replace(scene, found, &made, content ? cei_content_make(scene, content, &made) : CE_OK);
}

ce_result ce_node_set_levels(ce_scene *scene, ce_node node, const ce_node_level *levels,
                             size_t count) {
    cei_scene_node *found = NULL;
    CEI_SCENE_TRY(scene, cei_node_edit(scene, node, &found));
    cei_content made = {0};
    return replace(scene, found, &made, cei_content_make_levels(scene, levels, count, &made));
}

ce_result ce_node_set_sprite(ce_scene *scene, ce_node node, const ce_sprite *sprite) {
    return ce_node_set_content(scene, node, &(ce_node_content){.sprite = sprite});
}

ce_result ce_node_set_text(ce_scene *scene, ce_node node, const char *text,
                           const ce_text_style *style) {
    return ce_node_set_content(scene, node,
                               &(ce_node_content){.text = &(ce_node_text){text, style}});
}

ce_result ce_node_get_sprite(const ce_scene *scene, ce_node node, ce_sprite *sprite) {
    CEI_REQUIRE(sprite);
    cei_scene_node *found = NULL;
    CE_TRY(cei_node_read(scene, node, &found));
    if (found->content.kind != &cei_sprite_content)
        return ce_fail(CE_ERROR_STATE, "the node '%s' has no sprite", cei_node_label(found));
    *sprite = found->content.sprite;
    return CE_OK;
}
