/* Conservative advancement: time moves on by as much as the two would need to close the gap between
 * them at the greatest speed that they could, so it never skips an impact. */
#include "impact.h"

enum {
    ADVANCE_LIMIT = 40 /* Then it counts as an impact, which only costs the body some time. */
};

static cei_xy pivot_at(const cei_passage *passage, double time) {
    return cei_add(passage->pivot, cei_scale(passage->shift, time - passage->time));
}

cei_xy cei_passage_carry(const cei_passage *passage, cei_xy point, double from, double to) {
    if (passage->turn == 0) return cei_add(point, cei_scale(passage->shift, to - from));
    const cei_xy arm = cei_subtract(point, pivot_at(passage, from));
    return cei_add(pivot_at(passage, to),
                   cei_rotate(arm, cei_direction(passage->turn * (to - from))));
}

void cei_passage_get_hull(const cei_passage *passage, double time, cei_hull *hull) {
    const cei_hull *given = &passage->hull;
    const double angle = passage->turn * (time - passage->time);
    const cei_xy turn = angle == 0 ? (cei_xy){1, 0} : cei_direction(angle);
    const cei_xy pivot = pivot_at(passage, time);
    hull->count = given->count;
    hull->radius = given->radius;
    for (int i = 0; i < given->count; i++) {
        hull->points[i] =
            cei_add(pivot, cei_rotate(cei_subtract(given->points[i], passage->pivot), turn));
        hull->normals[i] = cei_rotate(given->normals[i], turn);
    }
}

double cei_passage_swing(const cei_passage *passage) {
    if (passage->turn == 0) return 0;
    return fabs(passage->turn) * cei_hull_reach(&passage->hull, passage->pivot);
}

static cei_meeting meet_at(const cei_passage *a, const cei_passage *b, double time) {
    cei_hull hulls[2];
    cei_passage_get_hull(a, time, &hulls[0]);
    cei_passage_get_hull(b, time, &hulls[1]);
    cei_meeting meeting = cei_hull_distance(&hulls[0], &hulls[1]);
    meeting.fraction = time;
    return meeting;
}

bool cei_find_impact(const cei_passage *a, const cei_passage *b, double depth, double limit,
                     cei_meeting *hit, double *start) {
    const cei_xy delta = cei_subtract(a->shift, b->shift);
    const double swing = cei_passage_swing(a) + cei_passage_swing(b);
    *hit = meet_at(a, b, 0);
    *start = hit->distance;
    const double target = cei_min(hit->distance, 0) - depth;
    for (int i = 0; i < ADVANCE_LIMIT && hit->distance > target + depth / 4; i++) {
        const double closing = swing - cei_dot(delta, hit->normal);
        if (!(closing * (limit - hit->fraction) > hit->distance - target)) return false;
        *hit = meet_at(a, b, hit->fraction + (hit->distance - target) / closing);
    }
    return true;
}
