/* Collects the casters of a lit pass. */
#include "modules/fx/lights/lit.h"

#include "base/check.h"
#include "base/problems.h"

#include <ce/context.h>

#include <string.h>

#define POINT_LIMIT ((size_t)1 << 24)

typedef struct collector {
    const cei_lit *lit;
    ce_pass *pass;
    const cei_affine *to_texels;
} collector;

/* Returns whether all of them are finite, and not absurdly far away. */
static bool place_points(const collector *to, const ce_outline *outline, cei_moving_point *points) {
    const ce_vec2 *given[] = {outline->points, outline->previous_points ? outline->previous_points
                                                                        : outline->points};
    bool usable = true;
    for (size_t i = 0; i < outline->count; i++) {
        for (int moment = 0; moment < 2; moment++) {
            const ce_vec2 at = cei_affine_apply(&to->to_texels[moment], given[moment][i]);
            points[i].at[moment] = at;
            usable &= fabsf(at.x) + fabsf(at.y) < CEI_LIT_FARTHEST;
        }
    }
    return usable;
}

static bool runs_backwards(const collector *to, ce_outline_kind kind,
                           const cei_moving_point *points, size_t count) {
    if (kind != CE_OUTLINE_POLYGON) return cei_affine_area(&to->to_texels[0]) < 0;
    float area = 0;
    for (size_t i = 2; i < count; i++)
        area += ce_vec2_cross(ce_vec2_subtract(points[i - 1].at[0], points[0].at[0]),
                              ce_vec2_subtract(points[i].at[0], points[0].at[0]));
    return area < 0;
}

