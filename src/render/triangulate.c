/* Ear clipping. Cutting an ear off changes only whether its two neighbours are ears. */
#include "render/triangulate.h"

static double turn_of(ce_vec2 a, ce_vec2 b, ce_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static double turn_at(const cei_corner *corners, size_t at) {
    return turn_of(corners[corners[at].previous].point, corners[at].point,
                   corners[corners[at].next].point);
}

static bool same(ce_vec2 a, ce_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static void test_ear(const cei_triangulation *work, uint16_t at) {
    cei_corner *corners = work->corners;
    cei_corner *corner = &corners[at];
    corner->is_ear = turn_at(corners, at) > 0;
    if (work->convex) return;
    const ce_vec2 a = corners[corner->previous].point;
    const ce_vec2 b = corner->point;
    const ce_vec2 c = corners[corner->next].point;
    for (uint16_t i = corners[corner->next].next; corner->is_ear && i != corner->previous;
         i = corners[i].next) {
        const ce_vec2 p = corners[i].point;
        corner->is_ear = turn_of(c, a, p) < 0 || turn_of(a, b, p) < 0 || turn_of(b, c, p) < 0 ||
                         same(p, a) || same(p, b) || same(p, c) || turn_at(corners, i) > 0;
    }
}

cei_triangulation cei_triangulation_begin(cei_corner *corners, size_t count) {
    cei_triangulation work = {corners, count, 0, true};
    for (size_t i = 0; i < count; i++) {
        corners[i].previous = (uint16_t)((i + count - 1) % count);
        corners[i].next = (uint16_t)((i + 1) % count);
    }
    for (size_t i = 0; i < count; i++) work.convex &= turn_at(corners, i) >= 0;
    for (size_t i = 0; i < count; i++) test_ear(&work, (uint16_t)i);
    return work;
}

/* What is left may have no ear if it has no area or crosses itself. A corner with no area goes
 * first. */
static uint16_t pick(const cei_triangulation *work) {
    uint16_t at = work->at;
    for (size_t i = 0; i < work->left; i++, at = work->corners[at].next) {
        if (work->corners[at].is_ear) return at;
    }
    for (size_t i = 0; i < work->left && turn_at(work->corners, at) != 0; i++)
        at = work->corners[at].next;
    return at;
}

bool cei_triangulation_next(cei_triangulation *work, uint16_t triangle[3]) {
    if (work->left < 3) return false;
    cei_corner *corners = work->corners;
    const uint16_t at = pick(work);
    const uint16_t before = triangle[0] = corners[at].previous;
    const uint16_t after = triangle[2] = corners[at].next;
    triangle[1] = at;
    corners[before].next = after;
    corners[after].previous = before;
    /* Passing one over gives fewer long, thin triangles. */
    work->at = corners[after].next;
    if (--work->left < 3) return true;
    test_ear(work, before);
    test_ear(work, after);
    return true;
}
