/* Only operations that IEEE 754 defines to the last bit are used here, and the build keeps the
 * compiler from fusing them. The series are Taylor's, on ranges so small that they are good to
 * about 1e-16. */
#include "base/trig.h"

#include <math.h>

/* A quarter turn in two parts. The first has 33 bits, so that its multiples are exact. */
static const double quarter_high = 0x1.921fb544p0, quarter_low = 0x1.0b4611a626331p-34;

/* For an angle within an eighth of a turn. */
static cei_turn near_zero(double angle) {
    static const double terms[][2] = {
        {1 / 20922789888000.0, -1 / 1307674368000.0},
        {-1 / 87178291200.0, 1 / 6227020800.0},
        {1 / 479001600.0, -1 / 39916800.0},
        {-1 / 3628800.0, 1 / 362880.0},
        {1 / 40320.0, -1 / 5040.0},
        {-1 / 720.0, 1 / 120.0},
        {1 / 24.0, -1 / 6.0},
        {-1 / 2.0, 1},
    };
    const double square = angle * angle;
    double cosine = 0, sine = 0;
    for (size_t i = 0; i < CE_COUNT_OF(terms); i++) {
        cosine = cosine * square + terms[i][0];
        sine = sine * square + terms[i][1];
    }
    return (cei_turn){1 + cosine * square, sine * angle};
}

cei_turn cei_turn_of(double angle) {
    if (!(fabs(angle) <= 1.5e6)) {
        if (!isfinite(angle)) return (cei_turn){NAN, NAN};
        angle = fmod(angle, 2 * CEI_PI);
    }
    const int32_t quarters = (int32_t)(angle * (2 / CEI_PI) + (angle < 0 ? -0.5 : 0.5));
    const cei_turn rest = near_zero(angle - quarters * quarter_high - quarters * quarter_low);
    switch ((uint32_t)quarters % 4) {
    case 0:
        return rest;
    case 1:
        return (cei_turn){-rest.sine, rest.cosine};
    case 2:
        return (cei_turn){-rest.cosine, -rest.sine};
    default:
        return (cei_turn){rest.sine, -rest.cosine};
    }
}

/* For a slope from 0 to 1. Halving the angle twice brings the slope below 0.2. */
static double arctangent(double slope) {
    for (int i = 0; i < 2; i++) slope /= 1 + cei_sqrt(1 + slope * slope);
    static const double terms[] = {1 / 21.0, -1 / 19.0, 1 / 17.0, -1 / 15.0, 1 / 13.0, -1 / 11.0,
                                   1 / 9.0,  -1 / 7.0,  1 / 5.0,  -1 / 3.0,  1};
    double sum = 0;
    for (size_t i = 0; i < CE_COUNT_OF(terms); i++) sum = sum * (slope * slope) + terms[i];
    return 4 * slope * sum;
}

double cei_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    if (x == 0 && y == 0) return 0;
    const double across = fabs(x), down = fabs(y);
    const double acute = across == down  ? CEI_PI / 4
                         : down < across ? arctangent(down / across)
                                         : CEI_PI / 2 - arctangent(across / down);
    return copysign(x < 0 ? CEI_PI - acute : acute, y);
}

/* It halves the time until a short series will do, and then doubles it again. */
double cei_decay(double lives) {
    if (lives > 40) return 1;
    int halvings = 0;
    for (; lives > 1 / 16.0; halvings++) lives /= 2;
    double gone = 0;
    for (int i = 9; i > 0; i--) gone = lives / i * (1 - gone);
    while (halvings--) gone *= 2 - gone;
    return gone;
}

float ce_sin(float angle) {
    return (float)cei_turn_of(angle).sine;
}

float ce_cos(float angle) {
    return (float)cei_turn_of(angle).cosine;
}

float ce_atan2(float y, float x) {
    return (float)cei_atan2(y, x);
}
