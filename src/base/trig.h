/* The functions of <ce/trig.h> in double precision. */
#ifndef CEI_BASE_TRIG_H
#define CEI_BASE_TRIG_H

#include <ce/trig.h>

#define CEI_PI 3.14159265358979323846

typedef struct cei_turn {
    double cosine, sine;
} cei_turn;

cei_turn cei_turn_of(double angle);
double cei_atan2(double y, double x);

#endif
