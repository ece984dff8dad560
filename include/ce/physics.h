/** @file
 * Includes all of ce::physics: rigid bodies, joints, terrain, characters and queries. */
#ifndef CE_PHYSICS_H
#define CE_PHYSICS_H

#include <ce/physics/body.h>
#include <ce/physics/character.h>
#include <ce/physics/collider.h>
#include <ce/physics/contact.h>
#include <ce/physics/joint.h>
#include <ce/physics/physics_map.h>
#include <ce/physics/physics_outlines.h>
#include <ce/physics/physics_query.h>
#include <ce/physics/physics_scene.h>
#include <ce/physics/physics_world.h>
#include <ce/physics/terrain.h>

#endif
