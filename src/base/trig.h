/* The functions of <ce/trig.h> in double precision. */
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

typedef struct cei_turn {
    double cosine, sine;
} cei_turn;

cei_turn cei_turn_of(double angle);
double cei_atan2(double y, double x);

/* `v` turned by `angle`, with the cosine and the sine of ce_cos() and ce_sin(). */
static inline ce_vec2 cei_vec2_turn(ce_vec2 v, float angle) {
    const cei_turn turn = cei_turn_of(angle);
    const float cosine = (float)turn.cosine, sine = (float)turn.sine;
    return (ce_vec2){cosine * v.x - sine * v.y, sine * v.x + cosine * v.y};
}

/* The share of something that has gone after `lives` of its mean lives: 1 - exp(-lives). */
double cei_decay(double lives);

#endif
