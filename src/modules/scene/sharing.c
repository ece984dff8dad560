#include "sharing.h"

#include <math.h>

bool cei_sharing_choose(const cei_sharing *sharing) {
    return sharing->turn < 2 * CEI_SHARING_TRIALS ? sharing->turn % 2 : sharing->pays;
}

static double median(const double costs[CEI_SHARING_TRIALS]) {
    return fmax(fmin(costs[0], costs[1]), fmin(fmax(costs[0], costs[1]), costs[2]));
}

void cei_sharing_learn(cei_sharing *sharing, double cost) {
    const unsigned turn = sharing->turn;
    sharing->turn = (turn + 1) % CEI_SHARING_PERIOD;
    if (turn >= 2 * CEI_SHARING_TRIALS) return;
    sharing->costs[turn % 2][turn / 2] = cost;
    /* A small gain is not worth taking the workers from other jobs. */
    sharing->pays = median(sharing->costs[1]) < 0.9 * median(sharing->costs[0]);
}
