/* Pairs each light with the edges that can shade what it lights. */
#include "modules/fx/lights/lit.h"

#include <ce/context.h>

#include <string.h>

enum {
    BANDS = 32 /* The lit area is cut into so many columns, and so many rows. */
};

typedef struct box {
    float low[2], high[2];
} box;

#define NO_BOX ((box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* Each band has a bit for every light that touches it. The lights near a box are those that are in
 * one of its columns and in one of its rows. */
typedef struct pairing {
    cei_light_lists *lists;
    const ce_allocator *allocator;
    box whole;
    size_t words; /* In a band. */
} pairing;

static float least(float a, float b) {
    return a < b ? a : b;
}

static float most(float a, float b) {
    return a > b ? a : b;
}

static box include(box b, ce_vec2 point, float margin) {
    return (box){{least(b.low[0], point.x - margin), least(b.low[1], point.y - margin)},
                 {most(b.high[0], point.x + margin), most(b.high[1], point.y + margin)}};
}

static box include_both(box b, const cei_moving_point *point, float margin) {
    return include(include(b, point->at[0], margin), point->at[1], margin);
}

static bool overlap(const box *a, const box *b) {
    return a->low[0] <= b->high[0] && b->low[0] <= a->high[0] && a->low[1] <= b->high[1] &&
           b->low[1] <= a->high[1];
}

/* Only a caster between the lamp and the texels in view matters. */
static box reach_of(const cei_light *light) {
    const ce_region texels = light->texels;
    const box lit = {{(float)texels.x, (float)texels.y},
                     {(float)(texels.x + texels.width), (float)(texels.y + texels.height)}};
    return include_both(lit, &light->position, light->size + 1);
}

static size_t band_at(const pairing *work, int axis, float place) {
    const float fraction = ce_unlerp(work->whole.low[axis], work->whole.high[axis], place);
    return (size_t)axis * BANDS + (size_t)ce_clamp(fraction * BANDS, 0, BANDS - 1);
}

static ce_result fill_bands(const pairing *work) {
    cei_light_lists *lists = work->lists;
    const size_t total = work->words * 2 * BANDS;
    CE_TRY(CE_RESERVE(work->allocator, &lists->bands, total));
    memset(lists->bands.items, 0, total * sizeof(uint64_t));
    for (size_t i = 0; i < lists->lights.count; i++) {
        if (lists->lights.items[i].no_shadows) continue;
        const box reach = reach_of(&lists->lights.items[i]);
        for (int axis = 0; axis < 2; axis++) {
            const size_t last = band_at(work, axis, reach.high[axis]);
            for (size_t band = band_at(work, axis, reach.low[axis]); band <= last; band++)
                lists->bands.items[band * work->words + i / 64] |= UINT64_C(1) << i % 64;
        }
    }
    return CE_OK;
}

static uint64_t lights_near(const pairing *work, const box *area, size_t word) {
    uint64_t in[2] = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        const size_t last = band_at(work, axis, area->high[axis]);
        for (size_t band = band_at(work, axis, area->low[axis]); band <= last; band++)
            in[axis] |= work->lists->bands.items[band * work->words + word];
    }
    return in[0] & in[1];
}

