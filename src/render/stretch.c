/* Sprites that fill an area: covers and nine-slices. */
#include "render/sprite.h"

enum {
    TILE_LIMIT = 65536
};

static ce_result add_cover(ce_pass *pass, ce_texture texture, ce_material material,
                           const ce_parameter *parameters, size_t count) {
    const cei_source_key key = {texture, .material = material, .variant = CEI_VARIANT_COVER};
    cei_source source;
    CE_TRY(cei_source_resolve(&pass->resolver, &key, parameters, count, &source));
    cei_draw draw = cei_draw_of(source.brush, 1);
    draw.is_large = true;
    const cei_quad_values quad = {
        {0.5f, 0.5f}, {1, 1}, source.first_cell.edges, {255, 255, 255, 255}, 0};
    const cei_pen pen = pass->pen;
    cei_pass_set_pen(pass, cei_pen_untransformed(&pen));
    cei_room room = {0};
    const ce_result result = cei_pass_claim(pass, draw, (ce_vec2){0, INFINITY}, &room);
    cei_pass_set_pen(pass, pen);
    if (result == CE_OK) cei_room_put(&room, &quad, &(cei_quad_movement){0});
    return result;
}

ce_result ce_draw_cover(ce_pass *pass, ce_texture texture, ce_material material,
                        const ce_parameter *parameters, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a cover",
                          add_cover(pass, texture, material, parameters, count));
}

/* One side of a nine-slice: a border, the tiles of the middle, and another border. */
typedef struct slice_side {
    int source[4];
    float world[4];
    float tile; /* Its length in the world. */
    float tile_count;
} slice_side;

/* A row or a column of that. */
typedef struct slice_strip {
    int source_start, source_end;
    float start, length;
} slice_strip;

static slice_side cut_side(int source, int source_length, int before, int after, float start,
                           float length, float scale, bool tiled) {
    scale = fabsf(scale);
    const float tile = (float)(source_length - before - after) * scale;
    if ((float)(before + after) * scale > length) scale = length / (float)(before + after);
    slice_side side = {
        {source, source + before, source + source_length - after, source + source_length},
        {start, start + (float)before * scale, start + length - (float)after * scale,
         start + length},
        .tile_count = 1};
    const float middle = side.world[2] - side.world[1];
    side.tile = tiled && tile > 0 ? tile : middle;
    if (middle > side.tile) side.tile_count = ceilf(middle / side.tile);
    return side;
}

/* The last tile is cut at a whole texel, and squeezed by what is left over. */
static slice_strip strip_of(const slice_side *side, int index) {
    const int last = (int)side->tile_count + 1;
    const int part = index == 0 ? 0 : index == last ? 2 : 1;
    slice_strip strip = {side->source[part], side->source[part + 1], side->world[part],
                         side->world[part + 1] - side->world[part]};
    if (part != 1 || !(strip.length > 0)) return strip;
    strip.start += (float)(index - 1) * side->tile;
    strip.length = fminf(side->world[2] - strip.start, side->tile);
    const float texels = (float)(strip.source_end - strip.source_start);
    if (strip.length < side->tile)
        strip.source_end =
            strip.source_start + (int)fmaxf(ceilf(texels * (strip.length / side->tile) - 0.01f), 1);
    return strip;
}

static ce_result check_borders(ce_borders borders, ce_region source) {
    if (borders.left >= 0 && borders.top >= 0 && borders.right >= 0 && borders.bottom >= 0 &&
        borders.left < source.width - borders.right && borders.top < source.height - borders.bottom)
        return CE_OK;
    return ce_fail(
        CEI_BAD_VALUE, "borders of %d, %d, %d and %d leave no middle in a source of %dx%d",
        borders.left, borders.top, borders.right, borders.bottom, source.width, source.height);
}

/* `piece` has the colours, and as its previous position the way back. */
static ce_result add_pieces(ce_pass *pass, const cei_source *from, ce_sprite piece,
                            const slice_side *across, const slice_side *down) {
    if (!(across->tile_count * down->tile_count <= TILE_LIMIT))
        return ce_fail(CE_ERROR_LIMIT, "it has more than %d tiles", TILE_LIMIT);
    const ce_vec2 back = piece.previous.position;
    const ce_vec2 foot = {(across->world[0] + across->world[3]) / 2, down->world[3]};
    for (int row = 0; row < (int)down->tile_count + 2; row++) {
        const slice_strip y = strip_of(down, row);
        for (int column = 0; column < (int)across->tile_count + 2; column++) {
            const slice_strip x = strip_of(across, column);
            if (!(x.length > 0 && y.length > 0) || x.source_start == x.source_end ||
                y.source_start == y.source_end)
                continue;
            const cei_cut cut = {
                cei_edges_of(x.source_start, y.source_start, x.source_end, y.source_end),
                {x.length, y.length}};
            piece.position = (ce_vec2){x.start + x.length / 2, y.start + y.length / 2};
            ce_sprite_moved_from(&piece, ce_vec2_add(piece.position, back));
            CE_TRY(cei_sprite_add(pass, &piece, from, cut, foot));
        }
    }
    return CE_OK;
}

static ce_result add_nine_slice(ce_pass *pass, const ce_sprite *sprite, ce_borders borders,
                                ce_rect area, bool tiled) {
    cei_source *from = NULL;
    cei_cut cut;
    CE_TRY(cei_sprite_resolve(pass, sprite, &from, &cut));
    uint16_t edges[4];
    memcpy(edges, &cut.edges, sizeof edges);
    const ce_region source = {edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
    const ce_vec2 unit = {cut.size.x / (float)source.width, cut.size.y / (float)source.height};
    if (from->brush->is_placeholder) borders = (ce_borders){0};
    const ce_result checked = check_borders(borders, source);
    if (checked != CE_OK) return from->brush->was_replaced ? CEI_SKIP : checked;
    const ce_vec2 back = sprite->has_previous
                             ? ce_vec2_subtract(sprite->previous.position, sprite->position)
                             : (ce_vec2){0, 0};
    if (!isfinite(area.x + area.y + area.width + area.height + sprite->scale.x + sprite->scale.y +
                  back.x + back.y))
        return ce_fail(CEI_BAD_VALUE, "its area, scale or movement is not finite");
    if (area.width <= 0 || area.height <= 0) return CE_OK;

    const slice_side across = cut_side(source.x, source.width, borders.left, borders.right, area.x,
                                       area.width, sprite->scale.x * unit.x, tiled);
    const slice_side down = cut_side(source.y, source.height, borders.top, borders.bottom, area.y,
                                     area.height, sprite->scale.y * unit.y, tiled);
    ce_sprite piece = ce_sprite_at(sprite->texture, back);
    piece.tint = sprite->tint;
    piece.flash = sprite->flash;
    piece.previous.position = back;
    return add_pieces(pass, from, piece, &across, &down);
}

ce_result ce_draw_nine_slice(ce_pass *pass, const ce_sprite *sprite, ce_borders borders,
                             ce_rect area) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a nine-slice",
                          add_nine_slice(pass, sprite, borders, area, false));
}

ce_result ce_draw_nine_slice_tiled(ce_pass *pass, const ce_sprite *sprite, ce_borders borders,
                                   ce_rect area) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a nine-slice",
                          add_nine_slice(pass, sprite, borders, area, true));
}
