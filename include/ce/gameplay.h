/** @file
 * Includes all of ce::gameplay: tweens and timers, paths and flow fields, a spatial grid, and
 * crowds.
 *
 * The same calls give the same results on every system. Use each object on one thread at a time,
 * which is normally the simulation thread. The context frees any that you do not destroy. */
#ifndef CE_GAMEPLAY_H
#define CE_GAMEPLAY_H

#include <ce/gameplay/crowd.h>
#include <ce/gameplay/flow.h>
#include <ce/gameplay/nav.h>
#include <ce/gameplay/spatial.h>
#include <ce/gameplay/tween.h>

#endif
