/* The values of a flow field, and how they are read. Lengths in it are in units of a cell's shorter
 * side. */
#ifndef CEI_GAMEPLAY_FIELD_H
#define CEI_GAMEPLAY_FIELD_H

#include "cells.h"

#include <ce/gameplay/flow.h>

#include "base/check.h"

#define CEI_FIELD_FAR 1e30f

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

typedef struct cei_field_reading {
    ce_vec2 direction;
    float to_goal; /* In pixels, if a goal is in plain view. Otherwise CEI_FIELD_FAR. */
} cei_field_reading;

/* The four spots round a point, from the nearest to the farthest. */
typedef struct cei_field_square {
    const cei_field_spot *spots[4];
    ce_vec2 offset; /* From the nearest, in spots. */
} cei_field_square;

const cei_field *cei_field_of(const ce_flow *flow);

/* Returns false outside the field, and for NaN. */
static CEI_INLINE bool cei_field_locate(const cei_field *field, ce_vec2 position,
                                        cei_field_square *square) {
    const cei_field_shape *shape = &field->shape;
    const float across = (position.x - shape->origin.x) * shape->per_pixel.x;
    const float down = (position.y - shape->origin.y) * shape->per_pixel.y;
    for (int i = 0; i < shape->patch_count; i++) {
        const ce_region *spots = &shape->patches[i].spots;
        const float x = across - (float)spots->x, y = down - (float)spots->y;
        if (!(x >= 0 && y >= 0 && x < (float)spots->width && y < (float)spots->height)) continue;
        const int column = (int)x, row = (int)y, pitch = spots->width + 2;
        square->offset = (ce_vec2){x - (float)column - 0.5f, y - (float)row - 0.5f};
        const cei_field_spot *own =
            field->spots.items + shape->patches[i].first + ((row + 1) * pitch + column + 1);
        const int sideways = 2 * (square->offset.x >= 0) - 1;
        const int upright = (2 * (square->offset.y >= 0) - 1) * pitch;
        square->spots[0] = own;
        square->spots[1] = own + sideways;
        square->spots[2] = own + upright;
        square->spots[3] = own + sideways + upright;
        /* The fourth is behind a corner unless one of the others leads round to it. */
        if (square->spots[1]->distance == CEI_FIELD_FAR &&
            square->spots[2]->distance == CEI_FIELD_FAR)
            square->spots[3] = own;
        return true;
    }
    return false;
}

static CEI_INLINE cei_field_reading cei_field_read(const cei_field *field, ce_vec2 position) {
    cei_field_square square;
    if (!cei_field_locate(field, position, &square))
        return (cei_field_reading){{0, 0}, CEI_FIELD_FAR};
    const cei_field_spot *const *spots = square.spots;
    ce_vec2 way = spots[0]->way;
    const bool sees_goal = spots[0]->to_goal > 0;
    if (sees_goal) {
        way = ce_vec2_scale(way, spots[0]->to_goal);
        way.x -= square.offset.x * field->shape.pitch.x;
        way.y -= square.offset.y * field->shape.pitch.y;
    } else if (spots[0]->to_goal == CEI_FIELD_UNBLENDED) {
        /* A pull towards the middle keeps it from meeting a wall's corner head on. */
        way = ce_vec2_subtract(way, ce_vec2_scale(square.offset, 0.3f));
    } else {
        /* The nearest spot weighs a little more, so that two opposite ways do not cancel out. */
        const float x = fabsf(square.offset.x) * 0.96f, y = fabsf(square.offset.y) * 0.96f;
        way = ce_vec2_lerp(ce_vec2_lerp(way, spots[1]->way, x),
                           ce_vec2_lerp(spots[2]->way, spots[3]->way, x), y);
    }
    const float length = cei_root(ce_vec2_dot(way, way));
    return (cei_field_reading){ce_vec2_scale(way, length > 1e-5f ? 1 / length : 0),
                               sees_goal ? length * field->shape.unit : CEI_FIELD_FAR};
}

#endif