static ce_result add_shadow(const pairing *work, cei_shadow shadow) {
    cei_light_lists *lists = work->lists;
    if (lists->shadows.count == CE_SHADOW_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a pass casts at most %d shadows", CE_SHADOW_LIMIT);
    CE_TRY(CE_RESERVE(work->allocator, &lists->shadows, lists->shadows.count + 1));
    lists->shadows.items[lists->shadows.count++] = shadow;
    lists->lights.items[shadow.light].has_tile = true;
    return CE_OK;
}

static ce_result pair_circle(const pairing *work, const cei_caster *caster, uint32_t index) {
    const cei_light *light = &work->lists->lights.items[index];
    const cei_moving_point *center = &work->lists->points.items[caster->first];
    const float now = ce_vec2_distance(center->at[0], light->position.at[0]);
    const float before = ce_vec2_distance(center->at[1], light->position.at[1]);
    if (now <= caster->radius || least(now, before) >= light->radius + caster->radius) return CE_OK;
    const uint32_t point = (uint32_t)caster->first;
    return add_shadow(work, (cei_shadow){index, point, point, caster->radius, false});
}

/* An edge shades the side that the lamp is not on. A lamp that straddles its line shades both. */
static ce_result pair_edge(const pairing *work, cei_shadow edge, bool solid) {
    const cei_light *light = &work->lists->lights.items[edge.light];
    const cei_moving_point *points = work->lists->points.items;
    bool near = false, shades_right = false, shades_left = false;
    for (int moment = 0; moment < 2; moment++) {
        const ce_vec2 from =
            ce_vec2_subtract(points[edge.from].at[moment], light->position.at[moment]);
        const ce_vec2 way =
            ce_vec2_subtract(points[edge.to].at[moment], points[edge.from].at[moment]);
        const float squared = ce_vec2_dot(way, way);
        if (squared < 1e-10f) continue;
        const ce_vec2 nearest = ce_vec2_add(
            from, ce_vec2_scale(way, ce_clamp(-ce_vec2_dot(from, way) / squared, 0, 1)));
        near |= ce_vec2_dot(nearest, nearest) < light->radius * light->radius;
        const float side = ce_vec2_cross(way, from), margin = (light->size + 1) * sqrtf(squared);
        shades_right |= side > -margin;
        shades_left |= side < margin;
    }
    if (!near) return CE_OK;
    edge.enters = solid;
    if (shades_right) CE_TRY(add_shadow(work, edge));
    return shades_left ? add_shadow(work, (cei_shadow){edge.light, edge.to, edge.from, 0, false})
                       : CE_OK;
}

static bool contains(const cei_moving_point *points, size_t count, ce_vec2 point) {
    bool inside = false;
    for (size_t i = 0, last = count - 1; i < count; last = i++) {
        const ce_vec2 a = points[last].at[0], b = points[i].at[0];
        if ((a.y > point.y) == (b.y > point.y)) continue;
        inside ^= point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return inside;
}

static ce_result pair(const pairing *work, const cei_caster *caster, uint32_t index) {
    if (caster->kind == CE_OUTLINE_CIRCLE) return pair_circle(work, caster, index);
    const bool closed = caster->kind == CE_OUTLINE_POLYGON;
    if (closed && contains(work->lists->points.items + caster->first, caster->count,
                           work->lists->lights.items[index].position.at[0]))
        return CE_OK;
    for (size_t i = closed ? 0 : 1; i < caster->count; i++) {
        const cei_shadow edge = {index, (uint32_t)(caster->first + (i ? i : caster->count) - 1),
                                 .to = (uint32_t)(caster->first + i)};
        CE_TRY(pair_edge(work, edge, caster->kind != CE_OUTLINE_LINE));
    }
    return CE_OK;
}

static ce_result pair_with_lights(const pairing *work, const cei_caster *caster) {
    box area = NO_BOX;
    for (size_t i = 0; i < caster->count; i++)
        area = include_both(area, &work->lists->points.items[caster->first + i], caster->radius);
    if (!overlap(&area, &work->whole)) return CE_OK;
    for (size_t word = 0; word < work->words; word++) {
        uint32_t index = (uint32_t)word * 64;
        for (uint64_t bits = lights_near(work, &area, word); bits; bits >>= 1, index++) {
            for (; !(bits & 0xFF); bits >>= 8) index += 8;
            if (!(bits & 1)) continue;
            const box reach = reach_of(&work->lists->lights.items[index]);
            if (overlap(&area, &reach)) CE_TRY(pair(work, caster, index));
        }
    }
    return CE_OK;
}

ce_result cei_lit_find_shadows(const cei_lit *lit, ce_pass *pass) {
    cei_light_lists *lists = cei_lit_lists(lit);
    pairing work = {lists, ce_context_get_allocator(lit->fx->context), NO_BOX,
                    (lists->lights.count + 63) / 64};
    for (size_t i = 0; i < lists->lights.count; i++) {
        if (lists->lights.items[i].no_shadows) continue;
        const box reach = reach_of(&lists->lights.items[i]);
        work.whole = include(include(work.whole, (ce_vec2){reach.low[0], reach.low[1]}, 0),
                             (ce_vec2){reach.high[0], reach.high[1]}, 0);
    }
    const ce_rect whole = {work.whole.low[0], work.whole.low[1],
                           work.whole.high[0] - work.whole.low[0],
                           work.whole.high[1] - work.whole.low[1]};
    if (!(whole.width > 0)) return CE_OK;
    CE_TRY(cei_lit_search_sources(lit, pass, whole));
    CE_TRY(fill_bands(&work));
    ce_result result = CE_OK;
    for (size_t i = 0; i < lists->casters.count && result == CE_OK; i++)
        result = pair_with_lights(&work, &lists->casters.items[i]);
    return ce_pass_fail(pass, "casting shadows", result);
}
