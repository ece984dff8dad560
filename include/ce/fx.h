/** @file
 * All of ce::fx. */
#ifndef CE_FX_H
#define CE_FX_H

#include <ce/fx/particles.h>

#endif
