/** @file
 * All of the module ce::physics: rigid bodies, joints, terrain, characters and queries. */
#ifndef CE_PHYSICS_H
#define CE_PHYSICS_H

#include <ce/body.h>
#include <ce/character.h>
#include <ce/collider.h>
#include <ce/contact.h>
#include <ce/joint.h>
#include <ce/physics_map.h>
#include <ce/physics_query.h>
#include <ce/physics_scene.h>
#include <ce/physics_world.h>
#include <ce/terrain.h>

#endif
