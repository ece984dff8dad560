/* A sprite on a node. */
#include "state.h"

static ce_pose own_pose(const ce_sprite *sprite) {
    return (ce_pose){sprite->position, sprite->rotation, sprite->scale};
}

static cei_aabb bound(const cei_content *content, const ce_pose *from, const ce_pose *to) {
    const ce_pose own = own_pose(&content->sprite);
    const ce_pose before = cei_pose_compose(from, &own), now = cei_pose_compose(to, &own);
    return cei_aabb_sweep(content->box, &before, &now);
}

static ce_result draw(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing) {
    ce_sprite sprite = content->sprite;
    const ce_pose own = own_pose(&sprite);
    const ce_pose now = cei_pose_compose(&drawing->shared.pose, &own);
    sprite.position = now.position;
    sprite.rotation = now.rotation;
    sprite.scale = now.scale;
    sprite.has_previous = !cei_poses_equal(&drawing->shared.pose, &drawing->shared.previous);
    if (sprite.has_previous) {
        const ce_pose before = cei_pose_compose(&drawing->shared.previous, &own);
        sprite.previous = before;
    }
    return ce_draw_sprite(pass, &sprite);
}

static uint64_t pixels_of(const ce_sprite *sprite) {
    return sprite->sheet.id ? sprite->sheet.id : sprite->texture.id;
}

static void release(const cei_content *content, ce_scene *scene) {
    const ce_sprite *sprite = &content->sprite;
    cei_holds_drop(&scene->holds, (uint64_t[]){pixels_of(sprite), sprite->material.id}, 2);
}

/* A bad cell is refused now, and not when the node first comes into view. An asset may yet gain or
 * lose cells, so there the draw decides. */
static ce_result measure(cei_content *content, ce_scene *scene) {
    const ce_sprite *sprite = &content->sprite;
    ce_sheet_info info;
    bool may_change = false;
    CE_TRY(
        cei_holds_measure(&scene->holds, pixels_of(sprite), sprite->sheet.id, &info, &may_change));
    const int count = sprite->sheet.id ? info.columns * info.rows : 1;
    if (sprite->cell < 0 || (sprite->cell >= count && !(may_change && sprite->sheet.id)))
        return ce_fail(CE_ERROR_ARGUMENT, "the sprite has no cell %d: its last is %d", sprite->cell,
                       count - 1);
    content->box =
        cei_sprite_box(sprite, (ce_vec2){(float)info.cell_width, (float)info.cell_height});
    return CE_OK;
}

static ce_result follow(cei_content *content, ce_scene *scene, bool *changed) {
    if (!cei_holds_has_changed(&scene->holds, pixels_of(&content->sprite))) return CE_OK;
    *changed = true;
    return measure(content, scene);
}

const cei_content_kind cei_sprite_content = {bound, draw, release, .follow = follow};

cei_aabb cei_sprite_box(const ce_sprite *sprite, ce_vec2 size) {
    if (sprite->source.width > 0 && sprite->source.height > 0)
        size = (ce_vec2){(float)sprite->source.width, (float)sprite->source.height};
    if (size.x == 0) return CEI_AABB_EVERYWHERE;
    return cei_aabb_of(
        (ce_rect){-sprite->origin.x * size.x, -sprite->origin.y * size.y, size.x, size.y});
}

ce_result cei_content_make_sprite(ce_scene *scene, const ce_sprite *sprite, cei_content *content) {
    if (!cei_pose_is_finite(own_pose(sprite)) || !cei_vec2_is_finite(sprite->origin))
        return ce_fail(CE_ERROR_ARGUMENT, "the sprite's pose or origin is not finite");
    if (sprite->sheet.id && sprite->texture.id)
        return ce_fail(CE_ERROR_ARGUMENT, "the sprite has both a texture and a sheet");
    CE_TRY(cei_holds_take(&scene->holds, (uint64_t[]){pixels_of(sprite), sprite->material.id}, 2));
    content->kind = &cei_sprite_content;
    content->sprite = *sprite;
    return measure(content, scene);
}
