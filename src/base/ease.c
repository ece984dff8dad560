#include "base/trig.h"

#include <ce/math.h>

static double cube(double x) {
    return x * x * x;
}

/* A fall that takes one unit of time, then arcs that each last half as long as the one before. */
static double bounce(double fraction) {
    double time = fraction * 2.75, half = 1, peak = 0;
    while (time > peak + half && half > 0.125) {
        peak += 1.5 * half;
        half /= 2;
    }
    return 1 - half * half + (time - peak) * (time - peak);
}

/* Three and a quarter swings, which die away to nothing. */
static double elastic(double fraction) {
    const double left = 1 - fraction;
    return 1 - cube(left * left) * left * cei_turn_of(fraction * 6.5 * CEI_PI).cosine;
}

double ce_ease_apply(ce_ease ease, double fraction) {
    if (!(fraction > 0)) return 0;
    if (fraction >= 1) return 1;
    const double left = 1 - fraction;
    switch (ease) {
    case CE_EASE_HOLD:
        return 0;
    case CE_EASE_IN:
        return cube(fraction);
    case CE_EASE_OUT:
        return 1 - cube(left);
    case CE_EASE_IN_OUT:
        return fraction < 0.5 ? 4 * cube(fraction) : 1 - 4 * cube(left);
    case CE_EASE_SINE:
        return (1 - cei_turn_of(fraction * CEI_PI).cosine) / 2;
    case CE_EASE_BACK:
        return 1 - cube(left) + 1.70154 * left * left * fraction;
    case CE_EASE_BOUNCE:
        return bounce(fraction);
    case CE_EASE_BACK_IN:
        return cube(fraction) - 1.70154 * fraction * fraction * left;
    case CE_EASE_ELASTIC:
        return elastic(fraction);
    default:
        return fraction;
    }
}