static ce_result collect(void *self, const ce_outline *outline) {
    const collector *to = self;
    CEI_REQUIRE_AS(outline, "the outline");
    if ((unsigned)outline->kind > CE_OUTLINE_BORDER)
        return ce_fail(CE_ERROR_ARGUMENT, "the kind %d is unknown", (int)outline->kind);
    const size_t count = outline->count;
    if (count == 0) return CE_OK;
    CEI_REQUIRE_AS(outline->points, "`points`");

    cei_light_lists *lists = cei_lit_lists(to->lit);
    const ce_allocator *allocator = ce_context_get_allocator(to->lit->fx->context);
    if (count > POINT_LIMIT - lists->points.count)
        return ce_fail(CE_ERROR_LIMIT, "a pass's casters have at most %zu points", POINT_LIMIT);
    CE_TRY(CE_RESERVE(allocator, &lists->points, lists->points.count + count));
    CE_TRY(CE_RESERVE(allocator, &lists->casters, lists->casters.count + 1));
    cei_moving_point *points = lists->points.items + lists->points.count;
    const bool is_circle = outline->kind == CE_OUTLINE_CIRCLE;
    const float radius =
        is_circle ? outline->radius * sqrtf(fabsf(cei_affine_area(&to->to_texels[0]))) : 0;
    if (!place_points(to, outline, points) || !(radius >= 0 && radius < CEI_LIT_FARTHEST))
        return ce_pass_skip_draw(to->pass, ce_fail(CE_ERROR_ARGUMENT,
                                                   "drawing a caster: a point or the radius is not "
                                                   "finite, or is out of range"));
    if (is_circle ? radius == 0 : count == 1) return CE_OK;

    const bool backwards = !is_circle && runs_backwards(to, outline->kind, points, count);
    for (size_t i = 0; backwards && i < count / 2; i++) {
        const cei_moving_point first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
    lists->casters.items[lists->casters.count++] =
        (cei_caster){lists->points.count, is_circle ? 1 : count, outline->kind, radius};
    lists->points.count += count;
    return CE_OK;
}

ce_result ce_draw_caster(ce_pass *pass, const ce_outline *outline) {
    cei_lit *lit = NULL;
    CE_TRY(cei_lit_of(pass, __func__, &lit));
    cei_affine to_texels[2];
    cei_lit_get_transforms(lit, pass, to_texels);
    ce_mutex_lock(&lit->fx->lists_lock);
    const ce_result result = collect(&(collector){lit, pass, to_texels}, outline);
    ce_mutex_unlock(&lit->fx->lists_lock);
    return ce_pass_fail(pass, "drawing a caster", result);
}

ce_result ce_draw_caster_segment(ce_pass *pass, ce_vec2 from, ce_vec2 to) {
    return ce_draw_caster(pass, &(ce_outline){(ce_vec2[]){from, to}, 2, .kind = CE_OUTLINE_LINE});
}

ce_result ce_draw_caster_rectangle(ce_pass *pass, ce_rect rectangle) {
    const float left = rectangle.x, right = left + rectangle.width;
    const float top = rectangle.y, bottom = top + rectangle.height;
    const ce_vec2 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    return ce_draw_caster_polygon(pass, corners, CE_COUNT_OF(corners));
}

ce_result ce_draw_caster_circle(ce_pass *pass, ce_vec2 center, float radius) {
    return ce_draw_caster(pass, &(ce_outline){&center, 1, CE_OUTLINE_CIRCLE, .radius = radius});
}

ce_result ce_draw_caster_polygon(ce_pass *pass, const ce_vec2 *points, size_t count) {
    return ce_draw_caster(pass, &(ce_outline){points, .count = count});
}

static ce_result keep_text(const cei_lit *lit, const char *text, size_t *start) {
    cei_light_lists *lists = cei_lit_lists(lit);
    *start = lists->text.count;
    if (!text) return CE_OK;
    const size_t size = strlen(text) + 1;
    CE_TRY(CE_RESERVE(ce_context_get_allocator(lit->fx->context), &lists->text, *start + size));
    memcpy(lists->text.items + *start, text, size);
    lists->text.count += size;
    return CE_OK;
}

static ce_result add_source(const cei_lit *lit, const ce_pass *pass, ce_outlines outlines) {
    CEI_REQUIRE_AS(outlines.find, "`find`");
    cei_light_lists *lists = cei_lit_lists(lit);
    CE_TRY(CE_RESERVE(ce_context_get_allocator(lit->fx->context), &lists->sources,
                      lists->sources.count + 1));
    cei_caster_source source = {.outlines = outlines};
    CE_TRY(keep_text(lit, outlines.layer, &source.layer));
    CE_TRY(keep_text(lit, outlines.names, &source.names));
    cei_lit_get_transforms(lit, pass, source.to_texels);
    lists->sources.items[lists->sources.count++] = source;
    return CE_OK;
}

ce_result ce_draw_casters(ce_pass *pass, ce_outlines outlines) {
    cei_lit *lit = NULL;
    CE_TRY(cei_lit_of(pass, __func__, &lit));
    ce_mutex_lock(&lit->fx->lists_lock);
    const ce_result result = add_source(lit, pass, outlines);
    ce_mutex_unlock(&lit->fx->lists_lock);
    return ce_pass_fail(pass, __func__, result);
}

/* A box in the source's own space that holds `area` at both moments. It is not finite if the
 * transform is flat. */
static ce_rect area_within(const cei_caster_source *source, ce_rect area) {
    ce_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        const ce_vec2 corner = cei_affine_unapply(
            &source->to_texels[i / 4],
            (ce_vec2){area.x + (i & 1 ? area.width : 0), area.y + (i & 2 ? area.height : 0)});
        low = (ce_vec2){fminf(low.x, corner.x), fminf(low.y, corner.y)};
        high = (ce_vec2){fmaxf(high.x, corner.x), fmaxf(high.y, corner.y)};
    }
    return (ce_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

ce_result cei_lit_search_sources(const cei_lit *lit, ce_pass *pass, ce_rect area) {
    const cei_light_lists *lists = cei_lit_lists(lit);
    for (size_t i = 0; i < lists->sources.count; i++) {
        cei_caster_source source = lists->sources.items[i];
        if (source.outlines.layer) source.outlines.layer = lists->text.items + source.layer;
        if (source.outlines.names) source.outlines.names = lists->text.items + source.names;
        const ce_rect own = area_within(&source, area);
        if (!isfinite(own.x + own.y + own.width + own.height)) continue;
        const ce_result result = source.outlines.find(&source.outlines, own, collect,
                                                      &(collector){lit, pass, source.to_texels});
        if (result == CE_OK) continue;
        ce_fail(result, "ce_draw_casters: %s", ce_error_message());
        CE_TRY(cei_blames_content(result) ? ce_pass_skip_draw(pass, result) : result);
    }
    return CE_OK;
}
