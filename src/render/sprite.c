/* Checks sprites and adds them. A plain one whose handles the open batch knows takes the short way
 * of ce/sprite_inline.h. */
#include "render/sprite.h"

#undef ce_draw_sprite
#undef ce_draw_sprite_with

enum {
    LONGEST_WRAP = 32767
};

/* A mirrored texture repeats after twice its size. */
static int wrapped(int start, int size) {
    return (start % (2 * size) + 2 * size) % (2 * size);
}

static ce_result find_odd_cut(const cei_source *from, const ce_sprite *sprite, cei_cut *cut) {
    const ce_region given = sprite->source;
    const cei_brush *brush = from->brush;
    if ((uint32_t)sprite->cell >= from->cell_count)
        return ce_fail(CEI_BAD_VALUE, "the %s '%s' has no cell %d: its last is %d",
                       sprite->sheet.id ? "sheet" : "texture", brush->label, sprite->cell,
                       (int)from->cell_count - 1);
    if (given.width < 0 || given.height < 0)
        return ce_fail(CEI_BAD_VALUE, "the source is %dx%d: to mirror '%s', set flip_x or flip_y",
                       given.width, given.height, brush->label);
    if (sprite->sheet.id || brush->texture.sampler.wrap == CE_WRAP_CLAMP)
        return ce_fail(CEI_BAD_VALUE,
                       "the source, %dx%d at (%d, %d), is not within the %dx%d of '%s'",
                       given.width, given.height, given.x, given.y, from->cell_width,
                       from->cell_height, brush->label);
    if (given.width < 1 || given.height < 1 || given.width > LONGEST_WRAP ||
        given.height > LONGEST_WRAP)
        return ce_fail(CEI_BAD_VALUE, "the source is %dx%d, and each side must be from 1 to %d",
                       given.width, given.height, LONGEST_WRAP);
    const ce_region source = {wrapped(given.x, from->cell_width),
                              wrapped(given.y, from->cell_height), given.width, given.height};
    *cut = cei_cut_of(source, from->unit);
    return CE_OK;
}

static CEI_INLINE ce_result find_cut(const cei_source *from, const ce_sprite *sprite,
                                     cei_cut *cut) {
    if (from->brush->is_placeholder) {
        *cut = from->first_cell;
        if (sprite->source.width > 0 && sprite->source.height > 0)
            cut->size = (ce_vec2){(float)sprite->source.width, (float)sprite->source.height};
        return CE_OK;
    }
    if (cei_cut_find(from, sprite, cut)) return CE_OK;
    cei_cut odd = {0};
    const ce_result result = find_odd_cut(from, sprite, &odd);
    *cut = odd;
    return result != CE_OK && from->brush->was_replaced ? CEI_SKIP : result;
}

static CEI_INLINE void warn_if_blank(const ce_pass *pass, const ce_sprite *sprite) {
    if (sprite && !sprite->tint.a && cei_sprite_is_blank(sprite))
        cei_pass_warn(pass, "a sprite has no tint, so it does not show: start from ce_sprite_at()");
}

static CEI_INLINE ce_result make_key(const ce_sprite *sprite, cei_source_key *key) {
    if (!sprite) {
        ce_fail(CE_ERROR_ARGUMENT, "the sprite is NULL");
        return CE_ERROR_ARGUMENT;
    }
    *key = (cei_source_key){sprite->texture, sprite->sheet, sprite->material, sprite->blend};
    return cei_blend_check(sprite->blend);
}

ce_result cei_sprite_resolve(ce_pass *pass, const ce_sprite *sprite, cei_source **source,
                             cei_cut *cut) {
    cei_source_key key;
    CE_TRY(make_key(sprite, &key));
    warn_if_blank(pass, sprite);
    CE_TRY(cei_pass_find_source(pass, &key, source));
    return find_cut(*source, sprite, cut);
}

/* Returns false if the pose is not finite, or the rotation too large for a record. */
static CEI_INLINE bool try_to_add(ce_pass *pass, const ce_sprite *sprite, cei_draw draw,
                                  cei_cut cut, ce_vec2 foot, ce_result *result) {
    cei_quad_values quad;
    cei_quad_movement movement;
    if (!cei_quad_posed(&quad, &movement, &draw.features, sprite, cut, pass->head.interpolates))
        return false;
    if (sprite->flash.a) cei_draw_set_accent(&draw, sprite->flash);
    draw.is_large = cei_pass_is_large(pass, quad.size);
    cei_room room = {0};
    *result = cei_pass_claim(pass, draw, foot, &room);
    if (*result == CE_OK) cei_room_put(&room, &quad, &movement);
    return true;
}

