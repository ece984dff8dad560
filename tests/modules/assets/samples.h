/* Small files that use every feature. */
#ifndef TEST_ASSETS_SAMPLES_H
#define TEST_ASSETS_SAMPLES_H

#include "modules/assets/shelf.h"

#define SAMPLE_TMX "städte/maps/town.tmx"
#define SAMPLE_JSON "städte/maps/town.tmj" /* The same map, with JSON for all that it names. */
#define SAMPLE_SHEET "städte/art/fox.json"

/* Puts them on the shelf, with all that they name. */
void samples_put(void);

#endif
