/* Decides whether workers share a drawing. Whether that pays depends on the content, the machine
 * and what else runs on it, so it is timed. The picture is the same either way. */
#ifndef CEI_SCENE_SHARING_H
#define CEI_SCENE_SHARING_H

#include <stdbool.h>

enum {
    CEI_SHARING_TRIALS = 3,  /* Drawings of each way in a round of trials. */
    CEI_SHARING_PERIOD = 256 /* Drawings from one round to the next. */
};

typedef struct cei_sharing {
    unsigned turn;
    double costs[2][CEI_SHARING_TRIALS]; /* Alone, and shared. */
    bool pays;
} cei_sharing;

bool cei_sharing_choose(const cei_sharing *sharing);

/* Gives the time for each node of the drawing that was just chosen for. */
void cei_sharing_learn(cei_sharing *sharing, double cost);

#endif
