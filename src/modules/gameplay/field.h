/* The values of a flow field, and how they are read. Lengths in it are in units of a cell's shorter
 * side. */
#ifndef CEI_GAMEPLAY_FIELD_H
#define CEI_GAMEPLAY_FIELD_H

#include "cells.h"
#include "four_vectors.h"

#include <ce/gameplay/flow.h>

#include "base/check.h"

#define CEI_FIELD_FAR 1e30f
#define CEI_FIELD_LEAST_WAY 1e-5f /* A shorter way has no direction. */

/* The `to_goal` of a spot beside ground of another cost. The ways differ so much there that a blend
 * of them could lead in a circle. */
#define CEI_FIELD_UNBLENDED (-1.0f)

enum {
    CEI_FIELD_PATCH_LIMIT = 16
};

/* A rectangle of spots round some goals. Patches never overlap. Each has a border of one more spot
 * all round, which no goal reaches. */
typedef struct cei_field_patch {
    ce_region spots;
    size_t first; /* The index of the border's top left spot. */
} cei_field_patch;

typedef struct cei_field_spot {
    ce_vec2 way;    /* Of length 1, or zero if no goal is in reach. */
    float distance; /* CEI_FIELD_FAR if no goal is in reach. */
    float to_goal;  /* Above zero if a goal is in plain view, that far along `way`. */
} cei_field_spot;

typedef struct cei_field_shape {
    ce_vec2 origin; /* Of the area that is nearest to the spot (0, 0). */
    ce_vec2 per_pixel;
    ce_vec2 pitch; /* From one spot to the next. */
    float unit;
    int patch_count;
    cei_field_patch patches[CEI_FIELD_PATCH_LIMIT];
} cei_field_shape;

/* All zero is one that leads nowhere. */
typedef struct cei_field {
    cei_field_shape shape;
    CE_ARRAY(cei_field_spot) spots;
} cei_field;

/* The four spots round each of four points. */
typedef struct cei_field_squares {
    const cei_field_spot *spots[4][CEI_LANES]; /* From the nearest to the farthest. */
    cei_four offset;                           /* From the nearest, in spots. */
} cei_field_squares;

typedef struct cei_field_ways {
    cei_four way;     /* Of any length. */
    cei_wide to_goal; /* The pixels in a unit of `way`, if it ends at a goal. Otherwise zero. */
} cei_field_ways;

const cei_field *cei_field_of(const ce_flow *flow);

/* Rounds down a value that is not negative. From 2^23 on, a float has no fraction. */
static CEI_INLINE cei_wide cei_field_whole(cei_wide value) {
    const cei_wide zero = cei_wide_all(0), limit = cei_wide_all(1 << 23);
    const cei_wide coarse = cei_wide_if_above(limit, value, limit, zero);
    const cei_wide nearest = cei_wide_subtract(cei_wide_add(value, coarse), coarse);
    return cei_wide_subtract(nearest, cei_wide_if_above(nearest, value, cei_wide_all(1), zero));
}

/* The points are finite. One that is outside the field gets spots that lead nowhere. */
static CEI_INLINE void cei_field_locate(const cei_field *field, cei_four points,
                                        cei_field_squares *squares) {
    static const cei_field_spot nowhere = {{0, 0}, CEI_FIELD_FAR, 0};
    const cei_field_shape *shape = &field->shape;
    const cei_wide zero = cei_wide_all(0);
    points = cei_four_times(cei_four_subtract(points, cei_four_all(shape->origin)),
                            cei_four_all(shape->per_pixel));
    cei_four at = {zero, zero};
    cei_wide patch = cei_wide_all(-1);
    for (int i = 0; i < shape->patch_count; i++) {
        const ce_region *spots = &shape->patches[i].spots;
        const cei_four own =
            cei_four_subtract(points, cei_four_all((ce_vec2){(float)spots->x, (float)spots->y}));
        const cei_wide within =
            cei_four_is_within(own, own, (ce_vec2){(float)spots->width, (float)spots->height});
        at = cei_four_if_above(within, zero, own, at);
        patch = cei_wide_if_above(within, zero, cei_wide_all((float)i), patch);
    }
    const cei_four whole = {cei_field_whole(at.x), cei_field_whole(at.y)};
    const cei_four offset =
        cei_four_subtract(cei_four_subtract(at, whole), cei_four_all((ce_vec2){0.5f, 0.5f}));
    const cei_wide back = cei_wide_all(-1), on = cei_wide_all(1);
    const cei_four side = {cei_wide_if_above(zero, offset.x, back, on),
                           cei_wide_if_above(zero, offset.y, back, on)};
    squares->offset = offset;
    for (int i = 0; i < CEI_LANES; i++) {
        const cei_field_spot *own = &nowhere;
        int sideways = 0, upright = 0;
        const int index = (int)CEI_LANE(patch, i);
        if (index >= 0) {
            const int pitch = shape->patches[index].spots.width + 2;
            own = field->spots.items + shape->patches[index].first +
                  (((int)CEI_LANE(whole.y, i) + 1) * pitch + (int)CEI_LANE(whole.x, i) + 1);
            sideways = (int)CEI_LANE(side.x, i);
            upright = (int)CEI_LANE(side.y, i) * pitch;
        }
        /* The fourth is behind a corner unless one of the others leads round to it. */
        const bool is_behind =
            own[sideways].distance >= CEI_FIELD_FAR && own[upright].distance >= CEI_FIELD_FAR;
        squares->spots[0][i] = own;
        squares->spots[1][i] = own + sideways;
        squares->spots[2][i] = own + upright;
        squares->spots[3][i] = is_behind ? own : own + sideways + upright;
    }
}

static CEI_INLINE cei_wide_square cei_field_gather(const cei_field_spot *const spots[CEI_LANES]) {
    return cei_four_gather(spots[0], spots[1], spots[2], spots[3]);
}

static CEI_INLINE cei_four cei_field_ways_of(const cei_field_spot *const spots[CEI_LANES]) {
    const cei_wide_square members = cei_field_gather(spots);
    return (cei_four){members.rows[0], members.rows[1]};
}

static CEI_INLINE cei_field_ways cei_field_read(const cei_field *field, cei_four points) {
    cei_field_squares squares;
    cei_field_locate(field, points, &squares);
    const cei_wide zero = cei_wide_all(0), to_goal = cei_field_gather(squares.spots[0]).rows[3];
    const cei_four nearest = cei_field_ways_of(squares.spots[0]);
    /* The nearest spot weighs a little more, so that two opposite ways do not cancel out. */
    const cei_four share = cei_four_scale(cei_four_abs(squares.offset), cei_wide_all(0.96f));
    const cei_four blended =
        cei_four_lerp(cei_four_lerp(nearest, cei_field_ways_of(squares.spots[1]), share.x),
                      cei_four_lerp(cei_field_ways_of(squares.spots[2]),
                                    cei_field_ways_of(squares.spots[3]), share.x),
                      share.y);
    /* A pull towards the middle keeps it from meeting a wall's corner head on. */
    const cei_four unblended = cei_four_plus(nearest, squares.offset, cei_wide_all(-0.3f));
    const cei_four straight =
        cei_four_subtract(cei_four_scale(nearest, to_goal),
                          cei_four_times(squares.offset, cei_four_all(field->shape.pitch)));
    return (cei_field_ways){
        cei_four_if_above(to_goal, zero, straight,
                          cei_four_if_above(zero, to_goal, unblended, blended)),
        cei_wide_if_above(to_goal, zero, cei_wide_all(field->shape.unit), zero)};
}

#endif
