/* Content that is one of several, by its size on the screen. */
#include "state.h"

#define SLACK 0.1f

typedef struct level {
    cei_content content;
    float min_pixels;
} level;

typedef struct ladder {
    size_t count;
    /* One more than the level that each viewer saw last. Level `count` is nothing at all. */
    uint8_t seen[CE_SCENE_VIEWER_LIMIT];
    level levels[];
} ladder;

static cei_aabb bound(const cei_content *content, const ce_pose *from, const ce_pose *to) {
    const ladder *kept = content->data;
    cei_aabb box = {to->position, to->position};
    for (size_t i = 0; i < kept->count; i++) {
        const cei_content *one = &kept->levels[i].content;
        if (one->kind) box = cei_aabb_join(box, one->kind->bound(one, from, to));
    }
    return box;
}

static size_t level_for(const ladder *kept, float pixels) {
    size_t i = 0;
    while (i < kept->count && pixels < kept->levels[i].min_pixels) i++;
    return i;
}

/* Measured along its own axes, so that turning changes nothing. */
static float pixels_of(const cei_content *content, const cei_node_drawing *drawing) {
    const ce_vec2 size = ce_vec2_subtract(content->box.high, content->box.low);
    const ce_vec2 scale = drawing->shared.pose.scale;
    return fmaxf(fabsf(size.x * scale.x), fabsf(size.y * scale.y)) * drawing->pixels_in_a_unit;
}

static ce_result draw(const cei_content *content, ce_pass *pass, const cei_node_drawing *drawing) {
    ladder *kept = content->data;
    uint8_t *seen = &kept->seen[drawing->viewer];
    const float pixels = pixels_of(content, drawing);
    size_t chosen = (size_t)*seen - 1;
    if (!*seen || chosen < level_for(kept, pixels / (1 - SLACK)) ||
        chosen > level_for(kept, pixels / (1 + SLACK)))
        chosen = level_for(kept, pixels);
    /* Only what is in view is remembered, so the picture is the same without culling. */
    if (drawing->in_view) *seen = (uint8_t)(chosen + 1);
    if (chosen == kept->count) return CE_OK;
    const cei_content *one = &kept->levels[chosen].content;
    return one->kind ? one->kind->draw(one, pass, drawing) : CE_OK;
}

static void release(const cei_content *content, ce_scene *scene) {
    ladder *kept = content->data;
    for (size_t i = 0; i < kept->count; i++) cei_content_unshare(&kept->levels[i].content, scene);
}

static void set_on_node(const cei_content *content, ce_scene *scene, bool on_node) {
    const ladder *kept = content->data;
    for (size_t i = 0; i < kept->count; i++)
        cei_content_set_on_node(&kept->levels[i].content, scene, on_node);
}

static ce_result measure(const cei_content *first, cei_aabb *box) {
    /* A sprite whose size is not known yet shows its first level until it is. */
    *box = CEI_AABB_EVERYWHERE;
    if (first->kind == &cei_sprite_content && !cei_aabb_is_finite(first->box)) return CE_OK;
    if (!first->kind || !cei_aabb_is_finite(first->box))
        return ce_fail(CE_ERROR_ARGUMENT, "its first level has no bounds to measure");
    const ce_pose own = {.scale = first->kind == &cei_sprite_content ? first->sprite.scale
                                                                     : (ce_vec2){1, 1}};
    *box = cei_aabb_sweep(first->box, &own, &own);
    return CE_OK;
}

static ce_result follow(cei_content *content, ce_scene *scene, bool *changed) {
    ladder *kept = content->data;
    for (size_t i = 0; i < kept->count; i++) {
        cei_content *one = &kept->levels[i].content;
        if (one->kind && one->kind->follow) CE_TRY(one->kind->follow(one, scene, changed));
    }
    return measure(&kept->levels[0].content, &content->box);
}

static const cei_content_kind kind = {bound, draw, release, .follow = follow,
                                      .set_on_node = set_on_node};

ce_result cei_content_make_levels(ce_scene *scene, const ce_node_level *levels, size_t count,
                                  cei_content *content) {
    CEI_REQUIRE_AS(levels, "its array of levels");
    if (count < 1 || count > CE_NODE_LEVEL_LIMIT)
        return ce_fail(CE_ERROR_ARGUMENT, "it has %zu levels, and needs from 1 to %d", count,
                       CE_NODE_LEVEL_LIMIT);
    ladder *kept = ce_allocate(scene->allocator, sizeof *kept + count * sizeof(level));
    if (!kept) return CE_ERROR_MEMORY;
    kept->count = count;
    content->kind = &kind;
    content->data = kept;
    for (size_t i = 0; i < count; i++) {
        const float least = levels[i].min_pixels;
        if (!(least >= 0 && least < (i ? levels[i - 1].min_pixels : INFINITY)))
            return ce_fail(CE_ERROR_ARGUMENT,
                           "min_pixels of level %zu is %g, and must go down and not below zero", i,
                           (double)least);
        kept->levels[i].min_pixels = least;
        CE_TRY(cei_content_make(scene, &levels[i].content, &kept->levels[i].content));
        content->needs_owner |= kept->levels[i].content.needs_owner;
    }
    return measure(&kept->levels[0].content, &content->box);
}