static CEI_COLD ce_result add_unwound(ce_pass *pass, ce_sprite sprite, cei_draw draw, cei_cut cut,
                                      ce_vec2 foot) {
    sprite.rotation = remainderf(sprite.rotation, 2 * CE_PI);
    ce_result result = CE_OK;
    if (try_to_add(pass, &sprite, draw, cut, foot, &result)) return result;
    return ce_fail(CEI_BAD_VALUE, "the pose of '%s' is not finite",
                   draw.brush->texture.texture->label);
}

static CEI_INLINE ce_result add_cut(ce_pass *pass, const ce_sprite *sprite, const cei_source *from,
                                    cei_draw draw, cei_cut cut, ce_vec2 foot) {
    if (cut.edges != from->first_cell.edges) draw.features |= CE_HAS_CUTS;
    ce_result result = CE_OK;
    if (try_to_add(pass, sprite, draw, cut, foot, &result)) return result;
    return add_unwound(pass, *sprite, draw, cut, foot);
}

ce_result cei_sprite_add(ce_pass *pass, const ce_sprite *sprite, const cei_source *source,
                         cei_cut cut, ce_vec2 foot) {
    return add_cut(pass, sprite, source, cei_draw_of(source->brush, 1), cut, foot);
}

bool cei_sprite_stage(ce_pass *pass, const cei_source *from, const cei_quad_values *quad,
                      const cei_quad_movement *movement, uint32_t features, ce_vec2 foot) {
    const size_t size =
        movement ? cei_sorter_size(cei_quad_stride(features)) : cei_sorter_size(sizeof(ce_quad));
    if (!cei_sorter_has_room(&pass->sorter, size)) return false;
    cei_draw *kept = cei_sorter_take(&pass->sorter, cei_pass_sort_key(pass, foot), size);
    const cei_pen_state *pen = pass->pen.state;
    *kept = cei_draw_of(from->brush, 1);
    kept->pen = pen;
    kept->features = features | from->brush->features | pen->features;
    kept->is_large = cei_pass_is_large(pass, quad->size);
    unsigned char *record = (unsigned char *)(kept + 1);
    cei_quad_store(record, quad, 0, 0);
    if (!movement) return true;
    cei_movement_store(record + sizeof(ce_quad), movement, features);
    pass->recorder->moves = true;
    return true;
}

/* After a sprite of this source has been added. */
static void open_short_way(ce_pass *pass, cei_source *source) {
    cei_batcher *batcher = &pass->batcher;
    if (source->brush->is_placeholder) return;
    if (pass->head.epoch != source->epoch) cei_batcher_restamp(batcher);
    pass->head.epoch = source->epoch;
    source->stamp = batcher->head.stamp;
    source->bits = source->brush->placed_bits;
    source->shift = source->brush->shift;
}

static ce_result add(ce_pass *pass, const ce_sprite *sprite) {
    cei_source_key key;
    cei_source *source = NULL;
    cei_cut cut;
    CE_TRY(make_key(sprite, &key));
    CE_TRY(cei_pass_find_source(pass, &key, &source));
    CE_TRY(find_cut(source, sprite, &cut));
    CE_TRY(add_cut(pass, sprite, source, cei_draw_of(source->brush, 1), cut, sprite->position));
    const bool sorts = cei_pass_sorts(pass);
    if (sorts) pass->batcher.head.features |= CEI_STAGES;
    if (!source->variant && (sorts || !(pass->batcher.head.features & CE_HAS_STYLES)))
        open_short_way(pass, source);
    return CE_OK;
}

static CEI_INLINE ce_result add_quickly(ce_pass *pass, const ce_sprite *sprite) {
    if (sprite &&
        cei_sprite_join(&pass->head, cei_sprite_likely_source(&pass->head, sprite, 0), sprite))
        return CE_OK;
    return cei_pass_latch(pass, "drawing a sprite", add(pass, sprite));
}

ce_result ce_draw_sprite(ce_pass *pass, const ce_sprite *sprite) {
    CE_TRY(cei_pass_check(pass, __func__));
    warn_if_blank(pass, sprite);
    return add_quickly(pass, sprite);
}

