/* The functions of <ce/trig.h> in double precision, and small helpers for floats. */
#ifndef CEI_BASE_TRIG_H
#define CEI_BASE_TRIG_H

#include <ce/math.h>
#include <ce/trig.h>

#include <math.h>

#define CEI_PI 3.14159265358979323846

/* Unoptimised, MinGW calls a sqrt() that rounds twice. This is the processor's own instruction. */
#ifdef __GNUC__
#define cei_sqrt __builtin_sqrt
#else
#define cei_sqrt sqrt
#endif

static inline bool cei_vec2_is_finite(ce_vec2 v) {
    return isfinite(v.x) && isfinite(v.y);
}

typedef struct cei_turn {
    double cosine, sine;
} cei_turn;

cei_turn cei_turn_of(double angle);
double cei_atan2(double y, double x);

/* The share of something that has gone after `lives` of its mean lives: 1 - exp(-lives). */
double cei_decay(double lives);

#endif
