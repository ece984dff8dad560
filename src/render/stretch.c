/* Sprites that are stretched to fill an area: covers and nine-slices. */
#include "render/sprite.h"

#include <math.h>

static ce_result add_cover(ce_pass *pass, ce_texture texture, ce_material material,
                           const ce_parameter *parameters, size_t count) {
    ce_sprite sprite = ce_sprite_at(texture, (ce_vec2){0, 0});
    sprite.material = material;
    cei_resolved_sprite resolved;
    CE_TRY(cei_sprite_resolve(pass, &sprite, parameters, count, &resolved));
    resolved.draw.state.kind = CE_BATCH_COVERS;
    resolved.draw.y = INFINITY;
    ce_moving_sprite_record record = {
        .now = {.position = {0.5f, 0.5f}, .size = {1, 1}, .tint = sprite.tint}};
    memcpy(record.now.source, &resolved.cut.edges, sizeof record.now.source);
    return cei_pass_add_sprite(pass, &resolved.draw, &record);
}

ce_result ce_draw_cover(ce_pass *pass, ce_texture texture, ce_material material,
                        const ce_parameter *parameters, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a cover",
                          add_cover(pass, texture, material, parameters, count));
}

/* The four cuts along one side. */
typedef struct cuts {
    int source[4];
    float world[4];
} cuts;

static cuts cut_side(int source, int source_length, int before, int after, float start,
                     float length, float scale) {
    scale = fabsf(scale);
    if ((float)(before + after) * scale > length) scale = length / (float)(before + after);
    return (cuts){{source, source + before, source + source_length - after, source + source_length},
                  {start, start + (float)before * scale, start + length - (float)after * scale,
                   start + length}};
}

static ce_result check_borders(ce_borders borders, ce_region source) {
    if (borders.left >= 0 && borders.top >= 0 && borders.right >= 0 && borders.bottom >= 0 &&
        borders.left < source.width - borders.right && borders.top < source.height - borders.bottom)
        return CE_OK;
    return ce_fail(
        CEI_BAD_VALUE, "borders of %d, %d, %d and %d leave no middle in a source of %dx%d",
        borders.left, borders.top, borders.right, borders.bottom, source.width, source.height);
}

static ce_result add_nine_slice(ce_pass *pass, const ce_sprite *sprite, ce_borders borders,
                                ce_rect area) {
    cei_resolved_sprite resolved;
    CE_TRY(cei_sprite_resolve(pass, sprite, NULL, 0, &resolved));
    uint16_t edges[4];
    memcpy(edges, &resolved.cut.edges, sizeof edges);
    const ce_region source = {edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
    const ce_vec2 unit = {resolved.cut.size.x / (float)source.width,
                          resolved.cut.size.y / (float)source.height};
    if (resolved.is_placeholder) borders = (ce_borders){0};
    const ce_result checked = check_borders(borders, source);
    if (checked != CE_OK) return resolved.was_replaced ? CEI_SKIP : checked;
    const ce_vec2 back = sprite->has_previous
                             ? ce_vec2_subtract(sprite->previous.position, sprite->position)
                             : (ce_vec2){0, 0};
    if (!isfinite(area.x + area.y + area.width + area.height + sprite->scale.x + sprite->scale.y +
                  back.x + back.y))
        return ce_fail(CEI_BAD_VALUE, "its area, scale or movement is not finite");
    if (area.width <= 0 || area.height <= 0) return CE_OK;

    const cuts across = cut_side(source.x, source.width, borders.left, borders.right, area.x,
                                 area.width, sprite->scale.x * unit.x);
    const cuts down = cut_side(source.y, source.height, borders.top, borders.bottom, area.y,
                               area.height, sprite->scale.y * unit.y);
    resolved.draw.y = area.y + area.height;
    for (int i = 0; i < 9; i++) {
        const int x = i % 3;
        const int y = i / 3;
        const ce_vec2 size = {across.world[x + 1] - across.world[x],
                              down.world[y + 1] - down.world[y]};
        if (size.x <= 0 || size.y <= 0 || across.source[x] == across.source[x + 1] ||
            down.source[y] == down.source[y + 1])
            continue;
        resolved.cut = (cei_cut){cei_edges_of(across.source[x], down.source[y],
                                              across.source[x + 1], down.source[y + 1]),
                                 size};
        ce_sprite piece = ce_sprite_at(
            sprite->texture, (ce_vec2){across.world[x] + size.x / 2, down.world[y] + size.y / 2});
        piece.tint = sprite->tint;
        ce_sprite_moved_from(&piece, ce_vec2_add(piece.position, back));
        CE_TRY(cei_sprite_add(pass, &piece, &resolved));
    }
    return CE_OK;
}

ce_result ce_draw_nine_slice(ce_pass *pass, const ce_sprite *sprite, ce_borders borders,
                             ce_rect area) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a nine-slice",
                          add_nine_slice(pass, sprite, borders, area));
}
