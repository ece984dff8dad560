/** @file
 * Includes all of ce::fx: particles, lights and screen effects. */
#ifndef CE_FX_H
#define CE_FX_H

#include <ce/fx/fx_state.h>
#include <ce/fx/lighting.h>
#include <ce/fx/particles.h>
#include <ce/fx/screen_effects.h>

#endif
