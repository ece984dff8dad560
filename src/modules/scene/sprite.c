/* A sprite on a node. */
#include "content.h"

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

const cei_content_kind cei_sprite_content = {.bound = bound, .draw = draw};

/* A bad cell is refused now, and not when the node first comes into view. */
static ce_result measure(ce_context *context, const ce_sprite *sprite, ce_vec2 *size) {
    if (sprite->sheet.id && sprite->texture.id)
        return ce_fail(CE_ERROR_ARGUMENT, "the sprite has both a texture and a sheet");
    ce_sheet_info info = {.columns = 1, .rows = 1};
    if (sprite->sheet.id) {
        CE_TRY(ce_sheet_get_info(context, sprite->sheet, &info));
        *size = (ce_vec2){(float)info.cell_width, (float)info.cell_height};
    } else {
        CE_TRY(ce_texture_get_size(context, sprite->texture, size));
    }
    if (sprite->cell < 0 || sprite->cell >= info.columns * info.rows)
        return ce_fail(CE_ERROR_ARGUMENT, "the sprite has no cell %d: its last is %d", sprite->cell,
                       info.columns * info.rows - 1);
    return CE_OK;
}

cei_aabb cei_sprite_box(const ce_sprite *sprite, ce_vec2 size) {
    if (sprite->source.width > 0 && sprite->source.height > 0)
        size = (ce_vec2){(float)sprite->source.width, (float)sprite->source.height};
    return cei_aabb_of(
        (ce_rect){-sprite->origin.x * size.x, -sprite->origin.y * size.y, size.x, size.y});
}

ce_result cei_content_make_sprite(ce_context *context, const ce_sprite *sprite,
                                  cei_content *content) {
    if (!cei_pose_is_finite(own_pose(sprite)) || !cei_point_is_finite(sprite->origin))
        return ce_fail(CE_ERROR_ARGUMENT, "the sprite's pose or origin is not finite");
    ce_vec2 size;
    CE_TRY(measure(context, sprite, &size));
    const bool follows_window = size.x == 0;
    content->kind = &cei_sprite_content;
    content->box = follows_window ? CEI_AABB_EVERYWHERE : cei_sprite_box(sprite, size);
    content->sprite = *sprite;
    return CE_OK;
}