ce_result ce_draw_sprites(ce_pass *pass, const ce_sprite *sprites, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!sprites && count > 0)
        return cei_pass_latch(pass, "drawing sprites",
                              ce_fail(CE_ERROR_ARGUMENT, "the span is NULL"));
    if (count > 0) warn_if_blank(pass, sprites);
    for (size_t i = 0; i < count; i++) CE_TRY(add_quickly(pass, &sprites[i]));
    return CE_OK;
}

/* Meets every check. If the parameters are all packed, it opens the short way for the next. */
static CEI_NO_INLINE ce_result add_with_slowly(ce_pass *pass, const ce_sprite *sprite,
                                               cei_source_key key, const ce_parameter *parameters,
                                               size_t count) {
    cei_source source;
    cei_cut cut;
    CE_TRY(cei_source_resolve(&pass->resolver, &key, parameters, count, &source));
    CE_TRY(find_cut(&source, sprite, &cut));
    cei_draw draw = cei_draw_of(source.brush, 1);
    if (cei_shading_packs(source.brush->shading, parameters, count)) {
        key.variant |= CEI_VARIANT_PARTIAL;
        CE_TRY(cei_pass_find_source(pass, &key, &(cei_source *){NULL}));
        draw.features = CE_HAS_STYLES; /* As the next is likely to need. */
    }
    return add_cut(pass, sprite, &source, draw, cut, sprite->position);
}

/* One float needs no rows of its own: it travels in the quad's style, in place of a flash. */
static ce_result add_with_float(ce_pass *pass, const ce_sprite *sprite, cei_source *source,
                                const ce_parameter *given, int word) {
    cei_cut cut;
    CE_TRY(find_cut(source, sprite, &cut));
    cei_draw draw = cei_draw_of(source->brush, 1);
    draw.values |= (uint32_t)(word + 1) << CE_STYLE_WORD_SHIFT;
    draw.accent = cei_bits_of(given->floats[0]);
    draw.features = CE_HAS_STYLES;
    CE_TRY(add_cut(pass, sprite, source, draw, cut, sprite->position));
    const size_t size = strlen(given->name) + 1;
    if (sprite->blend || cei_pass_sorts(pass) || size > sizeof source->name) return CE_OK;
    memcpy(source->name, given->name, size);
    source->place = pass->pen.state->row;
    source->values = draw.values;
    open_short_way(pass, source);
    return CE_OK;
}

static ce_result add_with(ce_pass *pass, const ce_sprite *sprite, const ce_parameter *parameters,
                          size_t count) {
    cei_source_key key;
    CE_TRY(make_key(sprite, &key));
    key.variant |= CEI_VARIANT_PARTIAL;
    cei_source *source = cei_sources_peek(&pass->head, &key);
    key.variant &= CEI_VARIANT_BLEND;
    if (!source || !parameters) return add_with_slowly(pass, sprite, key, parameters, count);
    const cei_shading *shading = source->brush->shading;
    const int word =
        count == 1 && !sprite->flash.a ? cei_shading_find_float(shading, parameters) : -1;
    if (word >= 0) return add_with_float(pass, sprite, source, parameters, word);
    cei_draw draw = cei_draw_of(source->brush, 1);
    CE_TRY(cei_shading_vary(&pass->resolver, shading, parameters, count, &draw.values));
    if (draw.values == 0) return add_with_slowly(pass, sprite, key, parameters, count);
    cei_cut cut;
    CE_TRY(find_cut(source, sprite, &cut));
    return add_cut(pass, sprite, source, draw, cut, sprite->position);
}

ce_result ce_draw_sprite_with(ce_pass *pass, const ce_sprite *sprite,
                              const ce_parameter *parameters, size_t count) {
    CE_TRY(cei_pass_check(pass, __func__));
    warn_if_blank(pass, sprite);
    if (count == 0) return add_quickly(pass, sprite);
    if (count == 1 && sprite && parameters &&
        cei_sprite_join_with(&pass->head,
                             cei_sprite_likely_source(&pass->head, sprite, CEI_VARIANT_PARTIAL),
                             sprite, parameters))
        return CE_OK;
    return cei_pass_latch(pass, "drawing a sprite", add_with(pass, sprite, parameters, count));
}
